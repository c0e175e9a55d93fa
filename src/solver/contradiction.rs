//! Finds the turns to blame when no word fits them all.

use super::Turn;
use crate::games::any_length::{Mark, Status, Word};

pub struct Contradiction {
    /// Turns that cannot all hold, though any fewer of them can.
    pub turns: Vec<Turn>,
    /// Whether no letters at all fit them, so that the list is not to blame.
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

/// Whether any letters fit. Only the guessed letters matter, so one other stands for all the rest.
fn can_be_spelt(turns: &[Turn]) -> bool {
    let (mut letters, unguessed): (Vec<u8>, Vec<u8>) =
        (b'a'..=b'z').partition(|letter| turns.iter().any(|(guess, _)| guess.letters().contains(letter)));
    letters.extend(unguessed.first());
    spell(turns, &letters, &mut Vec::new())
}

/// Whether `start` can be finished as a word that fits.
fn spell(turns: &[Turn], letters: &[u8], start: &mut Vec<u8>) -> bool {
    if start.len() == turns[0].0.length() {
        return Word::from_letters(start).is_some_and(|word| fits(turns, word));
    }
    letters.iter().any(|&letter| {
        start.push(letter);
        let is_spelt = may_be_finished(turns, start) && spell(turns, letters, start);
        start.pop();
        is_spelt
    })
}

/// Whether the last letter of `start` agrees with every turn, and enough places are left for the marked letters
/// that it lacks.
fn may_be_finished(turns: &[Turn], start: &[u8]) -> bool {
    let place = start.len() - 1;
    let written = |letter: u8| start.iter().filter(|&&other| other == letter).count();
    let mut owed = [0; 26];
    for (guess, status) in turns {
        let marks = || guess.letters().iter().copied().zip(status.marks());
        if (guess.letters()[place] == start[place]) != (status.marks()[place] == Mark::Exact) {
            return false;
        }
        for (letter, mark) in marks() {
            let marked = marks().filter(|&(other, mark)| other == letter && mark != Mark::Miss).count();
            // A miss shows that the secret has no more copies than were marked.
            if mark == Mark::Miss && written(letter) > marked {
                return false;
            }
            let owed = &mut owed[usize::from(letter - b'a')];
            *owed = marked.saturating_sub(written(letter)).max(*owed);
        }
    }
    start.len() + owed.iter().sum::<usize>() <= turns[0].0.length()
}
