//! Finds the whole class's report, whose overrides the report of one section obeys too.

use super::files::in_folder;
use crate::marks::store::{self, same_file};
use anyhow::{Result, bail};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The report of the same lab and download that has no section. It is looked for beside and around `folder`,
/// and where `grade` writes by default.
pub fn main_report(folder: &Path, lab: &str, download: &Path) -> Result<Option<PathBuf>> {
    let folder = folder.canonicalize()?;
    let parent = folder.parent().unwrap_or(&folder);
    let mut places = vec![parent.to_path_buf()];
    places.extend(Path::new("reports").join(lab).canonicalize());
    places.extend(fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path()));
    places.sort();
    places.dedup();

    let is_main = |place: &PathBuf| {
        store::read(place).is_ok_and(|results| {
            results.lab == lab
                && results.inputs.section.is_none()
                && same_file(&results.inputs.download, download)
        })
    };
    places.retain(|place| place.is_dir() && !same_file(place, &folder) && is_main(place));
    if places.len() > 1 {
        places.retain(|place| in_folder(place).is_ok_and(|files| !files.is_empty()));
    }
    if let [one, other, ..] = &places[..] {
        bail!(
            "{} and {} are both reports of the whole class, with overrides; grade with --main to say which this section obeys",
            one.display(),
            other.display()
        );
    }
    Ok(places.pop())
}
