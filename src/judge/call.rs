//! One call of a student's function.

use super::{Flaw, reading};
use crate::driver::{Drawn, Returned, Stop};
use std::collections::BTreeMap;

pub struct Call {
    /// What it printed before its first read, and after each line.
    pub printed: Vec<String>,
    pub library_calls: BTreeMap<String, usize>,
    pub drew: Vec<Drawn>,
    pub stop: Stop,
    /// It asked something besides the lines that the handout has it read.
    pub has_paused: bool,
}

impl Call {
    pub fn lines_read(&self) -> usize {
        self.printed.len() - 1
    }

    pub fn is_still_asking(&self) -> bool {
        matches!(self.stop, Stop::Read(_))
    }

    pub fn output(&self) -> String {
        self.printed.join("\n")
    }

    /// What it returned, or what it did in place of returning.
    pub fn returned(&self) -> Result<&Returned, Box<Flaw>> {
        let flaw = match &self.stop {
            Stop::Returned(returned) => return Ok(returned),
            Stop::Fault(fault) => fault.into(),
            _ if self.has_paused => {
                Flaw::doubt("the grader cannot get past a question that the handout does not have")
                    .expected("it returns", reading::excerpt(&self.output()))
            }
            Stop::Read(read) => Flaw::new("it asks for input when it should return")
                .expected("it returns", reading::excerpt(&self.printed[self.lines_read()]))
                .at(read.place.clone()),
            _ => Flaw::new("it ends the whole program when it should return")
                .hint("Return to the caller, and let main() decide when the game ends."),
        };
        Err(Box::new(flaw))
    }
}
