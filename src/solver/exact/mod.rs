//! Branch and bound over sets of secrets.
//!
//! A set's cost is the least total of guesses for its secrets: its size, for the next guess, plus the
//! costs of the parts that the best guess leaves. Every call carries a budget. It gives the exact cost if
//! that is under the budget, and otherwise a lower bound that reaches the budget.

mod bounds;
mod cache;
mod counts;
mod guess;
mod knots;
mod node;
mod table;
mod tree;

pub use bounds::{Bound, IMPOSSIBLE};
pub use cache::Entry;
pub use guess::Effort;

use super::{
    Game, Problem,
    kernel::{Kernel, Row},
    problem::{Demand, Turn},
};
use crate::games::lingo::{Status, Word};
use anyhow::{Context, Result, bail};
use cache::Cache;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use table::Table;

const MB: usize = 1_000_000;
/// Memory for the program, the lists, the threads and the saved state.
const OVERHEAD: usize = 40 * MB;
const LEAST_CACHE: usize = 4 * MB;
const UNLIMITED: u8 = u8::MAX;
const STATUSES: u8 = 243;

/// The search was told to stop. Nothing unfinished is ever cached.
#[derive(Debug)]
pub struct Stopped;

pub struct Search<'a> {
    problem: &'a Problem,
    kernel: Kernel,
    table: Table,
    cache: Cache,
    /// The bytes that narrowed tables may still take.
    spare: AtomicUsize,
    threads: usize,
    stop: &'a AtomicBool,
}

/// A position: the secrets that still fit, as rows of some [`Table`], and what the rules still allow.
#[derive(Clone, Copy)]
struct Node<'a> {
    set: &'a [u16],
    /// The guesses that may still be made, or [`UNLIMITED`].
    left: u8,
    demand: Demand,
}

/// One thread's buffers, kept between calls because allocating them would cost as much as using them.
#[derive(Default)]
pub struct Room {
    counts: Vec<Vec<Row>>,
    guesses: Vec<guess::Buffers>,
    sorter: table::Sorter,
}

impl<'a> Search<'a> {
    /// What is left of `memory` beside the table, if that is enough for a search.
    pub fn free_memory(problem: &Problem, memory: usize) -> Result<usize> {
        let (secrets, guesses) = (problem.secrets.len(), problem.guesses.len());
        let table = Table::bytes(secrets, guesses);
        let Some(free) = memory.checked_sub(OVERHEAD + table).filter(|&free| free >= 2 * LEAST_CACHE) else {
            let needed = (OVERHEAD + table + 2 * LEAST_CACHE).div_ceil(MB);
            bail!(
                "an exact search of {secrets} secrets and {guesses} guesses needs at least {needed} MB, and the \
                 limit is {} MB; raise --memory, or use --strategy fast",
                memory / MB
            );
        };
        Ok(free)
    }

    pub fn new(problem: &'a Problem, memory: usize, stop: &'a AtomicBool) -> Result<Search<'a>> {
        let free = Search::free_memory(problem, memory)?;
        let spare = if problem.hard { free / 4 } else { 0 };
        Ok(Search {
            problem,
            kernel: problem.kernel,
            table: Table::new(problem).context("out of memory for the table of statuses")?,
            cache: Cache::new(free - spare).context("out of memory for the search's cache")?,
            spare: AtomicUsize::new(spare),
            threads: rayon::current_num_threads(),
            stop,
        })
    }

    fn root<'s>(&self, set: &'s [u16]) -> Node<'s> {
        Node { set, left: self.problem.limit.unwrap_or(UNLIMITED), demand: Demand::NONE }
    }

    /// The position of `set` after one more turn.
    fn after<'s>(&self, node: &Node, turn: Turn, set: &'s [u16]) -> Node<'s> {
        let demand = if self.problem.hard { Demand::of(turn) } else { Demand::NONE };
        Node { set, left: node.left_after(), demand }
    }

    fn every_secret(&self) -> Vec<u16> {
        (0..self.problem.secrets.len() as u16).collect()
    }

    fn fitting(&self, (guess, status): Turn) -> Vec<u16> {
        let (mut set, guess) = (self.every_secret(), self.table.column_of(guess));
        set.retain(|&secret| self.table.status(guess, secret) == status.code());
        set
    }

    /// A quick lower bound on the total, whatever the opener.
    pub fn floor(&self) -> Result<u32, Stopped> {
        Ok(self.solve(&self.table, &self.root(&self.every_secret()), 0, &mut Room::default())?.value)
    }

    /// The total for every secret after `opener`.
    pub fn opener(&self, opener: Word, budget: u32, effort: Effort) -> Result<Bound, Stopped> {
        let (set, column) = (self.every_secret(), self.table.column_of(opener));
        let trial = guess::Trial { table: &self.table, node: self.root(&set), most_parts: STATUSES, effort };
        self.try_guess(&trial, column, budget, &mut Room::default())
    }

    /// The total for the secrets that fit the first turn, or after a glance a lower bound on it.
    pub fn part(&self, turn: Turn, effort: Effort) -> Result<u32, Stopped> {
        if turn.1 == Status::WIN {
            return Ok(1);
        }
        let set = self.fitting(turn);
        let node = self.after(&self.root(&set), turn, &set);
        let budget = if effort == Effort::Glance { 0 } else { IMPOSSIBLE };
        Ok(node.size() + self.solve(&self.table, &node, budget, &mut Room::default())?.value)
    }

    /// Optimal games for the secrets that fit the first turn, which must be solvable.
    pub fn games(&self, turn: Turn) -> Result<Vec<Game>, Stopped> {
        let (set, mut games) = (self.fitting(turn), Vec::new());
        let node = self.after(&self.root(&set), turn, &set);
        self.write_games(&node, &[turn.0], &mut games, &mut Room::default())?;
        Ok(games)
    }

    /// What is known of the largest sets, which is what would take longest to find again.
    pub fn learnt(&self, most: usize) -> Vec<Entry> {
        self.cache.largest(most)
    }

    pub fn recall(&self, entries: &[Entry]) {
        entries.iter().for_each(|&entry| self.cache.insert(entry));
    }
}

impl Node<'_> {
    fn size(&self) -> u32 {
        self.set.len() as u32
    }

    fn left_after(&self) -> u8 {
        if self.left == UNLIMITED { UNLIMITED } else { self.left.saturating_sub(1) }
    }
}
