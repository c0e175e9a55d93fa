//! Causes that lie elsewhere in the file than where a fault shows.

use super::{Function, bench::Bench, sheet::Flaw};
use crate::driver::{Place, Value};

/// A hint for a crash inside a function that has passed its own checks: the call that led there.
pub fn bad_call(bench: &Bench, calls: &[(String, Place)]) -> Option<String> {
    let is_sound = |call: &(String, Place)| bench.sound.contains(&call.0);
    let outermost = calls.iter().rposition(is_sound)?;
    let (function, line) = (&calls[outermost].0, bench.line(calls.get(outermost + 1)?.1.clone())?);
    Some(format!(
        "{function} passes its own checks, so look at what line {} gives it: {}",
        line.number, line.text
    ))
}

/// Why a function that the file seems to hold does not count.
pub fn unwritten(bench: &Bench, function: &Function) -> Flaw {
    let name = bench.name(function.name);
    let defs: Vec<_> = bench.outline.defs.iter().filter(|def| def.0 == name).map(|def| def.1).collect();
    let write = format!("Write {name}({}) as the handout describes.", function.parameters.join(", "));
    match (bench.definition(function.name), &defs[..]) {
        (Some(last), [first, _, ..]) => Flaw::new("a later, empty def replaces it")
            .hint(format!("Python keeps the last def of a name. The first is on line {first}."))
            .at(Some(bench.place(last.line))),
        (Some(only), _) => Flaw::new("it is not written yet").hint(write).at(Some(bench.place(only.line))),
        (None, [number, ..]) => Flaw::new("its def is inside something else")
            .hint("Start the def at the left margin, outside every other function.")
            .at(Some(bench.place(*number))),
        (None, _) => Flaw::new("there is no function of this name").hint(write),
    }
}

/// For what keeps a program from its first ask.
pub fn name_uncalled_main(bench: &Bench, flaw: &mut Flaw) {
    let just_ends = flaw.place.is_none() && !flaw.costly;
    if let Some(main) = bench.definition("main").filter(|_| just_ends && !bench.outline.calls_main) {
        flaw.finding.summary = "main() is never called".into();
        flaw.finding.hint = "End the file with the line main(), outside every function.".into();
        flaw.place = Some(bench.place(main.line));
    }
}

/// Why a list that a function should have changed is as it was.
pub fn left_unchanged(
    bench: &Bench,
    function: &str,
    parameter: (usize, &str),
    returned: &Value,
) -> Option<Flaw> {
    let name = parameter.1;
    let hint = format!("Only {name}[i] = ..., or a method such as append, changes the caller's list.");
    match bench.rebinding(function, parameter.0) {
        Some(place) => Some(
            Flaw::new("it rebinds a list instead of changing it")
                .hint(format!("{name} = ... only points your own name at a new list. {hint}"))
                .at(Some(place)),
        ),
        None if returned.items().is_some() || matches!(returned, Value::Other { .. }) => {
            Some(Flaw::new("it returns a new list instead of changing the one it was given").hint(hint))
        }
        None => None,
    }
}
