//! Holds a function against its expected calls.

use super::manner::{self, Best, Fitness, Manner};
use super::outcomes::{self, EVERY_CALL, MOST_CALLS};
use super::screens::{Comparison, Habits, Reader};
use super::{Call, Flaw, NAME, Runner, Scorecard, Share, call_rules, causes, forbidden, reading};
use crate::driver::{FaultKind, Read, Returned, Script, Stop};
use crate::expect::{Case, Check, Function, Play, Slip};
use crate::value::{Value, listed, shortened};
use crate::{text, transcript};
use anyhow::Result;

const ARGUMENTS: Check = Check("arguments");

/// For a function whose calls come without a handout's rules.
pub const SHARES: &[Share] = &[
    Share::minor(NAME, 10),
    Share::main(MOST_CALLS, 40),
    Share::main(EVERY_CALL, 35),
    Share::minor(ARGUMENTS, 15),
];

/// `drawing` are the functions before it that only draw, and that the solution can play.
pub fn judge(
    function: &Function,
    drawing: &[&'static str],
    runner: &mut Runner,
    card: &mut Scorecard,
) -> Result<()> {
    if function.cases.iter().any(|case| case.rules.is_some()) {
        return call_rules::judge(function, runner, card);
    }
    if let Some(flaw) = forbidden::in_function(runner, function) {
        card.add_to_rest(&flaw);
        return Ok(());
    }
    let plays: Vec<&Play> = function.cases.iter().map(|case| &case.play).collect();
    let reader = Reader::new(Some(runner.program), plays.iter().copied());
    let excused = runner.stand_ins().to_vec();
    let drawing: Vec<&str> = drawing.iter().copied().filter(|function| runner.is_sound(function)).collect();
    let with_drawing = [&excused[..], &drawing].concat();
    let Best { results, draws_otherwise, .. } =
        manner::play_best(&plays, !drawing.is_empty(), |manner, index| {
            runner.use_stand_ins(if manner.stands_in { &with_drawing } else { &excused });
            let case = &function.cases[index];
            let call = call(runner, function, case, manner)?;
            let seen = reader.read_all(&case.play, call.printed.iter().map(String::as_str));
            let flaw = wrong_result(runner, function, case, &call);
            let is_drawn = case.play.screens.iter().any(|screen| !screen.draws.is_empty());
            let fitness = Fitness {
                misses: if is_drawn {
                    Comparison::of_call(&case.play, &seen).misses() + 3 * usize::from(flaw.is_some())
                } else {
                    0
                },
                drew: call.drew.clone(),
                is_costly: flaw.as_ref().is_some_and(|flaw| flaw.is_costly) && case.doubt.is_none(),
                ..Fitness::default()
            };
            Ok((((call, flaw), seen), fitness))
        })?;
    runner.use_stand_ins(&excused);
    let (calls, seen): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let comparisons: Vec<_> =
        plays.iter().zip(&seen).map(|(play, seen)| Comparison::of_call(play, seen)).collect();
    let sure = function.cases.iter().filter(|case| case.doubt.is_none()).count().min(calls.len());
    let habits = Habits::learn(&comparisons[..sure]);

    let mut flaws = vec![];
    for ((case, (call, flaw)), comparison) in function.cases.iter().zip(&calls).zip(&comparisons) {
        if let Some(flaw) = changed_argument(function, case, call) {
            card.add(ARGUMENTS, with_evidence(runner, function, case, flaw));
        }
        let flaw = flaw.clone().or_else(|| Some(habits.first_breach(*comparison)?.flaw));
        let Some(mut flaw) = flaw.and_then(|flaw| in_doubt(case, call, flaw)) else { continue };
        if draws_otherwise && flaw.place.is_none() {
            flaw = manner::doubt_about_chance().expected(flaw.finding.expected, flaw.finding.actual);
        }
        flaws.push((case, flaw));
    }
    let wrong = flaws.iter().filter(|(_, flaw)| flaw.is_failure()).count();
    if let Some((case, flaw)) = flaws.into_iter().min_by_key(|(_, flaw)| !flaw.is_failure()) {
        let flaw = with_evidence(runner, function, case, flaw);
        card.add(EVERY_CALL, flaw.clone());
        if wrong * 2 > sure {
            card.add(MOST_CALLS, flaw);
        }
    } else if let Some(flaw) = is_mute(function, &calls) {
        card.add_to_rest(&flaw.given(given(runner, function, &function.cases[0])));
    }
    card.wording = habits.wording;
    if card.is_open(EVERY_CALL) {
        outcomes::judge(function, runner, card)?;
    }
    Ok(())
}

fn call(runner: &mut Runner, function: &Function, case: &Case, manner: &Manner) -> Result<Call> {
    let pauses = runner.outline.pauses.clone();
    let is_pause = |read: &Read, _: &Call| read.place.as_ref().is_some_and(|place| pauses.contains(&place.1));
    runner.session.next_draws = manner.draws(&case.play, 0).filter(|draws| !draws.list.is_empty());
    runner.call_with(&function.name, &case.arguments, &case.play.lines(), &Script::new(), is_pause)
}

fn given(runner: &Runner, function: &Function, case: &Case) -> String {
    let mut given = format!("With {}({})", runner.name(&function.name), shortened(listed(&case.arguments)));
    if !case.play.typed.is_empty() {
        let lines = case.play.typed.iter().map(|typed| format!("{:?}", typed.line));
        given += &format!(" and the input {}", text::listed(lines.collect()));
    }
    let draws: Vec<_> = case.play.screens.iter().flat_map(|screen| screen.draws.clone()).collect();
    if !draws.is_empty() {
        given += &format!(", when chance gives {}", transcript::drawn(&draws));
    }
    given
}

fn with_evidence(runner: &Runner, function: &Function, case: &Case, mut flaw: Flaw) -> Flaw {
    flaw.switches.extend(case.play.typed.iter().find_map(|typed| typed.slip).map(Slip::switch));
    flaw.given(given(runner, function, case))
}

/// Where the handout may not cover a call, a crash is free and another result is for a person to judge.
fn in_doubt(case: &Case, call: &Call, flaw: Flaw) -> Option<Flaw> {
    let Some(doubt) = &case.doubt else { return Some(flaw) };
    call.returned().ok()?;
    let summary = "it differs from the solution on a call that the handout may not cover";
    let doubtful = Flaw::unread(summary).expected(flaw.finding.expected, flaw.finding.actual);
    Some(doubtful.hint(format!("Here {doubt}.")))
}

fn wrong_result(runner: &Runner, function: &Function, case: &Case, call: &Call) -> Option<Flaw> {
    if let Some(error) = &case.raises {
        let actual = match &call.stop {
            Stop::Fault(fault) => match &fault.kind {
                FaultKind::Crash(crash) if crash.error == *error => return None,
                FaultKind::Crash(crash) => format!("it raises {}", crash.error),
                _ => return Some(fault.into()),
            },
            Stop::Returned(returned) => format!("it returns {}", shortened(&returned.value)),
            _ => "it raises nothing".into(),
        };
        return Some(
            Flaw::new(format!("it does not raise {error}")).expected(format!("it raises {error}"), actual),
        );
    }
    let wanted = format!("it returns {}", shortened(&case.result));
    let returned = match call.returned() {
        Ok(returned) => returned,
        Err(_) if call.is_still_asking() && !case.play.typed.is_empty() => {
            let flaw = Flaw::new("it keeps asking after a valid line");
            return Some(
                flaw.expected(wanted, reading::excerpt(&call.output()) + "\n(it waits for more input)"),
            );
        }
        Err(flaw) => return Some(*flaw),
    };
    let actual = format!("it returns {}", shortened(&returned.value));
    if call.lines_read() < case.play.typed.len() {
        let summary = match call.lines_read() {
            0 => "it does not ask for input",
            _ if returned.value == Value::None && function.returns_something() => {
                "it returns nothing, and too soon"
            }
            read if case.play.screens[read].is_complaint() => "it accepts an invalid line",
            _ => "it returns before it has read all its input",
        };
        return Some(Flaw::new(summary).expected(wanted, actual));
    }
    let is_same = |a: &Value, b: &Value| if case.any_order { a.equals_in_any_order(b) } else { a.equals(b) };
    if function.returns_something() && !is_same(&case.result, &returned.value) {
        return Some(other_value(&case.result, &returned.value, call).expected(wanted, actual));
    }
    if case.has_separate_lists && returned.holds_a_list_twice && function.returns_something() {
        let flaw = Flaw::new("it returns the same list in several places")
            .expected("a change to one inner list leaves the others alone", "it changes them all");
        return Some(flaw.hint("Make a new list for each place. `[row] * 3` holds one row three times."));
    }
    wrong_change(runner, function, case, returned)
}

fn other_value(wanted: &Value, actual: &Value, call: &Call) -> Flaw {
    if *actual == Value::None && reading::mentions(&call.output(), wanted.to_string().trim_matches('\'')) > 0
    {
        Flaw::new("it prints its result instead of returning it")
            .hint("The caller gets only what follows `return`.")
    } else if *actual == Value::None {
        Flaw::new("it returns nothing").hint("Every way through the function has to end in a return.")
    } else if wanted.kind() != actual.kind() && *wanted != Value::None {
        Flaw::new(format!("it returns {}, and not {}", actual.kind(), wanted.kind()))
    } else if wanted.equals_in_any_order(actual) {
        Flaw::new("it returns the right items in another order")
    } else {
        Flaw::new("it returns a wrong value")
            .hint("Work this call through by hand, and compare it with your code.")
    }
}

/// For the arguments that the function is meant to change.
fn wrong_change(runner: &Runner, function: &Function, case: &Case, returned: &Returned) -> Option<Flaw> {
    let is_wrong = |&place: &usize| {
        let is_right = |actual: &Value| match function.unordered.contains(&place) {
            true => actual.equals_in_any_order(&case.after[place]),
            false => actual.equals(&case.after[place]),
        };
        function.changes(place) && !returned.arguments.get(place).is_some_and(is_right)
    };
    if function.may_change_arguments {
        return None;
    }
    let place = (0..case.after.len()).find(is_wrong)?;
    let (name, actual) = (function.parameter(place), returned.arguments.get(place)?);
    let mut cause = None;
    if actual.equals(&case.arguments[place]) {
        cause = causes::left_unchanged(runner, &function.name, (place, name), &returned.value);
    }
    let flaw = cause.unwrap_or_else(|| Flaw::new(format!("it leaves {name} with the wrong contents")));
    Some(flaw.expected(
        format!("{name} is {}", shortened(&case.after[place])),
        format!("{name} is {}", shortened(actual)),
    ))
}

/// For the arguments that it is meant to leave alone.
fn changed_argument(function: &Function, case: &Case, call: &Call) -> Option<Flaw> {
    if function.may_change_arguments || case.doubt.is_some() {
        return None;
    }
    let after = &call.returned().ok()?.arguments;
    let is_changed =
        |&place: &usize| !function.changes(place) && !after[place].equals(&case.arguments[place]);
    let place = (0..after.len().min(case.arguments.len())).find(is_changed)?;
    let name = function.parameter(place);
    let flaw = Flaw::new(format!("it changes {name}, which belongs to its caller"))
        .expected(
            format!("{name} is still {}", shortened(&case.arguments[place])),
            format!("{name} is {}", shortened(&after[place])),
        )
        .hint("Work on a copy, or build a new one.");
    Some(flaw.switch("changed_arguments = \"free\""))
}

/// A function whose whole job is to print has to print something.
fn is_mute(function: &Function, calls: &[(Call, Option<Flaw>)]) -> Option<Flaw> {
    let first = function.cases.first()?;
    let only_prints =
        !function.returns_something() && !(0..first.arguments.len()).any(|place| function.changes(place));
    let printed = first.play.screens[0].text();
    let is_mute = calls.iter().all(|(call, _)| call.output().trim().is_empty());
    let flaw = || Flaw::new("it prints nothing").expected(reading::excerpt(&printed), reading::excerpt(""));
    (only_prints && is_mute && !printed.trim().is_empty()).then(flaw)
}
