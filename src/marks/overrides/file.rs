//! Reads the files of overrides.

use super::{
    change::{Change, Override},
    value,
};
use crate::{
    marks::columns::Column,
    sites::{
        dates::Clock,
        spreadsheet::{Row, Spreadsheet},
    },
    text,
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
    let clock = clock.for_column(sheet.rows.iter().map(|row| row.get(value)));
    let file = File { sheet: &sheet, student, item, value, reason, columns, clock };
    let rows = sheet.rows.iter().filter(|row| !row.cell(0).starts_with("# "));
    rows.map(|row| file.line(row).map_err(|why| anyhow!("{}: {why}", sheet.at(row)))).collect()
}

/// One file, and where its columns are.
struct File<'a> {
    sheet: &'a Spreadsheet,
    student: Option<usize>,
    item: Option<usize>,
    value: Option<usize>,
    reason: Option<usize>,
    columns: &'a [Column],
    clock: Clock,
}

impl File<'_> {
    fn line(&self, row: &Row) -> Result<Line, String> {
        let (student, value) = (row.get(self.student), row.get(self.value));
        if student.is_empty() {
            return Err("the student is left empty".into());
        }
        if self.swallows_a_row(row) {
            return Err("a quotation mark is never closed".into());
        }
        let change = value::change(row.get(self.item), value, self.columns, &self.clock)?;
        if change.has_points()
            && let Some(decimals) = self.decimals_split_off(row)
        {
            return Err(format!(
                "{value},{decimals} is ambiguous: it could have a decimal comma, or the reason \"{decimals}\"; write {value}.{decimals}, or give the reason in words"
            ));
        }
        let mut reason = self.reason(row);
        if change == Change::Comment {
            reason = format!("{value} {reason}").trim().into();
        }
        let entry =
            Override { change, reason: text::unix_lines(reason), origin: self.sheet.at(row), stale: false };
        Ok(Line { student: student.into(), entry })
    }

    /// People who type the file do not quote a reason with a comma in it, so extra cells belong to it.
    fn reason(&self, row: &Row) -> String {
        let width = self.sheet.header.cells().count();
        let mut parts = vec![row.get(self.reason)];
        if self.reason == Some(width - 1) {
            parts.extend(row.cells().skip(width).filter(|cell| !cell.is_empty()));
        }
        parts.join(", ")
    }

    /// The cell after a whole number, if it could be that number's decimals.
    fn decimals_split_off<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let next = self.value? + 1;
        let is_free_text = Some(next) == self.reason || next == self.sheet.header.cells().count();
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_whole = is_digits(row.get(self.value).trim_start_matches(['+', '-']));
        let is_split = self.sheet.separator == b',' && is_free_text && is_whole && is_digits(row.cell(next));
        is_split.then(|| row.cell(next))
    }

    /// Whether a quoted cell holds a line that reads as an override. A later stray quote has then closed it.
    fn swallows_a_row(&self, row: &Row) -> bool {
        let mut later_lines = row.cells().flat_map(|cell| cell.split(['\n', '\r']).skip(1));
        later_lines.any(|line| {
            let cells: Vec<&str> = line.split(char::from(self.sheet.separator)).collect();
            let item = self.item.and_then(|column| cells.get(column));
            cells.len() > 2 && item.is_some_and(|item| value::is_item(item.trim(), self.columns))
        })
    }
}
