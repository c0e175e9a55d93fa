//! The rules of Lingo.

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

/// What one letter of a guess earned.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mark {
    Miss = 0,
    Inexact = 1,
    Exact = 2,
}

impl Mark {
    /// The handout's notation for `letter` with this mark.
    pub fn written(self, letter: u8) -> char {
        match self {
            Mark::Miss => '-',
            Mark::Inexact => char::from(letter),
            Mark::Exact => char::from(letter.to_ascii_uppercase()),
        }
    }
}

/// The five marks of a guess, as a base-3 number with the first place lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Status(u8);

impl Status {
    pub const WIN: Status = Status(242);

    pub fn of(guess: Word, secret: Word) -> Status {
        let (mut status, mut secret) = (guess.0, secret.0);
        exact_match(&mut status, &mut secret);
        inexact_match(&mut status, &mut secret);
        Status::from_marks(status.map(mark_of))
    }

    pub fn from_marks(marks: [Mark; 5]) -> Status {
        Status(marks.iter().rev().fold(0, |code, &mark| code * 3 + mark as u8))
    }

    pub fn code(self) -> u8 {
        self.0
    }

    pub fn marks(self) -> [Mark; 5] {
        [1, 3, 9, 27, 81]
            .map(|place| [Mark::Miss, Mark::Inexact, Mark::Exact][usize::from(self.0 / place % 3)])
    }

    /// The handout's notation, such as `agA--`.
    pub fn written(self, guess: Word) -> String {
        let write = |(mark, letter): (Mark, u8)| mark.written(letter);
        self.marks().into_iter().zip(guess.0).map(write).collect()
    }

    /// Reads the handout's notation; `None` unless each mark is a dash or the guess's own letter.
    pub fn read(written: &str, guess: Word) -> Option<Status> {
        let marks: [u8; 5] = written.as_bytes().try_into().ok()?;
        let fits = marks
            .iter()
            .zip(guess.0)
            .all(|(mark, letter)| *mark == b'-' || mark.to_ascii_lowercase() == letter);
        fits.then(|| Status::from_marks(marks.map(mark_of)))
    }
}

pub(super) fn mark_of(written: u8) -> Mark {
    match written {
        b'-' => Mark::Miss,
        b'A'..=b'Z' => Mark::Exact,
        _ => Mark::Inexact,
    }
}

/// The handout's first pass: capitals for letters in their place, and a dot where each was in the secret.
pub fn exact_match(status: &mut [u8; 5], secret: &mut [u8; 5]) {
    exact_pass(status, secret);
}

pub(super) fn exact_pass<const N: usize>(status: &mut [u8; N], secret: &mut [u8; N]) {
    for (mark, letter) in status.iter_mut().zip(secret) {
        if mark == letter {
            mark.make_ascii_uppercase();
            *letter = b'.';
        }
    }
}

/// The handout's second pass: each lower-case letter uses up one copy in the secret, or becomes a dash.
pub fn inexact_match(status: &mut [u8; 5], secret: &mut [u8; 5]) {
    inexact_pass(status, secret);
}

pub(super) fn inexact_pass<const N: usize>(status: &mut [u8; N], secret: &mut [u8; N]) {
    for mark in status.iter_mut().filter(|mark| mark.is_ascii_lowercase()) {
        match secret.iter_mut().find(|letter| **letter == *mark) {
            Some(letter) => *letter = b'.',
            None => *mark = b'-',
        }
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

/// A kind of word that a game is played with: the handout's five letters, or any length.
pub trait Playable: Copy + PartialEq {
    type Status;

    /// `None` unless the line is exactly such a word.
    fn typed(line: &str) -> Option<Self>;
    fn against(self, secret: Self) -> Self::Status;
}

impl Playable for Word {
    type Status = Status;

    fn typed(line: &str) -> Option<Word> {
        Word::new(line)
    }

    fn against(self, secret: Word) -> Status {
        Status::of(self, secret)
    }
}

/// The game's answer to one typed line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply<W: Playable = Word> {
    NotAWord,
    Scored(W, W::Status),
    /// Scored, and it was the last turn allowed.
    Lost(W, W::Status),
    Won {
        turns: usize,
    },
    Quit,
}

impl<W: Playable> Reply<W> {
    pub fn ends_game(self) -> bool {
        !matches!(self, Reply::NotAWord | Reply::Scored(..))
    }
}

/// One game in progress.
pub struct Game<'a, W = Word> {
    secret: W,
    rules: &'a Rules,
    turns: usize,
}

impl<'a, W: Playable> Game<'a, W> {
    pub fn new(secret: W, rules: &'a Rules) -> Game<'a, W> {
        Game { secret, rules, turns: 0 }
    }

    /// Plays one line. The secret is always a word; `is_word` decides for the rest.
    pub fn play(&mut self, line: &str, is_word: impl Fn(W) -> bool) -> Reply<W> {
        if line == self.rules.quit_word {
            return Reply::Quit;
        }
        let Some(guess) = W::typed(line).filter(|&guess| guess == self.secret || is_word(guess)) else {
            return Reply::NotAWord;
        };
        self.turns += 1;
        if guess == self.secret {
            Reply::Won { turns: self.turns }
        } else if Some(self.turns) == self.rules.turn_limit {
            Reply::Lost(guess, guess.against(self.secret))
        } else {
            Reply::Scored(guess, guess.against(self.secret))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(text: &str) -> Word {
        Word::new(text).unwrap()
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
    fn the_handouts_two_passes() {
        let (mut status, mut secret) = (*b"cloud", *b"ghoul");
        exact_match(&mut status, &mut secret);
        assert_eq!((&status, &secret), (b"clOUd", b"gh..l"));
        inexact_match(&mut status, &mut secret);
        assert_eq!((&status, &secret), (b"-lOU-", b"gh..."));
    }

    #[test]
    fn repeated_letters() {
        let cases = "geese those ---SE,erase speed e--se,speed abide --e-d,usual cutup u-u--,least stale leAst,eerie there e-r-E";
        for case in cases.split(',') {
            let [guess, secret, status] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
            assert_eq!(Status::of(word(guess), word(secret)).written(word(guess)), status);
        }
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
