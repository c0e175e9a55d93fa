//! Lets a person type into a student's program, which is confined as in grading.
//!
//! Each line plays the game again from its start with the same seed, so no program is left running.

use crate::{
    driver::Program,
    judge::{Grader, LiveGame},
    transcript::{self, Answer},
    verdict::Finding,
};
use anyhow::Result;

/// Of a game's draws, only the last are told.
const MOST_DRAWS: usize = 8;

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
    let mut game = match LiveGame::start(grader, &program, seed)? {
        Ok(game) => game,
        Err(finding) => return Ok(Game { fault: Some(finding), ..Game::default() }),
    };
    let mut shown = vec![game.printed.clone()];
    for line in typed {
        if !game.is_asking() {
            break;
        }
        game.type_line(line)?;
        shown.push(game.printed.clone());
    }
    Ok(Game { shown, secret: secret_of(&game), is_waiting: game.is_asking(), fault: game.fault(grader) })
}

fn secret_of(game: &LiveGame) -> String {
    let draws = game.transcript.draws().concat();
    match &game.transcript.answer {
        Answer::Drawn { .. } if draws.is_empty() => "Nothing has been drawn by chance yet.".into(),
        Answer::Drawn { .. } => {
            let last = &draws[draws.len().saturating_sub(MOST_DRAWS)..];
            format!("Chance last gave {}.", transcript::drawn(last))
        }
        _ if game.hindrance.is_some() => "The grader cannot tell this program's secret.".into(),
        answer => format!("This game has {answer}."),
    }
}
