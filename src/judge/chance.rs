//! The player for a lab whose chance is Python's own: it serves a program the draws that the solution made.

use super::manner::{self, Fitness, Manner};
use super::questions::{Input, Questions, Typing};
use super::screens::{HIDDEN, Reader};
use super::{Attempt, Flaw, Game, Judgement, Output, Played, Player, Runner, Survey, forbidden};
use crate::driver::{Drawn, Draws, Fit, Read, Setup};
use crate::expect::{Draw, Expectations, Play};
use crate::transcript::{Answer, Transcript, Turn};
use crate::value::shortened;
use anyhow::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A draw among fewer may just as well pick a remark.
const FEWEST_SECRETS: u64 = 10;

type Calls = BTreeSet<(String, usize)>;

pub struct ChancePlayer<'a> {
    lab: &'a str,
    expectations: &'a Expectations,
    /// The required functions that only draw.
    drawing: Vec<&'static str>,
    questions: Questions,
    /// The lines that read a line and throw it away.
    pauses: Vec<usize>,
    /// The calls that lead to the game's own asks, as the games that went right have shown them.
    asking_calls: Calls,
    manner: Manner,
    /// Why the program cannot be dealt the solution's games, if it cannot.
    other_chance: Option<Flaw>,
    /// The games of the survey, in that manner.
    attempts: Vec<Attempt>,
}

/// A play as a game to type, without its output.
pub fn transcript_of(lab: &str, play: &Play) -> Transcript {
    let turns = play.typed.iter().zip(&play.screens[1..]);
    let turns =
        turns.map(|(typed, screen)| Turn { draws: screen.draws.clone(), ..Turn::typing(&typed.line) });
    Transcript::new(Answer::Drawn { lab: lab.into(), draws: play.screens[0].draws.clone() }, turns.collect())
}

fn picks(outputs: &[Output]) -> Vec<Draw> {
    outputs.iter().flat_map(|output| &output.drew).map(|drawn| drawn.draw.clone()).collect()
}

/// Whether the program opens with one pick among many outcomes, where the solution draws each of their parts.
fn draws_at_one_go(attempt: &Attempt) -> bool {
    let (ours, theirs) = (&attempt.game.play.screens[0].draws, &attempt.outputs[0].drew);
    let is_larger =
        |drawn: &Drawn| drawn.fit == Fit::Unlike && ours.iter().all(|it| it.size < drawn.draw.size);
    theirs.len() < ours.iter().filter(|draw| !draw.spare).count() && theirs.iter().any(is_larger)
}

impl<'a> ChancePlayer<'a> {
    pub fn new(lab: &'a str, expectations: &'a Expectations, drawing: Vec<&'static str>) -> Self {
        let (questions, pauses, asking_calls, manner, other_chance, attempts) = Default::default();
        ChancePlayer {
            lab,
            expectations,
            drawing,
            questions,
            pauses,
            asking_calls,
            manner,
            other_chance,
            attempts,
        }
    }

    fn is_extra(&self, manner: &Manner, typed: usize, read: &Read) -> bool {
        let is_pause = read.place.as_ref().is_some_and(|(_, line)| self.pauses.contains(line));
        is_pause || (typed == 0 && manner.opening_questions.contains(&read.stack))
    }

    fn play_in(&mut self, manner: &Manner, runner: &mut Runner, play: &Play) -> Result<Vec<Output>> {
        let excused = runner.stand_ins().to_vec();
        if manner.stands_in {
            runner.use_stand_ins(&[&excused[..], &self.drawing].concat());
        }
        let setup = Setup { seed: runner.seed, draws: manner.draws(play, 0), ..Setup::default() };
        let input =
            |at: usize| Input { draws: manner.draws(play, at + 1), ..Input::from(&*play.typed[at].line) };
        let inputs: Vec<Input> = (0..play.typed.len()).map(input).collect();
        let mut questions = std::mem::take(&mut self.questions);
        let known = RefCell::new(self.asking_calls.clone());
        let is_games_ask = &|typed: usize, output: &Output| match output.read() {
            None => true,
            Some(read) if self.is_extra(manner, typed, read) => false,
            Some(read) if play.screens[typed].ask.is_none() => {
                read.stack.iter().all(|call| known.borrow().contains(call))
            }
            Some(read) => {
                known.borrow_mut().extend(read.stack.iter().cloned());
                true
            }
        };
        let outputs = questions
            .play(runner, &Typing { setup: &setup, inputs: &inputs, ends: play.ends(), is_games_ask });
        self.questions = questions;
        runner.use_stand_ins(&excused);
        outputs
    }

    /// Served draws differ wherever the solution's must, which would hide a program that lets them repeat.
    /// So one game that went right is played again, with its second pick the same as its first.
    fn repeated_pick(&mut self, runner: &mut Runner) -> Result<Option<Flaw>> {
        let takes_sample = |attempt: &&Attempt| {
            let second = attempt.game.play.screens[0].draws.get(1);
            second.is_some_and(|draw| draw.distinct) && attempt.comparison().misses() == 0
        };
        let Some(attempt) = self.attempts.iter().find(takes_sample) else { return Ok(None) };
        let usual = picks(&attempt.outputs).len();
        let mut play = Play::clone(&attempt.game.play);
        let draws = &mut play.screens[0].draws;
        let is_shuffle = draws[1].spare;
        draws[1] = Draw { spare: is_shuffle, ..draws[0].clone() };
        let pick = draws[0].clone();
        let again = picks(&self.play_in(&self.manner.clone(), runner, &play)?);
        let is_that_pick = |draw: &Draw| (draw.index, draw.size) == (pick.index, pick.size);
        if again.len() != usual || usual < 2 || !again[..2].iter().all(is_that_pick) {
            return Ok(None);
        }
        // A handout that has a deck shuffled may allow an endless one too.
        let verdict = if is_shuffle { Flaw::unread } else { Flaw::new };
        let twice = format!("{} can come twice", shortened(&again[0].value));
        let flaw = verdict("it can draw the same thing twice in one game").expected("no repeat", twice);
        Ok(Some(flaw.hint("Take out what you have drawn, or use random.sample.")))
    }

