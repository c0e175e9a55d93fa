//! Plays a lab's expected plays with one program, as the referee of its `game` item.

use super::bench::Bench;
use super::game::{Played, Referee, Ruling};
use super::manner::{self, Best, Fitness, Manner};
use super::play::{self, Dealer, Next, Screen};
use super::screens::{Comparison, HIDDEN, Habits, MESSAGES, Reader, VALUES};
use super::sheet::Flaw;
use super::{Check, forbidden};
use crate::driver::{Draws, Read, Script, Setup};
use crate::expect::{Expectations, Play, Slip};
use crate::transcript::{Answer, Transcript, Turn};
use crate::verdict::{Verdict, Wording};
use anyhow::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

const START: &str = "start";
const FLOW: &str = "flow";
/// It is never charged as such: it is lost when no game of the usual length is played right.
const WHOLE_GAMES: &str = "whole games";

pub const CHECKS: &[Check] = &[
    Check::minor(START, 10),
    Check::main(FLOW, 20),
    Check::main(VALUES, 20),
    Check::main(MESSAGES, 10),
    Check::minor(HIDDEN, 10),
    Check::main(WHOLE_GAMES, 30),
];

/// Gives the play that a transcript stands for, if there is a fair one.
pub type Lookup<'a> = Box<dyn Fn(&Transcript) -> Option<Play> + 'a>;

pub struct PlayReferee<'a> {
    lab: &'a str,
    expectations: &'a Expectations,
    lookup: Lookup<'a>,
    /// The required functions that only draw.
    drawing: Vec<&'static str>,
    /// The calls that lead to the game's own asks.
    asking_calls: RefCell<BTreeSet<(String, usize)>>,
    survey: Option<Survey>,
}

/// What playing all the expected plays has shown.
struct Survey {
    manner: Manner,
    reader: Reader,
    habits: Habits,
    pauses: Vec<usize>,
    draws_otherwise: bool,
    /// The expected plays, with their rulings.
    played: Vec<(Transcript, Played)>,
    /// The check that most games break.
    chief_fault: Option<&'static str>,
    /// How many of them break each check first.
    faults: BTreeMap<&'static str, usize>,
}

/// One play in one manner.
struct Deal<'a> {
    play: &'a Play,
    manner: &'a Manner,
    pauses: &'a [usize],
    asking_calls: &'a RefCell<BTreeSet<(String, usize)>>,
}

fn is_pause(read: &Read, pauses: &[usize]) -> bool {
    read.place.as_ref().is_some_and(|(_, line)| pauses.contains(line))
}

impl Dealer for Deal<'_> {
    fn is_games_ask(&self, turns: &[Turn], screen: &Screen) -> bool {
        let Some(read) = screen.read() else { return true };
        if is_pause(read, self.pauses)
            || (turns.is_empty() && self.manner.opening_questions.contains(&read.stack))
        {
            return false;
        }
        let mut known = self.asking_calls.borrow_mut();
        if self.play.screens.get(turns.len()).is_some_and(|expected| expected.ask.is_none()) {
            return read.stack.iter().all(|call| known.contains(call));
        }
        known.extend(read.stack.iter().cloned());
        true
    }

    fn script(&self, _: &Turn) -> Script {
        Script::new()
    }

    fn draws(&self, screen: usize) -> Option<Draws> {
        self.manner.draws(self.play, screen)
    }
}

impl Deal<'_> {
    fn play(&self, bench: &mut Bench, drawing: &[&'static str]) -> Result<Vec<Screen>> {
        let excused = bench.stand_ins().to_vec();
        if self.manner.stands_in {
            bench.use_stand_ins(&[&excused, drawing].concat());
        }
        let setup = Setup { seed: bench.seed, draws: self.draws(0), ..Setup::default() };
        let turns: Vec<_> = self.play.typed.iter().map(|typed| Turn::typing(&typed.line)).collect();
        let screens = play::play(bench, self, &setup, &turns, self.play.ends());
        bench.use_stand_ins(&excused);
        screens
    }
}

/// Rules on whether the program asks and ends when the solution does.
fn rule_on_flow(play: &Play, screens: &[Screen]) -> Ruling {
    let mut ruling = Ruling { reached: vec![START], ..Ruling::default() };
    for (at, (expected, screen)) in play.screens.iter().zip(screens).enumerate() {
        let ends = expected.ask.is_none();
        let wrong = || match (ends, expected.is_complaint()) {
            (true, _) => Flaw::new("it goes on when it should end").hint("Check the condition that ends it."),
            (false, true) => {
                Flaw::new("it ends on a line that it should refuse").hint("Say what is wrong, and ask again.")
            }
            (false, false) => Flaw::new("it ends too soon").hint("Check the condition that ends it."),
        };
        let check = if at == 0 { START } else { FLOW };
        if screen.next != Next::Unsaid && !ruling.flows(check, at, screen, ends, wrong) {
            let flaw = &mut ruling.breaches[0].flaw;
            if screen.next == Next::Ended || screen.read().is_some() {
                let next = if ends { "\n(it ends)" } else { "\n(it waits for more input)" };
                flaw.finding.expected = super::reading::excerpt(&expected.text()) + next;
            }
            return ruling;
        }
        ruling.reached.extend([FLOW, VALUES, MESSAGES, HIDDEN]);
    }
    ruling
}

