//! Finds the puzzle, the turn and the cash in a program's output, however they are worded.

use crate::judge::{reading, sheet::Flaw};
use std::ops::Range;

/// What the library's `menu()` prints. Its numbers are not the program's.
const MENU: [&str; 3] = ["1. Spin wheel", "2. Guess phrase", "3. Quit"];
/// What a program may draw a hidden letter with.
const BLANKS: &str = "_*?#.■□▢▣▪▫▮▯█░▒▓•·●○◻◼⬜⬛🟦🟩";
const NO_CASH: [&str; 7] = ["no", "none", "nothing", "nil", "broke", "empty", "penniless"];
const TURN_LABELS: [&str; 12] = [
    "turn", "turns", "round", "rounds", "move", "moves", "try", "tries", "attempt", "attempts", "guesses",
    "spins",
];
const CASH_LABELS: [&str; 14] = [
    "$", "cash", "money", "dollar", "dollars", "bank", "balance", "winnings", "prize", "bucks", "wallet",
    "earnings", "score", "points",
];
/// The most words between a label and a number that it wrongly names. A right reading may reach further.
const REACH: usize = 8;

pub fn without_menu(text: &str) -> String {
    MENU.iter().fold(text.into(), |text, line| text.replace(line, ""))
}

pub fn shows_puzzle(text: &str, puzzle: &str) -> bool {
    let shows = |is_blank: &dyn Fn(char) -> bool| {
        let same = |wanted: char, seen: char| {
            wanted.eq_ignore_ascii_case(&seen) || (wanted == '-' && is_blank(seen))
        };
        reading::spelled(text, puzzle, same) > 0
    };
    shows(&reading::is_dash)
        || BLANKS.chars().any(|blank| text.contains(blank) && shows(&|seen| seen == blank))
}

pub fn shows_cash(text: &str, cash: u64) -> bool {
    let says_none = || {
        reading::words(text)
            .any(|span| NO_CASH.iter().any(|word| word.eq_ignore_ascii_case(&text[span.clone()])))
    };
    reading::numbers(text).contains(&cash) || (cash == 0 && says_none())
}

/// What is wrong with a summary that should show one of `turns`, and `cash`.
pub fn unshown_score(text: &str, turns: &[u64], cash: u64) -> Option<Flaw> {
    let numbers = reading::numbers(text);
    let summary = match turns.iter().find(|turn| numbers.contains(turn)) {
        None => "the win does not show the right number of turns",
        Some(_) if !shows_cash(text, cash) => "the win does not show the right cash",
        Some(&turn) if are_swapped(text, turn, cash) => {
            "the win has the turns and the cash the wrong way round"
        }
        Some(_) => return None,
    };
    Some(Flaw::new(summary).expected(score(turns[0], cash), reading::excerpt(text)))
}

pub fn score(turns: u64, cash: u64) -> String {
    format!("{} and ${cash}", crate::text::count(turns as usize, "turn"))
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    TurnLabel,
    CashLabel,
    Turn,
    Cash,
    Word,
    /// A comma, a bar or a line's end: it puts things further apart.
    Gap,
    /// A sentence's end, which no label reaches across.
    End,
}

/// Whether the labels call the turn cash and the cash a turn, and no reading of them makes both right.
pub fn are_swapped(text: &str, turn: u64, cash: u64) -> bool {
    if turn == cash || cash == 0 {
        return false;
    }
    let tokens = tokens(text, turn, cash);
    let all = |wanted: Token| tokens.iter().enumerate().filter(move |it| *it.1 == wanted).map(|it| it.0);
    // Every label with a number that it could belong to, and how far apart they are.
    let links = |label: Token, number: Token| -> Vec<(usize, usize)> {
        let is_near = |&(a, b): &(usize, usize)| {
            let is_right = (label == Token::TurnLabel) == (number == Token::Turn);
            a.abs_diff(b) <= if is_right { 3 * REACH } else { REACH }
                && !tokens[a.min(b)..a.max(b)].contains(&Token::End)
        };
        all(label).take(50).flat_map(|a| all(number).take(50).map(move |b| (a, b))).filter(is_near).collect()
    };
    // The best of a reading: both labels in the order of their numbers, and the nearest single label.
    let reading = |of_turn: Token, of_cash: Token| {
        let (turns, cashes) = (links(Token::TurnLabel, of_turn), links(Token::CashLabel, of_cash));
        let has_both = turns.iter().any(|a| cashes.iter().any(|b| (a.0 < b.0) == (a.1 < b.1)));
        (has_both, turns.iter().chain(&cashes).map(|(a, b)| a.abs_diff(*b)).min().unwrap_or(usize::MAX))
    };
    let (right, wrong) = (reading(Token::Turn, Token::Cash), reading(Token::Cash, Token::Turn));
    let has_sign = |value: u64| {
        let is_signed =
            |span: &Range<usize>| text[..span.start].ends_with('$') || text[span.end..].starts_with('$');
        reading::numbers_at(text).iter().any(|(number, span)| *number == value && is_signed(span))
    };
    if has_sign(turn) != has_sign(cash) {
        return has_sign(turn);
    }
    !right.0 && ((wrong.0 && (wrong.1 == 1 || right.1 > 1)) || (wrong.1 == 1 && right.1 > 2))
}

