//! Tries every legal guess on a set of secrets, scoring on demand so that no table is kept.

use super::{
    kernel::{Block, Cell, Kernel, Row, Secret, WIDTH},
    problem,
};
use crate::games::any_length::{Status, Word};
use rayon::prelude::*;

/// No guess makes more parts, at any length.
pub const MOST_PARTS: u64 = 6561;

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
    /// Twice the cost, and one more if the guess cannot win. One number keeps a rank small.
    place: u64,
    pub guess: Word,
}

impl Rank {
    pub fn new(cost: u64, split: &Split, guess: Word) -> Rank {
        Rank { place: 2 * cost + u64::from(!split.may_win), guess }
    }

    pub fn cost(self) -> u64 {
        self.place / 2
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
            if word.repeats_a_letter() { &mut rest } else { &mut plain }.push(word);
        }
        plain.append(&mut rest);
        Guesses { blocks: Block::all(&plain), words: plain }
    }

    /// Every guess's rank under `cost`, in no useful order.
    pub fn rank(&self, kernel: Kernel, secrets: &[Word], cost: &(dyn Fn(&Split) -> u64 + Sync)) -> Vec<Rank> {
        let secrets: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
        let blocks = self.blocks.par_chunks(1).zip(self.words.par_chunks(WIDTH)).with_min_len(16);
        let cell = kernel.cell;
        // Long words have too many statuses to keep a count of each for every guess.
        let by_column = secrets.len() <= FEW || cell == Cell::TwoBytes;
        let (at_once, stride) = (if by_column { secrets.len() } else { FEW }, cell.rows(WIDTH));
        let starts: Vec<_> = (0..at_once).map(|secret| secret * stride).collect();
        let buffers = || (Tally::new(cell), vec![Row::ZERO; at_once * stride]);
        let ranks = blocks.map_init(buffers, |(tally, cells), (block, words)| {
            let rank = |split: Split, guess| Rank::new(cost(&split), &split, guess);
            let lanes = words.iter().enumerate();
            if by_column {
                kernel.score(block, &secrets, cells, stride);
                return lanes.map(|(lane, &guess)| rank(tally.column(cells, &starts, lane), guess)).collect();
            }
            // The padding keeps one status of every lane out of a single set of the processor's cache.
            let mut counts = [[0u16; 256 + 32]; WIDTH];
            for secrets in secrets.chunks(FEW) {
                kernel.score(block, secrets, cells, 1);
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
    cell: Cell,
    counts: Vec<u32>,
    sizes: Vec<u32>,
    statuses: Vec<u16>,
}

impl Tally {
    pub fn new(cell: Cell) -> Tally {
        Tally {
            cell,
            counts: vec![0; cell.statuses()],
            sizes: vec![0; cell.statuses() + 1],
            statuses: Vec::new(),
        }
    }

    /// The split for guess number `column` in the rows of `cells` that begin at `starts`.
    pub fn column(&mut self, cells: &[Row], starts: &[usize], column: usize) -> Split<'_> {
        let (cell, counts, sizes) = (self.cell, &mut self.counts[..], &mut self.sizes[..]);
        self.statuses.resize(starts.len(), 0);
        for (status, &start) in self.statuses.iter_mut().zip(starts) {
            *status = cell.read(cells, start, column);
            counts[usize::from(*status)] += 1;
        }
        let (may_win, mut parts) = (counts[usize::from(Status::WIN.code())] > 0, 0);
        for &status in &self.statuses {
            sizes[parts] = std::mem::take(&mut counts[usize::from(status)]);
            parts += usize::from(sizes[parts] > 0);
        }
        Split { sizes: &sizes[..parts], may_win }
    }

    /// The split that has these counts, by status, at up to five letters.
    fn read(&mut self, counts: &[u16]) -> Split<'_> {
        let (sizes, mut parts) = (&mut self.sizes[..], 0);
        for &count in &counts[..Cell::Byte.statuses()] {
            sizes[parts] = count.into();
            parts += usize::from(count > 0);
        }
        Split { sizes: &self.sizes[..parts], may_win: counts[usize::from(Status::WIN.code())] > 0 }
    }
}
