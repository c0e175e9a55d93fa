//! A position in the search: the secrets that still fit, and what the rules still allow.

use crate::solver::demand::Demand;

/// The guesses that are left when there is no limit.
pub const UNLIMITED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The secrets, as rows of some table.
    pub set: &'a [u16],
    /// The guesses that may still be made, or [`UNLIMITED`].
    pub left: u8,
    pub demand: Demand,
}

impl Node<'_> {
    pub fn size(&self) -> u32 {
        self.set.len() as u32
    }

    pub fn left_after(&self) -> u8 {
        if self.left == UNLIMITED { UNLIMITED } else { self.left.saturating_sub(1) }
    }
}
