//! Types lines into a program of Lingo, and learns from that which secret a run picks.

use super::edition::{Edition, word};
use super::secret::{self, LIST_SIZE, PROBES};
use crate::driver::{Place, Setup};
use crate::games::lingo::Word;
use crate::judge::questions::{Input, Questions, Typing};
use crate::judge::screens::marks::Layout;
use crate::judge::{Next, Output, Runner};
use anyhow::Result;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Prober<'a> {
    pub edition: &'a Edition,
    pub layout: Rc<Layout>,
    /// The student's name for `getGuess`.
    pub get_guess: String,
    /// Every word that a secret from outside the list might be.
    pub others: Vec<Word>,
    questions: Questions,
    /// For each read outside `getGuess`, whether it asks for a guess.
    asks_guess: BTreeMap<Option<Place>, bool>,
}

impl<'a> Prober<'a> {
    pub fn new(edition: &'a Edition) -> Prober<'a> {
        let (layout, get_guess, others, questions, asks_guess) = Default::default();
        Prober { edition, layout, get_guess, others, questions, asks_guess }
    }

    /// `start`, with `list` as the library's words.
    pub fn setup(&self, start: &Setup, list: &[Word]) -> Setup {
        Setup { script: self.edition.script(list), ..start.clone() }
    }

    pub fn is_games_ask(&self, output: &Output) -> bool {
        let read = output.read();
        read.is_some_and(|read| {
            read.is_inside(&self.get_guess) || self.asks_guess.get(&read.place) != Some(&false)
        })
    }

    /// Plays, and first finds out what any new read outside `getGuess` is for.
    pub fn play(
        &mut self,
        runner: &mut Runner,
        setup: &Setup,
        lines: &[&str],
        ends: bool,
    ) -> Result<Vec<Output>> {
        loop {
            let outputs = self.type_lines(runner, setup, lines, ends)?;
            let unknown = outputs.iter().enumerate().find_map(|(at, output)| {
                let read = output.read().filter(|read| !read.is_inside(&self.get_guess))?;
                (!self.asks_guess.contains_key(&read.place)).then(|| (at, read.place.clone()))
            });
            let Some((at, place)) = unknown else { return Ok(outputs) };
            let asks_guess = self.takes_guesses(runner, setup, &lines[..at], ends && at == lines.len())?;
            self.asks_guess.insert(place, asks_guess);
        }
    }

    fn type_lines(
        &mut self,
        runner: &mut Runner,
        setup: &Setup,
        lines: &[&str],
        ends: bool,
    ) -> Result<Vec<Output>> {
        let inputs: Vec<Input> = lines.iter().copied().map(Input::from).collect();
        let mut questions = std::mem::take(&mut self.questions);
        let is_games_ask = &|_, output: &Output| self.is_games_ask(output);
        let outputs = questions.play(runner, &Typing { setup, inputs: &inputs, ends, is_games_ask });
        self.questions = questions;
        outputs
    }

    /// A read asks for a guess if what follows depends on the word, beyond its echo, or if the quit word ends it.
    fn takes_guesses(
        &mut self,
        runner: &mut Runner,
        setup: &Setup,
        before: &[&str],
        is_over: bool,
    ) -> Result<bool> {
        let quit = &self.edition.rules.quit_word;
        let mut answer = |line: &str| -> Result<(String, bool)> {
            let outputs = self.type_lines(runner, setup, &[before, &[line]].concat(), false)?;
            let last = &outputs[outputs.len() - 1];
            Ok((last.text.to_lowercase().replace(line, ""), last.next == Next::Ended))
        };
        let first = answer(PROBES[0])?;
        for probe in &PROBES[1..] {
            if answer(probe)? != first {
                return Ok(true);
            }
        }
        Ok(!is_over && !first.1 && answer(quit)?.1)
    }

    /// The secret if it can be told, and the outputs of a game that is given up after a few guesses.
    pub fn probe(
        &mut self,
        runner: &mut Runner,
        start: &Setup,
        list: &[Word],
    ) -> Result<(Option<Word>, Vec<Output>)> {
        let rules = &self.edition.rules;
        let most = rules.turn_limit.map_or(usize::MAX, |limit| limit - 1);
        let probes: Vec<Word> = PROBES.map(word).into_iter().filter(|probe| list.contains(probe)).collect();
        let (guesses, setup) = (&probes[..most.min(probes.len())], self.setup(start, list));
        let lines: Vec<&str> = guesses.iter().map(Word::as_str).chain([&*rules.quit_word]).collect();
        let outputs = self.play(runner, &setup, &lines, true)?;
        let secret = match secret::infer(&self.layout, guesses, &outputs, list, &self.others) {
            None if outputs[0].read().is_some() => self.probe_first_lines(runner, &setup, &probes, list)?,
            // If a probe was the secret, the program may have played again, and shown its second game's secret.
            Some(shown) => match self.revealed(runner, &setup, &[], list)? {
                Some(first) if guesses.contains(&first) => Some(first),
                _ => Some(shown),
            },
            None => None,
        };
        Ok((secret, outputs))
    }

    /// The word of the list that a game shows when it is given up after `guesses`.
    pub fn revealed(
        &mut self,
        runner: &mut Runner,
        setup: &Setup,
        guesses: &[&str],
        list: &[Word],
    ) -> Result<Option<Word>> {
        let lines = [guesses, &[&self.edition.rules.quit_word]].concat();
        let outputs = self.play(runner, setup, &lines, true)?;
        let shown =
            secret::infer(&self.layout, &[], outputs.get(lines.len()..).unwrap_or_default(), list, &[]);
        Ok(shown.filter(|word| !guesses.contains(&word.as_str())))
    }

    /// A game whose loop is broken may still answer its first line rightly, so each line gets a game of its own.
    fn probe_first_lines(
        &mut self,
        runner: &mut Runner,
        setup: &Setup,
        probes: &[Word],
        list: &[Word],
    ) -> Result<Option<Word>> {
        if let Some(secret) = self.revealed(runner, setup, &[], list)? {
            return Ok(Some(secret));
        }
        let mut turns = vec![];
        for &probe in probes {
            let output = self.play(runner, setup, &[probe.as_str()], false)?.into_iter().nth(1);
            // A hang that prints nothing is not worth waiting for again.
            let is_silent = |it: &Output| it.fault().is_some() && it.text.trim().is_empty();
            let Some(output) = output.filter(|output| !is_silent(output)) else { return Ok(None) };
            turns.push((probe, output));
        }
        let fitting = |words: &[Word]| secret::fitting_all(&self.layout, &turns, words);
        match fitting(list).or_else(|| fitting(&self.others)) {
            None if turns.iter().all(|(_, output)| output.read().is_some()) => {
                self.try_words(runner, setup, list)
            }
            secret => Ok(secret),
        }
    }

    /// A game that shows nothing of its secret may still end on it.
    fn try_words(&mut self, runner: &mut Runner, setup: &Setup, list: &[Word]) -> Result<Option<Word>> {
        let lines: Vec<&str> = list.iter().take(2 * LIST_SIZE).map(Word::as_str).collect();
        let outputs = self.play(runner, setup, &lines, false)?;
        let Some(at) = outputs.iter().skip(1).position(|output| output.next == Next::Ended) else {
            return Ok(None);
        };
        // It may also have run out of turns.
        let alone = self.play(runner, setup, &lines[at..=at], true)?;
        Ok(alone.get(1).is_some_and(|output| output.next == Next::Ended).then_some(list[at]))
    }
}
