//! What has been learned from a lab's folder.

use super::files::Folder;
use super::keys::FILE as LAB_TOML;
use crate::expect::Expectations;
use crate::learn::{Lesson, Refusal, Request, Solution, Spot};
use anyhow::{Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct FolderLab {
    /// The solution's name without `.py`.
    pub(super) name: String,
    pub(super) expectations: Expectations,
    pub(super) skeleton: String,
    /// The files that every program gets a copy of.
    pub(super) data: BTreeMap<String, Vec<u8>>,
    /// A student's machine has none.
    pub(super) source: Option<Source>,
}

/// What only the instructor has.
pub struct Source {
    pub request: Arc<Request>,
    pub lesson: Lesson,
    pub(super) folder: Folder,
    python: Option<PathBuf>,
}

impl Source {
    pub fn solution(&self) -> Solution {
        Solution::new(self.request.clone(), self.python.clone())
    }

    /// The files of the folder that are neither the solution nor given to programs.
    pub fn unused(&self) -> &[String] {
        &self.folder.unused
    }
}

impl FolderLab {
    /// Learns the lab in `path` with the interpreter `python`, unless it is cached.
    pub(super) fn learn(path: &Path, python: Option<&Path>) -> Result<FolderLab> {
        let folder = Folder::read(path)?;
        let (request, python) = (Arc::new(folder.request.clone()), python.map(PathBuf::from));
        let lesson = Lesson::learn(&request, &Solution::new(request.clone(), python.clone()));
        let lesson = lesson.map_err(|error| placed(error, &folder))?;
        let solution = path.join(&request.solution);
        ensure!(
            !lesson.expectations.functions.is_empty() || !lesson.expectations.plays.is_empty(),
            "{}: there is nothing to grade: it has no required function, and does nothing when it is run; \
             end the file with a call of main()",
            solution.display()
        );
        let mut data = request.files.clone();
        data.remove(&request.solution);
        Ok(FolderLab {
            name: request.solution.trim_end_matches(".py").into(),
            expectations: lesson.expectations.clone(),
            skeleton: lesson.record.skeleton.clone(),
            data,
            source: Some(Source { request, lesson, folder, python }),
        })
    }
}

/// An error of learning, with its file and line.
fn placed(error: anyhow::Error, folder: &Folder) -> anyhow::Error {
    let solution = folder.path.join(&folder.request.solution);
    let (file, line) = match error.downcast_ref::<Refusal>().map(|refusal| &refusal.spot) {
        Some(Spot::Key(key)) => (folder.path.join(LAB_TOML), crate::text::line_of_key(&folder.lab_toml, key)),
        Some(Spot::Line(line)) if *line > 0 => (solution, Some(*line)),
        _ => (solution, None),
    };
    anyhow!("{}{}: {error:#}", file.display(), line.map_or(String::new(), |line| format!(":{line}")))
}
