//! The marks of one item while it is being judged.

use super::{Check, faults};
use crate::diagram::Diagram;
use crate::driver::{Fault, Place};
use crate::verdict::{Finding, Verdict, Wording, cents};

/// Something wrong, or in doubt, with its evidence.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub verdict: Verdict,
    pub finding: Finding,
    pub place: Option<Place>,
    /// Seeing it again would take long.
    pub costly: bool,
    /// The doubt is only about how to read one output, so a failure elsewhere settles it.
    pub unread: bool,
    /// If there are any, and they all fail, this is the same fault again.
    pub follows_from: Vec<&'static str>,
    /// For a crash, each function of the student's that was running and its line, innermost first.
    pub calls: Vec<(String, Place)>,
    /// The lines of `lab.toml` that might each turn this check off, the narrowest last.
    pub switches: Vec<String>,
}

impl Flaw {
    pub fn new(summary: impl Into<String>) -> Flaw {
        let finding = Finding { summary: summary.into(), ..Finding::default() };
        Flaw {
            verdict: Verdict::Fail,
            finding,
            place: None,
            costly: false,
            unread: false,
            follows_from: vec![],
            calls: vec![],
            switches: vec![],
        }
    }

    pub fn doubt(summary: impl Into<String>) -> Flaw {
        Flaw { verdict: Verdict::Review, ..Flaw::new(summary) }
    }

    pub fn unread(summary: impl Into<String>) -> Flaw {
        Flaw { unread: true, ..Flaw::doubt(summary) }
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

impl From<&Fault> for Flaw {
    fn from(fault: &Fault) -> Flaw {
        faults::explain(&fault.kind).at(fault.place.clone())
    }
}

/// Keeps the first flaw of each check, so cases go from the simplest to the hardest.
pub struct Sheet {
    checks: Vec<Check>,
    pub flaws: Vec<Flaw>,
    pub notes: Vec<Flaw>,
    pub wording: Vec<Wording>,
}

impl Sheet {
    pub fn new(checks: &[Check]) -> Sheet {
        Sheet { checks: checks.to_vec(), flaws: vec![], notes: vec![], wording: vec![] }
    }

    /// Whether nothing has been found against `check` yet.
    pub fn is_open(&self, check: &str) -> bool {
        self.flaws.iter().all(|flaw| flaw.finding.check != check)
    }

    /// Whether `flaw` would count against `check`: it is the first, or it proves what was only in doubt.
    pub fn takes(&self, check: &str, flaw: &Flaw) -> bool {
        let settles = |earlier: &Flaw| earlier.unread && flaw.verdict == Verdict::Fail;
        self.flaws.iter().filter(|earlier| earlier.finding.check == check).all(settles)
    }

    pub fn add(&mut self, check: &str, mut flaw: Flaw) {
        debug_assert!(self.checks.iter().any(|known| known.name == check), "no check is named {check}");
        if self.takes(check, &flaw) {
            self.flaws.retain(|earlier| earlier.finding.check != check);
            flaw.finding.check = check.into();
            // What is too slow to judge once is not worth waiting for again.
            let gives_up = flaw.costly && flaw.verdict == Verdict::Review;
            self.flaws.push(flaw.clone());
            if gives_up {
                self.add_to_rest(&flaw);
            }
        }
    }

    /// Charges every open main check to a flaw that kept it from being tried.
    pub fn add_to_rest(&mut self, flaw: &Flaw) {
        for check in self.checks.clone().into_iter().filter(|check| !check.minor) {
            self.add(check.name, flaw.clone());
        }
    }

    pub fn verdict(&self) -> Verdict {
        let any = |verdict: &Verdict| self.flaws.iter().any(|flaw| flaw.verdict == *verdict);
        [Verdict::Fail, Verdict::Review].into_iter().find(any).unwrap_or(Verdict::Pass)
    }

    pub fn points(&self, max_points: f64) -> f64 {
        let passed = || self.checks.iter().filter(|check| self.is_open(check.name));
        if self.flaws.is_empty() {
            return max_points;
        }
        if passed().all(|check| check.minor) {
            return 0.0;
        }
        let all: u32 = self.checks.iter().map(|check| check.share).sum();
        cents(max_points * f64::from(passed().map(|check| check.share).sum::<u32>()) / f64::from(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flaw_costs_its_share_and_minor_checks_earn_nothing_alone() {
        let mut sheet = Sheet::new(&[Check::main("a", 40), Check::main("b", 40), Check::minor("c", 20)]);
        assert_eq!((sheet.verdict(), sheet.points(20.0)), (Verdict::Pass, 20.0));
        sheet.add("a", Flaw::doubt("unsure"));
        assert_eq!((sheet.verdict(), sheet.points(20.0)), (Verdict::Review, 12.0));
        sheet.add("b", Flaw::new("wrong"));
        assert_eq!((sheet.verdict(), sheet.points(20.0)), (Verdict::Fail, 0.0));
    }
}
