//! The cost of one set: count every guess's parts, and try the guesses that those counts leave in doubt.

use super::{
    Bound, Effort, Entry, IMPOSSIBLE, Node, Room, Search, Stopped, bounds, guess::Trial, knob, table::Table,
};
use crate::solver::kernel::{Row, cell};
use std::{
    ops::Range,
    sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
};

#[derive(Default)]
pub struct Buffers {
    pub counts: Vec<Row>,
}

/// How many parts each guess makes of one position.
pub struct Counts<'a> {
    pub trial: Trial<'a>,
    counts: &'a [Row],
    /// No guess costs less.
    pub floor: u32,
}

/// A guess, after the least total that its count of parts allows.
pub type Option_ = (u32, u16);

impl Search<'_> {
    pub(super) fn solve(
        &self,
        table: &Table,
        node: &Node,
        budget: u32,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let known = bounds::by_own_words(table, node.set, node.left);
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
        if self.stop.load(Relaxed) {
            return Err(Stopped);
        }
        let mut buffers = room.nodes.pop().unwrap_or_default();
        let bound = self.expand(table, node, known.value, budget, &mut buffers, room)?;
        room.nodes.push(buffers);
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
        buffers: &mut Buffers,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let size = node.size();
        // None of a small set's own words tells it apart, so the first other guess that does is best.
        let enough = if node.set.len() <= bounds::SMALL && !self.problem.hard { size as u8 } else { u8::MAX };
        let most = table.count_parts(self.kernel, node.set, &mut buffers.counts, enough);
        if most == enough {
            return Ok(Bound::exactly(2 * size));
        }
        let counts = self.legal_counts(table, node, &buffers.counts, most);
        let most_parts = counts.trial.most_parts.into();
        let floor = known.max(counts.floor).max(bounds::by_size(size, node.left, most_parts).value);
        if most_parts == size - 1 && floor == 2 * size + 1 && node.left > 2 {
            return Ok(Bound::exactly(floor));
        }
        let budget = if node.set.len() <= knob(0) { budget.max(floor + knob(3) as u32) } else { budget };
        let budget = budget.min(bounds::ceiling(node));
        if floor >= budget {
            return Ok(Bound::at_least(floor));
        }

        // A loose budget would leave most guesses in doubt, so a likely one goes first to tighten it.
        let mut best = budget;
        if budget > floor + size / knob(6) as u32 {
            let likely = self.options(&counts, 0..counts.floor + 1 + size / 16);
            let likely =
                likely.into_iter().take(32).min_by_key(|&option| self.estimate(&counts.trial, option, room));
            if let Some((_, guess)) = likely {
                best = best.min(self.try_guess(&counts.trial, guess, budget, room)?.value);
            }
        }
        if best > floor {
            best = self.try_the_rest(&counts, floor..best, room)?;
        }
        Ok(Bound { value: best, exact: best < budget })
    }

    /// `most` is the highest of `counts`, legal or not.
    pub(super) fn legal_counts<'a>(
        &self,
        table: &'a Table,
        node: &Node<'a>,
        counts: &'a [Row],
        most: u8,
    ) -> Counts<'a> {
        let own = node.set.iter().map(|&guess| cell(counts, guess.into())).max().unwrap_or(0);
        let is_reached =
            |&parts: &u8| !self.problem.hard || !self.others(table, node, counts, parts, parts).is_empty();
        let most_parts = (own + 1..=most).rev().find(is_reached).unwrap_or(own);
        let floor = bounds::by_parts(node.size(), most_parts, most_parts == own);
        Counts { trial: Trial { table, node: *node, most_parts, effort: Effort::Full }, counts, floor }
    }

    /// The legal guesses, other than the set's own words, that make from `fewest` to `most` parts. A guess
    /// that splits nothing is never needed: it wastes a turn, and makes no other guess legal.
    fn others(&self, table: &Table, node: &Node, counts: &[Row], fewest: u8, most: u8) -> Vec<u16> {
        let mut found = Vec::with_capacity(64);
        self.kernel.find(counts, fewest.max(2)..=most, &mut found);
        let mut own = node.set.iter().peekable();
        found.retain(|&guess| {
            while own.next_if(|&&secret| secret < guess).is_some() {}
            usize::from(guess) < table.columns()
                && own.peek() != Some(&&guess)
                && (!self.problem.hard || node.demand.allows(table.word(guess)))
        });
        found
    }

    /// The other guesses whose least total is under `budget`, those with the most parts first.
    fn others_under(&self, &Counts { trial, counts, .. }: &Counts, budget: u32) -> Vec<u16> {
        let fewest = (3 * trial.node.size() + 1).saturating_sub(budget).min(255) as u8;
        let mut others = self.others(trial.table, &trial.node, counts, fewest, trial.most_parts);
        others.sort_by_key(|&guess| std::cmp::Reverse(cell(counts, guess.into())));
        others
    }

    /// Every legal guess whose least total is in `range`, which starts at 0, in order of that total.
    pub(super) fn options(&self, counts: &Counts, range: Range<u32>) -> Vec<Option_> {
        counts.options(&self.others_under(counts, range.end), range.end, |_, guess| guess)
    }

    /// Roughly a guess's total, in sixteenths.
    pub(super) fn estimate(&self, trial: &Trial, (least, guess): Option_, _room: &mut Room) -> u32 {
        let mut sizes = [0u16; 256];
        let mut estimate = 16 * least;
        for &secret in trial.node.set {
            let size = &mut sizes[usize::from(trial.table.status(guess, secret))];
            estimate += bounds::likely_excess(u32::from(*size) + 1) - bounds::likely_excess((*size).into());
            *size += 1;
        }
        estimate
    }

    /// The least total in `range`, or its end if there is none. No total is under its start.
    fn try_the_rest(&self, counts: &Counts, range: Range<u32>, room: &mut Room) -> Result<u32, Stopped> {
        let Trial { table, node, .. } = counts.trial;
        let drop_coarser = |others: &mut Vec<u16>| {
            if !self.problem.hard && others.len() > knob(7) {
                let own: Vec<_> =
                    counts.options(&[], range.end, |_, guess| guess).iter().map(|o| o.1).collect();
                table.drop_coarser(self.kernel, node.set, &own, others);
            }
        };
        let mut others = self.others_under(counts, range.end);
        drop_coarser(&mut others);
        let bytes = Table::bytes(node.set.len(), table.columns());
        let is_heavy = node.set.len() >= knob(2) && (others.len() >= knob(1) || self.problem.hard);
        if !is_heavy || self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(bytes)).is_err() {
            return self.race(
                &counts.trial,
                &counts.options(&others, range.end, |_, guess| guess),
                range,
                room,
            );
        }
        let mut others = self.others_under(counts, IMPOSSIBLE);
        drop_coarser(&mut others);
        let (table, set) = (table.narrowed(node.set, &others), Vec::from_iter(0..node.set.len() as u16));
        let trial = Trial { table: &table, node: Node { set: &set, ..node }, ..counts.trial };
        let best = self.race(&trial, &counts.options(&others, range.end, |place, _| place), range, room);
        self.spare.fetch_add(bytes, Relaxed);
        best
    }

    /// Tries `options` in order, with any idle threads taking their turn at the list.
    fn race(
        &self,
        trial: &Trial,
        options: &[Option_],
        range: Range<u32>,
        room: &mut Room,
    ) -> Result<u32, Stopped> {
        let (next, best) = (AtomicUsize::new(0), AtomicU32::new(range.end));
        let work = |room: &mut Room| {
            while let Some(&(least, guess)) = options.get(next.fetch_add(1, Relaxed)) {
                let budget = best.load(Relaxed);
                if least.max(range.start) >= budget {
                    break;
                }
                let total = self.try_guess(trial, guess, budget, room)?.value;
                if total < budget {
                    best.fetch_min(total, Relaxed);
                }
            }
            Ok(())
        };
        let is_shared = trial.node.set.len() >= knob(5) && options.len() >= 8;
        share(if is_shared { self.threads.min(options.len() / 4) } else { 1 }, room, &work)?;
        Ok(best.into_inner())
    }
}

/// Runs `work` here, and on up to `threads - 1` others if they are idle before it is done.
fn share(
    threads: usize,
    room: &mut Room,
    work: &(dyn Fn(&mut Room) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    if threads <= 1 {
        return work(room);
    }
    let here = || share(threads - threads / 2, room, work);
    let (here, there) = rayon::join(here, || share(threads / 2, &mut Room::default(), work));
    here.and(there)
}

impl Counts<'_> {
    /// The set's own words and `others`, as far as their least total is under `budget`, in order of that
    /// total. `name` gives a guess's column from its place among both and its column here.
    fn options(&self, others: &[u16], budget: u32, name: impl Fn(u16, u16) -> u16) -> Vec<Option_> {
        let node = &self.trial.node;
        let option = |(place, &guess): (usize, &u16)| {
            let least =
                bounds::by_parts(node.size(), cell(self.counts, guess.into()), place < node.set.len());
            (least < budget).then(|| (least, name(place as u16, guess)))
        };
        let mut options: Vec<_> = node.set.iter().chain(others).enumerate().filter_map(option).collect();
        options.sort_by_key(|&(least, _)| least);
        options
    }
}
