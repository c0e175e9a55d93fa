//! Lingo's words at four to eight letters, and the status that a guess earns.

use serde::{Deserialize, Serialize};
use std::{cmp::Ordering, fmt, ops::RangeInclusive, str::FromStr};

pub const LONGEST: usize = 8;
pub const LENGTHS: RangeInclusive<usize> = 4..=LONGEST;

/// Such as `five`, for one of [`LENGTHS`].
pub fn in_words(length: usize) -> &'static str {
    ["four", "five", "six", "seven", "eight"][length - LENGTHS.start()]
}

/// Four to eight lower-case ASCII letters, and then zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word([u8; LONGEST]);

impl Word {
    /// `None` unless `text` is four to eight of a-z.
    pub fn new(text: &str) -> Option<Word> {
        Word::from_letters(text.as_bytes())
    }

    pub fn from_letters(letters: &[u8]) -> Option<Word> {
        if !LENGTHS.contains(&letters.len()) || !letters.iter().all(u8::is_ascii_lowercase) {
            return None;
        }
        let number = letters.iter().rev().fold(0, |number, &letter| number << 8 | u64::from(letter));
        Some(Word(number.to_le_bytes()))
    }

    pub fn length(self) -> usize {
        LONGEST - u64::from_le_bytes(self.0).leading_zeros() as usize / 8
    }

    pub fn letters(&self) -> &[u8] {
        &self.0[..self.length()]
    }

    /// The letters, and then zeros.
    pub fn padded(&self) -> &[u8; LONGEST] {
        &self.0
    }

    pub fn first_letter(self) -> char {
        char::from(self.0[0])
    }

    /// The letters as the bytes of a number, with the last letter lowest.
    pub fn number(self) -> u64 {
        u64::from_be_bytes(self.0) >> (8 * (LONGEST - self.length()))
    }

    /// A bit for each letter that the word has, with `a` in bit 1.
    pub fn letter_set(self) -> u32 {
        self.0.iter().fold(0, |set, letter| set | 1 << (letter % 32)) & !1
    }

    pub fn repeats_a_letter(self) -> bool {
        (self.letter_set().count_ones() as usize) < self.length()
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(self.letters()).expect("a word is ASCII")
    }
}

/// Alphabetical. Comparing numbers is several times quicker than comparing arrays.
impl Ord for Word {
    fn cmp(&self, other: &Word) -> Ordering {
        u64::from_be_bytes(self.0).cmp(&u64::from_be_bytes(other.0))
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Word) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads a word as a person types it, in either letter case.
impl FromStr for Word {
    type Err = String;

