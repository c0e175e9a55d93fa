//! Finds the boards that the solution draws with symbols, such as `#` and `.`, for which a program may have others.

use super::printed::Printed;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

const MOST_SYMBOLS: usize = 5;
const FEWEST_BOARDS: usize = 4;

/// Where the cells are in what one line of the solution prints.
pub struct Grid {
    height: usize,
    rows: Vec<usize>,
    columns: Vec<usize>,
}

type Drawing = Vec<Vec<char>>;

/// The runs of lines that come from one line of the solution each.
pub fn runs(lines: &[Printed]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = vec![];
    for run in lines.chunk_by(|a, b| a.origin.0 == b.origin.0) {
        let start = found.last().map_or(0, |last| last.end);
        found.push(start..start + run.len());
    }
    found
}

fn drawing(lines: &[Printed]) -> Drawing {
    lines.iter().map(|line| line.text.chars().collect()).collect()
}

/// The grid of each line of the solution that draws one. A picture that `is_literal` is no board.
pub fn learn(screens: &[Vec<Printed>], is_literal: impl Fn(&Printed) -> bool) -> FxHashMap<usize, Grid> {
    let mut drawings: FxHashMap<usize, FxHashSet<Drawing>> = FxHashMap::default();
    for lines in screens {
        for run in runs(lines).into_iter().map(|run| &lines[run]) {
            if !run.iter().all(&is_literal) {
                drawings.entry(run[0].origin.0).or_default().insert(drawing(run));
            }
        }
    }
    let grid_of = |(line, drawings)| Some((line, Grid::of(&Vec::from_iter(drawings))?));
    drawings.into_iter().filter_map(grid_of).collect()
}

/// The evenly spaced places that hold all of `places`.
fn evenly_spaced(places: &[usize]) -> Option<Vec<usize>> {
    let step = places.windows(2).map(|pair| pair[1] - pair[0]).min()?;
    let all: Vec<usize> = (places[0]..=places[places.len() - 1]).step_by(step).collect();
    places.iter().all(|place| all.contains(place)).then_some(all)
}

impl Grid {
    /// The cells are what differs from one drawing to the next.
    fn of(drawings: &[Drawing]) -> Option<Grid> {
        let (height, width) = (drawings[0].len(), drawings[0][0].len());
        let is_same_size = |it: &Drawing| it.len() == height && it.iter().all(|row| row.len() == width);
        if drawings.len() < FEWEST_BOARDS || !drawings.iter().all(is_same_size) {
            return None;
        }
        let varies =
            |row: usize, column: usize| drawings.iter().any(|it| it[row][column] != drawings[0][row][column]);
        let rows: Vec<usize> =
            (0..height).filter(|&row| (0..width).any(|column| varies(row, column))).collect();
        let columns: Vec<usize> =
            (0..width).filter(|&column| rows.iter().any(|&row| varies(row, column))).collect();
        let grid = Grid { height, rows: evenly_spaced(&rows)?, columns: evenly_spaced(&columns)? };
        let symbols: FxHashSet<char> = drawings.iter().flat_map(|it| grid.cells(it)).flatten().collect();
        let has_signs = symbols.iter().any(|symbol| !symbol.is_alphanumeric() && *symbol != ' ');
        (has_signs && symbols.len() <= MOST_SYMBOLS && !symbols.iter().any(char::is_ascii_digit))
            .then_some(grid)
    }

    fn cells(&self, drawing: &Drawing) -> Drawing {
        let cells_of =
            |row: &usize| self.columns.iter().filter_map(|&at| drawing[*row].get(at).copied()).collect();
        self.rows.iter().map(cells_of).collect()
    }

    /// The cells of a run of lines, one row on each line.
    pub fn read(&self, run: &[Printed]) -> Option<String> {
        if run.len() != self.height {
            return None;
        }
        Some(self.cells(&drawing(run)).into_iter().map(String::from_iter).collect::<Vec<_>>().join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(text: &str) -> Vec<Printed> {
        text.lines().map(|line| Printed { text: line.into(), origin: (7, 0), is_prompt: false }).collect()
    }

    #[test]
    fn the_cells_are_found_inside_a_frame() {
        let boards = ["1|#|.|\n2|.|.|", "1|.|#|\n2|.|.|", "1|.|.|\n2|#|.|", "1|.|.|\n2|.|#|"].map(printed);
        assert_eq!(learn(&boards, |_| false)[&7].read(&boards[1]).unwrap(), ".#\n..");
        assert!(learn(&boards, |_| true).is_empty());
        let bars = ["a *\nb **", "a **\nb *", "a ***\nb *", "a *\nb ***"].map(printed);
        assert!(learn(&bars, |_| false).is_empty());
    }
}
