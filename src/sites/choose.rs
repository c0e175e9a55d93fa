//! Picks the program from a student's files, whatever they called it. A tie is left to a person.

use super::{
    files::{Node, extension, split},
    listing::Listing,
    notebook,
    source::{self, imports, is_begun, is_python},
};
use crate::{
    judge::Rubric,
    labs::settings::class::Intake,
    text::{self, some_of},
};
use sha2::{Digest, Sha256};

/// The largest program, or file beside one.
pub const MAX_FILE: u64 = 1 << 20;
/// The most files that are read in search of the program.
const MAX_CANDIDATES: usize = 200;

/// What the handout asks for.
pub struct Wanted {
    pub file: String,
    pub library: String,
    pub functions: Vec<String>,
    pub questionnaire: Option<String>,
    pub intake: Intake,
}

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

/// The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_real_work: bool,
    is_named: bool,
    is_in_folder: bool,
    has_exact_name: bool,
    has_most_functions: bool,
}

impl Wanted {
    pub fn new(rubric: &Rubric, intake: &Intake, questionnaire: Option<&str>) -> Wanted {
        Wanted {
            file: rubric.handout.file.clone(),
            library: rubric.handout.library.clone(),
            functions: rubric.function_names(),
            questionnaire: questionnaire.map(String::from),
            intake: intake.clone(),
        }
    }

    /// The files that the handout asks for.
    pub fn names(&self) -> Vec<&str> {
        [self.file.as_str()].into_iter().chain(self.questionnaire.as_deref()).collect()
    }

    /// Whether a file that was not taken for the program might still hold the student's work on this lab.
    pub fn may_hold_work(&self, path: &str, node: &Node) -> bool {
        let is_blank = node.read(MAX_FILE).is_ok_and(|bytes| source::code(&bytes).trim().is_empty());
        !(self.intake.require_path
            || is_blank
            || self.is_library(path)
            || self.is_questionnaire(path)
            || self.is_of_another_lab(path))
    }

    /// Whether `path` is in a folder beside the handout's, such as `cs21/labs/04` beside `cs21/labs/05`.
    fn is_of_another_lab(&self, path: &str) -> bool {
        let folder = self.intake.folder.trim_start_matches(['~', '/']).trim_end_matches('/');
        let Some((labs, own)) = folder.rsplit_once('/') else { return false };
        let below = path.split_once(&format!("{labs}/")).and_then(|(_, below)| below.split_once('/'));
        below.is_some_and(|(lab, _)| lab != own)
    }

    /// Whether this is the handout's file but for letter case, a copy's number or a doubled ending.
    pub fn is_named(&self, path: &str) -> bool {
        same_name(split(path).1, &self.file)
    }

    pub fn is_library(&self, path: &str) -> bool {
        !self.library.is_empty() && same_name(split(path).1, &format!("{}.py", self.library))
    }

    pub fn is_questionnaire(&self, path: &str) -> bool {
        self.questionnaire.as_ref().is_some_and(|name| same_name(split(path).1, name))
    }

    /// Whether a file could be someone's attempt at the lab, and not an unrelated script.
    pub fn may_be(&self, node: &Node) -> bool {
        node.read(MAX_FILE).map_or(true, |bytes| {
            let text = source::code(&bytes);
            let has_no_sign = self.functions.is_empty() && self.library.is_empty();
            has_no_sign
                || text.trim().is_empty()
                || self.defined(&text) > 0
                || imports(&text).contains(&self.library)
        })
    }

    pub fn has_a_function(&self, node: &Node) -> bool {
        node.read(MAX_FILE).is_ok_and(|bytes| self.defined(&source::code(&bytes)) > 0)
    }

    fn defined(&self, text: &str) -> usize {
        let names: Vec<String> = text
            .lines()
            .filter_map(|line| Some(letters(line.strip_prefix("def ")?.split('(').next()?)))
            .collect();
        self.functions.iter().filter(|function| names.contains(&letters(function))).count()
    }

    /// Whether `folder` ends as the handout's does, in at least its last `parts`.
    fn in_folder(&self, folder: &str, parts: usize) -> bool {
        let mut own = folder.rsplit('/').filter(|part| !part.is_empty());
        let handouts = self.intake.folder.rsplit(['/', '\\']).filter(|part| !matches!(*part, "" | "~" | "."));
        handouts.take(parts).all(|part| own.next() == Some(part))
    }

    fn is_required_path(&self, path: &str) -> bool {
        let (folder, name) = split(path);
        (name == self.file || name == self.file.to_lowercase()) && self.in_folder(folder, usize::MAX)
    }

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
        // A file that is too big or locked may well be the work; a link's target is judged for itself.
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

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn same_name(name: &str, wanted: &str) -> bool {
    let bare = |name: &str| {
        let mut name = name.to_lowercase();
        while let Some(rest) =
            [".txt", ".py", ".ipynb", " copy"].iter().find_map(|end| name.trim_end().strip_suffix(end))
        {
            name = rest.into();
        }
        name
    };
    let (name, wanted) = (bare(name), letters(&bare(wanted)));
    let unnumbered = name
        .trim_end_matches(')')
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .strip_suffix(['(', '-', ' ']);
    !name.contains('.')
        && [Some(name.as_str()), unnumbered].iter().flatten().any(|name| letters(name) == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_survives_the_usual_mishaps() {
        for name in [
            "Lingo.py",
            "lingo (1).py",
            "lingo(2).py",
            "lingo-1.py",
            "lingo.py.txt",
            "lingo.py.py",
            "lingo copy.py",
        ] {
            assert!(same_name(name, "lingo.py"), "{name}");
        }
        for name in ["lingo.pdf", "lingo.py.bak", "test_lingo.py", "lingo2.py", "bingo.py"] {
            assert!(!same_name(name, "lingo.py"), "{name}");
        }
        assert!(same_name("wheel_of_fortune.py", "wheelOfFortune.py"));
        assert!(same_name("questions-05 (1).txt", "QUESTIONS-05.txt"));
        assert!(!same_name("QUESTIONS-04.txt", "QUESTIONS-05.txt"));
    }
}
