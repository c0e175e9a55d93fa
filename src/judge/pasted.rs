//! Reads a game that was copied from a terminal, in any program's wording.
//!
//! A program asks with the same few prompts again and again. A choice of prompts tells which lines were typed, and
//! the reference then says what each screen should show. The choice that fits the text best is taken.

use super::screens::{marks, meanings, pieces};
use super::{PastedGames, Reference, reading};
use crate::expect::{Play, Quantity, Wanted};
use crate::transcript::{Answer, MAX_TURNS, Transcript, Turn};
use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// Only this many of the likeliest prompts are tried, and this many answers with each choice of them.
const MOST_TRIED: usize = 30;
/// The most prompts that one game is taken to have.
const MOST_PROMPTS: usize = 5;

/// A line that may be a prompt and what was typed there.
struct Ask<'a> {
    line: usize,
    /// Without its numbers, but with the indent that sets an example apart.
    prompt: String,
    typed: &'a str,
    is_input: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Prompt<'a> {
    text: &'a str,
    /// How many different things were typed at it.
    inputs: usize,
}

impl Prompt<'_> {
    /// Any sentence may happen to end in something that could be typed.
    fn is_far_fetched(&self) -> bool {
        self.inputs == 1 && self.text.ends_with(|c: char| c.is_alphanumeric() || ",'\"-[(".contains(c))
    }
}

/// One way to read the text.
struct Reading {
    game: Transcript,
    doubts: Vec<String>,
    far_fetched_prompts: usize,
    /// How many of the values that the reference demands are shown, and how many are not.
    shown: usize,
    missing: usize,
    /// The ending presents the answer as a value, as in "it was WORD".
    is_named: bool,
}

impl Ask<'_> {
    fn is_at(&self, prompts: &[Prompt]) -> bool {
        prompts.iter().any(|prompt| prompt.text == self.prompt)
    }
}

impl Reading {
    /// The higher the better. A turn with a wrong value is worth as much as no turn.
    fn rank(&self) -> impl Ord + use<> {
        let fit = (self.game.turns.len() + self.shown) as isize - self.missing as isize;
        (
            Reverse(self.doubts.len()),
            Reverse(self.far_fetched_prompts),
            fit,
            Reverse(self.missing),
            self.is_named,
        )
    }
}

struct Text<'a> {
    reference: &'a dyn Reference,
    lab: &'a dyn PastedGames,
    lines: Vec<&'a str>,
    asks: Vec<Ask<'a>>,
}

/// Works out the transcript, or says why it cannot.
pub fn read(reference: &dyn Reference, text: &str) -> Result<Transcript> {
    let (lab, text) = (reference.pasted_games()?, reading::visible(text));
    let lines: Vec<&str> = text.lines().collect();
    let text = Text { reference, lab, asks: asks(lab, &lines), lines };
    let prompts = prompts(&text.asks);
    let usual = prompts.iter().filter(|prompt| prompt.inputs == prompts[0].inputs).take(MOST_PROMPTS);
    let readings = usual.map(|&prompt| text.search_from(prompt, &prompts));
    let Some(best) = readings.max_by_key(rank).transpose()? else {
        bail!("no line is a prompt with the game's input after it, so it shows no turn of the game");
    };
    match best.doubts.first() {
        Some(doubt) => bail!("{doubt}"),
        None => Ok(best.game),
    }
}

fn rank(reading: &Result<Reading>) -> Option<impl Ord + use<>> {
    reading.as_ref().ok().map(Reading::rank)
}

fn asks<'a>(lab: &dyn PastedGames, lines: &[&'a str]) -> Vec<Ask<'a>> {
    let mut asks: Vec<Ask> = vec![];
    for (index, line) in lines.iter().map(|line| line.trim_end()).enumerate() {
        let input = lab.input_in(line);
        let after_sign = || Some(line[line.rfind([':', '>', '?'])? + 1..].trim_start());
        let Some(typed) = input.or_else(after_sign) else { continue };
        let prompt = &line[..line.len() - typed.len()];
        // Where prompts are empty, a line that repeats the one before it is the program's answer to it.
        let repeats = |ask: &Ask| ask.line + 1 == index && ask.typed.eq_ignore_ascii_case(typed);
        if !(prompt.trim().is_empty() && asks.last().is_some_and(repeats)) {
            let indent = &prompt[..prompt.len() - prompt.trim_start().len()];
            let prompt = format!("{indent}{}", reading::shape(prompt));
            asks.push(Ask { line: index, prompt, typed, is_input: input.is_some() });
        }
    }
    asks
}

