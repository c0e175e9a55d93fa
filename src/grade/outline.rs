//! What a program's text shows without being run, as `outline.py` reports it.

use serde::Deserialize;
use std::collections::BTreeMap;

pub const INSPECTOR: &str = include_str!("outline.py");

#[derive(Default, Deserialize)]
pub struct Outline {
    pub functions: BTreeMap<String, Definition>,
    /// The names that running the file can come to.
    pub used: Vec<String>,
    pub calls_main: bool,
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

impl Outline {
    pub fn uses(&self, name: &str) -> bool {
        self.used.iter().any(|used| used == name)
    }
}
