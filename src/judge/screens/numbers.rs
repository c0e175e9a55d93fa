//! Does a screen show a number that the handout demands, in its right place and under its right label?

use super::seen::{Place, SeenLine};
use super::slots::Tally;
use super::usual::Usual;
use super::{Comparison, Seen, known_labels, number_words};
use crate::expect::{Check, Demand, Quantity, Screen, Wanted, Way};
use crate::judge::Flaw;
use rustc_hash::{FxHashMap, FxHashSet};

/// A quantity, and whether it is shown at the end.
type Key = (Quantity, bool);

/// How one program shows the numbers of its screens.
pub struct Numbers(FxHashMap<Key, Habit>);

#[derive(Default)]
struct Habit {
    /// It counts from 0.
    is_one_less: bool,
    places: FxHashMap<Place, Track>,
    /// How often the number stands under another's label, or changes places with the screen's other one.
    mislabelled: Tally,
    swapped: Tally,
    words: number_words::Words,
}

/// How a place of the program's follows a number.
#[derive(Default)]
struct Track {
    screens: usize,
    /// For each small difference from the number: on how many screens, and for which numbers.
    differences: FxHashMap<i64, (usize, FxHashSet<u64>)>,
}

impl Track {
    fn follows_at(&self, difference: i64) -> bool {
        let Some((screens, numbers)) = self.differences.get(&difference) else { return false };
        screens * 4 >= self.screens * 3 && numbers.len() >= 3
    }
}

/// One demanded number on one screen.
#[derive(Clone, Copy)]
struct Spot<'a> {
    comparison: Comparison<'a>,
    at: usize,
    screen: &'a Screen,
    seen: &'a Seen,
    quantity: Quantity,
    number: u64,
}

impl<'a> Spot<'a> {
    fn of(comparison: Comparison<'a>, at: usize, demand: &Demand) -> Option<Spot<'a>> {
        let Wanted::Number(quantity, number) = demand.wanted else { return None };
        let (screen, seen) = (&comparison.play.screens[at], comparison.seen.get(at)?);
        Some(Spot { comparison, at, screen, seen, quantity, number })
    }

    fn all_on(comparison: Comparison<'a>, at: usize) -> impl Iterator<Item = Spot<'a>> {
        comparison.play.screens[at]
            .demands()
            .iter()
            .filter_map(move |demand| Spot::of(comparison, at, demand))
    }

    fn key(&self) -> Key {
        (self.quantity, self.screen.ask.is_none())
    }

    /// The screens that may show the number.
    fn screens(&self) -> &'a [Seen] {
        if self.comparison.is_call { self.comparison.seen } else { std::slice::from_ref(self.seen) }
    }

    fn has(&self, number: u64) -> bool {
        self.screens().iter().any(|seen| seen.has_number(number))
    }

    /// The lines that tell of the end, as against those of every turn.
    fn news(&self, usual: &Usual) -> Vec<&'a SeenLine> {
        let is_news = |line: &&SeenLine| self.screen.ask.is_some() || !usual.midway.contains(&line.shape);
        self.seen.lines.iter().map(|line| &**line).filter(is_news).collect()
    }
}

impl Numbers {
    pub fn learn(comparisons: &[Comparison], usual: &Usual) -> Numbers {
        let spots = comparisons.iter().flat_map(|it| (0..it.seen.len()).flat_map(|at| Spot::all_on(*it, at)));
        let spots: Vec<Spot> = spots.collect();
        let mut numbers = Numbers(FxHashMap::default());
        // How many more screens have the number less one than the number.
        let mut from_zero: FxHashMap<Key, i64> = FxHashMap::default();
        for spot in &spots {
            numbers.0.entry(spot.key()).or_default().note_places(spot);
            if spot.quantity == Quantity::TurnsFromZeroOrOne {
                let [less, same] = [spot.number - 1, spot.number].map(|number| i64::from(spot.has(number)));
                *from_zero.entry(spot.key()).or_default() += less - same;
            }
        }
        for (key, habit) in &mut numbers.0 {
            habit.is_one_less = from_zero.get(key).is_some_and(|screens| *screens > 0);
        }
        let lacking = spots.iter().filter(|spot| numbers.shown(spot).is_none());
        let lacking: FxHashSet<Key> = lacking.map(Spot::key).collect();
        for spot in &spots {
            let (is_shown, labels) = (numbers.shown(spot).is_some(), numbers.wrong_labels(spot));
            let habit = numbers.0.entry(spot.key()).or_default();
            if let Some((is_mislabelled, is_swapped)) = labels {
                habit.mislabelled.add(is_mislabelled);
                habit.swapped.add(is_swapped);
            }
            if lacking.contains(&spot.key()) || spot.screen.ask.is_none() {
                habit.words.note(spot.comparison.play, &spot.news(usual), spot.number, is_shown);
            }
        }
        numbers
    }

