//! The game that shows a finding, as steps to go through.

use crate::{
    transcript::{self, Transcript},
    verdict::Finding,
};

pub struct Game {
    /// Such as `the secret "speed"`; empty if there is none.
    pub secret: String,
    pub opening: String,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub typed: String,
    /// What the wheel or the dice gave; empty if nothing.
    pub chance: String,
    pub shown: String,
}

pub fn of(finding: &Finding) -> Option<Game> {
    let game = Transcript::parse(finding.transcript.as_ref()?).ok()?;
    let mut steps = Vec::new();
    for turn in game.turns {
        let chance = turn.spin.map_or_else(|| transcript::drawn(&turn.draws), |spin| spin.to_string());
        steps.push(Step { typed: turn.typed, chance, shown: turn.shown.trim_end().into() });
    }
    Some(Game { secret: game.answer.to_string(), opening: game.opening.trim_end().into(), steps })
}
