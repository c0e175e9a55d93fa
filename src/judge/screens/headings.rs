//! Finds two columns of a table that stand under each other's headings.

use super::Comparison;
use super::comparison::about;
use super::pieces::{self, singular};
use super::seen::{Seen, SeenLine};
use super::slots::Tally;
use super::tokens::usual_word;
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::Flaw;
use rustc_hash::FxHashMap;

/// One of the solution's numbers, and the heading above it.
type Cell<'a> = (&'a Shown, String);

/// For each pair of the solution's headings, how often the program has their numbers the other way round.
pub struct Headings(FxHashMap<[String; 2], Tally>);

impl Headings {
    pub fn learn(comparisons: &[Comparison]) -> Headings {
        let mut crossings: FxHashMap<[String; 2], Tally> = FxHashMap::default();
        for (_, screen, seen) in comparisons.iter().flat_map(Comparison::pairs) {
            for (_, cells) in pairs(screen) {
                if let Some(is_crossed) = are_crossed(&cells, seen) {
                    crossings.entry(cells.map(|cell| cell.1)).or_default().add(is_crossed);
                }
            }
        }
        // In one row it may be chance, since other rows and columns can hold the same numbers.
        crossings.retain(|_, tally| tally.is_steady());
        Headings(crossings)
    }

    pub fn judge(&self, screen: &Screen) -> Option<Flaw> {
        if self.0.is_empty() {
            return None;
        }
        let is_swapped = |cells: &[Cell; 2]| self.0.contains_key(&cells.clone().map(|cell| cell.1));
        let (line, [left, right]) = pairs(screen).into_iter().find(|(_, cells)| is_swapped(cells))?;
        let hint = format!("Yours shows {} and {}, each where the other belongs.", left.0.text, right.0.text);
        Some(about(line, Flaw::new("two columns stand under each other's headings").hint(hint)))
    }
}

fn words(text: &str) -> Vec<String> {
    pieces::words(text).map(|word| usual_word(&singular(&word)).to_string()).collect()
}

/// Each pair of different numbers in a row of a table, the left one first.
fn pairs(screen: &Screen) -> Vec<(&Line, [Cell<'_>; 2])> {
    let (mut found, mut heading) = (vec![], None);
    for line in &screen.lines {
        if line.wording.contains(char::is_alphabetic) {
            heading = Some(line);
            continue;
        }
        let cells = heading.map_or(vec![], |heading| cells(heading, line));
        for (index, left) in cells.iter().enumerate() {
            let others = cells[index + 1..].iter().filter(|right| right.0.text != left.0.text);
            found.extend(others.map(|right| (line, [left.clone(), right.clone()])));
        }
    }
    found
}

/// The numbers of a row, if the heading has one word for each of its values.
fn cells<'a>(heading: &Line, row: &'a Line) -> Vec<Cell<'a>> {
    let headings = words(&heading.text);
    if headings.len() != row.values.len() {
        return vec![];
    }
    let cells = row.values.iter().zip(headings);
    cells.filter(|(shown, _)| shown.form == Form::Number && shown.is_required()).collect()
}

/// If the program has both headings on one line and both numbers on a later one: whether their orders differ.
fn are_crossed([left, right]: &[Cell; 2], seen: &Seen) -> Option<bool> {
    let heading_order = |line: &SeenLine| {
        let words = words(&line.text);
        Some(only_place(&words, |word| *word == left.1)? < only_place(&words, |word| *word == right.1)?)
    };
    let number_order = |line: &SeenLine| {
        let place_of = |shown| only_place(&line.values, |value| value.is_plain() && value.is(shown));
        let (first, second) = (place_of(left.0)?, place_of(right.0)?);
        (first != second).then_some(first < second)
    };
    let mut heading = None;
    for line in &seen.lines {
        if line.numbers.is_empty() {
            heading = heading_order(line).or(heading);
        } else if let (Some(words), Some(numbers), None) = (heading, number_order(line), heading_order(line))
        {
            return Some(words != numbers);
        }
    }
    None
}

fn only_place<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> Option<usize> {
    let first = items.iter().position(&is_wanted)?;
    (items.iter().rposition(&is_wanted) == Some(first)).then_some(first)
}
