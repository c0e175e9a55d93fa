//! Learns where a program shows each of the solution's values.

use super::Comparison;
use super::seen::{Place, Seen, SeenValue, hash};
use super::usual::Usual;
use crate::expect::{Form, Line, Screen, Shown};
use crate::judge::reading;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A value of one of the solution's messages.
pub type Key = (u64, usize);

pub fn key(line: &Line, shown: &Shown) -> Key {
    (hash(&line.message), shown.slot)
}

/// How often something held.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub held: usize,
    pub tried: usize,
}

impl Tally {
    pub fn add(&mut self, holds: bool) {
        self.held += usize::from(holds);
        self.tried += 1;
    }

    pub fn is_steady(self) -> bool {
        self.share() >= 0.9 && self.held >= 8
    }

    pub fn share(self) -> f64 {
        self.held as f64 / self.tried.max(1) as f64
    }
}

/// How well one of the program's places keeps step with a slot.
#[derive(Default)]
pub struct Agreement {
    pub tally: Tally,
    /// The same, where the value was new.
    fresh: Tally,
    /// The different values that they have agreed on.
    values: FxHashSet<String>,
    /// The words around the place.
    pub labels: [Vec<String>; 2],
    /// How often what it held was marked as money.
    pub money: Tally,
    /// How often the solution's value was negative, where they have agreed but for the sign.
    pub negative: Tally,
    /// The screens, without their numbers, on which that value was positive.
    positive_screens: FxHashSet<String>,
    /// Where the slot's value was nowhere on the screen: that value, and the place's stray one.
    strays: Vec<(f64, f64)>,
}

impl Agreement {
    /// Whether the program prints just this screen, but for its numbers, when the value is positive.
    pub fn reads_as_positive(&self, seen: &Seen) -> bool {
        self.positive_screens.contains(&reading::shape(seen.text()))
    }

    /// A value that stands here is taken to be shown as that value, and not by chance.
    pub fn is_likely(&self) -> bool {
        self.tally.share() >= 0.75
    }

    /// It has held different values of the slot, and is more often right than chance would make it.
    pub fn is_possible(&self) -> bool {
        self.tally.share() >= 0.2 && self.tally.held >= 3 && self.values.len() >= 2
    }

    /// The place is meant for the slot's value.
    pub fn is_meant(&self) -> bool {
        self.tally.share() >= 0.5 && self.tally.held >= 3 && self.values.len() >= 2
    }

    /// There is no doubt of that, so the right value elsewhere on the screen does not make up for a wrong one here.
    pub fn is_certain(&self) -> bool {
        (self.tally.is_steady() || self.fresh.is_steady()) && self.values.len() >= 3
    }

    /// It has nearly always held the slot's value, and that has varied.
    pub fn is_steady(&self) -> bool {
        self.tally.is_steady() && self.values.len() >= 2
    }

    /// Whether the place holds a miscalculation of the slot: wherever that is missing, it has a number of about
    /// its size, which rises and falls with it.
    pub fn is_miscalculation(&self, misses: usize) -> bool {
        let pairs = &self.strays;
        let is_near =
            |(ours, theirs): &&(f64, f64)| (ours - theirs).abs() <= (ours.max(*theirs) / 2.0).max(1.0);
        if pairs.len() * 5 < misses * 4 || pairs.iter().filter(is_near).count() * 2 <= pairs.len() {
            return false;
        }
        let mean = |part: fn(&(f64, f64)) -> f64| pairs.iter().map(part).sum::<f64>() / pairs.len() as f64;
        let (ours, theirs) = (mean(|pair| pair.0), mean(|pair| pair.1));
        let (mut together, mut our_spread, mut their_spread) = (0.0, 0.0, 0.0);
        for (a, b) in pairs {
            together += (a - ours) * (b - theirs);
            our_spread += (a - ours).powi(2);
            their_spread += (b - theirs).powi(2);
        }
        if our_spread < 1e-9 {
            // A program's own fixed number, as on a menu, is no attempt at a small constant.
            return their_spread < 1e-9 && ours >= 10.0;
        }
        together > 0.7 * (our_spread * their_spread).sqrt()
    }
}

#[derive(Default)]
pub struct Slot {
    pub places: FxHashMap<Place, Agreement>,
    /// How often its value was nowhere on the screen.
    pub misses: usize,
    /// How often it was shown, in each [`situation`].
    pub shown: FxHashMap<u64, Tally>,
    /// For each place, how often it had no more values than the solution's rows.
    pub tidy: FxHashMap<Place, Tally>,
    /// The shapes of all the lines on the screens that have shown it.
    beside: FxHashSet<u64>,
    /// For each of its words: how often it was due, and what the program printed every time.
    company: FxHashMap<String, (usize, BTreeSet<String>)>,
}

impl Slot {
    /// Whether the program has a word or a picture of its own for each of the slot's words or digits.
    pub fn is_translated(&self) -> bool {
        let regular: Vec<_> =
            self.company.values().filter(|(count, _)| *count >= 3).map(|it| &it.1).collect();
        let is_own = |word: &String| regular.iter().filter(|words| words.contains(word)).count() == 1;
        // Words that are worked out, as a cipher's are, seldom come again.
        let are_few = regular.len() * 2 > self.company.len();
        are_few && regular.len() > 1 && regular.iter().all(|words| words.iter().any(is_own))
    }

    /// Whether the program has a place for it, and on this screen neither that nor any new line.
    pub fn is_dropped(&self, seen: &Seen) -> bool {
        self.places.values().any(Agreement::is_steady) && seen.shapes().all(|it| self.beside.contains(&it))
    }

