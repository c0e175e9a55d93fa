//! Finds swapped messages: "you win" for a loss. This is the one check that reads words.

use super::Comparison;
use super::comparison::quoted;
use super::pieces;
use super::seen::Seen;
use super::slots::Tally;
use super::usual::Usual;
use crate::expect::{Line, Rule, Screen};
use crate::judge::Flaw;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const NEGATIONS: [&str; 5] = ["not", "t", "never", "no", "almost"];

pub const WIN: &str = "a win";
/// Whoever says the first of a pair says the second too.
const IMPLIED: [(&str, &str); 2] = [(WIN, "a right answer"), ("a loss", "a wrong answer")];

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
                let message = pieces::cut(&phrase.replace('#', "0"), |_| false).message;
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
        // `contains` is much quicker than a search that fails.
        if !rest.contains(phrase) {
            continue;
        }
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

pub fn is_a_win(screen: &Screen) -> bool {
    screen.lines.iter().any(|line| line.is_news() && only_meaning(line).is_some_and(|it| it.name == WIN))
}

pub fn are_opposite(a: &Line, b: &Line) -> bool {
    let meanings = only_meaning(a).zip(only_meaning(b));
    meanings.is_some_and(|(a, b)| a.block == b.block && a != b)
}

/// If they differ in one word, as "Player X wins" and "Player O wins" do: `a` from that word on.
fn telling_words<'a>(a: &'a Line, b: &Line) -> Option<Vec<&'a str>> {
    let ours: Vec<&str> = a.message.split_whitespace().collect();
    let theirs: Vec<&str> = b.message.split_whitespace().collect();
    if ours.len() != theirs.len() || ours.len() < 2 {
        return None;
    }
    let differing: Vec<usize> = (0..ours.len()).filter(|&at| ours[at] != theirs[at]).collect();
    let [at] = differing[..] else { return None };
    Some(ours[at.min(ours.len() - 2)..].to_vec())
}

fn implies(said: Meaning, meant: Meaning) -> bool {
    said == meant || IMPLIED.contains(&(said.name, meant.name))
}

fn has_phrase(message: &str, phrase: &str) -> bool {
    let mut starts = message.match_indices(' ').map(|(at, _)| at + 1);
    message.starts_with(phrase) || starts.any(|start| message[start..].starts_with(phrase))
}

