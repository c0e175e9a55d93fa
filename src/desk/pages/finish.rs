//! The last step: what the gradebook will get, and the files to upload.

use super::frame::Frame;
use crate::{
    desk::{exchange::Request, state::Desk, tools::lock},
    marks::{
        Results, late,
        upload::{self, Filled, Target},
    },
    report::{class::feedback, html::in_address},
    sites::{gradebook, roster::Roster, spreadsheet},
};
use anyhow::{Context, Result, ensure};
use askama::Template;
use sha2::{Digest, Sha256};
use std::sync::Arc;

#[derive(Template)]
#[template(path = "finish.html")]
pub struct Page<'a> {
    frame: Frame<'a>,
    choice: Option<Choice<'a>>,
    filled: Option<Filled>,
    /// Why there is nothing to upload.
    refusal: Option<String>,
    /// How many pieces of feedback would be sent.
    feedback: usize,
}

/// The export that a marker has chosen, and how it is to be filled.
pub struct Choice<'a> {
    key: &'a str,
    export: Arc<Roster>,
    column: &'a str,
    points: &'a str,
    is_whole: bool,
}

/// Keeps an export until the desk closes, and gives the key to ask for it by.
pub fn keep_export(desk: &Desk, name: &str, bytes: &[u8]) -> Result<String> {
    let key = format!("{:.16x}", Sha256::digest(bytes));
    lock(&desk.exports).insert(key.clone(), Arc::new(Roster::parse(name.into(), bytes)?));
    Ok(key)
}

impl<'a> Choice<'a> {
    pub fn read(desk: &Desk, request: &'a Request) -> Result<Choice<'a>> {
        let key = request.required("export")?;
        let export = lock(&desk.exports).get(key).cloned().context("choose the gradebook export again")?;
        let (column, points) = (request.text("column"), request.text("points").trim());
        Ok(Choice { key, export, column, points, is_whole: request.get("whole").is_some() })
    }

    pub fn fill(&self, marks: &Results) -> Result<Filled> {
        let points = spreadsheet::number(self.points);
        ensure!(
            self.points.is_empty() || points.is_some_and(|points| points > 0.0 && points <= 1e6),
            "the column must be out of a number above 0, not \"{}\"",
            self.points
        );
        let column = if self.column.is_empty() { None } else { Some(self.column) };
        let target = Target { column, points, only_column: !self.is_whole };
        upload::fill(&self.export, marks, target, feedback::comment)
    }

    fn columns(&self) -> Vec<&str> {
        gradebook::grade_columns(&self.export).into_iter().map(|(_, title)| title).collect()
    }

    fn upload_address(&self) -> String {
        let [key, column, points] = [self.key, self.column, self.points].map(in_address);
        let whole = if self.is_whole { "&whole=on" } else { "" };
        format!("upload.csv?export={key}&column={column}&points={points}{whole}")
    }
}

impl<'a> Page<'a> {
    pub fn new(frame: Frame<'a>, desk: &Desk, request: &'a Request) -> Page<'a> {
        let feedback = feedback::readers(frame.marks).len();
        let mut page = Page { frame, choice: None, filled: None, refusal: None, feedback };
        if request.get("export").is_some()
            && let Err(error) = page.fill(desk, request)
        {
            page.refusal = Some(format!("{error:#}"));
        }
        page
    }

    fn fill(&mut self, desk: &Desk, request: &'a Request) -> Result<()> {
        let choice = self.choice.insert(Choice::read(desk, request)?);
        if !choice.column.is_empty() || choice.columns().len() <= 1 {
            self.filled = Some(choice.fill(self.frame.marks)?);
        }
        Ok(())
    }

    /// How many scores in the whole report are not final.
    fn provisional(&self) -> usize {
        self.frame.marks.students.iter().filter(|student| student.provisional).count()
    }

    fn warnings(&self) -> Vec<String> {
        let marks = self.frame.marks;
        let mut warnings = marks.alerts.clone();
        warnings.extend(late::assumed(&marks.students));
        for student in &marks.students {
            if student.overrides.iter().any(|entry| entry.stale) {
                warnings.push(format!("the work of {} has changed since it was marked", student.submission));
            }
        }
        warnings.extend(self.filled.iter().flat_map(|filled| filled.warnings.clone()));
        if self.choice.as_ref().is_some_and(|choice| choice.is_whole) {
            warnings.push(
                "uploading the whole export undoes any mark entered on the site since it was made".into(),
            );
        }
        warnings
    }
}
