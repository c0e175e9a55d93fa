//! Reads the number of turns off the last screen of a game that was won.

use super::rules::Expected;
use crate::games::lingo::Reply;
use crate::grade::{play::Screen, reading, sheet::Flaw};
use crate::labs::common::victory_lines;
use crate::text;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Right,
    /// It stands in a line like those of other turns, and nothing tells of a win.
    Routine,
    Wrong,
    /// There are only other numbers, which do not look like a count.
    Unread,
    Missing,
}

/// What the screens of a game, whose last line won it, say of its number of turns.
pub fn read(game: &Expected, screens: &[Screen]) -> Count {
    let (last, usual) = last_and_usual(screens);
    let told = reading::numbers(&reading::news(last, &usual).join("\n"));
    let count = turns(game) as u64;
    // Off by one, with the invalid lines, or without the repeated guesses.
    let different = game.scored().map(|(guess, _)| guess).collect::<BTreeSet<_>>().len() + 1;
    let miscounted = [count - 1, count + 1, game.replies.len() as u64, different as u64];
    let is_near = told.iter().any(|number| miscounted.contains(number));
    // "You won in 3 turns" is the count, whatever other numbers stand around it.
    let miscounts = |line: &str| !reading::numbers(line).contains(&count) && states_turns(line);
    if victory_lines(last).any(miscounts) {
        return Count::Wrong;
    }
    let is_right = match count {
        _ if told.contains(&count) => true,
        // "Right away!" says one.
        1 => !is_near,
        // A line that every turn prints can give the count, unless the win's own line gives another.
        _ => reading::numbers(last).contains(&count) && !(count > 6 && is_near),
    };
    match is_right {
        true if count > 1 && is_routine(last, &usual) => Count::Routine,
        true => Count::Right,
        false if is_near => Count::Wrong,
        false if told.is_empty() => Count::Missing,
        false => Count::Unread,
    }
}

pub fn flaw(game: &Expected, screens: &[Screen]) -> Option<Flaw> {
    let total = "Show the total number of turns needed to win.";
    let flaw = match read(game, screens) {
        Count::Right => return None,
        Count::Routine => Flaw::unread("the win prints only what other turns print").hint(total),
        Count::Missing => Flaw::new("the win does not show the number of turns").hint(total),
        _ if game.replies.contains(&Reply::NotAWord) => {
            Flaw::new("the count is wrong after an invalid guess").hint("Only a valid guess is a turn.")
        }
        _ => Flaw::new("the number of turns is wrong")
            .hint("Count every valid guess, a repeated one and the winning one too."),
    };
    Some(flaw.expected(text::count(turns(game), "turn"), reading::excerpt(&screens.last()?.text)))
}

/// The words that only the win prints, apart from marks and what was typed.
pub fn wording(game: &Expected, screens: &[Screen]) -> BTreeSet<String> {
    let (last, usual) = last_and_usual(screens);
    let news = reading::news(last, &usual).join("\n").to_ascii_lowercase();
    let is_own = |word: &&str| word.len() > 1 && game.turns.iter().all(|turn| turn.typed != *word);
    reading::words(&news).map(|span| &news[span]).filter(is_own).map(String::from).collect()
}

pub fn turns(game: &Expected) -> usize {
    game.scored().count() + 1
}

pub fn states_turns(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    reading::numbers_at(&line).into_iter().any(|(_, span)| {
        let unit = line[span.end..].trim_start();
        line[..span.start].ends_with(" in ")
            && ["turn", "guess", "tries", "attempt", "move", "round"].iter().any(|it| unit.starts_with(it))
    })
}

/// The text of the last screen, and of those between the opening and that.
fn last_and_usual(screens: &[Screen]) -> (&str, String) {
    let [_, between @ .., last] = screens else { return Default::default() };
    (&last.text, between.iter().flat_map(|screen| [&screen.text, "\n"]).collect())
}

/// Whether each line of `text` is one of `usual`, but for its numbers, marks and guesses.
fn is_routine(text: &str, usual: &str) -> bool {
    let frame = |line: &str| {
        let is_mark = |c: &u8| c.is_ascii_alphabetic() || *c == b'-';
        let shape = reading::shape(line);
        let runs = shape.as_bytes().chunk_by(|a, b| is_mark(a) == is_mark(b));
        runs.flat_map(|run| if is_mark(&run[0]) && [1, 5].contains(&run.len()) { b"_" } else { run })
            .copied()
            .collect()
    };
    let frames = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).map(frame).collect();
    BTreeSet::<Vec<u8>>::is_subset(&frames(text), &frames(usual))
}
