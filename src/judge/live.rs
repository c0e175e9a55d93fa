//! A person's game with a student's program, which is confined as it is in grading.

use super::{Flaw, GameJudge, Grader, Next, Output, Player, Runner, reading};
use crate::driver::{Program, Script, Setup, Step};
use crate::text;
use crate::transcript::{MAX_TURNS, MAX_TYPED, Transcript};
use crate::verdict::Finding;
use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub struct LiveGame<'a> {
    /// All of the game so far.
    pub transcript: Transcript,
    /// What the program has printed since the last line.
    pub printed: String,
    /// Why the grader cannot follow the game. A person can still play it, but its transcript proves nothing.
    pub hindrance: Option<Finding>,
    runner: Runner<'a>,
    player: Box<dyn Player + 'a>,
    output: Output,
    rng: ChaCha8Rng,
}

impl<'a> LiveGame<'a> {
    /// Gives what keeps the program from running, if anything does. `program` has the lab's files already.
    pub fn start(
        grader: &'a Grader,
        program: &'a Program,
        seed: u64,
    ) -> Result<Result<LiveGame<'a>, Finding>> {
        let mut runner = grader.open(program)?;
        if let Some(flaw) = runner.unrunnable() {
            return Ok(Err(grader.finding(&runner, flaw)));
        }
        let GameJudge { survey, mut player, .. } =
            GameJudge::after_survey(&mut runner, &*grader.reference, &grader.games)?;
        let mut hindrance = survey.opening.obstacle().map(|flaw| grader.finding(&runner, flaw.clone()));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (setup, transcript) = match player.new_game(&mut runner, &mut rng) {
            Ok(game) => game,
            Err(error) => {
                hindrance.get_or_insert(Flaw::new(format!("{error:#}")).finding);
                (Setup { seed, ..Setup::default() }, survey.opening.transcript)
            }
        };
        let step = runner.start(&setup)?;
        let output = Output::new("", Next::Ended);
        let mut game =
            LiveGame { transcript, printed: String::new(), hindrance, runner, player, output, rng };
        game.add(step);
        Ok(Ok(game))
    }

    pub fn is_asking(&self) -> bool {
        self.output.read().is_some() && self.transcript.turns.len() < MAX_TURNS
    }

    /// The crash or hang that has ended the game, if one has.
    pub fn fault(&self, grader: &Grader) -> Option<Finding> {
        Some(grader.finding(&self.runner, Flaw::from(self.output.fault()?)))
    }

    pub fn type_line(&mut self, line: &str) -> Result<()> {
        let line: String = text::plain(line).chars().take(MAX_TYPED / 4).collect();
        let mut script = Script::new();
        if self.player.is_games_ask(&self.transcript, &self.output) {
            let turn;
            (turn, script) = self.player.turn(&self.transcript, &line, &mut self.rng);
            self.transcript.turns.push(turn);
            self.output = Output::new("", Next::Ended);
        } else {
            self.output.text += &format!("{line}\n");
        }
        let step = self.runner.session.type_line(&line, &script)?;
        self.add(step);
        Ok(())
    }

    fn add(&mut self, step: Step) {
        self.printed = text::plain(&reading::visible(&step.output));
        self.output.add(step);
        let game = &mut self.transcript;
        let shown = game.turns.last_mut().map_or(&mut game.opening, |turn| &mut turn.shown);
        *shown = text::plain(&self.output.text);
        if let Some(draws) = game.last_draws() {
            *draws = self.output.drew.iter().map(|drawn| drawn.draw.clone()).collect();
        }
    }
}
