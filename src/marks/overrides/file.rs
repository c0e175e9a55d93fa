//! Reads one file of overrides.

use super::{
    cell,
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
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

const STUDENT: [&str; 7] = ["student", "submission", "username", "user", "id", "email", "name"];
const ITEM: [&str; 4] = ["item", "what", "change", "part"];
const VALUE: [&str; 4] = ["value", "points", "mark", "score"];
const REASON: [&str; 5] = ["reason", "comment", "why", "note", "notes"];
const HEADER: &str = "the columns student, item, value and reason";
/// Starts a remark that gives the file's format. A file without it has format 1.
pub const FORMAT: &str = "# playgrade overrides ";
/// Format 2 adds the column `saved`, the lines for everyone with a fault, and four kinds of line.
pub const VERSION: u32 = 2;

/// One row: a change, and the student as the file names them.
#[derive(Clone)]
pub struct Line {
    pub student: String,
    pub entry: Override,
}

/// One file, and where its columns are.
pub struct File<'a> {
    pub sheet: Spreadsheet,
    pub student: Option<usize>,
    pub item: Option<usize>,
    pub value: Option<usize>,
    pub reason: Option<usize>,
    /// When the desk saved the row. It tells a mark that is given again from the one that was withdrawn.
    pub saved: Option<usize>,
    columns: &'a [Column],
    clock: Clock,
}

impl<'a> File<'a> {
    pub fn parse(path: &Path, bytes: &[u8], columns: &'a [Column], clock: &Clock) -> Result<File<'a>> {
        let known = |key: &str| [&STUDENT[..], &ITEM, &VALUE, &REASON].iter().any(|keys| keys.contains(&key));
        let sheet = Spreadsheet::parse(path.display().to_string(), bytes, known, HEADER)?;
        let [student, item, value, reason, saved] =
            [&STUDENT[..], &ITEM, &VALUE, &REASON, &["saved"]].map(|keys| sheet.column(keys));
        if student.is_none() || item.is_none() {
            bail!("{}: the header needs {HEADER}", sheet.at(&sheet.header));
        }
        for row in &sheet.rows {
            if let Some(Ok(version)) = row.cell(0).strip_prefix(FORMAT).map(str::parse::<u32>) {
                ensure!(
                    version <= VERSION,
                    "{} has format {version}, which needs a later playgrade",
                    sheet.name
                );
            }
        }
        let clock = clock.for_column(sheet.rows.iter().map(|row| row.get(value)));
        Ok(File { sheet, student, item, value, reason, saved, columns, clock })
    }

    /// `None` for a row that is only a remark.
    pub fn line(&self, row: &Row) -> Result<Option<Line>> {
        if row.cell(0).starts_with("# ") {
            return Ok(None);
        }
        self.read(row).map(Some).map_err(|why| anyhow!("{}: {why}", self.sheet.at(row)))
    }

    fn read(&self, row: &Row) -> Result<Line, String> {
        let (student, value) = (cell::read(row.get(self.student)), cell::read(row.get(self.value)));
        if student.is_empty() {
            return Err("the student is left empty".into());
        }
        if self.swallows_a_row(row) {
            return Err("a quotation mark is never closed".into());
        }
        let item = cell::read(row.get(self.item));
        let change = value::change(&student, &item, &value, self.columns, &self.clock)?;
        let saved = self.time_saved(row);
        if change.has_points()
            && saved.is_none()
            && let Some(decimals) = self.decimals_split_off(row)
        {
            return Err(format!(
                "{value},{decimals} is ambiguous: it could have a decimal comma, or the reason \"{decimals}\"; write {value}.{decimals}, or give the reason in words"
            ));
        }
        let mut reason = text::unix_lines(cell::read(&self.reason(row)));
        if change == Change::Comment {
            reason = text::unix_lines(format!("{value} {reason}").trim().into());
        }
        let mut entry = Override { change, reason, origin: self.sheet.at(row), stale: false, codes: vec![] };
        entry.codes.push(entry.code(&student, saved.unwrap_or("")));
        Ok(Line { student, entry })
    }

    fn time_saved<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let cell = row.get(self.saved);
        if cell.parse::<jiff::Timestamp>().is_ok() { Some(cell) } else { None }
    }

    /// People who type the file do not quote a reason with a comma in it, so extra cells belong to it.
    fn reason(&self, row: &Row) -> String {
        let mut width = self.sheet.header.cells().count();
        if self.saved == Some(width - 1) && self.time_saved(row).is_none() {
            width -= 1;
        }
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
