//! Where a program and the settings disagree. If most of a class has the same one, the report points it out.

use super::{FunctionItem, Runner, Scorecard};
use crate::verdict::Mismatch;

/// The library and the functions that the program has under other names than the settings.
pub fn of_names(runner: &Runner, functions: &[FunctionItem]) -> Vec<Mismatch> {
    let rubric = runner.rubric;
    let mut found = vec![];
    let first_fault = runner.absent.first().map(|(_, fault)| fault).or(runner.start_fault.as_ref());
    if let (Some(crash), false) = (first_fault.and_then(|it| it.crash()), rubric.handout.library.is_empty()) {
        if let Some(module) = &crash.module {
            found.push((format!("the module {module} cannot be imported"), "handout.library".into()));
        } else if let Some(name) = crash.unknown_name() {
            let of_library = rubric.names.keys().filter(|key| functions.iter().all(|it| it.name != *key));
            let keys: Vec<_> = of_library.map(|key| format!("names.{key}")).collect();
            found.push((format!("{name} is not in the library"), keys.join(" or ")));
        }
    }
    for function in functions.iter().map(|function| function.name) {
        let wanted = rubric.name(function);
        let is_absent = !runner.has(function) || runner.name(function) != wanted;
        if is_absent && !rubric.is_left_out(function) {
            found.push((format!("there is no function {wanted}"), format!("names.{function}")));
        }
    }
    found.into_iter().map(|(what, setting)| Mismatch { what, setting, is_switch: false }).collect()
}

/// The lines of `lab.toml` that would excuse what an item is charged with, from the narrowest.
pub fn switches(item: &str, card: &Scorecard) -> Vec<Mismatch> {
    let mut found = vec![];
    for (_, flaw) in &card.flaws {
        let what = format!("{item} does not pass: {}", flaw.finding.summary);
        found.extend(flaw.switches.iter().map(|line| (what.clone(), line.clone())));
    }
    if !card.flaws.is_empty() {
        found.push((format!("{item} does not pass"), format!("leave_out = [{item:?}] under [handout]")));
    }
    found.into_iter().map(|(what, setting)| Mismatch { what, setting, is_switch: true }).collect()
}
