//! What the terminal shows when a class is graded, a gradebook filled or an appeal heard.

use super::adjustment;
use crate::{
    marks::{Changed, Results, Student, overrides::cell::one_line, questions, upload::Filled},
    text,
    verdict::{Graded, Outcome, Verdict, cents},
};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// In a larger class, the closing table has only those who are not simply correct or faulty.
const FULL_TABLE: usize = 60;
const BOLD: Style = Style::new().bold();

/// Rows in aligned columns. A cell that is an outcome or a verdict gets its colour.
fn table(rows: impl IntoIterator<Item = Vec<String>>, indent: &str) -> String {
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).map(|width| width.min(40)).collect();
    let cell = |(cell, width): (&String, &usize)| {
        let colour = match cell.as_str() {
            "correct" | "pass" => Some(AnsiColor::Green),
            "faulty" | "fail" => Some(AnsiColor::Red),
            "review" | "error" | "missing" => Some(AnsiColor::Yellow),
            _ => None,
        };
        let style = Style::new().fg_color(colour.map(Into::into));
        format!("{style}{cell}{style:#}{}", " ".repeat(width.saturating_sub(cell.width()) + 2))
    };
    rows.iter()
        .map(|row| format!("{indent}{}\n", row.iter().zip(&widths).map(cell).collect::<String>().trim_end()))
        .collect()
}

fn section(title: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = table(rows, "  ");
    if rows.is_empty() { rows } else { format!("{BOLD}{title}{BOLD:#}\n{rows}\n") }
}

fn standing(student: &Student) -> String {
    if student.excused { "excused".into() } else { student.out_of() }
}

fn row(student: &Student) -> Vec<String> {
    let lost: Vec<_> = student.marks.iter().filter(|mark| mark.verdict != Verdict::Pass).collect();
    let mut remarks = vec![adjustment(student)];
    remarks.push(match lost.first() {
        Some(first) if student.file().is_none() || student.graded.does_not_compile => first.reason.clone(),
        _ => lost.iter().map(|mark| mark.item.as_str()).collect::<Vec<_>>().join(", "),
    });
    remarks.retain(|remark| !remark.is_empty() && !student.excused);
    vec![student.submission.clone(), student.outcome.name().into(), standing(student), remarks.join("; ")]
}

/// `changes` is `None` on a first run.
pub fn closing(results: &Results, changes: Option<&[Changed]>) -> String {
    let students = &results.students;
    let mut out: String =
        results.alerts.iter().map(|alert| format!("{BOLD}{}{BOLD:#}\n\n", one_line(alert))).collect();
    let is_plain = |student: &Student| matches!(student.outcome, Outcome::Correct | Outcome::Faulty);
    let shown: Vec<_> = students
        .iter()
        .filter(|student| students.len() <= FULL_TABLE || !is_plain(student))
        .map(row)
        .collect();
    if !shown.is_empty() {
        let header = ["submission", "outcome", "score", "points lost on"].map(String::from).to_vec();
        out += &(table(std::iter::once(header).chain(shown), "") + "\n");
    }
    out += &section("Needs a person", attention(results));
    match changes {
        Some([]) => out += "No mark has changed since the last report.\n",
        Some(changes) => out += &section("Changed since the last report", changes.iter().map(change)),
        None => {}
    }
    out + &totals(results)
}

fn attention(results: &Results) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for student in &results.students {
        let mut reasons = Vec::new();
        let of_program =
            student.unsettled().filter(|mark| student.graded.items.iter().any(|item| item.name == mark.item));
        match of_program {
            Some(mark) if student.file().is_some() => {
                reasons.push(format!("{} ({}): {}", mark.verdict.name(), mark.item, mark.reason));
            }
            // Their flags say which work may be theirs.
            Some(_) if student.work.is_none() => {}
            Some(mark) => reasons.push(format!("review: {}", mark.reason)),
            None if questions::unread_file(student).is_some() => {
                reasons.extend(student.graded.items.first().map(|item| item.reason().into()));
            }
            None => {}
        }
        reasons.extend(student.flags.iter().cloned());
        rows.extend(reasons.into_iter().map(|why| vec![student.submission.clone(), why]));
    }
    for (place, column) in results.columns.iter().enumerate().filter(|(_, column)| column.on_paper) {
        let unmarked = results
            .students
            .iter()
            .filter(|student| student.provisional && !student.marks[place].by_hand)
            .count();
        if unmarked > 0 {
            rows.push(vec![
                column.name.clone(),
                format!("not marked yet for {}", text::count(unmarked, "student")),
            ]);
        }
    }
    rows
}