/// Each with its number of different inputs, the most first. A history only repeats earlier input, and is left out.
fn prompts<'a>(asks: &'a [Ask]) -> Vec<Prompt<'a>> {
    let (mut typed, mut with_new_input) = (FxHashSet::default(), FxHashSet::default());
    let mut inputs: IndexMap<&str, Vec<String>> = IndexMap::new();
    for ask in asks.iter().filter(|ask| ask.is_input) {
        inputs.entry(&ask.prompt).or_default().push(ask.typed.to_lowercase());
        if typed.insert(ask.typed.to_lowercase()) {
            with_new_input.insert(&*ask.prompt);
        }
    }
    inputs.retain(|text, inputs| inputs.len() == 1 || with_new_input.contains(text));
    let prompt =
        |(text, inputs): (_, Vec<String>)| Prompt { text, inputs: FxHashSet::from_iter(inputs).len() };
    let mut prompts: Vec<Prompt> = inputs.into_iter().map(prompt).collect();
    prompts.sort_by_key(|prompt| (Reverse(prompt.inputs), prompt.is_far_fetched()));
    prompts.truncate(MOST_TRIED);
    prompts
}

/// The letters at the end of a line.
pub fn last_word(line: &str) -> &str {
    &line[line.trim_end_matches(char::is_alphabetic).len()..]
}

impl Text<'_> {
    /// Adds or drops one prompt at a time, for as long as that gives a better reading.
    fn search_from(&self, usual: Prompt, all: &[Prompt]) -> Result<Reading> {
        let last_use = |prompts: &[Prompt]| self.asks.iter().rposition(|ask| ask.is_at(prompts));
        let (mut chosen, mut best) = (vec![usual], self.read_with(&[usual]));
        loop {
            let mut others = vec![];
            for changed in all {
                let is_kept = |prompt: &&Prompt| chosen.contains(prompt) != (*prompt == changed);
                let other: Vec<Prompt> = all.iter().filter(is_kept).copied().collect();
                // An example in the instructions may be dropped, but not the game itself.
                if other.len() <= MOST_PROMPTS && last_use(&other) >= last_use(&[usual]) {
                    others.push((self.read_with(&other), other));
                }
            }
            match others.into_iter().max_by_key(|(reading, _)| rank(reading)) {
                Some((reading, other)) if rank(&reading) > rank(&best) => (chosen, best) = (other, reading),
                _ => return best,
            }
        }
    }

    /// The best reading in which the lines with these prompts were typed.
    fn read_with(&self, prompts: &[Prompt]) -> Result<Reading> {
        let asks: Vec<&Ask> = self.asks.iter().filter(|ask| ask.is_at(prompts)).collect();
        ensure!(asks.len() <= MAX_TURNS, "it has over {MAX_TURNS} typed lines");
        let printed = |from: usize, next: Option<&&Ask>| {
            let Some(next) = next else { return self.lines[from..].join("\n") };
            let text = self.lines[from..=next.line].join("\n");
            text[..text.trim_end().len() - next.typed.len()].to_string()
        };
        let opening = printed(0, asks.first());
        let mut turns = vec![];
        for (at, ask) in asks.iter().enumerate() {
            let shown = printed(ask.line + 1, asks.get(at + 1));
            turns.push(Turn { shown, line: ask.line + 1, ..Turn::typing(ask.typed) });
        }
        let mut readings = vec![];
        for answer in self.lab.answers(&opening, &turns)?.into_iter().take(MOST_TRIED) {
            let game = Transcript { opening: opening.clone(), ..Transcript::new(answer, turns.clone()) };
            readings.push(self.assess(game, prompts)?);
        }
        readings.sort_by_key(Reading::rank);
        let mut best = readings.pop().expect("a lab fails if it has no answer");
        if readings.last().is_some_and(|second| second.rank() == best.rank()) {
            best.doubts.push(unsettled(&best.game.answer));
        }
        Ok(best)
    }

    fn assess(&self, mut game: Transcript, prompts: &[Prompt]) -> Result<Reading> {
        let mut doubts = self.lab.complete(&mut game);
        let play = self.reference.play_of(&game)?;
        if play.ends() {
            doubts.extend(game.turns.get(play.typed.len()).map(goes_on_after_the_end));
        }
        let demanded = demanded_values(&play, &game);
        let count = |is_shown: bool| demanded.iter().filter(|it| it.1 == is_shown).count();
        let ending = game.turns.last().map_or("", |turn| &turn.shown);
        let is_named = play.secret.as_ref().is_some_and(|secret| is_set_off(ending, &secret.text));

        // A wrong answer would make right screens look wrong, so something has to speak for it.
        let has_puzzle = demanded.iter().any(|it| matches!(it, (Wanted::Puzzle(_), true)));
        let marks = |is_shown: bool| {
            demanded.iter().filter(|it| matches!(it.0, Wanted::Marks(_)) && it.1 == is_shown).count()
        };
        let is_typed = game
            .turns
            .last()
            .zip(play.secret.as_ref())
            .is_some_and(|(last, secret)| last.typed == secret.text);
        let is_won = is_typed && (count(false) == 0 || tells_of_a_win(ending));
        if !(is_named || is_won || has_puzzle || marks(true) >= marks(false).max(1)) {
            doubts.push(unsettled(&game.answer));
        }
        let far_fetched_prompts = prompts.iter().filter(|prompt| prompt.is_far_fetched()).count();
        Ok(Reading { shown: count(true), missing: count(false), is_named, doubts, far_fetched_prompts, game })
    }
}

