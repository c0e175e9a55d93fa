//! What a pasted game of Wheel of Fortune implies. No wheel is assumed.

use super::edition::{Edition, phrase_of};
use super::screens::MENU;
use crate::games::lists;
use crate::games::wheel::{self, Board, Spin};
use crate::judge::{
    PastedGames, pasted, reading,
    screens::marks::{BLANKS, shows_puzzle},
};
use crate::transcript::{Answer, Transcript, Turn};
use anyhow::{Result, ensure};
use std::{cmp::Reverse, collections::BTreeSet};

/// The library's `menu()` asks with this in every program.
const MENU_PROMPT: &str = "Choice:";
/// The most lines of the opening and of the ending that are searched for the phrase.
const MOST_LINES: usize = 60;
/// A smaller number is a turn or a count.
const LEAST_SPIN: u64 = 50;

impl PastedGames for Edition {
    fn input_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        if let Some(choice) = line.trim_start().strip_prefix(MENU_PROMPT) {
            return Some(choice.trim());
        }
        Some(pasted::last_word(line)).filter(|word| wheel::letter(word).is_some())
    }

    /// The longest stretches of the ending whose blank puzzle the opening shows.
    fn answers(&self, opening: &str, turns: &[Turn]) -> Result<Vec<Answer>> {
        let last = &as_one(by_choice(turns).next_back().unwrap_or(turns));
        let opening: Vec<&str> = opening.lines().rev().take(MOST_LINES).collect();
        let mut phrases: BTreeSet<String> = last.shown.lines().take(MOST_LINES).flat_map(stretches).collect();
        // A word of the ending can fit a piece of decoration, but not beside a line that is much more of a puzzle.
        let most_blanks = opening.iter().take(12).map(|line| blanks_in_words(line)).max().unwrap_or(0);
        phrases.retain(|phrase| {
            let ends_game = last.typed == "3" || (last.typed == "2" && lines_up_to(phrase, last).is_some());
            ends_game
                && 2 * phrase.len() > most_blanks
                && opening.iter().any(|line| is_puzzle_of(phrase, line))
        });
        // A message that repeats a typed phrase may add a full stop, so the earlier of the two is taken.
        let size = |phrase: &String| {
            let typed_at = if last.typed == "2" { lines_up_to(phrase, last) } else { None };
            (phrase.matches(char::is_alphabetic).count(), Reverse(typed_at), phrase.len())
        };
        let longest = phrases.iter().map(size).max();
        phrases.retain(|phrase| Some(size(phrase)) == longest);
        ensure!(
            !phrases.is_empty(),
            "nothing at its end fits the first puzzle, so the phrase is unknown; paste the whole game"
        );
        Ok(phrases.into_iter().map(Answer::Phrase).collect())
    }

    /// Adds each spin, and each guess of the phrase.
    fn complete(&self, game: &mut Transcript) -> Vec<String> {
        let mut board = Board::new(phrase_of(game).unwrap_or_default());
        let (mut turns, mut doubts) = (vec![], vec![]);
        let has_letters = by_choice(&game.turns).any(|typed| typed[0].typed == "1" && typed.len() > 1);
        for typed in by_choice(&game.turns) {
            let (choice, line) = (as_one(typed), typed[0].line);
            let amounts = amounts(&typed[0].shown, board.cash);
            let letter = typed
                .iter()
                .enumerate()
                .skip(1)
                .find_map(|(at, turn)| Some((at, wheel::letter(&turn.typed)?)));
            match (&*choice.typed, letter) {
                ("1", Some((at, letter))) => {
                    if amounts.len() != 1 {
                        doubts
                            .push(format!("line {line}: the text does not settle what this spin was worth"));
                    }
                    let amount = amounts.first().copied().unwrap_or(LEAST_SPIN);
                    board.call(letter, amount);
                    turns.push(Turn { spin: Some(Spin::Cash(amount)), ..as_one(&typed[..at]) });
                    turns.push(Turn { typed: letter.into(), ..as_one(&typed[at..]) });
                }
                ("1", None) => {
                    let says_so = reading::mentions(&choice.shown, "bankrupt") > 0;
                    let has_no_spin = amounts.iter().all(|amount| *amount == board.cash);
                    let is_letter =
                        |line: &str| self.input_in(line.trim_end()).and_then(wheel::letter).is_some();
                    let never_asks = has_letters && !choice.shown.lines().any(is_letter);
                    if typed.len() > 1 || !(says_so || has_no_spin || never_asks) {
                        doubts.push(format!(
                            "line {line}: the text does not show which letter was typed after this spin"
                        ));
                    }
                    board.cash = 0;
                    turns.push(Turn { spin: Some(Spin::Bankrupt), ..choice });
                }
                ("2", _) => {
                    // What a wrong guess said does not matter.
                    let right = lines_up_to(&board.phrase, &choice).map(|lines| (lines, &*board.phrase));
                    let (cut, guess) = right.unwrap_or((0, "(a wrong guess)"));
                    let shown = choice.shown.lines().skip(cut).collect::<Vec<_>>().join(
                        "
",
                    );
                    turns.push(Turn { line, ..Turn::typing("2") });
                    turns.push(Turn { shown, line: line + cut, ..Turn::typing(guess) });
                }
                _ => turns.push(choice),
            }
        }
        game.turns = turns;
        doubts
    }
}

