//! Reads a lab's folder, and tells the solution from its modules and data.

use super::keys::{self, Keys};
use crate::judge::Origin;
use crate::learn::Request;
use crate::text;
use crate::transcript::{Answer, Transcript};
use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const TRANSCRIPTS: &str = "transcripts/";
/// Every program gets a copy of all of it.
const MOST_FILES: usize = 200;
const MOST_BYTES: usize = 16 << 20;
/// Handouts, archives and what editors leave behind.
const NEVER_DATA: [&str; 12] =
    [".pyc", ".bak", ".orig", ".swp", "~", ".md", ".pdf", ".docx", ".html", ".ipynb", ".zip", ".lab.json"];

pub struct Folder {
    /// As it was given.
    pub path: PathBuf,
    pub origin: Origin,
    pub request: Request,
    /// The text of `lab.toml`, and the same without the keys that are not settings.
    pub lab_toml: String,
    pub presets: String,
    /// The files that the lab is learned from.
    pub used: BTreeMap<String, Vec<u8>>,
    pub unused: Vec<String>,
}

impl Folder {
    pub fn read(path: &Path) -> Result<Folder> {
        let mut all = read_all(path)?;
        let toml_path = path.join(keys::FILE);
        let lab_toml = if all.contains_key(keys::FILE) { text::read(&toml_path)? } else { String::new() };
        let keys = Keys::parse(&lab_toml).with_context(|| toml_path.display().to_string())?;
        let solution = solution(&all, keys.file.as_deref()).with_context(|| path.display().to_string())?;
        let code = with_modules(&all, &solution);
        let (mut files, mut transcripts, mut unused) = (BTreeMap::new(), vec![], vec![]);
        for (name, bytes) in all.iter().filter(|(name, _)| *name != keys::FILE) {
            if code.contains(name) || is_data(name, &all, &code) {
                files.insert(name.clone(), bytes.clone());
            } else if name.starts_with(TRANSCRIPTS) {
                transcripts.push(transcript(&path.join(name))?);
            } else {
                unused.push(name.clone());
            }
        }
        all.retain(|name, _| !unused.contains(name));
        // A comment in lab.toml changes nothing.
        let content = (&files, &keys.choices, keys.presets.parse::<toml::Table>()?);
        let games: Vec<String> = transcripts.iter().map(Transcript::to_string).collect();
        let fingerprint = format!("{:x}", Sha256::digest(serde_json::to_vec(&(content, games))?));
        Ok(Folder {
            path: path.into(),
            origin: Origin { path: std::path::absolute(path)?, fingerprint },
            request: Request { solution, files, choices: keys.choices, transcripts },
            lab_toml,
            presets: keys.presets,
            used: all,
            unused,
        })
    }
}

fn read_all(path: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with(['.', '#']) || name == "__pycache__" || name == "__MACOSX")
    };
    let (mut files, mut size) = (BTreeMap::new(), 0);
    for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
        let name = entry.path().strip_prefix(path)?.to_string_lossy().into_owned();
        // A class or a report below the folder is no part of the lab.
        let is_in_top = entry.depth() == 1 || name.starts_with(TRANSCRIPTS);
        if !entry.file_type().is_file() || !(is_in_top || is_folder_named(path, &name)) {
            continue;
        }
        let bytes = text::read_bytes(entry.path())?;
        size += bytes.len();
        files.insert(name, bytes);
        ensure!(
            files.len() <= MOST_FILES && size <= MOST_BYTES,
            "{} holds over {MOST_FILES} files or {} MB; give a folder with only the solution and its data",
            path.display(),
            MOST_BYTES >> 20
        );
    }
    Ok(files)
}

/// Whether a Python file at the top names the folder that `name` is in, as a path or as a package.
fn is_folder_named(path: &Path, name: &str) -> bool {
    let folder = name.split('/').next().unwrap_or_default();
    let forms = [format!("{folder}/"), format!("\"{folder}\""), format!("'{folder}'")];
    let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut sources = entries
        .filter(|file| file.extension().is_some_and(|it| it == "py"))
        .flat_map(|file| text::read(&file));
    sources.any(|source| forms.iter().any(|form| source.contains(form)) || imports(&source, folder))
}

fn imports(source: &str, module: &str) -> bool {
    source.lines().any(|line| {
        let mut words = line.split([' ', ',', '.', '\t', ';']).filter(|word| !word.is_empty());
        matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
    })
}

/// The module or package that a Python file belongs to.
fn module_of(name: &str) -> Option<&str> {
    name.strip_suffix(".py")?.split('/').next()
}

fn source(files: &BTreeMap<String, Vec<u8>>, name: &str) -> String {
    text::unix_lines(text::decode(&files[name]).text)
}

/// The one Python file at the top that no other imports. Tests do not count.
fn solution(files: &BTreeMap<String, Vec<u8>>, named: Option<&str>) -> Result<String> {
    if let Some(name) = named.filter(|name| files.contains_key(*name)) {
        return Ok(name.into());
    }
    let is_test = |name: &str| name.starts_with("test_") || name.ends_with("_test.py");
    let mut programs: Vec<&String> =
        files.keys().filter(|name| name.ends_with(".py") && !name.contains('/')).collect();
    if programs.iter().any(|name| !is_test(name)) {
        programs.retain(|name| !is_test(name));
    }
    let is_imported = |name: &String| {
        let module = module_of(name).unwrap_or_default();
        programs.iter().any(|other| *other != name && imports(&source(files, other), module))
    };
    let candidates: Vec<&str> =
        programs.iter().filter(|name| !is_imported(name)).map(|it| it.as_str()).collect();
    match candidates[..] {
        [only] => Ok(only.into()),
        [] => bail!(
            "no file in it can be the solution; put your .py file there, under the name that students hand in"
        ),
        [first, ..] => bail!(
            "{} could each be the solution; move all but one away, or add to {}:\n  [handout]\n  file = {first:?}",
            candidates.join(" and "),
            keys::FILE
        ),
    }
}

/// The solution, what it imports, and what that imports.
fn with_modules(files: &BTreeMap<String, Vec<u8>>, solution: &str) -> Vec<String> {
    let mut code = vec![solution.to_string()];
    let mut done = 0;
    while done < code.len() {
        let text = source(files, &code[done]);
        let is_new =
            |name: &&String| !code.contains(name) && module_of(name).is_some_and(|it| imports(&text, it));
        let new: Vec<String> = files.keys().filter(is_new).cloned().collect();
        code.extend(new);
        done += 1;
    }
    code
}

fn is_data(name: &str, files: &BTreeMap<String, Vec<u8>>, code: &[String]) -> bool {
    // A copy of the solution, such as pig.py.txt, must never reach a student.
    if name.ends_with(".py") || name.contains(".py.") || name.starts_with(TRANSCRIPTS) {
        return false;
    }
    let is_named = code.iter().any(|program| source(files, program).contains(name));
    is_named || !NEVER_DATA.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn transcript(path: &Path) -> Result<Transcript> {
    let game = Transcript::read(path)?;
    ensure!(
        matches!(game.answer, Answer::Drawn { .. }),
        "{} is a game of a built-in lab; make one for this lab with `playgrade record`",
        path.display()
    );
    Ok(game)
}
