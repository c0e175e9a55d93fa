//! What all the threads of one search share.

use super::{cache::Cache, position::Node, sieve::Sieve, table::Table};
use crate::solver::{Problem, Turn, demand::Demand, kernel::Kernel};
use anyhow::{Context, Result, bail};
use std::sync::atomic::{AtomicBool, AtomicUsize};

const MB: usize = 1_000_000;
/// Memory for the program, the lists, the threads and the saved state.
const OVERHEAD: usize = 40 * MB;
const LEAST_CACHE: usize = 4 * MB;

/// The search was told to stop. Nothing unfinished is ever cached.
#[derive(Debug)]
pub struct Stopped;

pub struct Search<'a> {
    pub(super) problem: &'a Problem,
    pub(super) kernel: Kernel,
    pub(super) table: Table,
    /// `None` if it does not serve this problem.
    pub(super) sieve: Option<Sieve>,
    pub(super) cache: Cache,
    /// The bytes that narrowed tables may still take.
    pub(super) spare: AtomicUsize,
    pub(super) threads: usize,
    pub(super) stop: &'a AtomicBool,
    /// Stops the search as `stop` does, but for its owner to go on with other work.
    pub pause: AtomicBool,
}

impl<'a> Search<'a> {
    /// What is left of `memory` beside the table, if that is enough for a search.
    pub fn free_memory(problem: &Problem, memory: usize) -> Result<usize> {
        let (secrets, guesses) = (problem.secrets.len(), problem.guesses.len());
        let table = Table::bytes(problem.kernel.cell, secrets, guesses);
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
        let table = Table::new(problem).context("out of memory for the table of statuses")?;
        Ok(Search {
            problem,
            kernel: problem.kernel,
            sieve: Sieve::new(problem, &table),
            table,
            cache: Cache::new(free - spare).context("out of memory for the search's cache")?,
            spare: AtomicUsize::new(spare),
            threads: rayon::current_num_threads(),
            stop,
            pause: AtomicBool::new(false),
        })
    }

    /// The position of `set` after one more turn.
    pub(super) fn after<'s>(&self, node: &Node, turn: Turn, set: &'s [u16]) -> Node<'s> {
        let demand = if self.problem.hard { Demand::of(turn) } else { Demand::NONE };
        Node { set, left: node.left_after(), demand, breadth: node.breadth_for(set) }
    }
}
