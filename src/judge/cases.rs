//! Holds a function against its expected calls.

use super::bench::{Bench, Call};
use super::manner::{self, Best, Fitness, Manner};
use super::screens::{Comparison, Habits, Reader};
use super::sheet::{Flaw, Sheet};
use super::{Check, NAME, causes, forbidden, game, outcomes, reading};
use crate::driver::{FaultKind, Read, Returned, Script, Stop};
use crate::expect::{Case, Function, Play, Slip};
use crate::transcript;
use crate::value::{Value, listed};
use crate::verdict::Verdict;
use anyhow::Result;

pub const MOST_CALLS: &str = "most calls";
pub const EVERY_CALL: &str = "every call";
const ARGUMENTS: &str = "arguments";

pub const CHECKS: &[Check] = &[
    Check::minor(NAME, 10),
    Check::main(MOST_CALLS, 40),
    Check::main(EVERY_CALL, 35),
    Check::minor(ARGUMENTS, 15),
];

/// The longest value that feedback shows whole.
const LONGEST_SHOWN: usize = 400;

/// `drawing` are the functions before it that only draw, and that the solution can play.
pub fn judge(
    function: &Function,
    drawing: &[&'static str],
    bench: &mut Bench,
    sheet: &mut Sheet,
) -> Result<()> {
    if let Some(flaw) = forbidden::in_function(bench, function) {
        sheet.add_to_rest(&flaw);
        return Ok(());
    }
    let plays: Vec<&Play> = function.cases.iter().map(|case| &case.play).collect();
    let reader = Reader::new(Some(bench.program), plays.iter().copied());
    let (excused, drawing) = (bench.stand_ins().to_vec(), manner::sound(drawing, bench));
    let with_drawing = [&excused[..], &drawing].concat();
    let Best { results, draws_otherwise, .. } =
        manner::play_best(&plays, !drawing.is_empty(), |manner, index| {
            bench.use_stand_ins(if manner.stands_in { &with_drawing } else { &excused });
            let case = &function.cases[index];
            let call = call(bench, function, case, manner)?;
            let comparison = Comparison::new(&reader, &case.play, call.printed.iter().map(String::as_str));
            let flaw = wrong_result(bench, function, case, &call);
            let is_drawn = case.play.screens.iter().any(|screen| !screen.draws.is_empty());
            let fitness = Fitness {
                misses: if is_drawn { comparison.misses() + 3 * usize::from(flaw.is_some()) } else { 0 },
                drew: call.drew.clone(),
                is_costly: flaw.as_ref().is_some_and(|flaw| flaw.costly) && case.doubt.is_none(),
                first_ask: None,
            };
            Ok((((call, flaw), comparison), fitness))
        })?;
    bench.use_stand_ins(&excused);
    let (calls, comparisons): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let sure = function.cases.iter().filter(|case| case.doubt.is_none()).count().min(calls.len());
    let habits = Habits::learn(&comparisons[..sure]);

    let mut flaws = vec![];
    for ((case, (call, flaw)), comparison) in function.cases.iter().zip(&calls).zip(&comparisons) {
        if let Some(flaw) = changed_argument(function, case, call).filter(|_| sheet.is_open(ARGUMENTS)) {
            sheet.add(ARGUMENTS, with_evidence(bench, function, case, flaw));
        }
        let flaw = flaw.clone().or_else(|| Some(habits.first_breach(comparison)?.flaw));
        let Some(mut flaw) = flaw.and_then(|flaw| in_doubt(case, call, flaw)) else { continue };
        if draws_otherwise && flaw.place.is_none() {
            manner::doubt_chance(&mut flaw);
        }
        flaws.push((case, flaw));
    }
    let wrong = flaws.iter().filter(|(_, flaw)| flaw.verdict == Verdict::Fail).count();
    if let Some((case, flaw)) = flaws.into_iter().min_by_key(|(_, flaw)| flaw.verdict != Verdict::Fail) {
        let flaw = with_evidence(bench, function, case, flaw);
        sheet.add(EVERY_CALL, flaw.clone());
        if wrong * 2 > sure {
            sheet.add(MOST_CALLS, flaw);
        }
    } else if let Some(flaw) = is_mute(function, &calls) {
        sheet.add_to_rest(&flaw.given(given(bench, function, &function.cases[0])));
    }
    if sheet.is_open(EVERY_CALL) {
        outcomes::judge(function, bench, sheet)?;
    }
    Ok(())
}

fn call(bench: &mut Bench, function: &Function, case: &Case, manner: &Manner) -> Result<Call> {
    let lines: Vec<&str> = case.play.typed.iter().map(|typed| typed.line.as_str()).collect();
    let pauses = bench.outline.pauses.clone();
    let is_pause = |read: &Read, _: &Call| read.place.as_ref().is_some_and(|place| pauses.contains(&place.1));
    bench.session.next_draws = manner.draws(&case.play, 0).filter(|draws| !draws.list.is_empty());
    bench.call_with(&function.name, &case.arguments, &lines, &Script::new(), is_pause)
}

pub fn shortened(text: impl ToString) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((at, _)) => format!("{} ...", &text[..at]),
        None => text,
    }
}

