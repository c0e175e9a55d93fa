//! The engine in the part of each of the lab's functions.

use super::{edition::spaced, scorer::Lists};
use crate::driver::{Action, StandInCall, Value};
use crate::games::any_length::{Status, exact_match, inexact_match};
use crate::games::lingo::{Rules, Word};
use crate::labs::common::{asking, returning};

/// `None` if the arguments are not what the handout says.
pub fn act(rules: &Rules, call: &StandInCall) -> Option<Action> {
    Some(match (call.name.as_str(), &call.arguments[..]) {
        ("printIntro", []) => returning("Guess my secret word of five letters.\n", Value::None, vec![]),
        ("getGuess", [Value::List(words)]) => match call.answers.last() {
            Some(line) if words.contains(line) || line.as_str() == Some(&rules.quit_word) => {
                returning("", line.clone(), vec![])
            }
            _ => asking("Your guess: "),
        },
        (name @ ("exactMatch" | "inexactMatch"), [status, secret]) => {
            let list =
                |value: &Value| value.joined().filter(|text| text.is_ascii())?.into_bytes().try_into().ok();
            let (mut status, mut secret): Lists = (list(status)?, list(secret)?);
            let pass = if name == "exactMatch" { exact_match } else { inexact_match };
            pass(&mut status, &mut secret);
            let lists = [status, secret].map(|list| Value::chars(&String::from_utf8_lossy(&list)));
            returning("", Value::None, lists.into_iter().enumerate().collect())
        }
        ("printStatus", [Value::Str(guess), Value::Str(secret)]) => {
            let (guess, secret) = (Word::new(guess)?, Word::new(secret)?);
            returning(spaced(&Status::of(guess, secret).written(guess)) + "\n", Value::None, vec![])
        }
        _ => return None,
    })
}
