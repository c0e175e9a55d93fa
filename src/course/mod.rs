//! What comes from a course site and what goes back: downloads, rosters, gradebooks.

pub mod archive;
mod choose;
mod download;
mod files;
pub mod gradebook;
pub mod gradescope;
pub mod overrides;
pub mod people;
pub mod questionnaire;
pub mod roster;
mod sites;
mod table;
pub mod when;
pub mod work;

pub use choose::{Lack, Wanted, some_of};
pub use download::{Download, Submission};
pub use table::key;

use crate::{config::course::Intake, driver::Program, judge::Rubric};
use anyhow::{Result, anyhow};
use download::Attempt;
use files::Node;
use std::path::Path;

impl Wanted {
    pub fn new(rubric: &Rubric, intake: &Intake, questionnaire: Option<&str>) -> Wanted {
        Wanted {
            file: rubric.handout.file.clone(),
            library: rubric.handout.library.clone(),
            functions: rubric.function_names(),
            questionnaire: questionnaire.map(String::from),
            intake: intake.clone(),
        }
    }
}

impl Submission {
    /// One student's folder, zip or file.
    pub fn at(path: &Path) -> Result<Submission> {
        let node = Node::named(path)?;
        let name = path.file_name().filter(|_| !matches!(node, Node::Folder(_))).unwrap_or_default();
        let mut submission = Submission::empty();
        submission.attempts[0].entries.push((name.to_string_lossy().into_owned(), node));
        Ok(submission)
    }

    pub fn empty() -> Submission {
        Submission { attempts: vec![Attempt::default()], ..Submission::default() }
    }
}

/// The program in one student's folder or zip, found as in a class; or the very file that is named.
pub fn program_in(path: &Path, rubric: &Rubric) -> Result<Program> {
    if path.is_file() && files::extension(&path.to_string_lossy()) == "py" {
        let mut program = Program::load(path)?;
        for (name, bytes) in &mut program.files {
            *bytes = work::runnable(name, std::mem::take(bytes), &mut Vec::new());
        }
        return Ok(program);
    }
    let wanted = Wanted::new(rubric, &Intake::built_in(), None);
    let (program, _) = work::open(&Submission::at(path)?, &wanted, None);
    program.map_err(|(Lack::Missing(why) | Lack::Review(why))| anyhow!("{}: {why}", path.display()))
}
