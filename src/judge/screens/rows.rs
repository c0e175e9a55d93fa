//! Lists and tables: a row too many, or rows in another order.

use super::comparison::{about, quoted};
use super::seen::Seen;
use super::slots::{Agreement, Slot, Slots, is_stray, key};
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::Flaw;

/// Fewer numbers side by side may be anything, such as a score.
const SHORTEST_LIST: usize = 5;

pub fn judge(screen: &Screen, seen: &Seen, slots: &Slots) -> Option<Flaw> {
    let mut done = vec![];
    for (line, shown) in screen.lines_and_values().filter(|(_, it)| it.is_in_rows && it.is_required()) {
        let Some(slot) = slots.get(line, shown) else { continue };
        if done.contains(&key(line, shown)) {
            continue;
        }
        done.push(key(line, shown));
        let column = screen.lines_and_values().filter(|(other, it)| key(other, it) == key(line, shown));
        let sorted: Vec<_> = column.map(|(_, it)| it).filter(|it| it.is_sorted).collect();
        if let Some(flaw) = extra_row(line, screen, seen, slot).or_else(|| other_order(&sorted, seen, slot)) {
            return Some(about(line, flaw));
        }
    }
    screen.lines.iter().find_map(|line| Some(about(line, longer_list(line, screen, seen)?)))
}

/// A list of numbers on one line, which the program carries on.
fn longer_list(line: &Line, screen: &Screen, seen: &Seen) -> Option<Flaw> {
    let list = line.values.chunk_by(|a, b| a.labels == b.labels).max_by_key(|list| list.len())?;
    if list.len() < SHORTEST_LIST
        || !list.iter().any(Shown::is_required)
        || list.iter().any(|shown| shown.form != Form::Number)
    {
        return None;
    }
    let mut lists =
        seen.lines.iter().flat_map(|line| line.values.chunk_by(|a, b| a.piece.labels == b.piece.labels));
    let extra = lists.find_map(|theirs| {
        let starts_alike = theirs.iter().zip(list).all(|(value, shown)| value.is(shown));
        theirs.get(list.len()).filter(|next| starts_alike && is_stray(next, screen))
    })?;
    let flaw = Flaw::unread(format!("it shows a value too many, in {}", quoted(line)));
    Some(flaw.hint(format!("The solution does not show {} here.", extra.piece.text)))
}

fn extra_row(line: &Line, screen: &Screen, seen: &Seen, slot: &Slot) -> Option<Flaw> {
    let extra = slot.values(seen, Agreement::is_certain).find(|value| is_stray(value, screen))?;
    let summary = format!("it shows a row too many, in {}", quoted(line));
    // A program that always has more there may have a row of its own, such as a total.
    let is_mostly_tidy = slot.tidy.get(&extra.place)?.share() >= 0.6;
    let flaw = if is_mostly_tidy { Flaw::new(summary) } else { Flaw::unread(summary) };
    Some(flaw.hint(format!("The solution does not show {} here.", extra.piece.text)))
}

fn other_order(sorted: &[&Shown], seen: &Seen, slot: &Slot) -> Option<Flaw> {
    let place = slot.values(seen, Agreement::is_certain).next()?.place;
    let row_of = |shown: &&Shown| seen.at(place).position(|value| value.is(shown));
    let mut rows: Vec<usize> = sorted.iter().filter_map(row_of).collect();
    rows.dedup();
    // In a table of numbers, a row's first value may also stand in an earlier row.
    let mut rest = seen.at(place);
    if rows.is_sorted() || sorted.iter().all(|shown| rest.any(|value| value.is(shown))) {
        return None;
    }
    let is_reversed = rows.len() > 3 && rows.iter().rev().is_sorted();
    let summary = "its rows come in another order";
    let flaw = if is_reversed { Flaw::new(summary) } else { Flaw::unread(summary) };
    Some(flaw.hint("The solution sorts these rows."))
}