fn given(bench: &Bench, function: &Function, case: &Case) -> String {
    let mut given = format!("With {}({})", bench.name(&function.name), shortened(listed(&case.arguments)));
    if !case.play.typed.is_empty() {
        let lines = case.play.typed.iter().map(|typed| format!("{:?}", typed.line));
        given += &format!(" and the input {}", game::listed(lines.collect()));
    }
    let draws: Vec<_> = case.play.screens.iter().flat_map(|screen| screen.draws.clone()).collect();
    if !draws.is_empty() {
        given += &format!(", when chance gives {}", transcript::drawn(&draws));
    }
    given
}

fn with_evidence(bench: &Bench, function: &Function, case: &Case, mut flaw: Flaw) -> Flaw {
    flaw.switches.extend(case.play.typed.iter().find_map(|typed| typed.slip).map(Slip::switch));
    flaw.given(given(bench, function, case))
}

/// Where the handout may not cover a call, a crash is free and another result is for a person to judge.
fn in_doubt(case: &Case, call: &Call, flaw: Flaw) -> Option<Flaw> {
    let Some(doubt) = &case.doubt else { return Some(flaw) };
    call.returned().ok()?;
    let summary = "it differs from the solution on a call that the handout may not cover";
    let doubtful = Flaw::unread(summary).expected(flaw.finding.expected, flaw.finding.actual);
    Some(doubtful.hint(format!("Here {doubt}.")))
}

fn wrong_result(bench: &Bench, function: &Function, case: &Case, call: &Call) -> Option<Flaw> {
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
            read if case.play.screens[read].is_complaint() => "it accepts an invalid line",
            _ => "it returns before it has read all its input",
        };
        return Some(Flaw::new(summary).expected(wanted, actual));
    }
    let is_same = |a: &Value, b: &Value| if case.any_order { a.equals_in_any_order(b) } else { a.equals(b) };
    if function.returns_something() && !is_same(&case.result, &returned.value) {
        return Some(other_value(&case.result, &returned.value, call).expected(wanted, actual));
    }
    wrong_change(bench, function, case, returned)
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
fn wrong_change(bench: &Bench, function: &Function, case: &Case, returned: &Returned) -> Option<Flaw> {
    let is_wrong = |&place: &usize| {
        function.changes(place)
            && !returned.arguments.get(place).is_some_and(|it| it.equals(&case.after[place]))
    };
    let place = (0..case.after.len()).find(is_wrong).filter(|_| !function.may_change_arguments)?;
    let (name, actual) = (function.parameter(place), returned.arguments.get(place)?);
    let cause = causes::left_unchanged(bench, &function.name, (place, name), &returned.value);
    let flaw = cause.filter(|_| actual.equals(&case.arguments[place]));
    let flaw = flaw.unwrap_or_else(|| Flaw::new(format!("it leaves {name} with the wrong contents")));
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
