//! What one override says.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{fmt, path::Path};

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
    /// What a `withdraw` line calls it. There are several if several lines say the same.
    #[serde(default)]
    pub codes: Vec<String>,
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
    /// A comment on this line of the program.
    Line(usize),
    /// What wrong wording costs, off the item `game`.
    Wording(f64),
    /// A person has looked at the flag with this code, and leaves the score as it is.
    Checked(String),
    /// For everyone with one fault. A fault of the whole file has no item.
    Fault {
        item: Option<String>,
        summary: String,
        cost: Option<Cost>,
    },
    /// The line with this code no longer counts. It lets one marker replace another's line in their own file.
    Withdraw(String),
}

/// What a fault costs, in place of what the grader took for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub points: f64,
    /// What the grader usually takes, which tells its share in an item with other faults too.
    pub instead_of: Option<f64>,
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
        matches!(self, Change::Points { .. } | Change::Total(_) | Change::Adjust { .. } | Change::Wording(_))
    }

    /// Whether two changes settle the same thing.
    pub fn competes(&self, other: &Change) -> bool {
        use Change::*;
        match (self, other) {
            (Points { item: a, .. }, Points { item: b, .. }) => a == b,
            (Until(_) | ExtraDays(_), Until(_) | ExtraDays(_)) => true,
            (Total(_) | Excused, Total(_) | Excused) | (File(_), File(_)) | (Id(_), Id(_)) => true,
            (DaysLate(_), DaysLate(_)) | (Wording(_), Wording(_)) => true,
            (Fault { item: a, summary: x, cost: Some(_) }, Fault { item: b, summary: y, cost: Some(_) }) => {
                (a, x) == (b, y)
            }
            _ => false,
        }
    }

    pub fn contradicts(&self, other: &Change) -> bool {
        self.competes(other) && self != other
    }
}

impl Override {
    /// The file that it stands in.
    pub fn file(&self) -> &Path {
        Path::new(self.origin.rsplit_once(" line ").map_or(self.origin.as_str(), |(file, _)| file))
    }

    /// A code for the line that gives this to `student`. It stays the same wherever the line is moved.
    pub fn code(&self, student: &str, saved: &str) -> String {
        let line = serde_json::json!([student, self.change, self.reason, saved]);
        format!("#{:.12x}", Sha256::digest(line.to_string()))
    }

    pub fn says_the_same(&self, other: &Override) -> bool {
        self.change == other.change && self.reason == other.reason
    }

    /// Adds it to `overrides`, unless one of them says the same.
    pub fn add_to(self, overrides: &mut Vec<Override>) {
        match overrides.iter_mut().find(|other| other.says_the_same(&self)) {
            Some(same) => same.codes.extend(self.codes),
            None => overrides.push(self),
        }
    }

    /// Whether the student is told of it.
    pub fn is_for_student(&self) -> bool {
        !matches!(self.change, Change::Checked(_))
    }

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
            Change::Line(number) => return format!("line {number}: {}", self.reason),
            Change::Wording(points) => format!("wording marked by hand: -{points}"),
            Change::Checked(_) => "checked".into(),
            Change::Fault { item, summary, cost } => {
                let fault =
                    item.as_ref().map_or(format!("\"{summary}\""), |item| format!("\"{summary}\" in {item}"));
                match cost {
                    Some(cost) => format!("{fault} costs {}", cost.points),
                    None => return format!("on {fault}: {}", self.reason),
                }
            }
            Change::Withdraw(_) => "withdrawn".into(),
        };
        if self.reason.is_empty() { change } else { format!("{change} ({})", self.reason) }
    }
}

/// Two lines that cannot both count.
#[derive(Clone, Debug)]
pub struct Disagreement {
    pub student: String,
    pub lines: [Override; 2],
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "two overrides for {} disagree; keep one:", self.student)?;
        self.lines.iter().try_for_each(|entry| write!(f, "\n  {}: {}", entry.origin, entry.describe()))
    }
}

impl std::error::Error for Disagreement {}
