//! A graded class, as `results.json` stores it and every report renders it.

use super::{basis::ClassBasis, columns::Column, student::Student};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

/// The format of `results.json`. Format 2 adds the bases, and the kinds of override that the desk writes.
pub const VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub version: u32,
    /// The version of playgrade that graded.
    pub playgrade: String,
    /// The lab's name on the command line, such as `lingo`.
    pub lab: String,
    /// Such as `Wheel of Fortune`.
    pub title: String,
    pub seed: u64,
    pub python: Python,
    /// What most of the class fails on for want of a setting. Shown before anything else.
    pub alerts: Vec<String>,
    /// For the instructor: stray files, lines that match no student. They may name students.
    pub notes: Vec<String>,
    /// The rubric's items, then the parts marked on paper. Each student has one mark for each.
    pub columns: Vec<Column>,
    /// Sorted by `submission`.
    pub students: Vec<Student>,
    pub inputs: Inputs,
    /// The settings and the lists and transcripts, kept for appeals. They stay untyped so that
    /// the marks can be read whatever later versions add to them.
    pub settings: serde_json::Value,
    pub materials: serde_json::Value,
}

impl Results {
    /// Those whom the class's scores and faults cover: missing and excused work is left out.
    pub fn counted(&self) -> Vec<&Student> {
        self.students.iter().filter(|student| student.file().is_some() && !student.excused).collect()
    }

    pub fn without_students(&self) -> Results {
        Results {
            version: self.version,
            playgrade: self.playgrade.clone(),
            lab: self.lab.clone(),
            title: self.title.clone(),
            seed: self.seed,
            python: self.python.clone(),
            alerts: self.alerts.clone(),
            notes: self.notes.clone(),
            columns: self.columns.clone(),
            students: Vec::new(),
            inputs: self.inputs.clone(),
            settings: self.settings.clone(),
            materials: self.materials.clone(),
        }
    }

    /// Whether each student's overrides say the same in both, wherever their lines stand.
    pub fn has_same_overrides(&self, other: &Results) -> bool {
        let has_all = |one: &Student, other: &Student| {
            one.overrides.iter().all(|entry| other.overrides.iter().any(|it| it.says_the_same(entry)))
        };
        let mut pairs = self.students.iter().zip(&other.students);
        self.students.len() == other.students.len() && pairs.all(|(a, b)| has_all(a, b) && has_all(b, a))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Python {
    pub version: String,
    /// What the programs were not confined in, on the machine that graded.
    pub unconfined: Vec<String>,
}

impl Python {
    pub fn of(python: &crate::driver::Python) -> Python {
        Python { version: python.version.clone(), unconfined: python.unconfined.clone() }
    }
}

/// What the class was graded from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub download: PathBuf,
    /// Such as `a Canvas download`.
    pub layout: String,
    pub section: Option<String>,
    /// A regrade reads these again unless it is given others.
    pub overrides: Vec<PathBuf>,
    /// For each changed mark, the fingerprint of the work that it was given for.
    pub marked: BTreeMap<String, String>,
    #[serde(default)]
    pub has_roster: bool,
    /// A regrade reads these again too. `None` in a report from before they were recorded.
    #[serde(default)]
    pub files: Option<Files>,
    /// For a section, the report of the whole class, whose overrides count here too.
    #[serde(default)]
    pub main_report: Option<PathBuf>,
    /// `None` in a report of format 1.
    #[serde(default)]
    pub basis: Option<ClassBasis>,
}

/// The files that `grade` was given, by the names of its flags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Files {
    pub config: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub groups: Option<PathBuf>,
    pub words: Option<PathBuf>,
    pub phrases: Option<PathBuf>,
    pub fixtures: Option<PathBuf>,
    pub questionnaires: Vec<PathBuf>,
}
