//! A search in progress: its branches, its ledger, and the watching, saving and resuming of it.

use super::{
    ledger::{Goal, Ledger},
    plan::{Task, plan},
};
use crate::solver::{Problem, exact::Search};
use anyhow::Result;
use std::{
    sync::{Mutex, MutexGuard, PoisonError, atomic::AtomicBool, mpsc},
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
    pub(super) problem: &'a Problem,
    pub(super) search: Search<'a>,
    ledger: Mutex<Ledger>,
    /// What each branch of the ledger stands for.
    pub(super) tasks: Vec<Task>,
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
    pub fn work(&self, shard: Shard, watch: impl FnMut() + Send) -> bool {
        with_timer(TICK, watch, || self.stages(shard).is_ok())
    }
}

/// Does `work`, while another thread calls `tick` after each `interval`.
pub(super) fn with_timer<T>(
    interval: Duration,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(interval) == Err(mpsc::RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
}
