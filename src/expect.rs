//! What a lab expects of a program, as plain data: calls with their results, and plays with their screens.
//! It holds nothing of the solution's code, so students may have it.

use crate::value::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expectations {
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    /// Shortest first. There are none if the lab is only functions.
    pub plays: Vec<Play>,
    /// The calls that the game must do without.
    pub forbidden: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    /// The calls that it must do without.
    pub forbidden: Vec<String>,
    pub may_change_arguments: bool,
    /// Smallest first.
    pub cases: Vec<Case>,
    /// For a function that only draws, in place of cases.
    pub lotteries: Vec<Lottery>,
}

/// One call, and what comes of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub arguments: Vec<Value>,
    pub result: Value,
    /// The exception that it raises on purpose.
    pub raises: Option<String>,
    /// The arguments after the call.
    pub after: Vec<Value>,
    /// The order of the result's lists comes from a set, and so means nothing.
    pub any_order: bool,
    /// Why the handout may not cover this call. A person then decides on another result.
    pub doubt: Option<String>,
    /// What it reads, draws and prints.
    pub play: Play,
}

/// One call of a function that draws, made many times.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lottery {
    pub arguments: Vec<Value>,
    /// Each result, and how often it came.
    pub results: Vec<(Value, usize)>,
}

/// A game, or a call, from its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Play {
    pub typed: Vec<Typed>,
    /// The opening, and one more for each typed line.
    pub screens: Vec<Screen>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Typed {
    pub line: String,
    /// It is one of a few fixed answers, such as a menu's.
    pub is_keyword: bool,
    pub slip: Option<Slip>,
}

/// What people type besides the plain answer. `never_type` in `lab.toml` takes these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slip {
    #[serde(rename = "an empty line")]
    Empty,
    #[serde(rename = "nonsense")]
    Nonsense,
    #[serde(rename = "the other letter case")]
    OtherCase,
    #[serde(rename = "a fraction")]
    Fraction,
    #[serde(rename = "a number out of range")]
    OutOfRange,
}

impl Slip {
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
    }
}

/// All that happens between two reads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Screen {
    pub lines: Vec<Line>,
    pub draws: Vec<Draw>,
    /// Which of the solution's asks comes next. `None` is the end.
    pub ask: Option<String>,
}

impl Screen {
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}

/// A printed line: fixed wording around values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// With `#` for each value or row of values. Lines with the same wording are one message.
    pub wording: String,
    /// The line of the solution that prints it.
    pub source_line: usize,
    pub role: Role,
    /// It is one of several rows that the solution has sorted.
    pub is_sorted: bool,
    pub values: Vec<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It says what has happened.
    News,
    /// It refuses what was typed.
    Complaint,
    /// It stands before every ask of one kind, as a menu or a score does.
    Status,
    Prompt,
    /// The instructor has said that a program may leave it out.
    Optional,
}

/// A value that a screen has to show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub text: String,
    pub form: Form,
    /// Which `#` of the wording it stands for.
    pub slot: usize,
    /// A program may never show it. One that does must show it right.
    pub is_optional: bool,
    /// It was shown before and has not changed, so it need not be shown again.
    pub is_stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Number,
    /// Letters and digits, with `_` for a hidden one.
    Word,
    /// A row of one symbol, whose length counts.
    Bar,
    /// The marks of a board, in reading order.
    Board,
}

/// One pick among `size` choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draw {
    pub index: u64,
    pub size: u64,
    pub value: Value,
    /// The least of the choices, if they are whole numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<i64>,
    /// It is a later place of a shuffle, which a program may never look at.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub spare: bool,
}
