//! Fills in the options that a regrade leaves out with those of the last run, and says which.

use super::terminal;
use anyhow::{Result, ensure};
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

#[derive(Default)]
pub struct Recall {
    /// As they would be typed.
    taken: Vec<String>,
}

impl Recall {
    pub fn value<T: Display>(&mut self, flag: &str, given: &mut Option<T>, last: Option<T>) {
        if given.is_none()
            && let Some(value) = last
        {
            self.taken.push(format!("--{flag} {value}"));
            *given = Some(value);
        }
    }

    pub fn file(&mut self, flag: &str, given: &mut Option<PathBuf>, last: Option<PathBuf>) -> Result<()> {
        if given.is_none()
            && let Some(file) = last
        {
            self.take(flag, &file)?;
            *given = Some(file);
        }
        Ok(())
    }

    pub fn files(&mut self, flag: &str, given: &mut Vec<PathBuf>, last: Vec<PathBuf>) -> Result<()> {
        if given.is_empty() {
            last.iter().try_for_each(|file| self.take(flag, file))?;
            *given = last;
        }
        Ok(())
    }

    fn take(&mut self, flag: &str, file: &Path) -> Result<()> {
        let shown = file.display();
        ensure!(
            file.exists(),
            "the last run read {shown}, which is gone; say where it is with --{flag}, or start afresh with --fresh"
        );
        self.taken.push(format!("--{flag} {shown}"));
        Ok(())
    }

    pub fn announce(self) {
        if !self.taken.is_empty() {
            terminal::note(&format!(
                "using {}, as the last run did; --fresh starts afresh",
                self.taken.join(" ")
            ));
        }
    }
}

/// A path as a report stores it: right from any folder, and as text.
pub fn path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into_owned().into()
}
