//! A picture of the stack and heap. Data only.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Names one object of the heap. Two names for one object hold one `Id`.
pub type Id = String;

/// A running program at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Diagram {
    /// Which moment this is, such as `lingo.py, before line 12`.
    pub caption: String,
    /// The active calls, outermost first.
    pub frames: Vec<Frame>,
    /// The program's own data outside any function.
    pub globals: IndexMap<String, Id>,
    pub heap: IndexMap<Id, Object>,
    /// What was printed and typed so far.
    pub output: String,
}

/// One active call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    /// The line that the call has reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Parameters, then locals.
    pub variables: IndexMap<String, Id>,
}

/// One value on the heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// The name of its Python type.
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    pub content: Content,
    /// How many more items or entries it has than are kept here.
    #[serde(default)]
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    /// A value without parts, as Python writes it.
    Value(String),
    /// A list or tuple.
    Items(Vec<Slot>),
    /// A set, whose members have no index.
    Members(Vec<Slot>),
    /// A dictionary's keys or an instance's attributes, each with its value.
    Entries(Vec<(String, Slot)>),
}

/// What one place in a container holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Slot {
    /// A value without parts is written in place.
    Value(String),
    Pointer {
        id: Id,
    },
}
