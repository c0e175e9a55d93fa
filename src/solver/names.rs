//! The strategies by the names that the command line gives them.

use super::{
    fast::Fast,
    strategy::{Entropy, ExpectedSize, Minimax, Parts, Random, Strategy},
};

#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Name {
    /// Close to the best, in milliseconds
    Fast,
    /// The least possible total, by search
    Optimal,
    /// The most information
    Entropy,
    /// The most different statuses
    Parts,
    /// The fewest words left on average
    ExpectedSize,
    /// The fewest words left at worst
    Minimax,
    /// Any word that still fits
    Random,
}

impl Name {
    /// `None` for the optimal strategy, which needs a search.
    pub fn strategy(self, secrets: usize, seed: u64) -> Option<Box<dyn Strategy>> {
        Some(match self {
            Name::Optimal => return None,
            Name::Fast => Box::new(Fast),
            Name::Entropy => Box::new(Entropy::new(secrets)),
            Name::Parts => Box::new(Parts),
            Name::ExpectedSize => Box::new(ExpectedSize),
            Name::Minimax => Box::new(Minimax),
            Name::Random => Box::new(Random { seed, repeat: 0 }),
        })
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
