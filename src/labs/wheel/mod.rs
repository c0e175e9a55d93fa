//! The Wheel of Fortune lab: its checks in the handout's words, and the engine as their reference.

mod calls;
mod edition;
mod games;
mod pasted;
mod player;
mod screens;
mod spinning;
mod stand_in;

use crate::driver::{Action, Script, StandInCall};
use crate::expect::{Function, Play};
use crate::games::wheel::Spin;
use crate::judge::{
    FunctionItem, Lab, Materials, PastedGames, Player, Reference, Reply, Rubric, Runner, Scorecard, Share,
    cases,
};
use crate::trace::Library;
use crate::transcript::Transcript;
use anyhow::Result;
use edition::{Edition, phrase_of};
use std::sync::OnceLock;

const FUNCTIONS: &[FunctionItem] = &[
    calls::INIT_PUZZLE,
    calls::ASK_FOR_LETTER,
    calls::UPDATE_PUZZLE,
    spinning::DO_SPIN_WHEEL,
    calls::DO_GUESS_PUZZLE,
];

pub struct Wheel;

impl Lab for Wheel {
    fn name(&self) -> &'static str {
        "wheel"
    }

    fn title(&self) -> &'static str {
        "Wheel of Fortune"
    }

    fn settings(&self) -> &'static str {
        include_str!("settings.toml")
    }

    fn functions(&self) -> &'static [FunctionItem] {
        FUNCTIONS
    }

    fn game_shares(&self) -> &'static [Share] {
        screens::SHARES
    }

    fn plays(&self, game: &Transcript) -> bool {
        phrase_of(game).is_ok()
    }

    fn reference(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Reference>> {
        Ok(Box::new(WheelReference { edition: Edition::new(rubric, materials)?, calls: OnceLock::new() }))
    }
}

struct WheelReference {
    edition: Edition,
    calls: OnceLock<[Function; 5]>,
}

impl Reference for WheelReference {
    fn library(&self) -> Option<Library> {
        let Edition { rubric, wheel, phrases, .. } = &self.edition;
        let wheel: Vec<i64> = wheel.iter().map(|spin| spin.value()).collect();
        Some(Library {
            name: rubric.handout.library.clone(),
            source: rubric.rename(include_str!("library.py")).replace("[700, -1]", &format!("{wheel:?}")),
            list: ("phrases.txt", phrases.join("\n") + "\n"),
        })
    }

    fn skeleton(&self) -> String {
        let rubric = &self.edition.rubric;
        rubric.rename(include_str!("skeleton.txt")).replace("{library}", &rubric.handout.library)
    }

    fn reply(&self, lines: &[String], seed: u64) -> Result<Reply> {
        screens::reply(&self.edition, lines, seed)
    }

    fn script(&self) -> Script {
        self.edition.script(Spin::Cash(self.edition.amount(0)))
    }

    fn judge_function(&self, function: &str, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        let all = self.calls.get_or_init(|| {
            [
                calls::INIT_PUZZLE.with_cases(calls::init_puzzle(&self.edition)),
                calls::ASK_FOR_LETTER.with_cases(calls::ask_for_letter()),
                calls::UPDATE_PUZZLE.with_cases(calls::update_puzzle(&self.edition)),
                spinning::DO_SPIN_WHEEL.with_cases(spinning::do_spin_wheel(&self.edition)),
                calls::DO_GUESS_PUZZLE.with_cases(calls::do_guess_puzzle(&self.edition)),
            ]
        });
        all.iter().filter(|it| it.name == function).try_for_each(|it| cases::judge(it, &[], runner, card))
    }

    fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        stand_in::act(&self.edition.rubric, call)
    }

    fn games(&self) -> Vec<Transcript> {
        games::all(&self.edition)
    }

    fn play_of(&self, game: &Transcript) -> Result<Play> {
        screens::play_of(&self.edition, game)
    }

    fn player(&self) -> Result<Box<dyn Player + '_>> {
        Ok(Box::new(player::WheelPlayer::new(&self.edition)))
    }

    fn pasted_games(&self) -> Result<&dyn PastedGames> {
        Ok(&self.edition)
    }
}
