//! The labs: two that are built in, each with its own checks, and any other from its folder.

mod common;
pub mod folder;
pub mod lingo;
pub mod settings;
mod wheel;

use crate::{judge::Lab, text};
use anyhow::{Result, bail, ensure};
use folder::FolderLab;
use std::path::Path;

pub fn all() -> [&'static dyn Lab; 2] {
    [&lingo::Lingo, &wheel::Wheel]
}

/// A built-in lab.
pub fn find(name: &str) -> Option<&'static dyn Lab> {
    all().into_iter().find(|lab| lab.name().eq_ignore_ascii_case(name))
}

/// A built-in lab, or the one in the folder at `name`, which `python` learns.
pub fn open(name: &str, python: Option<&Path>) -> Result<&'static dyn Lab> {
    if let Some(lab) = find(name) {
        return Ok(lab);
    }
    let path = Path::new(name);
    ensure!(!path.is_file(), "{name} is a file; LAB is the folder that holds the solution");
    if !path.is_dir() {
        let near = text::closest(name, all().map(|lab| lab.name()));
        let advice = near.map_or(String::new(), |near| format!("; did you mean {near}?"));
        bail!("there is no lab {name}: LAB is lingo, wheel, or the path of a folder with a solution{advice}");
    }
    Ok(FolderLab::open(path, python)?.keep())
}

/// The same on a student's machine, where the file that `starter` wrote comes first. It is looked for `near`.
pub fn open_near(name: &str, near: &[&Path], python: Option<&Path>) -> Result<&'static dyn Lab> {
    let in_folder = || if find(name).is_none() { folder::handout_in_folder(Path::new(name)) } else { None };
    match folder::handout_named(name, near).or_else(in_folder) {
        Some(file) => Ok(FolderLab::from_handout(&file)?.keep()),
        None => open(name, python),
    }
}