    /// Where the solution draws just one secret, a program that makes the same draw turn after turn, and whose games
    /// go wrong, has picked new ones.
    fn picks_again(&self) -> Option<Flaw> {
        let size = self.attempts[0].game.play.screens[0].draws.first()?.size;
        let draws_once = |attempt: &Attempt| {
            let mut draws = attempt.game.play.screens.iter().flat_map(|screen| &screen.draws);
            draws.next().is_some_and(|draw| draw.size == size) && draws.next().is_none()
        };
        let is_pick = |output: &&Output| output.drew.iter().any(|drawn| drawn.draw.size == size);
        let picks_often = |attempt: &Attempt| attempt.outputs.iter().filter(is_pick).count() > 2;
        let has_one_secret = size >= FEWEST_SECRETS && self.attempts.iter().all(draws_once);
        if !has_one_secret
            || !self.attempts.iter().any(picks_often)
            || self.wrong_games() * 3 < self.attempts.len()
        {
            return None;
        }
        Some(Flaw::new("the secret changes during a game").hint("Pick the secret once, before the loop."))
    }

    fn wrong_games(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.comparison().misses() > 0).count()
    }

    /// Whether the program draws nothing where the solution does, and so goes wrong in most games.
    fn never_draws(&self) -> bool {
        let mut outputs = self.attempts.iter().flat_map(|attempt| &attempt.outputs);
        let starts_with_chance = self.attempts.iter().all(|it| !it.game.play.screens[0].draws.is_empty());
        starts_with_chance
            && outputs.all(|output| output.drew.is_empty())
            && self.wrong_games() * 2 > self.attempts.len()
    }
}

impl Player for ChancePlayer<'_> {
    fn survey(&mut self, runner: &mut Runner, games: &[Game], reader: &mut Reader) -> Result<Survey> {
        self.pauses.clone_from(&runner.outline.pauses);
        self.drawing.retain(|function| runner.is_sound(function));
        // A long game shows all the game's own asks, which tells them from a question after its end.
        let games: Vec<&Game> = games.iter().rev().collect();
        let plays: Vec<&Play> = games.iter().map(|game| &*game.play).collect();
        let best = manner::play_best(&plays, !self.drawing.is_empty(), |manner, index| {
            let attempt = Attempt::new(games[index], self.play_in(manner, runner, plays[index])?, reader);
            let fitness = Fitness {
                misses: attempt.comparison().misses(),
                drew: attempt.outputs.iter().flat_map(|output| output.drew.clone()).collect(),
                is_costly: attempt.is_costly(),
                has_question: attempt.outputs.iter().any(|output| output.question.is_some()),
                first_ask: attempt.outputs[0].read().map(|read| read.stack.clone()),
            };
            if fitness.misses == 0 {
                let reads = attempt.outputs.iter().filter_map(Output::read);
                self.asking_calls.extend(reads.flat_map(|read| read.stack.clone()));
            }
            Ok((attempt, fitness))
        })?;
        (self.manner, self.attempts) = (best.manner, best.results);
        self.other_chance = self.picks_again().or(best.draws_otherwise.then(manner::doubt_about_chance));

        let repeated_pick = self.repeated_pick(runner)?;
        let first = &self.attempts[0];
        let mut judgement = first.flow.clone();
        // Chance may end some games before their first ask, which a program that does nothing does too.
        let mut asking =
            self.attempts.iter().filter(|attempt| !attempt.game.play.typed.is_empty()).peekable();
        let never_asks = asking.peek().is_some() && asking.all(|attempt| attempt.flow.stopped_at == Some(0));
        let fixed_seed = forbidden::fixed_seed(runner, self.expectations);
        let is_always_the_same = fixed_seed.is_some() || self.never_draws();
        if !never_asks {
            judgement = Judgement::default();
            let forbidden_call = forbidden::in_game(runner, self.expectations);
            judgement.add(HIDDEN, 0, fixed_seed.or(forbidden_call).or(repeated_pick));
        }
        let opening = Played::new(&first.game.transcript, &first.outputs[..1], judgement);
        Ok(Survey { opening, notes: vec![], is_always_the_same })
    }

    fn play(&mut self, runner: &mut Runner, game: &Game, reader: &Reader) -> Result<Attempt> {
        let mut attempt = match self.attempts.iter().position(|it| Arc::ptr_eq(&it.game.play, &game.play)) {
            Some(place) => self.attempts.swap_remove(place),
            None => Attempt::new(game, self.play_in(&self.manner.clone(), runner, &game.play)?, reader),
        };
        attempt.other_chance =
            self.other_chance.clone().or(draws_at_one_go(&attempt).then(manner::doubt_about_chance));
        Ok(attempt)
    }

    fn new_game(&mut self, _: &mut Runner, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        // With no draws to serve, each is seeded and reported.
        let setup = Setup { seed: rng.random(), draws: Some(Draws::default()), ..Setup::default() };
        Ok((setup, Transcript::new(Answer::Drawn { lab: self.lab.into(), draws: vec![] }, vec![])))
    }

    fn is_games_ask(&self, game: &Transcript, output: &Output) -> bool {
        output.read().is_none_or(|read| !self.is_extra(&self.manner, game.turns.len(), read))
    }
}
