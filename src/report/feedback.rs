//! What a student reads about their program.

use super::diagram;
use crate::text;
use crate::verdict::{Finding, Graded, Item, STYLE, Verdict};
use std::fmt::Write;

pub(super) const WIDTH: usize = 80;

/// Each item with its points, and the evidence for all that is not a pass.
pub fn items(graded: &Graded, lab: &str, file: &str) -> String {
    let mut out = String::new();
    for (index, item) in graded.items.iter().enumerate() {
        let is_repeat = graded.items[..index].iter().any(|earlier| earlier.findings == item.findings);
        out += &heading(graded, item);
        if !is_repeat || item.findings.is_empty() {
            out += &details(item);
        }
    }
    if let Some(cap) = cap(graded) {
        out = format!("{}\n\n{}", out.trim_end(), wrapped(&cap, ""));
    }
    if graded.items.iter().any(|item| item.verdict != Verdict::Pass) {
        out = format!("{}\n\nSee it yourself:  playgrade check {lab} {}\n", out.trim_end(), quoted(file));
    }
    // A shrunk game of a folder's lab can be judged only where its solution is.
    let mut transcripts = graded.items.iter().flat_map(|item| &item.findings).flat_map(|it| &it.transcript);
    if transcripts.any(|transcript| transcript.starts_with("playgrade transcript 1")) {
        out += &format!(
            "Save a transcript as game.txt, and this plays it again:\n  playgrade replay {lab} game.txt --program {}\n",
            quoted(file)
        );
    }
    text::plain(&out)
}

/// Why the score is less than the sum of the items, if it is.
pub fn cap(graded: &Graded) -> Option<String> {
    let cap = graded.binding_cap()?;
    Some(format!("As it was handed in, {}, so the score is capped at {}.", cap.reason, cap.points))
}

pub(super) fn heading(graded: &Graded, item: &Item) -> String {
    let state = match item.verdict {
        Verdict::Pass if item.points < item.max_points => "marked by hand".into(),
        Verdict::Pass => "ok".into(),
        Verdict::Fail if item.unwritten => "still to do".into(),
        Verdict::Fail => item.reason().into(),
        other => format!("{}: {}", other.name(), item.reason()),
    };
    row(graded, item, &state)
}

pub(super) fn row(graded: &Graded, item: &Item, state: &str) -> String {
    let width = graded.items.iter().map(|item| item.name.len()).max().unwrap_or(0);
    let points = if item.verdict == Verdict::Error { "-".into() } else { item.points.to_string() };
    format!("{:width$}  {:>8}  {state}\n", item.name, format!("{points}/{}", item.max_points))
}

pub(super) fn details(item: &Item) -> String {
    let mut out = String::new();
    for (index, finding) in item.findings.iter().enumerate() {
        let earlier = index.checked_sub(1).map(|earlier| &item.findings[earlier]);
        if earlier.is_some_and(|earlier| earlier.summary != finding.summary) {
            out += &format!("\n{}", wrapped(&format!("Also: {}.", finding.summary), "  "));
        }
        out += &if item.name == STYLE { remark(finding, "") } else { evidence(finding) };
        if item.name == STYLE
            && item.findings.get(index + 1).is_none_or(|next| next.summary != finding.summary)
        {
            out += &wrapped(&finding.hint, "  ");
        }
    }
    for note in &item.notes {
        out += &remark(note, if item.name == STYLE { "advice, " } else { "note: " });
    }
    if !out.is_empty() {
        out.push('\n');
    }
    out
}

/// A finding of one line.
fn remark(finding: &Finding, label: &str) -> String {
    let place = finding.line.as_ref().map_or(String::new(), |line| format!("line {}: ", line.number));
    let said = if finding.given.is_empty() { &finding.summary } else { &finding.given };
    wrapped(&format!("{label}{place}{said}"), "  ")
}

/// The line, the input, expected beside actual, a hint, and any diagram or transcript.
pub fn evidence(finding: &Finding) -> String {
    let mut out = String::from("\n");
    if let Some(line) = &finding.line {
        let _ = writeln!(out, "  {}:{}   {}\n", line.file, line.number, line.text);
    }
    let has_values = !finding.expected.is_empty() || !finding.actual.is_empty();
    if !finding.given.is_empty() {
        out += &wrapped(&format!("{}{}", finding.given, if has_values { ":" } else { "." }), "  ");
    }
    if has_values {
        for (label, value) in [("expected", &finding.expected), ("yours", &finding.actual)] {
            let _ = writeln!(out, "    {label:11}{}", value.replace('\n', "\n               "));
        }
    }
    out += &wrapped(&finding.hint, "  ");
    if let Some(drawn) = &finding.diagram {
        out += &format!(
            "\n  The stack as your function returns:\n\n{}",
            textwrap::indent(&diagram::text(drawn), "    ")
        );
    }
    if let Some(transcript) = &finding.transcript {
        out += &format!("\n{}", textwrap::indent(transcript, "    "));
    }
    out
}

pub(super) fn wrapped(sentence: &str, indent: &str) -> String {
    if sentence.is_empty() {
        return String::new();
    }
    let options =
        textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent).break_words(false);
    textwrap::fill(sentence, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

fn quoted(file: &str) -> String {
    let is_plain = file.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c));
    if is_plain { file.into() } else { format!("'{}'", file.replace('\'', "'\\''")) }
}
