//! Does a program show early what the reference holds and hides?

use super::Comparison;
use super::seen::Seen;
use super::spelled::spells_digits;
use crate::expect::{Play, Screen};
use crate::judge::reading;
use crate::value::Value;
use std::collections::BTreeSet;

/// With fewer different numbers, fixed text could hold them all.
const FEWEST_NUMBERS: usize = 4;
/// A test print of a number stands before the first ask, or in the loop.
const EARLY_SCREENS: usize = 2;

#[derive(Default)]
pub struct Leaks {
    /// The first screen on which every play shows its secret number.
    numbers_at: Option<usize>,
    /// Plays with different secret words show them, more often than fixed text does.
    shows_words: bool,
}

/// What the reference hides, or else what it draws before the first ask, as one text.
fn secret(play: &Play) -> Option<String> {
    if let Some(secret) = &play.secret {
        return Some(secret.text.clone());
    }
    let draws = play.screens[0].draws.iter().filter(|draw| !draw.spare);
    let text = |value: &Value| match value {
        Value::Str(text) => Some(text.trim().to_string()),
        Value::Int(number) => Some(number.to_string()),
        _ => None,
    };
    draws.map(|draw| text(&draw.value)).collect::<Option<String>>().filter(|secret| !secret.is_empty())
}

fn is_number(secret: &str) -> bool {
    secret.parse::<u64>().is_ok()
}

fn shows(text: &str, secret: &str) -> bool {
    match secret.parse::<u64>() {
        Ok(number) => reading::numbers(text).contains(&number) || spells_digits(text, secret),
        Err(_) => secret.len() > 2 && reading::mentions(text, secret) > 0,
    }
}

/// Whether the reference still hides its secret on screen `at`.
fn is_hidden(play: &Play, secret: &str, at: usize) -> bool {
    if let Some(secret) = &play.secret {
        return at < secret.screens;
    }
    let is_typed = play.typed.iter().take(at).any(|typed| shows(&typed.line, secret));
    let is_open = |screen: &Screen| screen.ask.is_none() || shows(&screen.text(), secret);
    !is_typed && play.screens.get(..=at).is_some_and(|screens| !screens.iter().any(is_open))
}

/// How often a screen gives a secret word away.
fn mentions(comparison: Comparison, at: usize, secret: &str) -> usize {
    let (text, typed) = (comparison.seen[at].text(), &comparison.play.typed[..at]);
    let count = reading::mentions(text, secret);
    if count == 0 || !is_hidden(comparison.play, secret, at) {
        return 0;
    }
    // Once the player has typed all its letters, echoes and marks can spell it out between them.
    let is_spellable = secret.chars().all(|letter| typed.iter().any(|typed| typed.line.contains(letter)));
    if is_spellable { text.to_lowercase().matches(&secret.to_lowercase()).count() } else { count }
}

impl Leaks {
    pub fn learn(comparisons: &[Comparison]) -> Leaks {
        let reveals_soon = |comparison: &&Comparison| {
            let play = comparison.play;
            play.screens.len() > 3 && secret(play).is_none_or(|secret| !is_hidden(play, &secret, 2))
        };
        // What the solution mostly shows within a few lines is a roll or a card, and no secret.
        if comparisons.iter().filter(reveals_soon).count() * 3 > comparisons.len() {
            return Leaks::default();
        }
        Leaks {
            numbers_at: (0..EARLY_SCREENS).find(|&at| shows_every_number(comparisons, at)),
            shows_words: leaked_words(comparisons) > 1,
        }
    }

    /// The line that gives the secret away on this screen.
    pub fn find(&self, comparison: Comparison, at: usize) -> Option<String> {
        if !self.shows_words && self.numbers_at != Some(at) {
            return None;
        }
        let (secret, text) = (secret(comparison.play)?, comparison.seen[at].text());
        let is_shown = if is_number(&secret) {
            self.numbers_at == Some(at) && is_hidden(comparison.play, &secret, at) && shows(text, &secret)
        } else {
            self.shows_words && mentions(comparison, at, &secret) > 0
        };
        is_shown.then(|| reading::excerpt(text.lines().find(|line| shows(line, &secret)).unwrap_or(text)))
    }
}

/// For how many different secret words some screen has it more often than any screen of a play with another secret.
fn leaked_words(comparisons: &[Comparison]) -> usize {
    let mut leaked = BTreeSet::new();
    for comparison in comparisons {
        let Some(word) = secret(comparison.play).filter(|it| !is_number(it) && it.len() > 2) else {
            continue;
        };
        let most = comparison.pairs().map(|(at, ..)| mentions(*comparison, at, &word)).max().unwrap_or(0);
        if most == 0 || leaked.contains(&word) {
            continue;
        }
        let is_apart = |other: &&Comparison| {
            secret(other.play).as_ref() != Some(&word) && !other.play.lines().contains(&word.as_str())
        };
        let mut others = comparisons.iter().filter(is_apart).flat_map(Comparison::pairs);
        if others.all(|(_, _, seen)| reading::mentions(seen.text(), &word) < most) {
            leaked.insert(word);
        }
        if leaked.len() > 1 {
            break;
        }
    }
    leaked.len()
}

/// A small number stands on many screens by chance, so only one that is there in every play counts.
fn shows_every_number(comparisons: &[Comparison], at: usize) -> bool {
    let mut secrets = BTreeSet::new();
    let mut texts = BTreeSet::new();
    for comparison in comparisons {
        let play = comparison.play;
        let Some(number) = secret(play).filter(|it| is_number(it) && is_hidden(play, it, at)) else {
            continue;
        };
        let Some(text) = comparison.seen.get(at).map(Seen::text) else { continue };
        if play.screens[at].is_complaint() {
            continue;
        }
        if !shows(text, &number) {
            return false;
        }
        texts.insert(text);
        secrets.insert(number);
    }
    texts.len() > 1 && secrets.len() >= FEWEST_NUMBERS
}
