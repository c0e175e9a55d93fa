//! All the files of overrides that a report obeys, and the lines in them that stand.

use super::{
    change::{Change, Override},
    file::{File, Line},
};
use crate::{
    marks::{columns::Column, results::Results, store::same_file},
    sites::dates::Clock,
    text,
};
use anyhow::{Context, Result};
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

#[derive(Clone, Default, PartialEq)]
pub struct OverrideFiles {
    /// Each file's path and bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The overrides that a report counted from files that are gone, each with its student.
    carried: Vec<(String, Override)>,
    pub warnings: Vec<String>,
}

impl OverrideFiles {
    /// The files that are `named`, and `overrides*.csv` in the report's folder and in its main report's.
    pub fn read(named: &[PathBuf], folder: &Path, main_report: Option<&Path>) -> Result<OverrideFiles> {
        let mut all = OverrideFiles::default();
        let mut paths = named.to_vec();
        for folder in [Some(folder), main_report].into_iter().flatten() {
            for path in in_folder(folder)? {
                if paths.iter().any(|known| same_file(known, &path)) {
                    continue;
                }
                if [".csv", ".tsv", ".txt"].iter().any(|ending| file_name(&path).ends_with(ending)) {
                    paths.push(path);
                } else {
                    all.warnings.push(format!("{} is not read; save overrides as CSV", path.display()));
                }
            }
        }
        for path in paths {
            let bytes = text::read_bytes(&path)?;
            all.files.push((path, bytes));
        }
        Ok(all)
    }

    /// The files of a graded report as they are now. A report may have been copied without them, so what it
    /// counted from a file that is gone still counts.
    pub fn of_report(folder: &Path, results: &Results) -> Result<OverrideFiles> {
        let (named, gone): (Vec<PathBuf>, Vec<PathBuf>) =
            results.inputs.overrides.iter().cloned().partition(|path| path.exists());
        let main_report = results.inputs.main_report.as_deref().filter(|main| main.is_dir());
        let mut all = OverrideFiles::read(&named, folder, main_report)?;
        let mut present: HashSet<String> = all.files.iter().map(|(path, _)| file_name(path)).collect();
        for path in &gone {
            present.remove(&file_name(path));
        }
        for student in &results.students {
            for entry in student.overrides.iter().filter(|it| !present.contains(&file_name(it.file()))) {
                let mut entry = entry.clone();
                if entry.codes.is_empty() {
                    entry.codes.push(entry.code(&student.submission, ""));
                }
                let warning = format!(
                    "{} is gone; what the report took from it counts until `playgrade grade` is run again",
                    entry.file().display()
                );
                if !all.warnings.contains(&warning) {
                    all.warnings.push(warning);
                }
                all.carried.push((student.submission.clone(), entry));
            }
        }
        Ok(all)
    }

    /// Whether `path` is gone, though overrides from it still count.
    pub fn carries_from(&self, path: &Path) -> bool {
        self.carried.iter().any(|(_, entry)| file_name(entry.file()) == file_name(path))
    }

    pub fn bytes_of(&self, path: &Path) -> Option<&[u8]> {
        let found = self.files.iter().find(|(known, _)| known == path || same_file(known, path));
        found.map(|(_, bytes)| bytes.as_slice())
    }

    /// These files as they would be if `path` held `bytes`.
    pub fn with(&self, path: &Path, bytes: Vec<u8>) -> OverrideFiles {
        let mut all = self.clone();
        match all.files.iter_mut().find(|(known, _)| known == path || same_file(known, path)) {
            Some(file) => file.1 = bytes,
            None => all.files.push((path.into(), bytes)),
        }
        all
    }

    /// Every line that has not been withdrawn.
    pub fn lines(&self, columns: &[Column], clock: &Clock) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for (path, bytes) in &self.files {
            let file = File::parse(path, bytes, columns, clock)?;
            for row in &file.sheet.rows {
                lines.extend(file.line(row)?);
            }
        }
        for (student, entry) in &self.carried {
            lines.push(Line { student: student.clone(), entry: entry.clone() });
        }
        let mut withdrawn = HashSet::new();
        for line in &lines {
            if let Change::Withdraw(code) = &line.entry.change {
                withdrawn.insert(code.clone());
            }
        }
        lines.retain(|line| !matches!(line.entry.change, Change::Withdraw(_)));
        lines.retain(|line| !line.entry.codes.iter().all(|code| withdrawn.contains(code)));
        Ok(lines)
    }
}

/// Whatever in `folder` is named like a file of overrides, in order.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read {}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(cannot_read)? {
        let path = entry.with_context(cannot_read)?.path();
        let name = file_name(&path);
        if name.starts_with("override") && !name.ends_with('~') {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
