//! The checks of `exactMatch`, `inexactMatch` and `printStatus`.
//!
//! Packed batches screen every case. A suspect case is then called alone, and only that call is evidence.

use super::calls::RETURNS_NOTHING;
use super::edition::{spaced, word};
use super::mistakes::{self, Mistake};
use super::patterns::Pair;
use super::scorer::{Lists, Scorer, learn_layout, text};
use crate::driver::{ROW, Script, Value};
use crate::expect::Check;
use crate::judge::screens::marks::{self, Layout};
use crate::judge::{Flaw, FunctionItem, Runner, Scorecard, Share, Sweep, causes, reading};
use crate::labs::common::NAMED;
use anyhow::Result;

const MARKS: Check = Check("marks");
const USED_UP: Check = Check("used-up letters");
const LAYOUT: Check = Check("layout");

pub const EXACT_MATCH: FunctionItem = FunctionItem {
    name: "exactMatch",
    parameters: &["statusList", "secretList"],
    may_call: &[],
    shares: &[NAMED, Share::main(MARKS, 40), Share::main(USED_UP, 40), Share::minor(RETURNS_NOTHING, 10)],
};
pub const INEXACT_MATCH: FunctionItem = FunctionItem { name: "inexactMatch", ..EXACT_MATCH };
pub const PRINT_STATUS: FunctionItem = FunctionItem {
    name: "printStatus",
    parameters: &["guess", "secret"],
    may_call: &["exactMatch", "inexactMatch"],
    shares: &[
        NAMED,
        Share::main(MARKS, 30),
        Share::main(USED_UP, 30),
        Share::minor(LAYOUT, 20),
        Share::minor(RETURNS_NOTHING, 10),
    ],
};

/// The suspects of one check that are called alone.
const MOST_SUSPECTS: usize = 8;
/// Each call of a stand-in is a round trip, so its callers get fewer cases.
const CASES_WITH_STAND_INS: usize = 1200;

/// What one call gave: the lists, where they are still five characters, or its output.
enum Answer<'a> {
    Lists(Option<[u8; 5]>, Option<[u8; 5]>),
    Printed(&'a str),
}

struct Judge {
    scorer: Scorer,
    layout: Layout,
    /// The known mistakes that explain every wrong answer so far.
    mistakes: Vec<&'static Mistake>,
    /// For each list, whether any call has changed it.
    changes: [bool; 2],
    suspects: Vec<(Check, Pair)>,
}

pub fn judge(scorer: Scorer, cases: &[Pair], runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
    let layout = if scorer == Scorer::Print { learn_layout(runner)? } else { Layout::default() };
    let mut judge =
        Judge { scorer, layout, mistakes: mistakes::of(scorer), changes: [false; 2], suspects: vec![] };
    // A game need not ask for the status of the winning guess.
    let asked = cases.iter().copied().filter(|case| scorer != Scorer::Print || case.guess != case.secret);
    let mut sweep = Sweep::new(
        asked.take(if runner.stand_ins().is_empty() { usize::MAX } else { CASES_WITH_STAND_INS }).collect(),
    );
    while let Some(rows) = sweep.next_rows(runner, card) {
        if let Some(lines) = judge.screen(&rows, runner)? {
            sweep.passed(runner, lines);
            if judge.has_seen_enough() {
                break;
            }
        } else if let Some(case) = sweep.stumbled() {
            let before = card.flaws.len();
            judge.examine(case, &[], runner, card)?;
            if card.flaws.len() > before {
                sweep.retain(|case| card.is_open(check_of(*case)));
            }
        }
    }
    judge.confirm(runner, card)
}

/// The check that a wrong status counts against.
fn check_of(case: Pair) -> Check {
    if case.has_repeats() { USED_UP } else { MARKS }
}

