//! A program and the files that came with it.

use crate::text;
use anyhow::{Context, Result, ensure};
use std::{collections::BTreeMap, fs, path::Path};
use walkdir::WalkDir;

/// Bounds on what is copied from beside a single file, which may lie in anyone's home folder.
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 1 << 20;
const MODULES_AND_DATA: [&str; 5] = ["py", "txt", "json", "dat", "csv"];

/// Held in memory, so the original is never touched.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// The file to run: a key of `files`.
    pub main: String,
    /// By name, relative to the program's folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Program {
    /// The file at `path`, and those beside it that it names, or that they name in turn.
    pub fn load(path: &Path) -> Result<Program> {
        let about = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(about.is_file(), "{} is not a file; give the path of a Python program", path.display());
        ensure!(about.len() <= MOST_BYTES, "{} is over 1 MB, too large for a program", path.display());
        let main = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut files = BTreeMap::from([(main.clone(), text::read_bytes(path)?)]);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let beside = WalkDir::new(folder).max_depth(2).into_iter().take(50 * MOST_FILES).flatten();
        let mut others: Vec<_> =
            beside.filter(is_small_module_or_data).map(|entry| entry.into_path()).collect();
        let mut unread = vec![main.clone()];
        while let Some(name) = unread.pop() {
            let source = String::from_utf8_lossy(&files[&name]).into_owned();
            for other in
                others.extract_if(.., |other| is_named(other.strip_prefix(folder).unwrap_or(other), &source))
            {
                let name = other.strip_prefix(folder).unwrap_or(&other).to_string_lossy().into_owned();
                if files.len() < MOST_FILES && !files.contains_key(&name) {
                    files.insert(name.clone(), text::read_bytes(&other)?);
                    unread.extend(name.ends_with(".py").then_some(name));
                }
            }
        }
        Ok(Program { main, files })
    }
}

fn is_small_module_or_data(entry: &walkdir::DirEntry) -> bool {
    let known =
        entry.path().extension().is_some_and(|ending| MODULES_AND_DATA.iter().any(|known| ending == *known));
    known && entry.file_type().is_file() && entry.metadata().is_ok_and(|about| about.len() <= MOST_BYTES)
}

fn is_named(relative: &Path, source: &str) -> bool {
    let relative = relative.with_extension("");
    relative.iter().all(|part| part == "__init__" || source.contains(&*part.to_string_lossy()))
}
