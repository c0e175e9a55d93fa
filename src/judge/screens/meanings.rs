//! Finds swapped messages: "you win" for a loss. This is the one check that reads words.

use super::pieces::{singular, words};
use super::seen::Seen;
use super::slots::Tally;
use super::{Comparison, Usual, about, quoted};
use crate::expect::{Line, Screen};
use crate::judge::sheet::Flaw;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const NEGATIONS: [&str; 5] = ["not", "t", "never", "no", "almost"];

#[derive(Clone, Copy, PartialEq)]
pub struct Meaning {
    pub name: &'static str,
    /// The meanings of one block exclude each other.
    block: usize,
}

/// Each phrase in the form of a message, longest first.
static PHRASES: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
    let mut phrases = vec![];
    for (block, text) in include_str!("meanings.txt").split("\n\n").enumerate().skip(1) {
        for (name, list) in text.lines().filter_map(|line| line.split_once(": ")) {
            for phrase in list.split(", ") {
                let message: String = words(phrase).map(|word| singular(&word) + " ").collect();
                phrases.push((format!(" {message}"), Meaning { name, block }));
            }
        }
    }
    phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    phrases
});

/// What a message plainly says.
pub fn of(message: &str) -> Vec<Meaning> {
    let mut rest = format!(" {message}");
    let mut found = vec![];
    for (phrase, meaning) in PHRASES.iter() {
        if let Some((before, after)) = rest.split_once(phrase) {
            let is_negated = NEGATIONS.contains(&before.rsplit(' ').next().unwrap_or_default());
            if meaning.name != "-" && !is_negated {
                found.push(*meaning);
            }
            rest = format!("{before} | {after}");
        }
    }
    found
}

/// The one thing that a line of the solution's says. A line that says two, as a score does, says nothing.
pub fn only_meaning(line: &Line) -> Option<Meaning> {
    let meanings = of(&line.message);
    meanings.first().copied().filter(|first| meanings.iter().all(|other| other == first))
}

pub fn are_opposite(a: &Line, b: &Line) -> bool {
    let meanings = only_meaning(a).zip(only_meaning(b));
    meanings.is_some_and(|(a, b)| a.block == b.block && a != b)
}

/// Whether they differ in one word, as "X wins" and "O wins" do.
fn are_a_pair(a: &Line, b: &Line) -> bool {
    let [a, b] = [a, b].map(|line| line.message.split_whitespace().collect::<Vec<_>>());
    a.len() == b.len() && a.len() > 1 && a.iter().zip(&b).filter(|(a, b)| a != b).count() == 1
}

/// One of the solution's messages.
struct Message {
    line: Line,
    meaning: Option<Meaning>,
    /// The messages that say the contrary.
    rivals: Vec<String>,
    /// How often the program says the same where the solution has this one.
    agrees: Tally,
    /// For each rival, how often the program says that in its place.
    contradicts: BTreeMap<String, Tally>,
}

pub struct Meanings {
    messages: BTreeMap<String, Message>,
    /// What each of the program's lines says, by its shape.
    said: FxHashMap<u64, Vec<Meaning>>,
}

impl Meanings {
    pub(super) fn learn(comparisons: &[Comparison], usual: &Usual) -> Meanings {
        let screens = || comparisons.iter().flat_map(Comparison::pairs);
        let mut meanings = Meanings { messages: BTreeMap::new(), said: FxHashMap::default() };
        let mut lines: BTreeMap<&String, &Line> = BTreeMap::new();
        for (_, screen, seen) in screens() {
            lines.extend(screen.lines.iter().filter(|it| it.is_news()).map(|it| (&it.message, it)));
            for line in &seen.lines {
                meanings.said.entry(line.shape).or_insert_with(|| of(&line.message));
            }
        }
        let known: Vec<_> = lines.values().take(200).map(|line| (*line, only_meaning(line))).collect();
        for &(line, meaning) in &known {
            let is_rival = |(other, theirs): &&(&Line, Option<Meaning>)| match meaning.zip(*theirs) {
                Some((ours, theirs)) => ours.block == theirs.block && ours != theirs,
                None => are_a_pair(line, other),
            };
            let rivals: Vec<_> = known.iter().filter(is_rival).map(|it| it.0.message.clone()).collect();
            if !rivals.is_empty() {
                let (agrees, contradicts) = Default::default();
                let message = Message { line: line.clone(), meaning, rivals, agrees, contradicts };
                meanings.messages.insert(line.message.clone(), message);
            }
        }
        for (_, screen, seen) in screens() {
            for line in &screen.lines {
                let Some((agrees, rivals)) = meanings.compare(line, screen, seen, usual) else { continue };
                let Some(message) = meanings.messages.get_mut(&line.message) else { continue };
                message.agrees.add(agrees);
                for rival in &message.rivals {
                    message.contradicts.entry(rival.clone()).or_default().add(rivals.contains(rival));
                }
            }
        }
        meanings
    }

