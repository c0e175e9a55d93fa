//! What is to be solved: the lists and the rules, from the start or from the middle of a game.

use super::{Kernel, demand::Demand};
use crate::games::any_length::{Status, Word};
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
    /// Whether the secret's first letter is shown before the first guess.
    pub first_letter: bool,
    pub kernel: Kernel,
}

impl Problem {
    /// Normal mode with no limit. Both lists must be sorted, without repeats and of one length, and there
    /// must be a secret.
    pub fn new(secrets: Vec<Word>, mut guesses: Vec<Word>, kernel: Kernel) -> Result<Problem> {
        let mut listed = guesses.iter().copied().peekable();
        let mut is_listed = |secret: Word| {
            while listed.next_if(|guess| *guess < secret).is_some() {}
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
        let kernel = kernel.for_length(guesses[0].length());
        Ok(Problem { secrets, guesses, hard: false, limit: None, first_letter: false, kernel })
    }

    /// The secrets that look alike before the first guess: all of them, or those with each first letter.
    pub fn starts(&self) -> impl Iterator<Item = &[Word]> {
        self.secrets.chunk_by(|a, b| !self.first_letter || a.first_letter() == b.first_letter())
    }

    /// What hard mode asks of the first guess at `secret`.
    pub fn first_demand(&self, secret: Word) -> Demand {
        if self.hard && self.first_letter { Demand::first_letter_of(secret) } else { Demand::NONE }
    }

    /// The problem as it stands before the first guess at `secret`, which must be one of the secrets.
    pub fn start_for(&self, secret: Word) -> Problem {
        let secrets = self.starts().find(|start| start.contains(&secret)).unwrap_or_default().to_vec();
        let demand = self.first_demand(secret);
        let guesses = self.guesses.iter().copied().filter(|&word| demand.allows(word)).collect();
        Problem { secrets, guesses, ..*self }
    }

    pub fn after_all(&self, turns: &[Turn]) -> Problem {
        turns.iter().fold(self.clone(), |rest, &turn| rest.after(turn))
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

/// The secrets that give each status, in the order of the statuses.
pub fn split(guess: Word, secrets: &[Word]) -> Vec<(Status, Vec<Word>)> {
    let mut scored: Vec<_> = secrets.iter().map(|&secret| (Status::of(guess, secret), secret)).collect();
    scored.sort_by_key(|&(status, _)| status);
    let part = |part: &[(Status, Word)]| (part[0].0, part.iter().map(|&(_, secret)| secret).collect());
    scored.chunk_by(|a, b| a.0 == b.0).map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<Word> {
        text.split(' ').filter_map(Word::new).collect()
    }

    #[test]
    fn a_secret_is_always_a_guess() {
        let problem =
            Problem::new(words("apple ghoul zebra"), words("cloud ghoul"), Kernel::fastest()).unwrap();
        assert_eq!(problem.guesses, words("apple cloud ghoul zebra"));
    }
}
