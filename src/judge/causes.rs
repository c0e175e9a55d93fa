//! Causes that lie elsewhere in the file than where a fault shows.

use super::{Flaw, FunctionItem, Runner};
use crate::driver::{Crash, Value};

/// A hint for a crash inside a function that has passed its own checks: the call that led there.
pub fn bad_call(runner: &Runner, crash: &Crash) -> Option<String> {
    // Only these can come of what a function was given.
    if !["TypeError", "IndexError", "KeyError", "AttributeError"].contains(&&*crash.error) {
        return None;
    }
    let calls = &crash.calls;
    let outermost = calls.iter().rposition(|(function, _)| runner.sound.contains(function))?;
    let (function, line) = (&calls[outermost].0, runner.line(calls.get(outermost + 1)?.1.clone())?);
    Some(format!(
        "{function} passes its own checks, so look at what line {} gives it: {}",
        line.number, line.text
    ))
}

/// Why a function that the file seems to hold does not count.
pub fn unwritten(runner: &Runner, function: &FunctionItem) -> Flaw {
    let name = runner.name(function.name);
    let defs: Vec<_> = runner.outline.defs.iter().filter(|def| def.0 == name).map(|def| def.1).collect();
    let write = format!("Write {name}({}) as the handout describes.", function.parameters.join(", "));
    match (runner.definition(function.name), &defs[..]) {
        (Some(last), [first, _, ..]) => Flaw::new("a later, empty def replaces it")
            .hint(format!("Python keeps the last def of a name. The first is on line {first}."))
            .at(Some(runner.place(last.line))),
        (Some(only), _) => Flaw::new("it is not written yet").hint(write).at(Some(runner.place(only.line))),
        (None, [number, ..]) => Flaw::new("its def is inside something else")
            .hint("Start the def at the left margin, outside every other function.")
            .at(Some(runner.place(*number))),
        (None, _) => Flaw::new("there is no function of this name").hint(write),
    }
}

/// For what keeps a program from its first ask.
pub fn name_uncalled_main(runner: &Runner, flaw: &mut Flaw) {
    let just_ends = flaw.place.is_none() && !flaw.is_costly;
    if !just_ends || runner.outline.calls_main {
        return;
    }
    if let Some(main) = runner.definition("main") {
        flaw.finding.summary = "main() is never called".into();
        flaw.finding.hint = "End the file with the line main(), outside every function.".into();
        flaw.place = Some(runner.place(main.line));
    }
}

/// Why a list that a function should have changed is as it was.
pub fn left_unchanged(
    runner: &Runner,
    function: &str,
    parameter: (usize, &str),
    returned: &Value,
) -> Option<Flaw> {
    let name = parameter.1;
    let hint = format!("Only {name}[i] = ..., or a method such as append, changes the caller's list.");
    match runner.definition(function).and_then(|it| *it.rebinds.get(parameter.0)?) {
        Some(line) => Some(
            Flaw::new("it rebinds a list instead of changing it")
                .hint(format!("{name} = ... only points your own name at a new list. {hint}"))
                .at(Some(runner.place(line))),
        ),
        None if returned.items().is_some() || matches!(returned, Value::Other { .. }) => {
            Some(Flaw::new("it returns a new list instead of changing the one it was given").hint(hint))
        }
        None => None,
    }
}
