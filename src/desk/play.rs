//! Lets a person type into a student's program, which is confined as in grading.
//!
//! Each line plays the game again from its start with the same seed, so no program is left running.

use crate::{
    driver::{Program, Setup},
    judge::{
        Grader,
        bench::Bench,
        game,
        play::{Next, Screen},
        reading,
    },
    transcript::{self, Answer, MAX_TYPED},
    verdict::Finding,
};
use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[derive(Default)]
pub struct Game {
    /// What the program printed before each typed line, and after the last.
    pub shown: Vec<String>,
    /// What a player is not meant to know, as a sentence.
    pub secret: String,
    pub is_waiting: bool,
    /// What stopped the program.
    pub fault: Option<Finding>,
}

pub fn play(grader: &Grader, program: &Program, seed: u64, typed: &[&str]) -> Result<Game> {
    let program = grader.supplied(program);
    let mut bench = Bench::open(grader, &program, 0)?;
    if let Some(flaw) = grader.unrunnable(&bench) {
        return Ok(Game { fault: Some(grader.finding(&bench, flaw)), ..Game::default() });
    }
    let mut referee = grader.suite.referee()?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    game::survey(&mut bench, &mut *referee, &mut vec![])?;
    // A program whose secret the grader cannot tell is the one that a person most needs to play.
    let (setup, answer) = match referee.deal(&mut bench, &mut rng) {
        Ok((setup, game)) => (setup, Some(game.answer)),
        Err(_) => (Setup { seed, ..Setup::default() }, None),
    };

    let (mut game, mut turns, mut draws) = (Game::default(), Vec::new(), Vec::new());
    let mut step = bench.start(&setup)?;
    let mut screen = Screen::new("", Next::Ended);
    let mut lines = typed.iter();
    loop {
        game.shown.push(reading::visible(&step.output).into());
        draws.extend(step.drew.iter().map(|drawn| drawn.draw.clone()));
        game.is_waiting = screen.add(step).is_some();
        let (true, Some(line)) = (game.is_waiting, lines.next()) else { break };
        let line: String = line.chars().take(MAX_TYPED / 4).collect();
        let turn = referee.turn(&turns, &line, &mut rng);
        step = bench.session.type_line(&line, &referee.script(&turn))?;
        if referee.is_games_ask(&turns, &screen) {
            turns.push(turn);
            screen = Screen::new("", Next::Ended);
        } else {
            screen.text += &format!("{line}\n");
        }
    }
    if let Next::Fault(fault) = &screen.next {
        game.fault = Some(grader.finding(&bench, fault.into()));
    }
    game.secret = match answer {
        Some(Answer::Drawn { .. }) if draws.is_empty() => "Nothing has been drawn by chance yet.".into(),
        Some(Answer::Drawn { .. }) => {
            format!("Chance last gave {}.", transcript::drawn(&draws[draws.len().saturating_sub(8)..]))
        }
        Some(answer) => format!("This game has {answer}."),
        None => "The grader cannot tell this program's secret.".into(),
    };
    Ok(game)
}
