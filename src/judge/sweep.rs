//! Cuts a long list of cases into batches that suit the program's speed.

use super::bench::Bench;
use super::faults;
use super::sheet::{Flaw, Sheet};
use crate::driver::FaultKind;
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 2048;
/// A batch grows while it takes less than this, and so stays well inside the limits of one step.
const QUICK: Duration = Duration::from_millis(15);
/// The CPU time that one function gets for all its cases.
const BUDGET: Duration = Duration::from_secs(2);
/// A program that gets through this many in that time is judged on them.
const ENOUGH_CASES: usize = 100;
/// Each search for the case that breaks a batch takes about a dozen.
const MOST_STUMBLES: usize = 60;

pub struct Sweep<T> {
    /// Still to do, in reverse.
    left: Vec<T>,
    done: usize,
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
        let started = (Instant::now(), None);
        Sweep { left: cases, done: 0, size: 1, broken_within: 0, stumbles: 0, spent: Duration::ZERO, started }
    }

    /// The next batch. Being slow never fails: the sweep just stops early, and says so on `sheet`.
    pub fn next_rows(&mut self, bench: &Bench, sheet: &mut Sheet) -> Option<Vec<T>> {
        if self.left.is_empty() {
            return None;
        }
        if self.spent > BUDGET || self.stumbles > MOST_STUMBLES {
            if self.done < ENOUGH_CASES {
                sheet.add_to_rest(&faults::explain(&FaultKind::Slow));
            } else {
                sheet
                    .notes
                    .push(Flaw::new("it is slow, so it was tried on only the first part of the cases"));
            }
            return None;
        }
        self.size = self.size.min(self.left.len());
        self.started = (Instant::now(), bench.session.cpu_time());
        Some(self.left.iter().rev().take(self.size).copied().collect())
    }

    /// Every call of the last batch returned.
    pub fn passed(&mut self, bench: &Bench) {
        let took = match bench.session.cpu_time() {
            Some(now) => now.saturating_sub(self.started.1.unwrap_or_default()),
            None => self.started.0.elapsed(),
        };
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
