//! What a lab is learned from.

use crate::{expect::Slip, transcript::Transcript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Request {
    /// The solution's name among `files`.
    pub solution: String,
    pub files: BTreeMap<String, Vec<u8>>,
    pub choices: Choices,
    /// Games that the instructor has added.
    pub transcripts: Vec<Transcript>,
}

/// What the instructor says that the solution cannot.
#[derive(Clone, Default, Serialize)]
pub struct Choices {
    pub functions: Option<Vec<String>>,
    pub examples: Vec<String>,
    pub changed_arguments: ChangedArguments,
    pub any_order: Vec<String>,
    pub inputs: Vec<String>,
    pub never_type: Vec<Slip>,
    pub optional: Vec<String>,
    pub counts_from_zero: Vec<String>,
    pub forbidden: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangedArguments {
    /// A function leaves its arguments as the solution does.
    #[default]
    Same,
    Free,
}
