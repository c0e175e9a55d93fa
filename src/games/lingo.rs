//! A game of Lingo, and the five-letter words of the handout. [`any_length`] scores a guess.

use super::any_length::{self, Status};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Five lower-case ASCII letters.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word([u8; 5]);

impl Word {
    /// `None` unless `text` is exactly five of a-z.
    pub fn new(text: &str) -> Option<Word> {
        Word::from_letters(text.as_bytes().try_into().ok()?)
    }

    pub fn from_letters(letters: [u8; 5]) -> Option<Word> {
        letters.iter().all(u8::is_ascii_lowercase).then_some(Word(letters))
    }

    /// `None` unless it has five letters.
    pub fn narrowed(word: any_length::Word) -> Option<Word> {
        word.letters().try_into().ok().map(Word)
    }

    pub fn letters(self) -> [u8; 5] {
        self.0
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("a word is ASCII")
    }
}

/// Alphabetical. Comparing numbers is several times quicker than comparing arrays.
impl Ord for Word {
    fn cmp(&self, other: &Word) -> std::cmp::Ordering {
        let number = |&Word([a, b, c, d, e]): &Word| u64::from_be_bytes([0, 0, 0, a, b, c, d, e]);
        number(self).cmp(&number(other))
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Word) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads a word as a person types it, in either letter case.
impl FromStr for Word {
    type Err = String;

    fn from_str(text: &str) -> Result<Word, String> {
        Word::new(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| format!("{text:?} is not five letters from a to z"))
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(text: String) -> Result<Word, String> {
        text.parse()
    }
}

impl From<Word> for any_length::Word {
    fn from(word: Word) -> any_length::Word {
        any_length::Word::from_letters(&word.0).expect("five letters are a word of any length")
    }
}

impl From<Word> for String {
    fn from(word: Word) -> String {
        word.as_str().into()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a handout may change from term to term.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub quit_word: String,
    pub turn_limit: Option<usize>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { quit_word: "QUIT".into(), turn_limit: None }
    }
}

/// The game's answer to one typed line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    NotAWord,
    Scored(any_length::Word, Status),
    /// Scored, and it was the last turn allowed.
    Lost(any_length::Word, Status),
    Won {
        turns: usize,
    },
    Quit,
}

impl Reply {
    pub fn ends_game(self) -> bool {
        !matches!(self, Reply::NotAWord | Reply::Scored(..))
    }
}

/// One game in progress.
pub struct Game<'a> {
    secret: any_length::Word,
    rules: &'a Rules,
    turns: usize,
}

impl<'a> Game<'a> {
    pub fn new(secret: any_length::Word, rules: &'a Rules) -> Game<'a> {
        Game { secret, rules, turns: 0 }
    }

    /// Plays one line. The secret is always a word; `is_word` decides for the rest.
    pub fn play(&mut self, line: &str, is_word: impl Fn(any_length::Word) -> bool) -> Reply {
        if line == self.rules.quit_word {
            return Reply::Quit;
        }
        let Some(guess) = any_length::Word::new(line).filter(|&guess| guess == self.secret || is_word(guess))
        else {
            return Reply::NotAWord;
        };
        self.turns += 1;
        if guess == self.secret {
            Reply::Won { turns: self.turns }
        } else if Some(self.turns) == self.rules.turn_limit {
            Reply::Lost(guess, Status::of(guess, self.secret))
        } else {
            Reply::Scored(guess, Status::of(guess, self.secret))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(text: &str) -> any_length::Word {
        any_length::Word::new(text).unwrap()
    }

    #[test]
    fn the_handouts_game() {
        let rules = Rules::default();
        let mut game = Game::new(word("guava"), &rules);
        for turn in "spray=---a- arrow=a---- again=agA-- games=Ga--- curve=-U-V- suave=-UAV-".split(' ') {
            let (guess, status) = turn.split_once('=').unwrap();
            assert_eq!(game.play("zzzzz", |_| false), Reply::NotAWord);
            let status = Status::read(status, word(guess)).unwrap();
            assert_eq!(game.play(guess, |_| true), Reply::Scored(word(guess), status));
        }
        assert_eq!(game.play("guava", |_| true), Reply::Won { turns: 7 });
    }

    #[test]
    fn only_the_quit_word_quits_and_a_limit_ends_the_game() {
        let rules = Rules { quit_word: "STOP".into(), turn_limit: Some(1) };
        let mut game = Game::new(word("guava"), &rules);
        assert_eq!(game.play("QUIT", |_| true), Reply::NotAWord);
        assert_eq!(game.play("STOP", |_| true), Reply::Quit);
        assert!(matches!(game.play("spray", |_| true), Reply::Lost(..)));
    }
}
