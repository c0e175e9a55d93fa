//! Runs an exact search as branches that can be watched, stopped, saved and shared among machines.

mod ledger;
mod plan;
mod store;
#[cfg(test)]
mod tests;

pub use ledger::{Goal, Ledger, Proof, Terms};

use super::{
    Games, Problem,
    exact::{Effort, IMPOSSIBLE, Search, Stopped},
};
use anyhow::Result;
use plan::{Task, cases, plan};
use rayon::prelude::*;
use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    time::Duration,
};

/// How often a running search is shown to its watcher.
const TICK: Duration = Duration::from_millis(100);
/// The most sets whose bounds are saved.
const LEARNT: usize = 20_000;

/// Every `of`th branch, from `index`, which counts from 1.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };
}

pub struct Run<'a> {
    problem: &'a Problem,
    search: Search<'a>,
    ledger: Mutex<Ledger>,
    /// What each branch of the ledger stands for.
    tasks: Vec<Task>,
}

impl<'a> Run<'a> {
    /// The fast strategy's games are the first answer. Any opener in `goal` must be a legal guess.
    pub fn new(problem: &'a Problem, goal: Goal, memory: usize, stop: &'a AtomicBool) -> Result<Run<'a>> {
        Search::free_memory(problem, memory)?;
        let open = || {
            let (tasks, branches) = plan(problem, &goal);
            (tasks, Mutex::new(Ledger::new(problem, goal.clone(), branches)))
        };
        let (search, (tasks, ledger)) = rayon::join(|| Search::new(problem, memory, stop), open);
        Ok(Run { problem, search: search?, tasks, ledger })
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn resume(&self, saved: Ledger) -> Result<()> {
        let mut ledger = self.ledger();
        ledger.absorb(saved)?;
        self.search.recall(&std::mem::take(&mut ledger.learnt));
        Ok(())
    }

    /// The ledger with all that is needed to resume.
    pub fn snapshot(&self) -> Ledger {
        let mut ledger = self.ledger().clone();
        ledger.learnt = self.search.learnt(LEARNT);
        ledger
    }

    /// Works until the shard is done, which gives true, or until it is stopped. Meanwhile another thread
    /// calls `watch` ten times a second.
    pub fn work(&self, shard: Shard, mut watch: impl FnMut() + Send) -> bool {
        std::thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    watch();
                }
            });
            self.stages(shard).is_ok()
        })
    }

    fn stages(&self, shard: Shard) -> Result<(), Stopped> {
        let mut mine: Vec<_> = (0..self.tasks.len()).skip(shard.index - 1).step_by(shard.of).collect();
        let goal = self.ledger().goal.clone();
        if let Goal::Openers { top, .. } = goal {
            let floor = self.search.floor()?;
            self.ledger().floor = floor;
            // Every shard settles the likeliest openers, to have a total for the others to beat.
            self.each(&Vec::from_iter(0..top.min(self.tasks.len())), Effort::Full)?;
        }
        self.each(&mine, Effort::Glance)?;
        if let Goal::Openers { .. } = goal {
            // The weakest opener's bound is the whole search's, which so rises steadily.
            let ledger = self.ledger();
            mine.sort_by_key(|&index| ledger.branches[index].lower);
        }
        self.each(&mine, Effort::Full)
    }

    /// Threads take the branches in order. One that finds none left helps inside the others'.
    fn each(&self, branches: &[usize], effort: Effort) -> Result<(), Stopped> {
        let next = AtomicUsize::new(0);
        let take = || branches.get(next.fetch_add(1, Relaxed));
        let work = |_| std::iter::from_fn(take).try_for_each(|&index| self.advance(index, effort));
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(work)
    }

    fn advance(&self, index: usize, effort: Effort) -> Result<(), Stopped> {
        let task = &self.tasks[index];
        let budget = {
            let ledger = self.ledger();
            let is_lost =
                ledger.floor >= IMPOSSIBLE || matches!(task, Task::Case(_)) && ledger.lower() >= IMPOSSIBLE;
            if is_lost
                || ledger.is_done(index)
                || effort == Effort::Glance && ledger.branches[index].lower > 0
            {
                return Ok(());
            }
            ledger.budget(index)
        };
        let total = match task {
            Task::Case(case) => {
                self.search.case(case, if effort == Effort::Glance { 0 } else { budget })?.value
            }
            &Task::Opener(opener) => self.search.opener(opener, budget, effort)?.value,
        };
        let games = if effort == Effort::Full && total < budget { Some(self.games(task)?) } else { None };
        self.ledger().record(index, total, games);
        Ok(())
    }

    /// Optimal games for one branch.
    fn games(&self, task: &Task) -> Result<Games, Stopped> {
        let mut games = Vec::new();
        match task {
            Task::Case(case) => games = self.search.games(case)?,
            &Task::Opener(opener) => {
                for case in cases(self.problem, Some(opener)) {
                    games.extend(self.search.games(&case)?);
                }
            }
        }
        Ok(games.into_iter().collect())
    }
}
