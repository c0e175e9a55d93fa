//! `index.html`: the class at a glance.

use super::address::in_address;
use super::charts::{Histogram, Rate};
use crate::marks::faults::{self, Group};
use crate::marks::{Results, Student, questions};
use crate::sites::Answers;
use crate::verdict::{Outcome, Verdict};
use askama::Template;
use indexmap::IndexMap;

/// How many faults are shown as worth teaching again.
pub const TO_TEACH: usize = 5;

#[derive(Template)]
#[template(path = "class.html")]
pub struct Page<'a> {
    results: &'a Results,
    overview: Overview<'a>,
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results) -> Page<'a> {
        let address = |student: &Student| format!("students/{}.html", in_address(&student.stem));
        Page { results, overview: Overview::new(results, address) }
    }
}

#[derive(Template)]
#[template(path = "overview.html")]
pub struct Overview<'a> {
    results: &'a Results,
    /// Gives the address of a student's page.
    address: fn(&Student) -> String,
    outcomes: Vec<(Outcome, usize)>,
    reviews: Vec<Review<'a>>,
    /// How many students are in any of `reviews`.
    to_review: usize,
    /// How many students the scores, rates and faults cover.
    counted: usize,
    scores: Option<Histogram>,
    rates: Vec<Rate<'a>>,
    faults: Vec<Group<'a>>,
    rarer_faults: Vec<Group<'a>>,
    /// Those whose questionnaire is known, answered or not.
    asked: Vec<(&'a Student, &'a Answers)>,
    hours: Option<Histogram>,
    difficulty: Option<Histogram>,
}

/// One reason for a person to look, and everyone whom it concerns.
struct Review<'a> {
    item: &'a str,
    reason: String,
    students: Vec<&'a Student>,
}

impl<'a> Overview<'a> {
    pub fn new(results: &'a Results, address: fn(&Student) -> String) -> Overview<'a> {
        let students = &results.students;
        let counted = results.counted();
        let mut faults = standing_faults(&counted, results);
        let rarer_faults = faults.split_off(TO_TEACH.min(faults.len()));
        let outcomes = [Outcome::Correct, Outcome::Faulty, Outcome::Review, Outcome::Error, Outcome::Missing]
            .map(|outcome| (outcome, students.iter().filter(|s| s.outcome == outcome && !s.excused).count()));
        let asked: Vec<_> = students.iter().filter_map(|s| Some((s, s.questionnaire.as_ref()?))).collect();
        let answers: Vec<&Answers> = asked.iter().map(|(_, answers)| *answers).collect();
        Overview {
            results,
            address,
            outcomes: outcomes.into_iter().filter(|(_, count)| *count > 0).collect(),
            reviews: reviews(results),
            to_review: students
                .iter()
                .filter(|student| !questions::open(student, &results.columns).is_empty())
                .count(),
            counted: counted.len(),
            scores: Histogram::scores(&counted),
            rates: results.columns.iter().map(|column| Rate::new(column, &counted)).collect(),
            faults,
            rarer_faults,
            hours: Histogram::hours(&answers),
            difficulty: Histogram::difficulty(&answers),
            asked,
        }
    }

    fn address(&self, student: &Student) -> String {
        (self.address)(student)
    }

    /// Whether a column of the table would hold anything.
    fn anyone(&self, has: fn(&Student) -> bool) -> bool {
        self.results.students.iter().any(has)
    }

    fn has_sections(&self) -> bool {
        self.anyone(|student| !student.section.is_empty())
    }

    fn has_late(&self) -> bool {
        self.anyone(|student| student.late.is_some())
    }

    fn excused(&self) -> usize {
        self.results.students.iter().filter(|student| student.excused).count()
    }

    fn unanswered(&self) -> Vec<&'a Student> {
        self.asked.iter().filter(|(_, answers)| !answers.answered).map(|(student, _)| *student).collect()
    }

    fn challenges(&self) -> Vec<(&'a Student, &'a str)> {
        let said = self.asked.iter().map(|(student, answers)| (*student, answers.challenge.trim()));
        said.filter(|(_, challenge)| !challenge.is_empty()).collect()
    }
}

/// The rarest first, so that a part that awaits everyone's mark does not bury one student's case.
fn reviews(results: &Results) -> Vec<Review<'_>> {
    let mut groups: IndexMap<(&str, String), Vec<&Student>> = IndexMap::new();
    for student in &results.students {
        for question in questions::open(student, &results.columns) {
            let item = question.column.map_or("", |column| &column.label);
            groups.entry((item, question.text)).or_default().push(student);
        }
    }
    groups.sort_by_cached_key(|_, students| students.len());
    groups.into_iter().map(|((item, reason), students)| Review { item, reason, students }).collect()
}

/// The groups without the students whose failure a person has overruled.
fn standing_faults<'a>(students: &[&'a Student], results: &'a Results) -> Vec<Group<'a>> {
    let mut groups = faults::groups(students, &results.columns);
    for group in &mut groups {
        let item = group.item();
        group.students.retain(|student| {
            let mut marks = student.marks.iter().filter(|mark| item.is_none_or(|item| item == mark.item));
            marks.any(|mark| mark.verdict == Verdict::Fail || !mark.by_hand)
        });
        let name = (item.map(String::from), group.summary.clone());
        if let Some(first) = group.students.first() {
            group.example = faults::of_program(&first.graded)[&name];
        }
    }
    groups.retain(|group| !group.students.is_empty());
    faults::sort(&mut groups, &results.columns);
    groups
}
