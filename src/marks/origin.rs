//! Finds the lab that a report was graded with.

use super::results::Results;
use crate::{
    judge::{Lab, Origin},
    labs::{self, folder::FolderLab},
};
use anyhow::{Context, Result, ensure};
use std::path::Path;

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
