//! Values that a line spells out in single characters: bars, codes and words with hidden letters.

use super::marks::BLANKS;
use super::pieces;

/// Whether `line` has a row of this many of one letter, packed or spaced.
pub fn has_bar_of_letters(line: &str, length: &str) -> bool {
    let words: Vec<String> = pieces::words(line).collect();
    words.chunk_by(|a, b| a == b).any(|run| {
        let letters: Vec<char> = run.concat().chars().collect();
        letters.iter().all(|letter| *letter == letters[0]) && letters.len().to_string() == length
    })
}

/// Whether `line` ends in a long row of single characters, and some of its characters in a row spell `word`.
pub fn is_spaced_out(line: &str, word: &str) -> bool {
    let cells: Vec<&str> = line.split_whitespace().collect();
    let is_all_cells = cells.iter().rev().take(5).all(|cell| cell.chars().count() == 1) && cells.len() >= 5;
    is_all_cells && cells.windows(word.len()).any(|row| row.concat().eq_ignore_ascii_case(word))
}

/// Whether the digits of `line` hold a code such as `1234`, packed or spread out.
pub fn spells_digits(line: &str, code: &str) -> bool {
    let numerals: Vec<&str> = line.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let is_spread = |digits: &[&str]| digits.concat() == code;
    code.len() > 2 && (numerals.contains(&code) || numerals.windows(code.len()).any(is_spread))
}

/// Whether `line` shows a pattern such as `_pp__`, with any one sign for a blank and any layout.
pub fn shows_pattern(line: &str, pattern: &str) -> bool {
    let has_both_cases = pattern.contains(char::is_uppercase) && pattern.contains(char::is_lowercase);
    let fold = |text: &str| if has_both_cases { text.to_string() } else { text.to_lowercase() };
    let (line, pattern) = (fold(&line.replace(" --> ", " ").replace(" -> ", " ")), fold(pattern));
    BLANKS.chars().chain(['-']).filter(|&blank| line.contains(blank)).any(|blank| {
        let kept = line.chars().filter(|&c| c.is_alphanumeric() || c == blank);
        let cells: String = kept.map(|c| if c == blank { '_' } else { c }).collect();
        let is_whole =
            |at: usize| !cells[..at].ends_with('_') && !cells[at + pattern.len()..].starts_with('_');
        cells.match_indices(&pattern).any(|(at, _)| is_whole(at))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_read_with_any_blank_but_not_with_one_too_many() {
        for line in ["_pp__", "Word: - P P - -", "apple -> -pp--", "<-pp-->", "[*][p][p][*][*] (5 lives)"] {
            assert!(shows_pattern(line, "_pp__"), "{line}");
        }
        for line in ["_pp___", "_p_p_", "apple"] {
            assert!(!shows_pattern(line, "_pp__"), "{line}");
        }
    }
}
