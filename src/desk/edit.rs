//! One change that a person asks for: what it is about, which lines it replaces, and which it adds.

use crate::{
    judge::GAME,
    marks::{
        Change, Column, Override, Results, Student, faults, late,
        overrides::{EVERYONE_WITH, cell, item_cell, kind_cell, own::NewLine},
        questions::check_code,
    },
    text,
};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The flag that a `checked` line settles when a student's wording is fine.
const WORDING: &str = "the wording is fine";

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

pub struct Edit {
    pub target: Target,
    /// Empty to remove what is there.
    pub value: String,
    pub reason: String,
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

fn column_named<'a>(marks: &'a Results, name: &str) -> Result<&'a Column> {
    let column = marks.columns.iter().find(|column| column.name == name);
    column.with_context(|| format!("the report has no item \"{name}\""))
}

impl Edit {
    /// Fails if the value is one that no file of overrides may have.
    pub fn check(&self, marks: &Results) -> Result<()> {
        let (_, clock) = late::Rule::of_report(marks)?;
        self.lines(marks)?.iter().try_for_each(|line| line.check(&marks.columns, &clock))
    }

    /// The lines to add.
    pub fn lines(&self, marks: &Results) -> Result<Vec<NewLine>> {
        if let Topic::Fault(name) = &self.target.topic {
            return self.fault_lines(name, marks);
        }
        let mut lines = Vec::new();
        let mut works = Vec::new();
        for student in self.target.students(marks)? {
            // Partners share the mark for an item, so one line does for both.
            if matches!(self.target.topic, Topic::Doubt(_)) && works.contains(&student.work_name()) {
                continue;
            }
            works.push(student.work_name());
            lines.extend(self.line_for(student, marks)?);
        }
        Ok(lines)
    }

    fn line_for(&self, student: &Student, marks: &Results) -> Result<Option<NewLine>> {
        let line = |item: String, value: &str, reason: &str| {
            let student = student.submission.clone();
            Some(NewLine { student, item, value: value.into(), reason: reason.into() })
        };
        let kind = |kind: &str| kind_cell(kind, &marks.columns);
        let checked = |text: &str| line(kind("checked"), &check_code(text, student.fingerprint()), text);
        let (topic, value, reason) = (&self.target.topic, self.value.trim(), self.reason.trim());
        Ok(match topic {
            Topic::Line(_) => None,
            Topic::Flag(text) => checked(text),
            Topic::Comment => {
                ensure!(!reason.is_empty(), "the comment is empty");
                let count = text::unix_lines(student.graded.source.clone()).lines().count();
                let is_line = value.parse().is_ok_and(|number: usize| (1..=count).contains(&number));
                ensure!(value.is_empty() || is_line, "the program has no line {value}");
                line(kind(if is_line { "line" } else { "comment" }), value, reason)
            }
            _ if value.is_empty() => {
                let is_removal = reason.is_empty() || !topic.standing(student).is_empty();
                ensure!(is_removal, "a reason needs a value beside it; a comment needs none");
                None
            }
            Topic::Wording if value == "0" => checked(WORDING),
            Topic::Wording => line(kind("wording"), value, reason),
            Topic::Item(name) | Topic::Doubt(name) => {
                line(item_cell(column_named(marks, name)?), value, reason)
            }
            Topic::Total => line(kind("total"), value, reason),
            Topic::Excused => line(kind("excused"), "", reason),
            Topic::Extension => line(kind("extension"), value, reason),
            Topic::Late => line(kind("late"), value, reason),
            Topic::File => line(kind("file"), value, reason),
            Topic::Id => line(kind("id"), value, reason),
            Topic::Partner => line(kind("partner"), value, reason),
            Topic::Fault(_) => None,
        })
    }

    fn fault_lines(&self, (item, summary): &faults::Name, marks: &Results) -> Result<Vec<NewLine>> {
        let groups = faults::groups(&marks.counted(), &marks.columns);
        let group = groups.iter().find(|group| group.item() == item.as_deref() && group.summary == *summary);
        let group = group.context("no one has this fault any more")?;
        let value = match (self.value.trim(), group.usual_cost()) {
            ("", _) if self.reason.trim().is_empty() => return Ok(vec![]),
            ("", _) => String::new(),
            (cost, Some(usual)) => format!("costs {cost} instead of {usual}"),
            (cost, None) => format!("costs {cost}"),
        };
        let item = group.column.map_or(kind_cell("total", &marks.columns), item_cell);
        Ok(vec![NewLine { student: self.target.who(), item, value, reason: cell::one_line(&self.reason) }])
    }
}
