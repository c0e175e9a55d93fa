//! Picks out the guesses whose count is in a range.

use super::{Lanes, Routine, Row, WIDTH, each_vector};
use std::ops::RangeInclusive;

pub struct Find<'a> {
    pub counts: &'a [Row],
    pub range: RangeInclusive<u8>,
    pub found: &'a mut Vec<u16>,
}

impl Routine for Find<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        if self.range.is_empty() {
            return;
        }
        let (low, high) = (V::splat(*self.range.start()), V::splat(*self.range.end()));
        for (block, counts) in self.counts.iter().enumerate() {
            let mut within = Row::ZERO;
            each_vector!(V, at => {
                let count = V::load(counts, at);
                count.max(low).min(high).equals(count).store(&mut within, at)
            });
            let mut within = V::bits(&within);
            while within != 0 {
                self.found.push((block * WIDTH) as u16 + within.trailing_zeros() as u16);
                within &= within - 1;
            }
        }
    }
}