    /// Whether the program says what `line` says and, if it does not, which of its rivals it says.
    fn compare(
        &self,
        line: &Line,
        screen: &Screen,
        seen: &Seen,
        usual: &Usual,
    ) -> Option<(bool, Vec<String>)> {
        let says = |message: &Message| {
            seen.lines.iter().filter(|line| !usual.has(screen, line.shape)).any(|line| {
                let has_words = format!(" {}", line.message).contains(&format!(" {}", message.line.message));
                let said = self.said.get(&line.shape).map_or(&[][..], Vec::as_slice);
                has_words || message.meaning.is_some_and(|meaning| said.contains(&meaning))
            })
        };
        let message = self.messages.get(&line.message)?;
        if says(message) {
            return Some((true, vec![]));
        }
        // The solution may say both on one screen: a round is lost, and the match is won.
        let is_meant = |rival: &Message| {
            let mut messages = screen.lines.iter().filter_map(|line| self.messages.get(&line.message));
            messages.any(|it| {
                it.line.message == rival.line.message || (it.meaning.is_some() && it.meaning == rival.meaning)
            })
        };
        let rivals = message.rivals.iter().filter_map(|rival| self.messages.get(rival));
        let said = rivals.filter(|rival| !is_meant(rival) && says(rival));
        Some((false, said.map(|rival| rival.line.message.clone()).collect()))
    }

    pub(super) fn judge(&self, screen: &Screen, seen: &Seen, usual: &Usual) -> Option<Flaw> {
        for line in &screen.lines {
            let Some((_, rivals)) = self.compare(line, screen, seen, usual) else { continue };
            let ours = &self.messages[&line.message];
            let mostly_says = |a: &Message, b: &Message| {
                a.contradicts.get(&b.line.message).is_some_and(|tally| tally.share() >= 0.5)
            };
            let mut doubt = None;
            for rival in rivals.iter().map(|rival| &self.messages[rival]) {
                let (said, right) =
                    (rival.meaning.map_or(quoted(&rival.line), |it| it.name.into()), quoted(line));
                let summary = format!("its message is the one for {said}, where the solution says {right}");
                let hint = "Check which message goes with which condition.";
                let is_plain = ours.meaning.is_some() && rival.meaning.is_some();
                let are_swapped = mostly_says(ours, rival) && mostly_says(rival, ours);
                if are_swapped || (is_plain && ours.agrees.share() >= 0.3) {
                    return Some(about(line, Flaw::new(summary).hint(hint)));
                } else if is_plain {
                    doubt = Some(about(line, Flaw::unread(summary).hint(hint)));
                }
            }
            if doubt.is_some() {
                return doubt;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::pieces::cut;
    use super::*;

    #[test]
    fn only_a_plain_phrase_has_a_meaning() {
        let names = |line| of(&cut(line, |_| false).message).iter().map(|it| it.name).collect::<Vec<_>>();
        assert_eq!(names("The computer wins!"), ["a loss"]);
        assert_eq!(names("That letter is not in the word."), ["a wrong answer"]);
        assert_eq!(names("\u{a1}Demasiado alto!"), ["too high"]);
        for line in ["You won't get it", "Not too high, I hope", "The correct answer was 4"] {
            assert!(names(line).is_empty(), "{line}");
        }
    }
}
