//! How a strategy plays a set of secrets, and the figures that follow from it.

use super::Turn;
use crate::games::any_length::{Status, Word};
use serde::{Deserialize, Serialize};

/// The guesses of one game. The last is the secret, so there is at least one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Game(Vec<Word>);

impl Game {
    pub fn new(before: &[Word], secret: Word) -> Game {
        Game([before, &[secret]].concat())
    }

    pub fn guesses(&self) -> &[Word] {
        &self.0
    }

    pub fn secret(&self) -> Word {
        self.0[self.0.len() - 1]
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.0.iter().map(|&guess| (guess, Status::of(guess, self.secret())))
    }

    pub fn is_lost(&self, limit: Option<u8>) -> bool {
        limit.is_some_and(|limit| self.0.len() > limit.into())
    }

    /// The guesses with spaces between.
    pub fn path(&self) -> String {
        self.0.iter().map(Word::as_str).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Game {
    type Error = String;

    fn try_from(path: String) -> Result<Game, String> {
        path.split(' ').map(str::parse).collect::<Result<_, _>>().map(Game)
    }
}

impl From<Game> for String {
    fn from(game: Game) -> String {
        game.path()
    }
}

/// One game for each secret, in the order of the secrets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Games(Vec<Game>);

impl FromIterator<Game> for Games {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Games {
        let mut games: Vec<_> = games.into_iter().collect();
        games.sort_by_cached_key(Game::secret);
        Games(games)
    }
}

impl std::ops::Deref for Games {
    type Target = [Game];

    fn deref(&self) -> &[Game] {
        &self.0
    }
}

impl Games {
    pub fn total(&self) -> u32 {
        self.iter().map(|game| game.0.len() as u32).sum()
    }

    pub fn mean(&self) -> f64 {
        f64::from(self.total()) / self.len() as f64
    }

    pub fn worst(&self) -> usize {
        self.iter().map(|game| game.0.len()).max().unwrap_or(0)
    }

    /// `None` if it depends on the first letter that is shown.
    pub fn opener(&self) -> Option<Word> {
        let opener = self.first()?.0[0];
        self.iter().all(|game| game.0[0] == opener).then_some(opener)
    }

    /// How many games take one guess, how many take two, and so on up to the worst.
    pub fn histogram(&self) -> Vec<usize> {
        let mut counts = vec![0; self.worst()];
        for game in self.iter() {
            counts[game.0.len() - 1] += 1;
        }
        counts
    }

    /// How many games take more guesses than `limit`.
    pub fn lost(&self, limit: Option<u8>) -> usize {
        self.iter().filter(|game| game.is_lost(limit)).count()
    }
}
