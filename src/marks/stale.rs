//! Notices when work has changed since a person marked it.

use super::{
    changes::Earlier,
    columns::{Column, is_of_program},
    enrol::Enrolment,
    overrides::{Change, Override},
    results::Results,
    run::Batch,
};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// A flag's words before and after the place of its line.
const CHANGED: &str = "the work has changed since ";
const COUNTS: &str = ", which still counts: ";

/// Marks as stale each override whose work has changed since it was given. Gives the record for the next run.
///
/// Whoever wrote a new line was looking at the earlier report, so the line is about the work in that one.
pub fn flag(
    students: &mut [Enrolment],
    done: &Batch,
    columns: &[Column],
    earlier: Option<&Results>,
) -> BTreeMap<String, String> {
    let mut marked = earlier.map(|earlier| earlier.inputs.marked.clone()).unwrap_or_default();
    let before = Earlier::new(earlier);
    for student in students {
        let now = student.work.map_or("", |work| &done[&work].found.fingerprint);
        let was = before.find(&student.submission, &student.person);
        let seen = was.map_or(now, |old| old.work.as_ref().map_or("", |work| &work.fingerprint));
        for entry in &mut student.overrides {
            let is_of_item = entry.change.item().is_some_and(|item| is_of_program(item, columns));
            if !is_of_item && !matches!(entry.change, Change::Total(_) | Change::Line(_) | Change::Wording(_))
            {
                continue;
            }
            let key = |name: &str| format!("{name} {:.16x}", Sha256::digest(entry.describe()));
            // A row is renamed when a missing student's work arrives.
            let given_for = was.and_then(|old| marked.get(&key(&old.submission))).cloned();
            let given_for =
                marked.entry(key(&student.submission)).or_insert(given_for.unwrap_or(seen.into()));
            entry.stale = given_for != now;
        }
    }
    marked
}

/// A flag for each stale override.
pub fn flags(overrides: &[Override]) -> Vec<String> {
    let stale = overrides.iter().filter(|entry| entry.stale);
    stale.map(|entry| format!("{CHANGED}{}{COUNTS}{}", entry.origin, entry.describe())).collect()
}

pub fn is_flag(flag: &str) -> bool {
    flag.starts_with(CHANGED)
}

/// Any flag's text without the place of a line, which moves when the lines above it change.
pub fn without_origin(flag: &str) -> String {
    match flag.split_once(COUNTS) {
        Some((_, what)) if is_flag(flag) => format!("{CHANGED}{what}"),
        _ => flag.into(),
    }
}
