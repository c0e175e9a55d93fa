//! Picks the program from a student's files, whatever they called it. A tie is left to a person.

use super::{
    files::{Node, extension, split},
    listing::Listing,
    notebook,
    source::{self, imports, is_begun, is_python},
    wanted::{MAX_FILE, Wanted, letters},
};
use crate::text::{self, some_of};
use sha2::{Digest, Sha256};

/// The most files that are read in search of the program.
const MAX_CANDIDATES: usize = 200;

/// Why there is no program to grade.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    Missing(String),
    /// There may be one, but a person must find it.
    Review(String),
}

pub struct Choice<'a> {
    pub path: &'a str,
    pub bytes: Vec<u8>,
    /// It has more than a skeleton in it.
    pub begun: bool,
    /// Other files that might have been meant, and differ.
    pub rivals: Vec<&'a str>,
}

struct Candidate<'a> {
    path: &'a str,
    node: &'a Node,
    digest: [u8; 32],
    begun: bool,
    imports: Vec<String>,
    merit: Merit,
}

/// How likely a file is to be the program. The first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_real_work: bool,
    is_named: bool,
    is_in_folder: bool,
    has_exact_name: bool,
    has_most_functions: bool,
}

impl Wanted {
    /// The program among `listing`, or the file that a person has `named`.
    pub fn choose<'a>(&self, listing: &'a Listing, named: Option<&str>) -> Result<Choice<'a>, Lack> {
        let allowed = |path: &str| match named {
            Some(named) => path == named,
            None if self.intake.require_path => self.is_required_path(path),
            None => self.is_named(path) || is_python(path) && !self.is_library(path),
        };
        let mut files: Vec<_> = listing.files.iter().filter(|(path, _)| allowed(path)).collect();
        files.sort_by_key(|(path, _)| !self.is_named(path));
        let is_only_file = matches!(&listing.files[..], [(path, _)] if !self.is_of_another_lab(path));
        let alone = named.is_some() || is_only_file;
        let mut candidates: Vec<Candidate> = files
            .iter()
            .take(MAX_CANDIDATES)
            .filter_map(|(path, node)| self.weigh(path, node, alone))
            .collect();
        let accessories: Vec<&str> =
            candidates.iter().filter(|one| is_accessory(one, &candidates)).map(|one| one.path).collect();
        candidates.retain(|one| !accessories.contains(&one.path));
        candidates.sort_by_key(|one| std::cmp::Reverse(one.merit));

        let Some(best) = candidates.first() else { return Err(self.lack(listing, named)) };
        let differing = || candidates.iter().filter(|other| other.digest != best.digest);
        if let Some(other) = differing().find(|other| other.merit == best.merit) {
            return Err(Lack::Review(format!(
                "{} and {} differ, and either could be the program",
                best.path, other.path
            )));
        }
        let bytes = best.node.read(MAX_FILE).map_err(|why| Lack::Review(format!("{} {why}", best.path)))?;
        if let Some(kind) = source::document(&bytes) {
            return Err(Lack::Review(format!("{} is {kind}, not a Python file", best.path)));
        }
        if source::code(&bytes).trim().is_empty() {
            return Err(match listing.gaps.first() {
                Some(gap) => Lack::Review(gap.clone()),
                None => Lack::Missing(format!("{} is empty", best.path)),
            });
        }
        if extension(best.path) == "ipynb" && notebook::code(&text::decode(&bytes).text).is_none() {
            return Err(Lack::Review(format!("{} is a notebook that cannot be read", best.path)));
        }
        let rivals = differing().filter(|other| other.merit.is_real_work).map(|other| other.path).collect();
        Ok(Choice { path: best.path, bytes, begun: best.begun, rivals })
    }

    fn weigh<'a>(&self, path: &'a str, node: &'a Node, alone: bool) -> Option<Candidate<'a>> {
        let (folder, name) = split(path);
        let read = node.read(MAX_FILE);
        let text = read.as_ref().map_or(String::new(), |bytes| source::code(bytes));
        // A file that is too big or locked may well be the work. A link is not: its target is listed too.
        let begun = if read.is_ok() { is_begun(&text) } else { !matches!(node, Node::Link) };
        let (named, defined, imports) = (self.is_named(path), self.defined(&text), imports(&text));
        let complete = defined * 2 > self.functions.len();
        let hinted = letters(name).contains(&letters(self.file.trim_end_matches(".py")));
        let exact = name.eq_ignore_ascii_case(&self.file);
        let merit = Merit {
            is_real_work: begun && (named || complete),
            is_named: named,
            is_in_folder: self.in_folder(folder, 1),
            has_exact_name: exact,
            has_most_functions: complete,
        };
        let digest = Sha256::digest(if read.is_ok() { text.trim_end() } else { path }).into();
        (named || hinted || defined > 0 || alone).then_some(Candidate {
            path,
            node,
            digest,
            begun,
            imports,
            merit,
        })
    }

    fn lack(&self, listing: &Listing, named: Option<&str>) -> Lack {
        if let Some(gap) = listing.gaps.first() {
            return Lack::Review(gap.clone());
        }
        let found = some_of(listing.files.iter().map(|(path, _)| path.as_str()), 4);
        let folder = self.intake.folder.trim_end_matches('/');
        match named {
            Some(named) => {
                Lack::Review(format!("{named} was chosen by hand, but is not among the files: {found}"))
            }
            None if listing.files.is_empty() => Lack::Missing("no file was handed in".into()),
            None if self.intake.require_path && !folder.is_empty() => {
                Lack::Missing(format!("there is no {folder}/{}, only {found}", self.file))
            }
            None => Lack::Missing(format!("there is no {}, only {found}", self.file)),
        }
    }
}

/// A module that the program imports, or a copy in a backup folder below another candidate.
fn is_accessory(one: &Candidate, all: &[Candidate]) -> bool {
    let (folder, name) = split(one.path);
    all.iter().any(|other| {
        let Some(below) = folder.strip_prefix(split(other.path).0) else { return false };
        let imported = other.imports.iter().any(|module| name.strip_suffix(".py") == Some(module));
        let backup = ["old", "bak", "backup", "backups", "archive"].contains(&letters(below).as_str());
        imported && other.merit.is_named && !one.merit.is_named || backup && other.begun
    })
}
