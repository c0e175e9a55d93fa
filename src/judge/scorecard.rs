//! The checks of one item, and what has been found against each.

use super::{Flaw, Share};
use crate::expect::Check;
use crate::verdict::{Verdict, Wording, cents};

/// Keeps the first flaw of each check, so cases go from the simplest to the hardest.
pub struct Scorecard {
    shares: Vec<Share>,
    pub flaws: Vec<(Check, Flaw)>,
    /// Remarks that cost nothing.
    pub notes: Vec<Flaw>,
    pub wording: Vec<Wording>,
}

impl Scorecard {
    pub fn new(shares: Vec<Share>) -> Scorecard {
        Scorecard { shares, flaws: vec![], notes: vec![], wording: vec![] }
    }

    pub fn checks(&self) -> Vec<Check> {
        self.shares.iter().map(|share| share.check).collect()
    }

    pub fn flaw_of(&self, check: Check) -> Option<&Flaw> {
        self.flaws.iter().find(|(other, _)| *other == check).map(|(_, flaw)| flaw)
    }

    /// Whether nothing has been found against `check` yet.
    pub fn is_open(&self, check: Check) -> bool {
        self.flaw_of(check).is_none()
    }

    /// Whether `flaw` would count against `check`: it is no fault that is charged already, and it is the first
    /// or proves what was only in doubt.
    pub fn takes(&self, check: Check, flaw: &Flaw) -> bool {
        let has_failed = |check: &Check| self.flaw_of(*check).is_some_and(Flaw::is_failure);
        let is_charged = !flaw.follows_from.is_empty() && flaw.follows_from.iter().all(has_failed);
        !is_charged && self.flaw_of(check).is_none_or(|earlier| flaw.settles(earlier))
    }

    pub fn add(&mut self, check: Check, flaw: Flaw) {
        debug_assert!(self.checks().contains(&check), "the item has no check {check:?}");
        if !self.takes(check, &flaw) {
            return;
        }
        self.flaws.retain(|(other, _)| *other != check);
        self.flaws.push((check, flaw.clone()));
        // What is too slow to judge once is not worth waiting for again.
        if flaw.is_costly && flaw.verdict == Verdict::Review {
            self.add_to_rest(&flaw);
        }
    }

    /// Charges every open main check to a flaw that kept it from being tried.
    pub fn add_to_rest(&mut self, flaw: &Flaw) {
        for share in self.shares.clone() {
            if !share.is_minor {
                self.add(share.check, flaw.clone());
            }
        }
    }

    pub fn verdict(&self) -> Verdict {
        let any = |verdict: &Verdict| self.flaws.iter().any(|(_, flaw)| flaw.verdict == *verdict);
        [Verdict::Fail, Verdict::Review].into_iter().find(any).unwrap_or(Verdict::Pass)
    }

    pub fn points(&self, max_points: f64) -> f64 {
        let passed = || self.shares.iter().filter(|share| self.is_open(share.check));
        if self.flaws.is_empty() {
            return max_points;
        }
        if passed().all(|share| share.is_minor) {
            return 0.0;
        }
        let all: u32 = self.shares.iter().map(|share| share.percent).sum();
        let earned: u32 = passed().map(|share| share.percent).sum();
        cents(max_points * f64::from(earned) / f64::from(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHECKS: [Check; 3] = [Check("a"), Check("b"), Check("c")];

    fn card() -> Scorecard {
        let [a, b, c] = CHECKS;
        Scorecard::new(vec![Share::main(a, 40), Share::main(b, 40), Share::minor(c, 20)])
    }

    #[test]
    fn a_flaw_costs_its_share_and_minor_checks_earn_nothing_alone() {
        let ([a, b, _], mut card) = (CHECKS, card());
        assert_eq!((card.verdict(), card.points(20.0)), (Verdict::Pass, 20.0));
        card.add(a, Flaw::doubt("unsure"));
        assert_eq!((card.verdict(), card.points(20.0)), (Verdict::Review, 12.0));
        card.add(b, Flaw::new("wrong"));
        assert_eq!((card.verdict(), card.points(20.0)), (Verdict::Fail, 0.0));
    }

    #[test]
    fn a_flaw_that_follows_from_a_failed_check_costs_nothing_more() {
        let ([a, b, c], mut card) = (CHECKS, card());
        card.add(a, Flaw::new("wrong"));
        card.add(b, Flaw { follows_from: vec![a], ..Flaw::new("the same") });
        assert_eq!(card.points(100.0), 60.0);
        card.add(c, Flaw { follows_from: vec![b], ..Flaw::new("another") });
        assert_eq!(card.points(100.0), 40.0);
    }
}
