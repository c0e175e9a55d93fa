//! What shows only across a class: a setting that is wrong, or an edited library.

use super::{enrol::Enrolment, run::Batch};
use crate::{
    judge::{FunctionItem, Lab},
    sites::work::spaceless_hash,
    verdict::Mismatch,
};
use indexmap::{IndexMap, IndexSet};
use std::collections::BTreeMap;

/// A sentence for each check that most of the class fails, and for each name that it does not have.
pub fn alerts(done: &Batch, lab: &dyn Lab) -> Vec<String> {
    let mut counts: IndexMap<&Mismatch, usize> = IndexMap::new();
    let mut class = 0;
    for done in done.values().filter(|done| done.graded.is_ok() || done.found.mismatch.is_some()) {
        class += 1;
        let mismatches = done.graded.iter().flat_map(|graded| &graded.mismatches).chain(&done.found.mismatch);
        for mismatch in mismatches.collect::<IndexSet<_>>() {
            *counts.entry(mismatch).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > 1 && *count * 2 > class);
    let is_absent =
        |function: &FunctionItem| counts.keys().any(|key| key.setting == format!("names.{}", function.name));
    let mut alerts = vec![];
    if !lab.functions().is_empty() && lab.functions().iter().all(is_absent) {
        let title = lab.title();
        alerts.push(format!(
            "Most submissions have none of the functions of {title}. Check that this is the right lab."
        ));
    }
    let (switches, mut names): (Vec<_>, Vec<_>) = counts.into_iter().partition(|(it, _)| it.is_switch);
    for (Mismatch { what, setting, .. }, count) in &switches {
        // The line for one check makes the one for its whole item needless.
        if switches.iter().all(|(other, _)| !other.what.starts_with(&format!("{what}:"))) {
            alerts.push(format!(
                "In {count} of {class} submissions {what}. If the handout does not ask for that, put this in lab.toml: {setting}"
            ));
        }
    }
    names.sort_by_key(|(it, _)| (&it.what, &it.setting));
    for (Mismatch { what, setting, .. }, count) in names {
        alerts.push(format!(
            "In {count} of {class} submissions {what}. If the handout has changed, set {setting} with --config."
        ));
    }
    alerts
}

/// Notes each edited copy of the library. The course's own is taken to be the commonest one, if several have it.
/// A copy that is not playgrade's may be the real library, so by itself that shows no edit.
pub fn note_libraries(students: &mut [Enrolment], done: &Batch, supplied: &str) {
    let supplied = spaceless_hash(supplied);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (_, copy) in done.values().filter_map(|done| done.found.library.as_ref()) {
        *counts.entry(copy).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|(copy, count)| (*count, *copy == supplied));
    let Some((courses, 2..)) = commonest else { return };
    for student in students {
        let Some((path, copy)) = student.work.and_then(|work| done[&work].found.library.as_ref()) else {
            continue;
        };
        if *copy != supplied && copy != courses {
            student.flags.push(format!(
                "the library {path} looks edited: it differs from the copy that most of the class has"
            ));
            student
                .notes
                .push(format!("{path} looks edited, which the handout forbids. It was not used in grading."));
        }
    }
}
