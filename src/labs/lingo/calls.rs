//! The expected calls of `printIntro` and `getGuess`.

use super::edition::{Edition, word};
use crate::expect::{CallRules, Case, Check, Demand, Pauses, Rule, ScreenRules, Wanted};
use crate::games::{lingo::Word, lists};
use crate::judge::{FunctionItem, Share};
use crate::labs::common::{self, INVALID_LINES, NAMED, RETURNS, asking_case, following, with};

const PRINTS: Check = Check("prints");
pub const RETURNS_NOTHING: Check = Check("returns nothing");

pub const PRINT_INTRO: FunctionItem = FunctionItem {
    name: "printIntro",
    parameters: &[],
    may_call: &[],
    shares: &[NAMED, Share::main(PRINTS, 80), Share::minor(RETURNS_NOTHING, 10)],
};

pub fn print_intro() -> Vec<Case> {
    let hint = "printIntro prints the instructions itself, and returns no value.";
    let prints =
        Demand::new(Wanted::Message, "the instructions", Rule::new(PRINTS, "it prints nothing", hint));
    let play = common::call_play(
        &[],
        RETURNS,
        common::screen(vec![], None, ScreenRules::new(RETURNS, vec![prints])),
    );
    let rules = Some(CallRules {
        given: "When it is called".into(),
        checks: vec![PRINTS],
        result: Some(Rule::new(RETURNS_NOTHING, "it returns a value", hint).into()),
        pauses: Pauses::All,
        ..CallRules::default()
    });
    vec![Case { play, rules, ..Case::default() }]
}

const VALID_WORDS: Check = Check("valid words");
const QUIT: Check = Check("quit");

pub const GET_GUESS: FunctionItem = FunctionItem {
    name: "getGuess",
    parameters: &["allWords"],
    may_call: &[],
    shares: &[NAMED, Share::main(VALID_WORDS, 30), Share::main(INVALID_LINES, 40), Share::main(QUIT, 20)],
};

/// The list that `getGuess` is given.
const WORDS: &str = "spray abide apple bliss cloud curve eerie games geese ghoul guava hello lemon llama pizza quite \
    quits speed suave there those tiger usual zebra";
/// In the library's list, but not in the one that `getGuess` is given.
const OTHER_WORD: &str = "house";
/// The last five are what a search in the whole list as one text would find.
const INVALID: &str =
    "zzzzz|cat|sprays||spra|pray|s|house|12345|spray ghoul|sprai|aaaaa|avahe|va he|va,he|va, h|a', '";

/// What `getWords()` gives while functions are called.
pub fn library_words() -> Vec<Word> {
    let mut words: Vec<Word> = lists::built_in_words().into_iter().step_by(9).collect();
    words.extend(WORDS.split_whitespace().chain([OTHER_WORD]).map(word));
    words.sort_unstable();
    words.dedup();
    words
}

pub fn get_guess(edition: &Edition) -> Vec<Case> {
    let quit = edition.rules.quit_word.as_str();
    let (small_quit, long_quit) = (quit.to_lowercase(), quit.repeat(2));
    let short_quit: String = quit.chars().skip(1).collect();
    let is_not_quit = |line: &&str| !line.eq_ignore_ascii_case(quit);
    let words: Vec<&str> = WORDS.split_whitespace().filter(is_not_quit).collect();
    let invalid: Vec<&str> =
        INVALID.split('|').chain([&*long_quit, &*short_quit]).filter(is_not_quit).collect();
    let mut sorted = words.clone();
    sorted.sort_unstable();
    let arguments = [sorted.into_iter().collect()];
    let case = |check: Check, lines: &[&str]| {
        let without = if lines[0] == OTHER_WORD {
            format!(" and a list without \"{OTHER_WORD}\"")
        } else {
            String::new()
        };
        with(asking_case(check, &arguments, lines), |rules| rules.given += &without)
    };
    let ending_in_a_word = |lines: &[&str]| following(VALID_WORDS, case(INVALID_LINES, lines));
    let ending_in_quit = |lines: &[&str]| with(case(INVALID_LINES, lines), |rules| rules.needs = Some(QUIT));

    let mut cases = vec![case(QUIT, &[quit])];
    cases.extend(words.iter().map(|word| case(VALID_WORDS, &[word])));
    cases.extend(invalid.iter().map(|line| ending_in_a_word(&[line, "ghoul"])));
    // A second test may miss what the first one catches.
    for first in &invalid[..3] {
        cases.extend(invalid.iter().map(|second| ending_in_a_word(&[first, second, "ghoul"])));
    }
    for line in &invalid[..4] {
        cases.push(ending_in_quit(&[line, quit]));
        cases.extend(
            ["abide", "zebra"]
                .map(|end| with(ending_in_a_word(&[line, end]), |it| it.needs = Some(VALID_WORDS))),
        );
    }
    cases.push(ending_in_a_word(
        &invalid.iter().copied().cycle().take(100).chain(["ghoul"]).collect::<Vec<_>>(),
    ));
    cases.push(ending_in_quit(&[&invalid[..5], &[quit]].concat()));
    if edition.rubric.ruling("strict_quit") && small_quit != quit && Word::new(&small_quit).is_none() {
        let refused = following(VALID_WORDS, case(QUIT, &[&small_quit, "ghoul"]));
        cases.push(with(refused, |rules| rules.needs = Some(INVALID_LINES)));
    }
    for line in ["SPRAY", " spray ", "Spray", "caf\u{e9}s", &small_quit] {
        cases.push(with(ending_in_a_word(&[line, "ghoul"]), |rules| {
            (rules.has_free_input, rules.needs) = (true, Some(QUIT))
        }));
    }
    cases
}
