//! Reads the `item` and `value` cells of an override.

use super::change::{Change, Cost};
use crate::{
    judge::GAME,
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
    Line,
    Wording,
    Checked,
    Withdraw,
}

const KINDS: [&str; 10] =
    ["total", "comment", "excused", "extension", "late", "partner", "file", "id", "line", "wording"];
/// Starts the `student` cell of a line for everyone with one fault. The fault's summary follows.
pub const EVERYONE_WITH: &str = "everyone with:";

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
        "line" => Kind::Line,
        "wording" => Kind::Wording,
        "checked" => Kind::Checked,
        "withdraw" => Kind::Withdraw,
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

/// The `item` cell that can only mean this column.
pub fn item_cell(column: &Column) -> String {
    if kind(&column.name).is_some() { format!("{}()", column.name) } else { column.name.clone() }
}

/// The `item` cell that can only mean this kind of override.
pub fn kind_cell(kind: &str, columns: &[Column]) -> String {
    if column(kind, columns).is_some() { format!("[{kind}]") } else { kind.into() }
}

/// A lab's function may be called `total` or `id`. Then `total()` is the function and `[total]` is the kind.
pub fn change(
    student: &str,
    item: &str,
    value: &str,
    columns: &[Column],
    clock: &Clock,
) -> Result<Change, String> {
    if let Some(summary) = student.strip_prefix(EVERYONE_WITH) {
        return fault(summary.trim(), item, value, columns);
    }
    match (column(item, columns), kind(item)) {
        (Some(column), None) => mark(column, value),
        (Some(column), Some(_)) if item.ends_with("()") => mark(column, value),
        (None, Some(kind)) => other(kind, value, columns, clock),
        (Some(_), Some(kind)) if item.starts_with('[') => other(kind, value, columns, clock),
        (Some(column), Some(_)) if column.on_paper => mark(column, value),
        // Format 1 did not have these kinds, so there the bare word is the function.
        (Some(column), Some(Kind::Line | Kind::Wording | Kind::Checked | Kind::Withdraw)) => {
            mark(column, value)
        }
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

/// `value` is `costs 2`, `costs 2 instead of 8`, or empty for a comment alone.
fn fault(summary: &str, item: &str, value: &str, columns: &[Column]) -> Result<Change, String> {
    let whole_file = Column {
        label: "total".into(),
        max_points: cents(columns.iter().filter(|it| !it.on_paper).map(|it| it.max_points).sum()),
        ..Column::default()
    };
    let (item, column) = match column(item, columns) {
        _ if item == kind_cell("total", columns) => (None, &whole_file),
        Some(column) => (Some(column.name.clone()), column),
        None => {
            return Err(format!(
                "\"{item}\" is not an item; give the fault's, or total if it is of the whole file"
            ));
        }
    };
    let summary = summary.to_string();
    if value.is_empty() {
        return Ok(Change::Fault { item, summary, cost: None });
    }
    let Some(amounts) = value.strip_prefix("costs") else {
        return Err(format!("a fault takes a value such as \"costs 2\", not \"{value}\""));
    };
    let cost = match amounts.split_once("instead of") {
        Some((points, usual)) => {
            Cost { points: cost(points, column)?, instead_of: Some(cost(usual, column)?) }
        }
        None => Cost { points: cost(amounts, column)?, instead_of: None },
    };
    Ok(Change::Fault { item, summary, cost: Some(cost) })
}

fn cost(value: &str, column: &Column) -> Result<f64, String> {
    match number(value) {
        Some(points) if (0.0..=column.max_points).contains(&points) => Ok(cents(points)),
        _ => Err(format!(
            "a cost in {} is from 0 to {} points, not \"{}\"",
            column.label,
            column.max_points,
            value.trim()
        )),
    }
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
        Kind::Line => match value.parse() {
            Ok(number @ 1..) => Ok(Change::Line(number)),
            _ => Err(format!("line takes the number of a line of the program, not \"{value}\"")),
        },
        Kind::Wording => match columns.iter().find(|column| column.name == GAME) {
            Some(game) => cost(value, game).map(Change::Wording),
            None => Err(format!("wording costs points of the item {GAME}, which this lab does not have")),
        },
        Kind::Checked | Kind::Withdraw if !value.starts_with('#') => {
            Err(format!("this line takes a code that `playgrade review` writes, not \"{value}\""))
        }
        Kind::Checked => Ok(Change::Checked(value.into())),
        Kind::Withdraw => Ok(Change::Withdraw(value.into())),
    }
}

fn whole_days(value: &str) -> Option<u32> {
    let days = timing::minutes(value)? / DAY;
    ((0.0..=366.0).contains(&days) && days.fract() == 0.0).then_some(days as u32)
}