fn compare<'a>(reader: &Reader, play: &'a Play, screens: &[Screen]) -> Comparison<'a> {
    let judged = rule_on_flow(play, screens).stopped_at.unwrap_or(screens.len());
    Comparison::new(reader, play, screens[..judged].iter().map(|screen| screen.text.as_str()))
}

/// The first screen by whose end the program has drawn more often than the solution.
fn first_extra_draw(play: &Play, screens: &[Screen]) -> Option<usize> {
    let (mut ours, mut theirs) = (0, 0);
    play.screens.iter().zip(screens).position(|(expected, screen)| {
        ours += expected.draws.len();
        theirs += screen.drew.len();
        theirs > ours
    })
}

/// The first thing that is wrong in one play. All that follows may come of it.
fn rule_on(play: &Play, screens: &[Screen], comparison: &Comparison, habits: &Habits) -> Ruling {
    let mut ruling = rule_on_flow(play, screens);
    let mut breach = habits.first_breach(comparison);
    if breach.as_ref().is_none_or(|it| it.flaw.verdict != Verdict::Fail) {
        breach = first_extra_draw(play, screens).and_then(|at| habits.extra_turn(comparison, at)).or(breach);
    }
    if let Some(breach) = breach.filter(|it| it.flaw.verdict == Verdict::Fail || ruling.breaches.is_empty()) {
        (ruling.breaches, ruling.stopped_at) = (vec![breach], None);
    }
    for breach in &mut ruling.breaches {
        if let Some(slip) = play.typed[..breach.at].iter().rev().find_map(|typed| typed.slip) {
            breach.flaw.switches.push(Slip::switch(slip));
        }
    }
    ruling
}

/// Rules on the output that a transcript holds.
pub fn rule_on_transcript(play: &Play, transcript: &Transcript, plays: &[Play]) -> Ruling {
    let screens = Screen::all_of(transcript);
    let comparison = [compare(&Reader::new(None, plays.iter().chain([play])), play, &screens)];
    rule_on(play, &screens, &comparison[0], &Habits::learn(&comparison))
}

/// A play as a game to type, without its output.
pub fn transcript_of(lab: &str, play: &Play) -> Transcript {
    let turns = play.typed.iter().zip(&play.screens[1..]);
    let turns =
        turns.map(|(typed, screen)| Turn { draws: screen.draws.clone(), ..Turn::typing(&typed.line) });
    Transcript::new(Answer::Drawn { lab: lab.into(), draws: play.screens[0].draws.clone() }, turns.collect())
}

impl<'a> PlayReferee<'a> {
    pub fn new(
        lab: &'a str,
        expectations: &'a Expectations,
        drawing: Vec<&'static str>,
        lookup: Lookup<'a>,
    ) -> Self {
        PlayReferee { lab, expectations, lookup, drawing, asking_calls: RefCell::default(), survey: None }
    }

    fn play_all(&self, bench: &mut Bench) -> Result<Survey> {
        // A long play shows all the game's own asks, which tells them from a question after its end.
        let plays: Vec<&Play> = self.expectations.plays.iter().rev().collect();
        let reader = Reader::new(Some(bench.program), plays.iter().copied());
        let (pauses, drawing) = (bench.outline.pauses.clone(), manner::sound(&self.drawing, bench));
        let Best { manner, results, draws_otherwise } = manner::play_best(
            &plays,
            !drawing.is_empty(),
            |manner, index| {
                let play = plays[index];
                if index == 0 {
                    self.asking_calls.take();
                }
                let screens = Deal { play, manner, pauses: &pauses, asking_calls: &self.asking_calls }
                    .play(bench, &drawing)?;
                let comparison = compare(&reader, play, &screens);
                let fitness = Fitness {
                    misses: comparison.misses(),
                    drew: screens.iter().flat_map(|screen| screen.drew.clone()).collect(),
                    is_costly: matches!(&screens[screens.len() - 1].next, Next::Fault(fault) if Flaw::from(fault).costly),
                    first_ask: screens[0].read().map(|read| read.stack.clone()),
                };
                Ok(((screens, comparison), fitness))
            },
        )?;
        let (screens, comparisons): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let habits = Habits::learn(&comparisons);
        let (played, faults) = Default::default();
        let mut survey =
            Survey { manner, reader, habits, pauses, draws_otherwise, played, chief_fault: None, faults };
        for ((play, screens), comparison) in plays.iter().zip(&screens).zip(&comparisons) {
            let (game, played) =
                (transcript_of(self.lab, play), self.played(&survey, bench, play, screens, comparison));
            for breach in played.ruling.breaches.iter().filter(|it| it.flaw.verdict == Verdict::Fail) {
                *survey.faults.entry(breach.check).or_default() += 1;
            }
            survey.played.push((game, played));
        }
        survey.chief_fault = survey.faults.iter().max_by_key(|(_, count)| **count).map(|(check, _)| *check);
        Ok(survey)
    }

