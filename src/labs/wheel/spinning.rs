//! The checks of `do_spin_wheel`.

use super::Course;
use super::board::{diagnose, shown};
use crate::driver::{Read, Returned, Value};
use crate::games::wheel::{Board, Spin};
use crate::judge::bench::{Bench, Call};
use crate::judge::causes::left_unchanged;
use crate::judge::reading;
use crate::judge::sheet::{Flaw, Sheet};
use anyhow::Result;

const FUNCTION: &str = "do_spin_wheel";
const PHRASE: &str = "within your grasp";
const NO_TOTAL: (&str, &str) =
    ("it does not always return the total", "Every way through the function has to return the money.");

/// A position that a game can reach, a spin, and the lines typed at the ask for a letter.
#[derive(Clone)]
struct Case {
    board: Board,
    spin: Spin,
    lines: Vec<String>,
}

impl Case {
    fn new(phrase: &str, guessed: &str, cash: u64, spin: Spin, lines: &str) -> Case {
        let board = Board { phrase: phrase.into(), guessed: guessed.into(), cash };
        Case { board, spin, lines: lines.split_whitespace().map(String::from).collect() }
    }

    fn lines(&self) -> Vec<&str> {
        self.lines.iter().map(String::as_str).collect()
    }

    fn amount(&self) -> i64 {
        self.spin.value()
    }

    /// The board afterwards, and the copies found if the letter is new.
    fn after(&self) -> (Board, Option<usize>) {
        let mut board = self.board.clone();
        let copies = match (self.spin, self.lines.last().and_then(|line| line.chars().next())) {
            (Spin::Cash(amount), Some(letter)) => board.call(letter, amount),
            _ => {
                board.cash = 0;
                None
            }
        };
        (board, copies)
    }

    fn copies(&self) -> i64 {
        self.after().1.unwrap_or(0) as i64
    }

    fn arguments(&self) -> [Value; 4] {
        let Board { phrase, guessed, cash } = &self.board;
        [
            Value::Int(*cash as i64),
            Value::chars(&self.board.puzzle()),
            Value::chars(phrase),
            Value::chars(guessed),
        ]
    }

    fn given(&self) -> String {
        let Board { phrase, guessed, cash } = &self.board;
        let start = format!(
            "With money {cash}, the answer {phrase:?}, guessed {} and a spin of {}",
            Value::chars(guessed),
            self.amount()
        );
        match &self.lines[..] {
            [] => start,
            lines => format!(
                "{start}, and the input {}",
                lines.iter().map(|line| format!("{line:?}")).collect::<Vec<_>>().join(", ")
            ),
        }
    }

    fn call(&self, course: &Course, bench: &mut Bench) -> Result<Call> {
        let (asker, spin_wheel) =
            (bench.name("ask_for_letter").to_string(), course.rubric.name("spin_wheel"));
        let has_asker = bench.outline.uses(&asker);
        // "Press Enter" before the spin, or after all else, is not an ask for a letter.
        let is_pause = |read: &Read, call: &Call| {
            let is_done = has_asker && call.lines_read() == self.lines.len();
            !read.is_inside(&asker)
                && (is_done || (has_asker && !call.library_calls.contains_key(spin_wheel)))
        };
        bench.call_with(FUNCTION, &self.arguments(), &self.lines(), &course.spinning(self.spin), is_pause)
    }
}

fn cases(course: &Course) -> Vec<Case> {
    let cash = |index| Spin::Cash(course.amount(index));
    let (usual, money) = (cash(7), course.amount(3) + course.amount(6));
    let mut cases = vec![
        Case::new(PHRASE, "", 0, usual, "y"),
        Case::new(PHRASE, "w", money, usual, "i"),
        Case::new(PHRASE, "w", money, usual, "z"),
        Case::new(PHRASE, "w", money, usual, "w"),
        Case::new(PHRASE, "wz", money, usual, "z"),
        Case::new(PHRASE, "", 0, usual, "z"),
        Case::new(PHRASE, "izqrw", money, usual, "i"),
        Case::new(PHRASE, "izqrw", money, usual, "q"),
        Case::new(PHRASE, "izqrw", 0, usual, "r"),
        Case::new(PHRASE, "z", 0, usual, "ab 47 + p"),
        Case::new("no way!", "nowa", money, usual, "y"),
        Case::new("no way!", "noway", money, usual, "x"),
        Case::new("no way!", "noway", money, usual, "y"),
        Case::new("as american as apple pie", "e", 100 * money, usual, "a"),
    ];
    if course.has_bankrupt() {
        cases.extend(
            [("w", money), ("", 0), ("izq", 100 * money)]
                .map(|(guessed, cash)| Case::new(PHRASE, guessed, cash, Spin::Bankrupt, "")),
        );
    }
    let pangram = "pack my box, with five dozen liquor-jugs";
    for (index, letter) in ('a'..='z').enumerate() {
        let earlier: String = ('a'..letter).collect();
        cases.push(Case::new(pangram, &earlier, index as u64 * money, cash(index), &letter.to_string()));
    }
    cases.extend((26..course.amounts.len()).map(|index| Case::new(PHRASE, "w", money, cash(index), "i")));
    cases
}

