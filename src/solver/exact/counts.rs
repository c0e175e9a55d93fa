//! Which guesses are worth trying on a set, going by how many parts each makes of it.

use super::{
    bounds,
    position::Node,
    sorter::Sorter,
    state::Search,
    table::Table,
    trial::{Effort, Trial},
};
use crate::solver::kernel::{Kernel, Row};

/// A guess, after the least total that its count of parts allows.
pub type Choice = (u32, u16);

/// A draft estimates this many of the guesses with the most parts, and four more for each that it tries.
const ESTIMATED: usize = 64;

pub struct Counts<'a> {
    pub trial: Trial<'a>,
    /// No guess costs less.
    pub floor: u32,
    counts: &'a [Row],
    kernel: Kernel,
}

impl<'a> Counts<'a> {
    /// `most` is the highest of `counts`, legal or not.
    pub fn new(
        search: &Search,
        table: &'a Table,
        node: &Node<'a>,
        counts: &'a [Row],
        most: u16,
    ) -> Counts<'a> {
        let trial = Trial { table, node: *node, most_parts: most, effort: Effort::Full };
        let mut all = Counts { trial, floor: 0, counts, kernel: search.kernel };
        let own = node.set.iter().map(|&guess| all.parts(guess)).max().unwrap_or(0);
        let is_legal = |&parts: &u16| !search.problem.hard || !all.others(parts, parts).is_empty();
        let most_parts = (own + 1..=most).rev().find(is_legal).unwrap_or(own);
        all.trial.most_parts = most_parts;
        all.floor = bounds::by_parts(node.size(), most_parts, most_parts == own);
        all
    }

    fn parts(&self, guess: u16) -> u16 {
        self.kernel.cell.read(self.counts, 0, guess.into())
    }

    /// The legal guesses, other than the set's own words, that make from `fewest` to `most` parts. A guess
    /// that splits nothing is never needed: it wastes a turn, and makes no other guess legal.
    pub fn others(&self, fewest: u16, most: u16) -> Vec<u16> {
        let Trial { table, node, .. } = self.trial;
        let mut found = Vec::with_capacity(64);
        self.kernel.find(self.counts, fewest.max(2)..=most, &mut found);
        let mut own = node.set.iter().peekable();
        found.retain(|&guess| {
            while own.next_if(|&&secret| secret < guess).is_some() {}
            usize::from(guess) < table.columns()
                && own.peek() != Some(&&guess)
                && node.demand.allows(table.word(guess))
        });
        found
    }

    /// Every legal guess whose least total is under `budget`, in order of that total.
    pub fn choices(&self, budget: u32) -> Vec<Choice> {
        let node = &self.trial.node;
        let fewest = (3 * node.size() + 1).saturating_sub(budget).min(u16::MAX.into()) as u16;
        let choice = |guess: u16, may_win| (bounds::by_parts(node.size(), self.parts(guess), may_win), guess);
        let own = node.set.iter().map(|&guess| choice(guess, true)).filter(|&(least, _)| least < budget);
        let others = self.others(fewest, self.trial.most_parts).into_iter().map(|guess| choice(guess, false));
        let mut choices: Vec<_> = own.chain(others).collect();
        choices.sort_by_key(|&(least, _)| least);
        choices
    }

    /// The `breadth` guesses with the least estimates, the best first. It depends on the position alone.
    pub fn likeliest(&self, breadth: u16, sorter: &mut Sorter) -> Vec<Choice> {
        let (size, wanted) = (self.trial.node.size(), 4 * usize::from(breadth) + ESTIMATED);
        let mut margin = 1 + size / 16;
        let mut choices = self.choices(self.floor + margin);
        while choices.len() < wanted && margin <= size {
            margin += 1 + margin / 2;
            choices = self.choices(self.floor + margin);
        }
        choices.truncate(wanted);
        choices.sort_by_cached_key(|&choice| self.estimate(choice, sorter));
        choices.truncate(breadth.into());
        choices
    }

    /// Roughly a guess's total, in 64ths. It orders the work and proves nothing.
    pub fn estimate(&self, (least, guess): Choice, sorter: &mut Sorter) -> u32 {
        let Trial { table, node, .. } = self.trial;
        64 * least + sorter.weigh(table, node.set, guess, excess)
    }
}

/// What a part of this size costs beyond two guesses a secret, in 64ths. A secret that joins a larger part
/// adds more, though ever less so.
fn excess(size: u16) -> u32 {
    const LAST: usize = 255;
    const SUMS: [u32; LAST + 1] = {
        let (mut sums, mut n) = ([0; LAST + 1], 3);
        while n <= LAST {
            sums[n] = sums[n - 1] + (36 * n as u32).isqrt();
            n += 1;
        }
        sums
    };
    let beyond = u32::from(size).saturating_sub(LAST as u32);
    SUMS[usize::from(size).min(LAST)] + beyond * (SUMS[LAST] - SUMS[LAST - 1])
}
