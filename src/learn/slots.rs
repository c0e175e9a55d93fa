//! What holds of each value of each message, across all the solution's plays.

use super::record::Sample;
use crate::expect::{Line, Play, Screen, Shown};
use crate::judge::screens::pieces::{self, Number};
use crate::value::Value;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A message, and which of its values.
pub type Key = (String, usize);

pub fn key(line: &Line, shown: &Shown) -> Key {
    (line.message.clone(), shown.slot)
}

/// Where a value may come from unchanged.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// The last line that was typed at this ask.
    Typed(String),
    /// The last line of all.
    Latest,
    Argument(usize),
}

#[derive(Default)]
pub struct Slot {
    pub texts: FxHashSet<String>,
    /// For the news of each screen that it is on, its texts and how often it was there.
    pub by_news: FxHashMap<String, (FxHashSet<String>, usize)>,
    /// Its message has stood twice on one screen, as the entries of a menu do.
    pub has_company: bool,
    /// The inputs that it has repeated every time.
    pub echoes: Option<Vec<Input>>,
    /// How often it was one more than the last time, and whether it ever did more than count.
    counted: usize,
    has_jumped: bool,
    /// Its different columns, where it stands in rows.
    columns: FxHashSet<Vec<String>>,
    rises: usize,
    falls: usize,
}

impl Slot {
    /// It numbers turns or rows.
    pub fn is_counter(&self) -> bool {
        self.counted > 1 && !self.has_jumped
    }

    pub fn is_in_rows(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn is_sorted(&self) -> bool {
        self.columns.len() > 2 && self.rises.min(self.falls) == 0 && self.rises.max(self.falls) > 5
    }

    fn note_column(&mut self, column: &[&Shown]) {
        if !self.columns.insert(column.iter().map(|shown| shown.text.clone()).collect()) {
            return;
        }
        for pair in column.windows(2).filter(|pair| have_same_case(pair[0], pair[1])) {
            let order = match (pair[0].number, pair[1].number) {
                (Some(a), Some(b)) => a.0.total_cmp(&b.0),
                _ => pair[0].text.to_lowercase().cmp(&pair[1].text.to_lowercase()),
            };
            self.rises += usize::from(order == Ordering::Less);
            self.falls += usize::from(order == Ordering::Greater);
        }
    }
}

/// Right programs differ in where they sort capitals.
pub fn have_same_case(a: &Shown, b: &Shown) -> bool {
    a.text.starts_with(char::is_uppercase) == b.text.starts_with(char::is_uppercase)
}

pub fn news_of(screen: &Screen) -> String {
    format!("{:?}", screen.news())
}

pub fn learn(samples: &[Sample], plays: &[Play]) -> FxHashMap<Key, Slot> {
    let mut slots: FxHashMap<Key, Slot> = FxHashMap::default();
    for (sample, play) in samples.iter().zip(plays) {
        let mut inputs: BTreeMap<Input, String> = BTreeMap::new();
        for (place, argument) in sample.arguments.iter().enumerate() {
            if matches!(argument, Value::Str(_) | Value::Int(_) | Value::Float(_)) {
                inputs.insert(Input::Argument(place), argument.to_string());
            }
        }
        let mut last: FxHashMap<Key, f64> = FxHashMap::default();
        // One `print` may have several messages, as "Day 2 is sunny" has.
        let mut last_printed: FxHashMap<(usize, usize), f64> = FxHashMap::default();
        for (at, screen) in play.screens.iter().enumerate() {
            if at > 0 {
                let ask = first_ask(sample, at - 1);
                inputs.insert(Input::Typed(ask), play.typed[at - 1].line.clone());
                inputs.insert(Input::Latest, play.typed[at - 1].line.clone());
            }
            if sample.play.screens[at].is_refusal {
                continue;
            }
            let news = news_of(screen);
            for (line, shown) in screen.lines_and_values() {
                let slot = slots.entry(key(line, shown)).or_default();
                slot.texts.insert(shown.text.clone());
                slot.has_company |=
                    screen.lines.iter().filter(|other| other.message == line.message).count() > 1;
                let (texts, count) = slot.by_news.entry(news.clone()).or_default();
                texts.insert(shown.text.clone());
                *count += 1;
                let echoes = slot.echoes.get_or_insert_with(|| inputs.keys().cloned().collect());
                echoes.retain(|input| inputs.get(input).is_some_and(|text| holds(text, shown)));
                let number = shown.number.map_or(f64::NAN, |number| number.0);
                let earlier = [
                    last.insert(key(line, shown), number),
                    last_printed.insert((line.source_line, shown.slot), number),
                ];
                let is_next = earlier.contains(&Some(number - 1.0));
                slot.counted += usize::from(is_next && number > 1.0);
                slot.has_jumped |= !is_next && number != 0.0 && number != 1.0;
            }
            note_rows(screen, &mut slots);
        }
    }
    slots
}

/// The ask on screen `at`. One that only asks again after a refusal counts as the ask before it.
fn first_ask(sample: &Sample, at: usize) -> String {
    let first = sample.play.screens[..=at].iter().rfind(|screen| !screen.is_refusal);
    first.and_then(|screen| screen.ask.clone()).unwrap_or_default()
}

fn holds(text: &str, shown: &Shown) -> bool {
    let Some((value, decimals)) = shown.number else {
        let text = text.to_lowercase();
        let is_spelled = !shown.row.is_empty() && text.contains(&shown.row.to_lowercase());
        return is_spelled || pieces::words(&text).any(|word| word == shown.text.to_lowercase());
    };
    // An echo with decimals may be rounded.
    let slack = if decimals > 0 { 0.501 * 0.1f64.powi(decimals) } else { 0.0 };
    let is_it = |piece: &pieces::Piece| {
        Number::parse(&piece.text).is_some_and(|it| (it.value - value).abs() <= slack)
    };
    (shown.row.len() > 2 && text.contains(&shown.row))
        || pieces::cut(text, |_| false).pieces.iter().any(is_it)
}

/// Rows are lines of one message from one `print`, one after the other.
fn note_rows(screen: &Screen, slots: &mut FxHashMap<Key, Slot>) {
    let are_alike = |a: &Line, b: &Line| a.message == b.message && a.source_line == b.source_line;
    for rows in screen.lines.chunk_by(are_alike).filter(|rows| rows.len() > 1) {
        let mut columns: BTreeMap<Key, Vec<&Shown>> = BTreeMap::new();
        for line in rows {
            // Of a name in several words, the first decides its place.
            for cell in line.values.chunk_by(|a, b| a.slot == b.slot) {
                columns.entry(key(line, &cell[0])).or_default().push(&cell[0]);
            }
        }
        for (key, column) in columns {
            slots.entry(key).or_default().note_column(&column);
        }
    }
}
