//! Finds two columns of a table that stand under each other's headings.

use super::comparison::about;
use super::pieces::{self, singular};
use super::seen::{Seen, SeenLine};
use super::tokens::usual_word;
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::Flaw;

/// One of the solution's numbers, and the heading above it.
type Cell<'a> = (&'a Shown, String);

pub fn judge(screen: &Screen, seen: &Seen) -> Option<Flaw> {
    let mut heading = None;
    for line in &screen.lines {
        if !line.text.contains(|c: char| c.is_ascii_digit()) {
            heading = if line.text.contains(char::is_alphabetic) { Some(line) } else { heading };
            continue;
        }
        let Some(heading) = heading else { continue };
        let cells = cells(heading, line);
        for (index, left) in cells.iter().enumerate() {
            if let Some(right) = cells[index + 1..].iter().find(|right| are_crossed(left, right, seen)) {
                let hint = format!(
                    "Yours shows {} and {}, each where the other belongs.",
                    left.0.text, right.0.text
                );
                return Some(about(
                    line,
                    Flaw::new("two columns stand under each other's headings").hint(hint),
                ));
            }
        }
    }
    None
}

fn words(text: &str) -> Vec<String> {
    pieces::words(text).map(|word| usual_word(&singular(&word)).to_string()).collect()
}

/// The numbers of a row, if it is one: it has no wording, and the heading has a word for each of its values.
fn cells<'a>(heading: &Line, row: &'a Line) -> Vec<Cell<'a>> {
    let headings = words(&heading.text);
    if row.wording.contains(char::is_alphabetic) || headings.len() != row.values.len() {
        return vec![];
    }
    let cells = row.values.iter().zip(headings);
    cells.filter(|(shown, _)| shown.form == Form::Number && shown.is_required()).collect()
}

/// Whether the program has both headings in one order, and below them both numbers only ever in the other.
fn are_crossed(left: &Cell, right: &Cell, seen: &Seen) -> bool {
    let heading_order = |line: &SeenLine| {
        let words = words(&line.text);
        Some(only_place(&words, |word| *word == left.1)? < only_place(&words, |word| *word == right.1)?)
    };
    let number_order = |line: &SeenLine| {
        let place_of = |shown| only_place(&line.values, |value| value.is_plain() && value.is(shown));
        let (ours, theirs) = (place_of(left.0)?, place_of(right.0)?);
        (ours != theirs).then_some(ours < theirs)
    };
    let mut heading = None;
    let mut agreements = vec![];
    for line in &seen.lines {
        if line.numbers.is_empty() {
            heading = heading_order(line).or(heading);
        } else if heading_order(line).is_none() {
            agreements.extend(heading.zip(number_order(line)).map(|(words, numbers)| words == numbers));
        }
    }
    !agreements.is_empty() && !agreements.contains(&true)
}

fn only_place<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> Option<usize> {
    let first = items.iter().position(&is_wanted)?;
    (items.iter().rposition(&is_wanted) == Some(first)).then_some(first)
}
