//! What one student or group handed in, attempt by attempt.

use super::{
    archive,
    files::{self, Node},
    naming::Label,
    people::{Person, Site},
    wanted::Wanted,
};
use anyhow::Result;
use jiff::civil::DateTime;
use std::path::Path;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    /// Each with the name of their row. Partners make it more than one.
    pub people: Vec<(String, Person)>,
    /// The latest first.
    pub attempts: Vec<Attempt>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Attempt {
    pub time: Option<DateTime>,
    /// The site marks it late.
    pub late: bool,
    pub entries: Entries,
    /// The path under which the site takes feedback back.
    pub returns_as: String,
}

pub type Entry = (String, Node);
pub type Entries = Vec<Entry>;

impl Submission {
    /// One student's folder, zip or file.
    pub fn at(path: &Path) -> Result<Submission> {
        let node = archive::node_at(path)?;
        let name = match node {
            Node::Folder(_) => Default::default(),
            _ => path.file_name().unwrap_or_default(),
        };
        let mut submission = Submission::empty();
        submission.attempts[0].entries.push((name.to_string_lossy().into_owned(), node));
        Ok(submission)
    }

    pub fn empty() -> Submission {
        Submission { attempts: vec![Attempt::default()], ..Submission::default() }
    }
}

/// One student's entries, grouped by when they were handed in.
pub fn from_labels(
    site: Site,
    name: String,
    mut entries: Vec<(Label, &Entry)>,
    wanted: &Wanted,
) -> Submission {
    entries.sort_by_key(|(label, _)| std::cmp::Reverse((label.time, label.serial)));
    let mut submission =
        Submission { people: vec![(name.clone(), entries[0].0.person.clone())], name, ..<_>::default() };
    for group in entries.chunk_by(|a, b| a.0.time == b.0.time) {
        let mut attempt = Attempt { time: group[0].0.time, ..Attempt::default() };
        let mut kept: Vec<(&Label, &String, bool)> = Vec::new();
        for (label, (name, node)) in group {
            let is_folder = matches!(node, Node::Folder(_));
            if kept.iter().any(|(newer, ..)| {
                newer.serial > label.serial && newer.file.eq_ignore_ascii_case(&label.file)
            }) {
                submission
                    .notes
                    .push(format!("The latest {} was taken, not the earlier {name}.", label.file));
                continue;
            }
            kept.push((label, name, is_folder));
            if is_folder || !label.file.is_empty() {
                attempt.entries.push((label.file.clone(), node.clone()));
            }
        }
        let likeliest = |(label, name, _): &&(&Label, &String, bool)| {
            (!wanted.is_named(&label.file), !is_program_or_zip(&label.file), name.contains("onlinetext"))
        };
        if let Some((label, name, is_folder)) = kept.iter().min_by_key(likeliest) {
            attempt.late = label.late;
            attempt.returns_as = match site {
                _ if *is_folder => in_folder(name),
                // Canvas asks that re-uploaded files keep their names.
                Site::Canvas if files::extension(name) == "py" => name.to_string(),
                _ => format!("{name}.txt"),
            };
        }
        submission.attempts.push(attempt);
    }
    submission
}

pub fn is_program_or_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".py.txt")
        || matches!(files::extension(name).as_str(), "py" | "ipynb" | "zip")
}

pub fn in_folder(name: &str) -> String {
    format!("{name}/feedback.txt")
}
