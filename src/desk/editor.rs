//! Saves changes in the marker's own file of overrides, and undoes them.
//!
//! A change is made under a lock on the folder, only if what it replaces is what the page showed, and only if
//! `grade` would accept the result. Another person's line is never edited: it is withdrawn by a line of ours.

use super::{edit::Edit, report::Report, saved, target::Target};
use crate::{
    marks::{
        Change, Override, Results, late,
        overrides::{
            Disagreement, kind_cell,
            own::{Cells, NewLine, OwnFile},
        },
        store,
    },
    text,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexSet;
use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Someone else has changed what a change would replace.
#[derive(Debug)]
pub struct Conflict(String);

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Default)]
struct Rows {
    removed: Vec<Cells>,
    added: Vec<Cells>,
}

/// A change that has been saved.
struct Step {
    number: usize,
    what: String,
    rows: Rows,
    /// As they were just after it.
    targets: Vec<Target>,
}

pub struct Editor {
    file_name: String,
    steps: Vec<Step>,
    saved: usize,
}

impl Editor {
    pub fn new(marker: &str) -> Editor {
        Editor { file_name: format!("overrides-{marker}.csv"), steps: Vec::new(), saved: 0 }
    }

    pub fn path(&self, report: &Report) -> PathBuf {
        report.home().join(&self.file_name)
    }

    /// The number of the change that can be undone, and what it was.
    pub fn last(&self) -> Option<(usize, String)> {
        self.steps.last().map(|step| (step.number, step.what.clone()))
    }

    /// Saves all of `edits` or none, and says what was done.
    pub fn save(&mut self, report: &mut Report, edits: &[Edit]) -> Result<String> {
        let _lock = lock_folder(report.home())?;
        let before = report.marks()?;
        let own = self.own_file(report)?;
        let mut rows = Rows::default();
        for edit in edits {
            ensure_as_seen(&edit.target, &before)?;
            for student in edit.target.students(&before)? {
                for entry in edit.target.topic.standing(student) {
                    rows.withdraw(entry, &student.submission, &own, &before)?;
                }
            }
            for line in edit.lines(&before)? {
                rows.added.push(own.cells(&line)?);
            }
        }
        if rows.added.is_empty() && rows.removed.is_empty() {
            return Ok("nothing has changed".into());
        }
        let after = self.write(report, own.edited(&rows.removed, &rows.added)?)?;
        let what = saved::what(edits, &before, &after);
        // A row may get another name when its work is given to someone else.
        let targets = edits.iter().filter_map(|edit| edit.target.now(&after).ok()).collect();
        self.saved += 1;
        self.steps.push(Step { number: self.saved, what: what.clone(), rows, targets });
        Ok(what + &saved::others_regraded(edits, &before, &after))
    }

    /// Takes back the last change, if it is the one with this number.
    pub fn undo(&mut self, report: &mut Report, number: usize) -> Result<String> {
        let _lock = lock_folder(report.home())?;
        let marks = report.marks()?;
        let Some(step) = self.steps.pop_if(|step| step.number == number) else {
            bail!(Conflict("another tab has made a change since; the Undo button now shows it".into()));
        };
        step.targets.iter().try_for_each(|target| ensure_as_seen(target, &marks))?;
        let own = self.own_file(report)?;
        self.write(report, own.edited(&step.rows.added, &step.rows.removed)?)?;
        Ok(step.what)
    }

    /// Withdraws the one of two disagreeing lines that has this code. There are no marks until that is done.
    pub fn settle_disagreement(&mut self, report: &mut Report, code: &str) -> Result<String> {
        let _lock = lock_folder(report.home())?;
        let settled = || Conflict("someone else has settled this".into());
        let error = report.marks().err().with_context(settled)?;
        let Disagreement { student, lines } = error.downcast()?;
        let entry =
            lines.iter().find(|entry| entry.codes.iter().any(|own| own == code)).with_context(settled)?;
        let (own, mut rows) = (self.own_file(report)?, Rows::default());
        rows.withdraw(entry, &student, &own, &report.graded)?;
        store::replace(&self.path(report), &own.edited(&rows.removed, &rows.added)?)?;
        Ok(format!("{student}: removed {}", entry.describe()))
    }

    fn own_file(&self, report: &Report) -> Result<OwnFile> {
        let path = self.path(report);
        ensure!(
            !report.files.carries_from(&path),
            "{} is gone, but the report has marks from it; put it back, or run `playgrade grade` again",
            path.display()
        );
        let (_, clock) = late::Rule::of_report(&report.graded)?;
        OwnFile::parse(&path, report.files.bytes_of(&path), &report.graded.columns, &clock)
    }

    /// Writes the marker's file, if the marks can be settled with it, and gives them.
    fn write(&self, report: &mut Report, bytes: Vec<u8>) -> Result<Arc<Results>> {
        let path = self.path(report);
        let settled = report.settle(report.files.with(&path, bytes.clone()));
        let settled = settled.map_err(|error| without_place(&error, &path))?;
        store::replace(&path, &bytes)?;
        Ok(report.adopt(settled))
    }
}

impl Rows {
    fn withdraw(&mut self, entry: &Override, student: &str, own: &OwnFile, marks: &Results) -> Result<()> {
        for code in &entry.codes {
            let own_rows = own.rows_with(code);
            let is_elsewhere = entry.codes.iter().filter(|other| *other == code).count() > own_rows.len();
            if is_elsewhere && !self.added.iter().any(|cells| cells.contains(code)) {
                let file = entry.file().file_name().unwrap_or_default().to_string_lossy();
                self.added.push(
                    own.cells(&NewLine {
                        student: if matches!(entry.change, Change::Fault { .. }) {
                            "everyone"
                        } else {
                            student
                        }
                        .into(),
                        item: kind_cell("withdraw", &marks.columns),
                        value: code.clone(),
                        reason: format!("from {file}: {}", entry.describe()),
                    })?,
                );
            }
            for row in own_rows {
                if !self.removed.contains(&row) {
                    self.removed.push(row);
                }
            }
        }
        Ok(())
    }
}

/// Other desks on the folder wait until the file is dropped.
fn lock_folder(folder: &Path) -> Result<File> {
    let locked = File::open(folder).and_then(|file| file.lock().map(|()| file));
    locked.with_context(|| format!("cannot lock {}; keep the report on a local disk", folder.display()))
}

fn ensure_as_seen(target: &Target, marks: &Results) -> Result<()> {
    if target.is_as_seen(marks)? {
        return Ok(());
    }
    let mut lines = IndexSet::new();
    for student in target.students(marks)? {
        lines.extend(
            target.topic.standing(student).iter().map(|it| format!("{}: {}", it.origin, it.describe())),
        );
    }
    let now = if lines.is_empty() {
        "the work has changed, or a mark was removed".into()
    } else {
        text::some_of(lines.iter().map(String::as_str), 2)
    };
    bail!(Conflict(format!("{} was changed elsewhere in the meantime ({now})", target.who())))
}

/// A line that is refused was never written, so its place in the file would mislead.
fn without_place(error: &anyhow::Error, path: &Path) -> anyhow::Error {
    let message = format!("{error:#}");
    let after_path = message.strip_prefix(&format!("{} line ", path.display()));
    match after_path.and_then(|rest| rest.split_once(": ")) {
        Some((_, cause)) => anyhow!("{cause}"),
        None => anyhow!("{message}"),
    }
}
