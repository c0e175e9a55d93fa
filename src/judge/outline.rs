//! What a program's text shows without being run, as `outline.py` and `relays.py` report it.

use serde::Deserialize;
use std::collections::BTreeMap;

pub const INSPECTORS: &[&str] = &[include_str!("outline.py"), include_str!("relays.py")];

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
    pub relays: BTreeMap<String, Relay>,
    /// Each lapse of style: its rule, its line and what is wrong.
    pub lapses: Vec<(String, usize, String)>,
}

#[derive(Deserialize)]
pub struct Definition {
    pub line: usize,
    /// Its body is only a placeholder.
    pub empty: bool,
    /// For each parameter, the first line that assigns to its name.
    pub rebinds: Vec<Option<usize>>,
}

/// A function that starts by making one list of each argument, and handing those to other functions.
#[derive(Deserialize)]
pub struct Relay {
    /// Those functions in order, each with the arguments whose lists it gets.
    pub calls: Vec<(String, Vec<usize>)>,
    /// The arguments that the rest can look at, themselves or as lists. It uses no global of the file's.
    pub used_later: Vec<usize>,
}

impl Outline {
    pub fn uses(&self, name: &str) -> bool {
        self.used.iter().any(|used| used == name)
    }
}
