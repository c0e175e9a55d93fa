//! What the grading machine lacks is not charged to the student. It goes to review.

use super::{Flaw, GAME, Runner, Scorecard};
use crate::driver::{Crash, Fault};

pub fn apply(runner: &Runner, item: &str, card: &mut Scorecard) {
    let faults = runner.absent.iter().map(|(_, fault)| fault).chain(&runner.start_fault);
    let lack =
        faults.map(|fault| flaw_of(runner, fault)).find(|flaw| flaw.crash.is_some() && !flaw.is_failure());
    for (_, flaw) in &mut card.flaws {
        if let Some(doubt) = flaw.crash.as_ref().and_then(|crash| unknown_in_library(runner, crash)) {
            *flaw = doubt.given(&flaw.finding.given).at(flaw.place.clone());
        }
        // The import might have brought the name that is missing.
        let lacks_a_name = flaw.crash.as_ref().is_some_and(|crash| crash.error == "NameError");
        let lacks_the_function = item != GAME && !runner.has(item);
        if let (Some(lack), true) = (&lack, lacks_a_name || lacks_the_function) {
            *flaw = lack.clone();
        }
    }
    // The game has been played with a placeholder, but cannot start without one.
    if let (Some(lack), GAME) = (lack, item) {
        card.add(card.checks()[0], lack);
    }
}

fn flaw_of(runner: &Runner, fault: &Fault) -> Flaw {
    let flaw = Flaw::from(fault);
    match fault.crash().and_then(|crash| unknown_in_library(runner, crash)) {
        Some(doubt) => doubt.at(flaw.place),
        None => flaw,
    }
}

fn unknown_in_library(runner: &Runner, crash: &Crash) -> Option<Flaw> {
    let (name, library) = (runner.unknown_library_name(crash)?, &runner.rubric.handout.library);
    let flaw = Flaw::doubt(format!("it uses {name}, which the grader's copy of {library} does not have"))
        .expected("no error", format!("{}: {}", crash.error, crash.message))
        .hint("If the course's own library has it, this is no fault of yours.");
    Some(Flaw { crash: Some(crash.clone()), ..flaw })
}
