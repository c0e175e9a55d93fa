//! The strategies that look one guess ahead, behind one interface.

use super::{
    kernel::Kernel,
    survey::{Guesses, MOST_PARTS, Rank, Split},
};
use crate::games::any_length::{Status, Word};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::OnceLock;

/// All that a strategy sees: the words that still fit and the legal guesses, but never the secret.
pub struct Position<'a> {
    pub secrets: &'a [Word],
    pub legal: &'a Legal<'a>,
    pub kernel: Kernel,
}

/// The legal guesses, laid out for the kernel only if a strategy comes to look at them.
pub struct Legal<'a> {
    pub words: &'a [Word],
    laid_out: OnceLock<Guesses>,
}

impl<'a> Legal<'a> {
    pub fn new(words: &'a [Word]) -> Legal<'a> {
        Legal { words, laid_out: OnceLock::new() }
    }

    pub fn guesses(&self) -> &Guesses {
        self.laid_out.get_or_init(|| Guesses::new(self.words))
    }
}

impl Position<'_> {
    /// The first possible secret that gives each of the others its own status. No guess does better.
    pub fn perfect_secret(&self) -> Option<Word> {
        // Larger sets hardly ever have one, and the full survey finds it when they do.
        const MOST: usize = 12;
        if self.secrets.len() > MOST {
            return None;
        }
        let tells_all_apart = |&guess: &Word| {
            let mut seen = [Status::WIN; MOST];
            self.secrets.iter().enumerate().all(|(index, &secret)| {
                seen[index] = Status::of(guess, secret);
                !seen[..index].contains(&seen[index])
            })
        };
        self.secrets.iter().copied().find(tells_all_apart)
    }
}

pub trait Strategy: Sync {
    /// What a guess that splits the secrets this way costs. Less is better.
    fn cost(&self, split: &Split) -> u64;

    fn rank(&self, position: &Position) -> Vec<Rank> {
        position.legal.guesses().rank(position.kernel, position.secrets, &|split| self.cost(split))
    }

    fn choose(&self, position: &Position) -> Word {
        let cheapest = || self.rank(position).into_iter().min().map(|rank| rank.guess);
        position.perfect_secret().or_else(cheapest).unwrap_or(position.secrets[0])
    }
}

/// The most different statuses.
pub struct Parts;

impl Strategy for Parts {
    fn cost(&self, split: &Split) -> u64 {
        MOST_PARTS - split.sizes.len() as u64
    }
}

/// The fewest words left on average. A part of n is met n times, and leaves n.
pub struct ExpectedSize;

impl Strategy for ExpectedSize {
    fn cost(&self, split: &Split) -> u64 {
        split.squares()
    }
}

/// The fewest words left at worst.
pub struct Minimax;

impl Strategy for Minimax {
    fn cost(&self, split: &Split) -> u64 {
        split.largest().into()
    }
}

/// The most information, which is the least sum of n log n over the parts.
pub struct Entropy {
    n_log_n: Vec<f64>,
}

impl Entropy {
    pub fn new(secrets: usize) -> Entropy {
        Entropy { n_log_n: (0..=secrets).map(|n| n as f64 * (n.max(1) as f64).log2()).collect() }
    }
}

impl Strategy for Entropy {
    fn cost(&self, split: &Split) -> u64 {
        // Rounding lets equal sums tie, whatever the order of their terms.
        (split.sizes.iter().map(|&size| self.n_log_n[size as usize]).sum::<f64>() * 1e6 + 0.5) as u64
    }
}

/// Any word that still fits, as a careful student plays.
pub struct Random {
    pub seed: u64,
    pub repeat: u64,
}

impl Strategy for Random {
    fn cost(&self, split: &Split) -> u64 {
        u64::from(!split.may_win)
    }

    fn choose(&self, position: &Position) -> Word {
        // A set's first word and size name it within one tree, so no draw depends on the order of work.
        let (secrets, size) = (position.secrets, position.secrets.len() as u64);
        let mut key = [0; 32];
        key.copy_from_slice(
            [self.seed, self.repeat, secrets[0].number(), size].map(u64::to_le_bytes).as_flattened(),
        );
        secrets[ChaCha8Rng::from_seed(key).random_range(0..size) as usize]
    }
}
