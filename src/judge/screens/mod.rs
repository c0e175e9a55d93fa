//! Holds a program's screens against the solution's, by their values and not by their wording.
//!
//! One screen says little about a freely worded program. So its [`Habits`] are learned from all its plays
//! together: where it shows each value, and which of its messages goes with each of the solution's.

mod labels;
pub mod meanings;
mod messages;
pub mod pieces;
mod rows;
mod secrets;
mod seen;
mod slots;
mod values;
mod wording;

pub use seen::Reader;

use super::{game::Breach, reading, sheet::Flaw};
use crate::expect::{Line, Play, Screen};
use crate::verdict::{Verdict, Wording};
use rustc_hash::{FxHashMap, FxHashSet};
use seen::Seen;

pub const VALUES: &str = "values";
pub const MESSAGES: &str = "messages";
pub const HIDDEN: &str = "hidden";

/// A play, and the screens that a program showed in it for as long as it asked when it should.
pub struct Comparison<'a> {
    play: &'a Play,
    seen: Vec<Seen>,
}

impl<'a> Comparison<'a> {
    pub fn new<'b>(reader: &Reader, play: &'a Play, texts: impl IntoIterator<Item = &'b str>) -> Self {
        let texts = texts.into_iter().take(play.screens.len());
        Comparison { play, seen: texts.map(|text| reader.read(text)).collect() }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, &'a Screen, &Seen)> {
        let pairs = self.play.screens.iter().zip(&self.seen).enumerate();
        pairs.map(|(at, (screen, seen))| (at, screen, seen))
    }

    /// How many screens and values of the play the program does not show.
    pub fn misses(&self) -> usize {
        let nothing = FxHashSet::default();
        let mut misses = self.play.screens.len() - self.seen.len();
        for (at, screen) in self.play.screens.iter().enumerate() {
            let is_shown = |shown| self.seen.get(at).is_some_and(|seen| seen.shows(shown, &nothing));
            misses += screen.values().filter(|shown| shown.is_required() && !is_shown(shown)).count();
        }
        misses
    }
}

pub struct Habits {
    usual: Usual,
    slots: slots::Slots,
    swapped_labels: labels::Swaps,
    messages: messages::Messages,
    meanings: meanings::Meanings,
    leak: Option<usize>,
    pub wording: Vec<Wording>,
}

impl Habits {
    pub fn learn(comparisons: &[Comparison]) -> Habits {
        let usual = Usual::learn(comparisons);
        let slots = slots::Slots::learn(comparisons, &usual);
        Habits {
            swapped_labels: labels::Swaps::learn(comparisons, &slots),
            messages: messages::Messages::learn(comparisons, &usual),
            meanings: meanings::Meanings::learn(comparisons, &usual),
            leak: secrets::first_leak(comparisons),
            wording: wording::commonest(comparisons, &usual),
            usual,
            slots,
        }
    }

    /// For a screen on which the program has drawn more often than the solution: whether it shows a turn too many.
    pub fn extra_turn(&self, comparison: &Comparison, at: usize) -> Option<Breach> {
        let (screen, seen) = (&comparison.play.screens[at], comparison.seen.get(at)?);
        self.slots.surplus(screen, seen)?;
        let flaw = Flaw::new("it plays on where the solution stops")
            .expected(reading::excerpt(&screen.text()), reading::excerpt(&seen.text()))
            .hint("Yours draws again here. Check when a turn, or the game, is over.");
        Some(Breach { check: VALUES, at, flaw })
    }

    /// The first fault on the screens of one play, or else the first doubt.
    pub fn first_breach(&self, comparison: &Comparison) -> Option<Breach> {
        let mut doubt = None;
        for (at, screen, seen) in comparison.pairs() {
            let mut flaws = vec![];
            flaws.extend(values::judge(comparison, at, &self.slots, &self.usual).map(|it| (VALUES, it)));
            flaws.extend(rows::judge(screen, seen, &self.slots).map(|it| (VALUES, it)));
            flaws.extend(self.swapped_labels.judge(screen).map(|it| (VALUES, it)));
            flaws.extend(self.meanings.judge(screen, seen, &self.usual).map(|it| (MESSAGES, it)));
            flaws.extend(self.messages.judge(comparison, at, &self.usual).map(|it| (MESSAGES, it)));
            if self.leak == Some(at) {
                flaws.extend(secrets::judge(comparison, at).map(|it| (HIDDEN, it)));
            }
            for (check, flaw) in flaws {
                let flaw = flaw.expected(reading::excerpt(&screen.text()), reading::excerpt(&seen.text()));
                if flaw.verdict == Verdict::Fail {
                    return Some(Breach { check, at, flaw });
                }
                doubt.get_or_insert(Breach { check, at, flaw });
            }
        }
        doubt
    }
}

/// What a program prints before an ask, or at its end, whatever has happened, such as a menu.
#[derive(Default)]
struct Usual {
    shapes: FxHashSet<(Option<String>, u64)>,
    /// Those of its lines that never change.
    fixed: FxHashSet<String>,
}

impl Usual {
    fn learn(comparisons: &[Comparison]) -> Usual {
        let ends = comparisons.iter().flat_map(Comparison::pairs).filter(|it| it.1.ask.is_none());
        let has_several_ends = ends.map(|it| it.1.news()).collect::<FxHashSet<_>>().len() > 1;
        let mut screens: FxHashMap<&Option<String>, usize> = FxHashMap::default();
        let mut counts: FxHashMap<(&Option<String>, u64), usize> = FxHashMap::default();
        let mut texts: FxHashMap<u64, FxHashSet<&String>> = FxHashMap::default();
        for (_, screen, seen) in comparisons.iter().flat_map(Comparison::pairs) {
            for line in &seen.lines {
                texts.entry(line.shape).or_default().insert(&line.text);
            }
            let ask = &screen.ask;
            if !screen.is_complaint() && (ask.is_some() || has_several_ends) {
                *screens.entry(ask).or_default() += 1;
                for shape in seen.shapes().collect::<FxHashSet<_>>() {
                    *counts.entry((ask, shape)).or_default() += 1;
                }
            }
        }
        let mut usual = Usual::default();
        for ((ask, shape), count) in counts {
            // One ending may be much commoner than the others.
            let least = if ask.is_some() { screens[ask] * 4 } else { screens[ask] * 5 };
            if count * 5 >= least {
                usual.shapes.insert((ask.clone(), shape));
                if ask.is_some() && count > 5 && texts[&shape].len() == 1 {
                    usual.fixed.extend(texts[&shape].iter().map(|text| text.to_string()));
                }
            }
        }
        usual
    }

    fn has(&self, screen: &Screen, shape: u64) -> bool {
        self.shapes.contains(&(screen.ask.clone(), shape))
    }
}

/// A flaw about one of the solution's lines, which the instructor can make optional.
fn about(line: &Line, flaw: Flaw) -> Flaw {
    let longest = line.wording.split('#').map(str::trim).max_by_key(|part| part.len()).unwrap_or_default();
    let has_words = longest.chars().filter(|c| c.is_alphabetic()).count() > 3;
    let name = if has_words { longest.to_string() } else { format!("line {}", line.source_line) };
    flaw.switch(format!("optional = [{}]", toml::Value::from(name)))
}

/// A line of the solution's as a student is told of it.
fn quoted(line: &Line) -> String {
    if line.wording.contains(char::is_alphabetic) {
        format!("\"{}\"", line.wording.replace('#', "..."))
    } else {
        "a row".into()
    }
}
