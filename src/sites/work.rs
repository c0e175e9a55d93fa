//! Reads one submission: the program of its latest attempt, and what goes with it.

use super::{
    choose::{Choice, Lack},
    files::{Node, extension, split},
    listing::Listing,
    notebook,
    submission::Submission,
    wanted::{MAX_FILE, Wanted},
};
use crate::{
    driver::Program,
    labs::settings::{Settings, class::Intake},
    text::{self, some_of},
    verdict::Mismatch,
};
use anyhow::{Result, anyhow};
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, path::Path};

/// The most files that run with a program, and their size in all.
const MAX_FILES: usize = 100;
const MAX_BYTES: usize = 4 << 20;

/// What was found in a submission, apart from the program's bytes.
#[derive(Clone, Default)]
pub struct Found {
    /// The place in `Submission::attempts` of the one that counts.
    pub attempt: usize,
    pub file: Option<String>,
    pub fingerprint: String,
    pub questionnaire: Option<String>,
    /// The path and the [`spaceless_hash`] of their copy of the course's library.
    pub library: Option<(String, String)>,
    /// How the file differs from the settings, which matters if most of a class agrees.
    pub mismatch: Option<Mismatch>,
    pub notes: Vec<String>,
    pub flags: Vec<String>,
}

/// `named` is the path of the program, if a person has chosen it.
pub fn open(submission: &Submission, wanted: &Wanted, named: Option<&str>) -> (Result<Program, Lack>, Found) {
    let listings: Vec<Listing> =
        submission.attempts.iter().map(|attempt| Listing::of(&attempt.entries)).collect();
    let mut found = Found { notes: submission.notes.clone(), ..Found::default() };
    let mut choice = wanted.choose(&listings[0], named);
    if matches!(choice, Err(Lack::Missing(_))) || named.is_some() && choice.is_err() {
        let mut earlier =
            listings.iter().enumerate().skip(1).map(|(n, listing)| (n, wanted.choose(listing, named)));
        if let Some((attempt, earlier)) = earlier.find(|(_, choice)| !matches!(choice, Err(Lack::Missing(_))))
        {
            (found.attempt, choice) = (attempt, earlier);
            found.flags.push("the latest attempt has no program, so an earlier one was graded".into());
        }
    }
    if let (Some(time), 2..) = (submission.attempts[found.attempt].time, listings.len()) {
        let time = time.strftime("%Y-%m-%d %H:%M");
        found.notes.push(format!("Of {} attempts, the one of {time} was graded.", listings.len()));
    }

    let listing = &listings[found.attempt];
    let folder = choice.as_ref().map_or("", |choice| split(choice.path).0);
    let nearest = |is_it: &dyn Fn(&str) -> bool| {
        let files = listings.iter().flat_map(|listing| &listing.files).filter(|(path, _)| is_it(path));
        let (path, node) = files.min_by_key(|(path, _)| split(path).0 != folder)?;
        Some((path.clone(), text::unix_lines(text::decode(&node.read(MAX_FILE).ok()?).text)))
    };
    let answers = nearest(&|path| wanted.is_questionnaire(path));
    found.questionnaire = answers.map(|(_, text)| text.chars().take(8000).collect());
    found.library =
        nearest(&|path| wanted.is_library(path)).map(|(path, text)| (path, spaceless_hash(&text)));

    found.mismatch = mismatch(&choice, listing, wanted);
    // A zero needs certainty, and a PDF or a file under an odd name may be the work.
    let mut files = listings.iter().flat_map(|listing| &listing.files);
    if let Err(Lack::Missing(why)) = &choice
        && let Some((path, _)) = files.find(|(path, node)| wanted.may_hold_work(path, node))
    {
        choice = Err(Lack::Review(format!("{why}; the work may be in {path}")));
    }
    let program = choice.map(|mut choice| {
        if let Some(code) = notebook::code(&text::decode(&choice.bytes).text) {
            choice.bytes = code.into_bytes();
            found
                .flags
                .push(format!("{} is a notebook; its code cells were graded as one program", choice.path));
            found.notes.push(format!("{} is a notebook. Its code cells were graded, in order.", choice.path));
        }
        found.remark(&choice, listing, wanted, named.is_some());
        assemble(choice, &listings[found.attempt..], wanted, &mut found.notes)
    });
    found.fingerprint = match &program {
        Ok(program) => fingerprint(&program.files),
        Err(_) => {
            let sum = |(path, node): &(String, Node)| {
                (path.clone(), Sha256::digest(node.read(MAX_FILE).unwrap_or_default()).to_vec())
            };
            fingerprint(&listing.files.iter().take(MAX_FILES).map(sum).collect())
        }
    };
    (program, found)
}

/// The program in one student's folder or zip, found as in a class; or the very file that is named.
pub fn program_in(path: &Path, settings: &Settings) -> Result<Program> {
    if path.is_file() && extension(&path.to_string_lossy()) == "py" {
        let mut program = Program::load(path)?;
        for (name, bytes) in &mut program.files {
            *bytes = match notebook::code(&text::decode(bytes).text) {
                Some(code) if *name == program.main => code.into_bytes(),
                _ => runnable(name, std::mem::take(bytes), &mut Vec::new()),
            };
        }
        return Ok(program);
    }
    // The path is given, so the handout's folder only tells two files apart.
    let intake = Intake { require_path: false, ..settings.class.intake.clone() };
    let wanted = Wanted::new(&settings.rubric, &intake, None);
    let (program, _) = open(&Submission::at(path)?, &wanted, None);
    program.map_err(|(Lack::Missing(why) | Lack::Review(why))| anyhow!("{}: {why}", path.display()))
}

