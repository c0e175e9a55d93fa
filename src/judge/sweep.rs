//! Cuts a long list of cases into batches that suit the program's speed.
//!
//! How many cases a slow program gets is decided by a count of its lines, so it is the same on any machine.

use super::{Flaw, Runner, Scorecard, faults};
use crate::driver::FaultKind;
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 2048;
/// A batch grows while it takes less than this, and so stays well inside the limits of one step.
const QUICK: Duration = Duration::from_millis(15);
/// The lines of Python that one function gets for all its cases.
const MOST_LINES: usize = 50_000_000;
/// For a function whose time goes into something else than its own lines.
const MOST_TIME: Duration = Duration::from_secs(10);
/// A program that gets through this many is judged on them.
const ENOUGH_CASES: usize = 100;
/// Each search for the case that breaks a batch takes about a dozen.
const MOST_STUMBLES: usize = 60;

pub struct Sweep<T> {
    /// Still to do, in reverse.
    left: Vec<T>,
    done: usize,
    /// How many cases the program's first call has earned it.
    allowed: Option<usize>,
    size: usize,
    /// How many of the next cases are known to hold one that breaks a batch.
    broken_within: usize,
    stumbles: usize,
    spent: Duration,
    started: (Instant, Option<Duration>),
}

impl<T: Copy> Sweep<T> {
    pub fn new(mut cases: Vec<T>) -> Sweep<T> {
        cases.reverse();
        let (started, spent) = ((Instant::now(), None), Duration::ZERO);
        Sweep { left: cases, done: 0, allowed: None, size: 1, broken_within: 0, stumbles: 0, spent, started }
    }

    /// The next batch. Being slow never fails: the sweep just stops early, and says so on `card`.
    pub fn next_rows(&mut self, runner: &Runner, card: &mut Scorecard) -> Option<Vec<T>> {
        if self.left.is_empty() {
            return None;
        }
        let room = self.allowed.unwrap_or(usize::MAX) - self.done;
        if room == 0 || self.spent > MOST_TIME || self.stumbles > MOST_STUMBLES {
            if self.done < ENOUGH_CASES {
                card.add_to_rest(&faults::explain(&FaultKind::Slow));
            } else {
                card.notes.push(Flaw::new("it is slow, so it was tried on only the first part of the cases"));
            }
            return None;
        }
        self.size = self.size.min(self.left.len()).min(room);
        self.started = (Instant::now(), runner.session.cpu_time());
        Some(self.left.iter().rev().take(self.size).copied().collect())
    }

    /// Every call of the last batch returned. `lines` is what a batch of one row has run.
    pub fn passed(&mut self, runner: &Runner, lines: usize) {
        let took = match runner.session.cpu_time() {
            Some(now) => now.saturating_sub(self.started.1.unwrap_or_default()),
            None => self.started.0.elapsed(),
        };
        self.allowed.get_or_insert((MOST_LINES / lines.max(1)).max(1));
        self.spent += took;
        self.done += self.size;
        self.left.truncate(self.left.len() - self.size);
        self.broken_within = self.broken_within.saturating_sub(self.size);
        if self.broken_within > 0 {
            self.size = self.broken_within.div_ceil(2);
        } else if took < QUICK {
            self.size = (self.size * 4).min(LARGEST_BATCH);
        }
    }

    /// Some call of the last batch did not return. Gives its case once the batch is down to that one.
    pub fn stumbled(&mut self) -> Option<T> {
        self.stumbles += 1;
        if self.size == 1 {
            self.broken_within = 0;
            return self.left.pop();
        }
        self.broken_within = self.size;
        self.size /= 2;
        None
    }

    pub fn retain(&mut self, is_wanted: impl FnMut(&T) -> bool) {
        self.left.retain(is_wanted);
    }
}
