//! An open question on a student's page, with its evidence and the ways to settle it.

use super::{forms::Form, frame::Frame};
use crate::{
    desk::target::{Target, Topic},
    marks::{
        Mark, Student,
        questions::{self, Kind, Question},
    },
    verdict::Finding,
};
use sha2::{Digest, Sha256};

pub struct Card<'a> {
    pub question: Question<'a>,
    pub findings: &'a [Finding],
    pub mark: Option<&'a Mark>,
    /// For the item's points, the total, or the flag.
    pub form: Form,
    /// Everyone in the queue with the same doubt, if there are several: how many, and their target.
    pub alike: Option<(usize, String)>,
    /// Why a student with no work may have some.
    pub doubts: Vec<String>,
}

impl Card<'_> {
    /// Stays the same when the questions before it are settled.
    pub fn id(&self) -> String {
        let name = self.question.column.map_or("", |column| &column.name);
        format!("question-{:.10x}", Sha256::digest(format!("{name} {}", self.question.text)))
    }
}

pub fn cards<'a>(frame: &Frame<'a>, student: &'a Student) -> Vec<Card<'a>> {
    let mut open = questions::open(student, &frame.marks.columns);
    let mut doubts = Vec::new();
    if student.work.is_none() && open.iter().any(|question| question.kind == Kind::Unjudged) {
        doubts.extend(
            open.extract_if(.., |question| question.kind == Kind::Flag).map(|question| question.text),
        );
    }
    let mut cards: Vec<Card> = open.into_iter().map(|question| card(frame, student, question)).collect();
    if let Some(first) = cards.first_mut() {
        first.doubts = doubts;
    }
    cards
}

fn card<'a>(frame: &Frame<'a>, student: &'a Student, question: Question<'a>) -> Card<'a> {
    let name = question.column.map(|column| &column.name);
    let item = match question.kind {
        Kind::Unjudged => student.graded.items.first(),
        Kind::Flag if questions::unread_file(student).as_ref() == Some(&question.text) => {
            student.graded.items.first()
        }
        _ => student.graded.items.iter().find(|item| Some(&item.name) == name),
    };
    let topic = match (question.kind, name) {
        (_, Some(name)) => Topic::Doubt(name.clone()),
        (Kind::Flag, None) => Topic::Flag(question.text.clone()),
        (_, None) => Topic::Total,
    };
    let mut alike = Vec::new();
    for entry in &frame.entries {
        let is_same = |other: &Question| {
            (other.kind, other.column, &other.text) == (Kind::Doubt, question.column, &question.text)
        };
        if entry.questions.iter().any(is_same) {
            alike.push(entry.student);
        }
    }
    Card {
        findings: item.map_or(&[], |item| &item.findings),
        mark: student.marks.iter().find(|mark| Some(&mark.item) == name),
        alike: if alike.len() > 1 {
            Some((alike.len(), Target::new(&alike, topic.clone()).json()))
        } else {
            None
        },
        form: Form::new(&[student], topic),
        doubts: Vec::new(),
        question,
    }
}
