//! A report's marks, kept in step with its files, which other desks, editors and `grade` may change at any time.

use super::tools::{Tools, lock};
use crate::{
    marks::{
        Results,
        overrides::OverrideFiles,
        resettle::{self, resettle},
        store::{Busy, RESULTS, Store},
    },
    report::class::files,
};
use anyhow::{Context, Result};
use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

/// Tells one version of a file from another: its inode, size and time.
type Stamp = (u64, u64, i64, i64);

fn stamp(path: &Path) -> Result<Stamp> {
    let about = fs::metadata(path)
        .with_context(|| format!("cannot read {}, which `grade` writes", path.display()))?;
    Ok((about.ino(), about.len(), about.mtime(), about.mtime_nsec()))
}

pub struct Report {
    folder: PathBuf,
    tools: Arc<Tools>,
    /// What `results.json` holds, unless the desk has regraded since.
    pub graded: Arc<Results>,
    is_regraded: bool,
    stamp: Stamp,
    pub files: OverrideFiles,
    /// What `graded` comes to with `files`. `None` if that has yet to be worked out.
    marks: Option<Arc<Results>>,
    written: Option<Written>,
}

/// A `results.json` that this desk is putting in place, and so need not read back.
struct Written {
    stamp: Stamp,
    marks: Arc<Results>,
    /// What those marks were settled from.
    graded: Arc<Results>,
}

/// What some files of overrides come to.
pub struct Settled {
    files: OverrideFiles,
    marks: Results,
    is_regraded: bool,
}

impl Report {
    pub fn open(folder: &Path, tools: Arc<Tools>) -> Result<Report> {
        let stamp = stamp(&folder.join(RESULTS))?;
        let graded = Arc::new(resettle::read_report(folder)?);
        let files = OverrideFiles::default();
        Ok(Report {
            folder: folder.into(),
            tools,
            graded,
            is_regraded: false,
            stamp,
            files,
            marks: None,
            written: None,
        })
    }

    /// The folder in which marks are saved. A section's go to the main report, so that both reports have them.
    pub fn home(&self) -> &Path {
        self.graded.inputs.main_report.as_deref().filter(|main| main.is_dir()).unwrap_or(&self.folder)
    }

    /// The marks, as the files on disk now give them.
    pub fn marks(&mut self) -> Result<Arc<Results>> {
        let known = self.marks.take();
        let on_disk = stamp(&self.folder.join(RESULTS))?;
        self.notice_own_writing(on_disk);
        if on_disk != self.stamp {
            let newer = Report::open(&self.folder, self.tools.clone())?;
            self.tools.forget();
            *self = newer;
            return self.marks();
        }
        let files = OverrideFiles::of_report(&self.folder, &self.graded)?;
        match known {
            Some(marks) if files == self.files => Ok(self.marks.insert(marks).clone()),
            _ => {
                self.files = files.clone();
                Ok(self.adopt(self.settle(files)?))
            }
        }
    }

    fn notice_own_writing(&mut self, on_disk: Stamp) {
        let Some(written) = self.written.take_if(|written| written.stamp == on_disk) else { return };
        self.stamp = on_disk;
        // A regrade in the meantime is newer than what was written.
        if Arc::ptr_eq(&self.graded, &written.graded) {
            (self.graded, self.is_regraded) = (written.marks, false);
        }
    }

    /// What the marks would be with `files`.
    pub fn settle(&self, files: OverrideFiles) -> Result<Settled> {
        if let Some(marks) = resettle(&self.graded, &files)? {
            return Ok(Settled { files, marks, is_regraded: false });
        }
        let marks = self.tools.recorded(&self.graded)?.regrade(&self.graded, &files)?;
        Ok(Settled { files, marks, is_regraded: true })
    }

    pub fn adopt(&mut self, settled: Settled) -> Arc<Results> {
        let marks = Arc::new(settled.marks);
        if settled.is_regraded {
            (self.graded, self.is_regraded) = (marks.clone(), true);
            self.tools.forget_download();
        }
        self.files = settled.files;
        self.marks.insert(marks).clone()
    }

    /// Whether only this desk knows some of the verdicts.
    pub fn is_regraded(&self) -> bool {
        self.is_regraded
    }

    /// Whether the report's files have yet to show the marks.
    fn is_behind(&self) -> bool {
        self.marks.as_ref().is_some_and(|marks| self.is_regraded || !marks.has_same_overrides(&self.graded))
    }
}

/// Brings the report's sheets, feedback and pages up to date. Requests are answered meanwhile. Gives the copies
/// made of files that someone had edited.
pub fn write(shared: &Mutex<Report>) -> Result<Vec<PathBuf>> {
    loop {
        if let Some(copies) = write_unless_overtaken(shared)? {
            return Ok(copies);
        }
    }
}

/// `None` if another desk or `grade` has written the report first.
fn write_unless_overtaken(shared: &Mutex<Report>) -> Result<Option<Vec<PathBuf>>> {
    let mut report = lock(shared);
    if !report.is_behind() {
        return Ok(Some(vec![]));
    }
    let marks = report.marks()?;
    if !report.is_behind() {
        return Ok(Some(vec![]));
    }
    let (folder, graded, old_stamp) = (report.folder.clone(), report.graded.clone(), report.stamp);
    drop(report);

    // A `grade` may take minutes, so the desk does not wait for it. A later call starts from what it wrote.
    let store = match Store::open_briefly(&folder, &files::ALWAYS) {
        Err(error) if error.is::<Busy>() => return Ok(Some(vec![])),
        opened => opened?,
    };
    if stamp(&folder.join(RESULTS))? != old_stamp {
        return Ok(None);
    }
    store.stage_again("sources")?;
    files::stage(&store, &marks)?;
    let new_stamp = stamp(&store.staged_at(RESULTS))?;
    lock(shared).written = Some(Written { stamp: new_stamp, marks, graded });
    let copies = store.commit()?;
    lock(shared).notice_own_writing(new_stamp);
    Ok(Some(copies))
}
