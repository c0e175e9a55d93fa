//! The order of a search's work. Most searches settle their branches at once. One that is stuck first drafts
//! good games, so that it has an answer whenever it is stopped, and then raises its lower bound in steps.

use super::{
    ledger::Goal,
    plan::{Task, cases},
    run::{Run, Shard, with_timer},
};
use crate::solver::{
    Games,
    exact::{Breadth, Case, Effort, IMPOSSIBLE, Stopped},
};
use rayon::prelude::*;
use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

/// A search that settles no branch for this long is stuck.
const PATIENCE: Duration = Duration::from_secs(2);
/// Each draft tries this many guesses in every position.
const BREADTHS: [u16; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
const WIDE: u16 = 32;
/// The last of a gap costs the most to close, so a few halvings add little to a proof.
const HALVINGS: usize = 3;

impl Run<'_> {
    pub(super) fn stages(&self, shard: Shard) -> Result<(), Stopped> {
        let mut mine: Vec<_> = (0..self.tasks.len()).skip(shard.index - 1).step_by(shard.of).collect();
        let goal = self.ledger().goal.clone();
        match goal {
            Goal::After(_) | Goal::EachLetter => {
                self.each(&mine, |index| self.glance(index))?;
                if self.is_stuck_on(&mine) {
                    self.draft_all(&mine)?;
                    for _ in 0..HALVINGS {
                        self.each(&mine, |index| self.halve_gap(index))?;
                    }
                }
            }
            Goal::Openers { top, .. } => {
                let floor = self.search.floor()?;
                self.ledger().floor = floor;
                // Every shard settles the likeliest openers, to have a total for the others to beat.
                let likeliest = Vec::from_iter(0..top.min(self.tasks.len()));
                if self.is_stuck_on(&likeliest) {
                    self.draft_all(&likeliest)?;
                    self.each(&likeliest, |index| self.settle(index))?;
                }
                self.each(&mine, |index| self.glance(index))?;
                // The weakest opener's bound is the whole search's, which so rises steadily.
                let ledger = self.ledger();
                mine.sort_by_key(|&index| ledger.branches[index].lower);
            }
            Goal::Totals { .. } => {}
        }
        self.each(&mine, |index| self.settle(index))
    }

    /// Threads take the open branches in order. One that finds none left helps inside the others'.
    pub(super) fn each(
        &self,
        branches: &[usize],
        advance: impl Fn(usize) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let next = AtomicUsize::new(0);
        let take = || branches.get(next.fetch_add(1, Relaxed)).copied();
        let work = |_| std::iter::from_fn(take).filter(|&index| self.is_open(index)).try_for_each(&advance);
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).try_for_each(work)
    }

    fn is_open(&self, index: usize) -> bool {
        let ledger = self.ledger();
        // One case that cannot be won loses the whole search.
        let is_case = matches!(self.tasks[index], Task::Case(_));
        let is_lost = ledger.floor >= IMPOSSIBLE || is_case && ledger.lower() >= IMPOSSIBLE;
        !is_lost && !ledger.is_done(index)
    }

    /// Settles the branches for as long as that goes well. What it learnt of the rest stays in the cache.
    fn is_stuck_on(&self, branches: &[usize]) -> bool {
        let mut done = self.ledger().done();
        let pause_if_stuck = || {
            let before = std::mem::replace(&mut done, self.ledger().done());
            if before == done {
                self.search.pause.store(true, Relaxed);
            }
        };
        let settled =
            with_timer(PATIENCE, pause_if_stuck, || self.each(branches, |index| self.settle(index)));
        self.search.pause.store(false, Relaxed);
        settled.is_err()
    }

    /// Gives a branch its first lower bound.
    fn glance(&self, index: usize) -> Result<(), Stopped> {
        if self.ledger().branches[index].lower > 0 {
            return Ok(());
        }
        let budget = self.ledger().budget(index);
        let bound = match &self.tasks[index] {
            Task::Case(case) => self.search.case(case, 0, Breadth::Every)?,
            &Task::Opener(opener) => self.search.opener(opener, budget, Effort::Glance)?,
        };
        self.ledger().record(index, bound.value, false, None);
        Ok(())
    }

    fn settle(&self, index: usize) -> Result<(), Stopped> {
        let ledger = self.ledger();
        let budget = ledger.budget(index).min(ledger.upper(index) + 1);
        drop(ledger);
        self.settle_under(index, budget)
    }

    /// Raises a branch's lower bound halfway to the total of its games, which may settle it.
    pub(super) fn halve_gap(&self, index: usize) -> Result<(), Stopped> {
        let ledger = self.ledger();
        let (lower, upper) = (ledger.branches[index].lower, ledger.upper(index));
        drop(ledger);
        self.settle_under(index, if upper == IMPOSSIBLE { IMPOSSIBLE } else { lower.midpoint(upper) + 1 })
    }

    /// Finds a branch's least total if that is under `budget`, and otherwise shows that it is not.
    fn settle_under(&self, index: usize, budget: u32) -> Result<(), Stopped> {
        let total = match &self.tasks[index] {
            Task::Case(case) => self.search.case(case, budget, Breadth::Every)?.value,
            &Task::Opener(opener) => self.search.opener(opener, budget, Effort::Full)?.value,
        };
        let keeps_games = !matches!(self.ledger().goal, Goal::Totals { .. });
        let games =
            if total < budget && keeps_games { Some(self.games(index, Breadth::Every)?) } else { None };
        self.ledger().record(index, total, total < budget, games);
        Ok(())
    }

    /// There is no answer until the branches have games, so those without any go first. Then all are improved,
    /// until a wide draft gains nothing.
    fn draft_all(&self, branches: &[usize]) -> Result<(), Stopped> {
        for breadth in BREADTHS {
            let mut lacking = branches.to_vec();
            lacking.retain(|&index| self.ledger().upper(index) == IMPOSSIBLE);
            self.each(&lacking, |index| self.draft(index, breadth))?;
        }
        let totals = || branches.iter().map(|&index| self.ledger().upper(index)).collect::<Vec<_>>();
        for breadth in BREADTHS {
            let before = totals();
            self.each(branches, |index| self.draft(index, breadth))?;
            if breadth >= WIDE && totals() == before {
                break;
            }
        }
        Ok(())
    }

    /// Gives a branch the best games that this breadth finds, if they beat those that it has.
    pub(super) fn draft(&self, index: usize, breadth: u16) -> Result<(), Stopped> {
        let (upper, breadth) = (self.ledger().upper(index), Breadth::Draft(breadth));
        let mut total = 0;
        for case in self.cases(index) {
            total += self.search.case(&case, upper - total, breadth)?.value;
            if total >= upper {
                return Ok(());
            }
        }
        let games = self.games(index, breadth)?;
        self.ledger().record(index, 0, false, Some(games));
        Ok(())
    }

    fn cases(&self, index: usize) -> Vec<Case> {
        match &self.tasks[index] {
            Task::Case(case) => vec![case.clone()],
            &Task::Opener(opener) => cases(self.problem, Some(opener)),
        }
    }

    fn games(&self, index: usize, breadth: Breadth) -> Result<Games, Stopped> {
        let mut games = Vec::new();
        for case in self.cases(index) {
            games.extend(self.search.games(&case, breadth)?);
        }
        Ok(games.into_iter().collect())
    }
}
