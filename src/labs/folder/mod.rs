//! A lab that is learned from a folder, or read from the file that `starter` gives to students.

mod files;
mod handout;
mod host;
mod keys;
mod settings;
mod suite;

pub use handout::find as find_handout;
pub use keys::{FILE as LAB_TOML, commented};

use crate::expect::Expectations;
use crate::judge::{Check, Function, Lab, Materials, Origin, Rubric, Suite, cases, plays};
use crate::learn::{Lesson, Refusal, Request, Solution, Spot};
use crate::transcript::{Answer, Transcript};
use anyhow::{Result, anyhow, bail, ensure};
use files::Folder;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct FolderLab {
    /// The solution's name without `.py`.
    name: String,
    expectations: Expectations,
    skeleton: String,
    /// The files that every program gets a copy of.
    data: BTreeMap<String, Vec<u8>>,
    /// A student's machine has none.
    source: Option<Source>,
}

/// What only the instructor has.
pub struct Source {
    pub request: Arc<Request>,
    pub lesson: Lesson,
    folder: Folder,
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

/// The same, with what the judge needs for as long as the process runs.
pub struct Learned {
    lab: &'static FolderLab,
    settings: &'static str,
    functions: &'static [Function],
}

impl Learned {
    pub fn source(&self) -> Option<&'static Source> {
        self.lab.source.as_ref()
    }
}

impl FolderLab {
    /// Learns the lab in `path` with the interpreter `python`, unless it is cached.
    pub fn open(path: &Path, python: Option<&Path>) -> Result<FolderLab> {
        if let Some(file) = handout::find(&path.to_string_lossy(), &[]) {
            bail!(
                "{} holds {}, so it is a starter; give the folder of the solution",
                path.display(),
                file.display()
            );
        }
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

    /// A command opens one lab, which lives as long as the process.
    pub fn keep(self) -> &'static Learned {
        let names: &'static [&'static str] = leaked(self.expectations.functions.iter().map(|it| &it.name));
        let functions = self.expectations.functions.iter().enumerate().map(|(place, function)| Function {
            name: names[place],
            parameters: leaked(&function.parameters),
            may_call: &names[..place],
            checks: cases::CHECKS,
        });
        let (functions, settings) = (functions.collect::<Vec<_>>().leak(), settings::defaults(&self).leak());
        Box::leak(Box::new(Learned { functions, settings, lab: Box::leak(Box::new(self)) }))
    }
}

fn leaked<'a>(texts: impl IntoIterator<Item = &'a String>) -> &'static [&'static str] {
    texts.into_iter().map(|text| &*text.clone().leak()).collect::<Vec<_>>().leak()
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

impl Lab for Learned {
    fn name(&self) -> &'static str {
        &self.lab.name
    }

    fn title(&self) -> &'static str {
        &self.lab.name
    }

    fn settings(&self) -> &'static str {
        self.settings
    }

    fn presets(&self) -> Option<(String, String)> {
        let folder = &self.lab.source.as_ref()?.folder;
        Some((folder.path.join(LAB_TOML).display().to_string(), folder.presets.clone()))
    }

    fn is_built_in(&self) -> bool {
        false
    }

    fn origin(&self) -> Option<Origin> {
        Some(self.lab.source.as_ref()?.folder.origin.clone())
    }

    fn folder(&self) -> BTreeMap<String, Vec<u8>> {
        self.lab.source.as_ref().map(|source| source.folder.used.clone()).unwrap_or_default()
    }

    fn questionnaire(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn functions(&self) -> &'static [Function] {
        self.functions
    }

    fn game_checks(&self) -> &'static [Check] {
        plays::CHECKS
    }

    fn plays(&self, game: &Transcript) -> bool {
        matches!(&game.answer, Answer::Drawn { lab, .. } if lab.eq_ignore_ascii_case(&self.lab.name))
    }

    fn suite(&self, _: &Rubric, materials: &Materials) -> Result<Box<dyn Suite>> {
        ensure!(
            materials.words.is_none() && materials.phrases.is_none(),
            "--words and --phrases are for the built-in labs; put the data files of {} in its folder",
            self.lab.name
        );
        Ok(Box::new(suite::Course::new(self.lab, materials)))
    }
}