fn change(Changed { before, after, causes }: &Changed) -> Vec<String> {
    let name = after.or(*before).map_or(String::new(), |student| student.submission.clone());
    let [from, to] = [before, after].map(|student| student.map_or("none".into(), standing));
    let mut why = causes.join("; ");
    if let (Some(before), Some(after)) = (before, after) {
        let moved = after.marks.iter().filter_map(|new| {
            let old = before.marks.iter().find(|old| old.item == new.item && old.points != new.points)?;
            Some(format!("{} {} -> {}", new.item, old.points, new.points))
        });
        let moved: Vec<String> = moved.collect();
        if (1..=3).contains(&moved.len()) {
            why += &format!(" ({})", moved.join(", "));
        }
    }
    vec![name, format!("{from} -> {to}"), why]
}

fn totals(results: &Results) -> String {
    use Outcome::*;
    let students = &results.students;
    let counted = [Correct, Faulty, Review, Missing, Error].into_iter().filter_map(|outcome| {
        let count = students.iter().filter(|student| student.outcome == outcome).count();
        (count > 0).then(|| format!("{count} {}", outcome.name()))
    });
    let mut line =
        format!("{}: {}", text::count(students.len(), "student"), counted.collect::<Vec<_>>().join(", "));
    let graded: Vec<&Student> = students
        .iter()
        .filter(|student| student.file().is_some() && student.score.is_some() && !student.excused)
        .collect();
    if let Some(first) = graded.first() {
        let mean = graded.iter().filter_map(|student| student.score).sum::<f64>() / graded.len() as f64;
        line += &format!("; the graded programs average {}/{}", cents(mean), first.max_score);
    }
    if students.iter().any(|student| student.questionnaire.is_some()) {
        let answered =
            students.iter().flat_map(|student| &student.questionnaire).filter(|answers| answers.answered);
        line += &format!("; {} answered the questionnaire", answered.count());
    }
    line + ".\n"
}

pub fn gradebook(filled: &Filled) -> String {
    let rows = |remarks: &[(String, String)]| {
        remarks.iter().cloned().map(|(who, why)| vec![who, why]).collect::<Vec<_>>()
    };
    let out_of = filled.points.map_or(String::new(), |points| format!(", out of {points}"));
    let comments =
        filled.comments.as_ref().map_or(String::new(), |title| format!(", and comments in \"{title}\""));
    let done = format!("{} in \"{}\"{out_of}{comments}.", text::count(filled.written, "mark"), filled.title);
    section("Left alone", rows(&filled.left_alone))
        + &section("Unmatched", rows(&filled.unmatched))
        + &section("Zeros", rows(&filled.zeros))
        + &section("Replaced", rows(&filled.replaced))
        + &one_line(&done)
        + "\n"
}

/// The verdicts on record beside those reached again.
pub fn appeal(recorded: &Graded, again: &Graded) -> String {
    let judged = |graded: &Graded, name: &str| match graded.items.iter().find(|item| item.name == name) {
        Some(item) => [item.verdict.name().into(), format!("{}/{}", item.points, item.max_points)],
        None => <_>::default(),
    };
    let header = ["item", "recorded", "", "again", ""].map(String::from).to_vec();
    let rows = recorded.items.iter().map(|item| {
        let (before, after) = (judged(recorded, &item.name), judged(again, &item.name));
        let differs = (before != after).then(|| "differs".to_owned());
        [item.name.clone()].into_iter().chain(before).chain(after).chain(differs).collect()
    });
    table(std::iter::once(header).chain(rows), "")
}
