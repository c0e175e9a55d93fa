//! Reads the `item` and `value` cells of an override.

use super::change::Change;
use crate::{
    marks::columns::Column,
    sites::{
        dates::Clock,
        spreadsheet::{key, number},
        timing::{self, DAY},
    },
    text,
    verdict::cents,
};

/// What the `item` cell may name besides an item or a paper part.
#[derive(Clone, Copy)]
enum Kind {
    Total,
    Comment,
    Excused,
    Extension,
    Late,
    Partner,
    File,
    Id,
}

const KINDS: [&str; 8] = ["total", "comment", "excused", "extension", "late", "partner", "file", "id"];

fn kind(item: &str) -> Option<Kind> {
    Some(match key(item).as_str() {
        "total" | "score" => Kind::Total,
        "comment" => Kind::Comment,
        "excused" | "excuse" => Kind::Excused,
        "extension" => Kind::Extension,
        "late" | "dayslate" => Kind::Late,
        "partner" => Kind::Partner,
        "file" => Kind::File,
        "id" => Kind::Id,
        _ => return None,
    })
}

fn column<'a>(item: &str, columns: &'a [Column]) -> Option<&'a Column> {
    let name = item.trim_end_matches("()");
    let exact = columns.iter().find(|column| column.name == name);
    let by_name = columns.iter().find(|column| key(&column.name) == key(name));
    exact.or(by_name).or(columns.iter().find(|column| key(&column.label) == key(name)))
}

pub fn is_item(item: &str, columns: &[Column]) -> bool {
    kind(item).is_some() || column(item, columns).is_some()
}

/// A lab's function may be called `total` or `id`. Then `total()` is the function and `[total]` is the kind.
pub fn change(item: &str, value: &str, columns: &[Column], clock: &Clock) -> Result<Change, String> {
    match (column(item, columns), kind(item)) {
        (Some(column), None) => mark(column, value),
        (Some(column), Some(_)) if item.ends_with("()") => mark(column, value),
        (None, Some(kind)) => other(kind, value, columns, clock),
        (Some(_), Some(kind)) if item.starts_with('[') => other(kind, value, columns, clock),
        (Some(column), Some(_)) if column.on_paper => mark(column, value),
        (Some(_), Some(kind)) if Points::read(value).is_none() => other(kind, value, columns, clock),
        (Some(column), Some(_)) => Err(format!(
            "\"{item}\" is both a function of this lab and a kind of override; write {}() for the function, or [{item}] for the other",
            column.label
        )),
        (None, None) => {
            let names = || columns.iter().map(|column| column.name.as_str()).chain(KINDS);
            let hint =
                text::closest(item, names()).map_or(String::new(), |name| format!(" (did you mean {name}?)"));
            let names = names().collect::<Vec<_>>().join(", ");
            Err(format!(
                "\"{item}\" is not an item{hint}. There are {names}; the setting paper.parts adds more"
            ))
        }
    }
}

/// `8`, `8/10` as on paper, or `+2`.
struct Points {
    amount: f64,
    out_of: Option<f64>,
    is_signed: bool,
}

impl Points {
    fn read(value: &str) -> Option<Points> {
        // A spreadsheet keeps a plus sign only after an apostrophe, and a word processor has its own minus.
        let value = value.trim_start_matches('\'').replace(['\u{2212}', '\u{2013}'], "-");
        let (amount, out_of) = match value.split_once('/') {
            Some((amount, out_of)) => (amount, Some(number(out_of)?)),
            None => (value.as_str(), None),
        };
        Some(Points { amount: cents(number(amount)?), out_of, is_signed: value.starts_with(['+', '-']) })
    }

    /// `value`, if it is out of `full` and no further from zero than `most`.
    fn within(what: &str, value: &str, full: f64, most: f64) -> Result<Points, String> {
        match Points::read(value) {
            Some(points) if points.amount.abs() <= most && points.out_of.is_none_or(|it| it == full) => {
                Ok(points)
            }
            _ => {
                Err(format!("{what} takes points from 0 to {full}, or a change such as +2, not \"{value}\""))
            }
        }
    }
}

fn mark(column: &Column, value: &str) -> Result<Change, String> {
    let points = Points::within(&column.name, value, column.max_points, column.max_points)?;
    let item = column.name.clone();
    if points.is_signed {
        return Ok(Change::Adjust { item: Some(item), points: points.amount });
    }
    Ok(Change::Points { item, points: points.amount })
}

fn other(kind: Kind, value: &str, columns: &[Column], clock: &Clock) -> Result<Change, String> {
    match kind {
        Kind::Total => {
            let full = cents(columns.iter().map(|column| column.max_points).sum());
            // Extra credit may take a total over the maximum, but more than twice that is a typing slip.
            let points = Points::within("total", value, full, 2.0 * full)?;
            if points.is_signed {
                return Ok(Change::Adjust { item: None, points: points.amount });
            }
            Ok(Change::Total(points.amount))
        }
        Kind::Comment => Ok(Change::Comment),
        Kind::Excused => match key(value).as_str() {
            "" | "yes" | "y" | "true" | "x" | "ex" | "1" => Ok(Change::Excused),
            _ => Err(format!("excused takes no value, so \"{value}\" belongs under reason")),
        },
        Kind::Extension => match whole_days(value) {
            Some(days) => Ok(Change::ExtraDays(days)),
            None => {
                clock.deadline(value).map(Change::Until).map_err(|why| format!("{why}, or give whole days"))
            }
        },
        Kind::Late => match whole_days(value) {
            Some(days) => Ok(Change::DaysLate(days)),
            None => Err(format!("late takes whole days, or 0 for on time, not \"{value}\"")),
        },
        Kind::Partner | Kind::File | Kind::Id if value.is_empty() => {
            Err(format!("{} needs a value", KINDS[kind as usize]))
        }
        Kind::Partner => Ok(Change::Partner(value.into())),
        Kind::File => Ok(Change::File(value.replace('\\', "/"))),
        Kind::Id => Ok(Change::Id(value.into())),
    }
}

fn whole_days(value: &str) -> Option<u32> {
    let days = timing::minutes(value)? / DAY;
    ((0.0..=366.0).contains(&days) && days.fract() == 0.0).then_some(days as u32)
}
