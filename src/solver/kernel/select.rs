//! Picks out the guesses whose count is in a range.

use super::{
    lanes::{Bytes, Lanes, Routine, each_vector},
    row::{Cell, Row, WIDTH},
};
use std::ops::RangeInclusive;

pub struct Find<'a> {
    pub counts: &'a [Row],
    pub range: RangeInclusive<u16>,
    pub found: &'a mut Vec<u16>,
    pub cell: Cell,
}

impl Routine for Find<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Bytes>(self) {
        match self.cell {
            _ if self.range.is_empty() => {}
            Cell::Byte => self.find::<V>(u64::MAX),
            Cell::TwoBytes => self.find::<V::Pairs>(0x5555_5555_5555_5555),
        }
    }
}

impl Find<'_> {
    /// `first_bytes` has a bit for the first byte of each cell in a row.
    #[inline(always)]
    fn find<V: Lanes>(self, first_bytes: u64) {
        let (low, high) = (V::splat(*self.range.start()), V::splat(*self.range.end()));
        for (row, counts) in self.counts.iter().enumerate() {
            let mut within = Row::ZERO;
            each_vector!(V, at => {
                let count = V::load(counts, at);
                count.max(low).min(high).equals(count).store(&mut within, at)
            });
            let mut within = V::bits(&within) & first_bytes;
            while within != 0 {
                self.found.push(((row * WIDTH + within.trailing_zeros() as usize) / V::LANE_BYTES) as u16);
                within &= within - 1;
            }
        }
    }
}
