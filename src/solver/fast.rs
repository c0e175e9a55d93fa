//! The default strategy: the most parts, one more for a possible secret, less a charge for large parts.
//!
//! The first two terms are the search's lower bound on a guess's total, so they are exact whenever the
//! next guess finishes every part. For speed, a guess must pass two sieves before its parts are measured:
//! its letters must promise information, and the kernel must count enough parts for it to take the lead.

use super::{
    kernel::{Block, Row, Secret, WIDTH, Weights},
    strategy::{Position, Strategy},
    survey::{Guesses, MOST_PARTS, Rank, Split, Tally},
};
use crate::games::any_length::{LONGEST, Word};
use std::cmp::Reverse;

/// The rows that are scored at once: they stay in the first-level cache.
const TILE: usize = 192;
/// About this many guesses pass the first sieve.
const SHORTLIST: usize = 512;
/// Under this many secrets, trying every guess is as quick as sieving them.
const FEWEST_SIEVED: usize = 10;

pub struct Fast;

/// The sum of squared sizes that one part makes up for. In an opener's sum, which is far larger, it is the
/// number of secrets: one part then makes up for one more word left on average.
fn part_worth(secrets: u64) -> u64 {
    if secrets > 1000 { secrets } else { 100 }
}

fn cost(secrets: u64, score: u64, squares: u64) -> u64 {
    (MOST_PARTS + 1 - score) * part_worth(secrets) + squares
}

impl Strategy for Fast {
    fn cost(&self, split: &Split) -> u64 {
        let secrets = split.sizes.iter().sum::<u32>().into();
        cost(secrets, split.sizes.len() as u64 + u64::from(split.may_win), split.squares())
    }

    fn choose(&self, position: &Position) -> Word {
        let secrets = position.secrets;
        if let Some(guess) = position.perfect_secret() {
            return guess;
        }
        let tables = secrets.iter().copied().map(Secret::new).collect();
        let mut race = Race { position, tables, tally: Tally::new(position.kernel.cell), best: None };
        let weights = (secrets.len() >= FEWEST_SIEVED).then(|| information(secrets));
        race.enter(&Guesses::new(secrets), weights.as_ref(), 1);
        if !race.is_over() {
            race.enter(position.legal.guesses(), weights.as_ref(), 0);
        }
        race.best.map_or(secrets[0], |rank| rank.guess)
    }
}

/// The entropy of the mark that each letter would earn in each place, in 30ths of a bit at five letters,
/// and scaled so that a word's sum fits in a byte. A later copy of a letter tells little but whether it is in
/// place.
fn information(secrets: &[Word]) -> Weights {
    let (mut placed, mut present) = ([[0u32; 26]; LONGEST], [0u32; 26]);
    for secret in secrets {
        let mut seen = 0u32;
        for (placed, letter) in placed.iter_mut().zip(secret.letters()) {
            let letter = usize::from(letter - b'a');
            placed[letter] += 1;
            present[letter] += u32::from(seen >> letter & 1 == 0);
            seen |= 1 << letter;
        }
    }
    let (all, length) = (secrets.len() as u32, secrets[0].length());
    let scale = 150 / length as u32;
    // Whole numbers give every machine the same shortlist. The logarithm is in 256ths, along a parabola
    // between powers of two.
    let log = |n: u32| {
        let rest = (n << 8 >> n.ilog2()) - 256;
        256 * n.ilog2() + rest + rest * (256 - rest) / 740
    };
    let term = |n: u32| if n == 0 { 0 } else { n * (log(all) - log(n)) * scale / 256 };
    let mut weights = Weights::default();
    for (letter, &present) in present.iter().enumerate().filter(|&(_, &present)| present > 0) {
        for (place, exact) in placed[..length].iter().map(|placed| placed[letter]).enumerate() {
            weights.first_copy[place][letter] =
                ((term(exact) + term(present - exact) + term(all - present)) / all) as u8;
            weights.later_copy[place][letter] = ((term(exact) + term(all - exact)) / all) as u8;
        }
    }
    weights
}

/// The best guess so far for one position.
struct Race<'a> {
    position: &'a Position<'a>,
    tables: Vec<Secret>,
    tally: Tally,
    best: Option<Rank>,
}

