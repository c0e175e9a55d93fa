//! The checks of `exactMatch`, `inexactMatch` and `printStatus`.
//!
//! Packed batches screen every case. A suspect case is then called alone, and only that call is evidence.

use super::cases::{Case, Cases};
use super::mistakes::{self, Mistake};
use super::status::{self, Reader};
use super::word;
use crate::driver::{ROW, Script, Value};
use crate::games::lingo::{Status, exact_match, inexact_match};
use crate::judge::bench::Bench;
use crate::judge::causes::left_unchanged;
use crate::judge::sheet::{Flaw, Sheet};
use crate::judge::{reading, sweep::Sweep};
use anyhow::Result;

const MARKS: &str = "marks";
const USED_UP: &str = "used-up letters";
const LAYOUT: &str = "layout";
const RETURNS: &str = "returns nothing";
/// The suspects of one check that are called alone.
const MOST_SUSPECTS: usize = 8;
/// Each call of a stand-in is a round trip, so its callers get fewer cases.
const CASES_WITH_STAND_INS: usize = 1200;

/// `statusList` and `secretList`, or the guess and the secret.
pub type Lists = ([u8; 5], [u8; 5]);

#[derive(Clone, Copy, PartialEq)]
pub enum Scorer {
    Exact,
    Inexact,
    Print,
}

/// What one call gave: the lists, where they are still five characters, or its output.
enum Answer<'a> {
    Lists(Option<[u8; 5]>, Option<[u8; 5]>),
    Printed(&'a str),
}

impl Scorer {
    fn name(self) -> &'static str {
        ["exactMatch", "inexactMatch", "printStatus"][self as usize]
    }

    fn inputs(self, case: Case) -> Lists {
        let (mut status, mut secret) = (case.guess.letters(), case.secret.letters());
        if self == Scorer::Inexact {
            exact_match(&mut status, &mut secret);
        }
        (status, secret)
    }

    fn expected(self, case: Case) -> Lists {
        self.scored(self.inputs(case))
    }

    fn scored(self, (mut status, mut secret): Lists) -> Lists {
        if self != Scorer::Inexact {
            exact_match(&mut status, &mut secret);
        }
        if self != Scorer::Exact {
            inexact_match(&mut status, &mut secret);
        }
        (status, secret)
    }

    fn arguments(self, case: Case) -> [Value; 2] {
        let (status, secret) = self.inputs(case);
        [status, secret]
            .map(|list| if self == Scorer::Print { text(&list).into() } else { Value::chars(text(&list)) })
    }
}

fn text(list: &[u8; 5]) -> &str {
    std::str::from_utf8(list).unwrap_or_default()
}

struct Judge {
    scorer: Scorer,
    reader: Reader,
    /// The known mistakes that explain every wrong answer so far.
    mistakes: Vec<&'static Mistake>,
    /// For each list, whether any call has changed it.
    changes: [bool; 2],
    suspects: Vec<(&'static str, Case)>,
}

pub fn judge(scorer: Scorer, cases: &Cases, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let is_relay = scorer == Scorer::Print && knows_only_the_status(bench);
    let cases = if is_relay { &cases.by_status } else { &cases.all };
    let reader = if scorer == Scorer::Print { Reader::learn(bench)? } else { Reader::default() };
    let mut judge =
        Judge { scorer, reader, mistakes: mistakes::of(scorer), changes: [false; 2], suspects: vec![] };
    // A game need not ask for the status of the winning guess.
    let asked = cases.iter().copied().filter(|case| scorer != Scorer::Print || case.guess != case.secret);
    let mut sweep = Sweep::new(
        asked.take(if bench.stand_ins().is_empty() { usize::MAX } else { CASES_WITH_STAND_INS }).collect(),
    );
    while let Some(rows) = sweep.next_rows(bench, sheet) {
        if judge.screen(&rows, bench)? {
            sweep.passed(bench);
            if judge.has_seen_enough() {
                break;
            }
        } else if let Some(case) = sweep.stumbled() {
            let before = sheet.flaws.len();
            judge.examine(case, &[], bench, sheet)?;
            if sheet.flaws.len() > before {
                sweep.retain(|case| sheet.is_open(check_of(*case)));
            }
        }
    }
    judge.confirm(bench, sheet)
}

/// Whether all that `printStatus` does with the secret is to give its list to the two helpers, which were right
/// on every case. Two cases that differ only in the secret, and not in the status, are then one to it.
fn knows_only_the_status(bench: &Bench) -> bool {
    let helpers =
        [Scorer::Exact, Scorer::Inexact].map(|helper| (bench.name(helper.name()).into(), vec![0, 1]));
    let relay = bench.outline.relays.get(bench.name(Scorer::Print.name()));
    bench.session.loaded.contained
        && helpers.iter().all(|helper| bench.sound.contains(&helper.0))
        && relay.is_some_and(|relay| relay.calls == helpers && !relay.used_later.contains(&1))
}

/// The check that a wrong status counts against.
fn check_of(case: Case) -> &'static str {
    if case.has_repeats() { USED_UP } else { MARKS }
}

