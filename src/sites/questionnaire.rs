//! Reads what students say about the lab, from the file they edit or from a form's export.

use super::spreadsheet::{self, Spreadsheet};
use crate::verdict::cents;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

/// A student's questionnaire.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub answered: bool,
    pub hours: Option<f64>,
    /// From 1 to 5.
    pub difficulty: Option<f64>,
    pub challenge: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Topic {
    Hours,
    Difficulty,
    Challenge,
    Lab,
    Who,
    Other,
}

/// What a question is about. Most questions mention the lab, so that topic is tried last.
fn topic(question: &str) -> Topic {
    let key = spreadsheet::key(question);
    let has = |words: &[&str]| words.iter().any(|word| key.contains(word));
    match () {
        () if has(&["hour", "howlong", "howmuchtime"]) => Topic::Hours,
        () if has(&["biggest", "hardestpart", "whatwasthemost"]) => Topic::Challenge,
        () if has(&["difficult", "howhard", "howchalleng"]) => Topic::Difficulty,
        () if has(&["challeng"]) => Topic::Challenge,
        () if has(&["partner"]) => Topic::Other,
        () if has(&["name", "email", "userid", "login", "netid"]) => Topic::Who,
        () if key == "lab" || has(&["labnum", "labno", "whichlab", "whatlab", "labassignment"]) => Topic::Lab,
        () => Topic::Other,
    }
}

fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    runs.filter_map(|run| spreadsheet::number(run.trim_end_matches(['.', ','])))
}

fn answers(hours: &str, difficulty: &str, challenge: &str) -> Answers {
    // A spreadsheet's `#DIV/0!` is not zero hours.
    let hours =
        if hours.starts_with('#') { String::new() } else { deunicode::deunicode(hours).to_lowercase() };
    let spent = match numbers(&hours).collect::<Vec<_>>()[..] {
        [h, m] if hours.contains(':') || hours.contains('h') && hours.contains('m') && m >= 10.0 => {
            Some(h + m / 60.0)
        }
        [minutes] if hours.contains("min") => Some(minutes / 60.0),
        [from, to] if hours.contains('-') || hours.contains(" to ") || hours.contains(" or ") => {
            Some((from + to) / 2.0)
        }
        [hours, ..] => Some(hours),
        [] => None,
    };
    Answers {
        answered: true,
        hours: spent.filter(|hours| *hours <= 200.0).map(cents),
        difficulty: numbers(difficulty).next().filter(|level| (1.0..=5.0).contains(level)),
        challenge: challenge.trim().chars().take(1000).collect(),
    }
}

fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
}

/// Where the question stops, in a line that looks like one.
fn question_end(line: &str) -> Option<usize> {
    let Some(end) = line.rfind(['?', ':']).map(|mark| mark + 1) else {
        let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
        let asks = numbered.is_some_and(|rest| {
            rest.starts_with(' ') && rest.ends_with([',', '.']) && topic(rest) != Topic::Other
        });
        return asks.then_some(line.len());
    };
    let (question, rest) = line.split_at(end);
    // A scale in brackets belongs to the question.
    let scale =
        rest.trim_start().starts_with('(').then(|| rest.find(')')).flatten().map_or(0, |close| close + 1);
    (question.ends_with('?') || rest.is_empty() || topic(question) != Topic::Other).then_some(end + scale)
}

/// The lines of the unanswered questionnaire.
pub struct Blank(BTreeSet<String>);

impl Blank {
    /// A course words its own file, so sentences that most of `class` share count as blank too.
    pub fn new<'a>(blanks: &[&str], class: impl Iterator<Item = &'a str>) -> Blank {
        let (mut counts, mut files) = (HashMap::new(), 0);
        for text in class {
            files += 1;
            lines(text)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|line| *counts.entry(line).or_insert(0) += 1);
        }
        // A line with an answer after its question is not blank, however many give that answer.
        let is_sentence = |line: &str| {
            line.split(' ').count() > 3 && question_end(line).is_none_or(|end| end == line.len())
        };
        let shared = counts.into_iter().filter(|(line, n)| *n > 1 && n * 2 > files && is_sentence(line));
        Blank(blanks.iter().flat_map(|blank| lines(blank)).chain(shared.map(|(line, _)| line)).collect())
    }

    /// A line's question and answer; either may be empty.
    fn split<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let known = self
            .0
            .iter()
            .map(|blank| blank.trim_end_matches(['_', ' ']))
            .filter(|blank| blank.len() > 3 && line.starts_with(blank));
        let end = if self.0.contains(line) {
            Some(line.len())
        } else {
            known.map(str::len).max().or(question_end(line))
        };
        line.split_at(end.unwrap_or(0))
    }

    pub fn read(&self, text: &str) -> Answers {
        let (mut given, mut current) = (HashMap::<Topic, String>::new(), None);
        for line in lines(text) {
            let (mut question, mut answer) = self.split(&line);
            // A student's account of the challenge may hold a question of their own.
            let is_theirs =
                topic(question) == Topic::Other && !question.starts_with(|c: char| c.is_ascii_digit());
            if current == Some(Topic::Challenge)
                && is_theirs
                && question.ends_with('?')
                && !self.0.contains(question)
            {
                (question, answer) = ("", &line);
            }
            // A question may run over several lines, and only one of them names its topic.
            let is_answered = current.is_some_and(|topic| given.contains_key(&topic));
            let is_numbered = question.starts_with(|c: char| c.is_ascii_digit()) && question.contains('?');
            if topic(question) != Topic::Other
                || !question.is_empty()
                    && (is_answered || is_numbered)
                    && spreadsheet::key(question) != "answer"
            {
                current = Some(topic(question));
            }
            // What stands before the first question is a heading.
            if let Some(topic) = current
                && answer.contains(char::is_alphanumeric)
            {
                given.entry(topic).or_default().extend([answer.trim_matches([' ', '_']), " "]);
            }
        }
        let to = |topic| given.get(&topic).map_or("", String::as_str);
        let answered = given.keys().any(|topic| *topic != Topic::Who && *topic != Topic::Lab);
        Answers { answered, ..answers(to(Topic::Hours), to(Topic::Difficulty), to(Topic::Challenge)) }
    }
}

