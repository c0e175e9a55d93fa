//! Divides a set by one guess's statuses, in time that depends on the set alone.

use super::table::Table;
use crate::games::any_length::Status;

/// A run of secrets with one status.
#[derive(Clone, Copy)]
pub struct Group {
    pub status: Status,
    pub start: u16,
    pub size: u16,
}

impl Group {
    pub fn of(self, sorted: &[u16]) -> &[u16] {
        &sorted[usize::from(self.start)..][..usize::from(self.size)]
    }
}

#[derive(Default)]
pub struct Sorter {
    /// By status, and zero between uses.
    counts: Vec<u16>,
    /// The status of each secret, and the different ones among them.
    statuses: Vec<u16>,
    present: Vec<u16>,
    /// By status, the last `round` in which it was seen. This spares clearing it.
    seen: Vec<u64>,
    round: u64,
}

impl Sorter {
    /// Puts `set` in `sorted` with each of the `groups` together.
    pub fn sort(
        &mut self,
        table: &Table,
        set: &[u16],
        guess: u16,
        sorted: &mut Vec<u16>,
        groups: &mut Vec<Group>,
    ) {
        let parts = self.count(table, set, guess);
        let counts = &mut self.counts[..];
        let mut start = 0;
        groups.clear();
        groups.extend(self.present[..parts].iter().map(|&status| {
            let size = std::mem::replace(&mut counts[usize::from(status)], start);
            start += size;
            Group { status: Status::from_code(status), start: start - size, size }
        }));
        sorted.resize(set.len(), 0);
        for (&status, &secret) in self.statuses.iter().zip(set) {
            sorted[usize::from(counts[usize::from(status)])] = secret;
            counts[usize::from(status)] += 1;
        }
        for group in groups {
            counts[usize::from(group.status.code())] = 0;
        }
    }

    /// Adds up `weight` over the sizes of the parts.
    pub fn weigh(&mut self, table: &Table, set: &[u16], guess: u16, weight: impl Fn(u16) -> u32) -> u32 {
        let parts = self.count(table, set, guess);
        let size = |&status: &u16| std::mem::take(&mut self.counts[usize::from(status)]);
        self.present[..parts].iter().map(size).map(weight).sum()
    }

    /// How many secrets have the status of an earlier one.
    pub fn clashes(&mut self, table: &Table, set: &[u16], guess: u16) -> u32 {
        self.seen.resize(table.statuses(), 0);
        self.round += 1;
        let (seen, round) = (&mut self.seen[..], self.round);
        let mut clashes = 0;
        for &secret in set {
            let last = std::mem::replace(&mut seen[usize::from(table.status(guess, secret))], round);
            clashes += u32::from(last == round);
        }
        clashes
    }

    /// Fills `statuses`, `present` and `counts`, and gives the number of parts.
    fn count(&mut self, table: &Table, set: &[u16], guess: u16) -> usize {
        self.counts.resize(table.statuses(), 0);
        self.present.resize(table.statuses() + 1, 0);
        self.statuses.clear();
        self.statuses.extend(set.iter().map(|&secret| table.status(guess, secret)));
        let (counts, present) = (&mut self.counts[..], &mut self.present[..]);
        let mut parts = 0;
        for &status in &self.statuses {
            present[parts] = status;
            parts += usize::from(counts[usize::from(status)] == 0);
            counts[usize::from(status)] += 1;
        }
        parts
    }
}
