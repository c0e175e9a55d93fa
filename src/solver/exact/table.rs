//! The status of every guess against every secret, and narrower copies of it for hard mode.

use super::Node;
use crate::{
    games::lingo::{Status, Word},
    solver::{
        Problem,
        kernel::{Block, Kernel, Pages, Row, Secret, WIDTH, cell},
        problem::order,
    },
};
use rayon::prelude::*;
use std::{io, ops::Deref};

/// A row for each secret and a column for each guess. Column `i` is the word of row `i`, so a set of rows
/// is also the list of its own words.
pub struct Table {
    cells: Cells,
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
fn stride(guesses: usize) -> usize {
    guesses.div_ceil(WIDTH) | 1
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
    pub fn bytes(secrets: usize, guesses: usize) -> usize {
        secrets * stride(guesses) * WIDTH
    }

    pub fn new(problem: &Problem) -> io::Result<Table> {
        let words = [problem.secrets.clone(), other_guesses(problem)].concat();
        let (blocks, stride) = (Block::all(&words), stride(words.len()));
        let mut cells = Pages::new(problem.secrets.len() * stride)?;
        cells.par_chunks_mut(8 * stride).zip(problem.secrets.par_chunks(8)).for_each(|(cells, secrets)| {
            let secrets: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
            problem.kernel.score(&blocks, &secrets, cells, stride);
        });
        let hashes = problem.secrets.iter().map(|&secret| hash(order(secret))).collect();
        Ok(Table { cells: Cells::Whole(cells), stride, words, hashes })
    }

    /// A table whose rows are `set`, and whose columns are `set` and then `others`.
    pub fn narrowed(&self, set: &[u16], others: &[u16]) -> Table {
        let mut columns = [set, others].concat();
        let words = columns.iter().map(|&column| self.word(column)).collect();
        let stride = stride(columns.len());
        columns.resize(stride * WIDTH, set[0]);
        let mut cells = Vec::with_capacity(set.len() * stride);
        for &secret in set {
            let row = &self.cells[self.start(secret)..][..self.stride];
            let gather =
                |columns: &[u16; WIDTH]| Row(std::array::from_fn(|lane| cell(row, columns[lane].into())));
            cells.extend(columns.as_chunks().0.iter().map(gather));
        }
        let hashes = set.iter().map(|&secret| self.hashes[usize::from(secret)]).collect();
        Table { cells: Cells::Narrowed(cells), stride, words, hashes }
    }

    pub fn columns(&self) -> usize {
        self.words.len()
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

    pub fn status(&self, guess: u16, secret: u16) -> u8 {
        cell(&self.cells, self.start(secret) * WIDTH + usize::from(guess))
    }

    /// A position's name in the cache, which is the same in every table.
    pub fn key(&self, node: &Node) -> u128 {
        // An optimal guess always splits its set, so n guesses are as good as any number for n secrets.
        let limit = if u32::from(node.left) < node.size().min(255) { u64::from(node.left) + 1 } else { 0 };
        let rules = hash(1 << 63 | limit << 50 | node.demand.number());
        node.set.iter().fold(rules, |key, &secret| key.wrapping_add(self.hashes[usize::from(secret)]))
    }

    /// Counts the parts that each guess makes of `set`, as [`Kernel::count_parts`] does.
    pub fn count_parts(&self, kernel: Kernel, set: &[u16], counts: &mut Vec<Row>, enough: u8) -> u8 {
        counts.resize(self.columns().div_ceil(WIDTH), Row::ZERO);
        let starts: Vec<_> = set.iter().map(|&secret| self.start(secret)).collect();
        kernel.count_parts(&self.cells, &starts, counts, enough)
    }
}

/// The guesses that are not secrets, those with the commonest letters first: a look for a guess that
/// tells a set apart then ends early.
fn other_guesses(problem: &Problem) -> Vec<Word> {
    let mut uses = [0u32; 256];
    for letter in problem.secrets.iter().flat_map(|secret| secret.letters()) {
        uses[usize::from(letter)] += 1;
    }
    let promise = |word: &Word| {
        let letters = word.letters();
        let new = (0..5).filter(|&place| !letters[..place].contains(&letters[place]));
        let (different, uses) =
            new.fold((0, 0), |(n, sum), place| (n + 1, sum + uses[usize::from(letters[place])]));
        std::cmp::Reverse(different << 24 | uses)
    };
    let mut secrets = problem.secrets.iter().peekable();
    let mut others = problem.guesses.clone();
    others.retain(|guess| secrets.next_if_eq(&guess).is_none());
    others.sort_by_cached_key(promise);
    others
}

/// A run of secrets with one status.
#[derive(Clone, Copy)]
pub struct Group {
    pub status: u8,
    pub start: u16,
    pub size: u16,
}

impl Group {
    pub fn of(self, sorted: &[u16]) -> &[u16] {
        &sorted[usize::from(self.start)..][..usize::from(self.size)]
    }

    pub fn status(self) -> Status {
        Status::from_code(self.status).expect("the kernel gives only statuses")
    }
}

/// Sorts a set by one guess's statuses, in time that depends on the set alone.
pub struct Sorter {
    /// Zero between uses.
    counts: [u16; 256],
    statuses: Vec<u8>,
}

impl Default for Sorter {
    fn default() -> Sorter {
        Sorter { counts: [0; 256], statuses: Vec::new() }
    }
}

impl Sorter {
    pub fn sort(
        &mut self,
        table: &Table,
        set: &[u16],
        guess: u16,
        sorted: &mut Vec<u16>,
        groups: &mut Vec<Group>,
    ) {
        self.statuses.clear();
        self.statuses.extend(set.iter().map(|&secret| table.status(guess, secret)));
        let (mut present, mut parts) = ([0; 256], 0u8);
        for &status in &self.statuses {
            present[usize::from(parts)] = status;
            parts += u8::from(self.counts[usize::from(status)] == 0);
            self.counts[usize::from(status)] += 1;
        }
        let mut start = 0;
        groups.clear();
        groups.extend(present[..parts.into()].iter().map(|&status| {
            let size = std::mem::replace(&mut self.counts[usize::from(status)], start);
            start += size;
            Group { status, start: start - size, size }
        }));
        sorted.resize(set.len(), 0);
        for (&status, &secret) in self.statuses.iter().zip(set) {
            sorted[usize::from(self.counts[usize::from(status)])] = secret;
            self.counts[usize::from(status)] += 1;
        }
        for group in groups {
            self.counts[usize::from(group.status)] = 0;
        }
    }
}