    fn note_company(&mut self, shown: &Shown, seen: &Seen) {
        let words = reading::vocabulary(seen.text());
        let (count, common) =
            self.company.entry(shown.text.to_lowercase()).or_insert_with(|| (0, words.clone()));
        *count += 1;
        common.retain(|word| words.contains(word));
    }

    /// The values on a screen whose places pass a test.
    pub fn values<'a>(
        &'a self,
        seen: &'a Seen,
        test: impl Fn(&Agreement) -> bool + 'a,
    ) -> impl Iterator<Item = &'a SeenValue> {
        seen.values().filter(move |value| self.places.get(&value.place).is_some_and(&test))
    }
}

/// Each way for a game to end is a situation of its own. All that lies before the end is one.
pub fn situation(screen: &Screen) -> u64 {
    if screen.ask.is_none() { hash(screen.news()) } else { 0 }
}

/// The sign of one of the solution's values, if it has one.
pub fn is_negative(line: &Line, shown: &Shown) -> Option<bool> {
    let has_sign = shown.form == Form::Number && shown.number.is_some_and(|(value, _)| value != 0.0);
    if has_sign { reading::is_negative(&line.text, &shown.text) } else { None }
}

/// Whether the solution shows nothing on this screen that `value` could be.
pub fn is_stray(value: &SeenValue, screen: &Screen) -> bool {
    value.is_plain() && !screen.values().any(|shown| value.is(shown))
}

#[derive(Default)]
pub struct Slots(FxHashMap<Key, Slot>);

impl Slots {
    pub fn learn(comparisons: &[Comparison], usual: &Usual) -> Slots {
        let mut slots = Slots::default();
        for comparison in comparisons {
            // A wrong total stays wrong, which must not make its place look like another value's.
            let mut gone_wrong = FxHashSet::default();
            for (_, screen, seen) in comparison.pairs() {
                for (line, shown) in screen.lines_and_values().filter(|(_, shown)| !shown.is_optional) {
                    let key = key(line, shown);
                    let is_shown = seen.shows(shown, &usual.fixed);
                    let slot = slots.0.entry(key).or_default();
                    if !gone_wrong.contains(&key) {
                        slot.note_places(line, shown, screen, seen);
                    }
                    if is_shown {
                        slot.beside.extend(seen.shapes());
                    }
                    if !shown.is_stale {
                        slot.shown.entry(situation(screen)).or_default().add(is_shown);
                    }
                    if !shown.is_stale && !is_shown {
                        if shown.form == Form::Word || shown.number.is_some_and(|(value, _)| value < 10.0) {
                            slot.note_company(shown, seen);
                        }
                        slot.note_strays(shown, screen, seen);
                        gone_wrong.insert(key);
                    }
                }
            }
        }
        slots
    }

    /// A value that stands where the program always shows one of the solution's, when the solution has none.
    pub fn surplus<'a>(&self, screen: &Screen, seen: &'a Seen) -> Option<&'a SeenValue> {
        let on_screen: FxHashSet<Key> =
            screen.lines_and_values().map(|(line, shown)| key(line, shown)).collect();
        seen.values().find(|value| {
            let is_certain = |slot: &Slot| slot.places.get(&value.place).is_some_and(Agreement::is_certain);
            let owners: Vec<&Key> =
                self.0.iter().filter(|(_, slot)| is_certain(slot)).map(|it| it.0).collect();
            !owners.is_empty() && !owners.iter().any(|key| on_screen.contains(key)) && is_stray(value, screen)
        })
    }

    pub fn get(&self, line: &Line, shown: &Shown) -> Option<&Slot> {
        self.0.get(&key(line, shown))
    }
}

impl Slot {
    fn note_places(&mut self, line: &Line, shown: &Shown, screen: &Screen, seen: &Seen) {
        let mut agrees: FxHashMap<Place, (bool, &SeenValue)> = FxHashMap::default();
        for value in seen.values().filter(|value| value.can_stand_for(shown)) {
            agrees.entry(value.place).or_insert((false, value)).0 |= value.is(shown);
        }
        let is_negative = is_negative(line, shown);
        for (place, (agrees, value)) in agrees {
            let new = || Agreement { labels: value.piece.labels.clone(), ..Agreement::default() };
            let agreement = self.places.entry(place).or_insert_with(new);
            agreement.tally.add(agrees);
            if !shown.is_stale {
                agreement.fresh.add(agrees);
            }
            agreement.money.add(value.is_money);
            if let (true, Some(is_negative)) = (agrees, is_negative) {
                agreement.negative.add(is_negative);
                if !is_negative {
                    agreement.positive_screens.insert(reading::shape(seen.text()));
                }
            }
            if agrees && agreement.values.len() < 3 {
                agreement.values.insert(shown.text.clone());
            }
            if agrees && shown.is_in_rows {
                self.tidy.entry(place).or_default().add(!seen.at(place).any(|it| is_stray(it, screen)));
            }
        }
    }

    fn note_strays(&mut self, shown: &Shown, screen: &Screen, seen: &Seen) {
        self.misses += 1;
        let Some((wanted, _)) = shown.number else { return };
        let mut nearest: FxHashMap<Place, f64> = FxHashMap::default();
        for value in seen.values().filter(|value| value.can_stand_for(shown) && is_stray(value, screen)) {
            let Some(number) = value.number else { continue };
            let best = nearest.entry(value.place).or_insert(number.value);
            if (number.value - wanted).abs() < (*best - wanted).abs() {
                *best = number.value;
            }
        }
        for (place, stray) in nearest {
            self.places.entry(place).or_default().strays.push((wanted, stray));
        }
    }
}
