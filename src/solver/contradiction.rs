//! Finds the turns to blame when no word fits them all.

use super::Turn;
use crate::games::lingo::{Mark, Status, Word};

pub struct Contradiction {
    /// Turns that cannot all hold, though any fewer of them can.
    pub turns: Vec<Turn>,
    /// Whether no five letters at all fit them, so that the list is not to blame.
    pub by_the_rules: bool,
}

/// No word of `secrets` may fit all the `turns`. A slip in a status is likelier than a word missing from
/// the list, so one or two turns that break the rules are named before any others.
pub fn contradiction(secrets: &[Word], turns: &[Turn]) -> Contradiction {
    let is_listed = |turns: &[Turn]| secrets.iter().any(|&secret| fits(turns, secret));
    let pairs =
        (0..turns.len()).flat_map(|second| (0..second).map(move |first| vec![turns[first], turns[second]]));
    let suspects = turns.iter().map(|&turn| vec![turn]).chain(pairs).filter(|turns| !is_listed(turns));
    if let Some(turns) = suspects.clone().find(|turns| !can_be_spelt(turns)) {
        return Contradiction { turns, by_the_rules: true };
    }
    let mut turns = suspects.clone().next().unwrap_or_else(|| turns.to_vec());
    for index in (0..turns.len()).rev() {
        let turn = turns.remove(index);
        if is_listed(&turns) {
            turns.insert(index, turn);
        }
    }
    Contradiction { turns, by_the_rules: false }
}

fn fits(turns: &[Turn], secret: Word) -> bool {
    turns.iter().all(|&(guess, status)| Status::of(guess, secret) == status)
}

/// Whether any five letters fit. Letters that were never guessed are all alike, so one stands for them.
fn can_be_spelt(turns: &[Turn]) -> bool {
    let (mut letters, unguessed): (Vec<u8>, Vec<u8>) =
        (b'a'..=b'z').partition(|letter| turns.iter().any(|(guess, _)| guess.letters().contains(letter)));
    letters.extend(unguessed.first());
    spell(turns, &letters, &mut [0; 5], 0)
}

fn spell(turns: &[Turn], letters: &[u8], word: &mut [u8; 5], place: usize) -> bool {
    if place == word.len() {
        return Word::from_letters(*word).is_some_and(|word| fits(turns, word));
    }
    letters.iter().any(|&letter| {
        word[place] = letter;
        let agrees = |(guess, status): &Turn| {
            (guess.letters()[place] == letter) == (status.marks()[place] == Mark::Exact)
        };
        turns.iter().all(agrees) && spell(turns, letters, word, place + 1)
    })
}