pub fn do_spin_wheel(course: &Course, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let mut wrong_totals = vec![];
    // What it printed for a hit and for a miss; what the two share is not a message about either.
    let (mut on_hit, mut on_miss): (Option<Call>, Option<Call>) = (None, None);
    for case in cases(course) {
        let (after, copies) = case.after();
        let checks: &[&str] = match (case.spin, copies) {
            (Spin::Bankrupt, _) => &["bankrupt"],
            (_, None) => &["repeat"],
            _ => &["pay-out", "lists", "spin"],
        };
        if !sheet.is_open(checks[0]) {
            continue;
        }
        let call = case.call(course, bench)?;
        let returned = match misbehaviour(course, &case, &call) {
            Ok(returned) => returned,
            Err(flaw) => {
                checks.iter().for_each(|check| sheet.add(check, flaw.clone().given(case.given())));
                continue;
            }
        };
        let mut add =
            |check: &str, flaw: Option<Flaw>| flaw.map(|flaw| sheet.add(check, flaw.given(case.given())));
        let is_total_right = returned.value.whole() == Some(after.cash as i64);
        let total = |summary: &str, hint: &str| {
            let (summary, hint) = if returned.value == Value::None { NO_TOTAL } else { (summary, hint) };
            let flaw = Flaw::new(summary)
                .expected(format!("it returns {}", after.cash), format!("it returns {}", returned.value));
            (!is_total_right).then(|| flaw.hint(hint))
        };
        add("spin", wrong_spin(course, &case, &call));
        match checks[0] {
            "bankrupt" => {
                let usual = on_hit.as_ref().map_or(String::new(), Call::output);
                let flaw =
                    total("bankrupt does not reset the money", "On -1 the new total is 0: return that.");
                add(
                    "bankrupt",
                    flaw.or(wrong_lists(&after, returned)).or(silent(
                        "bankrupt gets no message",
                        &call.output(),
                        &usual,
                    )),
                );
            }
            "repeat" => {
                let [hit, miss] = [&on_hit, &on_miss].map(|call| {
                    call.as_ref().and_then(|call| call.printed.last()).map_or("", String::as_str)
                });
                let news = reading::news(miss, hit);
                let usual = miss.lines().filter(|line| !news.contains(line)).collect::<Vec<_>>().join("\n");
                let said = call.printed.last().map_or("", String::as_str);
                let flaw = total(
                    "a repeated letter changes the money",
                    "A letter that is in guessed ends the turn, and the total stays.",
                );
                add(
                    "repeat",
                    flaw.or(wrong_lists(&after, returned)).or(silent(
                        "a repeated letter gets no message",
                        said,
                        &usual,
                    )),
                );
            }
            _ => {
                if let Some(flaw) = wrong_lists(&after, returned).filter(|_| sheet.is_open("lists")) {
                    sheet.add(
                        "lists",
                        explain_lists(flaw, course, &case, returned, bench).given(case.given()),
                    );
                }
                if !is_total_right {
                    wrong_totals.push((case.clone(), returned.value.whole()));
                    wrong_totals.truncate(100);
                }
                if copies == Some(0) { &mut on_miss } else { &mut on_hit }.get_or_insert(call);
            }
        }
    }
    if let Some((case, total)) = wrong_totals.first() {
        let actual = total.map_or("it returns no whole number".into(), |total| format!("it returns {total}"));
        sheet.add(
            "pay-out",
            explain_total(&wrong_totals)
                .given(case.given())
                .expected(format!("it returns {}", case.after().0.cash), actual),
        );
    }
    if sheet.is_open("pay-out") {
        let capital = Case::new(PHRASE, "", 0, Spin::Cash(course.amount(0)), "I i");
        capital.call(course, bench)?.returned_or_charge(sheet, "pay-out", &capital.given());
    }
    Ok(())
}

