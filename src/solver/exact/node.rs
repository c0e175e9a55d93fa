//! The cost of one set: count every guess's parts, and try the guesses that those counts leave in doubt.

use super::{
    bounds::{self, Bound, IMPOSSIBLE},
    cache::Entry,
    counts::{Choice, Counts},
    position::{Breadth, Node},
    room::Room,
    state::{Search, Stopped},
    table::Table,
    trial::Trial,
};
use crate::solver::kernel::Row;
use std::{
    ops::Range,
    sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
};

/// Up to this size, trying the best guesses costs less than counting parts again on a later visit.
const TRIED_AT_ONCE: u32 = 8;
/// How many guesses are weighed up for the first try.
const LIKELY: usize = 32;
/// From this size, a set is worth other threads' help, and in hard mode a table of its own.
const LARGE: usize = 16;

impl Search<'_> {
    pub(super) fn solve(
        &self,
        table: &Table,
        node: &Node,
        budget: u32,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let known = bounds::by_own_words(table, node.set, node.left, &mut room.sorter);
        if known.exact { Ok(known) } else { self.raise(table, node, known, budget, room) }
    }

    /// Raises `known`, which must take in [`bounds::by_own_words`], until it answers `budget`. Even for a
    /// budget of 0, the parts are counted.
    pub(super) fn raise(
        &self,
        table: &Table,
        node: &Node,
        mut known: Bound,
        budget: u32,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let key = table.key(node);
        if let Some(cached) = self.cache.get(key) {
            known = known.and(cached);
            if known.answers(budget) {
                return Ok(known);
            }
        }
        if self.stop.load(Relaxed) || self.pause.load(Relaxed) {
            return Err(Stopped);
        }
        let mut counts = room.counts.pop().unwrap_or_default();
        let bound = self.expand(table, node, known.value, budget, &mut counts, room)?;
        room.counts.push(counts);
        let bound = if bound.value >= bounds::ceiling(node) { Bound::exactly(IMPOSSIBLE) } else { bound };
        self.cache.insert(Entry::new(key, node.set.len(), bound));
        Ok(bound)
    }

    fn expand(
        &self,
        table: &Table,
        node: &Node,
        known: u32,
        budget: u32,
        counts: &mut Vec<Row>,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let size = node.size();
        if let Some(sieve) = &self.sieve
            && budget == 0
            && node.set.len() > bounds::SMALL
        {
            let (own, most) = sieve.most_parts(table, node.set);
            let floor = bounds::by_parts(size, most, most == own)
                .max(bounds::by_size(size, node.left, most.into()).value);
            return Ok(Bound::at_least(floor.max(known)));
        }
        // None of a small set's own words tells it apart, so the first other guess that does is best.
        let enough =
            if node.set.len() <= bounds::SMALL && !self.problem.hard { size as u16 } else { u16::MAX };
        let most = table.count_parts(self.kernel, node.set, counts, enough);
        if most == enough {
            return Ok(Bound::exactly(2 * size));
        }
        let counts = Counts::new(self, table, node, counts, most);
        let most_parts = counts.trial.most_parts.into();
        let floor = known.max(counts.floor).max(bounds::by_size(size, node.left, most_parts).value);
        // A guess that leaves one pair costs at most 2n + 1.
        if most_parts == size - 1 && floor == 2 * size + 1 && node.left > 2 {
            return Ok(Bound::exactly(floor));
        }
        let budget = if size <= TRIED_AT_ONCE { budget.max(floor + 1) } else { budget };
        let budget = budget.min(bounds::ceiling(node));
        if floor >= budget {
            return Ok(Bound::at_least(floor));
        }

        // A loose budget would leave most guesses in doubt, so a likely one goes first to tighten it.
        let (mut best, mut drafted) = (budget, Vec::new());
        let likely = if let Breadth::Draft(breadth) = node.breadth {
            drafted = counts.likeliest(breadth, &mut room.sorter);
            Some(drafted.remove(0))
        } else if budget > floor + size / 4 {
            let likely = counts.choices(counts.floor + 1 + size / 16).into_iter().take(LIKELY);
            likely.min_by_key(|&choice| counts.estimate(choice, &mut room.sorter))
        } else {
            None
        };
        if let Some((_, guess)) = likely {
            best = best.min(self.try_guess(&counts.trial, guess, budget, room)?.value);
        }
        if best > floor {
            drafted.retain(|&(least, _)| least < best);
            let choices = if node.breadth == Breadth::Every { counts.choices(best) } else { drafted };
            best = self.try_the_rest(&counts, choices, floor..best, room)?;
        }
        Ok(Bound { value: best, exact: best < budget })
    }

    /// The least total in `range`, or its end if there is none. No total is under its start.
    fn try_the_rest(
        &self,
        counts: &Counts,
        mut choices: Vec<Choice>,
        range: Range<u32>,
        room: &mut Room,
    ) -> Result<u32, Stopped> {
        let Trial { table, node, .. } = counts.trial;
        if node.left == 3 && range.end == bounds::ceiling(&node) {
            self.drop_knotted(&counts.trial, &mut choices, room);
        }
        let bytes = Table::bytes(self.kernel.cell, node.set.len(), table.columns());
        let reserve = || self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(bytes)).is_ok();
        // A draft keeps the whole table, since it breaks ties by the order of the columns.
        let is_narrowed = self.problem.hard && node.breadth == Breadth::Every && node.set.len() >= LARGE;
        if !(is_narrowed && reserve()) {
            return self.race(&counts.trial, &choices, range, room);
        }
        // A guess that is illegal here, or splits nothing here, stays so for every subset.
        let others = counts.others(2, counts.trial.most_parts);
        for (_, guess) in &mut choices {
            let other = |_| node.set.len() + others.partition_point(|other| other < guess);
            *guess = node.set.binary_search(guess).unwrap_or_else(other) as u16;
        }
        let (table, set) = (table.narrowed(node.set, &others), Vec::from_iter(0..node.set.len() as u16));
        let trial = Trial { table: &table, node: Node { set: &set, ..node }, ..counts.trial };
        let best = self.race(&trial, &choices, range, room);
        self.spare.fetch_add(bytes, Relaxed);
        best
    }

    /// Tries `choices` in order, with any idle threads taking their turn at the list.
    fn race(
        &self,
        trial: &Trial,
        choices: &[Choice],
        range: Range<u32>,
        room: &mut Room,
    ) -> Result<u32, Stopped> {
        let (next, best) = (AtomicUsize::new(0), AtomicU32::new(range.end));
        let work = |room: &mut Room| {
            while let Some(&(least, guess)) = choices.get(next.fetch_add(1, Relaxed)) {
                let budget = best.load(Relaxed);
                // Only a draft's choices are not in the order of their least totals.
                if range.start >= budget || least >= budget && trial.node.breadth == Breadth::Every {
                    break;
                }
                let total = self.try_guess(trial, guess, budget, room)?.value;
                if total < budget {
                    best.fetch_min(total, Relaxed);
                }
            }
            Ok(())
        };
        share(
            if trial.node.set.len() >= LARGE { self.threads.min(choices.len() / 4) } else { 1 },
            room,
            &work,
        )?;
        Ok(best.into_inner())
    }
}

type Work<'a> = dyn Fn(&mut Room) -> Result<(), Stopped> + Sync + 'a;

/// Runs `work` here, and on up to `threads - 1` others if they are idle before it is done.
fn share(threads: usize, room: &mut Room, work: &Work) -> Result<(), Stopped> {
    if threads <= 1 {
        return work(room);
    }
    let here = || share(threads - threads / 2, room, work);
    let (here, there) = rayon::join(here, || share(threads / 2, &mut Room::default(), work));
    here.and(there)
}
