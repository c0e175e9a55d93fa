//! One student: their questions, their work, and a box for everything that can be marked.

use super::{
    forms::{self, Form},
    frame::Frame,
    question::{self, Card},
};
use crate::{
    desk::{
        exchange::Request,
        handins::{self, HandIn},
        queue::{self, Neighbours},
        state::Desk,
        target::{Target, Topic, student_named},
    },
    judge::GAME,
    marks::{Change, Override, Results, Student, questions::Kind},
    report::html::{
        evidence::{Evidence, Part},
        source::{self, SourceLine},
    },
    verdict::{Finding, Verdict},
};
use anyhow::Result;
use askama::Template;
use indexmap::IndexMap;
use std::{cmp::Reverse, collections::HashSet};

const MOST_TO_REUSE: usize = 100;
/// How many lines are shown on each side of a marked one.
const AROUND: usize = 4;

#[derive(Template)]
#[template(path = "marking.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    student: &'a Student,
    neighbours: Neighbours<'a>,
    cards: Vec<Card<'a>>,
    work: Evidence<'a>,
    handins: Vec<HandIn>,
    /// Why the files that they handed in cannot be shown.
    no_handins: Option<String>,
    /// What markers have written, the commonest first.
    to_reuse: Vec<&'a str>,
}

/// A handed-in text that could be the program.
struct Candidate<'a> {
    path: &'a str,
    lines: Vec<SourceLine<'a>>,
    omitted_lines: usize,
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>, desk: &Desk, request: &Request) -> Result<Page<'a>> {
        let marks = frame.marks;
        let student = student_named(marks, request.required("name")?)?;
        let neighbours = if frame.tab == "queue" {
            queue::neighbours_in_queue(&frame.entries, student)
        } else {
            queue::neighbours_in_class(marks, student, frame.section)
        };
        let (handins, no_handins) = match handins::list(&desk.tools, marks, student) {
            Ok(handins) => (handins, None),
            Err(error) => (vec![], Some(format!("{error:#}"))),
        };
        Ok(Page {
            student,
            neighbours,
            cards: question::cards(&frame, student),
            work: Evidence::new(marks, student),
            handins,
            no_handins,
            to_reuse: to_reuse(marks),
            frame,
        })
    }

    fn form(&self, topic: Topic) -> Form {
        Form::new(&[self.student], topic)
    }

    fn item_form(&self, part: &Part) -> Form {
        self.form(Topic::Item(part.mark.item.clone()))
    }

    /// The target of the button that removes an override.
    fn removal(&self, entry: &Override) -> String {
        Target::new(&[self.student], Topic::Line(entry.codes.first().cloned().unwrap_or_default())).json()
    }

    fn has_total(&self) -> bool {
        self.student.overrides.iter().any(|entry| matches!(entry.change, Change::Total(_)))
    }

    fn is_stranger(&self) -> bool {
        self.student.basis.as_ref().is_some_and(|basis| basis.is_stranger)
    }

    fn can_be_played(&self) -> bool {
        let has_game = self.frame.marks.columns.iter().any(|column| column.name == GAME);
        has_game && self.student.file().is_some() && !self.student.graded.does_not_compile
    }

    /// Whether a question above shows this part's findings already.
    fn is_asked(&self, part: &Part) -> bool {
        self.cards.iter().any(|card| !part.findings.is_empty() && card.findings == part.findings)
    }

    /// The lines around that of a finding, each with its number and whether it is the finding's.
    fn excerpt(&self, finding: &Finding) -> Vec<(usize, &SourceLine<'a>, bool)> {
        match &finding.line {
            Some(line) if self.work.lists(finding) => {
                let numbered = (1..).zip(&self.work.source);
                let near = numbered.filter(|(number, _): &(usize, _)| number.abs_diff(line.number) <= AROUND);
                near.map(|(number, code)| (number, code, number == line.number)).collect()
            }
            _ => vec![],
        }
    }

    /// Whether which file to grade is, or was, in question.
    fn is_file_in_doubt(&self) -> bool {
        let is_named = |text: &str| self.handins.iter().any(|handin| text.contains(&handin.path));
        self.student.file().is_none()
            || !Topic::File.standing(self.student).is_empty()
            || self.student.flags.iter().any(|flag| is_named(flag))
    }

    /// The handed-in programs, with each line marked that is not in all of them. With no program among the
    /// files, any text may be one.
    fn candidates(&self) -> Vec<Candidate<'_>> {
        let mut texts = Vec::new();
        for HandIn { path, text } in &self.handins {
            let is_python = [".py", ".ipynb"].iter().any(|ending| path.to_lowercase().contains(ending));
            if is_python || self.student.file().is_none_or(|file| file == path) {
                texts.extend(text.as_deref().map(|text| (path.as_str(), text)));
            }
        }
        let all_lines: Vec<HashSet<&str>> = texts.iter().map(|(_, text)| text.lines().collect()).collect();
        let mut candidates = Vec::new();
        for (path, text) in texts {
            let (mut lines, omitted_lines) = source::lines(text);
            for (line, said) in lines.iter_mut().zip(text.lines()) {
                if !all_lines.iter().all(|other| other.contains(said)) {
                    line.remarks.push(("review", ""));
                }
            }
            candidates.push(Candidate { path, lines, omitted_lines });
        }
        candidates
    }
}

fn to_reuse(marks: &Results) -> Vec<&str> {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for entry in marks.students.iter().flat_map(|student| &student.overrides) {
        // The reason for an extension or an excusal is about one person.
        let is_of_work =
            entry.change.item().is_some() || matches!(entry.change, Change::Comment | Change::Line(_));
        if is_of_work && !entry.reason.is_empty() {
            *counts.entry(&entry.reason).or_default() += 1;
        }
    }
    counts.sort_by_cached_key(|_, count| Reverse(*count));
    counts.into_keys().take(MOST_TO_REUSE).collect()
}
