//! The status of every guess against every secret, and narrower copies of it for hard mode.

use super::position::{Breadth, Node};
use crate::{
    games::any_length::Word,
    solver::{
        Problem,
        kernel::{Block, Cell, Kernel, Pages, Row, Secret, WIDTH},
    },
};
use rayon::prelude::*;
use std::{io, ops::Deref};

/// A row for each secret and a column for each guess. Column `i` is the word of row `i`, so a set of rows
/// is also the list of its own words.
pub struct Table {
    cells: Cells,
    cell: Cell,
    /// The [`Row`]s from one secret to the next.
    stride: usize,
    words: Vec<Word>,
    hashes: Vec<u128>,
}

enum Cells {
    Whole(Pages<Row>),
    Narrowed(Vec<Row>),
}

impl Deref for Cells {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        match self {
            Cells::Whole(pages) => pages,
            Cells::Narrowed(rows) => rows,
        }
    }
}

/// Odd, so that a column is spread over the processor's cache.
fn stride(cell: Cell, guesses: usize) -> usize {
    cell.rows(guesses) | 1
}

/// Two rounds of SplitMix64. Saved searches depend on these values.
pub fn hash(number: u64) -> u128 {
    let mix = |step: u64| {
        let x = number.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(x ^ x >> 31)
    };
    mix(1) << 64 | mix(2)
}

impl Table {
    pub fn bytes(cell: Cell, secrets: usize, guesses: usize) -> usize {
        secrets * stride(cell, guesses) * WIDTH
    }

    pub fn new(problem: &Problem) -> io::Result<Table> {
        let words = [problem.secrets.clone(), other_guesses(problem)].concat();
        let cell = problem.kernel.cell;
        let (blocks, stride) = (Block::all(&words), stride(cell, words.len()));
        let mut cells = Pages::new(problem.secrets.len() * stride)?;
        cells.par_chunks_mut(8 * stride).zip(problem.secrets.par_chunks(8)).for_each(|(cells, secrets)| {
            let secrets: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
            problem.kernel.score(&blocks, &secrets, cells, stride);
        });
        let hashes = problem.secrets.iter().map(|&secret| hash(secret.number())).collect();
        Ok(Table { cells: Cells::Whole(cells), cell, stride, words, hashes })
    }

    /// A table whose rows are `set`, and whose columns are `set` and then `others`.
    pub fn narrowed(&self, set: &[u16], others: &[u16]) -> Table {
        let mut columns = [set, others].concat();
        let words = columns.iter().map(|&column| self.word(column)).collect();
        let stride = stride(self.cell, columns.len());
        columns.resize(columns.len().next_multiple_of(WIDTH), set[0]);
        let mut cells = Vec::with_capacity(set.len() * stride);
        for &secret in set {
            self.cell.copy(&self.cells[self.start(secret)..], &columns, &mut cells);
            cells.resize(cells.len().next_multiple_of(stride), Row::ZERO);
        }
        let hashes = set.iter().map(|&secret| self.hashes[usize::from(secret)]).collect();
        Table { cells: Cells::Narrowed(cells), cell: self.cell, stride, words, hashes }
    }

    pub fn columns(&self) -> usize {
        self.words.len()
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn word(&self, column: u16) -> Word {
        self.words[usize::from(column)]
    }

    pub fn column_of(&self, guess: Word) -> u16 {
        self.words.iter().position(|&word| word == guess).expect("an opener is a legal guess") as u16
    }

    fn start(&self, secret: u16) -> usize {
        usize::from(secret) * self.stride
    }

    #[inline]
    pub fn status(&self, guess: u16, secret: u16) -> u16 {
        self.cell.read(&self.cells, self.start(secret), guess.into())
    }

    /// Every status code is under this.
    pub fn statuses(&self) -> usize {
        self.cell.statuses()
    }

    /// A position's name in the cache, which is the same in every table.
    pub fn key(&self, node: &Node) -> u128 {
        // An optimal guess always splits its set, so n guesses are as good as any number for n secrets.
        let limit = if u32::from(node.left) < node.size().min(255) { u64::from(node.left) + 1 } else { 0 };
        let [demand, rest_of_demand] = node.demand.numbers();
        let mut rules = hash(1 << 63 | limit << 50 | demand);
        if rest_of_demand != 0 {
            rules = rules.wrapping_add(hash(3 << 62 | rest_of_demand));
        }
        // A draft's bounds hold only for its own breadth, so they are kept apart from the true ones.
        if let Breadth::Draft(breadth) = node.breadth {
            rules = rules.wrapping_add(hash(7 << 61 | u64::from(breadth)));
        }
        node.set.iter().fold(rules, |key, &secret| key.wrapping_add(self.hashes[usize::from(secret)]))
    }

    /// Counts the parts that each guess makes of `set`, as [`Kernel::count_parts`] does.
    pub fn count_parts(&self, kernel: Kernel, set: &[u16], counts: &mut Vec<Row>, enough: u16) -> u16 {
        counts.resize(self.cell.rows(self.columns()), Row::ZERO);
        let starts: Vec<_> = set.iter().map(|&secret| self.start(secret)).collect();
        kernel.count_parts(&self.cells, &starts, counts, enough)
    }
}

/// The guesses that are not secrets, those with the commonest letters first: a look for a guess that
/// tells a set apart then ends early.
fn other_guesses(problem: &Problem) -> Vec<Word> {
    let mut uses = [0u32; 32];
    for &letter in problem.secrets.iter().flat_map(Word::letters) {
        uses[usize::from(letter % 32)] += 1;
    }
    let promise = |word: &Word| {
        let (mut letters, mut sum) = (word.letter_set(), 0);
        let different = letters.count_ones();
        while letters != 0 {
            sum += uses[letters.trailing_zeros() as usize];
            letters &= letters - 1;
        }
        std::cmp::Reverse(different << 24 | sum)
    };
    let mut secrets = problem.secrets.iter().peekable();
    let mut others = problem.guesses.clone();
    others.retain(|guess| secrets.next_if_eq(&guess).is_none());
    others.sort_by_cached_key(promise);
    others
}
