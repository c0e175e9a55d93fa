//! The default strategy: the most parts, one more for a possible secret, then the least sum of squares.
//!
//! The first two terms are the search's lower bound on a guess's total, so they are exact whenever the
//! next guess finishes every part. The kernel counts parts; only the leaders' parts are measured.

use super::{
    kernel::{Row, Secret, WIDTH},
    strategy::{Position, Strategy},
    survey::{Guesses, Rank, Split, Tally},
};
use crate::games::lingo::Word;

/// Above this many secrets, sorting their statuses is slower than counting them.
const MOST_SORTED: usize = 1024;
/// The rows that are scored at once: they stay in the first-level cache.
const TILE: usize = 192;

pub struct Fast;

impl Strategy for Fast {
    fn cost(&self, split: &Split) -> u64 {
        (244 - split.sizes.len() as u64 - u64::from(split.may_win)) << 32 | split.squares()
    }

    fn choose(&self, position: &Position) -> Word {
        let secrets = position.secrets;
        if let Some(guess) = position.perfect_secret() {
            return guess;
        }
        let best = if secrets.len() > MOST_SORTED {
            self.rank(position).into_iter().min()
        } else {
            let tables = secrets.iter().copied().map(Secret::new).collect();
            let mut race = Race { position, tables, tally: Tally::default(), best: None, score: 0 };
            race.enter(&Guesses::new(secrets), 1);
            if !race.is_over() {
                race.enter(position.legal.guesses(), 0);
            }
            race.best
        };
        best.map_or(secrets[0], |rank| rank.guess)
    }
}

/// The best guess so far for one position.
struct Race<'a> {
    position: &'a Position<'a>,
    tables: Vec<Secret>,
    tally: Tally,
    best: Option<Rank>,
    /// The leader's parts, and one more if it may win.
    score: u8,
}

impl Race<'_> {
    /// A score of n gives a total of at most 2n, and only a possible secret can do better than that.
    fn is_over(&self) -> bool {
        usize::from(self.score) >= self.tables.len()
    }

    fn enter(&mut self, guesses: &Guesses, bonus: u8) {
        let (kernel, size) = (self.position.kernel, self.tables.len());
        let stride = (TILE / size).clamp(1, guesses.blocks.len());
        let starts: Vec<_> = (0..size).map(|row| row * stride).collect();
        let (mut cells, mut counts) = (vec![Row::ZERO; size * stride], vec![Row::ZERO; stride]);
        let mut leaders = Vec::new();
        for (blocks, words) in guesses.blocks.chunks(stride).zip(guesses.words.chunks(stride * WIDTH)) {
            let counts = &mut counts[..blocks.len()];
            kernel.score(blocks, &self.tables, &mut cells, stride);
            let most = kernel.count_parts(&cells, &starts, counts, u8::MAX);
            if most + bonus < self.score {
                continue;
            }
            self.score = most + bonus;
            leaders.clear();
            kernel.find(counts, most..=most, &mut leaders);
            for (column, &guess) in
                leaders.iter().filter_map(|&c| Some((c.into(), words.get(usize::from(c))?)))
            {
                let split = self.tally.column(&cells, &starts, column);
                let rank = Rank::new(Fast.cost(&split), &split, guess);
                self.best = Some(self.best.map_or(rank, |best| best.min(rank)));
            }
            if bonus == 0 && self.is_over() {
                return;
            }
        }
    }
}
