//! Scores a block of guesses against one secret at a time, by table look-ups on their letters.

use super::{Lanes, Routine, Row, WIDTH};
use crate::games::lingo::Word;

/// What one mark in each place adds to a status code.
const WEIGHTS: [u8; 5] = [1, 3, 9, 27, 81];
const BITS_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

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
                worth[usize::from(letter)] = WEIGHTS[place];
            }
            worth[usize::from(secret.letters[place])] = 2 * WEIGHTS[place];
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
            for piece in 0..WIDTH / V::LANES {
                let at = piece * V::LANES;
                let letters = load(&block.letters, at);
                if let Some(copies) = &block.copies {
                    let (earlier, later) = (load(&copies.earlier, at), load(&copies.later, at));
                    for (row, secret) in self.secrets.iter().enumerate() {
                        with_copies::<V>(&letters, &earlier, &later, secret)
                            .store(&mut self.cells[row * self.stride + index], at);
                    }
                } else {
                    for (row, secret) in self.secrets.iter().enumerate() {
                        without_copies(&letters, secret)
                            .store(&mut self.cells[row * self.stride + index], at);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn load<V: Lanes>([a, b, c, d, e]: &[Row; 5], at: usize) -> [V; 5] {
    [V::load(a, at), V::load(b, at), V::load(c, at), V::load(d, at), V::load(e, at)]
}

#[inline(always)]
fn without_copies<V: Lanes>(letters: &[V; 5], secret: &Secret) -> V {
    let mut status = V::splat(0);
    for (letter, worth) in letters.iter().zip(&secret.worth) {
        status = status.add(letter.look_up_32(worth));
    }
    status
}

/// A letter out of place is marked if the secret has more copies of it than are taken first: by the
/// guess's earlier copies, and by its later ones that match exactly.
#[inline(always)]
fn with_copies<V: Lanes>(letters: &[V; 5], earlier: &[V; 5], later: &[V; 5], secret: &Secret) -> V {
    let (mut status, mut exact_later) = (V::splat(0), V::splat(0));
    for place in (0..5).rev() {
        let exact = letters[place].equals(V::splat(secret.letters[place]));
        let taken = match place {
            4 => earlier[place],
            _ => earlier[place].add(exact_later.and(later[place]).look_up_16(&BITS_SET)),
        };
        let marked = letters[place].look_up_32(&secret.counts).exceeds(taken);
        let weight = WEIGHTS[place];
        status = status.add(marked.and(V::splat(weight)).max(exact.and(V::splat(2 * weight))));
        exact_later = exact_later.or(exact.and(V::splat((1 << place) >> 1)));
    }
    status
}
