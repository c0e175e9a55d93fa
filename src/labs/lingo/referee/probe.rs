//! Games that are played only to learn which secret a run picks.

use super::Umpire;
use crate::driver::Setup;
use crate::games::lingo::Word;
use crate::judge::bench::Bench;
use crate::judge::play::{Next, Screen};
use crate::labs::lingo::secret::{self, LIST_SIZE, PROBES};
use crate::labs::lingo::word;
use crate::transcript::Turn;
use anyhow::Result;

impl Umpire<'_> {
    /// The secret if it can be told, and the screens of a game that is given up after a few guesses.
    pub(super) fn probe(
        &mut self,
        bench: &mut Bench,
        start: &Setup,
        list: &[Word],
    ) -> Result<(Option<Word>, Vec<Screen>)> {
        let most = self.course.rules.turn_limit.map_or(usize::MAX, |limit| limit - 1);
        let probes: Vec<Word> = PROBES.map(word).into_iter().filter(|probe| list.contains(probe)).collect();
        let (guesses, setup) = (&probes[..most.min(probes.len())], self.setup(start, list));
        let lines = guesses.iter().map(Word::as_str).chain([&*self.course.rules.quit_word]);
        let screens = self.play(bench, &setup, &lines.map(Turn::typing).collect::<Vec<_>>(), true)?;
        let secret = match secret::infer(&self.reader, guesses, &screens, list, &self.others) {
            None if screens[0].read().is_some() => self.probe_first_lines(bench, &setup, &probes, list)?,
            // If a probe was the secret, the program may have played again, and shown its second game's secret.
            Some(shown) => match self.shown_at_once(bench, &setup, list)? {
                Some(first) if guesses.contains(&first) => Some(first),
                _ => Some(shown),
            },
            None => None,
        };
        Ok((secret, screens))
    }

    /// The secret that a game shows when it is given up before any guess.
    fn shown_at_once(&mut self, bench: &mut Bench, setup: &Setup, list: &[Word]) -> Result<Option<Word>> {
        let given_up = self.play(bench, setup, &[Turn::typing(&self.course.rules.quit_word)], true)?;
        Ok(secret::infer(&self.reader, &[], given_up.get(1..).unwrap_or_default(), list, &[]))
    }

    /// A game whose loop is broken may still answer its first line rightly, so each line gets a game of its own.
    fn probe_first_lines(
        &mut self,
        bench: &mut Bench,
        setup: &Setup,
        probes: &[Word],
        list: &[Word],
    ) -> Result<Option<Word>> {
        if let Some(secret) = self.shown_at_once(bench, setup, list)? {
            return Ok(Some(secret));
        }
        let mut turns = vec![];
        for &probe in probes {
            let screen = self.play(bench, setup, &[Turn::typing(probe.as_str())], false)?.into_iter().nth(1);
            // A hang that prints nothing is not worth waiting for again.
            let is_silent = |it: &Screen| matches!(it.next, Next::Fault(_)) && it.text.trim().is_empty();
            let Some(screen) = screen.filter(|screen| !is_silent(screen)) else { return Ok(None) };
            turns.push((probe, screen));
        }
        let fitting = |words: &[Word]| secret::fitting_all(&self.reader, &turns, words);
        match fitting(list).or_else(|| fitting(&self.others)) {
            None if turns.iter().all(|(_, screen)| screen.read().is_some()) => {
                self.try_words(bench, setup, list)
            }
            secret => Ok(secret),
        }
    }

    /// A game that shows nothing of its secret may still end on it.
    fn try_words(&mut self, bench: &mut Bench, setup: &Setup, list: &[Word]) -> Result<Option<Word>> {
        let turns: Vec<Turn> =
            list.iter().take(2 * LIST_SIZE).map(|word| Turn::typing(word.as_str())).collect();
        let screens = self.play(bench, setup, &turns, false)?;
        let Some(at) = screens.iter().skip(1).position(|screen| screen.next == Next::Ended) else {
            return Ok(None);
        };
        // It may also have run out of turns.
        let alone = self.play(bench, setup, &turns[at..=at], true)?;
        Ok(alone.get(1).is_some_and(|screen| screen.next == Next::Ended).then_some(list[at]))
    }
}
