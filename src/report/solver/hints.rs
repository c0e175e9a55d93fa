//! Advice on a game in progress, and the review of a finished one.

use super::{columns, legend, summary};
use crate::{
    games::any_length::Word,
    solver::{Contradiction, Measures, Name, Turn},
    text::count,
};

/// A next guess, with the mean guesses from here if a search found that.
pub struct Advice {
    pub guess: Word,
    pub mean: Option<f64>,
}

/// How many words fit, and at most `listed` of them.
pub fn words_left(secrets: &[Word], listed: usize) -> String {
    let verb = if secrets.len() == 1 { "fits" } else { "fit" };
    format!("{} {verb}:\n{}", count(secrets.len(), "word"), columns::words("  ", secrets, listed))
}

pub fn next_guesses(advice: &[Advice], secrets: &[Word], strategy: Name, standing: &str) -> String {
    let mean = advice.iter().any(|advice| advice.mean.is_some()).then_some(">guesses to go");
    let heads: Vec<_> =
        ["guess"].into_iter().chain(summary::MEASURES).chain(mean).chain(["may win"]).collect();
    let row = |advice: &Advice| {
        let measures = Measures::of(advice.guess, secrets);
        let mut row = [vec![advice.guess.into()], summary::measures(&measures)].concat();
        row.extend(advice.mean.map(|mean| format!("{mean:.4}")));
        row.push(if measures.may_win { "yes" } else { "no" }.into());
        row
    };
    let table = columns::table(&heads, &advice.iter().map(row).collect::<Vec<_>>());
    let best = advice.first().map(|advice| suggestion(advice.guess, secrets)).unwrap_or_default();
    format!(
        "\nThe best next guesses by the {strategy} strategy, {standing}:\n{table}{}\n{best}",
        legend::of(&heads)
    )
}

/// A guess, and in one line why it is good.
pub fn suggestion(guess: Word, secrets: &[Word]) -> String {
    if secrets == [guess] {
        return format!("Try {guess}: it is the only word left.\n");
    }
    let Measures { parts, largest, may_win, .. } = Measures::of(guess, secrets);
    let (words, groups) = (count(secrets.len(), "word"), count(parts, "group"));
    let verb = if largest == 1 { "is" } else { "are" };
    let chance = if may_win { " It may win." } else { "" };
    format!("Try {guess}: it splits the {words} into {groups}; at worst {largest} {verb} left.{chance}\n")
}

pub fn found(secret: Word, turns: usize) -> String {
    format!("{secret} was found in {}.\n", count(turns, "guess"))
}

pub fn contradiction(Contradiction { turns, by_the_rules }: &Contradiction) -> String {
    let mut named: Vec<_> =
        turns.iter().map(|&(guess, status)| format!("{guess}={}", status.written(guess))).collect();
    let last = named.pop().unwrap_or_default();
    let others = named.join(", ");
    let cause = match (named.len(), by_the_rules) {
        (0, true) => format!("{last} is a status that no secret can give."),
        (0, false) => format!("no word in the list gives {last}."),
        (_, true) => format!("{others} and {last} contradict each other."),
        (1, false) => format!("{others} and {last} contradict each other for every word in the list."),
        (_, false) => format!("{others} and {last} cannot all hold for a word in the list."),
    };
    let list =
        if *by_the_rules { "" } else { "\nIf they are right, give the game's own list with --words FILE." };
    format!(
        "No word fits: {cause}\nCheck the marks: a capital is in its place, a small letter is elsewhere, a dash is \
         neither.{list}\n"
    )
}

/// One turn of a recorded game, beside the solver's choice in the same position.
pub struct Reviewed {
    pub turn: Turn,
    /// The words that fitted before the turn.
    pub secrets: Vec<Word>,
    pub left: usize,
    pub solver: Option<Word>,
}

pub fn review(turns: &[Reviewed], secret: Word, strategy: Name, is_proved: bool) -> String {
    let standing = if is_proved { "proved" } else { "not proved" };
    let row = |(index, Reviewed { turn: (guess, status), secrets, left, solver }): (usize, &Reviewed)| {
        let expected = |guess| format!("{:.1}", Measures::of(guess, secrets).expected_size);
        vec![
            (index + 1).to_string(),
            secrets.len().to_string(),
            guess.to_string(),
            status.written(*guess),
            expected(*guess),
            left.to_string(),
            solver.map_or("-".into(), String::from),
            solver.map_or("-".into(), expected),
        ]
    };
    let heads = [">turn", ">words", "played", "status", ">expected", ">left", "solver", ">expected"];
    format!(
        "The secret was {secret}. The solver plays the {strategy} strategy, {standing} optimal.\n\n{}{}",
        columns::table(&heads, &turns.iter().enumerate().map(row).collect::<Vec<_>>()),
        legend::of(&heads)
    )
}
