//! Finds a board that is drawn with any symbols, in any frame.

/// The most characters from one cell to the next, and the most lines from one row to the next.
const WIDEST_CELL: usize = 8;
const TALLEST_ROW: usize = 4;
const MOST_COLUMNS: usize = 120;

/// Whether evenly spaced places of `lines` have one symbol of their own for each symbol of `grid`.
pub fn shows(lines: &[&str], grid: &str) -> bool {
    let rows: Vec<Vec<char>> = grid.lines().map(|row| row.chars().collect()).collect();
    let characters = |line: &&str| line.chars().filter(|c| *c != '\u{fe0f}').take(MOST_COLUMNS).collect();
    let lines: Vec<Vec<char>> = lines.iter().map(characters).collect();
    for top in 0..lines.len() {
        for height in 1..=TALLEST_ROW {
            let theirs: Vec<&Vec<char>> = lines[top..].iter().step_by(height).take(rows.len()).collect();
            let widest = theirs.iter().map(|line| line.len()).max().unwrap_or_default();
            let fits_at = |left| (1..=WIDEST_CELL).any(|width| fits(&rows, &theirs, left, width));
            if theirs.len() == rows.len() && (0..widest).any(fits_at) {
                return true;
            }
        }
    }
    false
}

fn fits(ours: &[Vec<char>], theirs: &[&Vec<char>], left: usize, width: usize) -> bool {
    let mut pairs: Vec<(char, char)> = vec![];
    for (row, line) in ours.iter().zip(theirs) {
        for (column, &cell) in row.iter().enumerate() {
            let at = left + column * width;
            let seen = line.get(at).copied().unwrap_or(' ');
            if width > 1 && is_in_a_word(line, at) {
                return false;
            }
            match pairs.iter().find(|pair| pair.0 == cell || pair.1 == seen) {
                Some(&pair) if pair != (cell, seen) => return false,
                Some(_) => {}
                None => pairs.push((cell, seen)),
            }
        }
    }
    true
}

fn is_in_a_word(line: &[char], at: usize) -> bool {
    let is_other_letter = |place: usize| line.get(place).is_some_and(|c| c.is_alphabetic() && *c != line[at]);
    line.get(at).is_some_and(|c| c.is_alphabetic())
        && (is_other_letter(at + 1) || is_other_letter(at.saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_found_with_any_symbols_but_not_with_a_cell_out_of_place() {
        let is_found = |text: &str| shows(&text.lines().collect::<Vec<_>>(), "P##\n#..");
        for text in ["P # #\n# . .", "  1 2 3\n1|X|O|O|\n +-+-+-+\n2|O| | |", "!! [] []\n[] __ __"] {
            assert!(is_found(text), "{text}");
        }
        for text in ["P # #\n. . #", "P #\n# .\n# .", "# # #\n# . .", "Your turn"] {
            assert!(!is_found(text), "{text}");
        }
    }
}
