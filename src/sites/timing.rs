//! Reads what a roster says of when each student handed in.

use super::{
    dates::Clock,
    roster::{Member, Roster},
    spreadsheet::{self, Row},
};
use anyhow::{Result, anyhow};
use jiff::civil::DateTime;

/// In minutes.
pub const DAY: f64 = 24.0 * 60.0;
const TIMES: [&str; 5] = ["submitted", "submittedat", "submissiontime", "handedin", "lastmodifiedsubmission"];

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub handed_in: Option<DateTime>,
    /// A late mark that gives no length is a day.
    pub minutes_late: Option<f64>,
    /// The deadline that the site has granted them.
    pub extension: Option<DateTime>,
}

/// A roster's columns about handing in.
pub struct Timings<'a> {
    roster: &'a Roster,
    clock: Clock,
    time: Option<usize>,
    /// Moodle's, such as `Submitted for grading - 2 days 3 hours late`.
    status: Option<usize>,
    late: Option<usize>,
}

impl<'a> Timings<'a> {
    pub fn new(roster: &'a Roster, clock: &Clock) -> Timings<'a> {
        let sheet = &roster.sheet;
        let time = sheet.column(&TIMES);
        Timings {
            roster,
            clock: clock.for_column(sheet.rows.iter().map(|row| row.get(time))),
            time,
            status: sheet.column(&["status"]),
            late: sheet.column(&["dayslate", "latedays", "late"]),
        }
    }

    /// Whether the roster says that this member handed something in.
    pub fn has_submitted(&self, member: &Member) -> bool {
        let row = &self.roster.sheet.rows[member.row];
        let status = row.get(self.status).to_lowercase();
        if status.starts_with("no submission") {
            return false;
        }
        status.starts_with("submitted") || self.clock.moment(row.get(self.time)).is_ok()
    }

    pub fn of(&self, member: &Member) -> Result<Timing> {
        let row = &self.roster.sheet.rows[member.row];
        self.read(row).map_err(|why| anyhow!("{}: {why}", self.roster.sheet.at(row)))
    }

    fn read(&self, row: &Row) -> Result<Timing, String> {
        let mut timing = Timing { minutes_late: late_mark(row.get(self.late))?, ..Timing::default() };
        if !matches!(row.get(self.time), "" | "-") {
            timing.handed_in = Some(self.clock.moment(row.get(self.time))?);
        }
        for part in row.get(self.status).to_lowercase().split(" - ") {
            if let Some((_, date)) = part.split_once("extension granted until") {
                timing.extension = Some(self.clock.deadline(date.trim_start_matches([':', ' ']))?);
            } else if part.split_whitespace().last() == Some("late") {
                timing.minutes_late = Some(duration(part).unwrap_or(DAY));
            }
        }
        Ok(timing)
    }
}

fn late_mark(cell: &str) -> Result<Option<f64>, String> {
    match cell.to_lowercase().as_str() {
        "" | "-" | "n/a" => Ok(None),
        "no" | "n" | "false" | "on time" => Ok(Some(0.0)),
        "yes" | "y" | "true" | "x" | "late" => Ok(Some(DAY)),
        _ => match minutes(cell) {
            Some(minutes) => Ok(Some(minutes)),
            None => Err(format!("\"{cell}\" is not a late mark; write yes, no or a number of days")),
        },
    }
}

/// The minutes in a number of days, or in a length of time with its units.
pub fn minutes(text: &str) -> Option<f64> {
    spreadsheet::number(text).map(|days| days * DAY).or(duration(text))
}

/// The minutes in `2 days 3 hours`, or `12 mins 5 secs late`.
fn duration(text: &str) -> Option<f64> {
    let units = [("week", 7.0 * DAY), ("day", DAY), ("h", 60.0), ("min", 1.0), ("sec", 1.0 / 60.0)];
    let words: Vec<&str> = text.split_whitespace().collect();
    let part = |pair: &[&str]| {
        let (_, minutes) = units.iter().find(|(unit, _)| pair[1].to_lowercase().starts_with(unit))?;
        Some(spreadsheet::number(pair[0])? * minutes)
    };
    words.windows(2).filter_map(part).reduce(|a, b| a + b)
}
