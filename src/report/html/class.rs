//! `index.html`: the class at a glance.

use super::charts::{Histogram, Rate};
use crate::marks::{Column, Results, Student};
use crate::sites::Answers;
use crate::verdict::{Finding, Outcome, STYLE, Verdict};
use askama::Template;
use indexmap::IndexMap;
use std::cmp::Reverse;

#[derive(Template)]
#[template(path = "class.html")]
pub struct Page<'a> {
    results: &'a Results,
    outcomes: Vec<(Outcome, usize)>,
    reviews: Vec<Review<'a>>,
    /// How many students are in any of `reviews`.
    to_review: usize,
    /// How many students the scores, rates and faults cover.
    counted: usize,
    scores: Option<Histogram>,
    rates: Vec<Rate<'a>>,
    faults: Vec<Fault<'a>>,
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

/// One fault, and everyone who has it. The example is the first student's.
struct Fault<'a> {
    /// Empty for a fault of the whole file.
    item: &'a str,
    example: &'a Finding,
    students: Vec<&'a Student>,
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results) -> Page<'a> {
        let students = &results.students;
        let counted: Vec<&Student> = students.iter().filter(|s| s.file().is_some() && !s.excused).collect();
        let outcomes = [Outcome::Correct, Outcome::Faulty, Outcome::Review, Outcome::Error, Outcome::Missing]
            .map(|outcome| (outcome, students.iter().filter(|s| s.outcome == outcome && !s.excused).count()));
        let asked: Vec<_> = students.iter().filter_map(|s| Some((s, s.questionnaire.as_ref()?))).collect();
        let answers: Vec<&Answers> = asked.iter().map(|(_, answers)| *answers).collect();
        Page {
            results,
            outcomes: outcomes.into_iter().filter(|(_, count)| *count > 0).collect(),
            reviews: reviews(students),
            to_review: students.iter().filter(|student| !reasons(student).is_empty()).count(),
            counted: counted.len(),
            scores: Histogram::scores(&counted),
            rates: results.columns.iter().map(|column| Rate::new(column, &counted)).collect(),
            faults: faults(&counted, &results.columns),
            hours: Histogram::hours(&answers),
            difficulty: Histogram::difficulty(&answers),
            asked,
        }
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

/// Why a person should look at a student, each reason with the item that it concerns, if only one.
fn reasons(student: &Student) -> Vec<(&str, String)> {
    let open = |verdict| student.provisional && matches!(verdict, Verdict::Review | Verdict::Error);
    let mut reasons: IndexMap<String, &str> = IndexMap::new();
    for mark in student.marks.iter().filter(|mark| open(mark.verdict)) {
        reasons.entry(mark.reason.clone()).and_modify(|item| *item = "").or_insert(&mark.item);
    }
    if student.graded.does_not_compile && student.outcome == Outcome::Faulty && student.overrides.is_empty() {
        reasons.extend(
            student.graded.items.first().map(|item| (format!("every item fails: {}", item.reason()), "")),
        );
    }
    reasons.extend(student.flags.iter().map(|flag| (flag.clone(), "")));
    reasons.into_iter().map(|(reason, item)| (item, reason)).collect()
}

/// The rarest first, so that a part that awaits everyone's mark does not bury one student's case.
fn reviews(students: &[Student]) -> Vec<Review<'_>> {
    let mut groups: IndexMap<(&str, String), Vec<&Student>> = IndexMap::new();
    for student in students {
        for reason in reasons(student) {
            groups.entry(reason).or_default().push(student);
        }
    }
    groups.sort_by_cached_key(|_, students| students.len());
    groups.into_iter().map(|((item, reason), students)| Review { item, reason, students }).collect()
}

/// The commonest first, with style after behaviour. A failure that a person has overruled is left out.
fn faults<'a>(students: &[&'a Student], columns: &'a [Column]) -> Vec<Fault<'a>> {
    let mut faults: IndexMap<(&str, &str), Fault> = IndexMap::new();
    for &student in students {
        let stands =
            |name| student.marks.iter().any(|mark| mark.item == name && mark.verdict == Verdict::Fail);
        for judged in student.graded.items.iter().filter(|item| item.verdict == Verdict::Fail) {
            let item = if student.graded.does_not_compile { "" } else { judged.name.as_str() };
            for example in judged.findings.iter().filter(|_| stands(judged.name.as_str())) {
                let new = || Fault { item, example, students: Vec::new() };
                let fault = faults.entry((item, &example.summary)).or_insert_with(new);
                if fault.students.last().is_none_or(|last| last.submission != student.submission) {
                    fault.students.push(student);
                }
            }
        }
    }
    let place = |item| columns.iter().position(|column| column.name == item);
    faults.sort_by_cached_key(|_, fault| {
        (fault.item == STYLE, Reverse(fault.students.len()), place(fault.item))
    });
    let label = |item| place(item).map_or(item, |at| &columns[at].label);
    faults.into_values().map(|fault| Fault { item: label(fault.item), ..fault }).collect()
}
