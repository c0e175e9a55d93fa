//! Does a screen show what the handout demands of it?

use super::numbers::Numbers;
use super::usual::Usual;
use super::{Comparison, Seen, marks};
use crate::expect::{Demand, Screen, Wanted, Way};
use crate::judge::{Flaw, reading};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Demands {
    numbers: Numbers,
    /// For each rule that demands a message, by its summary: the lines that the program prints anyway.
    printed_anyway: FxHashMap<&'static str, FxHashSet<String>>,
}

impl Demands {
    pub fn learn(comparisons: &[Comparison], usual: &Usual) -> Demands {
        let mut printed_anyway = FxHashMap::default();
        for (at, screen, _) in comparisons.iter().flat_map(Comparison::pairs) {
            for demand in screen.demands().iter().filter(|demand| matches!(demand.wanted, Wanted::Message)) {
                let summary = demand.rule.summary;
                printed_anyway.entry(summary).or_insert_with(|| {
                    let mut lines = common_lines(comparisons, summary, |other_at, _| other_at == at);
                    lines.extend(common_lines(comparisons, summary, |_, other| other.ask == screen.ask));
                    lines
                });
            }
        }
        Demands { numbers: Numbers::learn(comparisons, usual), printed_anyway }
    }

    pub fn has_varied_endings(&self) -> bool {
        self.numbers.has_varied_endings()
    }

    pub fn judge(&self, comparison: Comparison, at: usize, demand: &Demand, usual: &Usual) -> Option<Flaw> {
        let (screen, seen, rule) = (&comparison.play.screens[at], &comparison.seen[at], demand.rule);
        let text = seen.text();
        let is_met = match &demand.wanted {
            Wanted::Number(..) => return self.numbers.judge(comparison, at, demand, usual),
            Wanted::Marks(marks) if marks::is_only_raw(text, marks) => {
                return Some(rule.broken(Way::WrongValue).into());
            }
            Wanted::Marks(marks) => seen.count_marks(marks) > 0,
            Wanted::NoMarks(marks) => {
                seen.count_marks(marks) == 0
                    || comparison.seen[..at].iter().any(|it| it.count_marks(marks) > 0)
            }
            Wanted::Text(wanted) => reading::mentions(text, wanted) > 0,
            Wanted::Puzzle(puzzle) => marks::shows_puzzle(text, puzzle),
            Wanted::Message => self.has_message(screen, seen, rule.summary),
            Wanted::Meaning => true,
        };
        (!is_met).then(|| rule.into())
    }

    fn has_message(&self, screen: &Screen, seen: &Seen, rule: &str) -> bool {
        let is_board = |line: &str| {
            let shows = |it: &Demand| matches!(&it.wanted, Wanted::Puzzle(puzzle) if marks::shows_puzzle(line, puzzle));
            screen.demands().iter().any(shows)
        };
        let is_common =
            |line: &str| self.printed_anyway.get(rule).is_some_and(|it| it.contains(&reading::shape(line)));
        seen.lines.iter().any(|line| !is_common(&line.text) && !is_board(&line.text))
    }
}

/// The shapes of the lines that nearly every screen has which `is_alike` and does not demand the message of `rule`.
fn common_lines(
    comparisons: &[Comparison],
    rule: &str,
    is_alike: impl Fn(usize, &Screen) -> bool,
) -> FxHashSet<String> {
    let (mut screens, mut counts) = (0, FxHashMap::<String, usize>::default());
    for (at, screen, seen) in comparisons.iter().flat_map(Comparison::pairs) {
        let is_free_of_it = screen.demands().iter().all(|demand| demand.rule.summary != rule);
        if is_alike(at, screen) && is_free_of_it && !screen.is_complaint() {
            screens += 1;
            for shape in seen.lines.iter().map(|line| reading::shape(&line.text)).collect::<FxHashSet<_>>() {
                *counts.entry(shape).or_default() += 1;
            }
        }
    }
    counts.into_iter().filter(|(_, count)| count * 5 >= screens * 4).map(|(shape, _)| shape).collect()
}
