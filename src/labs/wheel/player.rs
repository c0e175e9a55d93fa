//! Has a program play Wheel of Fortune: the library gives it the phrase and each spin.

use super::edition::{Edition, phrase_of};
use super::screens::{self, ASKS, HIDDEN};
use crate::driver::{Script, Setup, Value};
use crate::games::wheel::{self, Ask, Spin, puzzle};
use crate::judge::questions::{Input, Questions, Typing};
use crate::judge::screens::{Reader, marks};
use crate::judge::{Attempt, Flaw, Game, Judgement, Output, Played, Player, Runner, Survey};
use crate::transcript::{Answer, Transcript, Turn};
use anyhow::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// Phrases with different puzzles, for a program that asks the library for more than one.
const CHOICES: [&str; 4] = ["well, that's one", "two's company!", "a three-ring circus?", "four: no more"];

pub struct WheelPlayer<'a> {
    edition: &'a Edition,
    questions: Questions,
    /// The function that makes each of the game's asks.
    askers: [String; 3],
    /// Which of its calls of `choose_phrase()` the program plays with.
    chosen: usize,
}

impl<'a> WheelPlayer<'a> {
    pub fn new(edition: &'a Edition) -> WheelPlayer<'a> {
        WheelPlayer { edition, questions: Questions::default(), askers: Default::default(), chosen: 0 }
    }

    fn setup(&self, phrase: &str, seed: u64) -> Setup {
        let mut phrases = CHOICES;
        phrases[self.chosen] = phrase;
        let mut script = self.edition.script(Spin::Cash(self.edition.amount(0)));
        script.insert(self.edition.rubric.name("choose_phrase").into(), phrases.map(Value::chars).into());
        Setup { seed, script, ..Setup::default() }
    }

    fn ask_of(&self, output: &Output) -> Option<&'static str> {
        let read = output.read()?;
        Some(ASKS[self.askers.iter().position(|asker| read.is_inside(asker))?])
    }

    fn engine_ask(&self, game: &Transcript, typed: usize) -> Option<Ask> {
        let mut engine = wheel::Game::new(phrase_of(game).ok()?, self.edition.turn_limit);
        for turn in &game.turns[..typed] {
            engine.play(&turn.typed, || turn.spin.unwrap_or(Spin::Bankrupt));
        }
        engine.ask
    }

    fn is_ask_after(&self, game: &Transcript, typed: usize, output: &Output) -> bool {
        if self.ask_of(output).is_some() {
            return true;
        }
        // A program may also ask for a letter or the phrase by itself, but for a letter only once it has spun.
        let has_spun = output.library_calls.contains_key(self.edition.rubric.name("spin_wheel"));
        match self.engine_ask(game, typed) {
            Some(Ask::Letter { .. }) => has_spun || game.turns[typed - 1].spin.is_none(),
            ask => ask == Some(Ask::Phrase),
        }
    }
}

impl Player for WheelPlayer<'_> {
    fn survey(&mut self, runner: &mut Runner, _: &[Game], reader: &mut Reader) -> Result<Survey> {
        self.askers =
            ["menu", "ask_for_letter", "do_guess_puzzle"].map(|function| runner.name(function).into());
        let game = Transcript::new(Answer::Phrase(CHOICES[0].into()), vec![]);
        let play = screens::play_of(self.edition, &game)?;
        let Attempt { outputs, mut flow, .. } = self.play(runner, &Game::new(game.clone(), play), reader)?;
        // A test line that is left over may have drawn a phrase of its own, and the game's board comes last.
        let is_shown = |phrase: &&str| marks::shows_puzzle(&outputs[0].text, &puzzle(phrase, ""));
        self.chosen = CHOICES.iter().rposition(is_shown).unwrap_or(0);
        if flow.stopped_at.is_none() {
            flow = Judgement { reached: vec![HIDDEN], ..Judgement::default() };
        } else if let (Some(question), false) = (&outputs[0].question, runner.outline.uses(&self.askers[0])) {
            let flaw = Flaw::new("the game does not ask through the library's menu")
                .hint("Call menu() in every turn.");
            flow.breaches[0].flaw = flaw.at(question.place.clone());
        }
        Ok(Survey { opening: Played::new(&game, &outputs, flow), notes: vec![], is_always_the_same: false })
    }

    fn play(&mut self, runner: &mut Runner, game: &Game, reader: &Reader) -> Result<Attempt> {
        let (setup, play) = (self.setup(phrase_of(&game.transcript)?, runner.seed), &game.play);
        let mut inputs = vec![];
        for (line, rules) in play.lines().into_iter().zip(play.screens[1..].iter().flat_map(|it| &it.rules)) {
            inputs.push(Input { script: rules.script.clone(), ..Input::from(line) });
        }
        let mut questions = std::mem::take(&mut self.questions);
        let is_games_ask = &|typed, output: &Output| self.is_ask_after(&game.transcript, typed, output);
        let mut outputs = questions
            .play(runner, &Typing { setup: &setup, inputs: &inputs, ends: play.ends(), is_games_ask })?;
        self.questions = questions;
        for output in &mut outputs {
            output.ask = self.ask_of(output);
        }
        Ok(Attempt::new(game, outputs, reader))
    }

    fn new_game(&mut self, _: &mut Runner, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        let phrase = &self.edition.phrases[rng.random_range(0..self.edition.phrases.len())];
        Ok((self.setup(phrase, rng.random()), Transcript::new(Answer::Phrase(phrase.clone()), vec![])))
    }

    fn is_games_ask(&self, game: &Transcript, output: &Output) -> bool {
        self.is_ask_after(game, game.turns.len(), output)
    }

    fn turn(&self, game: &Transcript, line: &str, rng: &mut ChaCha8Rng) -> (Turn, Script) {
        if self.engine_ask(game, game.turns.len()) != Some(Ask::Choice) || line.trim() != "1" {
            return (Turn::typing(line), Script::new());
        }
        let spin = self.edition.wheel[rng.random_range(0..self.edition.wheel.len())];
        (Turn { spin: Some(spin), ..Turn::typing(line) }, self.edition.script(spin))
    }
}