impl Judge {
    /// Calls the function on all of `rows` at once; `false` if some call did not return.
    fn screen(&mut self, rows: &[Case], bench: &mut Bench) -> Result<bool> {
        let columns: [Vec<_>; 2] = rows.iter().map(|&case| self.scorer.inputs(case)).unzip().into();
        let Some((batch, output)) =
            bench.batch(self.scorer.name(), &columns, self.scorer != Scorer::Print)?
        else {
            return Ok(false);
        };
        if let Some(&case) = batch.returning.first().and_then(|&row| rows.get(row)) {
            self.suspect(RETURNS, case);
        }
        // A row that is missing counts as wrong, and is then called alone.
        let list = |column: usize, row: usize| {
            let list = *batch.columns.get(column)?.as_bytes().as_chunks::<5>().0.get(row)?;
            (list[0] != ROW as u8).then_some(list)
        };
        let mut outputs = output.split(ROW).map(reading::visible);
        for (row, &case) in rows.iter().enumerate() {
            let printed = outputs.next().unwrap_or_default();
            let answer = match self.scorer {
                Scorer::Print => Answer::Printed(&printed),
                _ => Answer::Lists(list(0, row), list(1, row)),
            };
            let inputs = (columns[0][row], columns[1][row]);
            if let Answer::Lists(status, secret) = answer {
                self.changes = [
                    self.changes[0] || status != Some(inputs.0),
                    self.changes[1] || secret != Some(inputs.1),
                ];
            }
            let expected = self.scorer.scored(inputs);
            if self.is_plainly(&answer, expected) {
                continue;
            }
            for check in self.broken_checks(case, &answer).into_iter().flatten() {
                self.suspect(check, case);
                if check != LAYOUT {
                    let mut mistakes = std::mem::take(&mut self.mistakes);
                    mistakes.retain(|it| {
                        self.agrees(case, &answer, it.predict(self.scorer, inputs)) == [true; 2]
                    });
                    self.mistakes = mistakes;
                }
            }
        }
        Ok(true)
    }

    /// Both main checks have their suspects, and no known mistake is left to confirm.
    fn has_seen_enough(&self) -> bool {
        let is_full =
            |check| self.suspects.iter().filter(|suspect| suspect.0 == check).count() == MOST_SUSPECTS;
        self.mistakes.is_empty() && is_full(MARKS) && is_full(USED_UP)
    }

    fn suspect(&mut self, check: &'static str, case: Case) {
        if self.suspects.iter().filter(|suspect| suspect.0 == check).count() < MOST_SUSPECTS {
            self.suspects.push((check, case));
        }
    }

    /// A quick test that nearly every right answer passes.
    fn is_plainly(&self, answer: &Answer, (status, secret): Lists) -> bool {
        match *answer {
            Answer::Printed(output) => self.reader.is_plainly(output, &status),
            Answer::Lists(theirs, left) => (theirs, left) == (Some(status), Some(secret)),
        }
    }

    /// Whether the answer has this status, and this secret list.
    fn agrees(&self, case: Case, answer: &Answer, (status, secret): Lists) -> [bool; 2] {
        match *answer {
            Answer::Printed(output) => {
                let decoration = if &status == b"-----" { self.reader.usual_dashes } else { 0 };
                [self.reader.count(output, text(&status)) > decoration, true]
            }
            Answer::Lists(theirs, left) => {
                // Which copy of a letter an inexact match takes is free.
                let sorted = |mut list: [u8; 5]| (list.sort_unstable(), list).1;
                let before = self.scorer.inputs(case).1;
                let only_dots =
                    |left: [u8; 5]| left.iter().zip(before).all(|(&now, was)| now == was || now == b'.');
                let is_as_good = |left| {
                    self.scorer == Scorer::Inexact && only_dots(left) && sorted(left) == sorted(secret)
                };
                [theirs == Some(status), left.is_some_and(|left| left == secret || is_as_good(left))]
            }
        }
    }

    fn broken_checks(&self, case: Case, answer: &Answer) -> [Option<&'static str>; 2] {
        let expected = self.scorer.expected(case);
        let [status, secret] = self.agrees(case, answer, expected);
        let wrong_status =
            (!status).then(|| if self.scorer == Scorer::Exact { MARKS } else { check_of(case) });
        match answer {
            Answer::Printed(output) => {
                [wrong_status, status::is_only_raw(output, text(&expected.0)).then_some(LAYOUT)]
            }
            Answer::Lists(..) => [wrong_status, (!secret).then_some(USED_UP)],
        }
    }

    fn confirm(&self, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
        for &(check, case) in &self.suspects {
            // Code that keeps something between calls goes wrong only after other guesses at the same secret.
            let others = ["house", "train", "quick"].map(|guess| Case { guess: word(guess), ..case });
            for earlier in [&[][..], &[case], &others] {
                if sheet.is_open(check) {
                    self.examine(case, earlier, bench, sheet)?;
                }
            }
        }
        for &(check, case) in &self.suspects {
            let flaw = Flaw::doubt("its answers depend on calls for other secrets").given(given(case));
            sheet.add(
                check,
                flaw.hint(
                    "It was right when called alone. Look for a global or default value that it changes.",
                ),
            );
        }
        Ok(())
    }

