//! Blames a fault once: an item that relies on a faulty function is judged with a right one in its place.

use super::{Flaw, NAME, Runner, Scorecard, faults};
use anyhow::Result;

/// A caller may rely on its helper's quirk, so it is also tried with its own, and keeps its best result.
pub fn judge(
    runner: &mut Runner,
    faulty_helpers: &[&'static str],
    judge_item: impl Fn(&mut Runner) -> Result<Scorecard>,
) -> Result<Scorecard> {
    // Gives the scorecard, and the names of the stand-ins that the item has called.
    let mut judge_with = |stand_ins: &[&'static str]| -> Result<(Scorecard, String)> {
        runner.use_stand_ins(stand_ins);
        let card = judge_item(runner)?;
        let called = runner.take_called_stand_ins();
        let called: Vec<_> =
            stand_ins.iter().filter(|it| called.contains(*it)).map(|it| runner.name(it)).collect();
        Ok((card, called.join(" and ")))
    };
    let (mut best, mut called) = judge_with(faulty_helpers)?;
    if called.is_empty() {
        return Ok(best);
    }
    if !is_right(&best) {
        let (own, _) = judge_with(&[])?;
        if faulty_helpers.len() > 1 && !is_right(&own) {
            for helper in faulty_helpers {
                let (card, names) = judge_with(&[helper])?;
                if rank(&card) > rank(&best) {
                    (best, called) = (card, names);
                }
            }
        }
        // Of equals, the one with the student's own functions is what they can see again.
        if rank(&own) >= rank(&best) {
            return Ok(own);
        }
        word_as_handed_in(&mut best, &own, &called);
    }
    best.notes.push(Flaw::new(format!("judged with a right {called} in place of yours")));
    Ok(best)
}

fn is_right(card: &Scorecard) -> bool {
    card.flaws.iter().all(|(check, _)| *check == NAME)
}

fn rank(card: &Scorecard) -> f64 {
    card.points(100.0)
}

/// Feedback shows what the program does as it was handed in. Where that does not show the fault, it says so.
fn word_as_handed_in(card: &mut Scorecard, own: &Scorecard, stand_ins: &str) {
    for (check, flaw) in &mut card.flaws {
        let is_refusal = flaw.crash.as_ref().is_some_and(|crash| crash.error == faults::WRONG_ARGUMENTS);
        match own.flaw_of(*check) {
            Some(theirs) if is_refusal || theirs.finding.summary == flaw.finding.summary => {
                *flaw = theirs.clone()
            }
            _ if !flaw.finding.given.is_empty() => {
                flaw.finding.given += &format!(", once {stand_ins} is right");
            }
            _ => {}
        }
    }
}