    fn from_str(text: &str) -> Result<Word, String> {
        Word::new(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| format!("{text:?} is not four to eight letters from a to z"))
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

/// The marks of a guess, as a base-3 number with the first place lowest. An exact match is the digit 0 and
/// a miss is 2, so a win is 0 at every length.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Status(u16);

impl Status {
    pub const WIN: Status = Status(0);

    /// The two words must be of one length.
    pub fn of(guess: impl Into<Word>, secret: impl Into<Word>) -> Status {
        let (guess, secret) = (guess.into(), secret.into());
        // Going over eight places would slow the usual game down.
        if guess.length() <= 5 { score::<5>(guess, secret) } else { score::<LONGEST>(guess, secret) }
    }

    /// There may be up to eight.
    pub fn from_marks(marks: &[Mark]) -> Status {
        Status(marks.iter().rev().fold(0, |code, &mark| code * 3 + 2 - mark as u16))
    }

    pub fn from_code(code: u16) -> Status {
        Status(code)
    }

    pub fn code(self) -> u16 {
        self.0
    }

    /// The places past the end of the word count as exact.
    pub fn marks(self) -> [Mark; LONGEST] {
        [1, 3, 9, 27, 81, 243, 729, 2187]
            .map(|place| [Mark::Exact, Mark::Inexact, Mark::Miss][usize::from(self.0 / place % 3)])
    }

    /// The handout's notation, such as `agA--`.
    pub fn written(self, guess: impl Into<Word>) -> String {
        let guess = guess.into();
        let write = |(mark, &letter): (Mark, &u8)| mark.written(letter);
        self.marks().into_iter().zip(guess.letters()).map(write).collect()
    }

    /// Reads the handout's notation; `None` unless each mark is a dash or the guess's own letter.
    pub fn read(written: &str, guess: Word) -> Option<Status> {
        let fits = |(mark, letter): (u8, &u8)| mark == b'-' || mark.to_ascii_lowercase() == *letter;
        if written.len() != guess.length() || !written.bytes().zip(guess.letters()).all(fits) {
            return None;
        }
        Some(Status::from_marks(&written.bytes().map(mark_of).collect::<Vec<_>>()))
    }

    /// Reads a status as a person types or pastes it: in the handout's notation, or in Wordle's colours, as
    /// `gybbg` or as squares. Spaces between the marks do not matter.
    pub fn typed(text: &str, guess: Word) -> Result<Status, String> {
        // A pasted square may be followed by a character that only selects how it is drawn.
        let marks: String = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{fe0f}').collect();
        if let Some(status) = Status::read(&marks, guess) {
            return Ok(status);
        }
        match marks.chars().map(colour).collect::<Option<Vec<_>>>() {
            Some(marks) if marks.len() == guess.length() => Ok(Status::from_marks(&marks)),
            _ => Err(format!(
                "a status has {} marks, each a dash or the letter of {guess} in that place, small or capital; or \
                 else each one of g, y and b, for green, yellow and black",
                in_words(guess.length())
            )),
        }
    }
}

/// Orange and blue are Wordle's colours for high contrast.
fn colour(mark: char) -> Option<Mark> {
    match mark.to_ascii_lowercase() {
        'g' | '🟩' | '🟧' => Some(Mark::Exact),
        'y' | '🟨' | '🟦' => Some(Mark::Inexact),
        'b' | '⬛' | '⬜' => Some(Mark::Miss),
        _ => None,
    }
}

/// From no match at all up to the win.
impl Ord for Status {
    fn cmp(&self, other: &Status) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Status {
    fn partial_cmp(&self, other: &Status) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn mark_of(written: u8) -> Mark {
    match written {
        b'-' => Mark::Miss,
        b'A'..=b'Z' => Mark::Exact,
        _ => Mark::Inexact,
    }
}

/// The handout's first pass: capitals for letters in their place, and a dot where each was in the secret.
pub fn exact_match<const N: usize>(status: &mut [u8; N], secret: &mut [u8; N]) {
    for (mark, letter) in status.iter_mut().zip(secret) {
        if mark == letter {
            mark.make_ascii_uppercase();
            *letter = b'.';
        }
    }
}

/// The handout's second pass: each lower-case letter uses up one copy in the secret, or becomes a dash.
pub fn inexact_match<const N: usize>(status: &mut [u8; N], secret: &mut [u8; N]) {
    for mark in status.iter_mut().filter(|mark| mark.is_ascii_lowercase()) {
        match secret.iter_mut().find(|letter| **letter == *mark) {
            Some(letter) => *letter = b'.',
            None => *mark = b'-',
        }
    }
}

/// Scores the first `N` places. The zeros after a shorter word match each other exactly.
fn score<const N: usize>(guess: Word, secret: Word) -> Status {
    let mut status: [u8; N] = std::array::from_fn(|place| guess.0[place]);
    let mut secret: [u8; N] = std::array::from_fn(|place| secret.0[place]);
    exact_match(&mut status, &mut secret);
    inexact_match(&mut status, &mut secret);
    Status::from_marks(&status.map(|written| if written == 0 { Mark::Exact } else { mark_of(written) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(text: &str) -> Word {
        Word::new(text).unwrap()
    }

    #[test]
    fn repeated_letters_at_every_length() {
        for (guess, secret, written) in [
            ("noon", "onto", "noo-"),
            ("erase", "speed", "e--se"),
            ("banana", "bandit", "BAN---"),
            ("letters", "settler", "lETTers"),
            ("assesses", "sessions", "-sSes--S"),
        ] {
            let status = Status::of(word(guess), word(secret));
            assert_eq!(status.written(word(guess)), written);
            assert_eq!(Status::read(written, word(guess)), Some(status));
            assert_eq!(Status::of(word(guess), word(guess)), Status::WIN);
        }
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
    fn a_word_has_four_to_eight_letters() {
        assert_eq!(
            ["cat", "cats", "catapult", "catapults", "Cats"].map(|text| Word::new(text).is_some()),
            [false, true, true, false, false]
        );
    }
}
