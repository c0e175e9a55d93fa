//! What a report's scores rest on besides verdicts and overrides. With it, `results.json` alone is enough to
//! settle the marks again.

use crate::sites::Person;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentBasis {
    /// The download marks the work as late.
    pub is_marked_late: bool,
    /// What the roster says of lateness.
    pub minutes_late: Option<f64>,
    pub extension: Option<DateTime>,
    /// There is a roster, and they are not on it.
    pub is_stranger: bool,
    /// Why some work may be theirs, though they have none.
    pub doubts: Vec<String>,
    /// The flags that come from neither the verdicts nor the overrides.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassBasis {
    /// The notes that no override has caused.
    pub notes: Vec<String>,
    /// The codes of the lines that say whose work is whose.
    pub placements: Vec<String>,
    /// In the report of a section, the partners from other sections. Their overrides are shared too.
    pub partners: Vec<Partner>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Partner {
    pub submission: String,
    pub person: Person,
    /// The name of the work in the download.
    pub work: String,
}
