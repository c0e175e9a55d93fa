//! The total for one guess. Its parts' bounds are raised in stages, cheapest first, and the guess is
//! given up as soon as they reach the budget.

use super::{
    bounds::{self, Bound},
    position::UNLIMITED,
    room::{Buffers, Part, Room},
    sorter::Group,
    state::{Search, Stopped},
    trial::{Effort, Trial},
};
use crate::games::any_length::Status;

impl Search<'_> {
    pub(super) fn try_guess(
        &self,
        trial: &Trial,
        guess: u16,
        budget: u32,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        let mut buffers = room.guesses.pop().unwrap_or_default();
        let bound = self.total(trial, guess, budget, &mut buffers, room);
        room.guesses.push(buffers);
        bound
    }

    fn total(
        &self,
        &Trial { table, ref node, most_parts, effort }: &Trial,
        guess: u16,
        budget: u32,
        Buffers { sorted, groups, open }: &mut Buffers,
        room: &mut Room,
    ) -> Result<Bound, Stopped> {
        room.sorter.sort(table, node.set, guess, sorted, groups);
        let child = |group: Group| self.after(node, (table.word(guess), group.status), group.of(sorted));
        let (left, mut total) = (node.left_after(), node.size());
        macro_rules! give_up_at_the_budget {
            () => {
                if total >= budget {
                    return Ok(Bound::at_least(total));
                }
            };
        }

        open.clear();
        for &group in groups.iter().filter(|group| group.status != Status::WIN) {
            let bound = bounds::by_size(group.size.into(), left, most_parts.into());
            total = total.saturating_add(bound.value);
            if !bound.exact {
                open.push(Part { group, key: 0, bound, cached: false });
            }
        }
        give_up_at_the_budget!();

        // Own words nearly always settle three secrets, sooner than the cache could answer.
        open.sort_unstable_by_key(|part| std::cmp::Reverse(part.group.size));
        let large = open.partition_point(|part| part.group.size > 3);
        for part in &mut open[..large] {
            part.key = table.key(&child(part.group));
            self.cache.prefetch(part.key);
        }
        for part in &mut open[large..] {
            part.learn(
                bounds::by_own_words(table, part.group.of(sorted), left, &mut room.sorter),
                &mut total,
            );
        }
        for part in &mut open[..large] {
            if let Some(bound) = self.cache.get(part.key) {
                part.learn(bound, &mut total);
                part.cached = true;
            }
        }
        give_up_at_the_budget!();

        for part in open[..large].iter_mut().rev().filter(|part| !part.cached) {
            part.learn(
                bounds::by_own_words(table, part.group.of(sorted), left, &mut room.sorter),
                &mut total,
            );
            give_up_at_the_budget!();
        }
        for part in open.iter_mut().filter(|part| !part.cached && !part.bound.exact) {
            part.learn(self.raise(table, &child(part.group), part.bound, 0, room)?, &mut total);
            give_up_at_the_budget!();
        }

        // Raising a bound gets dearer with every step, so each part is asked for a share of what is missing.
        // The last is asked for all the rest, so each round settles a part or reaches the budget.
        loop {
            open.retain(|part| !part.bound.exact);
            if open.is_empty() || effort == Effort::Glance {
                return Ok(Bound { value: total, exact: open.is_empty() });
            }
            let weight = |part: &Part| u64::from(part.group.size);
            let mut weights: u64 = open.iter().map(weight).sum();
            // While no way to win within the limit is known, the largest part is the likeliest to have none.
            let is_in_doubt = node.left != UNLIMITED && budget >= bounds::ceiling(node);
            for turn in 0..open.len() {
                let index = if is_in_doubt { turn } else { open.len() - 1 - turn };
                let part = &mut open[index];
                let share = (u64::from(budget - total) * weight(part)).div_ceil(weights) as u32;
                weights -= weight(part);
                let bound =
                    self.raise(table, &child(part.group), part.bound, part.bound.value + share, room)?;
                part.learn(bound, &mut total);
                give_up_at_the_budget!();
            }
        }
    }
}
