//! Tries every legal guess on a set of secrets, scoring on demand so that no table is kept.

use super::{
    kernel::{Block, Kernel, Row, Secret, WIDTH, cell},
    problem,
};
use crate::games::lingo::{Status, Word};
use rayon::prelude::*;

/// How one guess divides the secrets.
pub struct Split<'a> {
    /// The number of secrets with each status that occurs, the win included.
    pub sizes: &'a [u32],
    pub may_win: bool,
}

impl Split<'_> {
    pub fn squares(&self) -> u64 {
        self.sizes.iter().map(|&size| u64::from(size).pow(2)).sum()
    }

    pub fn largest(&self) -> u32 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }
}

/// The textbook measures of one guess, for people to read.
pub struct Measures {
    pub parts: usize,
    pub bits: f64,
    pub expected_size: f64,
    pub largest: u32,
    pub may_win: bool,
}

impl Measures {
    pub fn of(guess: Word, secrets: &[Word]) -> Measures {
        let sizes: Vec<_> =
            problem::split(guess, secrets).iter().map(|(_, part)| part.len() as u32).collect();
        let (split, all) = (Split { sizes: &sizes, may_win: secrets.contains(&guess) }, secrets.len() as f64);
        Measures {
            parts: sizes.len(),
            bits: sizes.iter().map(|&size| f64::from(size) / all * (all / f64::from(size)).log2()).sum(),
            expected_size: split.squares() as f64 / all,
            largest: split.largest(),
            may_win: split.may_win,
        }
    }
}

/// A guess's place under a rule: by its cost, then possible secrets first, then by the alphabet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub cost: u64,
    cannot_win: bool,
    pub guess: Word,
}

impl Rank {
    pub fn new(cost: u64, split: &Split, guess: Word) -> Rank {
        Rank { cost, cannot_win: !split.may_win, guess }
    }
}

/// Guesses laid out for the kernel.
pub struct Guesses {
    pub words: Vec<Word>,
    pub blocks: Vec<Block>,
}

impl Guesses {
    pub fn new(words: &[Word]) -> Guesses {
        // Words with a repeated letter go last, so that most blocks have none.
        let (mut plain, mut rest) = (Vec::with_capacity(words.len()), Vec::with_capacity(words.len()));
        for &word in words {
            let letters = word.letters();
            let repeats =
                (1..5).fold(false, |found, place| found | letters[..place].contains(&letters[place]));
            if repeats { &mut rest } else { &mut plain }.push(word);
        }
        plain.append(&mut rest);
        Guesses { blocks: Block::all(&plain), words: plain }
    }

    /// Every guess's rank under `cost`, in no useful order.
    pub fn rank(&self, kernel: Kernel, secrets: &[Word], cost: &(dyn Fn(&Split) -> u64 + Sync)) -> Vec<Rank> {
        let secrets: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
        let blocks = self.blocks.par_chunks(1).zip(self.words.par_chunks(WIDTH)).with_min_len(16);
        let ranks = blocks.map_init(Tally::default, |tally, (block, words)| {
            let mut cells = [Row::ZERO; FEW];
            let rank = |split: Split, guess| Rank::new(cost(&split), &split, guess);
            let lanes = words.iter().enumerate();
            if secrets.len() <= FEW {
                kernel.score(block, &secrets, &mut cells, 1);
                let column = |lane: usize| cells[..secrets.len()].iter().map(move |row| row.0[lane]);
                return lanes.map(|(lane, &guess)| rank(tally.split(column(lane)), guess)).collect();
            }
            // The padding keeps one status of every lane out of a single set of the processor's cache.
            let mut counts = [[0u16; 256 + 32]; WIDTH];
            for secrets in secrets.chunks(FEW) {
                kernel.score(block, secrets, &mut cells, 1);
                for row in &cells[..secrets.len()] {
                    for (counts, &status) in counts.iter_mut().zip(&row.0) {
                        counts[usize::from(status)] += 1;
                    }
                }
            }
            lanes.map(|(lane, &guess)| rank(tally.read(&counts[lane]), guess)).collect::<Vec<_>>()
        });
        ranks.flatten_iter().collect()
    }
}

/// Up to this many secrets, going over a guess's statuses twice is quicker than going over all 243 counts.
const FEW: usize = 96;

/// Room to count statuses in. The counts are zero between uses.
pub struct Tally {
    counts: [u32; 256],
    sizes: [u32; 256],
}

impl Default for Tally {
    fn default() -> Tally {
        Tally { counts: [0; 256], sizes: [0; 256] }
    }
}

impl Tally {
    pub fn split(&mut self, statuses: impl Iterator<Item = u8> + Clone) -> Split<'_> {
        for status in statuses.clone() {
            self.counts[usize::from(status)] += 1;
        }
        let (may_win, mut parts) = (self.counts[usize::from(Status::WIN.code())] > 0, 0);
        for status in statuses {
            self.sizes[parts] = std::mem::take(&mut self.counts[usize::from(status)]);
            parts += usize::from(self.sizes[parts] > 0);
        }
        Split { sizes: &self.sizes[..parts], may_win }
    }

    /// The split for guess number `column` in the rows of `cells` that begin at `starts`.
    pub fn column(&mut self, cells: &[Row], starts: &[usize], column: usize) -> Split<'_> {
        self.split(starts.iter().map(|&start| cell(cells, start * WIDTH + column)))
    }

    fn read(&mut self, counts: &[u16]) -> Split<'_> {
        let (win, mut parts) = (usize::from(Status::WIN.code()), 0);
        for &count in &counts[..=win] {
            self.sizes[parts] = count.into();
            parts += usize::from(count > 0);
        }
        Split { sizes: &self.sizes[..parts], may_win: counts[win] > 0 }
    }
}
