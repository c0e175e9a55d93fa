//! What is to be solved: the lists and the rules, from the start or from the middle of a game.

use super::Kernel;
use crate::games::lingo::{Mark, Status, Word};
use anyhow::{Result, bail};

/// The most words in the two lists together. A word's number fits in 16 bits.
pub const MAX_WORDS: usize = 60_000;

/// A guess and its answer.
pub type Turn = (Word, Status);

#[derive(Clone)]
pub struct Problem {
    /// Sorted, without repeats.
    pub secrets: Vec<Word>,
    /// Sorted, without repeats, and with every secret.
    pub guesses: Vec<Word>,
    pub hard: bool,
    /// The guesses allowed in one game.
    pub limit: Option<u8>,
    pub kernel: Kernel,
}

impl Problem {
    /// Normal mode with no limit. Both lists must be sorted and without repeats.
    pub fn new(secrets: Vec<Word>, mut guesses: Vec<Word>, kernel: Kernel) -> Result<Problem> {
        let mut listed = guesses.iter().copied().peekable();
        let mut is_listed = |secret: Word| {
            while listed.next_if(|guess| order(*guess) < order(secret)).is_some() {}
            listed.peek() == Some(&secret)
        };
        let unlisted: Vec<_> = secrets.iter().copied().filter(|&secret| !is_listed(secret)).collect();
        if !unlisted.is_empty() {
            guesses.extend(unlisted);
            guesses.sort();
        }
        if guesses.len() > MAX_WORDS {
            bail!("the lists hold {} words, and the solver takes at most {MAX_WORDS}", guesses.len());
        }
        Ok(Problem { secrets, guesses, hard: false, limit: None, kernel })
    }

    /// The rest of a game after one turn. It has no secrets if none fits.
    pub fn after(&self, (guess, status): Turn) -> Problem {
        let demand = if self.hard { Demand::of((guess, status)) } else { Demand::NONE };
        Problem {
            secrets: self.secrets.iter().copied().filter(|&word| Status::of(guess, word) == status).collect(),
            guesses: self.guesses.iter().copied().filter(|&word| demand.allows(word)).collect(),
            limit: self.limit.map(|limit| limit.saturating_sub(1)),
            ..*self
        }
    }
}

/// A word as a number that sorts as the word does.
pub fn order(word: Word) -> u64 {
    word.letters().iter().fold(0, |number, &letter| number << 8 | u64::from(letter))
}

/// The secrets that give each status, in the order of the statuses.
pub fn split(guess: Word, secrets: &[Word]) -> Vec<(Status, Vec<Word>)> {
    let mut scored: Vec<_> = secrets.iter().map(|&secret| (Status::of(guess, secret), secret)).collect();
    scored.sort_by_key(|&(status, _)| status);
    let part = |part: &[(Status, Word)]| (part[0].0, part.iter().map(|&(_, secret)| secret).collect());
    scored.chunk_by(|a, b| a.0 == b.0).map(part).collect()
}

/// What hard mode asks of the next guess. A legal guess earns every earlier mark again, so the last turn
/// alone decides it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Demand {
    /// 255 in each place that is fixed, and the letters there, both laid out as in [`order`].
    places: u64,
    exact: u64,
    /// Every marked letter, sorted from the highest, then zeros.
    marked: [u8; 5],
}

impl Demand {
    pub const NONE: Demand = Demand { places: 0, exact: 0, marked: [0; 5] };

    pub fn of((guess, status): Turn) -> Demand {
        let mut demand = Demand::NONE;
        for (place, (mark, letter)) in status.marks().into_iter().zip(guess.letters()).enumerate() {
            demand.places = demand.places << 8 | if mark == Mark::Exact { 255 } else { 0 };
            demand.marked[place] = if mark == Mark::Miss { 0 } else { letter };
        }
        demand.exact = order(guess) & demand.places;
        demand.marked.sort_unstable_by(|a, b| b.cmp(a));
        demand
    }

    pub fn allows(&self, guess: Word) -> bool {
        let has =
            |run: &[u8]| guess.letters().iter().filter(|&&letter| letter == run[0]).count() >= run.len();
        self.marked[0] == 0
            || order(guess) & self.places == self.exact
                && self.marked.chunk_by(|a, b| a == b).take_while(|run| run[0] != 0).all(has)
    }

    /// Different for different demands, and 0 for none.
    pub fn number(&self) -> u64 {
        let letters = self.exact.to_le_bytes().into_iter().take(5).chain(self.marked);
        letters.fold(0, |number, letter| number << 5 | u64::from(letter % 32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<Word> {
        text.split(' ').filter_map(Word::new).collect()
    }

    #[test]
    fn hard_mode_keeps_exact_matches_and_counts_marked_letters() {
        let [guess, secret] = words("eerie there")[..] else { panic!() };
        let demand = Demand::of((guess, Status::of(guess, secret)));
        let allowed =
            words("there eerie reeve three verse horse geese").into_iter().filter(|&w| demand.allows(w));
        assert_eq!(allowed.collect::<Vec<_>>(), words("there eerie reeve three verse"));
    }

    #[test]
    fn a_secret_is_always_a_guess() {
        let problem =
            Problem::new(words("apple ghoul zebra"), words("cloud ghoul"), Kernel::fastest()).unwrap();
        assert_eq!(problem.guesses, words("apple cloud ghoul zebra"));
    }
}
