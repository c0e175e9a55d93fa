//! What the desk needs only now and then, and makes on first use: the grader and the download.

use crate::{
    marks::{
        Results,
        regrade::{self, Recorded},
    },
    sites::Download,
};
use anyhow::Result;
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub struct Tools {
    lab_folder: Option<PathBuf>,
    python: Option<PathBuf>,
    recorded: Mutex<Option<Arc<Recorded>>>,
    download: Mutex<Option<Arc<Download>>>,
}

impl Tools {
    /// `lab_folder` is where the lab's folder is now, if it has moved.
    pub fn new(lab_folder: Option<PathBuf>, python: Option<PathBuf>) -> Tools {
        Tools { lab_folder, python, recorded: Mutex::default(), download: Mutex::default() }
    }

    pub fn recorded(&self, results: &Results) -> Result<Arc<Recorded>> {
        kept_or(&self.recorded, || {
            Recorded::open(results, self.lab_folder.as_deref(), self.python.as_deref())
        })
    }

    pub fn download(&self, results: &Results) -> Result<Arc<Download>> {
        kept_or(&self.download, || regrade::download(results))
    }

    /// Drops both, and with them any waiting Python and its scratch folder.
    pub fn forget(&self) {
        *lock(&self.recorded) = None;
        self.forget_download();
    }

    pub fn forget_download(&self) {
        *lock(&self.download) = None;
    }
}

fn kept_or<T>(kept: &Mutex<Option<Arc<T>>>, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
    let mut kept = lock(kept);
    if let Some(value) = &*kept {
        return Ok(value.clone());
    }
    Ok(kept.insert(Arc::new(make()?)).clone())
}

/// All that matters is on disk, so the desk goes on after a request has panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
