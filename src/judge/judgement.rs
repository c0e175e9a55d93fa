//! What one game shows about a program.

use super::{Flaw, Output};
use crate::expect::Check;
use crate::text;
use crate::transcript::{self, Transcript, Turn};

/// The most characters of one output that a transcript keeps.
const LONGEST_OUTPUT: usize = 4000;

/// A flaw, the check that it costs, and the screen that shows it. Screen 0 is the opening.
#[derive(Clone)]
pub struct Breach {
    pub check: Check,
    pub at: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Default)]
pub struct Judgement {
    /// At most one for each check.
    pub breaches: Vec<Breach>,
    /// The checks that the game got far enough to try.
    pub reached: Vec<Check>,
    /// The turn from which the handout leaves the game free, so that nothing later was judged.
    pub free_from: Option<usize>,
    /// The screen after which the program could not be played on.
    pub stopped_at: Option<usize>,
}

impl Judgement {
    /// Records that `check` was tried on screen `at`, and its flaw if it has one.
    pub fn add(&mut self, check: Check, at: usize, flaw: Option<Flaw>) {
        self.reached.push(check);
        let Some(flaw) = flaw else { return };
        self.breaches.retain(|earlier| earlier.check != check || !flaw.settles(&earlier.flaw));
        if self.breaches.iter().all(|earlier| earlier.check != check) {
            self.breaches.push(Breach { check, at, flaw });
        }
    }

    pub fn has_failure(&self) -> bool {
        self.breaches.iter().any(|breach| breach.flaw.is_failure())
    }
}

/// A game as one program played it, judged.
#[derive(Clone)]
pub struct Played {
    /// With the program's own output, and with its own secret if that could not be set.
    pub transcript: Transcript,
    pub judgement: Judgement,
}

impl Played {
    pub fn new(game: &Transcript, outputs: &[Output], judgement: Judgement) -> Played {
        let text =
            |output: &Output| text::plain(&output.text.chars().take(LONGEST_OUTPUT).collect::<String>());
        let turns = game.turns.iter().zip(&outputs[1..]);
        let turns = turns.map(|(turn, output)| Turn { shown: text(output), ..turn.clone() }).collect();
        Played { transcript: Transcript { opening: text(&outputs[0]), turns, ..game.clone() }, judgement }
    }

    /// What keeps the program from getting to its first ask.
    pub fn obstacle(&self) -> Option<&Flaw> {
        if self.judgement.stopped_at != Some(0) {
            return None;
        }
        Some(&self.judgement.breaches.first()?.flaw)
    }

    /// The game up to a breach.
    pub fn up_to(&self, breach: &Breach) -> Transcript {
        let mut game = self.transcript.clone();
        game.turns.truncate(breach.at);
        game
    }

    /// The breach's flaw, with the game up to it as evidence.
    pub fn evidence(&self, breach: &Breach) -> Flaw {
        let (game, mut flaw) = (self.up_to(breach), breach.flaw.clone());
        if flaw.finding.given.is_empty() {
            flaw.finding.given = given(&game);
        }
        flaw.finding.transcript = Some(game.to_string());
        flaw
    }
}

fn given(game: &Transcript) -> String {
    let typed = |turn: &Turn| match turn.spin {
        Some(spin) => format!("{:?} (wheel: {spin})", turn.typed),
        None if turn.draws.is_empty() => format!("{:?}", turn.typed),
        None => format!("{:?} (chance: {})", turn.typed, transcript::drawn(&turn.draws)),
    };
    let (answer, input) = (game.answer.to_string(), text::listed(game.turns.iter().map(typed).collect()));
    match (answer.is_empty(), input.is_empty()) {
        (true, true) => "Before any input".into(),
        (true, false) => format!("With the input {input}"),
        (false, true) => format!("With {answer}, before any input"),
        (false, false) => format!("With {answer} and the input {input}"),
    }
}
