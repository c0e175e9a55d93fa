//! Each student's row, before there are marks in it.

use super::overrides::{Change, Override};
use crate::{
    sites::{Answers, Person, Submission, roster::Roster, timing::Timing},
    text::{self, some_of},
};
use anyhow::{Result, bail};
use std::collections::{BTreeSet, HashSet};

/// A student's row before grading.
#[derive(Clone, Default)]
pub struct Enrolment {
    pub submission: String,
    pub stem: String,
    pub person: Person,
    /// Places in the roster's members and in the download's submissions.
    pub member: Option<usize>,
    pub work: Option<usize>,
    pub section: String,
    /// Why some work may be theirs, though they have none. The instructor reads these.
    pub doubts: Vec<String>,
    /// The name on their work, if it is not theirs and so may be a group's.
    pub other_name: Option<String>,
    /// What the roster says of lateness.
    pub timing: Timing,
    /// The days late and whether they are assumed, from a report that does not say what they rest on.
    pub days_late: Option<(u32, bool)>,
    /// There is a roster, and they are not on it.
    pub is_stranger: bool,
    pub overrides: Vec<Override>,
    pub questionnaire: Option<Answers>,
    pub notes: Vec<String>,
    pub flags: Vec<String>,
}

impl Enrolment {
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.overrides.iter().map(|entry| &entry.change)
    }

    pub fn is_excused(&self) -> bool {
        self.changes().any(|change| *change == Change::Excused)
    }
}

pub fn from_download(submissions: &[Submission]) -> Vec<Enrolment> {
    let mut students = Vec::new();
    for (work, submission) in submissions.iter().enumerate() {
        for (name, person) in &submission.people {
            students.push(Enrolment {
                submission: name.clone(),
                person: person.clone(),
                work: Some(work),
                ..Enrolment::default()
            });
        }
    }
    students
}

/// Sorts the rows, and makes their names distinct and fit for files on any system.
pub fn name(students: &mut [Enrolment]) {
    students.sort_by(|a, b| a.submission.cmp(&b.submission));
    let (mut names, mut stems) = (HashSet::new(), HashSet::new());
    let distinct = |name: String, taken: &mut HashSet<String>, fold: fn(&str) -> String| {
        let numbered = (2..usize::MAX).map(|n| format!("{name}-{n}"));
        std::iter::once(name.clone()).chain(numbered).find(|name| taken.insert(fold(name))).unwrap_or(name)
    };
    for student in students {
        let name = text::plain(&student.submission).replace(['\n', '\t'], " ");
        student.submission =
            distinct(if name.trim().is_empty() { "unnamed".into() } else { name }, &mut names, str::to_owned);
        let mut stem = student.submission.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        while stem.len() > 200 {
            stem.pop();
        }
        let stem = stem.strip_prefix('.').map_or(stem.clone(), |rest| format!("_{rest}"));
        student.stem = distinct(stem, &mut stems, str::to_lowercase);
    }
}

/// Keeps one section's rows, and says what could not be placed in any.
pub fn keep_section(students: &mut Vec<Enrolment>, roster: &Roster, section: &str) -> Result<Option<String>> {
    if !roster.members.iter().any(|member| member.is_in(section)) {
        let known: BTreeSet<&str> = roster.members.iter().flat_map(|member| member.sections()).collect();
        if known.is_empty() {
            bail!("{} gives no sections; --section needs a column called section", roster.sheet.name);
        }
        bail!("{} has no section \"{section}\"; it has {}", roster.sheet.name, some_of(known, 40));
    }
    let unplaced =
        students.iter().filter(|student| student.member.is_none()).map(|student| student.submission.as_str());
    let unplaced = some_of(unplaced, usize::MAX);
    students.retain(|student| student.member.is_some_and(|member| roster.members[member].is_in(section)));
    Ok((!unplaced.is_empty())
        .then(|| format!("not graded, as the roster places them in no section: {unplaced}")))
}
