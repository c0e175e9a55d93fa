//! Plays Lingo: quickly by looking one guess ahead, or as well as it can be played.

mod contradiction;
mod demand;
mod exact;
mod fast;
mod games;
mod kernel;
mod names;
mod play;
mod problem;
mod search;
mod strategy;
mod survey;

pub use contradiction::{Contradiction, contradiction};
pub use fast::Fast;
pub use games::{Game, Games};
pub use kernel::Kernel;
pub use names::Name;
pub use play::{Sample, play, play_one, preferences};
pub use problem::{Problem, Turn};
pub use search::{Goal, Ledger, Proof, Run, Shard, Terms};
pub use survey::Measures;

/// How one strategy did against every secret.
pub struct Outcome {
    pub strategy: Name,
    pub terms: Terms,
    /// `None` if a search found no way to win within the limit.
    pub games: Option<Games>,
    pub basis: Basis,
}

/// What stands behind a total.
#[derive(Clone, Copy)]
pub enum Basis {
    /// The strategy's rule, which proves nothing.
    Rule,
    /// The games are the first of several repeats.
    Chance(Sample),
    Search {
        proof: Proof,
        /// Whether the search covered every opener.
        any_opener: bool,
    },
}

impl Outcome {
    /// One for each leading opener, and at least one.
    pub fn of_search(ledger: &Ledger) -> Vec<Outcome> {
        let any_opener = match &ledger.goal {
            Goal::After(_) => false,
            Goal::EachLetter => true,
            Goal::Openers { among, .. } | Goal::Totals { among } => among.is_empty(),
        };
        let basis = Basis::Search { proof: ledger.proof(), any_opener };
        let mut games: Vec<_> = ledger.best().into_iter().map(Some).collect();
        games.resize(games.len().max(1), None);
        games
            .into_iter()
            .map(|games| Outcome { strategy: Name::Optimal, terms: ledger.terms, games, basis })
            .collect()
    }

    /// Over all the repeats, for random play.
    pub fn mean(&self) -> Option<f64> {
        match self.basis {
            Basis::Chance(sample) => Some(sample.mean),
            _ => self.games.as_ref().map(Games::mean),
        }
    }
}
