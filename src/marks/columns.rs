//! The things that each student gets a mark for.

use crate::{labs::settings::Settings, sites::spreadsheet::key};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The columns that `grades.csv` has besides the items.
const FIXED: [&str; 5] = ["submission", "outcome", "score", "max_score", "adjustment"];
/// The kinds of override that a paper part may not be named after.
const KINDS: [&str; 6] = ["total", "comment", "excused", "extension", "file", "id"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// What this term's handout calls it, and so what students are shown.
    pub label: String,
    pub max_points: f64,
    /// A person marks it, so `Student::graded` has no such item.
    pub on_paper: bool,
}

impl Column {
    /// Its title in `grades.csv`. A function called `score` gets `score()`, so that no title is there twice.
    pub fn title(&self) -> String {
        if FIXED.contains(&self.name.to_lowercase().as_str()) {
            format!("{}()", self.name)
        } else {
            self.name.clone()
        }
    }
}

/// The rubric's items, then the paper parts.
pub fn columns(settings: &Settings) -> Result<Vec<Column>> {
    let item = |(name, max_points): (String, f64)| Column {
        label: settings.rubric.name(&name).into(),
        name,
        max_points,
        on_paper: false,
    };
    let mut columns: Vec<Column> = settings.rubric.items().into_iter().map(item).collect();
    for part in &settings.class.paper.parts {
        let reserved = KINDS.into_iter().chain(FIXED).chain([""]);
        let mut taken = columns.iter().map(|column| key(&column.name)).chain(reserved.map(key));
        let is_free = taken.all(|name| name != key(&part.name));
        ensure!(is_free, "paper.parts: the name \"{}\" is taken; choose another", part.name);
        columns.push(Column {
            name: part.name.clone(),
            label: part.name.clone(),
            max_points: part.points,
            on_paper: true,
        });
    }
    Ok(columns)
}

/// Whether `item` is one that the grader judges, and not a paper part.
pub fn is_of_program(item: &str, columns: &[Column]) -> bool {
    columns.iter().any(|column| column.name == item && !column.on_paper)
}
