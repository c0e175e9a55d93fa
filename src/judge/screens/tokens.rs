//! A line as its numbers, its known labels and what stands between them. `labels.txt` has the labels.

use super::pieces::singular;
use crate::judge::reading;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The labels that name what a number counts, by the first words of their lines in `labels.txt`.
const COUNTED: [&str; 8] = ["turn", "try", "cash", "score", "spin", "life", "record", "left"];
pub const CURRENCIES: [char; 6] = ['$', '\u{20ac}', '\u{a3}', '\u{a5}', '\u{ffe5}', '\u{5143}'];

/// For each word of `labels.txt`, the first word of its line.
static SYNONYMS: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let mut synonyms = FxHashMap::default();
    for line in include_str!("labels.txt").lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        synonyms.extend(words.iter().map(|word| (singular(word), words[0])));
    }
    synonyms
});

/// The one form of a label's word, which is in the singular and in lower case.
pub fn usual_word(word: &str) -> &str {
    SYNONYMS.get(word).copied().unwrap_or(word)
}

/// Whether a number of `line`, with these words before and after it, is plainly an amount of money.
pub fn is_money(line: &str, number: &str, [_, after]: &[Vec<String>; 2]) -> bool {
    let has_sign =
        line.contains(CURRENCIES) && CURRENCIES.iter().any(|sign| line.contains(&format!("{sign}{number}")));
    has_sign || after.first().is_some_and(|word| ["dollar", "euro", "buck"].contains(&word.as_str()))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Label(&'static str),
    Number(u64),
    Currency,
    Word,
    /// A comma, a bar or a line's end: it puts things further apart.
    Gap,
    /// A sentence's end, which no label reaches across.
    End,
}

fn label_in(word: &str) -> Option<&'static str> {
    let word = singular(&word.to_lowercase());
    // Chinese has no spaces between its words.
    let is_part = |known: &&String| known.starts_with(|c| c >= '\u{4e00}') && word.contains(known.as_str());
    let known =
        if word.is_ascii() { None } else { SYNONYMS.keys().filter(is_part).max_by_key(|it| (it.len(), *it)) };
    SYNONYMS.get(known.unwrap_or(&word)).copied().filter(|label| COUNTED.contains(label))
}

pub fn of(text: &str) -> Vec<Token> {
    let mut found: Vec<(usize, Token)> = vec![];
    found.extend(
        reading::numbers_at(text).into_iter().map(|(value, span)| (span.start, Token::Number(value))),
    );
    found.extend(text.match_indices(CURRENCIES).map(|(at, _)| (at, Token::Currency)));
    let mut at = 0;
    for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        if !word.is_empty() {
            found.push((at, label_in(word).map_or(Token::Word, Token::Label)));
        }
        at += piece.len();
    }
    for (at, mark) in text.match_indices(['.', '!', '?', ',', '|', '\u{3002}', '\u{ff01}', '\u{ff0c}']) {
        let next = text[at + mark.len()..].chars().next();
        // A row of dots leads the eye to a value, and one inside a number is part of it.
        let is_leader = mark == "." && (next == Some('.') || text[..at].ends_with('.'));
        let is_in_number = mark.is_ascii() && next.is_some_and(|c| c.is_ascii_digit());
        if !is_leader && !is_in_number {
            found.push((at, if ",|\u{ff0c}".contains(mark) { Token::Gap } else { Token::End }));
        }
    }
    found.sort_by_key(|token| token.0);
    found.dedup_by_key(|token| token.0);
    found.into_iter().map(|token| token.1).chain([Token::Gap]).collect()
}
