//! The Lingo lab: its checks in the handout's words, and the engine as their reference.

mod calls;
mod edition;
mod games;
mod mistakes;
mod pasted;
mod patterns;
mod player;
mod probe;
mod scorer;
mod scoring;
mod screens;
mod secret;
mod stand_in;
mod survey;

use crate::driver::{Action, Script, StandInCall};
use crate::expect::{Function, Play};
use crate::games::lingo_terminal::TerminalGame;
use crate::judge::{
    FunctionItem, Lab, Materials, PastedGames, Player, Reference, Reply, Rubric, Runner, Scorecard, Share,
    cases,
};
use crate::trace::Library;
use crate::transcript::Transcript;
use anyhow::Result;
use edition::{Edition, secret_of};
use scorer::Scorer;
use std::sync::OnceLock;

const FUNCTIONS: &[FunctionItem] = &[
    calls::PRINT_INTRO,
    calls::GET_GUESS,
    scoring::EXACT_MATCH,
    scoring::INEXACT_MATCH,
    scoring::PRINT_STATUS,
];

pub struct Lingo;

impl Lab for Lingo {
    fn name(&self) -> &'static str {
        "lingo"
    }

    fn title(&self) -> &'static str {
        "Lingo"
    }

    fn settings(&self) -> &'static str {
        include_str!("settings.toml")
    }

    fn questionnaire(&self) -> Option<(&'static str, &'static str)> {
        Some(("QUESTIONS-05.txt", include_str!("questions.txt")))
    }

    fn functions(&self) -> &'static [FunctionItem] {
        FUNCTIONS
    }

    fn game_shares(&self) -> &'static [Share] {
        screens::SHARES
    }

    fn plays(&self, game: &Transcript) -> bool {
        secret_of(game).is_ok()
    }

    fn reference(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Reference>> {
        let edition = Edition::new(rubric, materials)?;
        Ok(Box::new(LingoReference { edition, calls: OnceLock::new(), patterns: OnceLock::new() }))
    }
}

/// What a new game says to the last of `lines`.
pub fn reply(mut game: TerminalGame, lines: &[String]) -> Reply {
    let mut text = game.opening();
    for line in lines {
        text = game.answer(line);
    }
    Reply { text, is_over: game.has_ended(), farewell: game.reveal() }
}

struct LingoReference {
    edition: Edition,
    calls: OnceLock<[Function; 2]>,
    patterns: OnceLock<Vec<patterns::Pair>>,
}

impl Reference for LingoReference {
    fn library(&self) -> Option<Library> {
        let Edition { rubric, words, .. } = &self.edition;
        Some(Library {
            name: rubric.handout.library.clone(),
            source: rubric.rename(include_str!("library.py")),
            list: ("words.txt", words.iter().map(|word| format!("{word}\n")).collect()),
        })
    }

    fn skeleton(&self) -> String {
        let Edition { rubric, rules, .. } = &self.edition;
        let skeleton = rubric.rename(include_str!("skeleton.txt"));
        skeleton.replace("{library}", &rubric.handout.library).replace("{quit}", &rules.quit_word)
    }

    fn reply(&self, lines: &[String], seed: u64) -> Result<Reply> {
        let Edition { words, unfit, rules, .. } = &self.edition;
        let mut game = TerminalGame::new(words.iter().map(|&word| word.into()).collect(), rules, seed);
        game.allow(unfit);
        Ok(reply(game, lines))
    }

    fn script(&self) -> Script {
        self.edition.script(&calls::library_words())
    }

    fn judge_function(&self, function: &str, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        if let Some(scorer) = Scorer::named(function) {
            let pairs = self.patterns.get_or_init(|| patterns::all(&self.edition.words));
            return scoring::judge(scorer, pairs, runner, card);
        }
        let all = self.calls.get_or_init(|| {
            [
                calls::PRINT_INTRO.with_cases(calls::print_intro()),
                calls::GET_GUESS.with_cases(calls::get_guess(&self.edition)),
            ]
        });
        all.iter().filter(|it| it.name == function).try_for_each(|it| cases::judge(it, &[], runner, card))
    }

    fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        stand_in::act(&self.edition.rules, call)
    }

    fn games(&self) -> Vec<Transcript> {
        games::all(&self.edition)
    }

    fn games_of_many_lengths(&self) -> Vec<Transcript> {
        games::of_many_lengths(&self.edition)
    }

    fn play_of(&self, game: &Transcript) -> Result<Play> {
        screens::play_of(&self.edition, game)
    }

    fn player(&self) -> Result<Box<dyn Player + '_>> {
        Ok(Box::new(player::LingoPlayer::new(&self.edition)))
    }

    fn pasted_games(&self) -> Result<&dyn PastedGames> {
        Ok(&self.edition)
    }
}
