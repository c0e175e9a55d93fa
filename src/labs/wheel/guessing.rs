//! The checks of `ask_for_letter` and `do_guess_puzzle`.

use super::{Course, screen};
use crate::driver::Value;
use crate::judge::bench::{Bench, Call};
use crate::judge::reading;
use crate::judge::sheet::{Flaw, Sheet};
use crate::labs::common::{asks_until_valid, in_unknown_words, is_worded_apart, with_input};
use anyhow::Result;

pub fn ask_for_letter(bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let singles = |range: &mut dyn Iterator<Item = char>| range.map(String::from).collect::<Vec<_>>();
    let letters = singles(&mut ('a'..='z').chain(['A', 'M', 'Z']));
    let others = singles(&mut (' '..='~').filter(|c| !c.is_alphabetic()));
    let invalid = ["ab", "47", "+", "", "dkjdh", "a1", "1a", "gg", "a b"];

    let mut cases: Vec<(&str, Vec<&str>)> =
        letters.iter().map(|letter| ("letters", vec![&**letter])).collect();
    cases.extend(
        invalid
            .into_iter()
            .chain(others.iter().map(String::as_str))
            .map(|line| ("invalid lines", vec![line, "g"])),
    );
    // A second test may miss what the first one catches.
    for first in &invalid[..4] {
        cases.extend(invalid[..4].iter().map(|second| ("invalid lines", vec![*first, second, "z"])));
    }
    cases.push(("invalid lines", vec!["47", "G"]));
    cases.push(("invalid lines", invalid.into_iter().cycle().take(100).chain(["a"]).collect()));
    for (check, lines) in cases {
        if sheet.is_open(check) {
            let last = lines[lines.len() - 1];
            let is_right = |text: &str| text == last || text == last.to_lowercase();
            if let Some(flaw) = asks_until_valid(
                &bench.call("ask_for_letter", &[], &lines)?,
                &lines,
                is_right,
                "a single letter",
            ) {
                sheet.add(check, flaw);
            }
        }
    }
    for free in ["\u{e9}", " a "] {
        if sheet.is_open("invalid lines") {
            let lines = [free, "g"];
            bench.call("ask_for_letter", &[], &lines)?.returned_or_charge(
                sheet,
                "invalid lines",
                &with_input(&lines),
            );
        }
    }
    Ok(())
}

/// A turn and a total that cannot be taken for each other, or for a number in a program's own text.
pub const TELLING: (u64, u64) = (23, 12350);
const PHRASE: &str = "let's get going!";

pub fn guess(bench: &mut Bench, phrase: &str, (turn, cash): (u64, u64), line: &str) -> Result<Call> {
    bench.call(
        "do_guess_puzzle",
        &[Value::chars(phrase), Value::Int(turn as i64), Value::Int(cash as i64)],
        &[line],
    )
}

/// What it prints after a right guess, with the telling turn and cash.
pub fn summary(bench: &mut Bench) -> Result<String> {
    Ok(guess(bench, PHRASE, TELLING, PHRASE)?.printed.pop().unwrap_or_default())
}

fn given(phrase: &str, (turn, cash): (u64, u64), line: &str) -> String {
    format!("With the answer {phrase:?}, turn {turn}, cash {cash} and the input {line:?}")
}

