//! Scores a block of guesses against one secret at a time, by table look-ups on their letters.

use super::{Lanes, Routine, Row, WIDTH, each_vector};
use crate::games::lingo::Word;

/// What one mark in each place adds to a status code.
const POWERS: [u8; 5] = [1, 3, 9, 27, 81];

fn numbered(word: Word) -> [u8; 5] {
    word.letters().map(|letter| letter - b'a')
}

/// Up to 64 guesses, a row for each place. Spare lanes repeat the last guess.
pub struct Block {
    letters: [Row; 5],
    /// `None` when no guess has a letter twice, which makes scoring three times quicker.
    copies: Option<Box<Copies>>,
}

/// Where else each place's letter is in its guess.
#[derive(Clone, Copy)]
struct Copies {
    /// How many are in earlier places.
    earlier: [Row; 5],
    /// Bit `p - 1` is set for a copy in the later place `p`.
    later: [Row; 5],
}

impl Block {
    pub fn all(guesses: &[Word]) -> Vec<Block> {
        guesses.chunks(WIDTH).map(Block::new).collect()
    }

    fn new(guesses: &[Word]) -> Block {
        let mut letters = [Row::ZERO; 5];
        for lane in 0..WIDTH {
            for (row, letter) in letters.iter_mut().zip(numbered(guesses[lane.min(guesses.len() - 1)])) {
                row.0[lane] = letter;
            }
        }
        let mut copies = Copies { earlier: [Row::ZERO; 5], later: [Row::ZERO; 5] };
        for second in 1..5 {
            for first in 0..second {
                for lane in 0..WIDTH {
                    let same = u8::from(letters[first].0[lane] == letters[second].0[lane]);
                    copies.earlier[second].0[lane] += same;
                    copies.later[first].0[lane] |= same << (second - 1);
                }
            }
        }
        Block { letters, copies: (copies.earlier != [Row::ZERO; 5]).then(|| Box::new(copies)) }
    }
}

/// A secret as tables by letter.
pub struct Secret {
    letters: [u8; 5],
    counts: [u8; 32],
    /// What a letter in each place adds to the status, if the guess has it once.
    worth: [[u8; 32]; 5],
}

impl Secret {
    pub fn new(word: Word) -> Secret {
        let mut secret = Secret { letters: numbered(word), counts: [0; 32], worth: [[0; 32]; 5] };
        for letter in secret.letters {
            secret.counts[usize::from(letter)] += 1;
        }
        for (place, worth) in secret.worth.iter_mut().enumerate() {
            for letter in secret.letters {
                worth[usize::from(letter)] = POWERS[place];
            }
            worth[usize::from(secret.letters[place])] = 2 * POWERS[place];
        }
        secret
    }
}

pub struct Score<'a> {
    pub blocks: &'a [Block],
    pub secrets: &'a [Secret],
    pub cells: &'a mut [Row],
    pub stride: usize,
}

impl Routine for Score<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        for (index, block) in self.blocks.iter().enumerate() {
            // Local copies cannot be the cells that are written, so they stay in registers.
            let (letters, rows) = (block.letters, self.cells[index..].iter_mut().step_by(self.stride));
            if let Some(&copies) = block.copies.as_deref() {
                for (row, secret) in rows.zip(self.secrets) {
                    each_vector!(V, at => with_copies::<V>(&letters, &copies, at, secret).store(row, at));
                }
            } else {
                for (row, secret) in rows.zip(self.secrets) {
                    each_vector!(V, at => without_copies::<V>(&letters, at, secret).store(row, at));
                }
            }
        }
    }
}

/// How often each lane's letter is in the secret.
#[inline(always)]
fn count<V: Lanes>(letter: V, secret: &Secret) -> V {
    if V::HAS_SHUFFLE {
        return letter.look_up(&secret.counts);
    }
    let mut count = V::splat(0);
    for own in secret.letters {
        count = count.add(letter.equals(V::splat(own)).and(V::splat(1)));
    }
    count
}

#[inline(always)]
fn worth<V: Lanes>(place: usize, marked: V, exact: V) -> V {
    marked.and(V::splat(POWERS[place])).max(exact.and(V::splat(2 * POWERS[place])))
}

#[inline(always)]
fn without_copies<V: Lanes>(letters: &[Row; 5], at: usize, secret: &Secret) -> V {
    let mut status = V::splat(0);
    for (place, letters) in letters.iter().enumerate() {
        let letter = V::load(letters, at);
        status = status.add(if V::HAS_SHUFFLE {
            letter.look_up(&secret.worth[place])
        } else {
            worth(
                place,
                count(letter, secret).exceeds(V::splat(0)),
                letter.equals(V::splat(secret.letters[place])),
            )
        });
    }
    status
}

/// A letter out of place is marked if the secret has more copies of it than are taken first: by the
/// guess's earlier copies, and by its later ones that match exactly.
#[inline(always)]
fn with_copies<V: Lanes>(letters: &[Row; 5], copies: &Copies, at: usize, secret: &Secret) -> V {
    let (mut status, mut exact_later) = (V::splat(0), V::splat(0));
    for place in (0..5).rev() {
        let letter = V::load(&letters[place], at);
        let exact = letter.equals(V::splat(secret.letters[place]));
        let mut taken = if place > 0 { V::load(&copies.earlier[place], at) } else { V::splat(0) };
        if place < 4 {
            taken = taken.add(exact_later.and(V::load(&copies.later[place], at)).count_bits());
        }
        status = status.add(worth(place, count(letter, secret).exceeds(taken), exact));
        exact_later = exact_later.or(exact.and(V::splat((1 << place) >> 1)));
    }
    status
}

/// A weight for each place and letter, counted from `a`.
#[derive(Default)]
pub struct Weights {
    pub first_copy: [[u8; 32]; 5],
    pub later_copy: [[u8; 32]; 5],
}

pub struct Weigh<'a> {
    pub blocks: &'a [Block],
    pub weights: &'a Weights,
}

impl Routine for Weigh<'_> {
    type Output = Vec<Row>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Row> {
        let mut sums = vec![Row::ZERO; self.blocks.len()];
        for (block, sums) in self.blocks.iter().zip(&mut sums) {
            for (place, letters) in block.letters.iter().enumerate() {
                let earlier = block.copies.as_ref().map_or(&Row::ZERO, |copies| &copies.earlier[place]);
                each_vector!(V, at => {
                    let (letter, earlier) = (V::load(letters, at), V::load(earlier, at));
                    let first = letter.look_up(&self.weights.first_copy[place]).and(earlier.equals(V::splat(0)));
                    let later = letter.look_up(&self.weights.later_copy[place]).and(earlier.exceeds(V::splat(0)));
                    V::load(sums, at).add(first.or(later)).store(sums, at)
                });
            }
        }
        sums
    }
}
