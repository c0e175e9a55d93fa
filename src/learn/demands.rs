//! Decides what a program has to show. The solution shows more than its handout asks, so whatever a player
//! knows already is left free: an echo, a menu, a score that has not changed.

use super::slots::{self, Input, Key, Slot, key};
use super::{Choices, record::Sample, wording::Sources};
use crate::expect::{Form, Line, Play, Role, Screen, Shown};
use crate::judge::screens::pieces;
use rustc_hash::{FxHashMap, FxHashSet};

/// A row of one of these is a frame or a filler, whatever its length.
const FRAMES: [&str; 7] = ["--", "==", "__", "..", "~~", "\u{2500}\u{2500}", "\u{2550}\u{2550}"];

#[derive(Default)]
pub struct Demands {
    choices: Choices,
    /// For each ask, the lines of the solution that print one message before it whatever has happened.
    statuses: FxHashSet<(String, usize)>,
    /// The lines that every game opens with.
    opening: FxHashSet<String>,
    slots: FxHashMap<Key, Slot>,
    /// The texts of each slot of each line of the solution.
    by_source: FxHashMap<(usize, usize), FxHashSet<String>>,
    written_numbers: Vec<f64>,
    /// Something is shown besides counters and arguments.
    has_results: bool,
}

impl Demands {
    pub(super) fn learn(
        samples: &[Sample],
        mut plays: Vec<Play>,
        sources: &Sources,
        choices: &Choices,
    ) -> Demands {
        let mut demands = Demands {
            choices: choices.clone(),
            statuses: statuses(samples, &plays),
            opening: opening(&plays),
            written_numbers: sources.numbers.clone(),
            ..Demands::default()
        };
        for (sample, play) in samples.iter().zip(&mut plays) {
            demands.give_roles(sample, play);
        }
        demands.slots = slots::learn(samples, &plays);
        let values = || plays.iter().flat_map(|play| &play.screens).flat_map(Screen::lines_and_values);
        for (line, shown) in values() {
            demands.by_source.entry((line.source_line, shown.slot)).or_default().insert(shown.text.clone());
        }
        demands.has_results = true;
        demands.has_results = values().any(|(line, shown)| !demands.is_optional(line, shown));
        demands
    }

    pub(super) fn mark(&self, sample: &Sample, play: &mut Play) {
        self.give_roles(sample, play);
        let typed: FxHashSet<String> =
            play.typed.iter().filter(|it| !it.is_keyword).flat_map(|it| pieces::words(&it.line)).collect();
        // What each message has shown the last time.
        let mut known: FxHashMap<Key, Vec<String>> = FxHashMap::default();
        let mut earlier = vec![];
        for (at, screen) in play.screens.iter_mut().enumerate() {
            let (before, news) = (screen.clone(), slots::news_of(screen));
            let mut now: FxHashMap<Key, Vec<String>> = FxHashMap::default();
            for (line, marked) in before.lines.iter().zip(&mut screen.lines) {
                let dealt_before = if before.draws.is_empty() { 0 } else { dealt_before(line, &earlier) };
                for (place, shown) in marked.values.iter_mut().enumerate() {
                    let (key, unknown) = (key(line, shown), Slot::default());
                    let slot = self.slots.get(&key).unwrap_or(&unknown);
                    shown.is_optional = self.is_optional(line, shown);
                    shown.is_in_rows = slot.is_in_rows() && !shown.form.is_board();
                    shown.is_sorted = slot.is_sorted() && decides_order(&before, line, place);
                    shown.may_be_one_less = is_named(line, &self.choices.counts_from_zero);
                    let is_standing = line.role == Role::Status || shown.form.is_board();
                    let is_unchanged =
                        known.get(&key).map_or(slot.texts.len() == 1, |it| it.contains(&shown.text));
                    let is_players_word = typed.contains(&shown.text.to_lowercase())
                        && shown.form == Form::Word
                        && (shown.text.len() == 1 || (!shown.is_in_rows && before.ask.is_some()));
                    shown.is_stale = sample.play.screens[at].is_refusal
                        || line.role == Role::Prompt
                        || (is_standing && is_unchanged)
                        || (at == 0 && before.ask.is_some() && self.opening.contains(&line.text))
                        || is_players_word
                        || place < dealt_before
                        || follows_from_news(slot, &news);
                    now.entry(key).or_default().push(shown.text.clone());
                }
            }
            known.extend(now);
            earlier = before.lines;
        }
    }

    fn give_roles(&self, sample: &Sample, play: &mut Play) {
        for (at, screen) in play.screens.iter_mut().enumerate() {
            let record = &sample.play.screens[at];
            for line in &mut screen.lines {
                let is_status = |ask: &String| self.statuses.contains(&(ask.clone(), line.source_line));
                line.role = match line.role {
                    _ if is_named(line, &self.choices.optional) => Role::Optional,
                    Role::Prompt => Role::Prompt,
                    _ if screen.ask.as_ref().is_some_and(is_status) => Role::Status,
                    _ if record.is_refusal => Role::Complaint,
                    _ => Role::News,
                };
            }
            // The complaint may be the prompt of a second ask: "Invalid. Try again: ".
            let is_second_ask =
                record.is_refusal && !self.statuses.iter().any(|it| Some(&it.0) == screen.ask.as_ref());
            if is_second_ask && !screen.is_complaint() {
                let prompts = screen.lines.iter_mut().filter(|line| line.role == Role::Prompt);
                prompts.for_each(|line| line.role = Role::Complaint);
            }
        }
    }

