//! A quick upper bound on the parts that each guess of up to five letters makes of a set.
//!
//! Divide the set by the mark in one place of the guess after another. A place has three marks, so it at most
//! triples the parts. And if all but `odd` secrets give it one mark, it adds at most `odd` parts, since each new
//! part needs one of those. This holds in any order of the places, and is tightest with the most odd first.

use super::{
    lanes::{Bytes, Routine, each_vector},
    parts::sort,
    row::{Row, SHORT},
    score::Block,
};
use crate::games::any_length::Word;

/// For each place and letter, counted from `a`: all but so many secrets give it one mark.
#[derive(Default)]
pub struct Odd {
    /// For a guess that has the letter once, then for the first of several copies, then for a later one.
    only_copy: [[u8; 32]; SHORT],
    first_copy: [[u8; 32]; SHORT],
    later_copy: [[u8; 32]; SHORT],
}

impl Odd {
    pub fn among(secrets: &[Word]) -> Odd {
        let (mut placed, mut present, mut repeated) = ([[0u16; 32]; SHORT], [0u16; 32], [0u16; 32]);
        for secret in secrets {
            let mut seen = 0u32;
            for (placed, letter) in placed.iter_mut().zip(secret.letters()) {
                let letter = usize::from(letter - b'a');
                placed[letter] += 1;
                let copies = if seen >> letter & 1 == 0 { &mut present } else { &mut repeated };
                copies[letter] = copies[letter].saturating_add(1);
                seen |= 1 << letter;
            }
        }
        // No place adds over 162 parts, so a larger number may be cut to a byte.
        let byte = |number: u16| number.min(255) as u8;
        let (all, mut odd) = (secrets.len() as u16, Odd::default());
        for (place, placed) in placed.iter().enumerate() {
            for (letter, &exact) in placed.iter().enumerate() {
                // A secret without the letter gives a miss, and one with it in this place an exact match.
                let first = present[letter].min(all - exact);
                odd.first_copy[place][letter] = byte(first);
                // A secret with the letter elsewhere gives an inexact match, if no other copy can take that.
                odd.only_copy[place][letter] = byte(first.min(all - (present[letter] - exact)));
                // A later copy is a miss unless it is exact, or the secret repeats the letter.
                odd.later_copy[place][letter] = byte(first.min(exact.saturating_add(repeated[letter])));
            }
        }
        odd
    }
}

pub struct Ceilings<'a> {
    pub blocks: &'a [Block],
    pub odd: &'a Odd,
    pub ceilings: &'a mut [Row],
}

impl Routine for Ceilings<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Bytes>(self) {
        for (block, ceilings) in self.blocks.iter().zip(self.ceilings) {
            each_vector!(V, at => {
                let mut odd = [V::splat(0); SHORT];
                for (place, odd) in odd.iter_mut().enumerate() {
                    *odd = self.odd.in_place(block, place, at);
                }
                let mut parts = V::splat(1);
                for odd in sort(odd).into_iter().rev() {
                    parts = parts.add(odd.min(parts.add(parts)));
                }
                parts.store(ceilings, at)
            });
        }
    }
}

impl Odd {
    #[inline(always)]
    fn in_place<V: Bytes>(&self, block: &Block, place: usize, at: usize) -> V {
        let letter = V::load(&block.letters[place], at);
        let only = letter.look_up(&self.only_copy[place]);
        if !block.has_copies {
            return only;
        }
        let (mut has_earlier, mut has_later) = (V::splat(0), V::splat(0));
        for other in 0..SHORT {
            let same = letter.equals(V::load(&block.letters[other], at));
            if other < place {
                has_earlier = has_earlier.or(same);
            } else if other > place {
                has_later = has_later.or(same);
            }
        }
        let is_first = has_earlier.equals(V::splat(0));
        // The first copy's number is never under the only copy's.
        let first = only.max(letter.look_up(&self.first_copy[place]).and(has_later));
        first.and(is_first).or(letter.look_up(&self.later_copy[place]).and(has_earlier))
    }
}
