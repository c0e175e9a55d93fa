//! The marks as a sheet with a row for each student and a column for each item, and what was changed in it.

use super::{
    edit::Edit,
    target::{Target, Topic},
};
use crate::{
    marks::{Change, Results, Student, overrides::cell},
    sites::{
        people::{Directory, Match},
        spreadsheet::{Row, Spreadsheet, key, number},
    },
    verdict::Verdict,
};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;

const FIXED: [&str; 6] = ["student", "name", "section", "total", "reason", "written"];
/// Starts the cell `written`, which repeats the row's marks. It tells what a person has changed in the sheet
/// from what others have changed at the desk since.
const FORMAT: &str = "v1";
const EXCUSED: &str = "excused";

/// The title of each column that holds marks: the items, and then the total.
fn titles(marks: &Results) -> Vec<String> {
    let mut titles = Vec::new();
    for column in &marks.columns {
        let is_taken = FIXED.contains(&key(&column.name).as_str());
        titles.push(if is_taken { format!("{}()", column.name) } else { column.name.clone() });
    }
    titles.push("total".into());
    titles
}

/// A student's cells under those titles. A mark in doubt is empty, and so is a total that no one has set.
fn cells(student: &Student) -> Vec<String> {
    let mut cells = Vec::new();
    for mark in &student.marks {
        let is_settled = matches!(mark.verdict, Verdict::Pass | Verdict::Fail);
        cells.push(if is_settled { mark.points.to_string() } else { String::new() });
    }
    let has_total = student.overrides.iter().any(|entry| matches!(entry.change, Change::Total(_)));
    cells.push(match (student.excused, has_total) {
        (true, _) => EXCUSED.into(),
        (_, true) => student.score.map(|score| score.to_string()).unwrap_or_default(),
        _ => String::new(),
    });
    cells
}

pub fn write(marks: &Results) -> Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let titles = titles(marks);
    let header = ["student", "name", "section"].into_iter().chain(titles.iter().map(String::as_str));
    sheet.write_record(header.chain(["reason", "written"]).map(cell::write))?;
    for student in &marks.students {
        let cells = cells(student);
        let written: Vec<&str> = cells.iter().map(|cell| if cell.is_empty() { "_" } else { cell }).collect();
        let who = [&student.submission, &student.person.name, &student.section].map(|text| cell::write(text));
        let end = [String::new(), format!("{FORMAT} {}", written.join(" "))];
        sheet.write_record(who.iter().chain(&cells).chain(&end))?;
    }
    let bytes = sheet.into_inner()?;
    // Without a byte-order mark, Excel shows accented names garbled.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

#[derive(Default)]
pub struct Changes {
    pub edits: Vec<Edit>,
    pub notes: Vec<String>,
}

/// A title without its case and spacing. The brackets of `total()` count.
fn title_key(title: &str) -> String {
    key(title) + if title.ends_with("()") { "()" } else { "" }
}

pub fn read(name: &str, bytes: &[u8], marks: &Results) -> Result<Changes> {
    let titles = titles(marks);
    let is_known = |title: &str| FIXED.contains(&title) || titles.iter().any(|own| key(own) == title);
    let sheet = Spreadsheet::parse(name.into(), bytes, is_known, "a column student, and one for each item")?;
    let mut changes = Changes::default();
    let mut seen_titles = HashSet::new();
    for title in sheet.header.cells().filter(|title| !title.is_empty()) {
        ensure!(seen_titles.insert(title_key(title)), "{name} has two columns \"{title}\"");
        if !is_known(&key(title)) {
            changes.notes.push(format!("the column \"{title}\" is no item, and was not read"));
        }
    }
    let place = |title: &str| sheet.header.cells().position(|own| title_key(own) == title_key(title));
    let places = Places {
        student: place("student").with_context(|| format!("{name} has no column \"student\""))?,
        marks: titles.iter().map(|title| place(title)).collect(),
        reason: place("reason"),
        written: place("written"),
        titles,
    };
    ensure!(places.marks.iter().any(Option::is_some), "{name} has no column for any item");

    let directory = Directory::new(marks.students.iter().map(|student| &student.person));
    let mut seen_students = HashSet::new();
    for row in &sheet.rows {
        let (at, name) = (sheet.at(row), cell::read(row.cell(places.student)));
        let exact = marks.students.iter().position(|student| student.submission == name);
        let Match::One(found) = exact.map_or_else(|| directory.called(&name), Match::One) else {
            bail!("{at}: \"{name}\" is not one student of the report");
        };
        ensure!(seen_students.insert(found), "{at}: {name} has a row already");
        let is_too_long = row.cells().skip(sheet.header.cells().count()).any(|cell| !cell.is_empty());
        ensure!(!is_too_long, "{at} has more cells than the header; put a cell with a comma in quotes");
        changes.edits.extend(places.edits(row, &marks.students[found], marks).context(at)?);
    }
    Ok(changes)
}

/// Where a sheet has its columns.
struct Places {
    student: usize,
    titles: Vec<String>,
    /// One for each title.
    marks: Vec<Option<usize>>,
    reason: Option<usize>,
    written: Option<usize>,
}

impl Places {
    /// The row's marks as they were when the sheet was written, if it says.
    fn written(&self, row: &Row) -> Result<Option<Vec<String>>> {
        let mut words = row.get(self.written).split_whitespace();
        let Some(format) = words.next() else { return Ok(None) };
        let cells: Vec<String> = words.map(|word| word.replace('_', "")).collect();
        ensure!(
            format.eq_ignore_ascii_case(FORMAT) && cells.len() == self.titles.len(),
            "the cell \"written\" has been changed, or the items have; write a new sheet"
        );
        Ok(Some(cells))
    }

    fn edits(&self, row: &Row, student: &Student, marks: &Results) -> Result<Vec<Edit>> {
        let (now, written) = (cells(student), self.written(row)?);
        let reason = cell::read(row.get(self.reason));
        let edit = |topic, value: &str| Edit {
            target: Target::new(&[student], topic),
            value: value.into(),
            reason: if value.is_empty() { String::new() } else { reason.clone() },
        };
        let mut edits = Vec::new();
        for (index, title) in self.titles.iter().enumerate() {
            let Some(place) = self.marks[index] else { continue };
            let typed = row.cell(place);
            let topic = match marks.columns.get(index) {
                Some(column) => Topic::Item(column.name.clone()),
                None if is_same(typed, EXCUSED) => Topic::Excused,
                None => Topic::Total,
            };
            let (is_changed, is_overtaken) = match &written {
                Some(written) => (!is_same(typed, &written[index]), !is_same(&now[index], &written[index])),
                None => (!typed.is_empty(), !topic.standing(student).is_empty()),
            };
            if !is_changed || is_same(typed, &now[index]) {
                continue;
            }
            ensure!(
                !is_overtaken,
                "{title} of {} is \"{typed}\" here, but has been set to \"{}\" elsewhere; write a new sheet, and change it there",
                student.submission,
                now[index]
            );
            let edit = edit(topic, typed);
            edit.check(marks)?;
            edits.push(edit);
        }
        let is_said = student.overrides.iter().any(|entry| entry.reason == reason);
        if edits.is_empty() && !reason.is_empty() && !is_said {
            edits.push(Edit { reason: reason.clone(), ..edit(Topic::Comment, "") });
        }
        Ok(edits)
    }
}

/// `+5` is a change, so it is not the same as 5.
fn is_same(typed: &str, known: &str) -> bool {
    match (number(typed), number(known)) {
        (Some(one), Some(other)) => one == other && !typed.starts_with('+'),
        _ => typed.eq_ignore_ascii_case(known),
    }
}
