//! Might a screen that lacks a number say it in words? "No money" and "right away" do, and so may words that the
//! grader does not know.

use super::known_labels;
use super::seen::SeenLine;
use crate::expect::{Play, Quantity};
use crate::judge::reading;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

pub enum Reading {
    Said,
    /// It has words of its own, which may say the number.
    Unknown,
    Unsaid,
}

/// The words of the screens on which one number is due.
#[derive(Default)]
pub struct Words(Vec<Entry>);

struct Entry {
    number: u64,
    is_shown: bool,
    words: BTreeSet<String>,
    shapes: Vec<u64>,
}

/// The phrases of one list in `number_words.txt`.
fn phrases(list: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("number_words.txt").lines().filter_map(|line| line.split_once(": "));
    lines.filter(move |(name, _)| *name == list).flat_map(|(_, phrases)| phrases.split(", "))
}

fn says(line: &SeenLine, list: &str) -> bool {
    let text = line.text.to_lowercase();
    let words = format!(" {} ", text.split(|c: char| !c.is_alphabetic()).collect::<Vec<_>>().join(" "));
    phrases(list)
        .any(|phrase| words.contains(&format!(" {phrase} ")) || (!phrase.is_ascii() && text.contains(phrase)))
}

/// The words of some lines, apart from what was typed.
fn own_words(play: &Play, lines: &[&SeenLine]) -> BTreeSet<String> {
    let mut words: BTreeSet<String> = lines.iter().flat_map(|line| reading::vocabulary(&line.text)).collect();
    for typed in &play.typed {
        for word in reading::vocabulary(&typed.line) {
            words.remove(&word);
        }
    }
    words
}

impl Words {
    pub fn note(&mut self, play: &Play, lines: &[&SeenLine], number: u64, is_shown: bool) {
        let shapes = lines.iter().map(|line| line.shape).collect();
        self.0.push(Entry { number, is_shown, words: own_words(play, lines), shapes });
    }

    /// Whether screens that show their number, and one above 1, have different words.
    pub fn vary(&self) -> bool {
        let entries = self.0.iter().filter(|entry| entry.is_shown && entry.number > 1);
        let shapes = entries.map(|entry| entry.shapes.iter().collect::<BTreeSet<_>>());
        shapes.collect::<FxHashSet<_>>().len() > 1
    }

    pub fn reading(&self, play: &Play, lines: &[&SeenLine], (quantity, number): (Quantity, u64)) -> Reading {
        match (quantity, number) {
            (Quantity::Cash, 0) => self.reading_of_zero(lines),
            (Quantity::Cash | Quantity::Spin, _) => Reading::Unsaid,
            (_, 1) if lines.iter().any(|line| says(line, "one")) => Reading::Said,
            _ if self.are_its_own(own_words(play, lines), number) => Reading::Unknown,
            _ => Reading::Unsaid,
        }
    }

    /// Words cannot name a number if another number has the same ones, or has them all beside its digits.
    fn are_its_own(&self, words: BTreeSet<String>, number: u64) -> bool {
        let mut telling = words.clone();
        telling
            .retain(|word| word.contains(char::is_alphanumeric) && !phrases("praise").any(|it| it == word));
        let is_shared = |other: &Entry| {
            if other.is_shown { telling.is_subset(&other.words) } else { words == other.words }
        };
        let mut others = self.0.iter().filter(|other| other.number != number);
        !telling.is_empty() && !others.any(is_shared)
    }

    /// A "no" counts beside a word for money, or in a line that the program keeps for $0.
    fn reading_of_zero(&self, lines: &[&SeenLine]) -> Reading {
        let (zeros, others): (Vec<&Entry>, Vec<&Entry>) = self.0.iter().partition(|entry| entry.number == 0);
        let is_only_for_zero = |line: &SeenLine| {
            let is_always_there = zeros.iter().all(|entry| entry.shapes.contains(&line.shape));
            is_always_there && !others.iter().any(|entry| entry.shapes.contains(&line.shape))
        };
        let is_about_cash =
            |line: &SeenLine| known_labels::has_label(line, Quantity::Cash) || is_only_for_zero(line);
        if lines.iter().any(|line| says(line, "broke") || (says(line, "none") && is_about_cash(line))) {
            Reading::Said
        } else if lines.iter().any(|line| line.numbers.is_empty() && is_only_for_zero(line))
            && !others.is_empty()
        {
            Reading::Unknown
        } else {
            Reading::Unsaid
        }
    }
}
