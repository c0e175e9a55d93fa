//! Notices when work has changed since a person marked it.

use super::{
    changes::Earlier,
    columns::{Column, is_of_program},
    enrol::Enrolment,
    overrides::Change,
    results::Results,
    run::Batch,
};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// Flags each mark whose work has changed since it was given. Gives the record for the next run.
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
            if !is_of_item && !matches!(entry.change, Change::Total(_)) {
                continue;
            }
            let key = |name: &str| format!("{name} {:.16x}", Sha256::digest(entry.describe()));
            // A row is renamed when a missing student's work arrives.
            let given_for = was.and_then(|old| marked.get(&key(&old.submission))).cloned();
            let given_for =
                marked.entry(key(&student.submission)).or_insert(given_for.unwrap_or(seen.into()));
            entry.stale = given_for != now;
            if entry.stale {
                let (origin, what) = (&entry.origin, entry.describe());
                student
                    .flags
                    .push(format!("the work has changed since {origin}, which still counts: {what}"));
            }
        }
    }
    marked
}
