//! The checks of `init_puzzle` and `update_puzzle`.

use super::Course;
use crate::driver::{Script, Value};
use crate::games::wheel::puzzle;
use crate::judge::bench::Bench;
use crate::judge::causes::left_unchanged;
use crate::judge::sheet::{Flaw, Sheet};
use anyhow::Result;

/// As Python shows the value, but with a long list of characters in one piece.
pub fn shown(value: &Value) -> String {
    let long = value.joined().filter(|text| text.len() > 12);
    long.map_or_else(|| value.to_string(), |text| format!("the characters of {text:?}"))
}

/// What it does wrong and a hint, with a model of the answer that it gives for a case.
type Mistake<C, A> = ((&'static str, &'static str), fn(&C) -> A);

/// The first mistake whose model gives every one of the wrong answers.
pub fn diagnose<C, A: PartialEq>(wrong: &[(C, A)], mistakes: &[Mistake<C, A>]) -> Option<Flaw> {
    let explains = |model: fn(&C) -> A| wrong.iter().all(|(case, answer)| model(case) == *answer);
    mistakes
        .iter()
        .find(|mistake| explains(mistake.1))
        .map(|((summary, hint), _)| Flaw::new(*summary).hint(*hint))
}

fn hiding(phrase: &str, hides: fn(char) -> bool) -> Value {
    Value::chars(&phrase.replace(hides, "-"))
}

const ONLY_LETTERS: &str = "Hide only the letters. isalpha() tells which characters those are.";

pub fn init_puzzle(course: &Course, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let mut phrases: Vec<String> =
        ["way", "no way!", "a", "that's the last straw"].map(String::from).to_vec();
    phrases.extend(
        ('a'..='z').collect::<Vec<_>>().chunks(2).map(|pair| format!("{0}{1}{1}{0}", pair[0], pair[1])),
    );
    phrases.extend(('!'..='~').filter(|c| !c.is_alphabetic()).map(|c| format!("{c}no {c}{c} way{c}")));
    phrases.extend(course.sample(10).map(String::from));
    let mut wrong = vec![];
    for phrase in phrases {
        let check = if phrase.chars().all(char::is_alphabetic) { "letters" } else { "other characters" };
        if !sheet.is_open(check) {
            continue;
        }
        let (arguments, given) = ([Value::chars(&phrase)], format!("With the answer {phrase:?}"));
        let call = bench.call("init_puzzle", &arguments, &[])?;
        let Some(returned) = call.returned_or_charge(sheet, check, &given) else { continue };
        if (returned.arguments != arguments || returned.is_argument) && sheet.is_open("new list") {
            let flaw = Flaw::new("it changes the answer instead of making a new list")
                .expected(
                    format!("answer is still {}", shown(&arguments[0])),
                    shown(returned.arguments.first().unwrap_or(&Value::None)),
                )
                .hint("puzzle = answer gives the same list a second name. Build a new list.");
            sheet.add(
                "new list",
                flaw.given(&given).drawn(bench.draw("init_puzzle", &arguments, &[], &Script::new())),
            );
        }
        if returned.value != Value::chars(&puzzle(&phrase, "")) {
            wrong.push((phrase, returned.value.clone()));
        }
    }
    let known = diagnose(
        &wrong,
        &[
            (("it returns nothing", "Return the new list; printing it is not enough."), |_| Value::None),
            (("it returns a string instead of a list", "The puzzle is a list of characters."), |it| {
                Value::Str(puzzle(it, ""))
            }),
            (("it hides digits too", ONLY_LETTERS), |it| hiding(it, char::is_alphanumeric)),
            (("it hides punctuation and digits too", ONLY_LETTERS), |it| hiding(it, |c| c != ' ')),
            (("it hides spaces and punctuation too", ONLY_LETTERS), |it| hiding(it, |_| true)),
        ],
    );
    let flaw = known.unwrap_or(
        Flaw::new("it returns a wrong puzzle")
            .hint("Put \"-\" for each letter, and keep every other character."),
    );
    for (phrase, value) in wrong {
        let check = if phrase.chars().all(char::is_alphabetic) { "letters" } else { "other characters" };
        let expected = shown(&Value::chars(&puzzle(&phrase, "")));
        sheet.add(
            check,
            flaw.clone().given(format!("With the answer {phrase:?}")).expected(expected, shown(&value)),
        );
    }
    Ok(())
}

/// A phrase, the letters that it shows already, and a new letter.
#[derive(Clone)]
struct Update(String, String, char);

impl Update {
    fn arguments(&self) -> [Value; 3] {
        [Value::chars(&puzzle(&self.0, &self.1)), Value::Str(self.2.into()), Value::chars(&self.0)]
    }

    fn after(&self) -> Value {
        Value::chars(&puzzle(&self.0, &format!("{}{}", self.1, self.2)))
    }

