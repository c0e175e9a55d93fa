//! One open desk: what its requests share.

use super::{
    edit::Edit,
    editor::Editor,
    report::{self, Report},
    sheet,
    tools::{Tools, lock},
};
use crate::{
    marks::{Results, overrides::Disagreement},
    sites::roster::Roster,
};
use anyhow::{Result, ensure};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

pub struct Desk {
    pub(super) marker: String,
    pub(super) tools: Arc<Tools>,
    /// Whoever needs both takes this before `editor`.
    report: Mutex<Report>,
    editor: Mutex<Editor>,
    /// The gradebook exports that have been chosen, by the sum of their bytes.
    pub(super) exports: Mutex<HashMap<String, Arc<Roster>>>,
    /// Why the report's files could not be written, the last time that was tried.
    unwritten: Mutex<Option<String>>,
}

impl Desk {
    /// `marker` is the name in the file that this desk saves to.
    pub fn open(folder: &Path, marker: &str, tools: Tools) -> Result<Desk> {
        let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
        ensure!(
            (1..=60).contains(&marker.len()) && marker.chars().all(is_plain),
            "\"{marker}\" cannot be part of a file's name; give a --name of letters, digits, dots and dashes"
        );
        ensure!(!folder.is_file(), "{} is a file; give the folder that `grade` wrote", folder.display());
        let tools = Arc::new(tools);
        let mut report = Report::open(folder, tools.clone())?;
        // A disagreement can be settled in the browser.
        if let Err(error) = report.marks()
            && !error.is::<Disagreement>()
        {
            return Err(error);
        }
        Ok(Desk {
            marker: marker.into(),
            tools,
            report: Mutex::new(report),
            editor: Mutex::new(Editor::new(&marker.to_lowercase())),
            exports: Mutex::default(),
            unwritten: Mutex::default(),
        })
    }

    pub fn own_file(&self) -> PathBuf {
        let report = lock(&self.report);
        lock(&self.editor).path(&report)
    }

    pub fn marks(&self) -> Result<Arc<Results>> {
        lock(&self.report).marks()
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = lock(&self.report).files.warnings.clone();
        warnings.extend(lock(&self.unwritten).clone());
        warnings
    }

    /// Brings the report's files up to date, and gives whatever its user should be told for the first time.
    pub fn write_report(&self) -> Vec<String> {
        let written = report::write(&self.report);
        let mut unwritten = lock(&self.unwritten);
        match written {
            Ok(copies) => {
                *unwritten = None;
                let kept = |copy: &PathBuf| {
                    format!("a file of the report had been edited, and is kept as {}", copy.display())
                };
                copies.iter().map(kept).collect()
            }
            Err(error) => {
                let warning =
                    format!("marks are saved, but the report's other files do not show them yet: {error:#}");
                let is_new = unwritten.replace(warning.clone()).as_ref() != Some(&warning);
                if is_new { vec![warning] } else { vec![] }
            }
        }
    }

    /// Waits for any change that is being saved, writes the report, and ends the Pythons that wait.
    pub fn close(&self) -> Vec<String> {
        let warnings = self.write_report();
        self.tools.forget();
        warnings
    }

    pub fn sheet(&self) -> Result<Vec<u8>> {
        sheet::write(&*self.marks()?)
    }

    /// Saves what has been changed in a sheet, and says what that was.
    pub fn read_sheet(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let changes = sheet::read(name, bytes, &*self.marks()?)?;
        let saved = self.save(&changes.edits).map_err(|error| error.context(name.to_string()))?;
        Ok([vec![saved], changes.notes].concat().join("; "))
    }

    pub(super) fn save(&self, edits: &[Edit]) -> Result<String> {
        self.change(|editor, report| editor.save(report, edits))
    }

    pub(super) fn last_change(&self) -> Option<(usize, String)> {
        lock(&self.editor).last()
    }

    pub(super) fn change(
        &self,
        make: impl FnOnce(&mut Editor, &mut Report) -> Result<String>,
    ) -> Result<String> {
        let mut report = lock(&self.report);
        let mut said = make(&mut lock(&self.editor), &mut report)?;
        let is_regraded = report.is_regraded();
        drop(report);
        // New verdicts are in no file of overrides, so `gradebook` can see them only in the report.
        if is_regraded {
            for warning in self.write_report() {
                said += &format!("; {warning}");
            }
        }
        Ok(said)
    }
}