/// Each menu choice, with what was typed up to the next.
fn by_choice(turns: &[Turn]) -> impl DoubleEndedIterator<Item = &[Turn]> {
    turns.split_inclusive(|turn| turn.shown.trim_end().ends_with(MENU_PROMPT))
}

/// The first turn, with the others as part of its text.
fn as_one(turns: &[Turn]) -> Turn {
    let later: String = turns[1..].iter().map(|turn| format!("{}\n{}", turn.typed, turn.shown)).collect();
    Turn { shown: turns[0].shown.clone() + &later, ..turns[0].clone() }
}

/// The parts of a line that could be a whole phrase.
fn stretches(line: &str) -> Vec<String> {
    let is_in_word = |at: usize| {
        line[..at].ends_with(char::is_alphanumeric) && line[at..].starts_with(char::is_alphanumeric)
    };
    let places = line.char_indices().map(|(at, _)| at).chain([line.len()]);
    let edges: Vec<usize> = places.filter(|&at| !is_in_word(at)).take(100).collect();
    let is_whole = |part: &&str| {
        let is_balanced = part.matches('(').count() == part.matches(')').count()
            && part.matches('"').count().is_multiple_of(2);
        let is_ended = part.ends_with(|c: char| c.is_alphanumeric() || ".!?%')\"".contains(c));
        part.starts_with(char::is_alphanumeric) && !part.contains("--") && is_balanced && is_ended
    };
    let parts = edges.iter().flat_map(|&start| edges.iter().filter_map(move |&end| line.get(start..end)));
    parts.filter(is_whole).filter_map(|part| lists::phrase(part).ok()).collect()
}

/// Whether `line` shows the phrase's blank puzzle, and not just a part of a longer one.
fn is_puzzle_of(phrase: &str, line: &str) -> bool {
    // Beside dashes, dots and stars are decoration.
    let bare = line.replace(|c| line.contains('-') && BLANKS.contains(c), " ");
    // A faulty program may hide more than the letters.
    let all_hidden = phrase.contains(' ').then(|| phrase.replace(|c| c != ' ', "-"));
    [wheel::puzzle(phrase, "")].into_iter().chain(all_hidden).any(|puzzle| {
        let is_part =
            || [format!("-{puzzle}"), format!("{puzzle}-")].iter().any(|it| shows_puzzle(&bare, it));
        shows_puzzle(line, &puzzle) && !is_part()
    })
}

/// The dashes of a line that has runs of them as unequal as words are.
fn blanks_in_words(line: &str) -> usize {
    let runs: Vec<usize> =
        line.split(' ').map(|word| word.matches('-').count()).filter(|&run| run > 1).collect();
    let is_like_words = runs.iter().any(|&run| run != runs[0]) && runs.iter().all(|&run| run < 16);
    if is_like_words { runs.iter().sum() } else { 0 }
}

/// What a spin may have been worth. Beside another number, the player's cash is only the cash.
fn amounts(text: &str, cash: u64) -> Vec<u64> {
    let text = MENU.iter().fold(text.to_string(), |text, line| text.replace(line, ""));
    let numbers = reading::numerals(&text)
        .into_iter()
        .filter_map(|span| reading::numbers(&text[span]).first().copied());
    let mut amounts: Vec<u64> =
        numbers.filter(|amount| (LEAST_SPIN..=Spin::MAX as u64).contains(amount)).collect();
    amounts.sort_unstable();
    amounts.dedup();
    if amounts.len() > 1 {
        amounts.retain(|&amount| amount != cash);
    }
    amounts
}

/// If the phrase was typed after this choice, the number of lines up to it.
fn lines_up_to(phrase: &str, choice: &Turn) -> Option<usize> {
    let is_typed = |line: &str| {
        let line = deunicode::deunicode(line.trim_end()).to_lowercase();
        line.strip_suffix(phrase).is_some_and(|prompt| !prompt.ends_with(char::is_alphanumeric))
    };
    // It is typed before anything else can show it, on one of the first lines.
    let first_lines = if choice.shown.contains(MENU_PROMPT) { 1 } else { 4 };
    let said = choice.shown.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    said.take(first_lines).find(|(_, line)| is_typed(line)).map(|(index, _)| index + 1)
}
