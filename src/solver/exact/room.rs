//! One thread's buffers, kept between calls because allocating them would cost as much as using them.

use super::{
    bounds::Bound,
    sorter::{Group, Sorter},
};
use crate::solver::kernel::Row;

#[derive(Default)]
pub struct Room {
    pub counts: Vec<Vec<Row>>,
    pub guesses: Vec<Buffers>,
    pub sorter: Sorter,
}

/// What trying one guess needs.
#[derive(Default)]
pub struct Buffers {
    pub sorted: Vec<u16>,
    pub groups: Vec<Group>,
    pub open: Vec<Part>,
}

/// A part whose cost is not yet known.
pub struct Part {
    pub group: Group,
    pub key: u128,
    pub bound: Bound,
    pub cached: bool,
}

impl Part {
    /// Takes in a new bound, and adds the rise to `total`.
    pub fn learn(&mut self, bound: Bound, total: &mut u32) {
        let bound = self.bound.and(bound);
        *total = total.saturating_add(bound.value - self.bound.value);
        self.bound = bound;
    }
}