/// One of the solution's messages.
struct Message {
    line: Line,
    meaning: Option<Meaning>,
    /// The part of it that a program's line must have to say the same in the same words.
    phrase: String,
    /// The messages that say the contrary.
    rivals: Vec<String>,
    /// How often the program says the same where the solution has this one.
    agrees: Tally,
    /// For each rival, how often the program says that in its place.
    contradicts: BTreeMap<String, Tally>,
    /// The shapes of the program's lines that say it there, with a number.
    own_lines: FxHashSet<u64>,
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
                // A program that keeps the handout's wording can swap any two messages.
                None if meaning.is_none() && theirs.is_none() => line.message != other.message,
                None => telling_words(line, other).is_some(),
            };
            let rivals: Vec<_> = known.iter().filter(is_rival).map(|it| it.0.message.clone()).collect();
            if !rivals.is_empty() {
                let (agrees, contradicts, own_lines) = Default::default();
                let words = known.iter().filter(is_rival).filter_map(|other| telling_words(line, other.0));
                let phrase = words.max_by_key(Vec::len).map_or(line.message.clone(), |it| it.join(" ") + " ");
                let message =
                    Message { line: line.clone(), meaning, phrase, rivals, agrees, contradicts, own_lines };
                meanings.messages.insert(line.message.clone(), message);
            }
        }
        for (_, screen, seen) in screens() {
            for line in &screen.lines {
                let Some((agrees, rivals)) = meanings.compare(line, screen, seen, usual) else { continue };
                let Some(message) = meanings.messages.get_mut(&line.message) else { continue };
                message.agrees.add(agrees);
                let says_it = |shape| message.meaning.is_some_and(|it| meanings.said[&shape].contains(&it));
                let own = seen.lines.iter().filter(|it| says_it(it.shape) && !it.numbers.is_empty());
                message.own_lines.extend(own.map(|it| it.shape).collect::<Vec<_>>());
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
                // One word such as "correct" also comes in passing, which only the list of phrases can tell.
                let is_phrase = message.meaning.is_none() || message.phrase.trim().contains(' ');
                let has_words =
                    screen.rules.is_none() && is_phrase && has_phrase(&line.message, &message.phrase);
                let said = self.said.get(&line.shape).map_or(&[][..], Vec::as_slice);
                has_words
                    || message.meaning.is_some_and(|ours| said.iter().any(|theirs| implies(*theirs, ours)))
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

    /// A line of the reference's in whose place the program says the contrary, that contrary, and how sure it is.
    fn contradiction<'a>(
        &self,
        screen: &'a Screen,
        seen: &Seen,
        usual: &Usual,
    ) -> Option<(&'a Line, &Message, Proof)> {
        let mostly_says = |a: &Message, b: &Message| {
            a.contradicts.get(&b.line.message).is_some_and(|tally| tally.share() >= 0.5)
        };
        let mut found = vec![];
        for line in &screen.lines {
            let Some((_, rivals)) = self.compare(line, screen, seen, usual) else { continue };
            let ours = &self.messages[&line.message];
            for rival in rivals.iter().map(|rival| &self.messages[rival]) {
                if mostly_says(ours, rival) && mostly_says(rival, ours) {
                    found.push((line, rival, Proof::Swapped));
                } else if ours.meaning.is_some() && rival.meaning.is_some() {
                    found.push((
                        line,
                        rival,
                        if ours.agrees.share() >= 0.3 { Proof::Slip } else { Proof::OneSided },
                    ));
                }
            }
        }
        found.into_iter().min_by_key(|(_, _, proof)| *proof)
    }

    /// For a solution that says "you win" and has no plain message for a loss: whether the program says a loss here.
    fn contrary_without_rival<'a>(
        &self,
        screen: &'a Screen,
        seen: &Seen,
        usual: &Usual,
    ) -> Option<(&'a Line, Meaning)> {
        let shapes = seen.shapes().filter(|&shape| !usual.has(screen, shape));
        let said: Vec<Meaning> = shapes.flat_map(|shape| self.said.get(&shape)).flatten().copied().collect();
        if said.is_empty() || screen.ask.is_some() {
            return None;
        }
        let [line] = screen.lines.iter().filter(|line| line.is_news()).collect::<Vec<_>>()[..] else {
            return None;
        };
        let ours = only_meaning(line)?;
        if self.messages.contains_key(&line.message) || said.iter().any(|theirs| implies(*theirs, ours)) {
            return None;
        }
        Some((line, said.into_iter().find(|theirs| theirs.block == ours.block)?))
    }

    /// For a screen without a handout's rules. Gives the solution's line too.
    pub(super) fn judge<'a>(
        &self,
        screen: &'a Screen,
        seen: &Seen,
        usual: &Usual,
    ) -> Option<(&'a Line, Flaw)> {
        let (line, said, proof) = match self.contradiction(screen, seen, usual) {
            Some((line, rival, proof)) => {
                (line, rival.meaning.map_or(quoted(&rival.line), |it| it.name.into()), proof)
            }
            None => {
                let (line, meaning) = self.contrary_without_rival(screen, seen, usual)?;
                (line, meaning.name.into(), Proof::OneSided)
            }
        };
        let summary = format!("its message is the one for {said}, where the solution says {}", quoted(line));
        let flaw = if proof == Proof::OneSided { Flaw::unread(summary) } else { Flaw::new(summary) };
        Some((line, flaw.hint("Check which message goes with which condition.")))
    }

    pub(super) fn hold_to_rule(
        &self,
        screen: &Screen,
        seen: &Seen,
        usual: &Usual,
        rule: Rule,
    ) -> Option<Flaw> {
        // "You won in 7 turns" is no joke if it is the very line that the program has for a win.
        let ours = screen.lines.iter().filter_map(|line| self.messages.get(&line.message));
        let mut rivals =
            ours.flat_map(|message| &message.rivals).filter_map(|rival| self.messages.get(rival));
        let is_borrowed = |rival: &Message| {
            rival.meaning.is_some_and(|it| it.name == WIN)
                && seen.shapes().any(|it| rival.own_lines.contains(&it))
        };
        if rivals.any(is_borrowed) {
            return Some(rule.into());
        }
        match self.contradiction(screen, seen, usual)? {
            (_, _, Proof::Swapped) => Some(rule.into()),
            (_, rival, _) => {
                let summary = format!("a message here reads like the one for {}", rival.meaning?.name);
                Some(Flaw {
                    follows_from: rule.follows.into_iter().collect(),
                    ..Flaw::unread(summary).hint(rule.hint)
                })
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// Each of two messages mostly stands in the other's place.
    Swapped,
    /// Elsewhere the program has the right message on this occasion.
    Slip,
    /// It may be a joke.
    OneSided,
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
        for line in
            ["You won't get it", "Not too high, I hope", "The correct answer was 4", "The player won nothing"]
        {
            assert!(names(line).is_empty(), "{line}");
        }
    }
}
