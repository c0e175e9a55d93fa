//! Gives each student their answers to the questionnaire, from a form or from their own file.

use super::{enrol::Enrolment, request::Request, run::Batch};
use crate::{
    sites::{
        Answers,
        people::{Directory, Match},
        questionnaire::{self, Blank},
    },
    text::{self, some_of},
};
use anyhow::Result;
use std::collections::BTreeSet;

/// The questionnaires of a class.
pub struct Questionnaires {
    blanks: Vec<String>,
    has_form: bool,
}

impl Questionnaires {
    /// Reads each file as the blank questionnaire if it is `.txt`, and otherwise as a form's export.
    pub fn read(
        request: &Request,
        students: &mut [Enrolment],
        notes: &mut Vec<String>,
    ) -> Result<Questionnaires> {
        let blanks = request.lab.questionnaire().map(|(_, blank)| blank.to_owned()).into_iter().collect();
        let mut questionnaires = Questionnaires { blanks, has_form: false };
        let directory = Directory::new(students.iter().map(|student| &student.person));
        let mut answered = Vec::new();
        for path in request.questionnaires {
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")) {
                questionnaires.blanks.push(text::read(path)?);
                continue;
            }
            questionnaires.has_form = true;
            let mut unmatched = BTreeSet::new();
            for (names, answers) in
                questionnaire::form(path, request.settings.class.questionnaire.lab_number)?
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
            students[place].questionnaire = Some(answers);
        }
        Ok(questionnaires)
    }

    /// Reads the handed-in file of each student who did not use the form.
    pub fn answer(&self, students: &mut [Enrolment], done: &Batch) {
        let files = || done.values().filter_map(|done| done.found.questionnaire.as_deref());
        if !self.has_form && files().next().is_none() {
            return;
        }
        let blank = Blank::new(&self.blanks.iter().map(String::as_str).collect::<Vec<_>>(), files());
        for student in students {
            let file = student.work.and_then(|work| done[&work].found.questionnaire.as_deref());
            student
                .questionnaire
                .get_or_insert_with(|| file.map_or(Answers::default(), |text| blank.read(text)));
        }
    }
}
