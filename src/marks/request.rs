//! What a class is to be graded with.

use crate::{
    judge::{Lab, Materials},
    labs::settings::Settings,
    sites::Wanted,
};
use std::path::{Path, PathBuf};

/// What the instructor asks for.
pub struct Request<'a> {
    pub lab: &'static dyn Lab,
    pub settings: &'a Settings,
    pub materials: &'a Materials,
    pub download: &'a Path,
    pub roster: Option<&'a Path>,
    /// A table that puts students in groups. It serves as the roster if there is none.
    pub groups: Option<&'a Path>,
    pub section: Option<&'a str>,
    pub questionnaires: &'a [PathBuf],
    /// Whether to put each chosen program in the report.
    pub sources: bool,
}

pub fn wanted(lab: &dyn Lab, settings: &Settings) -> Wanted {
    let questionnaire = lab.questionnaire().map(|(file, _)| file);
    Wanted::new(&settings.rubric, &settings.class.intake, questionnaire)
}
