//! What the handout asks students to hand in, and how to recognise it under a slightly different name.

use super::{
    files::{Node, split},
    source::{self, imports},
};
use crate::{judge::Rubric, labs::settings::class::Intake};

/// The largest program, or file beside one.
pub const MAX_FILE: u64 = 1 << 20;

/// What the handout asks for.
pub struct Wanted {
    pub file: String,
    pub library: String,
    pub functions: Vec<String>,
    pub questionnaire: Option<String>,
    pub intake: Intake,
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
    pub(super) fn is_of_another_lab(&self, path: &str) -> bool {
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

    pub(super) fn defined(&self, text: &str) -> usize {
        let names: Vec<String> = text
            .lines()
            .filter_map(|line| Some(letters(line.strip_prefix("def ")?.split('(').next()?)))
            .collect();
        self.functions.iter().filter(|function| names.contains(&letters(function))).count()
    }

    /// Whether `folder` ends as the handout's does, in at least its last `parts`.
    pub(super) fn in_folder(&self, folder: &str, parts: usize) -> bool {
        let mut own = folder.rsplit('/').filter(|part| !part.is_empty());
        let handouts = self.intake.folder.rsplit(['/', '\\']).filter(|part| !matches!(*part, "" | "~" | "."));
        handouts.take(parts).all(|part| own.next() == Some(part))
    }

    pub(super) fn is_required_path(&self, path: &str) -> bool {
        let (folder, name) = split(path);
        (name == self.file || name == self.file.to_lowercase()) && self.in_folder(folder, usize::MAX)
    }
}

pub fn letters(text: &str) -> String {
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