    fn is_optional(&self, line: &Line, shown: &Shown) -> bool {
        let Some(slot) = self.slots.get(&key(line, shown)) else { return true };
        // A number in a fixed text is wording, unless it is all that tells several results apart: "quadrant 3".
        let names_a_result = line.is_news() && slot.texts.len() > 2 && !slot.has_company;
        if (shown.is_optional && !names_a_result) || matches!(line.role, Role::Optional | Role::Complaint) {
            return true;
        }
        let at_source = self.by_source.get(&(line.source_line, shown.slot));
        let varies = slot.texts.len() > 1 || at_source.is_some_and(|texts| texts.len() > 1);
        let echoes = slot.echoes.as_deref().unwrap_or_default();
        match shown.form {
            Form::Board | Form::Grid | Form::Pattern => false,
            Form::Bar => slot.texts.len() == 1 || FRAMES.iter().any(|frame| line.text.contains(frame)),
            _ if echoes.iter().any(|input| !matches!(input, Input::Argument(_))) => true,
            _ if !echoes.is_empty() || slot.is_counter() => self.has_results,
            _ => !varies && shown.number.is_some_and(|(value, _)| self.written_numbers.contains(&value)),
        }
    }
}

/// Whether one of the instructor's entries is a part of the line's text, or says `line N` of it.
fn is_named(line: &Line, entries: &[String]) -> bool {
    let (text, place) = (line.text.to_lowercase(), format!("line {}", line.source_line));
    let mut entries = entries.iter().map(|entry| entry.trim().to_lowercase());
    entries
        .any(|entry| entry == place || text.contains(&entry) || line.wording.to_lowercase().contains(&entry))
}

/// For a row that has grown since the last screen, as a hand of cards does: how many of its values were there.
fn dealt_before(line: &Line, earlier: &[Line]) -> usize {
    let first_row = |line: &Line| -> Vec<String> {
        let row = line.values.chunk_by(|a, b| a.labels == b.labels).next().unwrap_or_default();
        row.iter().map(|shown| shown.text.clone()).collect()
    };
    let Some(last) = earlier.iter().rfind(|other| other.message == line.message) else { return 0 };
    let (old, new) = (first_row(last), first_row(line));
    if new.len() > old.len() && new.starts_with(&old) { old.len() } else { 0 }
}

/// Whether a value is the first of its cell, and has the letter case of the first in its column.
fn decides_order(screen: &Screen, line: &Line, place: usize) -> bool {
    let shown = &line.values[place];
    let is_first = line.values[..place].iter().all(|earlier| earlier.slot != shown.slot);
    let top = screen.lines_and_values().find(|(other, it)| key(other, it) == key(line, shown));
    is_first && top.is_some_and(|(_, top)| slots::have_same_case(top, shown))
}

/// Whether the rest of the screen gives the value away, as "bust" does a roll of 1.
fn follows_from_news(slot: &Slot, news: &str) -> bool {
    slot.texts.len() > 1
        && slot.by_news.get(news).is_some_and(|(texts, count)| texts.len() == 1 && *count > 2)
}

fn statuses(samples: &[Sample], plays: &[Play]) -> FxHashSet<(String, usize)> {
    let mut screens: FxHashMap<&String, usize> = FxHashMap::default();
    let mut counts: FxHashMap<(&String, &String), usize> = FxHashMap::default();
    for (sample, play) in samples.iter().zip(plays) {
        for (record, screen) in sample.play.screens.iter().zip(&play.screens) {
            let (Some(ask), false) = (&screen.ask, record.is_refusal) else { continue };
            *screens.entry(ask).or_default() += 1;
            for message in screen.lines.iter().map(|line| &line.message).collect::<FxHashSet<_>>() {
                *counts.entry((ask, message)).or_default() += 1;
            }
        }
    }
    counts.retain(|(ask, _), count| *count * 10 >= screens[ask] * 9);
    let mut statuses = FxHashSet::default();
    for screen in plays.iter().flat_map(|play| &play.screens) {
        let Some(ask) = &screen.ask else { continue };
        let lines = screen.lines.iter().filter(|line| counts.contains_key(&(ask, &line.message)));
        statuses.extend(lines.map(|line| (ask.clone(), line.source_line)));
    }
    statuses
}

fn opening(plays: &[Play]) -> FxHashSet<String> {
    let lines =
        |play: &Play| play.screens[0].lines.iter().map(|line| line.text.clone()).collect::<FxHashSet<_>>();
    plays.iter().map(lines).reduce(|common, next| &common & &next).unwrap_or_default()
}
