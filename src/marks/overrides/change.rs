//! What one override says.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// One line of an overrides file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub change: Change,
    /// The student reads it.
    pub reason: String,
    /// Such as `ta1.csv line 4`.
    pub origin: String,
    /// The work has changed since this mark was given. It still counts.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// For an item or a paper part.
    Points {
        item: String,
        points: f64,
    },
    /// The final score, whatever the items and lateness come to.
    Total(f64),
    /// Points to add to an item, or to the score if there is none. They may be negative.
    Adjust {
        item: Option<String>,
        points: f64,
    },
    Comment,
    Excused,
    /// A deadline of their own.
    Until(DateTime),
    ExtraDays(u32),
    /// How late they are, whatever the site says.
    DaysLate(u32),
    /// A student with whom they handed in one piece of work.
    Partner(String),
    /// Which of their files is the program.
    File(String),
    /// Who the work belongs to, as the roster or the gradebook knows them.
    Id(String),
}

impl Change {
    /// The item or paper part whose mark it sets or adjusts.
    pub fn item(&self) -> Option<&str> {
        match self {
            Change::Points { item, .. } => Some(item),
            Change::Adjust { item, .. } => item.as_deref(),
            _ => None,
        }
    }

    /// Whether it gives or takes points.
    pub fn has_points(&self) -> bool {
        matches!(self, Change::Points { .. } | Change::Total(_) | Change::Adjust { .. })
    }
}

impl Override {
    /// The change and its reason, as a student reads them.
    pub fn describe(&self) -> String {
        let change = match &self.change {
            Change::Points { item, points } => format!("{item} marked by hand: {points}"),
            Change::Total(points) => format!("score set by hand: {points}"),
            Change::Adjust { item, points } => {
                format!("{} adjusted by hand: {points:+}", item.as_deref().unwrap_or("score"))
            }
            Change::DaysLate(0) => "counted as on time".into(),
            Change::DaysLate(days) => {
                format!("counted as {} late", crate::text::count(*days as usize, "day"))
            }
            Change::Partner(other) => format!("worked with {other}"),
            Change::Comment => return format!("comment: {}", self.reason),
            Change::Excused => "excused".into(),
            Change::Until(time) => format!("extension until {}", time.strftime("%Y-%m-%d %H:%M")),
            Change::ExtraDays(days) => format!("extension of {}", crate::text::count(*days as usize, "day")),
            Change::File(path) => format!("{path} chosen by hand"),
            Change::Id(id) => format!("identified by hand as {id}"),
        };
        if self.reason.is_empty() { change } else { format!("{change} ({})", self.reason) }
    }
}