    pub fn has_varied_endings(&self) -> bool {
        self.0.iter().any(|((_, is_at_end), habit)| *is_at_end && habit.words.vary())
    }

    /// The number as the program should have it. At the end, a count from 0 may have gone on once more.
    fn right_numbers(&self, spot: &Spot) -> Vec<u64> {
        let is_one_less = self.0.get(&spot.key()).is_some_and(|habit| habit.is_one_less);
        match spot.quantity {
            Quantity::TurnsFromZeroOrOne if spot.screen.ask.is_none() => vec![spot.number, spot.number - 1],
            Quantity::TurnsFromZeroOrOne if is_one_less => vec![spot.number - 1],
            _ => vec![spot.number],
        }
    }

    fn shown(&self, spot: &Spot) -> Option<u64> {
        self.right_numbers(spot).into_iter().find(|number| spot.has(*number))
    }

    /// Whether the number stands under another label, and whether it has changed places with the screen's next one.
    fn wrong_labels(&self, spot: &Spot) -> Option<(bool, bool)> {
        let ours = (spot.quantity, self.shown(spot).filter(|number| *number > 1)?);
        let next = Spot::all_on(spot.comparison, spot.at).find(|other| other.quantity != spot.quantity);
        let theirs = next.and_then(|other| Some((other.quantity, self.shown(&other)?)));
        if theirs.is_some_and(|theirs| theirs.1 == ours.1 || theirs.1 == 0) {
            return None;
        }
        let is_swapped = theirs.is_some_and(|theirs| known_labels::are_swapped(spot.seen, ours, theirs));
        Some((known_labels::is_mislabelled(spot.screens(), ours), is_swapped))
    }

    pub fn judge(&self, comparison: Comparison, at: usize, demand: &Demand, usual: &Usual) -> Option<Flaw> {
        let (spot, unknown) = (Spot::of(comparison, at, demand)?, Habit::default());
        let (habit, rule) = (self.0.get(&spot.key()).unwrap_or(&unknown), demand.rule);
        let (right, news) = (self.right_numbers(&spot), spot.news(usual));
        let wrong = || Flaw { follows_from: self.lost_earlier(&spot), ..rule.broken(Way::WrongValue).into() };
        if habit.has_another_in_its_place(&spot, &right, &news) {
            return Some(wrong());
        }
        if self.shown(&spot).is_some() {
            return self.judge_shown(&spot, habit, demand, &news);
        }
        let has_other_numbers = news.iter().any(|line| !line.numbers.is_empty());
        // A cash of $0 beside the first turn is no miscount.
        let is_due = |number: u64| Spot::all_on(comparison, at).any(|other| other.number == number);
        let is_near = |number: &u64| number.abs_diff(spot.number) <= 1 && !is_due(*number);
        // A turn shows other small numbers too, such as how often a letter was found.
        let may_hold_it =
            |line: &SeenLine| spot.screen.ask.is_none() || known_labels::has_label(line, spot.quantity);
        let has_near_miss = news.iter().any(|line| may_hold_it(line) && line.numbers.iter().any(is_near));
        match habit.words.reading(spot.comparison.play, &news, (spot.quantity, spot.number)) {
            number_words::Reading::Said if !has_near_miss || spot.number == 0 => None,
            number_words::Reading::Unknown if !has_near_miss || spot.number == 0 => {
                let what = if spot.quantity == Quantity::Cash { "cash" } else { "number of turns" };
                let doubt = Flaw::unread(format!("the {what} may be in words that the grader cannot read"));
                Some(doubt.hint("The grader reads digits, and numbers in English."))
            }
            _ if has_other_numbers => Some(wrong()),
            _ => Some(rule.into()),
        }
    }

