//! What the commands that handle a whole class share.

use super::terminal;
use crate::{
    class::Progress,
    judge::{Lab, Origin},
    labs::{self, folder::FolderLab},
    results::Results,
};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use std::{
    path::Path,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

/// The folder that the report's lab was learned from, unless it is built in.
fn origin(results: &Results) -> Option<Origin> {
    serde_json::from_value(results.materials.get("origin")?.clone()).ok()
}

/// The lab that a report was graded with. `folder` is where it is now, if it has moved.
pub fn lab_of(results: &Results, folder: Option<&Path>, python: Option<&Path>) -> Result<&'static dyn Lab> {
    let Some(origin) = origin(results) else {
        return labs::find(&results.lab)
            .with_context(|| format!("the report is for an unknown lab, {}", results.lab));
    };
    let path = folder.unwrap_or(&origin.path);
    ensure!(path.is_dir(), "the lab's folder {} is gone; say where it is with --lab", path.display());
    let lab = FolderLab::open(path, python)?.keep();
    ensure!(
        lab.name() == results.lab,
        "{} holds the lab {}, not {}",
        path.display(),
        lab.name(),
        results.lab
    );
    Ok(lab)
}

/// Says so if the lab's folder is not as it was for this report.
pub fn change_of_lab(results: &Results, lab: &dyn Lab) -> Option<String> {
    let (then, now) = (origin(results)?, lab.origin()?);
    (then.fingerprint != now.fingerprint)
        .then(|| format!("{} has changed since the report was made", now.path.display()))
}

/// The progress bar of a run, and its answer to Ctrl-C.
pub struct Watch {
    bar: ProgressBar,
    stopped: Arc<AtomicBool>,
    replacing: Arc<Mutex<()>>,
}

impl Watch {
    /// After Ctrl-C no further program starts, and those running get a moment to finish and be kept.
    pub fn start() -> Result<Watch> {
        let watch = Watch { bar: terminal::progress(0), stopped: Arc::default(), replacing: Arc::default() };
        let (stopped, replacing) = (watch.stopped.clone(), watch.replacing.clone());
        ctrlc::set_handler(move || {
            stopped.store(true, Relaxed);
            std::thread::sleep(Duration::from_secs(2));
            let _whole = replacing.lock();
            terminal::error(&anyhow::anyhow!("stopped; the next run goes on from here"));
            std::process::exit(super::Exit::NoVerdict as i32);
        })?;
        Ok(watch)
    }

    /// While this is held, Ctrl-C waits.
    pub fn uninterrupted(&self) -> MutexGuard<'_, ()> {
        self.replacing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Watch {
    fn begin(&self, submissions: usize) {
        self.bar.set_length(submissions as u64);
    }

    fn graded(&self, name: &str) {
        self.bar.set_message(crate::text::plain(name).replace('\n', " "));
        self.bar.inc(1);
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}