fn tokens(text: &str, turn: u64, cash: u64) -> Vec<Token> {
    let is_among = |labels: &[&str], word: &str| labels.iter().any(|label| label.eq_ignore_ascii_case(word));
    let mut found: Vec<(usize, Token)> = vec![];
    let numbers = reading::numbers_at(text);
    for (value, span) in &numbers {
        found.push((
            span.start,
            if *value == turn {
                Token::Turn
            } else if *value == cash {
                Token::Cash
            } else {
                Token::Word
            },
        ));
    }
    for span in reading::words(text).chain(text.match_indices('$').map(|(at, _)| at..at + 1)) {
        let word = &text[span.clone()];
        let label = if is_among(&TURN_LABELS, word) {
            Token::TurnLabel
        } else if is_among(&CASH_LABELS, word) {
            Token::CashLabel
        } else {
            Token::Word
        };
        found.push((span.start, label));
    }
    for (at, mark) in text.match_indices(['.', '!', '?', ',', '|', '\n']) {
        let next = text[at + 1..].chars().next();
        // A row of dots leads the eye to a value, and one inside a number is part of it.
        let is_leader = mark == "." && (next == Some('.') || text[..at].ends_with('.'));
        if mark == "\n" || !(is_leader || next.is_some_and(|c| c.is_ascii_digit())) {
            found.push((at, if ".!?".contains(mark) { Token::End } else { Token::Gap }));
        }
    }
    found.sort_by_key(|token| token.0);
    found.dedup_by_key(|token| token.0);
    found.into_iter().map(|token| token.1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_numbers_are_swapped_only_if_no_reading_makes_them_right() {
        for layout in [
            "Turn: T  Cash: C",
            "Cash: C\nTurn: T",
            "T turns, C dollars",
            "after T turns and with $C cash!",
            "Turn Cash\nT C",
            "Turns\nT\nMoney\nC",
            "C dollars on turn T",
            "Round ...... T\nBank ....... C",
            "It took T turns to make C",
        ] {
            let show = |turn: &str, cash: &str| {
                let fill = |piece: &str| match piece.trim_start_matches('$').trim_end() {
                    "T" => piece.replace('T', turn),
                    "C" => piece.replace('C', cash),
                    _ => piece.into(),
                };
                layout.split_inclusive([' ', '\n']).map(fill).collect::<String>()
            };
            assert!(!are_swapped(&show("7", "1400"), 7, 1400), "{layout}");
            assert!(are_swapped(&show("1400", "7"), 7, 1400), "{layout}");
        }
        for text in [
            "7 1400",
            "Your turn! 1400 | 7",
            "Cash in! You took 7 turns and won 1400",
            "You won 1400 turn 7",
            "| HIDDEN | CASH | TURN | CALLED |\n| 7 | 1,400 | 7 | 6 |",
        ] {
            assert!(!are_swapped(text, 7, 1400), "{text}");
        }
    }

    #[test]
    fn a_puzzle_is_found_in_any_layout() {
        for text in ["Puzzle: n- ---!", "N -   - - - !", "[n][-][ ][-][-][-][!]", "n _   _ _ _ !", "n-\n---!"]
        {
            assert!(shows_puzzle(text, "n- ---!"), "{text}");
        }
        for text in ["-- ---!", "no ---!", "n- --!", "n----!"] {
            assert!(!shows_puzzle(text, "n- ---!"), "{text}");
        }
    }
}