impl Race<'_> {
    /// Whether the leader is sure of a total of 2n, which only a possible secret can beat.
    fn is_over(&self) -> bool {
        let size = self.tables.len() as u64;
        size <= MOST_PARTS && self.best.is_some_and(|best| best.cost() <= cost(size, size, size + 2))
    }

    /// The guesses whose letters weigh most. The cut is judged from an eighth of them.
    fn shortlist(&self, guesses: &Guesses, weights: &Weights) -> Guesses {
        let sums = self.position.kernel.weigh(&guesses.blocks, weights);
        let cell = self.position.kernel.cell;
        let (mut sampled, mut heavier) = ([0; 256], 0);
        for column in (0..guesses.blocks.len() * WIDTH).step_by(8) {
            sampled[usize::from(cell.read(&sums, 0, column))] += 8;
        }
        let is_enough = |&sum: &u16| {
            heavier += sampled[usize::from(sum)];
            heavier >= SHORTLIST
        };
        let mut columns = Vec::with_capacity(2 * SHORTLIST);
        self.position.kernel.find(&sums, (0..=255).rev().find(is_enough).unwrap_or(0)..=255, &mut columns);
        // In a list of evenly spread letters, thousands of guesses tie at the cut.
        if columns.len() > 2 * SHORTLIST {
            columns.sort_by_key(|&column| Reverse(cell.read(&sums, 0, column.into())));
            columns.truncate(2 * SHORTLIST);
        }
        let words: Vec<_> =
            columns.iter().filter_map(|&column| guesses.words.get(usize::from(column))).copied().collect();
        Guesses { blocks: Block::all(&words), words }
    }

    /// The fewest parts with which a guess might take the lead, if they were all of one size.
    fn fewest_parts(&self, most: u16, bonus: u64) -> u16 {
        let size = self.tables.len() as u64;
        let may_lead = |&parts: &u16| {
            let (each, spare) = (size / u64::from(parts), size % u64::from(parts));
            let least = cost(size, u64::from(parts) + bonus, each * size + spare * (each + 1));
            self.best.is_none_or(|best| least <= best.cost())
        };
        (1..=most).rev().take_while(may_lead).last().unwrap_or(u16::MAX)
    }

    /// `bonus` is 1 for possible secrets.
    fn enter(&mut self, guesses: &Guesses, weights: Option<&Weights>, bonus: u64) {
        let shortlist = match weights {
            Some(weights) if guesses.words.len() > SHORTLIST => Some(self.shortlist(guesses, weights)),
            _ => None,
        };
        let guesses = shortlist.as_ref().unwrap_or(guesses);
        let (kernel, size) = (self.position.kernel, self.tables.len());
        let at_once = (TILE / size).min(guesses.blocks.len()).max(1);
        let stride = kernel.cell.rows(at_once * WIDTH);
        let starts: Vec<_> = (0..size).map(|row| row * stride).collect();
        let (mut cells, mut counts) = (vec![Row::ZERO; size * stride], vec![Row::ZERO; stride]);
        let mut contenders = Vec::new();
        for (blocks, words) in guesses.blocks.chunks(at_once).zip(guesses.words.chunks(at_once * WIDTH)) {
            let counts = &mut counts[..kernel.cell.rows(words.len())];
            kernel.score(blocks, &self.tables, &mut cells, stride);
            let most = kernel.count_parts(&cells, &starts, counts, u16::MAX);
            // Those with the most parts go first, and set the bar for the rest.
            for is_first in [true, false] {
                let fewest = self.fewest_parts(most, bonus);
                contenders.clear();
                kernel.find(
                    counts,
                    if is_first { fewest.max(most)..=most } else { fewest..=most - 1 },
                    &mut contenders,
                );
                for column in contenders
                    .iter()
                    .map(|&column| usize::from(column))
                    .filter(|&column| column < words.len())
                {
                    let split = self.tally.column(&cells, &starts, column);
                    let rank = Rank::new(Fast.cost(&split), &split, words[column]);
                    self.best = Some(self.best.map_or(rank, |best| best.min(rank)));
                }
            }
            if bonus == 0 && self.is_over() {
                return;
            }
        }
    }
}
