//! Reads the number of turns off the last screen of a game that was won.

use super::rules::Expected;
use crate::games::lingo::Reply;
use crate::judge::{play::Screen, reading, sheet::Flaw};
use crate::labs::common::victory_lines;
use crate::text;
use std::collections::BTreeSet;

pub enum Count {
    Right,
    /// It stands in a line like those of other turns, and nothing tells of a win.
    Routine,
    /// It is there, or is 1 and need not be, but one of these other numbers may be what the win gives as its count.
    Disputed(Vec<u64>),
    Wrong,
    /// There are only other numbers, which do not look like a count.
    Unread,
    Missing,
}

/// What the screens of a game, whose last line won it, say of its number of turns.
pub fn read(game: &Expected, screens: &[Screen]) -> Count {
    let ((last, usual), told) = (last_and_usual(screens), told(screens));
    let count = turns(game) as u64;
    // Off by one, with the invalid lines, or without the repeated guesses.
    let different = game.scored().map(|(guess, _)| guess).collect::<BTreeSet<_>>().len() + 1;
    let miscounted = [count - 1, count + 1, game.replies.len() as u64, different as u64];
    let near: Vec<u64> = told.iter().copied().filter(|number| miscounted.contains(number)).collect();
    // "You won in 3 turns" is the count, whatever numbers the lines of every turn hold.
    let miscounts = |line: &&str| !reading::numbers(line).contains(&count) && states_turns(line);
    let claimed: Vec<u64> = victory_lines(last).filter(miscounts).flat_map(reading::numbers).collect();
    // A line that every turn prints can give the count too.
    let is_shown = reading::numbers(last).contains(&count);
    match (told.contains(&count), claimed.is_empty(), near.is_empty()) {
        (true, false, _) => Count::Disputed(claimed),
        (false, false, _) => Count::Wrong,
        (false, _, false) if count == 1 || (is_shown && count > 6) => Count::Disputed(near),
        (false, _, false) if !is_shown => Count::Wrong,
        // "Right away!" says one.
        _ if count == 1 => Count::Right,
        _ if is_shown && is_routine(game, last, &usual) => Count::Routine,
        _ if is_shown => Count::Right,
        _ if told.is_empty() => Count::Missing,
        _ => Count::Unread,
    }
}

/// The numbers in the lines that only the win prints.
pub fn told(screens: &[Screen]) -> Vec<u64> {
    let (last, usual) = last_and_usual(screens);
    reading::numbers(&reading::news(last, &usual).join("\n"))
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
fn is_routine(game: &Expected, text: &str, usual: &str) -> bool {
    let are_marks = |run: &[u8]| {
        let fits = |typed: &[u8]| {
            typed.len() == run.len()
                && run
                    .iter()
                    .zip(typed)
                    .all(|(mark, letter)| *mark == b'-' || mark.eq_ignore_ascii_case(letter))
        };
        run.len() == 1 || game.turns.iter().any(|turn| fits(turn.typed.as_bytes()))
    };
    let frame = |line: &str| {
        let is_mark = |c: &u8| c.is_ascii_alphabetic() || *c == b'-';
        let shape = reading::shape(line);
        let runs = shape.as_bytes().chunk_by(|a, b| is_mark(a) == is_mark(b));
        runs.flat_map(|run| if is_mark(&run[0]) && are_marks(run) { b"_" } else { run }).copied().collect()
    };
    let frames = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).map(frame).collect();
    BTreeSet::<Vec<u8>>::is_subset(&frames(text), &frames(usual))
}