pub fn do_guess_puzzle(course: &Course, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let familiar =
        [("back to the basics", (2, 1000)), (PHRASE, TELLING), ("catch-22, again?", (9, 0)), ("a", (1, 0))];
    for (phrase, score) in familiar.into_iter().chain(course.sample(3).map(|phrase| (phrase, (100, 650)))) {
        let (call, given) = (guess(bench, phrase, score, phrase)?, given(phrase, score, phrase));
        let flaw = wrong_result(&call, true).map(|flaw| flaw.given(&given));
        if let Some(flaw) = &flaw {
            sheet.add("right guess", flaw.clone());
        }
        // On the first turn, "right away" says as much as a number.
        let unshown = screen::unshown_score(&call.output(), &[score.0], score.1).filter(|_| score.0 > 1);
        if let Some(unshown) = unshown {
            let hint = "After a right guess, print the number of turns and the cash that it was given.";
            let mut unshown = unshown.given(given).hint(hint);
            if flaw.is_none() && may_name_its_turn(bench, phrase, score, &call.output())? {
                in_unknown_words(&mut unshown);
            }
            sheet.add("summary", flaw.unwrap_or(unshown));
        }
        if call.returned().is_err() {
            break;
        }
    }

    // A function that refuses the right phrase has printed its message for a wrong one.
    let right = guess(bench, PHRASE, TELLING, PHRASE)?;
    let is_refused = right.returned().is_ok_and(|returned| returned.value.whole() == Some(0));
    let said = right.printed.last().filter(|said| !is_refused || screen::shows_cash(said, TELLING.1));
    let on_a_win = said.cloned().unwrap_or_default();
    let wrong = [
        "testing",
        "",
        "let's",
        "let's get",
        "going!",
        "let's get going",
        "lets get going!",
        "let's get going!!",
        "let's get going! now",
        "xet's get going!",
        "let's got going!",
        "let's get going?",
        "get let's going!",
        "let'sgetgoing!",
        "---'- --- -----!",
    ];
    for line in wrong {
        if !sheet.is_open("wrong guess") {
            break;
        }
        let call = guess(bench, PHRASE, TELLING, line)?;
        let said = call.printed.last().map_or("", String::as_str);
        let silent = || {
            let flaw = Flaw::new("a wrong guess gets no message")
                .expected("a message that it is wrong", reading::excerpt(said));
            reading::news(said, &on_a_win)
                .is_empty()
                .then(|| flaw.hint("Tell the player that their guess was incorrect."))
        };
        if let Some(flaw) = wrong_result(&call, false).or_else(silent) {
            sheet.add("wrong guess", flaw.given(given(PHRASE, TELLING, line)));
        }
    }
    for free in [PHRASE.to_uppercase(), format!(" {PHRASE} ")] {
        if sheet.is_open("wrong guess") {
            guess(bench, PHRASE, TELLING, &free)?.returned_or_charge(
                sheet,
                "wrong guess",
                &given(PHRASE, TELLING, &free),
            );
        }
    }
    Ok(())
}

/// Whether a summary lacks only its turn, and has words that those of the turns beside it do not.
fn may_name_its_turn(bench: &mut Bench, phrase: &str, (turn, cash): (u64, u64), said: &str) -> Result<bool> {
    let is_near = |number: &u64| number.abs_diff(turn) <= 1;
    if reading::numbers(said).iter().any(is_near) || !screen::shows_cash(said, cash) {
        return Ok(false);
    }
    let mut summary = |turn: u64| {
        // Each is the first call of its run, so chance picks the same words.
        bench.forget_calls();
        guess(bench, phrase, (turn, cash), phrase).map(|call| call.output())
    };
    Ok(is_worded_apart(&summary(turn)?, &[summary(turn - 1)?, summary(turn + 1)?]))
}

fn wrong_result(call: &Call, is_right: bool) -> Option<Flaw> {
    let value = match call.returned() {
        Ok(returned) => &returned.value,
        Err(flaw) => return Some(*flaw),
    };
    let (summary, hint) = match value.whole() {
        _ if call.lines_read() == 0 => {
            ("it does not ask for the phrase", "Read the player's guess with input().")
        }
        Some(truth) if truth == i64::from(is_right) => return None,
        Some(0) => (
            "it refuses the right phrase",
            "Compare two of a kind: the answer is a list of characters in lower case, and the guess is a string.",
        ),
        Some(1) => {
            ("it accepts a wrong phrase", "The guess has to be the whole phrase, with its punctuation.")
        }
        _ => {
            ("it does not return True or False", "Return True for a right guess, and False for a wrong one.")
        }
    };
    Some(
        Flaw::new(summary)
            .expected(format!("it returns {}", Value::Bool(is_right)), format!("it returns {value}"))
            .hint(hint),
    )
}