/// Each value that the reference demands, and whether it is anywhere on its screen.
fn demanded_values<'a>(play: &'a Play, game: &Transcript) -> Vec<(&'a Wanted, bool)> {
    let texts = [&game.opening].into_iter().chain(game.turns.iter().map(|turn| &turn.shown));
    let mut values = vec![];
    for (screen, text) in play.screens.iter().zip(texts) {
        for demand in screen.demands() {
            let is_shown = match &demand.wanted {
                Wanted::Number(Quantity::TurnsFromZeroOrOne, turns) => {
                    reading::numbers(text).iter().any(|number| (*turns - 1..=*turns).contains(number))
                }
                Wanted::Number(_, number) => reading::numbers(text).contains(number),
                Wanted::Text(wanted) => reading::mentions(text, wanted) > 0,
                Wanted::Puzzle(puzzle) => marks::shows_puzzle(text, puzzle),
                Wanted::Marks(row) => marks::Layout::default().count(text, row) > 0,
                Wanted::NoMarks(_) | Wanted::Message | Wanted::Meaning => continue,
            };
            values.push((&demand.wanted, is_shown));
        }
    }
    values
}

pub fn goes_on_after_the_end(turn: &Turn) -> String {
    format!(
        "line {}: the text goes on after a game has ended, so it may hold more than one; paste just one",
        turn.line
    )
}

pub fn unsettled(answer: &Answer) -> String {
    format!(
        "the text does not settle what the {} was; paste the whole game, or write it as a transcript",
        answer.noun()
    )
}

pub fn tells_of_a_win(text: &str) -> bool {
    let says_so = |line: &str| {
        meanings::of(&pieces::cut(line, |_| false).message).iter().any(|it| it.name == meanings::WIN)
    };
    text.to_lowercase().contains("congrat") || text.lines().any(says_so)
}

fn is_set_off(text: &str, answer: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.match_indices(answer).any(|(at, _)| {
        let before = text[..at].trim_end_matches(|c: char| !c.is_alphanumeric() && c != ':');
        [" was", " is", ":"].iter().any(|lead| before.ends_with(lead))
    })
}
