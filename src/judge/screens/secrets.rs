//! Does a program show early what the solution draws at the start, and hides?

use super::Comparison;
use super::seen::{Seen, spells_digits};
use crate::expect::{Play, Screen};
use crate::judge::{reading, sheet::Flaw};
use crate::value::Value;
use std::collections::BTreeSet;

/// With fewer different secrets, fixed text could hold them all.
const FEWEST_SECRETS: usize = 4;
/// A test print stands before the first ask, or in the loop.
const EARLY_SCREENS: usize = 2;

/// What is drawn before the first ask, as one text.
fn secret(play: &Play) -> Option<String> {
    let draws = play.screens[0].draws.iter().filter(|draw| !draw.spare);
    let text = |value: &Value| match value {
        Value::Str(text) => Some(text.trim().to_string()),
        Value::Int(number) => Some(number.to_string()),
        _ => None,
    };
    draws.map(|draw| text(&draw.value)).collect::<Option<String>>().filter(|secret| !secret.is_empty())
}

fn shows(text: &str, secret: &str) -> bool {
    match secret.parse::<u64>() {
        Ok(number) => reading::numbers(text).contains(&number) || spells_digits(text, secret),
        Err(_) => secret.len() > 2 && reading::mentions(text, secret) > 0,
    }
}

/// The secret of a play, if the solution still hides it on screen `at`.
fn hidden_secret(play: &Play, at: usize) -> Option<String> {
    let secret = secret(play)?;
    let is_typed = play.typed.iter().take(at).any(|typed| shows(&typed.line, &secret));
    let is_open = |screen: &Screen| screen.ask.is_none() || shows(&screen.text(), &secret);
    (!is_typed && !play.screens.get(..=at)?.iter().any(is_open)).then_some(secret)
}

/// The first screen on which every play shows its secret.
pub fn first_leak(comparisons: &[Comparison]) -> Option<usize> {
    let reveals_soon = |comparison: &&Comparison| {
        comparison.play.screens.len() > 3 && hidden_secret(comparison.play, 2).is_none()
    };
    // What the solution mostly shows within a few lines is a roll or a card, and no secret.
    if comparisons.iter().filter(reveals_soon).count() * 3 > comparisons.len() {
        return None;
    }
    (0..EARLY_SCREENS).find(|&at| {
        let mut secrets = BTreeSet::new();
        let mut fixed: Option<&Seen> = None;
        let mut varies = false;
        for comparison in comparisons {
            let (Some(secret), Some(seen)) = (hidden_secret(comparison.play, at), comparison.seen.get(at))
            else {
                continue;
            };
            if comparison.play.screens[at].is_complaint() {
                continue;
            }
            if !shows(&seen.text(), &secret) {
                return false;
            }
            varies |= fixed.get_or_insert(seen).text() != seen.text();
            secrets.insert(secret);
        }
        varies && secrets.len() >= FEWEST_SECRETS
    })
}

pub fn judge(comparison: &Comparison, at: usize) -> Option<Flaw> {
    let secret = hidden_secret(comparison.play, at).filter(|it| shows(&comparison.seen[at].text(), it))?;
    let hint = format!("Yours shows {secret} here. Remove the line that prints it for testing.");
    Some(Flaw::new("the secret is shown before the game ends").hint(hint))
}
