//! Lets a person play the solution. Each line plays the game again from its start, with the same seed.

use crate::judge::Host;
use crate::learn::Solution;
use crate::text;
use crate::transcript::{Transcript, Turn};
use anyhow::{Result, bail};

pub struct SolutionHost<'a> {
    pub solution: &'a Solution,
    pub game: Transcript,
    pub seed: u64,
    pub is_over: bool,
}

impl SolutionHost<'_> {
    fn last_screen(&mut self) -> Result<String> {
        let play = self.solution.play(&self.game, self.seed)?;
        if let Some(failure) = play.failure {
            bail!("the solution stopped: {failure}");
        }
        self.is_over = play.screens.last().is_none_or(|screen| screen.ask.is_none());
        Ok(play.screens.last().map_or(String::new(), |screen| text::plain(&screen.text())))
    }
}

impl Host for SolutionHost<'_> {
    fn open(&mut self) -> Result<String> {
        self.last_screen()
    }

    fn reply(&mut self, line: &str) -> Result<String> {
        self.game.turns.push(Turn::typing(line));
        self.last_screen()
    }

    fn close(&mut self) -> String {
        String::new()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}
