//! Finds two right values that stand under each other's labels, by the words that a program shares with the solution.

use super::Comparison;
use super::comparison::about;
use super::slots::{Agreement, Key, Slots, key};
use super::tokens::{is_money, usual_word};
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::Flaw;
use rustc_hash::FxHashMap;

/// These stand between two values as often as beside one.
const JOINING_WORDS: [&str; 14] =
    ["after", "and", "at", "for", "from", "in", "is", "of", "on", "out", "the", "to", "was", "with"];

fn has_word(label: &[String], word: &str) -> bool {
    label.iter().any(|other| usual_word(other) == usual_word(word))
}

/// Whether two values have a word in common among those around them.
pub fn are_akin(ours: &Labels, theirs: &Labels) -> bool {
    ours.iter().flatten().any(|word| word.len() > 3 && theirs.iter().any(|label| has_word(label, word)))
}

/// The words before a value, and those after it.
type Labels = [Vec<String>; 2];

/// For each pair of slots that share a screen, whether the program swaps them.
pub struct Swaps(FxHashMap<(Key, Key), bool>);

/// The pairs of different slots on a screen that hold different numbers.
fn pairs(screen: &Screen) -> Vec<[(&Line, &Shown); 2]> {
    let is_labelled =
        |(_, shown): &(&Line, &Shown)| shown.form == Form::Number && !shown.is_optional && !shown.is_in_rows;
    let numbers: Vec<_> = screen.lines_and_values().filter(is_labelled).take(12).collect();
    let mut pairs = vec![];
    for (index, first) in numbers.iter().enumerate() {
        let others = numbers[index + 1..].iter().filter(|second| second.1.text != first.1.text);
        pairs.extend(others.map(|second| [*first, *second]));
    }
    pairs
}

impl Swaps {
    pub fn learn(comparisons: &[Comparison], slots: &Slots) -> Swaps {
        let places_of = |(line, shown): (&Line, &Shown)| -> Vec<&Agreement> {
            let places = slots.get(line, shown).into_iter().flat_map(|slot| slot.places.values());
            places.filter(|place| place.is_steady()).collect()
        };
        let mut swaps = FxHashMap::default();
        for [first, second] in comparisons.iter().flat_map(Comparison::pairs).flat_map(|it| pairs(it.1)) {
            swaps.entry((key(first.0, first.1), key(second.0, second.1))).or_insert_with(|| {
                let (mut is_straight, mut is_crossed) = (false, false);
                let our_money = [first, second].map(|(line, it)| is_money(&line.text, &it.text, &it.labels));
                let ours =
                    [with_unit(&first.1.labels, our_money[0]), with_unit(&second.1.labels, our_money[1])];
                let fit = |theirs: [&Agreement; 2]| {
                    // A currency sign marks money in any language.
                    let their_money = theirs.map(|place| place.money.share() > 0.9);
                    (our_money[0] != our_money[1] && our_money == their_money)
                        || go_together(ours.each_ref(), theirs.map(|place| &place.labels))
                };
                for theirs_first in places_of(first) {
                    for theirs_second in places_of(second) {
                        is_straight |= fit([theirs_first, theirs_second]);
                        is_crossed |= fit([theirs_second, theirs_first]);
                    }
                }
                is_crossed && !is_straight
            });
        }
        Swaps(swaps)
    }

    pub fn judge(&self, screen: &Screen) -> Option<Flaw> {
        let is_swapped =
            |[a, b]: &[(&Line, &Shown); 2]| self.0.get(&(key(a.0, a.1), key(b.0, b.1))) == Some(&true);
        let [first, second] = pairs(screen).into_iter().find(is_swapped)?;
        let hint =
            format!("Yours shows {} and {}, each where the other belongs.", first.1.text, second.1.text);
        Some(about(first.0, Flaw::new("two values stand under each other's labels").hint(hint)))
    }
}

/// A currency sign is as good as a word for money, on either side.
fn with_unit(labels: &Labels, is_money: bool) -> Labels {
    let mut labels = labels.clone();
    if is_money {
        labels.iter_mut().for_each(|label| label.push("cash".into()));
    }
    labels
}

/// Whether both values have a word of their own in common with their partners, if labels are read as standing
/// before their values or after them.
fn go_together(ours: [&Labels; 2], theirs: [&Labels; 2]) -> bool {
    let shares_word = |which: usize, our_side: usize, their_side: usize| {
        ours[which][our_side].iter().any(|word| {
            let is_distinct = !has_word(&ours[1 - which][our_side], word)
                && !has_word(&theirs[1 - which][their_side], word);
            is_distinct
                && !JOINING_WORDS.contains(&word.as_str())
                && has_word(&theirs[which][their_side], word)
        })
    };
    let readings = [(0, 0), (0, 1), (1, 0), (1, 1)];
    readings.into_iter().any(|(ours, theirs)| shares_word(0, ours, theirs) && shares_word(1, ours, theirs))
}
