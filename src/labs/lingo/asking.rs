//! The checks of `printIntro` and `getGuess`.

use super::{Course, word};
use crate::driver::{Script, Value};
use crate::games::{lingo::Word, lists};
use crate::judge::bench::{Bench, Call};
use crate::judge::sheet::{Flaw, Sheet};
use crate::labs::common::{asks_until_valid, with_input};
use anyhow::Result;

/// The list that `getGuess` is given.
const WORDS: &str = "abide apple bliss cloud curve eerie games geese ghoul guava hello lemon llama pizza quite \
    quits speed spray suave there those tiger usual zebra";
/// In the library's list, but not in the one that `getGuess` is given.
const OTHER_WORD: &str = "house";

/// What `getWords()` gives while functions are called.
pub fn library_words() -> Vec<Word> {
    let mut words: Vec<Word> = lists::built_in_words().into_iter().step_by(9).collect();
    words.extend(WORDS.split_whitespace().chain([OTHER_WORD]).map(word));
    words.sort_unstable();
    words.dedup();
    words
}

pub fn call_intro(bench: &mut Bench) -> Result<Call> {
    bench.call_with("printIntro", &[], &[], &Script::new(), |_, _| true)
}

pub fn print_intro(bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let call = call_intro(bench)?;
    let given = "When it is called";
    let Some(returned) = call.returned_or_charge(sheet, "prints", given) else { return Ok(()) };
    let returns = format!("it returns {}", returned.value).chars().take(80).collect::<String>();
    if call.output().trim().is_empty() {
        let flaw = match returned.value {
            Value::None => {
                Flaw::new("it prints nothing").expected("the instructions", "(nothing is printed)")
            }
            _ => Flaw::new("it returns its text instead of printing it")
                .expected("it prints the instructions", returns),
        };
        sheet.add(
            "prints",
            flaw.given(given).hint("printIntro prints the instructions itself, and returns no value."),
        );
    } else if returned.value != Value::None {
        let flaw = Flaw::new("it returns a value").expected("it returns None", returns);
        sheet.add("returns nothing", flaw.given(given).hint("printIntro only prints."));
    }
    Ok(())
}

pub fn get_guess(course: &Course, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
    let quit = course.rules.quit_word.as_str();
    let (small_quit, long_quit) = (quit.to_lowercase(), format!("{quit}{quit}"));
    let short_quit: String = quit.chars().skip(1).collect();
    let is_strict = course.rubric.ruling("strict_quit") && small_quit != quit;
    let words = || WORDS.split_whitespace().filter(|word| !word.eq_ignore_ascii_case(quit));
    let invalid = [
        "zzzzz",
        "cat",
        "sprays",
        "",
        "spra",
        "pray",
        "s",
        OTHER_WORD,
        "12345",
        "spray ghoul",
        "sprai",
        "aaaaa",
    ];
    // What a search in the whole list as one text would find.
    let spanning = ["avahe", "va he", "va,he", "va, h", "a', '"];
    let invalid = || {
        invalid
            .into_iter()
            .chain([&*long_quit, &*short_quit])
            .chain(spanning)
            .filter(|line| !line.eq_ignore_ascii_case(quit))
    };

    let mut cases: Vec<(&str, Vec<&str>)> = vec![("quit", vec![quit])];
    cases.extend(["spray"].into_iter().chain(words()).map(|word| ("valid words", vec![word])));
    cases.extend(invalid().map(|line| ("invalid lines", vec![line, "ghoul"])));
    // A second test may miss what the first one catches.
    for first in invalid().take(3) {
        cases.extend(invalid().map(|second| ("invalid lines", vec![first, second, "ghoul"])));
    }
    cases.extend(
        invalid()
            .take(4)
            .flat_map(|line| [quit, "abide", "zebra"].map(|last| ("invalid lines", vec![line, last]))),
    );
    cases.push(("invalid lines", invalid().cycle().take(100).chain(["ghoul"]).collect()));
    cases.push(("invalid lines", invalid().take(5).chain([quit]).collect()));
    if is_strict && Word::new(&small_quit).is_none() {
        cases.push(("quit", vec![&small_quit, "ghoul"]));
    }

    let arguments = [words().collect()];
    let valid = format!("in the list that it was given, or is {quit}");
    for (check, lines) in cases {
        // Taking `quit` after taking every other invalid line is not a second fault.
        if sheet.is_open(check) && (lines.len() == 1 || sheet.is_open("invalid lines")) {
            let call = bench.call("getGuess", &arguments, &lines)?;
            if let Some(flaw) = asks_until_valid(&call, &lines, |text| lines.last() == Some(&text), &valid) {
                let list = format!(" and a list without \"{OTHER_WORD}\"");
                let given = flaw.finding.given.clone() + if lines[0] == OTHER_WORD { &list } else { "" };
                sheet.add(check, flaw.given(given));
            }
        }
    }
    for free in ["SPRAY", " spray ", "Spray", "caf\u{e9}s", &small_quit] {
        if sheet.is_open("invalid lines") {
            let lines = [free, "ghoul"];
            bench.call("getGuess", &arguments, &lines)?.returned_or_charge(
                sheet,
                "invalid lines",
                &with_input(&lines),
            );
        }
    }
    Ok(())
}
