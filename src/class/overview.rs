//! What shows only across a class: a setting that is wrong, an edited library, a blank questionnaire.

use super::{Request, enrol::Seat, run::Batch};
use crate::{
    course::{
        people::{Directory, Match},
        questionnaire::{self, Blank},
        some_of,
        work::gist,
    },
    judge::{Function, Lab},
    results::Answers,
    text,
    verdict::Mismatch,
};
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use std::collections::{BTreeMap, BTreeSet};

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
        |function: &Function| counts.keys().any(|key| key.setting == format!("names.{}", function.name));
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

/// Notes each edited copy of the library. The course's own is taken to be the commonest one.
pub fn note_libraries(seats: &mut [Seat], done: &Batch, supplied: &str) {
    let supplied = gist(supplied);
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (_, copy) in done.values().filter_map(|done| done.found.library.as_ref()) {
        *counts.entry(copy).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|(copy, count)| (*count, *copy == supplied));
    let courses = commonest.filter(|(_, count)| *count > 1).map(|(copy, _)| copy);
    for seat in seats {
        let Some((path, copy)) = seat.work.and_then(|work| done[&work].found.library.as_ref()) else {
            continue;
        };
        if *copy != supplied && Some(copy.as_str()) != courses {
            let other =
                if courses.is_some() { "the copy that most of the class has" } else { "playgrade's copy" };
            seat.flags.push(format!("the library {path} looks edited: it differs from {other}"));
            seat.notes
                .push(format!("{path} looks edited, which the handout forbids. It was not used in grading."));
        }
    }
}

/// The questionnaires of a class.
pub struct Survey {
    blanks: Vec<String>,
    has_form: bool,
}

impl Survey {
    /// Reads each file as the blank questionnaire if it is `.txt`, and otherwise as a form's export.
    pub fn read(request: &Request, seats: &mut [Seat], notes: &mut Vec<String>) -> Result<Survey> {
        let blanks = request.lab.questionnaire().map(|(_, blank)| blank.to_owned()).into_iter().collect();
        let mut survey = Survey { blanks, has_form: false };
        let directory = Directory::new(seats.iter().map(|seat| &seat.person));
        let mut answered = Vec::new();
        for path in request.questionnaires {
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")) {
                survey.blanks.push(text::read(path)?);
                continue;
            }
            survey.has_form = true;
            let mut unmatched = BTreeSet::new();
            for (names, answers) in
                questionnaire::form(path, request.settings.course.questionnaire.lab_number)?
            {
                match names
                    .iter()
                    .map(|name| directory.called(name))
                    .find(|found| matches!(found, Match::One(_)))
                {
                    Some(Match::One(place)) => answered.push((place, answers)),
                    _ => _ = unmatched.insert(names.into_iter().next().unwrap_or("(no name)".into())),
                }
            }
            if !unmatched.is_empty() {
                let names = some_of(unmatched.iter().map(String::as_str), 200);
                notes.push(format!("{} has answers that match no one student: {names}", path.display()));
            }
        }
        // A form lists its answers oldest first, so a student's last ones stand.
        for (place, answers) in answered {
            seats[place].questionnaire = Some(answers);
        }
        Ok(survey)
    }

    /// Reads the handed-in file of each student who did not use the form.
    pub fn answer(&self, seats: &mut [Seat], done: &Batch) {
        let files = || done.values().filter_map(|done| done.found.questionnaire.as_deref());
        if !self.has_form && files().next().is_none() {
            return;
        }
        let blank = Blank::new(&self.blanks.iter().map(String::as_str).collect::<Vec<_>>(), files());
        for seat in seats {
            let file = seat.work.and_then(|work| done[&work].found.questionnaire.as_deref());
            seat.questionnaire
                .get_or_insert_with(|| file.map_or(Answers::default(), |text| blank.read(text)));
        }
    }
}
