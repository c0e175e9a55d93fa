//! Shows how far the grading of a class is, and stops it on Ctrl-C.

use super::terminal;
use crate::marks::Progress;
use anyhow::Result;
use indicatif::ProgressBar;
use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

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
