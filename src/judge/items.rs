//! The items of a lab, and the share that each check has of its item's points.

use crate::expect::{Case, Check, Function};

/// The item that judges whole games.
pub const GAME: &str = "game";
/// The check that every function has: it is named and placed as the handout says.
pub const NAME: Check = Check("name");

#[derive(Clone, Copy)]
pub struct Share {
    pub check: Check,
    pub percent: u32,
    /// Code that does nothing would pass the check, so it earns nothing unless a main check passes too.
    pub is_minor: bool,
}

impl Share {
    pub const fn main(check: Check, percent: u32) -> Share {
        Share { check, percent, is_minor: false }
    }

    pub const fn minor(check: Check, percent: u32) -> Share {
        Share { check, percent, is_minor: true }
    }
}

/// A function that the student writes.
pub struct FunctionItem {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// The lab's functions that it may rely on.
    pub may_call: &'static [&'static str],
    pub shares: &'static [Share],
}

impl FunctionItem {
    pub fn with_cases(&self, cases: Vec<Case>) -> Function {
        let parameters = self.parameters.iter().map(|name| name.to_string()).collect();
        Function { name: self.name.into(), parameters, cases, ..Function::default() }
    }
}