    /// The puzzle with only the copy at `place` added.
    fn showing(&self, place: Option<usize>) -> Value {
        let before = puzzle(&self.0, &self.1);
        before
            .char_indices()
            .map(|(at, c)| if Some(at) == place { self.2 } else { c })
            .map(String::from)
            .collect()
    }

    fn copies(&self) -> i64 {
        self.0.matches(self.2).count() as i64
    }

    fn given(&self) -> String {
        format!(
            "With the puzzle {:?}, the letter \"{}\" and the answer {:?}",
            puzzle(&self.0, &self.1),
            self.2,
            self.0
        )
    }
}

fn updates(course: &Course) -> Vec<Update> {
    let familiar = [
        ("no way!", "", 'w'),
        ("no way!", "", 'd'),
        ("no way!", "w", 'n'),
        ("bye-bye", "", 'b'),
        ("bye-bye", "b", 'e'),
    ];
    let mut cases: Vec<Update> =
        familiar.map(|(phrase, shown, letter)| Update(phrase.into(), shown.into(), letter)).to_vec();
    cases.push(Update("as american as apple pie".into(), String::new(), 'a'));
    for (letter, other) in ('a'..='z').zip(('b'..='z').chain(['a'])) {
        cases.push(Update(
            format!("{letter}{other}'{letter}{letter}, 2-{other}{letter}"),
            other.into(),
            letter,
        ));
        cases.push(Update(format!("{other} {other}!"), String::new(), letter));
    }
    cases.push(Update("a".into(), String::new(), 'a'));
    cases.push(Update(
        ('!'..='~').filter(|c| !c.is_uppercase()).chain("z".repeat(11).chars()).collect(),
        "aeiou".into(),
        'z',
    ));
    cases.extend(course.sample(6).map(|phrase| Update(phrase.into(), "tao".into(), 'e')));
    cases
}

pub fn update_puzzle(course: &Course, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let (mut puzzles, mut counts, mut value) = (vec![], vec![], Value::None);
    for case in updates(course) {
        let arguments = case.arguments();
        let call = bench.call("update_puzzle", &arguments, &[])?;
        let Some(returned) = call.returned_or_charge(sheet, "puzzle", &case.given()) else {
            sheet.add_to_rest(&sheet.flaws[sheet.flaws.len() - 1].clone());
            break;
        };
        let after = |index: usize| returned.arguments.get(index).cloned().unwrap_or(Value::None);
        if after(2) != arguments[2] && sheet.is_open("answer") {
            let flaw = Flaw::new("it changes the answer").expected(shown(&arguments[2]), shown(&after(2)));
            let diagram = bench.draw("update_puzzle", &arguments, &[], &Script::new());
            sheet.add(
                "answer",
                flaw.given(case.given()).hint("Read from answer, and write only to puzzle.").drawn(diagram),
            );
        }
        if after(0) != case.after() {
            puzzles.push((case.clone(), after(0)));
            value = returned.value.clone();
        }
        if returned.value.whole() != Some(case.copies()) {
            counts.push((case, returned.value.clone()));
        }
    }
    if let Some((case, actual)) = puzzles.first() {
        let is_unchanged = puzzles.iter().all(|(case, actual)| *actual == case.showing(None));
        let rebinds = left_unchanged(bench, "update_puzzle", (0, "puzzle"), &value).filter(|_| is_unchanged);
        let rebinds = rebinds
            .map(|flaw| flaw.drawn(bench.draw("update_puzzle", &case.arguments(), &[], &Script::new())));
        let every_place = "Look at every position of the answer.";
        let known = diagnose(
            &puzzles,
            &[
                (("it shows only the first copy of the letter", every_place), |it| {
                    it.showing(it.0.find(it.2))
                }),
                (("it shows only the last copy of the letter", every_place), |it| {
                    it.showing(it.0.rfind(it.2))
                }),
                (
                    (
                        "it hides the letters that were found before",
                        "Leave the other positions of puzzle as they are.",
                    ),
                    |it| Value::chars(&puzzle(&it.0, &it.2.to_string())),
                ),
            ],
        );
        let other = Flaw::new("the puzzle is wrong afterwards")
            .hint("Put the letter into puzzle wherever answer has it.");
        sheet.add(
            "puzzle",
            rebinds
                .or(known)
                .unwrap_or(other)
                .given(case.given())
                .expected(shown(&case.after()), shown(actual)),
        );
    }
    if let Some((case, actual)) = counts.first() {
        let hint = "Return the number of times that the letter is in the answer, which may be 0.";
        let summary =
            if *actual == Value::None { "it does not return the count" } else { "it returns a wrong count" };
        sheet.add(
            "count",
            Flaw::new(summary).given(case.given()).expected(case.copies(), shown(actual)).hint(hint),
        );
    }
    Ok(())
}
