//! Whose marks a regrade has changed, and why.

use super::{
    overrides::{Change, Override},
    results::Results,
    student::Student,
};
use crate::{
    sites::people::{Directory, Match, Person},
    text::some_of,
};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

pub struct Changed<'a> {
    /// One of them is `None` for a student who has joined or left the report.
    pub before: Option<&'a Student>,
    pub after: Option<&'a Student>,
    pub causes: Vec<String>,
}

/// The students of the earlier report. A row's name changes when a missing student's work arrives.
pub(super) struct Earlier<'a> {
    students: &'a [Student],
    by_name: HashMap<&'a str, &'a Student>,
    directory: Directory<'a>,
}

impl<'a> Earlier<'a> {
    pub fn new(results: Option<&'a Results>) -> Earlier<'a> {
        let students = results.map_or(&[][..], |results| &results.students);
        let by_name = students.iter().map(|student| (student.submission.as_str(), student)).collect();
        Earlier {
            students,
            by_name,
            directory: Directory::new(students.iter().map(|student| &student.person)),
        }
    }

    pub fn find(&self, name: &str, person: &Person) -> Option<&'a Student> {
        self.by_name.get(name).copied().or_else(|| match self.directory.find(person) {
            Match::One(place) => Some(&self.students[place]),
            _ => None,
        })
    }
}

pub fn changes<'a>(earlier: &'a Results, now: &'a Results) -> Vec<Changed<'a>> {
    let (known, general) = (Earlier::new(Some(earlier)), general_causes(earlier, now));
    let (mut changes, mut found) = (Vec::new(), HashSet::new());
    for after in &now.students {
        let before = known.find(&after.submission, &after.person);
        found.extend(before.map(|before| &before.submission));
        let causes = match before {
            Some(before) if standing(before) == standing(after) => continue,
            Some(before) => causes(before, after, &general),
            None => vec!["new in the report".into()],
        };
        changes.push(Changed { before, after: Some(after), causes });
    }
    let gone = earlier.students.iter().filter(|before| !found.contains(&before.submission));
    let gone = gone.map(|before| Changed {
        before: Some(before),
        after: None,
        causes: vec!["no longer in the report".into()],
    });
    changes.into_iter().chain(gone).collect()
}

fn standing(student: &Student) -> impl PartialEq {
    let marks: Vec<_> = student.marks.iter().map(|mark| (&mark.item, mark.verdict, mark.points)).collect();
    (student.outcome, student.score, student.max_score, student.excused, student.provisional, marks)
}

fn causes(before: &Student, after: &Student, general: &[String]) -> Vec<String> {
    let mut causes = Vec::new();
    // Choosing another file changes the fingerprint too, and is named below.
    let chosen = |student: &Student| {
        student.overrides.iter().map(|entry| &entry.change).find(|it| matches!(it, Change::File(_))).cloned()
    };
    match (&before.work, &after.work) {
        (None, Some(_)) => causes.push("work handed in".into()),
        (Some(_), None) => causes.push("the work is no longer there".into()),
        (Some(old), Some(new)) if old.fingerprint != new.fingerprint && chosen(before) == chosen(after) => {
            causes.push("the submission changed".into())
        }
        _ => {}
    }
    let only_in = |a: &[Override], b: &[Override]| {
        let missing = a.iter().filter(|one| b.iter().all(|other| other.change != one.change));
        missing.map(Override::describe).collect::<Vec<_>>()
    };
    causes
        .extend(only_in(&after.overrides, &before.overrides).iter().map(|what| format!("override: {what}")));
    causes.extend(
        only_in(&before.overrides, &after.overrides).iter().map(|what| format!("override gone: {what}")),
    );
    let penalty = |student: &Student| student.late.as_ref().map_or(0.0, |late| late.penalty);
    if penalty(before) != penalty(after) {
        causes.push(format!("late penalty {} -> {}", penalty(before), penalty(after)));
    }
    causes.extend(general.iter().cloned());
    if causes.is_empty() {
        causes.push("the same work was judged differently".into());
    }
    causes
}

/// What has changed for everyone.
fn general_causes(earlier: &Results, now: &Results) -> Vec<String> {
    let mut causes = Vec::new();
    for (what, old, new) in
        [("settings", &earlier.settings, &now.settings), ("inputs", &earlier.materials, &now.materials)]
    {
        let keys = differences(old, new, "");
        let keys = keys.iter().map(|key| {
            key.trim_start_matches(".rubric").trim_start_matches(".course").trim_start_matches('.')
        });
        let keys = some_of(keys, 3);
        if !keys.is_empty() {
            causes.push(format!("{what} changed: {keys}"));
        }
    }
    for (what, old, new) in [
        ("Python", &earlier.python.version, &now.python.version),
        ("playgrade", &earlier.playgrade, &now.playgrade),
    ] {
        causes.extend((old != new).then(|| format!("{what} {old} -> {new}")));
    }
    causes
}

fn differences(old: &Value, new: &Value, at: &str) -> Vec<String> {
    match new.as_object() {
        Some(table) => {
            table.iter().flat_map(|(key, new)| differences(&old[key], new, &format!("{at}.{key}"))).collect()
        }
        None if old == new => vec![],
        None => vec![at.into()],
    }
}
