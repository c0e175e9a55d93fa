//! A student's page. It can be sent on its own, so it is given nothing of the class but the lab's name,
//! and shows neither the instructor's flags nor the name of a partner's work.

use super::source::{self, SourceLine};
use crate::marks::{Mark, Results, Student};
use crate::verdict::{Finding, Item, Verdict};
use askama::Template;

#[derive(Template)]
#[template(path = "student.html")]
pub struct Page<'a> {
    lab: &'a str,
    title: &'a str,
    student: &'a Student,
    /// The program's name without its folders; empty if there is none.
    file: &'a str,
    /// What keeps every item from being judged, said once.
    obstacle: Option<&'a Finding>,
    parts: Vec<Part<'a>>,
    source: Vec<SourceLine<'a>>,
    omitted_lines: usize,
}

/// A mark, and the evidence that is shown for it.
struct Part<'a> {
    /// This term's name for the item.
    label: &'a str,
    mark: &'a Mark,
    findings: &'a [Finding],
    notes: &'a [Finding],
}

impl Part<'_> {
    /// Whether a note can stand under the heading of the one before it.
    fn repeats_note(&self, index: usize) -> bool {
        index > 0 && self.notes[index - 1].summary == self.notes[index].summary
    }

    fn has_evidence(&self) -> bool {
        !self.findings.is_empty() || !self.notes.is_empty()
    }
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results, student: &'a Student) -> Page<'a> {
        let graded = &student.graded;
        let file = student.file().map_or("", base_name);
        let unjudged = graded.does_not_compile || student.file().is_none();
        let obstacle = graded.items.first().and_then(|item| item.findings.first()).filter(|_| unjudged);
        let part = |mark: &'a Mark| {
            let item: Option<&Item> = graded.items.iter().find(|item| item.name == mark.item && !unjudged);
            let column = results.columns.iter().find(|column| column.name == mark.item);
            let label = column.map_or(&mark.item, |column| &column.label);
            Part {
                label,
                mark,
                findings: item.map_or(&[], |i| &i.findings),
                notes: item.map_or(&[], |i| &i.notes),
            }
        };
        let parts: Vec<Part> = student.marks.iter().map(part).collect();

        let (mut source, omitted_lines) = source::lines(&graded.source);
        let findings = parts.iter().flat_map(|part| {
            let class = if part.mark.verdict == Verdict::Pass { "note" } else { part.mark.verdict.name() };
            part.findings.iter().map(move |f| (f, class)).chain(part.notes.iter().map(|note| (note, "note")))
        });
        for (finding, class) in findings.chain(obstacle.map(|finding| (finding, "fail"))) {
            let line = finding.line.as_ref().filter(|line| base_name(&line.file) == file);
            if let Some(line) = line.and_then(|line| source.get_mut(line.number.checked_sub(1)?)) {
                line.remarks.push((class, &finding.summary));
            }
        }
        Page {
            lab: &results.lab,
            title: &results.title,
            student,
            file,
            obstacle,
            parts,
            source,
            omitted_lines,
        }
    }

    /// The program's name as one word of a shell command.
    fn argument(&self) -> String {
        let is_plain = self.file.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        if is_plain { self.file.into() } else { format!("'{}'", self.file.replace('\'', r"'\''")) }
    }

    /// Whether a finding's line is in the listing, and so can be linked to.
    fn lists(&self, finding: &Finding) -> bool {
        let listed = 1..=self.source.len();
        finding
            .line
            .as_ref()
            .is_some_and(|line| base_name(&line.file) == self.file && listed.contains(&line.number))
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
