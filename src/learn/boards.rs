//! Finds what the solution draws with single characters: boards of marks, and words with hidden letters.

use super::printed::{Origin, Printed};
use crate::judge::screens::pieces;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

const BLANKS: &str = "_-*?.";
const MOST_MARKS: usize = 4;

/// The stretches of two or more lines that could be a board with these marks.
pub fn stretches(lines: &[Printed], marks: &str) -> Vec<(Range<usize>, String)> {
    let rows: Vec<Option<String>> =
        lines.iter().map(|line| pieces::marks_of_row(&line.text, marks)).collect();
    let (mut found, mut start) = (vec![], 0);
    for stretch in rows.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let rows: Vec<String> = stretch.iter().flatten().cloned().collect();
        if rows.len() > 1 {
            found.push((start..start + rows.len(), pieces::board(&rows)));
        }
        start += stretch.len();
    }
    found
}

/// The letters, in upper case, that come and go on a board. The label of a row is always there.
pub fn marks(screens: &[Vec<Printed>], literals: &[String]) -> String {
    let letters = literals.iter().filter_map(|text| text.trim().to_uppercase().parse::<char>().ok());
    let mut letters: Vec<char> = letters.filter(|letter| letter.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    let all: String = letters.iter().collect();
    let mut boards: FxHashSet<String> =
        screens.iter().flat_map(|lines| stretches(lines, &all)).map(|it| it.1).collect();
    boards.remove("");
    letters.retain(|&letter| {
        let counts: FxHashSet<usize> = boards.iter().map(|board| board.matches(letter).count()).collect();
        counts.len() > 1
    });
    if boards.len() > 3 && letters.len() <= MOST_MARKS {
        letters.into_iter().collect()
    } else {
        String::new()
    }
}

/// Where a line has a word with hidden letters, and that word with `_` for each blank.
pub fn pattern(line: &str, blank: char) -> Option<(Range<usize>, String)> {
    let mut words = vec![];
    let mut at = 0;
    for word in line.split(' ') {
        if !word.is_empty() {
            words.push((at..at + word.len(), word));
        }
        at += word.len() + 1;
    }
    let is_cell = |c: &char| c.is_alphanumeric() || *c == blank;
    let is_single = |word: &str| word.chars().filter(is_cell).count() == 1 && !word.ends_with(':');
    let mut first = words.iter().position(|(_, word)| word.contains(blank))?;
    let mut last = words.iter().rposition(|(_, word)| word.contains(blank))?;
    if is_single(words[first].1) {
        // `[a]` goes on from `[_]`, but `(6` does not go on from `_`.
        let opening = |word: &str| word.chars().take_while(|c| !is_cell(c)).count();
        let goes_on = |word: &str| is_single(word) && opening(word) == opening(words[last].1);
        let before = words[..first].iter().rev().take_while(|(_, word)| is_single(word)).count();
        let after = words[last + 1..].iter().take_while(|(_, word)| goes_on(word)).count();
        first -= before;
        last += after;
    }
    let span = words[first].0.start..words[last].0.end;
    let cells = line[span.clone()].chars().filter(is_cell).map(|c| if c == blank { '_' } else { c });
    Some((span, cells.collect()))
}

/// For each place that prints such a word, its blank: the word is mostly blank at times, and its letters move.
pub fn blanks(screens: &[Vec<Printed>]) -> FxHashMap<Origin, char> {
    let mut found = FxHashMap::default();
    for blank in BLANKS.chars() {
        let mut patterns: FxHashMap<Origin, FxHashSet<String>> = FxHashMap::default();
        for line in screens.iter().flatten() {
            patterns.entry(line.origin).or_default().extend(pattern(&line.text, blank).map(|it| it.1));
        }
        for (origin, seen) in patterns {
            let is_mixed = |it: &&String| it.starts_with('_') && it.contains(char::is_alphabetic);
            if seen.iter().any(|it| it.contains("___")) && seen.iter().filter(is_mixed).count() > 2 {
                found.entry(origin).or_insert(blank);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_found_packed_or_spaced() {
        for line in ["Word: _pp_e", "Guess a word: _ p p _ e  (6 lives)"] {
            assert_eq!(pattern(line, '_').unwrap().1, "_pp_e", "{line}");
        }
        assert_eq!(pattern("a-- cat -at", '-').unwrap().1, "a__cat_at");
        assert!(pattern("Word: apple", '_').is_none());
    }
}
