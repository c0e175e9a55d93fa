//! Does a program ask when the reference does, and end when it ends? This alone finds most faults.

use super::{Flaw, Judgement, Next, Output, reading};
use crate::expect::{Check, Play, Rule, Screen, Way};

/// The checks of a play that has no rules of a handout.
pub const START: Check = Check("start");
pub const FLOW: Check = Check("flow");

pub fn judge(play: &Play, outputs: &[Output]) -> Judgement {
    let mut judgement = Judgement::default();
    for (at, (screen, output)) in play.screens.iter().zip(outputs).enumerate() {
        let check = check_of(screen, at);
        if screen.rules.as_ref().is_some_and(|rules| rules.has_free_input) {
            judgement.free_from = Some(at);
            if let Some(fault) = output.fault() {
                judgement.add(check, at, Some(fault.into()));
            }
            break;
        }
        if let Some((check, flaw)) = wrong_turn(screen, output, check) {
            judgement.add(check, at, Some(flaw));
            judgement.stopped_at = Some(at);
            break;
        }
        // Asking again after a bad line is all that a program which takes no line would do.
        if !screen.is_complaint() {
            judgement.reached.push(check);
        }
    }
    judgement
}

pub fn check_of(screen: &Screen, at: usize) -> Check {
    match &screen.rules {
        Some(rules) => rules.check,
        None if at == 0 => START,
        None => FLOW,
    }
}

fn wrong_turn(screen: &Screen, output: &Output, check: Check) -> Option<(Check, Flaw)> {
    let rule = screen.rules.as_ref().map_or_else(|| usual_rule(screen, check), |rules| rules.flow);
    let shown = || reading::excerpt(&output.text);
    let expected = |in_short: &str, then: &str| match screen.rules {
        Some(_) => in_short.to_string(),
        None => format!("{}\n({then})", reading::excerpt(&screen.text())),
    };
    let flaw = match (&output.next, &screen.ask) {
        (Next::Fault(fault), _) => return Some((check, fault.into())),
        (Next::Stuck, ask) => {
            Flaw::doubt("the grader cannot get past a question that the handout does not have")
                .expected(if ask.is_none() { "the game ends" } else { "the game goes on" }, shown())
                .at(output.question.as_ref().and_then(|read| read.place.clone()))
        }
        (Next::Asks(_), None) => Flaw::from(rule)
            .expected(expected("the game ends", "it ends"), shown() + "\n(it waits for more input)"),
        (Next::Ended, Some(_)) => Flaw::from(rule)
            .expected(expected("it asks for input", "it waits for more input"), shown() + "\n(it ends)"),
        (Next::Asks(_), Some(wanted)) => {
            let asked = output.ask.filter(|asked| asked != wanted)?;
            Flaw::new(format!("it asks for {asked} when it should ask for {wanted}"))
                .expected(format!("it asks for {wanted}"), shown())
                .hint(rule.broken(Way::WrongAsk).hint)
        }
        (Next::Ended | Next::Unsaid, _) => return None,
    };
    Some((rule.check, flaw))
}

fn usual_rule(screen: &Screen, check: Check) -> Rule {
    if screen.ask.is_none() {
        Rule::new(check, "it goes on when it should end", "Check the condition that ends it.")
    } else if screen.is_complaint() {
        Rule::new(check, "it ends on a line that it should refuse", "Say what is wrong, and ask again.")
    } else {
        Rule::new(check, "it ends too soon", "Check the condition that ends it.")
    }
}

/// The first extra question and its screen, for a course that allows none.
pub fn extra_question(outputs: &[Output]) -> Option<(usize, Flaw)> {
    let at = outputs.iter().position(|output| output.question.is_some())?;
    let flaw = Flaw::new("it asks a question that the handout does not have")
        .expected("only the game's own asks", reading::excerpt(&outputs[at].text));
    Some((at, flaw.at(outputs[at].question.as_ref()?.place.clone())))
}
