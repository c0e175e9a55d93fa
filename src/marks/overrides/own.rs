//! One marker's own file of overrides: the only one that their desk writes.

use super::{
    cell,
    file::{FORMAT, File, VERSION},
    value,
};
use crate::{marks::columns::Column, sites::dates::Clock};
use anyhow::{Context, Result, anyhow};
use std::path::Path;

/// A line to add, as a person would type it.
#[derive(Clone)]
pub struct NewLine {
    pub student: String,
    pub item: String,
    pub value: String,
    pub reason: String,
}

impl NewLine {
    /// Fails if its item does not take its value.
    pub fn check(&self, columns: &[Column], clock: &Clock) -> Result<()> {
        value::change(&self.student, &self.item, &self.value, columns, clock).map_err(|why| anyhow!(why))?;
        Ok(())
    }
}

/// A row's cells.
pub type Cells = Vec<String>;

/// The file's rows are kept cell for cell, so whatever its owner has added by hand stays.
pub struct OwnFile {
    header: Cells,
    separator: u8,
    /// The columns of the student, item, value, reason and time.
    places: [Option<usize>; 5],
    /// Each row with the code of its line. A remark has none.
    rows: Vec<(Option<String>, Cells)>,
    name: String,
}

impl OwnFile {
    /// `bytes` is `None` if there is no such file yet.
    pub fn parse(path: &Path, bytes: Option<&[u8]>, columns: &[Column], clock: &Clock) -> Result<OwnFile> {
        let blank = format!("student,item,value,reason,saved\n{FORMAT}{VERSION},,,,\n");
        let file = File::parse(path, bytes.unwrap_or(blank.as_bytes()), columns, clock)?;
        let mut rows = Vec::new();
        for row in &file.sheet.rows {
            let code = file.line(row)?.and_then(|mut line| line.entry.codes.pop());
            rows.push((code, row.cells().map(String::from).collect()));
        }
        Ok(OwnFile {
            header: file.sheet.header.cells().map(String::from).collect(),
            separator: file.sheet.separator,
            places: [file.student, file.item, file.value, file.reason, file.saved],
            rows,
            name: file.sheet.name,
        })
    }

    /// The row that would hold `line`.
    pub fn cells(&self, line: &NewLine) -> Result<Cells> {
        let [student, item, value, reason, saved] = self.places;
        let mut cells = vec![String::new(); self.header.len()];
        for (place, text) in
            [(student, &line.student), (item, &line.item), (value, &line.value), (reason, &line.reason)]
        {
            let place = place.with_context(|| format!("{} needs the columns value and reason", self.name))?;
            cells[place] = cell::write(text.trim());
        }
        if let Some(place) = saved {
            cells[place] = format!("{:.3}", jiff::Timestamp::now());
        }
        Ok(cells)
    }

    /// The rows whose line has this code.
    pub fn rows_with(&self, code: &str) -> Vec<Cells> {
        let rows = self.rows.iter().filter(|(own, _)| own.as_deref() == Some(code));
        rows.map(|(_, cells)| cells.clone()).collect()
    }

    /// The file's bytes without the rows `removed`, and with the rows `added`.
    pub fn edited(&self, removed: &[Cells], added: &[Cells]) -> Result<Vec<u8>> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).flexible(true).from_writer(Vec::new());
        writer.write_record(&self.header)?;
        let kept = self.rows.iter().map(|(_, cells)| cells).filter(|cells| !removed.contains(cells));
        for cells in kept.chain(added) {
            writer.write_record(cells)?;
        }
        Ok(writer.into_inner()?)
    }
}
