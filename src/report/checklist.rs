//! What `check` tells a student who is still at work: how far they are, and what to do next.

use super::feedback::{self, WIDTH, details, evidence, heading, row, wrapped};
use crate::judge::GAME;
use crate::text;
use crate::verdict::{Finding, Graded, Item, Outcome, STYLE, Verdict};

/// Of what was expected and of what the program printed, in the short form.
const MOST_ROWS: usize = 5;
/// Where those rows start.
const INDENT: usize = 15;
const LONGEST_SENTENCE: usize = 3 * (WIDTH - 10);

/// The items in a line each, and last the first thing to fix, which fits a screen of 80 by 24.
pub fn short(graded: &Graded) -> String {
    let is_function = |item: &&Item| item.name != GAME && item.name != STYLE;
    let is_under_way = graded.items.iter().filter(is_function).any(|item| item.unwritten);
    let mut out = String::new();
    for item in &graded.items {
        let can_wait = is_under_way && !is_function(&item) && item.verdict != Verdict::Pass;
        let line = if can_wait && !item.unwritten {
            row(graded, item, "comes later")
        } else {
            heading(graded, item)
        };
        out += &format!("{}\n", clipped(line.trim_end(), WIDTH));
    }
    out += &total(graded);
    let Some(first) = first_due(graded) else {
        if graded.items.iter().any(|item| !item.notes.is_empty()) {
            out += "Add --all to see some advice.\n";
        }
        return text::plain(&out);
    };
    out += &format!("\n{}", next_step(graded, first));
    if let Some(finding) = first.findings.first() {
        out += &evidence(&shortened(finding));
    }
    text::plain(&format!("{}\n\nAdd --all to see everything that was found.\n", out.trim_end()))
}

/// All that a grade would say. With only one item, there is no total.
pub fn whole(graded: &Graded) -> String {
    let (mut out, first) = (String::new(), first_due(graded));
    if let Some(first) = first {
        out = format!("{}{}\n\n", next_step(graded, first), details(first).trim_end());
    }
    out.extend(graded.items.iter().map(|item| heading(graded, item)));
    for item in &graded.items {
        let is_shown = first.is_some_and(|first| first.findings == item.findings);
        if !item.unwritten && !is_shown && !details(item).is_empty() {
            out = format!("{}\n\n{}\n{}", out.trim_end(), item.name, details(item));
        }
    }
    let total = if graded.items.len() > 1 { format!("\n{}", total(graded)) } else { String::new() };
    text::plain(&format!("{}\n{total}", out.trim_end()))
}

fn first_due(graded: &Graded) -> Option<&Item> {
    graded.items.iter().find(|item| item.verdict != Verdict::Pass)
}

fn next_step(graded: &Graded, item: &Item) -> String {
    let subject = if graded.does_not_compile { "the file" } else { &item.name };
    let verb = match item.verdict {
        Verdict::Fail if item.unwritten => "Next, write",
        Verdict::Fail => "First, fix",
        _ => "First, look at",
    };
    wrapped(&format!("{verb} {subject}: {}.", item.reason()), "")
}

fn total(graded: &Graded) -> String {
    if graded.outcome() == Outcome::Error {
        return "There is no score, since the grader broke.\n".into();
    }
    let total = format!("Total: {}/{}", graded.score(), graded.max_score());
    match feedback::cap(graded) {
        Some(_) if graded.items.iter().any(|item| item.unwritten) => {
            format!("{total}, the most until the game works\n")
        }
        Some(cap) => wrapped(&format!("{total}. {cap}"), ""),
        None => total + "\n",
    }
}

fn shortened(finding: &Finding) -> Finding {
    let end_of = |text: &str| {
        let rows: Vec<String> = text.lines().map(|row| clipped(row, WIDTH - INDENT)).collect();
        rows[rows.len().saturating_sub(MOST_ROWS)..].join("\n")
    };
    let mut short = Finding { transcript: None, diagram: None, ..finding.clone() };
    (short.expected, short.actual) = (end_of(&finding.expected), end_of(&finding.actual));
    (short.given, short.hint) =
        (clipped(&finding.given, LONGEST_SENTENCE), clipped(&finding.hint, LONGEST_SENTENCE));
    if let Some(line) = &mut short.line {
        line.text = clipped(&line.text, WIDTH.saturating_sub(line.file.len() + 12).max(20));
    }
    short
}

fn clipped(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width - 3).chain("...".chars()).collect()
}
