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
    Comment,
    Excused,
    /// A deadline of their own.
    Until(DateTime),
    ExtraDays(u32),
    /// Which of their files is the program.
    File(String),
    /// Who the work belongs to, as the roster or the gradebook knows them.
    Id(String),
}

impl Override {
    /// The change and its reason, as a student reads them.
    pub fn describe(&self) -> String {
        let change = match &self.change {
            Change::Points { item, points } => format!("{item} marked by hand: {points}"),
            Change::Total(points) => format!("score set by hand: {points}"),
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
