//! Rules and wording that both handouts share.

use crate::driver::{Action, Then, Value};
use crate::judge::bench::Call;
use crate::judge::game;
use crate::judge::play::Screen;
use crate::judge::{reading, sheet::Flaw};
use crate::transcript::Transcript;
use include_dir::Dir;

/// The transcripts of a folder that is built into the binary, shortest first.
pub fn built_in(folder: &Dir) -> Vec<Transcript> {
    let parse = |file: &include_dir::File| Transcript::parse(file.contents_utf8()?).ok();
    let mut games: Vec<_> =
        folder.files().map(|file| parse(file).expect("a test parses each of them")).collect();
    games.sort_by_key(|game| game.turns.len());
    games
}

/// Typed lines as the start of a sentence.
pub fn with_input(lines: &[&str]) -> String {
    format!("With the input {}", game::listed(lines.iter().map(|line| format!("{line:?}")).collect()))
}

/// Judges a function that asks until it gets a valid line, which is the last of `lines`.
pub fn asks_until_valid(
    call: &Call,
    lines: &[&str],
    is_right: impl Fn(&str) -> bool,
    valid: &str,
) -> Option<Flaw> {
    let wanted = Value::from(*lines.last()?);
    let flaw = match call.returned() {
        Err(_) if call.is_still_asking() => {
            let summary = if lines.len() == 1 {
                "it refuses a valid line"
            } else {
                "it keeps asking after a valid line"
            };
            Flaw::new(summary)
                .expected(format!("it returns {wanted}"), "it asks again")
                .hint(format!("Test each new line, and return the first that is {valid}."))
        }
        Err(flaw) => *flaw,
        Ok(returned) => {
            let value = &returned.value;
            let (summary, hint) = match value {
                _ if call.lines_read() == 0 => {
                    ("it does not ask for input", "Read the player's line with input().".into())
                }
                _ if call.lines_read() < lines.len() && call.lines_read() > 1 => (
                    "it stops checking after some invalid lines",
                    format!("Keep asking, in a loop, until the line is {valid}."),
                ),
                _ if call.lines_read() < lines.len() => {
                    ("it accepts an invalid line", format!("Ask again until the line is {valid}."))
                }
                Value::Str(text) if is_right(text) => return None,
                Value::None => (
                    "it returns nothing",
                    "Every way through the function has to end in a return of the line.".into(),
                ),
                _ => (
                    "it does not return the valid line",
                    "Return the line that passed your test, as it was typed.".into(),
                ),
            };
            Flaw::new(summary)
                .expected(format!("it returns {wanted}"), format!("it returns {value}"))
                .hint(hint)
        }
    };
    Some(flaw.given(with_input(lines)))
}

/// The first screen that shows the answer more often than it does in a twin game with another answer.
/// `mentions` counts it in the text of the screen with a given number.
pub fn first_leak(
    screens: &[Screen],
    twin: &[Screen],
    mentions: impl Fn(usize, &str) -> usize,
) -> Option<usize> {
    (0..screens.len().min(twin.len()))
        .find(|&at| mentions(at, &screens[at].text) > mentions(at, &twin[at].text))
}

/// The lines of `text` that tell the player that they found the answer.
pub fn victory_lines(text: &str) -> impl Iterator<Item = &str> {
    const CLAIMS: [&str; 8] = [
        "you won",
        "you've won",
        "you win",
        "congratulations",
        "congrats",
        "you got it",
        "you guessed it",
        "you solved",
    ];
    text.lines().filter(|line| {
        let line = line.to_lowercase();
        CLAIMS.iter().any(|claim| {
            let is_whole =
                |rest: &str| !rest.starts_with(|c: char| c.is_alphabetic() || c == '\'' || c == '\u{2019}');
            let is_said = |before: &str| !before.trim_end().ends_with(char::is_alphabetic);
            line.split_once(claim).is_some_and(|(before, rest)| is_said(before) && is_whole(rest))
        })
    })
}

/// Whether `text` may name its number in words that the grader does not know. It cannot, if the output for
/// some other number has the same words, or if it has no word that they do not all have.
pub fn is_worded_apart<'a>(text: &str, others: impl IntoIterator<Item = &'a String>) -> bool {
    let own = reading::vocabulary(text);
    let others: Vec<_> = others.into_iter().map(|other| reading::vocabulary(other)).collect();
    !others.contains(&own) && others.iter().any(|other| !own.is_subset(other))
}

/// Turns a missing number of turns into a doubt, with the same evidence.
pub fn in_unknown_words(flaw: &mut Flaw) {
    let doubt = Flaw::unread("the number of turns may be in words that the grader cannot read");
    let hint = "The grader reads digits, and numbers in English.";
    *flaw =
        doubt.given(&flaw.finding.given).expected(&flaw.finding.expected, &flaw.finding.actual).hint(hint);
}

/// A line of a terminal as a prompt and the word that was typed after it, if it can be one.
pub fn prompt_and_word(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end();
    let prompt = line.trim_end_matches(char::is_alphabetic);
    let is_prompt = !prompt.trim_end().ends_with(|c: char| c.is_alphanumeric() || ",'\"-[(".contains(c));
    (prompt.len() < line.len() && is_prompt).then(|| (prompt, &line[prompt.len()..]))
}

/// A stand-in's last step.
pub fn returning(print: impl Into<String>, value: Value, changed: Vec<(usize, Value)>) -> Action {
    Action { print: print.into(), then: Then::Return { value, changed } }
}

pub fn asking(print: impl Into<String>) -> Action {
    Action { print: print.into(), then: Then::Ask }
}
