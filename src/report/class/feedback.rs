//! What one student reads: the whole feedback, and a line of it for a gradebook's comment.

use super::{adjustment, lateness};
use crate::{
    marks::{Change, Override, Results, Student, overrides::cell},
    report::feedback,
    text,
    verdict::{Graded, Item, Verdict},
};
use std::collections::BTreeMap;

pub fn text(results: &Results, student: &Student) -> String {
    let mut lines =
        vec![format!("{}: {}", results.title, student.name()), format!("Score: {}", score(student))];
    lines.extend(student.file().map(|file| format!("Graded file: {file}")));
    lines.extend(student.late.as_ref().map(|late| format!("Handed in {}", lateness(late))));
    if let Some(answers) = &student.questionnaire {
        lines.push(format!("Questionnaire: {}", if answers.answered { "answered" } else { "not answered" }));
    }
    lines.extend(student.notes.iter().cloned());
    lines.extend(from_staff(&student.told()));
    lines.push(String::new());
    lines.push(findings(results, student, as_marked(student)));
    for (mark, _) in student.marks.iter().zip(&results.columns).filter(|(_, column)| column.on_paper) {
        lines.push(format!("\n{}  {}/{}  {}", mark.item, mark.points, mark.max_points, mark.reason));
    }
    text::plain(&(lines.join("\n") + "\n"))
}

/// For partners who get one file: what holds for all of them, without anyone's own extension or comments.
fn shared(results: &Results, partners: &[&Student]) -> String {
    let Some(first) = partners.first() else { return String::new() };
    let names: Vec<&str> = partners.iter().map(|student| student.name()).collect();
    let mut common = first.told();
    common.retain(|entry| {
        let is_of_work = matches!(entry.change, Change::Line(_) | Change::Fault { .. } | Change::Wording(_));
        let is_like = |other: &Override| other.describe() == entry.describe();
        (is_of_work || entry.change.item().is_some())
            && partners.iter().all(|partner| partner.overrides.iter().any(is_like))
    });
    let (whose, graded) = if partners.iter().all(|partner| as_marked(partner) == as_marked(first)) {
        ("the", as_marked(first))
    } else {
        ("the grader's", first.graded.clone())
    };
    let mut lines = vec![
        format!("{}: {}", results.title, names.join(" and ")),
        format!("These are {whose} marks for your program. Your own score is in the gradebook."),
    ];
    lines.extend(from_staff(&common));
    lines.extend([String::new(), findings(results, first, graded)]);
    text::plain(&(lines.join("\n") + "\n"))
}

/// Who gets each file of feedback, by the name that the site takes it under. A score that is not settled is not sent.
pub fn readers(results: &Results) -> BTreeMap<&str, Vec<&Student>> {
    let mut readers: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for student in results.students.iter().filter(|student| !student.provisional) {
        student.work.iter().for_each(|work| readers.entry(&work.returns_as).or_default().push(student));
    }
    readers
}

/// The files to send back, by name and text.
pub fn files(results: &Results) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for (name, readers) in readers(results) {
        let feedback = match readers[..] {
            [student] => text(results, student),
            _ => shared(results, &readers),
        };
        let mut name = text::plain(name).replace(['\n', '\t', '\u{fffd}'], "").replace('\\', "_");
        // Two names may have differed only in what was taken out.
        while files.contains_key(&name) {
            name.insert(0, '_');
        }
        files.insert(name, feedback);
    }
    files
}

fn from_staff(overrides: &[&Override]) -> Vec<String> {
    let mut lines = Vec::new();
    if !overrides.is_empty() {
        lines.push("\nFrom the course staff:".into());
    }
    for entry in overrides {
        let stale = if entry.stale { "; given for an earlier version of this work" } else { "" };
        lines.push(format!("  {}{stale}", entry.describe()));
    }
    lines
}

/// The grader's findings with the points that count. A doubt that a person has settled is no longer one.
fn as_marked(student: &Student) -> Graded {
    let mut graded = Graded { cap: student.cap().cloned(), ..student.graded.clone() };
    for (item, mark) in graded.items.iter_mut().zip(&student.marks) {
        item.points = mark.points;
        if mark.by_hand
            && matches!(item.verdict, Verdict::Review | Verdict::Error)
            && student.file().is_some()
        {
            item.verdict = Verdict::Pass;
            item.findings.clear();
        }
    }
    graded
}

fn findings(results: &Results, student: &Student, mut graded: Graded) -> String {
    for (item, column) in graded.items.iter_mut().zip(&results.columns) {
        item.name = column.label.clone();
    }
    match student.file().and_then(|file| file.rsplit('/').next()) {
        Some(name) => feedback::items(&graded, &results.lab, name).trim_end().into(),
        None => format!("No program was graded: {}.", graded.items.first().map_or("", Item::reason)),
    }
}

fn score(student: &Student) -> String {
    match (student.excused, student.provisional) {
        (true, _) => "excused".into(),
        (_, true) if student.score.is_some() => {
            format!("{} so far; the course staff have yet to look at a part", student.out_of())
        }
        _ => student.out_of(),
    }
}

/// In ASCII, which every export's encoding holds, and without markup, since sites show it as HTML.
pub fn comment(results: &Results, student: &Student) -> String {
    const LONGEST: usize = 900;
    let mut parts = vec![score(student), adjustment(student)];
    parts.extend(student.told().into_iter().map(Override::describe));
    let lost = student
        .marks
        .iter()
        .zip(&results.columns)
        .filter(|(mark, _)| mark.verdict != Verdict::Pass && !mark.by_hand);
    if student.file().is_none() || student.graded.does_not_compile {
        parts.extend(lost.take(1).map(|(mark, _)| mark.reason.clone()));
    } else {
        parts.extend(lost.map(|(mark, column)| {
            format!("{} {}/{}: {}", column.label, mark.points_text(), mark.max_points, mark.reason)
        }));
    }
    parts.retain(|part| !part.is_empty());
    let mut line = deunicode::deunicode(&text::plain(&parts.join(". "))).replace('<', "< ");
    if line.len() > LONGEST {
        line = line.chars().take(LONGEST).chain("...".chars()).collect();
    }
    cell::write(&line)
}
