//! One student's marks with their findings, and their program with its marked lines.

use super::source::{self, SourceLine};
use crate::marks::{Change, Mark, Results, Student};
use crate::verdict::{Finding, Item, Verdict};

pub struct Evidence<'a> {
    /// The program's name without its folders; empty if there is none.
    pub file: &'a str,
    /// What keeps every item from being judged, said once.
    pub obstacle: Option<&'a Finding>,
    pub parts: Vec<Part<'a>>,
    pub source: Vec<SourceLine<'a>>,
    pub omitted_lines: usize,
}

/// A mark, and the evidence that is shown for it.
pub struct Part<'a> {
    /// This term's name for the item.
    pub label: &'a str,
    pub mark: &'a Mark,
    pub findings: &'a [Finding],
    pub notes: &'a [Finding],
}

impl Part<'_> {
    /// Whether a note can stand under the heading of the one before it.
    pub fn repeats_note(&self, index: usize) -> bool {
        index > 0 && self.notes[index - 1].summary == self.notes[index].summary
    }

    pub fn has_evidence(&self) -> bool {
        !self.findings.is_empty() || !self.notes.is_empty()
    }
}

impl<'a> Evidence<'a> {
    pub fn new(results: &'a Results, student: &'a Student) -> Evidence<'a> {
        let graded = &student.graded;
        let file = student.file().map_or("", base_name);
        let (mut obstacle, mut judged) = (None, graded.items.as_slice());
        if graded.does_not_compile || student.file().is_none() {
            (obstacle, judged) = (graded.items.first().and_then(|item| item.findings.first()), &[]);
        }
        let part = |mark: &'a Mark| {
            let item: Option<&Item> = judged.iter().find(|item| item.name == mark.item);
            let column = results.columns.iter().find(|column| column.name == mark.item);
            Part {
                label: column.map_or(&mark.item, |column| &column.label),
                mark,
                findings: item.map_or(&[], |item| &item.findings),
                notes: item.map_or(&[], |item| &item.notes),
            }
        };
        let parts: Vec<Part> = student.marks.iter().map(part).collect();

        let (mut source, omitted_lines) = source::lines(&graded.source);
        let mut remark = |number: usize, class: &'static str, text: &'a str| {
            if let Some(line) = number.checked_sub(1).and_then(|place| source.get_mut(place)) {
                line.remarks.push((class, text));
            }
        };
        let findings = parts.iter().flat_map(|part| {
            let class = if part.mark.verdict == Verdict::Pass { "note" } else { part.mark.verdict.name() };
            part.findings.iter().map(move |f| (f, class)).chain(part.notes.iter().map(|note| (note, "note")))
        });
        for (finding, class) in findings.chain(obstacle.map(|finding| (finding, "fail"))) {
            if let Some(line) = finding.line.as_ref().filter(|line| base_name(&line.file) == file) {
                remark(line.number, class, &finding.summary);
            }
        }
        // A comment on an earlier version would stand under the wrong line.
        for entry in student.overrides.iter().filter(|entry| !entry.stale) {
            if let Change::Line(number) = entry.change {
                remark(number, "staff", &entry.reason);
            }
        }
        Evidence { file, obstacle, parts, source, omitted_lines }
    }

    /// Whether a finding's line is in the listing, and so can be linked to.
    pub fn lists(&self, finding: &Finding) -> bool {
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
