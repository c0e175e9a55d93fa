//! A position in the search: the secrets that still fit, and what the rules still allow.

use crate::solver::demand::Demand;

/// The guesses that are left when there is no limit.
pub const UNLIMITED: u8 = u8::MAX;

/// Up to this size, a set is solved exactly even in a draft.
const EXACT_IN_A_DRAFT: usize = 8;

/// How many guesses are tried in each position.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Breadth {
    Every,
    /// Only so many of the likeliest. The least cost is then that of some legal play, and proves nothing.
    Draft(u16),
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The secrets, as rows of some table.
    pub set: &'a [u16],
    /// The guesses that may still be made, or [`UNLIMITED`].
    pub left: u8,
    pub demand: Demand,
    pub breadth: Breadth,
}

impl Node<'_> {
    pub fn breadth_for(&self, part: &[u16]) -> Breadth {
        if part.len() <= EXACT_IN_A_DRAFT { Breadth::Every } else { self.breadth }
    }

    pub fn size(&self) -> u32 {
        self.set.len() as u32
    }

    pub fn left_after(&self) -> u8 {
        if self.left == UNLIMITED { UNLIMITED } else { self.left.saturating_sub(1) }
    }
}
