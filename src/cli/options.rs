//! The options of the commands that judge programs.

use super::terminal;
use crate::driver::Python;
use crate::games::lists;
use crate::judge::{Grader, Lab, Materials, Reference};
use crate::labs::settings::Settings;
use crate::{text, transcript::Transcript};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub const LAB_HELP: &str = "lingo, wheel, or the folder that holds your solution to any other lab";

/// The folder of a student's program, and then the current one. A starter may have been written to either.
pub fn near(program: &Path) -> [&Path; 2] {
    [if program.is_dir() { program } else { program.parent().unwrap_or(program) }, Path::new("")]
}

/// The files with which a course adapts a lab.
#[derive(clap::Args, Clone)]
pub struct LabFiles {
    /// Points, names, switches and limits, as `playgrade settings` writes them
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The course's own word list; a whole dictionary is fine
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// The course's own phrases, one on each line
    #[arg(long, value_name = "FILE")]
    pub phrases: Option<PathBuf>,
}

impl LabFiles {
    pub fn materials(&self) -> Result<Materials> {
        let words = self.words.as_deref().map(|path| lists::words(Some(path))).transpose()?;
        let phrases = self.phrases.as_deref().map(|path| lists::phrases(Some(path))).transpose()?;
        Ok(Materials {
            words: words.map(|list| terminal::entries(list).into_iter().map(String::from).collect()),
            phrases: phrases.map(terminal::entries),
            ..Materials::default()
        })
    }

    pub fn reference(&self, lab: &dyn Lab) -> Result<Box<dyn Reference>> {
        lab.reference(&Settings::load(lab, self.config.as_deref())?.rubric, &self.materials()?)
    }
}

/// Which Python runs programs.
#[derive(clap::Args, Clone)]
pub struct PythonOptions {
    /// The interpreter that runs programs [default: the one that playgrade was installed with, or python3]
    #[arg(long, value_name = "PATH")]
    pub python: Option<PathBuf>,
    /// Refuse to run programs where this system cannot confine them fully
    #[arg(long)]
    pub require_confinement: bool,
}

impl PythonOptions {
    /// Says once what is not confined.
    pub fn find(&self) -> Result<Python> {
        let python = Python::find(self.python.as_deref())?;
        if !python.unconfined.is_empty() {
            let open = format!("on this system programs are not kept from: {}", python.unconfined.join("; "));
            ensure!(
                !self.require_confinement,
                "{open}. Use a recent Linux, or leave out --require-confinement"
            );
            terminal::warn(&open);
        }
        Ok(python)
    }
}

#[derive(clap::Args, Clone)]
pub struct Options {
    #[command(flatten)]
    pub files: LabFiles,
    /// A folder of more transcripts, which every program has to play too
    #[arg(long, value_name = "DIR")]
    pub fixtures: Option<PathBuf>,
    /// The same seed gives the same marks [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub interpreter: PythonOptions,
}

impl Options {
    pub fn settings(&self, lab: &dyn Lab) -> Result<Settings> {
        Settings::load(lab, self.files.config.as_deref())
    }

    pub fn materials(&self, lab: &dyn Lab) -> Result<Materials> {
        let transcripts = self.fixtures.as_deref().map(|folder| transcripts(lab, folder)).transpose()?;
        Ok(Materials {
            seed: self.seed.unwrap_or(0),
            transcripts: transcripts.unwrap_or_default(),
            origin: lab.origin(),
            ..self.files.materials()?
        })
    }

    pub fn python_path(&self) -> Option<&Path> {
        self.interpreter.python.as_deref()
    }

    pub fn python(&self) -> Result<Python> {
        self.interpreter.find()
    }

    pub fn grader(&self, lab: &'static dyn Lab, settings: &Settings) -> Result<Grader> {
        Grader::new(lab, &settings.rubric, &self.materials(lab)?, self.python()?)
    }
}

/// The transcripts of `lab` in a folder and below it, by name and text. Other files are listed and skipped.
pub fn transcripts(lab: &dyn Lab, folder: &Path) -> Result<Vec<(String, String)>> {
    ensure!(
        folder.is_dir(),
        "{} is not a folder; --fixtures takes a folder of transcripts",
        folder.display()
    );
    let (mut found, mut skipped) = (vec![], vec![]);
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
        if !path.is_file() {
            continue;
        }
        let name = path.strip_prefix(folder)?.display().to_string();
        let text = text::unix_lines(text::decode(&text::read_bytes(&path)?).text);
        if Transcript::is_one(&text)
            && lab.plays(&Transcript::parse(&text).with_context(|| path.display().to_string())?)
        {
            found.push((name, text));
        } else {
            skipped.push(name);
        }
    }
    let version = if lab.is_built_in() { 1 } else { 2 };
    let how = format!(
        "one starts with the line `playgrade transcript {version}`, and `playgrade record` writes one"
    );
    ensure!(!found.is_empty(), "{} holds no transcript of {}; {how}", folder.display(), lab.title());
    if !skipped.is_empty() {
        terminal::note(&format!(
            "{}: skipped what is not a transcript of {}: {}",
            folder.display(),
            lab.title(),
            text::listed(skipped)
        ));
    }
    Ok(found)
}
