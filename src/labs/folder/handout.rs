//! `NAME.lab.json`: what `check` needs on a student's machine. It holds expectations, and none of the solution.

use super::lab::FolderLab;
use crate::{expect::Expectations, text};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

const VERSION: u32 = 1;
const ENDING: &str = ".lab.json";

#[derive(Serialize, Deserialize)]
struct Handout {
    version: u32,
    name: String,
    skeleton: String,
    /// The files beside it that a program gets.
    data: Vec<String>,
    expectations: Expectations,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

/// The file's name and text.
pub fn write(lab: &FolderLab, expectations: Expectations) -> Result<(String, String)> {
    let (name, skeleton, data) = (lab.name.clone(), lab.skeleton.clone(), lab.data.keys().cloned().collect());
    let handout = Handout { version: VERSION, name, skeleton, data, expectations };
    Ok((format!("{}{ENDING}", lab.name), serde_json::to_string(&handout)? + "\n"))
}

/// The file that `lab` stands for: itself, or `LAB.lab.json` in one of the folders `near`.
pub fn named(lab: &str, near: &[&Path]) -> Option<PathBuf> {
    if lab.ends_with(ENDING) {
        return Some(lab.into());
    }
    near.iter().map(|folder| folder.join(format!("{lab}{ENDING}"))).find(|file| file.is_file())
}

pub fn in_folder(folder: &Path) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    files.filter(|file| file.to_string_lossy().ends_with(ENDING)).min()
}

impl FolderLab {
    pub fn from_handout(path: &Path) -> Result<FolderLab> {
        let source = text::read(path)?;
        let damaged = || format!("{} is damaged; get a fresh copy from the course", path.display());
        let Version { version } = serde_json::from_str(&source).with_context(damaged)?;
        ensure!(version <= VERSION, "{} was written by a later playgrade; install that one", path.display());
        let handout: Handout = serde_json::from_str(&source).with_context(damaged)?;
        let calls = handout.expectations.functions.iter().flat_map(|function| &function.cases);
        let mut plays = calls.map(|case| &case.play).chain(&handout.expectations.plays);
        ensure!(plays.all(|play| play.screens.len() == play.typed.len() + 1), damaged());
        let mut data = BTreeMap::new();
        for name in handout.data {
            if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
                bail!(damaged());
            }
            let bytes = text::read_bytes(&path.with_file_name(&name));
            data.insert(
                name,
                bytes.with_context(|| format!("{} needs a file of the starter beside it", path.display()))?,
            );
        }
        Ok(FolderLab {
            name: handout.name,
            expectations: handout.expectations,
            skeleton: handout.skeleton,
            data,
            source: None,
        })
    }
}