/// What it returned, if it read just the lines that it should.
fn misbehaviour<'a>(course: &Course, case: &Case, call: &'a Call) -> Result<&'a Returned, Box<Flaw>> {
    let said = reading::excerpt(&call.output());
    let has_spun = call.library_calls.contains_key(course.rubric.name("spin_wheel"));
    let flaw = match (call.returned(), case.spin) {
        (Ok(_), _) if !has_spun => {
            Flaw::new("it does not spin the wheel").hint("Get the amount from spin_wheel().")
        }
        (Ok(returned), _) if call.lines_read() == case.lines.len() => return Ok(returned),
        (Ok(_), _) => Flaw::new("it does not ask until it has a letter")
            .expected("it asks for a letter", said)
            .hint("Use ask_for_letter."),
        (Err(flaw), _) if !call.is_still_asking() || flaw.verdict != crate::verdict::Verdict::Fail => {
            return Err(flaw);
        }
        (Err(flaw), Spin::Bankrupt) => Flaw::new("it asks for a letter after bankrupt")
            .expected("it returns 0", said)
            .hint("Bankrupt ends the turn.")
            .at(flaw.place),
        (Err(flaw), _) if case.after().1.is_none() => Flaw::new("a repeated letter does not end the turn")
            .expected("a message, and it returns", said)
            .hint("If the letter was already guessed, print an error message and that turn is over.")
            .at(flaw.place),
        (Err(flaw), _) => return Err(flaw),
    };
    Err(Box::new(flaw))
}

fn wrong_spin(course: &Course, case: &Case, call: &Call) -> Option<Flaw> {
    let spins = call.library_calls.get(course.rubric.name("spin_wheel")).copied().unwrap_or(0);
    if spins != 1 {
        let flaw =
            Flaw::new("it spins the wheel more than once").expected("1 spin", format!("{spins} spins"));
        return Some(
            flaw.hint("Each call of spin_wheel() is a new spin. Keep the first result in a variable."),
        );
    }
    let Spin::Cash(amount) = case.spin else { return None };
    (!reading::numbers(&call.output()).contains(&amount)).then(|| {
        Flaw::new("it does not print the amount of the spin")
            .expected(amount, reading::excerpt(&call.output()))
            .hint("Print the result of the spin.")
    })
}

fn silent(summary: &str, said: &str, usual: &str) -> Option<Flaw> {
    let flaw = Flaw::new(summary)
        .expected("a message", reading::excerpt(said))
        .hint("Tell the player why the turn is over.");
    reading::news(said, usual).is_empty().then_some(flaw)
}

fn wrong_lists(after: &Board, returned: &Returned) -> Option<Flaw> {
    let list = |index: usize| returned.arguments.get(index).unwrap_or(&Value::None);
    let sorted = |text: String| {
        let mut letters = text.into_bytes();
        letters.sort_unstable();
        letters
    };
    let (summary, hint, expected, index) =
        if list(3).joined().map(sorted) != Some(sorted(after.guessed.clone())) {
            (
                "the list of guessed letters is wrong afterwards",
                "Add each new letter to guessed once, whether or not it is in the answer.",
                after.guessed.clone(),
                3,
            )
        } else if list(1).joined() != Some(after.puzzle()) {
            (
                "the puzzle is wrong afterwards",
                "A new letter shows in the caller's puzzle: use update_puzzle.",
                after.puzzle(),
                1,
            )
        } else if list(2).joined().as_ref() != Some(&after.phrase) {
            (
                "it changes the answer",
                "Check the order of the arguments to update_puzzle.",
                after.phrase.clone(),
                2,
            )
        } else {
            return None;
        };
    Some(Flaw::new(summary).expected(shown(&Value::chars(&expected)), shown(list(index))).hint(hint))
}

/// Names a rebinding where one explains it, and draws a list that was wrongly kept or changed.
fn explain_lists(flaw: Flaw, course: &Course, case: &Case, returned: &Returned, bench: &mut Bench) -> Flaw {
    let before = case.arguments();
    let after = Case { board: case.after().0, ..case.clone() }.arguments();
    let is_stale =
        |index: usize| before[index] != after[index] && returned.arguments.get(index) == Some(&before[index]);
    let mut stale = [(3, "guessed"), (1, "puzzle")].into_iter().filter(|list| is_stale(list.0));
    let rebinds = stale.find_map(|list| left_unchanged(bench, FUNCTION, list, &Value::None));
    let flaw = match rebinds {
        Some(cause) => cause.expected(&flaw.finding.expected, &flaw.finding.actual),
        None if returned.arguments.get(2) != Some(&before[2]) => flaw,
        None => return flaw,
    };
    flaw.drawn(bench.draw(FUNCTION, &before, &case.lines(), &course.spinning(case.spin)))
}

fn explain_total(wrong: &[(Case, Option<i64>)]) -> Flaw {
    const RULE: &str = "The new total is the old one plus the spin times the number of copies.";
    fn money(case: &Case) -> i64 {
        case.board.cash as i64
    }
    let known = diagnose(
        wrong,
        &[
            (NO_TOTAL, |_| None),
            (("the spin is not multiplied by the number of copies", RULE), |it| {
                Some(money(it) + it.amount() * it.copies().min(1))
            }),
            (("the spin is paid whatever the letter is", RULE), |it| Some(money(it) + it.amount())),
            (("it returns the winnings without the old total", RULE), |it| Some(it.amount() * it.copies())),
            (("the winnings are never added", RULE), |it| Some(money(it))),
        ],
    );
    known.unwrap_or(Flaw::new("it returns a wrong total").hint(RULE))
}
