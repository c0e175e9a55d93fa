//! What a program's text shows without being run, as `outline.py` reports it.

use serde::Deserialize;
use std::collections::BTreeMap;

pub const INSPECTOR: &str = include_str!("outline.py");

#[derive(Default, Deserialize)]
pub struct Outline {
    pub functions: BTreeMap<String, Definition>,
    /// The names that running the file can come to.
    pub used: Vec<String>,
    /// Every `def` with its line, wherever it stands.
    pub defs: Vec<(String, usize)>,
    pub calls_main: bool,
    /// The names that each function calls, with their lines. The file's top level is `""`.
    pub calls: BTreeMap<String, Vec<(String, usize)>>,
    /// The lines that read a line and throw it away.
    pub pauses: Vec<usize>,
    /// A line that seeds chance with a constant.
    pub fixed_seed: Option<usize>,
    pub lapses: Vec<Lapse>,
}

#[derive(Deserialize)]
pub struct Definition {
    pub line: usize,
    pub parameters: Vec<String>,
    /// Its body is only a placeholder.
    pub is_empty: bool,
    /// Neither it nor the file's top level holds a loop or a branch, and it calls only required functions.
    pub is_straight: bool,
    /// For each parameter, the first line that assigns to its name.
    pub rebinds: Vec<Option<usize>>,
}

/// A lapse of style.
#[derive(Clone, Deserialize)]
pub struct Lapse {
    /// Its key in the settings.
    pub rule: String,
    pub line: usize,
    /// What is wrong, with `{}` for the subject.
    pub text: String,
    /// The function or the name that it is about, if it is about one.
    pub subject: String,
}

impl Outline {
    pub fn uses(&self, name: &str) -> bool {
        self.used.iter().any(|used| used == name)
    }
}