    fn judge_shown(&self, spot: &Spot, habit: &Habit, demand: &Demand, news: &[&SeenLine]) -> Option<Flaw> {
        if spot.screen.ask.is_none() && news.is_empty() && spot.number > 1 && !spot.comparison.is_call {
            return Some(Flaw::unread("the win prints only what other turns print").hint(demand.rule.hint));
        }
        // One screen's labels may be misread. Those of most screens are not.
        let (may_be_swapped, may_be_mislabelled) =
            (habit.swapped.share() > 0.5, habit.mislabelled.share() > 0.5);
        if !may_be_swapped && !may_be_mislabelled {
            return None;
        }
        let (is_mislabelled, is_swapped) = self.wrong_labels(spot)?;
        if is_swapped && may_be_swapped {
            // Of the two numbers, the one whose rule has words for this is charged.
            let rule = demand.rule.broken(Way::Swapped);
            return (rule.summary != demand.rule.summary).then(|| rule.into());
        }
        let flaw = Flaw::new("a number stands under the label of another")
            .hint("Check which value goes with which words in your print.");
        (is_mislabelled && may_be_mislabelled).then_some(flaw)
    }

    /// A number that a game has lost track of is as wrong at the end as it was in the last turn. Gives the check
    /// that this has cost.
    fn lost_earlier(&self, spot: &Spot) -> Vec<Check> {
        if spot.screen.ask.is_some() {
            return vec![];
        }
        let mut earlier = (0..spot.at)
            .rev()
            .flat_map(|at| spot.comparison.play.screens[at].demands().iter().map(move |it| (at, it)));
        let last = earlier.find_map(|(at, demand)| {
            Some((Spot::of(spot.comparison, at, demand).filter(|it| it.quantity == spot.quantity)?, demand))
        });
        let Some((last, demand)) = last else { return vec![] };
        let step = u64::from(spot.quantity != Quantity::Cash);
        let is_demanded = |number: &u64| {
            Spot::all_on(spot.comparison, spot.at).any(|it| self.right_numbers(&it).contains(number))
        };
        let mut strays = spot.seen.numbers().filter(|number| !is_demanded(number));
        let is_carried = strays.any(|now| last.seen.numbers().any(|was| now.abs_diff(was) <= step));
        if is_carried { vec![demand.rule.check] } else { vec![] }
    }
}

impl Habit {
    fn note_places(&mut self, spot: &Spot) {
        // 0 and 1 stand in many places by chance.
        if spot.number < 2 {
            return;
        }
        for value in spot.seen.values().filter(|value| value.is_plain()) {
            let Some(number) = value.whole() else { continue };
            let track = self.places.entry(value.place).or_default();
            track.screens += 1;
            if number.abs_diff(spot.number) <= 2 {
                let (screens, numbers) =
                    track.differences.entry(number as i64 - spot.number as i64).or_default();
                *screens += 1;
                numbers.insert(spot.number);
            }
        }
    }

    /// Whether the place that the program has for the number holds another, whatever else is on the screen.
    fn has_another_in_its_place(&self, spot: &Spot, right: &[u64], news: &[&SeenLine]) -> bool {
        let held_at = |difference: i64| -> Vec<u64> {
            let values = news.iter().flat_map(|line| &line.values);
            let follows =
                |place| self.places.get(&place).is_some_and(|track: &Track| track.follows_at(difference));
            values.filter(|value| follows(value.place)).filter_map(|value| value.whole()).collect()
        };
        let differences: Vec<i64> = right.iter().map(|number| *number as i64 - spot.number as i64).collect();
        let own: Vec<u64> = differences.iter().flat_map(|difference| held_at(*difference)).collect();
        if !own.is_empty() {
            return !own.iter().any(|number| right.contains(number));
        }
        // The last words count along, one off. That the right number is in a line of every turn does not mend it.
        let is_told = news.iter().any(|line| line.numbers.iter().any(|number| right.contains(number)));
        let mut off = (-2..=1).filter(|difference| !differences.contains(difference));
        let is_stuck = || news.iter().any(|line| known_labels::states_another(line, spot.quantity, right));
        spot.screen.ask.is_none() && !is_told && (off.any(|it| !held_at(it).is_empty()) || is_stuck())
    }
}
