//! Grades a report's class again from its download, with the settings that the report recorded. A program
//! that has not changed keeps its verdicts, so choosing another file runs only that one.

use super::{
    class::Class,
    origin,
    overrides::OverrideFiles,
    request::{Request, wanted},
    results::Results,
};
use crate::{
    driver::Python,
    judge::{Grader, Materials},
    labs::settings::Settings,
    sites::{Download, Wanted, dates::Clock},
};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// The grader that made a report.
pub struct Recorded {
    pub grader: Grader,
    settings: Settings,
    materials: Materials,
}

impl Recorded {
    /// `lab_folder` is where the lab's folder is now, if it has moved.
    pub fn open(results: &Results, lab_folder: Option<&Path>, python: Option<&Path>) -> Result<Recorded> {
        let lab = origin::lab_of(results, lab_folder, python)?;
        if let Some(change) = origin::change_of_lab(results, lab) {
            bail!("{change}; run `playgrade grade` again");
        }
        let settings = settings(results)?;
        let materials: Materials =
            serde_json::from_value(results.materials.clone()).with_context(|| unreadable(results))?;
        let grader = Grader::new(lab, &settings.rubric, &materials, Python::find(python)?)?;
        Ok(Recorded { grader, settings, materials })
    }

    /// What tells a program from the other files of a submission.
    pub fn wanted(&self) -> Wanted {
        wanted(self.grader.lab, &self.settings)
    }

    pub fn regrade(&self, earlier: &Results, overrides: &OverrideFiles) -> Result<Results> {
        let inputs = &earlier.inputs;
        ensure!(
            inputs.files.is_some() || !inputs.has_roster,
            "the report does not say which roster it was made with; run `playgrade grade` again"
        );
        let files = inputs.files.clone().unwrap_or_default();
        let request = Request {
            lab: self.grader.lab,
            settings: &self.settings,
            materials: &self.materials,
            download: download_path(earlier)?,
            roster: files.roster.as_deref(),
            groups: files.groups.as_deref(),
            section: inputs.section.as_deref(),
            questionnaires: &files.questionnaires,
            sources: false,
        };
        let class = Class::gather(request, overrides)?;
        let done = class.judge_changed(&self.grader, earlier);
        let mut results = class.settle(&done, earlier.python.clone(), Some(earlier))?;
        results.inputs.overrides = inputs.overrides.clone();
        results.inputs.files = inputs.files.clone();
        results.inputs.main_report = inputs.main_report.clone();
        Ok(results)
    }
}

/// What a report's class handed in.
pub fn download(results: &Results) -> Result<Download> {
    let settings = settings(results)?;
    let wanted = Wanted::new(&settings.rubric, &settings.class.intake, None);
    let late = &settings.class.late;
    Download::read(download_path(results)?, &wanted, &Clock::new(&late.time_zone, &late.due)?)
}

fn download_path(results: &Results) -> Result<&Path> {
    let path = &results.inputs.download;
    ensure!(
        path.exists(),
        "the download {} is gone; put it back, or run `playgrade grade` on it where it is now",
        path.display()
    );
    Ok(path)
}

fn settings(results: &Results) -> Result<Settings> {
    serde_json::from_value(results.settings.clone()).with_context(|| unreadable(results))
}

fn unreadable(results: &Results) -> String {
    format!("the report's settings need playgrade {}, which wrote it", results.playgrade)
}