    fn played(
        &self,
        survey: &Survey,
        bench: &Bench,
        play: &Play,
        screens: &[Screen],
        comparison: &Comparison,
    ) -> Played {
        let mut ruling = rule_on(play, screens, comparison, &survey.habits);
        if !bench.rubric.ruling("extra_questions") && ruling.breaches.is_empty() {
            ruling.forbid_questions(FLOW, screens);
        }
        for breach in
            ruling.breaches.iter_mut().filter(|it| survey.draws_otherwise && it.flaw.place.is_none())
        {
            manner::doubt_chance(&mut breach.flaw);
        }
        let plays = &self.expectations.plays;
        let is_right = ruling.breaches.iter().all(|breach| breach.flaw.verdict != Verdict::Fail);
        if is_right && play.typed.len() >= plays[plays.len() / 2].typed.len() {
            ruling.reached.push(WHOLE_GAMES);
        }
        Played::new(&transcript_of(self.lab, play), screens, ruling)
    }
}

impl Survey {
    /// One fault shows in different checks in different games. It costs a second check only if it is all over.
    fn blame_once(&self, mut played: Played) -> Played {
        let Some(chief) = self.chief_fault else { return played };
        played.ruling.breaches.retain(|breach| breach.flaw.verdict == Verdict::Fail);
        for breach in &mut played.ruling.breaches {
            let games = self.faults.get(breach.check).copied().unwrap_or_default();
            if breach.check != chief && games * 3 < self.played.len() {
                breach.flaw.follows_from = vec![chief];
            }
        }
        played
    }
}

/// For a person who plays: every line that the program asks for in the game is the game's.
impl Dealer for PlayReferee<'_> {
    fn is_games_ask(&self, turns: &[Turn], screen: &Screen) -> bool {
        let (Some(survey), Some(read)) = (&self.survey, screen.read()) else { return true };
        let is_opening = turns.is_empty() && survey.manner.opening_questions.contains(&read.stack);
        !is_opening && !is_pause(read, &survey.pauses)
    }

    fn script(&self, _: &Turn) -> Script {
        Script::new()
    }
}

impl Referee for PlayReferee<'_> {
    fn survey(&mut self, bench: &mut Bench, _: &mut Vec<Flaw>) -> Result<Played> {
        let survey = self.survey.insert(self.play_all(bench)?);
        let mut opening = survey.played[0].1.clone();
        opening.transcript.turns.clear();
        if survey.played.iter().any(|(_, played)| played.obstacle().is_none())
            || self.expectations.plays[0].typed.is_empty()
        {
            opening.ruling = Ruling::default();
            let flaw = forbidden::in_game(bench, self.expectations);
            opening.ruling.rule(HIDDEN, 0, flaw);
        }
        Ok(opening)
    }

    fn judge(&mut self, bench: &mut Bench, game: &Transcript) -> Result<Option<Played>> {
        let Some(survey) = &self.survey else { return Ok(None) };
        if let Some((_, played)) = survey.played.iter().find(|(known, _)| known == game) {
            return Ok(Some(survey.blame_once(played.clone())));
        }
        let Some(play) = (self.lookup)(game) else { return Ok(None) };
        let deal = Deal {
            play: &play,
            manner: &survey.manner,
            pauses: &survey.pauses,
            asking_calls: &self.asking_calls,
        };
        let screens = deal.play(bench, &manner::sound(&self.drawing, bench))?;
        let comparison = compare(&survey.reader, &play, &screens);
        let mut played = self.played(survey, bench, &play, &screens, &comparison);
        for (turn, given) in played.transcript.turns.iter_mut().zip(&game.turns) {
            turn.line = given.line;
        }
        Ok(Some(played))
    }

    fn wording(&self) -> Vec<Wording> {
        self.survey.as_ref().map(|survey| survey.habits.wording.clone()).unwrap_or_default()
    }

    fn deal(&mut self, _: &mut Bench, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        // With no draws to serve, each is seeded and reported.
        let setup = Setup { seed: rng.random(), draws: Some(Draws::default()), ..Setup::default() };
        Ok((setup, Transcript::new(Answer::Drawn { lab: self.lab.into(), draws: vec![] }, vec![])))
    }

    fn turn(&self, _: &[Turn], line: &str, _: &mut ChaCha8Rng) -> Turn {
        Turn::typing(line)
    }
}
