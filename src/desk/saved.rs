//! Says what a saved change has done.

use super::{edit::Edit, target::Target};
use crate::{marks::Results, text};
use indexmap::IndexSet;
use std::collections::HashSet;

pub fn what(edits: &[Edit], before: &Results, after: &Results) -> String {
    match edits {
        [edit] => describe(&edit.target, before, after),
        _ => text::count(edits.len(), "mark"),
    }
}

/// A regrade reads the whole download, so it may bring in work that the change was not about.
pub fn others_regraded(edits: &[Edit], before: &Results, after: &Results) -> String {
    let known: HashSet<(&str, &str)> =
        before.students.iter().map(|it| (&*it.submission, it.fingerprint())).collect();
    let mut names = Vec::new();
    for student in &after.students {
        let is_new = !known.contains(&(&student.submission, student.fingerprint()));
        if is_new && edits.iter().all(|edit| !edit.target.students.contains(&student.submission)) {
            names.push(student.submission.as_str());
        }
    }
    if names.is_empty() {
        String::new()
    } else {
        format!("; other work is now graded for {}", text::some_of(names, 5))
    }
}

/// What a change did, by the overrides of the first student whom it concerns.
fn describe(target: &Target, before: &Results, after: &Results) -> String {
    let said = |marks: &Results| -> IndexSet<(String, String)> {
        let students = target.students(marks).unwrap_or_default();
        let entries = students.into_iter().flat_map(|student| &student.overrides);
        entries.map(|entry| (entry.codes.concat(), entry.describe())).collect()
    };
    let (old, new) = (said(before), said(after));
    let what = match (new.difference(&old).next(), old.difference(&new).next()) {
        (Some((_, added)), _) => added.clone(),
        (None, Some((_, removed))) => format!("removed {removed}"),
        (None, None) => "changed".into(),
    };
    if target.students.is_empty() { format!("everyone: {what}") } else { format!("{}: {what}", target.who()) }
}
