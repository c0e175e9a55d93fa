//! The late rule: how many days late a student is, and what that costs.

use super::{
    enrol::Enrolment,
    overrides::Change,
    results::Results,
    student::{Late, Student},
};
use crate::{
    labs::settings::class,
    sites::{Submission, dates::Clock, timing::DAY},
    text::some_of,
    verdict::cents,
};
use anyhow::{Context, Result, anyhow};
use jiff::civil::DateTime;

pub struct Rule {
    settings: class::Late,
    due: Option<DateTime>,
}

impl Rule {
    pub fn new(settings: &class::Late, clock: &Clock) -> Result<Rule> {
        let due = match settings.due.trim() {
            "" => None,
            due => Some(clock.deadline(due).map_err(|why| anyhow!("late.due: {why}"))?),
        };
        Ok(Rule { settings: settings.clone(), due })
    }

    /// The rule that a report was graded with, and the clock by which its dates are read.
    pub fn of_report(results: &Results) -> Result<(Rule, Clock)> {
        let settings: class::Late = serde_json::from_value(results.settings["course"]["late"].clone())
            .context("the report's late rule cannot be read")?;
        let clock = Clock::new(&settings.time_zone, &settings.due)?;
        Ok((Rule::new(&settings, &clock)?, clock))
    }

    pub fn costs(&self) -> bool {
        self.settings.percent_per_day > 0.0
    }

    /// `time` and `marked` are the download's. The penalty is a share of `full`, and never more than was `earned`.
    pub fn judge(
        &self,
        student: &Enrolment,
        time: Option<DateTime>,
        marked: bool,
        earned: f64,
        full: f64,
    ) -> Option<Late> {
        let given = student.changes().find_map(|change| match change {
            Change::DaysLate(days) => Some(*days),
            _ => None,
        });
        let (days, assumed) = match given {
            Some(days) => (days, false),
            None => student.days_late.or_else(|| self.days(student, time, marked))?,
        };
        if days == 0 {
            return None;
        }
        let percent = (f64::from(days) * self.settings.percent_per_day).min(self.settings.max_percent);
        Some(Late { days, penalty: cents((full * percent / 100.0).min(earned)), assumed })
    }

    /// The days late, and whether they rest on a late mark that has no time. A time and a deadline come first.
    fn days(&self, student: &Enrolment, time: Option<DateTime>, marked: bool) -> Option<(u32, bool)> {
        let (mut own, mut extra) = (None, 0.0);
        let mut deadline = student.timing.extension.or(self.due);
        for change in student.changes() {
            match *change {
                Change::Until(due) => (own, deadline) = (Some(due), Some(due)),
                Change::ExtraDays(days) => (extra, deadline) = (f64::from(days) * DAY, self.due),
                _ => {}
            }
        }
        // Whole minutes, so that 23:59:30 meets a deadline of 23:59.
        let after = |time: DateTime, due: DateTime| time.duration_since(due).as_mins() as f64;
        let (minutes, assumed) =
            if let Some((time, deadline)) = time.or(student.timing.handed_in).zip(deadline) {
                (after(time, deadline), false)
            } else {
                // A late mark counts from the class's deadline. Without that, nothing shows that their own was missed.
                let allowed = match own {
                    Some(own) => after(own, self.due?),
                    None => 0.0,
                };
                match student.timing.minutes_late {
                    Some(minutes) => (minutes - allowed, false),
                    None if marked => (DAY - allowed, true),
                    None => return None,
                }
            };
        if minutes - extra <= f64::from(self.settings.grace_minutes) {
            return None;
        }
        Some((((minutes - extra) / DAY).ceil() as u32, assumed))
    }

    /// A note if the rule is set but has nothing to go on.
    pub fn unusable(&self, students: &[Enrolment], submissions: &[Submission]) -> Option<String> {
        let attempts = || submissions.iter().flat_map(|submission| &submission.attempts);
        let timed = attempts().any(|attempt| attempt.time.is_some())
            || students.iter().any(|student| student.timing.handed_in.is_some());
        let marked = attempts().any(|attempt| attempt.late)
            || students.iter().any(|student| student.timing.minutes_late.is_some());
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

/// Says whose lateness rests on a late mark alone, and how to give the true days.
pub fn assumed(students: &[Student]) -> Option<String> {
    let is_assumed = |student: &&Student| student.late.as_ref().is_some_and(|late| late.assumed);
    let names: Vec<&str> =
        students.iter().filter(is_assumed).map(|student| student.submission.as_str()).collect();
    let example = *names.first()?;
    Some(format!(
        "Canvas's LATE mark has no time, so it counts as one day for {}. An override such as `{example},late,3` gives the days",
        some_of(names.iter().copied(), 200)
    ))
}
