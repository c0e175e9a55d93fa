//! Something wrong or in doubt, with its evidence, while a program is being judged.

use crate::diagram::Diagram;
use crate::driver::{Crash, Place};
use crate::expect::{Check, Rule};
use crate::verdict::{Finding, Verdict};

#[derive(Clone, Debug)]
pub struct Flaw {
    pub verdict: Verdict,
    pub finding: Finding,
    pub place: Option<Place>,
    /// Seeing it again would take long.
    pub is_costly: bool,
    /// The doubt is only about how to read one output, so a failure elsewhere settles it.
    pub is_unread: bool,
    /// If there are any, and they all fail, this is the same fault again.
    pub follows_from: Vec<Check>,
    pub crash: Option<Crash>,
    /// The lines of `lab.toml` that might each turn this check off, the narrowest last.
    pub switches: Vec<String>,
}

impl Flaw {
    pub fn new(summary: impl Into<String>) -> Flaw {
        Flaw {
            verdict: Verdict::Fail,
            finding: Finding { summary: summary.into(), ..Finding::default() },
            place: None,
            is_costly: false,
            is_unread: false,
            follows_from: vec![],
            crash: None,
            switches: vec![],
        }
    }

    pub fn doubt(summary: impl Into<String>) -> Flaw {
        Flaw { verdict: Verdict::Review, ..Flaw::new(summary) }
    }

    pub fn unread(summary: impl Into<String>) -> Flaw {
        Flaw { is_unread: true, ..Flaw::doubt(summary) }
    }

    pub fn is_failure(&self) -> bool {
        self.verdict == Verdict::Fail
    }

    /// Whether it proves what `earlier` has left in doubt.
    pub fn settles(&self, earlier: &Flaw) -> bool {
        earlier.is_unread && self.is_failure()
    }

    pub fn given(mut self, given: impl Into<String>) -> Flaw {
        self.finding.given = given.into();
        self
    }

    pub fn expected(mut self, expected: impl ToString, actual: impl ToString) -> Flaw {
        self.finding.expected = expected.to_string();
        self.finding.actual = actual.to_string();
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Flaw {
        self.finding.hint = hint.into();
        self
    }

    pub fn switch(mut self, line: impl Into<String>) -> Flaw {
        self.switches.push(line.into());
        self
    }

    pub fn at(self, place: Option<Place>) -> Flaw {
        Flaw { place, ..self }
    }

    pub fn drawn(mut self, diagram: Option<Diagram>) -> Flaw {
        self.finding.diagram = diagram;
        self
    }
}

impl From<Rule> for Flaw {
    fn from(rule: Rule) -> Flaw {
        Flaw { follows_from: rule.follows.into_iter().collect(), ..Flaw::new(rule.summary).hint(rule.hint) }
    }
}
