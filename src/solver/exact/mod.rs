//! Branch and bound over sets of secrets.
//!
//! A set's cost is the least total of guesses for its secrets: its size, for the next guess, plus the
//! costs of the parts that the best guess leaves. Every call carries a budget. It gives the exact cost if
//! that is under the budget, and otherwise a lower bound that reaches the budget.

mod bounds;
mod cache;
mod counts;
mod guess;
mod knots;
mod node;
mod position;
mod room;
mod sieve;
mod sorter;
mod state;
mod table;
mod tree;
mod trial;

pub use bounds::{Bound, IMPOSSIBLE};
pub use cache::Entry;
pub use position::Breadth;
pub use state::{Search, Stopped};
pub use trial::Effort;

use super::Game;
use crate::games::any_length::{Status, Word};
use position::{Node, UNLIMITED};
use room::Room;
use trial::Trial;

/// Secrets that still look alike: they start alike, and give the opener, if there is one, the same status.
#[derive(Clone)]
pub struct Case {
    pub secrets: Vec<Word>,
    pub opener: Option<Word>,
}

impl Search<'_> {
    /// The position before the first guess.
    fn root<'s>(&self, set: &'s [u16], breadth: Breadth) -> Node<'s> {
        let demand = self.problem.first_demand(self.table.word(set[0]));
        Node { set, left: self.problem.limit.unwrap_or(UNLIMITED), demand, breadth }
    }

    fn rows(&self, secrets: &[Word]) -> Vec<u16> {
        let row = |secret: &Word| self.problem.secrets.partition_point(|word| word < secret) as u16;
        secrets.iter().map(row).collect()
    }

    /// The position of a case whose secrets are `set`, or `None` if the opener has won.
    fn node_of<'s>(&self, case: &Case, set: &'s [u16], breadth: Breadth) -> Option<Node<'s>> {
        let Some(opener) = case.opener else { return Some(self.root(set, breadth)) };
        match Status::of(opener, case.secrets[0]) {
            Status::WIN => None,
            status => Some(self.after(&self.root(set, breadth), (opener, status), set)),
        }
    }

    fn every_secret(&self) -> Vec<u16> {
        (0..self.problem.secrets.len() as u16).collect()
    }

    /// A quick lower bound on the total, whatever the opener.
    pub fn floor(&self) -> Result<u32, Stopped> {
        Ok(self
            .solve(&self.table, &self.root(&self.every_secret(), Breadth::Every), 0, &mut Room::default())?
            .value)
    }

    /// The total for every secret after `opener`.
    pub fn opener(&self, opener: Word, budget: u32, effort: Effort) -> Result<Bound, Stopped> {
        let (set, column) = (self.every_secret(), self.table.column_of(opener));
        let most_parts = self.table.statuses() as u16;
        let trial = Trial { table: &self.table, node: self.root(&set, Breadth::Every), most_parts, effort };
        self.try_guess(&trial, column, budget, &mut Room::default())
    }

    /// The total for a case, counting its opener. A budget of 0 gives a quick lower bound.
    pub fn case(&self, case: &Case, budget: u32, breadth: Breadth) -> Result<Bound, Stopped> {
        let set = self.rows(&case.secrets);
        let Some(node) = self.node_of(case, &set, breadth) else { return Ok(Bound::exactly(1)) };
        let spent = if case.opener.is_some() { node.size() } else { 0 };
        let rest = self.solve(&self.table, &node, budget.saturating_sub(spent), &mut Room::default())?;
        Ok(Bound { value: (spent + rest.value).min(IMPOSSIBLE), exact: rest.exact })
    }

    /// The best games for a case at this breadth, at which it must be solvable.
    pub fn games(&self, case: &Case, breadth: Breadth) -> Result<Vec<Game>, Stopped> {
        let (set, mut games) = (self.rows(&case.secrets), Vec::new());
        match self.node_of(case, &set, breadth) {
            Some(node) => {
                self.write_games(&node, case.opener.as_slice(), &mut games, &mut Room::default())?
            }
            None => games.push(Game::new(&[], case.secrets[0])),
        }
        Ok(games)
    }

    /// What is known of the largest sets, which is what would take longest to find again.
    pub fn learnt(&self, most: usize) -> Vec<Entry> {
        self.cache.largest(most)
    }

    pub fn recall(&self, entries: &[Entry]) {
        entries.iter().for_each(|&entry| self.cache.insert(entry));
    }
}
