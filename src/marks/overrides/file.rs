//! Reads the files in which people have the last word: marks, comments, excusals and extensions.

use super::change::{Change, Override};
use crate::{
    marks::columns::{Column, KINDS},
    sites::{
        dates::Clock,
        roster,
        spreadsheet::{self, Spreadsheet},
    },
    text,
    verdict::cents,
};
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};

const STUDENT: [&str; 7] = ["student", "submission", "username", "user", "id", "email", "name"];
const ITEM: [&str; 4] = ["item", "what", "change", "part"];
const VALUE: [&str; 4] = ["value", "points", "mark", "score"];
const REASON: [&str; 5] = ["reason", "comment", "why", "note", "notes"];
const HEADER: &str = "the columns student, item, value and reason";

/// One row: a change, and the student as the file names them.
pub struct Line {
    pub student: String,
    pub entry: Override,
}

pub fn read_all(files: &[PathBuf], columns: &[Column], clock: &Clock) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for file in files {
        lines.extend(read(file, columns, clock)?);
    }
    Ok(lines)
}

fn read(path: &Path, columns: &[Column], clock: &Clock) -> Result<Vec<Line>> {
    let known = |key: &str| [&STUDENT[..], &ITEM, &VALUE, &REASON].iter().any(|keys| keys.contains(&key));
    let sheet = Spreadsheet::read(path, known, HEADER)?;
    let [student, item, value, reason] =
        [&STUDENT[..], &ITEM, &VALUE, &REASON].map(|keys| sheet.column(keys));
    if student.is_none() || item.is_none() {
        bail!("{}: the header needs {HEADER}", sheet.at(&sheet.header));
    }
    let width = sheet.header.cells().count();
    let line = |row: &spreadsheet::Row| {
        let mut why = row.get(reason).to_owned();
        // In an editor, nobody thinks to quote a reason that has a comma in it.
        if reason == Some(width - 1) {
            row.cells()
                .skip(width)
                .filter(|cell| !cell.is_empty())
                .for_each(|more| why += &format!(", {more}"));
        }
        let splits_number = sheet.separator == b','
            && row.cells().count() > width
            && spreadsheet::number(row.get(reason)).is_some();
        let change = match (row.get(student), change(row.get(item), row.get(value), columns, clock)) {
            ("", _) => Err("the student is left empty".into()),
            _ if splits_number => {
                Err("a decimal comma splits the value in two; write it with a point".into())
            }
            (_, change) => change,
        };
        let change = change.map_err(|why| anyhow!("{}: {why}", sheet.at(row)))?;
        if change == Change::Comment {
            why = format!("{} {why}", row.get(value)).trim().into();
        }
        let entry = Override { change, reason: text::unix_lines(why), origin: sheet.at(row), stale: false };
        Ok(Line { student: row.get(student).into(), entry })
    };
    sheet.rows.iter().filter(|row| !row.cell(0).starts_with("# ")).map(line).collect()
}

fn change(item: &str, value: &str, columns: &[Column], clock: &Clock) -> Result<Change, String> {
    let points = |what: &str, most: f64| {
        // `8/10` is how a mark is written on paper.
        let (given, out_of) =
            value.split_once('/').map_or((value, Some(most)), |(a, b)| (a, spreadsheet::number(b)));
        match spreadsheet::number(given) {
            Some(points) if (0.0..=most).contains(&points) && out_of == Some(most) => Ok(cents(points)),
            _ => Err(format!("{what} takes points from 0 to {most}, not \"{value}\"")),
        }
    };
    let key = spreadsheet::key(item);
    let by_name = columns.iter().find(|column| spreadsheet::key(&column.name) == key);
    if let Some(column) = by_name.or(columns.iter().find(|column| spreadsheet::key(&column.label) == key)) {
        return Ok(Change::Points {
            item: column.name.clone(),
            points: points(&column.name, column.max_points)?,
        });
    }
    match key.as_str() {
        "total" | "score" => match spreadsheet::number(value) {
            // Extra credit may take a total over the maximum, but not tenfold by a slip.
            Some(total) if total >= 0.0 && total <= 2.0 * full(columns) => Ok(Change::Total(cents(total))),
            _ => points("total", full(columns)).map(Change::Total),
        },
        "comment" => Ok(Change::Comment),
        "excused" | "excuse"
            if matches!(spreadsheet::key(value).as_str(), "" | "yes" | "y" | "true" | "x" | "ex" | "1") =>
        {
            Ok(Change::Excused)
        }
        "excused" | "excuse" => Err(format!("excused takes no value, so \"{value}\" belongs under reason")),
        "extension" => match spreadsheet::number(value)
            .or(roster::duration(value).map(|minutes| minutes / 1440.0))
        {
            Some(days) if (0.0..=366.0).contains(&days) && days.fract() == 0.0 => {
                Ok(Change::ExtraDays(days as u32))
            }
            _ => clock.deadline(value).map(Change::Until).map_err(|why| format!("{why}, or give whole days")),
        },
        "file" | "id" if value.is_empty() => Err(format!("{key} needs a value")),
        "file" => Ok(Change::File(value.replace('\\', "/"))),
        "id" => Ok(Change::Id(value.into())),
        _ => {
            let names = || columns.iter().map(|column| column.name.as_str()).chain(KINDS);
            let hint =
                text::closest(item, names()).map_or(String::new(), |name| format!(" (did you mean {name}?)"));
            let names = names().collect::<Vec<_>>().join(", ");
            Err(format!(
                "\"{item}\" is not an item{hint}. There are {names}; the setting paper.parts adds more"
            ))
        }
    }
}

fn full(columns: &[Column]) -> f64 {
    cents(columns.iter().map(|column| column.max_points).sum())
}
