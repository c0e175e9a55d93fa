//! One change that a person asks for, and the lines of overrides that it adds.

use super::target::{Target, Topic, WORDING};
use crate::{
    marks::{
        Column, Results, Student, faults, late,
        overrides::{cell, item_cell, kind_cell, own::NewLine},
        questions::check_code,
    },
    text,
};
use anyhow::{Context, Result, ensure};

pub struct Edit {
    pub target: Target,
    /// Empty to remove what is there.
    pub value: String,
    pub reason: String,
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