/// The rows of a form's export for one lab, oldest first: the ways each names its student, and the answers.
pub fn form(path: &Path, lab: u32) -> Result<Vec<(Vec<String>, Answers)>> {
    let sheet =
        Spreadsheet::read(path, |key| topic(key) != Topic::Other, "a user name, hours and difficulty")?;
    let about = |wanted| sheet.header.cells().enumerate().filter(move |(_, title)| topic(title) == wanted);
    let [hours, difficulty, challenge, labs] =
        [Topic::Hours, Topic::Difficulty, Topic::Challenge, Topic::Lab]
            .map(|topic| about(topic).next().map(|(column, _)| column));
    let mut who: Vec<(usize, &str)> = about(Topic::Who).collect();
    who.sort_by_key(|(_, title)| {
        !["user", "email"].iter().any(|word| spreadsheet::key(title).contains(word))
    });
    if who.is_empty() {
        bail!("{}: no column asks for a user name, an email address or a name", sheet.at(&sheet.header));
    }
    // A form may word its first question in any way; its answers still read "Lab 05".
    let reads_lab =
        |column: &usize| sheet.rows.iter().all(|row| spreadsheet::key(row.cell(*column)).starts_with("lab"));
    let labs = labs.or((0..sheet.header.cells().count()).find(reads_lab));
    let lab_of = |row: &spreadsheet::Row| numbers(row.get(labs)).next();
    if lab == 0 && sheet.rows.iter().any(|row| lab_of(row) != lab_of(&sheet.rows[0])) {
        bail!("{} has rows for several labs; the setting questionnaire.lab_number chooses one", sheet.name);
    }
    let rows = sheet.rows.iter().filter(|row| labs.is_none() || lab == 0 || lab_of(row) == Some(lab.into()));
    let read = |row: &spreadsheet::Row| {
        let names =
            who.iter().map(|(column, _)| row.cell(*column).to_owned()).filter(|name| !name.is_empty());
        (names.collect(), answers(row.get(hours), row.get(difficulty), row.get(challenge)))
    };
    let rows: Vec<_> = rows.map(read).collect();
    if rows.is_empty() && !sheet.rows.is_empty() {
        bail!(
            "{} has no row for lab {lab}; the setting questionnaire.lab_number chooses the lab",
            sheet.name
        );
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLANK: &str = "Lab 5 questions\n\nName:\n\n1. How many hours did it take?\n\n\
        2. How difficult was it,\n   from 1 (easy) to 5 (hard)?\n\n3. What was the biggest challenge? (1 line)\n";

    #[test]
    fn answers_are_read_with_or_without_the_blank() {
        let filled =
            BLANK.replace("take?", "take? 3-4").replace("(hard)?", "(hard)?\n4/5") + "Why? The dots.\n";
        for blanks in [&[BLANK][..], &[]] {
            let blank = Blank::new(blanks, [].into_iter());
            let expected = Answers {
                answered: true,
                hours: Some(3.5),
                difficulty: Some(4.0),
                challenge: "Why? The dots.".into(),
            };
            assert_eq!(blank.read(&filled), expected);
            assert_eq!(blank.read(&BLANK.replace("Name:", "Name: s01")), Answers::default());
        }
    }

    #[test]
    fn hours_as_students_write_them() {
        for text in ["2.5", "about 2,5 hours.", "2 to 3", "150 minutes", "2h 30m", "2:30"] {
            assert_eq!(answers(text, "", "").hours, Some(2.5), "{text}");
        }
    }
}