fn mismatch(choice: &Result<Choice, Lack>, listing: &Listing, wanted: &Wanted) -> Option<Mismatch> {
    let is_there = listing.files.iter().any(|(path, _)| wanted.is_named(path));
    let (what, setting) = match choice {
        Ok(choice) if !is_there => {
            (format!("the program is called {}", split(choice.path).1), "handout.file")
        }
        Err(Lack::Missing(_)) if is_there && wanted.intake.require_path => {
            (format!("{} is not at the required path", wanted.file), "intake.folder")
        }
        Err(Lack::Missing(_)) if !is_there && !listing.files.is_empty() => {
            (format!("there is no {}", wanted.file), "handout.file")
        }
        _ => return None,
    };
    Some(Mismatch { what, setting: setting.into(), is_switch: false })
}

impl Found {
    fn remark(&mut self, choice: &Choice, listing: &Listing, wanted: &Wanted, by_hand: bool) {
        let path = choice.path;
        self.file = Some(path.into());
        if !choice.rivals.is_empty() {
            self.flags.push(format!(
                "{path} was graded, but {} differs from it",
                some_of(choice.rivals.clone(), 3)
            ));
        } else if !wanted.is_named(path) && !by_hand && listing.files.len() > 1 {
            self.flags.push(format!("{path} was graded in place of {}", wanted.file));
        }
        let modules =
            listing.files.iter().filter(|(path, _)| extension(path) == "py" && !wanted.is_library(path));
        if !choice.begun && modules.count() <= 1 {
            self.notes
                .push(format!("{path} has next to no code in it. Was the starter handed in by mistake?"));
        }
        self.flags.extend(listing.gaps.iter().take(3).map(|gap| format!("not all was looked at: {gap}")));
        let others = listing.files.iter().map(|(other, _)| other.as_str());
        let others: Vec<&str> =
            others.filter(|other| *other != path && !wanted.is_questionnaire(other)).collect();
        if !others.is_empty() {
            self.notes.push(format!("Also handed in: {}.", some_of(others, 10)));
        }
    }
}

/// The program with the files in and below its folder. Earlier attempts supply those not sent again.
fn assemble(choice: Choice, listings: &[Listing], wanted: &Wanted, notes: &mut Vec<String>) -> Program {
    let (folder, name) = split(choice.path);
    let main =
        if name.eq_ignore_ascii_case(&wanted.file) && name.ends_with(".py") { name } else { &wanted.file };
    let mut beside: Vec<_> = listings
        .iter()
        .flat_map(|listing| &listing.files)
        .filter(|(path, _)| path != choice.path && !wanted.is_library(path) && !wanted.is_questionnaire(path))
        .filter_map(|(path, node)| Some((path.strip_prefix(folder)?, node)))
        .filter(|(path, _)| !path.to_lowercase().contains(".zip/"))
        .collect();
    beside.sort_by_key(|(path, _)| extension(path) != "py");

    let mut files = BTreeMap::from([(main.to_owned(), runnable(choice.path, choice.bytes, notes))]);
    let (mut size, mut left_out) = (0, Vec::new());
    for (place, (path, node)) in beside.into_iter().enumerate() {
        // On some file systems, names that differ only in case are one file.
        if place < MAX_FILES && files.keys().any(|taken| collide(taken, path)) {
            continue;
        }
        let read = if place < MAX_FILES && size < MAX_BYTES { node.read(MAX_FILE) } else { Err(too_much()) };
        match read {
            Ok(bytes) => {
                size += bytes.len();
                files.insert(path.into(), runnable(path, bytes, notes));
            }
            Err(why) => left_out.push(format!("{path} {why}")),
        }
    }
    if !left_out.is_empty() {
        notes.push(format!(
            "Left out when the program ran: {}.",
            some_of(left_out.iter().map(String::as_str), 3)
        ));
    }
    Program { main: main.into(), files }
}

fn too_much() -> String {
    format!("is past the limit of {MAX_FILES} files and {} MB", MAX_BYTES >> 20)
}

/// Whether two paths cannot both be files, because they are equal or one is a folder of the other.
fn collide(one: &str, other: &str) -> bool {
    one.split('/').zip(other.split('/')).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// Notepad's "Unicode" is UTF-16, which Python cannot read. Any other encoding is Python's to judge.
fn runnable(path: &str, bytes: Vec<u8>, notes: &mut Vec<String>) -> Vec<u8> {
    if !path.to_lowercase().contains(".py") {
        return bytes;
    }
    let decoded = text::decode(&bytes);
    if !decoded.encoding.name().starts_with("UTF-16") {
        return bytes;
    }
    notes.push(format!("{path} is saved as UTF-16, which Python cannot run. It was graded as UTF-8."));
    decoded.text.into_bytes()
}

fn fingerprint(files: &BTreeMap<String, Vec<u8>>) -> String {
    let mut sum = Sha256::new();
    for (name, bytes) in files {
        sum.update(format!("{name}\0{}\0", bytes.len()));
        sum.update(bytes);
    }
    format!("{:x}", sum.finalize())
}

/// A hash that is the same for two texts that differ only in spacing and line ends.
pub fn spaceless_hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text.split_whitespace().collect::<String>()))
}
