//! The late rule: how many days late a student is, and what that costs.

use super::{enrol::Enrolment, overrides::Change, student::Late};
use crate::{
    labs::settings::class,
    sites::{Submission, dates::Clock},
    verdict::cents,
};
use anyhow::{Result, anyhow};
use jiff::civil::DateTime;

const DAY: f64 = 24.0 * 60.0;

pub struct Rule {
    settings: class::Late,
    due: Option<DateTime>,
}

impl Rule {
    pub fn new(settings: &class::Late, clock: &Clock) -> Result<Rule> {
        let due = Some(settings.due.trim()).filter(|due| !due.is_empty()).map(|due| clock.deadline(due));
        Ok(Rule {
            settings: settings.clone(),
            due: due.transpose().map_err(|why| anyhow!("late.due: {why}"))?,
        })
    }

    pub fn costs(&self) -> bool {
        self.settings.percent_per_day > 0.0
    }

    /// `time` and `marked` are the download's. A time and a deadline settle it; failing those, a
    /// late mark does. The penalty is a share of `full`, and never more than was `earned`.
    pub fn judge(
        &self,
        student: &Enrolment,
        time: Option<DateTime>,
        marked: bool,
        earned: f64,
        full: f64,
    ) -> Option<Late> {
        let (mut own, mut extra) = (None, 0.0);
        for entry in &student.overrides {
            match entry.change {
                Change::Until(due) => own = Some(due),
                Change::ExtraDays(days) => extra = f64::from(days) * DAY,
                _ => {}
            }
        }
        // Whole minutes, so that 23:59:30 meets a deadline of 23:59.
        let after = |time: DateTime, due: DateTime| time.duration_since(due).as_mins() as f64;
        let mark = student.minutes_late.or(marked.then_some(DAY));
        let minutes = match (time.or(student.handed_in), own, self.due) {
            (Some(time), Some(due), _) | (Some(time), None, Some(due)) => after(time, due),
            (None, Some(own), Some(due)) => mark? - after(own, due),
            // Nothing shows that the extension was overrun.
            (None, Some(_), None) => return None,
            (_, None, _) => mark?,
        } - extra;
        if minutes <= f64::from(self.settings.grace_minutes) {
            return None;
        }
        let days = (minutes / DAY).ceil();
        let percent = (days * self.settings.percent_per_day).min(self.settings.max_percent);
        Some(Late { days: days as u32, penalty: cents((full * percent / 100.0).min(earned)) })
    }

    /// A note if the rule is set but has nothing to go on.
    pub fn unusable(&self, students: &[Enrolment], submissions: &[Submission]) -> Option<String> {
        let attempts = || submissions.iter().flat_map(|submission| &submission.attempts);
        let timed = attempts().any(|attempt| attempt.time.is_some())
            || students.iter().any(|student| student.handed_in.is_some());
        let marked = attempts().any(|attempt| attempt.late)
            || students.iter().any(|student| student.minutes_late.is_some());
        match (self.costs() && !marked, timed, self.due) {
            (true, true, None) => {
                Some("no one counts as late: the late rule needs the setting late.due".into())
            }
            (true, false, _) => {
                Some("no one counts as late: the download and roster give no times or late marks".into())
            }
            _ => None,
        }
    }
}
