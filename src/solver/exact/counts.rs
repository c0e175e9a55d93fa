//! Which guesses are worth trying on a set, going by how many parts each makes of it.

use super::{Effort, Node, Search, bounds, guess::Trial, table::Table};
use crate::solver::kernel::{Kernel, Row, cell};

/// A guess, after the least total that its count of parts allows.
pub type Choice = (u32, u16);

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
        most: u8,
    ) -> Counts<'a> {
        let trial = Trial { table, node: *node, most_parts: most, effort: Effort::Full };
        let mut all = Counts { trial, floor: 0, counts, kernel: search.kernel };
        let own = node.set.iter().map(|&guess| all.parts(guess)).max().unwrap_or(0);
        let is_legal = |&parts: &u8| !search.problem.hard || !all.others(parts, parts).is_empty();
        let most_parts = (own + 1..=most).rev().find(is_legal).unwrap_or(own);
        all.trial.most_parts = most_parts;
        all.floor = bounds::by_parts(node.size(), most_parts, most_parts == own);
        all
    }

    fn parts(&self, guess: u16) -> u8 {
        cell(self.counts, guess.into())
    }

    /// The legal guesses, other than the set's own words, that make from `fewest` to `most` parts. A guess
    /// that splits nothing is never needed: it wastes a turn, and makes no other guess legal.
    pub fn others(&self, fewest: u8, most: u8) -> Vec<u16> {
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
        let fewest = (3 * node.size() + 1).saturating_sub(budget).min(255) as u8;
        let choice = |guess: u16, may_win| (bounds::by_parts(node.size(), self.parts(guess), may_win), guess);
        let own = node.set.iter().map(|&guess| choice(guess, true)).filter(|&(least, _)| least < budget);
        let others = self.others(fewest, self.trial.most_parts).into_iter().map(|guess| choice(guess, false));
        let mut choices: Vec<_> = own.chain(others).collect();
        choices.sort_by_key(|&(least, _)| least);
        choices
    }

    /// Roughly a guess's total, in 64ths. It orders the work and proves nothing.
    pub fn estimate(&self, (least, guess): Choice) -> u32 {
        let Trial { table, node, .. } = self.trial;
        let mut sizes = [0u16; 256];
        // A secret that joins a larger part adds more to its cost, though ever less so.
        let join = |&secret: &u16| {
            let size = &mut sizes[usize::from(table.status(guess, secret))];
            *size += 1;
            u32::from(EXCESS[usize::from(*size).min(EXCESS.len() - 1)])
        };
        64 * least + node.set.iter().map(join).sum::<u32>()
    }
}

/// What the nth secret of a part adds beyond two guesses, in 64ths.
const EXCESS: [u8; 256] = {
    let (mut excess, mut n) = ([0; 256], 3usize);
    while n < excess.len() {
        excess[n] = (36 * n).isqrt() as u8;
        n += 1;
    }
    excess
};
