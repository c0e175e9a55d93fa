//! All that is learned of one program's screens, and the judging of one play by it.

use super::comparison::about;
use super::demands::Demands;
use super::usual::Usual;
use super::{Comparison, headings, labels, meanings, messages, rows, secrets, slots, values, wording};
use crate::expect::{Check, Wanted};
use crate::judge::judgement::{Breach, Judgement};
use crate::judge::{Flaw, reading};
use crate::verdict::Wording;

/// The checks of a play that has no rules of a handout.
pub const VALUES: Check = Check("values");
pub const MESSAGES: Check = Check("messages");
pub const HIDDEN: Check = Check("hidden");

pub struct Habits {
    usual: Usual,
    demands: Demands,
    slots: slots::Slots,
    swapped_labels: labels::Swaps,
    swapped_columns: headings::Headings,
    messages: messages::Messages,
    meanings: meanings::Meanings,
    leaks: secrets::Leaks,
    pub wording: Vec<Wording>,
}

impl Habits {
    pub fn learn(comparisons: &[Comparison]) -> Habits {
        let usual = Usual::learn(comparisons);
        let (with_rules, without): (Vec<Comparison>, Vec<_>) =
            comparisons.iter().partition(|it| it.play.has_rules());
        let slots = slots::Slots::learn(&without, &usual);
        Habits {
            demands: Demands::learn(&with_rules, &usual),
            swapped_labels: labels::Swaps::learn(&without, &slots),
            swapped_columns: headings::Headings::learn(&without),
            messages: messages::Messages::learn(&without, &usual),
            meanings: meanings::Meanings::learn(comparisons, &usual),
            leaks: secrets::Leaks::learn(comparisons),
            wording: wording::commonest(comparisons, &usual),
            usual,
            slots,
        }
    }

    /// Whether the words around a number at the end differ from game to game. They may then lack it in just one.
    pub fn has_varied_endings(&self) -> bool {
        self.demands.has_varied_endings()
    }

    /// Judges every demand of a play that has a handout's rules.
    pub fn hold_to_rules(&self, comparison: Comparison, judgement: &mut Judgement) {
        for (at, screen, seen) in comparison.pairs() {
            for demand in screen.demands() {
                let flaw = match demand.wanted {
                    Wanted::Meaning => self.meanings.hold_to_rule(screen, seen, &self.usual, demand.rule),
                    _ => self.demands.judge(comparison, at, demand, &self.usual),
                };
                if flaw.is_some() || demand.is_proof(screen) {
                    let flaw =
                        flaw.map(|flaw| flaw.expected(&demand.expected, reading::excerpt(seen.text())));
                    judgement.add(demand.rule.check, at, flaw);
                }
            }
            let Some(secret) = &comparison.play.secret else { continue };
            if let Some(line) = self.leaks.find(comparison, at) {
                let flaw = Flaw::from(secret.rule).expected("it stays hidden", line);
                judgement.add(secret.rule.check, at, Some(flaw));
            }
        }
    }

    /// The checks of the demands that one screen meets.
    pub fn checks_met(&self, comparison: Comparison, at: usize) -> Vec<Check> {
        let screen = &comparison.play.screens[at];
        let demands = screen.demands().iter().filter(|demand| demand.is_proof(screen));
        let met = demands.filter(|demand| self.demands.judge(comparison, at, demand, &self.usual).is_none());
        met.map(|demand| demand.rule.check).collect()
    }

    /// For a screen on which the program has drawn more often than the solution: whether it shows a turn too many.
    pub fn extra_turn(&self, comparison: Comparison, at: usize) -> Option<Breach> {
        let (screen, seen) = (&comparison.play.screens[at], comparison.seen.get(at)?);
        self.slots.surplus(screen, seen)?;
        let flaw = Flaw::new("it plays on where the solution stops")
            .expected(reading::excerpt(&screen.text()), reading::excerpt(seen.text()))
            .hint("Yours draws again here. Check when a turn, or the game, is over.");
        Some(Breach { check: VALUES, at, flaw })
    }

    /// The first fault on the screens of a play that has no rules, or else the first doubt.
    pub fn first_breach(&self, comparison: Comparison) -> Option<Breach> {
        let mut doubt = None;
        for (at, screen, seen) in comparison.pairs() {
            let leak = |line: String| {
                let hint = format!("Remove the line that prints it for testing: {line}");
                Flaw::new("the secret is shown before the game ends").hint(hint)
            };
            let flaws = [
                (VALUES, values::judge(&comparison, at, &self.slots, &self.usual)),
                (VALUES, rows::judge(screen, seen, &self.slots)),
                (VALUES, self.swapped_labels.judge(screen)),
                (VALUES, self.swapped_columns.judge(screen)),
                (
                    MESSAGES,
                    self.meanings.judge(screen, seen, &self.usual).map(|(line, flaw)| about(line, flaw)),
                ),
                (MESSAGES, self.messages.judge(&comparison, at, &self.usual)),
                (HIDDEN, self.leaks.find(comparison, at).map(leak)),
            ];
            for (check, flaw) in flaws {
                let Some(flaw) = flaw else { continue };
                let flaw = flaw.expected(reading::excerpt(&screen.text()), reading::excerpt(seen.text()));
                if flaw.is_failure() {
                    return Some(Breach { check, at, flaw });
                }
                doubt.get_or_insert(Breach { check, at, flaw });
            }
        }
        doubt
    }
}
