//! What both built-in labs use to write down their expectations.

use crate::driver::{Action, Then, Value};
use crate::expect::{
    CallRules, Case, Check, Line, Play, Role, Rule, Screen, ScreenRules, Typed, ValueRule, Way,
};
use crate::judge::screens::pieces;
use crate::judge::{NAME, Reply, Share};
use crate::text;
use crate::transcript::Transcript;
use include_dir::Dir;

pub const NAMED: Share = Share::minor(NAME, 10);
pub const INVALID_LINES: Check = Check("invalid lines");
/// What a function breaks if it asks once its work is done.
pub const RETURNS: Rule = Rule::new(NAME, "it asks for input when it should return", "");

const ASK_AGAIN: &str = "Test each new line in a loop, and return the first that is valid.";
const NO_RESULT: &str = "Every way through the function has to end in a return of the line.";
const NONE_TOO_SOON: &[(Way, &str, &str)] =
    &[(Way::NoResult, "it returns nothing after an invalid line", ASK_AGAIN)];
const VALID_LINE: Rule = Rule::new(
    NAME,
    "it does not return the valid line",
    "Return the line that passed your test, as it was typed.",
)
.worded_for(&[(Way::NoResult, "it returns nothing", NO_RESULT)]);

/// The transcripts of a folder that is built into the binary, shortest first.
pub fn built_in(folder: &Dir) -> Vec<Transcript> {
    let parse = |file: &include_dir::File| Transcript::parse(file.contents_utf8()?).ok();
    let mut games: Vec<_> =
        folder.files().map(|file| parse(file).expect("a test parses each of them")).collect();
    games.sort_by_key(|game| game.turns.len());
    games
}

pub fn line(role: Role, text: impl Into<String>) -> Line {
    Line {
        text: text.into(),
        wording: String::new(),
        message: String::new(),
        source_line: 0,
        role,
        values: vec![],
    }
}

/// A line that tells of an occasion, such as "a win". `gist` says the same in plain words.
pub fn news(occasion: &str, gist: &str, text: impl Into<String>) -> Line {
    Line { wording: occasion.into(), message: pieces::cut(gist, |_| false).message, ..line(Role::News, text) }
}

pub fn screen(lines: Vec<Line>, ask: Option<&str>, rules: ScreenRules) -> Screen {
    Screen { lines, ask: ask.map(String::from), rules: Some(rules), ..Screen::default() }
}

/// A game's screens up to its end, or to the first that the handout leaves free.
pub fn play(game: &Transcript, mut screens: Vec<Screen>) -> Play {
    let free =
        screens.iter().position(|screen| screen.rules.as_ref().is_some_and(|rules| rules.has_free_input));
    screens.truncate(free.map_or(usize::MAX, |at| at + 1));
    let typed = game.turns.iter().take(screens.len() - 1).map(|turn| Typed::from(&*turn.typed));
    Play { typed: typed.collect(), screens, secret: None }
}

/// The last of a game's screens, for a person.
pub fn reply(screens: &[Screen], farewell: String) -> Reply {
    let last = &screens[screens.len() - 1];
    let is_over = last.ask.is_none();
    Reply { text: last.text() + if is_over { "\n" } else { "" }, is_over, farewell: farewell + "\n" }
}

/// A call that reads `lines`, and then has the screen `last`. It breaks `too_soon` if it returns before.
pub fn call_play(lines: &[&str], too_soon: Rule, last: Screen) -> Play {
    let asks = |_| screen(vec![], Some("a line"), ScreenRules::new(too_soon, vec![]));
    let screens = lines.iter().map(asks).chain([last]).collect();
    Play { typed: lines.iter().copied().map(Typed::from).collect(), screens, secret: None }
}

/// The last screen of a call that may print anything.
pub fn silent_end(flow: Rule) -> Screen {
    screen(vec![], None, ScreenRules::new(flow, vec![]))
}

/// A call of a function that asks until it gets a valid line, which is the last of `lines`.
pub fn asking_case(check: Check, arguments: &[Value], lines: &[&str]) -> Case {
    let refuses =
        if lines.len() == 1 { "it refuses a valid line" } else { "it keeps asking after a valid line" };
    let too_soon =
        Rule::new(check, "it stops checking after some invalid lines", ASK_AGAIN).worded_for(NONE_TOO_SOON);
    let mut play = call_play(lines, too_soon, silent_end(Rule::new(check, refuses, ASK_AGAIN)));
    let first_rules = [
        Rule::new(check, "it does not ask for input", "Read the player's line with input()."),
        Rule::new(check, "it accepts an invalid line", ASK_AGAIN).worded_for(NONE_TOO_SOON),
    ];
    for (screen, flow) in play.screens[..lines.len()].iter_mut().zip(first_rules) {
        screen.rules = Some(ScreenRules::new(flow, vec![]));
    }
    for screen in &mut play.screens[1..lines.len()] {
        screen.lines.push(line(Role::Complaint, ""));
    }
    let given =
        format!("With the input {}", text::listed(lines.iter().map(|line| format!("{line:?}")).collect()));
    let result = Some(ValueRule::from(VALID_LINE.under(check)));
    let rules = Some(CallRules { given, checks: vec![check], result, ..CallRules::default() });
    let (arguments, result) = (arguments.to_vec(), Value::from(lines[lines.len() - 1]));
    Case { after: arguments.clone(), arguments, result, play, rules, ..Case::default() }
}

/// A case with a change to its rules.
pub fn with(mut case: Case, change: impl FnOnce(&mut CallRules)) -> Case {
    case.rules.as_mut().map(change);
    case
}

/// A wrong result of this case is no new fault if `check` has failed.
pub fn following(check: Check, case: Case) -> Case {
    with(case, |rules| rules.result.iter_mut().for_each(|answer| answer.rule.follows = Some(check)))
}

/// A stand-in's last step.
pub fn returning(print: impl Into<String>, value: Value, changed: Vec<(usize, Value)>) -> Action {
    Action { print: print.into(), then: Then::Return { value, changed } }
}

pub fn asking(print: impl Into<String>) -> Action {
    Action { print: print.into(), then: Then::Ask }
}
