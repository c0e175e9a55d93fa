//! What the solution did as it was played and called, as `python/lesson.py` reports it.

use crate::expect::{Draw, Lottery, Typed};
use crate::value::Value;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Record {
    pub functions: Vec<FunctionRecord>,
    pub plays: Vec<PlayRecord>,
    /// The names that the solution calls.
    pub calls: Vec<String>,
    /// The strings and the numbers that are written in its code.
    pub literals: Vec<String>,
    pub numbers: Vec<f64>,
    pub has_fixed_seed: bool,
    /// For each line that prints, the expressions that it prints.
    pub printed: BTreeMap<usize, Vec<String>>,
    /// The lines that nothing has reached.
    pub unreached: Vec<Unreached>,
    /// The lines at which it crashes on some input, which is therefore never typed.
    pub avoided: Vec<(usize, String)>,
    /// For each mutant, whether any run has told it from the solution.
    pub differing: Vec<bool>,
    pub skeleton: String,
}

#[derive(Deserialize)]
pub struct Unreached {
    pub line: usize,
    /// The function that it is in, or nothing.
    pub function: String,
    /// The condition that leads to it, or nothing.
    pub condition: String,
}

#[derive(Deserialize)]
pub struct FunctionRecord {
    pub name: String,
    pub parameters: Vec<String>,
    /// The names that it calls, itself or through its helpers.
    pub calls: Vec<String>,
    /// The places of the arguments whose items may end up in any order.
    pub unordered: Vec<usize>,
    pub cases: Vec<CaseRecord>,
    pub lotteries: Vec<Lottery>,
}

#[derive(Deserialize)]
pub struct CaseRecord {
    pub arguments: Vec<Value>,
    pub result: Value,
    /// Its result when each set gives its items in reverse.
    pub result_in_other_order: Value,
    pub has_separate_lists: bool,
    pub raises: Option<String>,
    pub after: Vec<Value>,
    pub doubt: Option<String>,
    pub play: PlayRecord,
}

impl CaseRecord {
    pub fn only_order_varies(&self) -> bool {
        let other = &self.result_in_other_order;
        !self.result.equals(other) && self.result.equals_in_any_order(other)
    }
}

#[derive(Deserialize)]
pub struct PlayRecord {
    pub typed: Vec<Typed>,
    pub screens: Vec<ScreenRecord>,
    /// How the solution crashed or ran on for ever, if it did.
    pub failure: Option<String>,
    /// A rounding error could change it.
    pub is_fragile: bool,
}

/// A play of the game, or of one call.
pub(super) struct Sample<'a> {
    pub play: &'a PlayRecord,
    pub arguments: &'a [Value],
}

#[derive(Deserialize)]
pub struct ScreenRecord {
    /// Each piece of output, and the line of the solution that printed it.
    pub chunks: Vec<(String, usize)>,
    pub draws: Vec<Draw>,
    pub ask: Option<String>,
    /// The solution has refused the line before it.
    pub is_refusal: bool,
    pub is_idle: bool,
}

impl ScreenRecord {
    pub fn text(&self) -> String {
        self.chunks.iter().map(|(text, _)| text.as_str()).collect()
    }
}

/// Other programs that are made from the solution.
#[derive(Deserialize)]
pub struct Variants {
    pub mutants: Vec<Mutant>,
    /// Right programs, each with what sets it apart.
    pub right: Vec<(String, String)>,
}

#[derive(Clone, Deserialize)]
pub struct Mutant {
    pub line: usize,
    pub old: String,
    pub new: String,
    pub program: String,
}
