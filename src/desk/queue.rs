//! Who needs a person, and in what order.

use super::target::Topic;
use crate::{
    marks::{
        Change, Results, Student,
        questions::{self, Kind, Question},
    },
    verdict::{Verdict, cents},
};

pub struct Entry<'a> {
    pub student: &'a Student,
    /// Empty once all are settled.
    pub questions: Vec<Question<'a>>,
    kind: Kind,
    /// The points that the grader left in doubt.
    at_stake: f64,
}

impl Entry<'_> {
    pub fn is_open(&self) -> bool {
        !self.questions.is_empty()
    }
}

/// Section by section, the worst first. The order goes by what the grader found, so an entry keeps its place
/// when it is settled.
pub fn entries<'a>(marks: &'a Results, section: Option<&str>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for student in marks.students.iter().filter(|student| is_in(student, section)) {
        if let Some((kind, at_stake)) = worst(student, marks) {
            entries.push(Entry {
                student,
                questions: questions::open(student, &marks.columns),
                kind,
                at_stake,
            });
        }
    }
    entries.sort_by(|a, b| {
        let by_section_and_kind = (&a.student.section, a.kind).cmp(&(&b.student.section, b.kind));
        by_section_and_kind.then(b.at_stake.total_cmp(&a.at_stake))
    });
    entries
}

pub fn is_in(student: &Student, section: Option<&str>) -> bool {
    section.is_none_or(|section| student.section == section)
}

/// The worst question that a student has or had, and the points that hang on it.
fn worst(student: &Student, marks: &Results) -> Option<(Kind, f64)> {
    let graded = &student.graded;
    let has = |is_it: fn(&Change) -> bool| student.overrides.iter().any(|entry| is_it(&entry.change));
    let points = |verdict: Verdict| {
        let items = graded.items.iter().filter(|item| item.verdict == verdict);
        items.map(|item| cents(item.max_points - item.points)).reduce(|a, b| a + b)
    };
    let is_unjudged = graded.needs_a_person() && questions::is_unjudged(student);
    if is_unjudged || graded.does_not_compile || has(|change| matches!(change, Change::File(_))) {
        Some((Kind::Unjudged, graded.max_score()))
    } else if let Some(points) = points(Verdict::Error) {
        Some((Kind::Error, points))
    } else if let Some(points) = points(Verdict::Review) {
        Some((Kind::Doubt, points))
    } else if !student.flags.is_empty() || has_checked_flag(student) {
        Some((Kind::Flag, 0.0))
    } else if marks.columns.iter().any(|column| column.on_paper) {
        Some((Kind::Paper, 0.0))
    } else {
        None
    }
}

/// Wording that was found to be fine is checked too, but was never in the queue.
fn has_checked_flag(student: &Student) -> bool {
    let of_wording = Topic::Wording.standing(student);
    student
        .overrides
        .iter()
        .any(|entry| matches!(entry.change, Change::Checked(_)) && !of_wording.contains(&entry))
}

/// Where the keys for previous and next lead from one student.
#[derive(Default)]
pub struct Neighbours<'a> {
    pub previous: Option<&'a Student>,
    pub next: Option<&'a Student>,
}

/// In the queue, the next is the next that is still open, from the top again if need be.
pub fn neighbours_in_queue<'a>(entries: &[Entry<'a>], student: &Student) -> Neighbours<'a> {
    let (before, after) =
        match entries.iter().position(|entry| entry.student.submission == student.submission) {
            Some(place) => (&entries[..place], &entries[place + 1..]),
            None => (&entries[..0], entries),
        };
    Neighbours {
        previous: before.last().map(|entry| entry.student),
        next: after.iter().chain(before).find(|entry| entry.is_open()).map(|entry| entry.student),
    }
}

pub fn neighbours_in_class<'a>(
    marks: &'a Results,
    student: &Student,
    section: Option<&str>,
) -> Neighbours<'a> {
    let class = || marks.students.iter().filter(|other| is_in(other, section));
    Neighbours {
        previous: class().rfind(|other| other.submission < student.submission),
        next: class().find(|other| other.submission > student.submission),
    }
}
