//! What a box or button of a page is about, and which lines a change to it replaces.

use crate::{
    judge::GAME,
    marks::{Change, Override, Results, Student, faults, overrides::EVERYONE_WITH, questions::check_code},
    text,
};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The flag that a `checked` line settles when a student's wording is fine.
pub const WORDING: &str = "the wording is fine";

/// What one box or button of a page is about.
#[derive(Clone, Serialize, Deserialize)]
pub enum Topic {
    /// All that people have done to an item's points.
    Item(String),
    /// The points that settle a doubt. Adjustments stay.
    Doubt(String),
    Total,
    Excused,
    Extension,
    Late,
    File,
    Id,
    Partner,
    /// A new comment, on the line that the value gives if there is one.
    Comment,
    /// A flag, by its text.
    Flag(String),
    /// The value is a cost, and 0 says that the wording is fine.
    Wording,
    /// The value is a cost.
    Fault(faults::Name),
    /// The line with this code, which can only be removed.
    Line(String),
}

/// A topic for some students, as a page showed it. Each form carries one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    /// A fault is everyone's, and names no one.
    pub students: Vec<String>,
    pub topic: Topic,
    /// A sum of the work and the lines that the page showed. If it no longer fits, someone else has been here.
    seen: String,
}

impl Topic {
    fn covers(&self, entry: &Override, student: &Student) -> bool {
        match (self, &entry.change) {
            (Topic::Item(name), Change::Wording(_)) => name == GAME,
            (Topic::Item(name), change) => change.item() == Some(name),
            (Topic::Doubt(name), Change::Points { item, .. }) => name == item,
            (Topic::Total, Change::Adjust { item: None, .. })
            | (Topic::Total | Topic::Excused, Change::Total(_) | Change::Excused)
            | (Topic::Extension, Change::Until(_) | Change::ExtraDays(_))
            | (Topic::Late, Change::DaysLate(_))
            | (Topic::File, Change::File(_))
            | (Topic::Id, Change::Id(_))
            | (Topic::Partner, Change::Partner(_))
            | (Topic::Wording, Change::Wording(_)) => true,
            (Topic::Wording, Change::Checked(code)) => *code == check_code(WORDING, student.fingerprint()),
            (Topic::Flag(text), Change::Checked(code)) => *code == check_code(text, student.fingerprint()),
            (Topic::Fault(name), Change::Fault { item, summary, .. }) => {
                (item, summary) == (&name.0, &name.1)
            }
            (Topic::Line(code), _) => entry.codes.contains(code),
            _ => false,
        }
    }

    /// The overrides of `student` that are about it.
    pub fn standing<'a>(&self, student: &'a Student) -> Vec<&'a Override> {
        student.overrides.iter().filter(|entry| self.covers(entry, student)).collect()
    }
}

impl Target {
    pub fn new(students: &[&Student], topic: Topic) -> Target {
        let mut sum = Sha256::new();
        let mut names = Vec::new();
        for student in students {
            for entry in topic.standing(student) {
                sum.update(entry.codes.concat());
            }
            if !matches!(topic, Topic::Fault(_)) {
                sum.update(student.fingerprint());
                names.push(student.submission.clone());
            }
        }
        Target { students: names, topic, seen: format!("{:.16x}", sum.finalize()) }
    }

    pub fn json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn students<'a>(&self, marks: &'a Results) -> Result<Vec<&'a Student>> {
        if matches!(self.topic, Topic::Fault(_)) {
            return Ok(marks.counted());
        }
        self.students.iter().map(|name| student_named(marks, name)).collect()
    }

    /// The same target as a page would show it now.
    pub fn now(&self, marks: &Results) -> Result<Target> {
        Ok(Target::new(&self.students(marks)?, self.topic.clone()))
    }

    pub fn is_as_seen(&self, marks: &Results) -> Result<bool> {
        Ok(self.now(marks)?.seen == self.seen)
    }

    pub fn who(&self) -> String {
        match &self.topic {
            Topic::Fault((_, summary)) => format!("{EVERYONE_WITH} {summary}"),
            _ => text::some_of(self.students.iter().map(String::as_str), 2),
        }
    }
}

pub fn student_named<'a>(marks: &'a Results, name: &str) -> Result<&'a Student> {
    let student = marks.students.iter().find(|student| student.submission == name);
    student.with_context(|| format!("the report has no student \"{name}\""))
}
