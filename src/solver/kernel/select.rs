//! Picks guesses out of whole rows: by their count of parts, or by what they tell apart.

use super::{Lanes, Routine, Row, WIDTH};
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
            let mut within = 0;
            for piece in 0..WIDTH / V::LANES {
                let count = V::load(counts, piece * V::LANES);
                within |= count.max(low).min(high).equal_bits(count) << (piece * V::LANES);
            }
            while within != 0 {
                self.found.push((block * WIDTH) as u16 + within.trailing_zeros() as u16);
                within &= within - 1;
            }
        }
    }
}

pub struct Strike<'a> {
    pub cells: &'a [Row],
    pub pairs: &'a [(usize, usize)],
    pub alive: &'a mut [u64],
}

impl Routine for Strike<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        for (block, alive) in self.alive.iter_mut().enumerate() {
            let mut blind = *alive;
            // Testing after every pair would cost more in mispredicted branches than it saves.
            for pairs in self.pairs.chunks(6) {
                if blind == 0 {
                    break;
                }
                for &(first, second) in pairs {
                    let (first, second) = (&self.cells[first + block], &self.cells[second + block]);
                    let mut equal = 0;
                    for piece in 0..WIDTH / V::LANES {
                        let at = piece * V::LANES;
                        equal |= V::load(first, at).equal_bits(V::load(second, at)) << at;
                    }
                    blind &= equal;
                }
            }
            *alive &= !blind;
        }
    }
}