    /// Calls the function on one case, in a run that has had only the `earlier` ones.
    fn examine(&self, case: Case, earlier: &[Case], bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
        let function = self.scorer.name();
        bench.forget_calls();
        for &case in earlier {
            bench.call(function, &self.scorer.arguments(case), &[])?;
        }
        let call = bench.call(function, &self.scorer.arguments(case), &[])?;
        let after: Vec<_> = earlier.iter().map(|case| format!("\"{}\"", case.guess)).collect();
        let given = given(case)
            + &if after.is_empty() { String::new() } else { format!(", after {}", after.join(", ")) };
        let Some(returned) = call.returned_or_charge(sheet, check_of(case), &given) else { return Ok(()) };
        let output = call.output();
        let list = |index: usize| returned.arguments.get(index)?.joined()?.into_bytes().try_into().ok();
        let answer = if self.scorer == Scorer::Print {
            Answer::Printed(&output)
        } else {
            Answer::Lists(list(0), list(1))
        };
        let (status, secret) = self.scorer.expected(case);
        let lists = |lists: &[Value]| {
            ["statusList", "secretList"]
                .iter()
                .zip(lists)
                .map(|(name, list)| format!("{name} {list}"))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let (expected, actual) = match self.scorer {
            Scorer::Print => (
                status::spaced(&Status::of(case.guess, case.secret).written(case.guess)),
                reading::excerpt(&output),
            ),
            _ => (lists(&[status, secret].map(|list| Value::chars(text(&list)))), lists(&returned.arguments)),
        };
        for check in self.broken_checks(case, &answer).into_iter().flatten() {
            if sheet.is_open(check) {
                let flaw = match check {
                    LAYOUT => Flaw::new("it prints a raw Python list")
                        .hint("Print the five marks without the ['...'] around them."),
                    _ if !earlier.is_empty() => Flaw::new("it keeps something from one call to the next")
                        .hint("Look for a global variable or a default value that it changes."),
                    _ => self.explain(check, case, &answer, &returned.value, bench),
                };
                sheet.add(check, flaw.given(&given).expected(&expected, &actual));
            }
        }
        let explained =
            sheet.flaws.iter().find(|flaw| flaw.finding.summary.starts_with("it returns")).cloned();
        if returned.value != Value::None {
            let flaw = Flaw::new("it returns a value")
                .expected("it returns None", format!("it returns {}", returned.value));
            sheet.add(
                RETURNS,
                explained
                    .unwrap_or(flaw.given(&given).hint(format!("{function} should not return anything."))),
            );
        }
        Ok(())
    }

    fn explain(&self, check: &str, case: Case, answer: &Answer, value: &Value, bench: &mut Bench) -> Flaw {
        let function = self.scorer.name();
        if let Answer::Printed(output) = answer
            && output.trim().is_empty()
        {
            let summary = if *value == Value::None {
                "it prints nothing"
            } else {
                "it returns the status instead of printing it"
            };
            return Flaw::new(summary).hint("printStatus prints the status itself, and returns nothing.");
        }
        let unchanged =
            [(0, "statusList"), (1, "secretList")].into_iter().filter(|list| !self.changes[list.0]);
        let mut causes = unchanged.filter_map(|list| left_unchanged(bench, function, list, value));
        if let Some(flaw) = causes.next().filter(|_| self.scorer != Scorer::Print) {
            return flaw.drawn(bench.draw(function, &self.scorer.arguments(case), &[], &Script::new()));
        }
        if let Some(mistake) = self.mistakes.first() {
            return Flaw::new(mistake.summary).hint(mistake.hint);
        }
        let hint = match self.scorer {
            Scorer::Exact => {
                "Where the two lists have the same letter, make it upper case in statusList and \".\" in secretList."
            }
            Scorer::Inexact => {
                "A lower-case letter that is in secretList stays, and one copy there becomes \".\". Any other becomes \"-\"."
            }
            Scorer::Print => {
                "Make lists of the two words, find the exact matches and then the inexact ones, and print the five marks."
            }
        };
        let summary = match (self.scorer, self.agrees(case, answer, self.scorer.expected(case))[0]) {
            (Scorer::Print, _) if check == USED_UP && self.suspects.iter().all(|it| it.0 != MARKS) => {
                "the status is wrong when a letter repeats"
            }
            (Scorer::Print, _) => "it prints a wrong status",
            (_, false) => "statusList is wrong afterwards",
            (_, true) => "secretList is wrong afterwards",
        };
        Flaw::new(summary).hint(hint)
    }
}

fn given(case: Case) -> String {
    format!("With the secret \"{}\" and the guess \"{}\"", case.secret, case.guess)
}
