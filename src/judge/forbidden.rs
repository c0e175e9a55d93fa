//! Calls that the handout forbids.

use super::{Flaw, Runner};
use crate::expect::{Expectations, Function};
use std::collections::BTreeSet;

/// `sort` for `list.sort()`.
pub fn bare_name(call: &str) -> &str {
    call.trim().trim_end_matches("()").rsplit('.').next().unwrap_or_default()
}

pub fn in_function(runner: &Runner, function: &Function) -> Option<Flaw> {
    first_call(runner, &[runner.name(&function.name)], &function.forbidden)
}

/// The draws that a game is served would hide a fixed seed, so it is looked for in the text.
pub fn fixed_seed(runner: &Runner, expectations: &Expectations) -> Option<Flaw> {
    let has_chance = expectations.plays.iter().flat_map(|play| &play.screens).any(|it| !it.draws.is_empty());
    if !has_chance || expectations.has_fixed_seed {
        return None;
    }
    let flaw = Flaw::new("it seeds its chance, so every game is the same");
    Some(
        flaw.hint("Remove the seed that you used for testing.")
            .at(Some(runner.place(runner.outline.fixed_seed?))),
    )
}

pub fn in_game(runner: &Runner, expectations: &Expectations) -> Option<Flaw> {
    first_call(runner, &["", "main"], &expectations.forbidden)
}

/// Looks in these functions, and in the helpers of the student's own that they call. `""` is the file's top level.
fn first_call(runner: &Runner, functions: &[&str], forbidden: &[String]) -> Option<Flaw> {
    let calls = &runner.outline.calls;
    let required: Vec<&str> = runner.rubric.names.keys().map(|name| runner.name(name)).collect();
    let mut left = functions.to_vec();
    let mut done: BTreeSet<&str> = left.iter().copied().collect();
    while let Some(function) = left.pop() {
        for (name, line) in calls.get(function).into_iter().flatten() {
            if calls.contains_key(name) {
                if !required.contains(&name.as_str()) && done.insert(name) {
                    left.push(name);
                }
            } else if let Some(entry) = forbidden.iter().find(|entry| bare_name(entry) == name) {
                let flaw = Flaw::new(format!("it calls {name}, which the handout forbids"))
                    .hint("Do that work yourself, as the handout describes.")
                    .at(Some(runner.place(*line)));
                return Some(flaw.switch(format!("forbidden = [...] without {entry:?}")));
            }
        }
    }
    None
}