impl Judge {
    /// Calls the function on all of `rows` at once, and gives the batch's count of lines, unless some call does not return.
    fn screen(&mut self, rows: &[Pair], runner: &mut Runner) -> Result<Option<usize>> {
        let columns: [Vec<_>; 2] = rows.iter().map(|&case| self.scorer.inputs(case)).unzip().into();
        let Some((batch, output)) =
            runner.batch(self.scorer.name(), &columns, self.scorer != Scorer::Print)?
        else {
            return Ok(None);
        };
        if let Some(&case) = batch.returning.first().and_then(|&row| rows.get(row)) {
            self.suspect(RETURNS_NOTHING, case);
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
        Ok(Some(batch.lines))
    }

    /// Both main checks have their suspects, and no known mistake is left to confirm.
    fn has_seen_enough(&self) -> bool {
        let is_full =
            |check| self.suspects.iter().filter(|suspect| suspect.0 == check).count() == MOST_SUSPECTS;
        self.mistakes.is_empty() && is_full(MARKS) && is_full(USED_UP)
    }

    fn suspect(&mut self, check: Check, case: Pair) {
        if self.suspects.iter().filter(|suspect| suspect.0 == check).count() < MOST_SUSPECTS {
            self.suspects.push((check, case));
        }
    }

    /// A quick test that nearly every right answer passes.
    fn is_plainly(&self, answer: &Answer, (status, secret): Lists) -> bool {
        match *answer {
            Answer::Printed(output) => self.layout.is_plainly(output, &status[..]),
            Answer::Lists(theirs, left) => (theirs, left) == (Some(status), Some(secret)),
        }
    }

    /// Whether the answer has this status, and this secret list.
    fn agrees(&self, case: Pair, answer: &Answer, (status, secret): Lists) -> [bool; 2] {
        match *answer {
            Answer::Printed(output) => {
                let decoration = if &status == b"-----" { self.layout.usual_dashes } else { 0 };
                [self.layout.count(output, text(&status)) > decoration, true]
            }
            Answer::Lists(theirs, left) => {
                // Which copy of a letter an inexact match takes is free.
                let sorted = |mut list: [u8; 5]| {
                    list.sort_unstable();
                    list
                };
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

    fn broken_checks(&self, case: Pair, answer: &Answer) -> [Option<Check>; 2] {
        let expected = self.scorer.expected(case);
        let [status, secret] = self.agrees(case, answer, expected);
        let wrong_status =
            (!status).then(|| if self.scorer == Scorer::Exact { MARKS } else { check_of(case) });
        match answer {
            Answer::Printed(output) => {
                [wrong_status, marks::is_only_raw(output, text(&expected.0)).then_some(LAYOUT)]
            }
            Answer::Lists(..) => [wrong_status, (!secret).then_some(USED_UP)],
        }
    }

    fn confirm(&self, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        for &(check, case) in &self.suspects {
            // Code that keeps something between calls goes wrong only after other guesses at the same secret.
            let others = ["house", "train", "quick"].map(|guess| Pair { guess: word(guess), ..case });
            for earlier in [&[][..], &[case], &others] {
                if card.is_open(check) {
                    self.examine(case, earlier, runner, card)?;
                }
            }
        }
        for &(check, case) in &self.suspects {
            let flaw = Flaw::doubt("its answers depend on calls for other secrets").given(given(case));
            card.add(
                check,
                flaw.hint(
                    "It was right when called alone. Look for a global or default value that it changes.",
                ),
            );
        }
        Ok(())
    }

    /// Calls the function on one case, in a run that has had only the `earlier` ones.
    fn examine(&self, case: Pair, earlier: &[Pair], runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        let function = self.scorer.name();
        runner.forget_calls();
        for &case in earlier {
            runner.call(function, &self.scorer.arguments(case))?;
        }
        let call = runner.call(function, &self.scorer.arguments(case))?;
        let after: Vec<_> = earlier.iter().map(|case| format!("\"{}\"", case.guess)).collect();
        let given = given(case)
            + &if after.is_empty() { String::new() } else { format!(", after {}", after.join(", ")) };
        let returned = match call.returned() {
            Ok(returned) => returned,
            Err(flaw) => {
                card.add(check_of(case), flaw.given(given));
                return Ok(());
            }
        };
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
            Scorer::Print => (spaced(text(&status)), reading::excerpt(&output)),
            _ => (lists(&[status, secret].map(|list| Value::chars(text(&list)))), lists(&returned.arguments)),
        };
        for check in self.broken_checks(case, &answer).into_iter().flatten() {
            if card.is_open(check) {
                let flaw = match check {
                    LAYOUT => Flaw::new("it prints a raw Python list")
                        .hint("Print the five marks without the ['...'] around them."),
                    _ if !earlier.is_empty() => Flaw::new("it keeps something from one call to the next")
                        .hint("Look for a global variable or a default value that it changes."),
                    _ => self.explain(check, case, &answer, &returned.value, runner),
                };
                card.add(check, flaw.given(&given).expected(&expected, &actual));
            }
        }
        if returned.value != Value::None {
            let flaw = Flaw::new("it returns a value")
                .given(&given)
                .expected("it returns None", format!("it returns {}", returned.value))
                .hint(format!("{function} should not return anything."));
            // If it returns what it should have printed or changed, that has been said.
            let is_instead = if self.scorer == Scorer::Print {
                output.trim().is_empty()
            } else {
                self.changes == [false; 2]
            };
            let said = card.flaws.first().map(|(_, flaw)| flaw.clone());
            card.add(RETURNS_NOTHING, if is_instead { said.unwrap_or(flaw) } else { flaw });
        }
        Ok(())
    }

    fn explain(&self, check: Check, case: Pair, answer: &Answer, value: &Value, runner: &mut Runner) -> Flaw {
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
        let mut found = unchanged.filter_map(|list| causes::left_unchanged(runner, function, list, value));
        if self.scorer != Scorer::Print
            && let Some(flaw) = found.next()
        {
            return flaw.drawn(runner.draw(function, &self.scorer.arguments(case), &[], &Script::new()));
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

fn given(case: Pair) -> String {
    format!("With the secret \"{}\" and the guess \"{}\"", case.secret, case.guess)
}
