//! What one student reads: the whole feedback, and a line of it for a gradebook's comment.

use super::{adjustment, lateness};
use crate::{
    marks::{Results, Student},
    report::feedback,
    text,
    verdict::{Graded, Item, Verdict},
};

pub fn text(results: &Results, student: &Student) -> String {
    let mut lines =
        vec![format!("{}: {}", results.title, student.name()), format!("Score: {}", score(student))];
    lines.extend(student.file().map(|file| format!("Graded file: {file}")));
    lines.extend(student.late.as_ref().map(|late| format!("Handed in {}", lateness(late))));
    if let Some(answers) = &student.questionnaire {
        lines.push(format!("Questionnaire: {}", if answers.answered { "answered" } else { "not answered" }));
    }
    lines.extend(student.notes.iter().cloned());
    if !student.overrides.is_empty() {
        lines.push("\nFrom the course staff:".into());
    }
    for entry in &student.overrides {
        let stale = if entry.stale { "; given for an earlier version of this work" } else { "" };
        lines.push(format!("  {}{stale}", entry.describe()));
    }
    lines.push(String::new());
    let mut graded = student.graded.clone();
    for (item, mark) in graded.items.iter_mut().zip(&student.marks) {
        item.points = mark.points;
    }
    lines.push(findings(results, student, graded));
    for (mark, _) in student.marks.iter().zip(&results.columns).filter(|(_, column)| column.on_paper) {
        lines.push(format!("\n{}  {}/{}  {}", mark.item, mark.points, mark.max_points, mark.reason));
    }
    text::plain(&(lines.join("\n") + "\n"))
}

/// For partners who get one file: the verdicts, without anyone's own extension or comments.
pub fn shared(results: &Results, partners: &[&Student]) -> String {
    let names: Vec<&str> = partners.iter().map(|student| student.name()).collect();
    let findings =
        partners.first().map_or(String::new(), |student| findings(results, student, student.graded.clone()));
    let caveat = "These are the grader's marks for your program. Your own score is in the gradebook.";
    text::plain(&format!("{}: {}\n{caveat}\n\n{findings}\n", results.title, names.join(" and ")))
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
        (_, true) => format!(
            "{}/{} so far; the course staff have yet to look at a part",
            student.score, student.max_score
        ),
        _ => format!("{}/{}", student.score, student.max_score),
    }
}

/// In ASCII, which every export's encoding holds, and without markup, since sites show it as HTML.
pub fn comment(results: &Results, student: &Student) -> String {
    const LONGEST: usize = 900;
    let mut parts = vec![score(student), adjustment(student)];
    parts.extend(student.overrides.iter().map(|entry| entry.describe()));
    let lost = student
        .marks
        .iter()
        .zip(&results.columns)
        .filter(|(mark, _)| mark.verdict != Verdict::Pass && !mark.by_hand);
    if student.file().is_none() || student.graded.does_not_compile {
        parts.extend(lost.take(1).map(|(mark, _)| mark.reason.clone()));
    } else {
        parts.extend(lost.map(|(mark, column)| {
            format!("{} {}/{}: {}", column.label, mark.points, mark.max_points, mark.reason)
        }));
    }
    parts.retain(|part| !part.is_empty());
    let mut line = deunicode::deunicode(&text::plain(&parts.join(". "))).replace('<', "< ");
    if line.len() > LONGEST {
        line = line.chars().take(LONGEST).chain("...".chars()).collect();
    }
    super::sheets::cell(&line)
}
