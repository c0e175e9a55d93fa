//! What a lab provides.

use super::{FunctionItem, GAME, Game, Player, Rubric, Runner, Scorecard, Share};
use crate::driver::{Action, Script, StandInCall};
use crate::expect::Play;
use crate::transcript::{Answer, Transcript, Turn};
use crate::{trace::Library, verdict::STYLE};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

/// What a course brings besides its settings. A list that is `None` is the built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Materials {
    pub seed: u64,
    pub words: Option<Vec<String>>,
    pub phrases: Option<Vec<String>>,
    /// More transcripts to replay, by name and text.
    pub transcripts: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// The folder that a lab was learned from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub path: PathBuf,
    /// A sum of all that the folder holds.
    pub fingerprint: String,
}

/// What holds of a lab whatever its settings are.
pub trait Lab: Sync {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// The lab's own part of the default settings, with comments.
    fn settings(&self) -> &'static str;
    /// The settings that its folder lays over the defaults, by file name and text.
    fn presets(&self) -> Option<(String, String)> {
        None
    }
    fn is_built_in(&self) -> bool {
        true
    }
    fn origin(&self) -> Option<Origin> {
        None
    }
    /// The files of its folder, which together give the same lab again.
    fn folder(&self) -> BTreeMap<String, Vec<u8>> {
        BTreeMap::new()
    }
    /// The file that students answer in, and its blank text.
    fn questionnaire(&self) -> Option<(&'static str, &'static str)> {
        None
    }
    /// In the handout's order, so that a function comes after those that it calls.
    fn functions(&self) -> &'static [FunctionItem];
    fn has_item(&self, item: &str) -> bool {
        [GAME, STYLE].contains(&item) || self.functions().iter().any(|function| function.name == item)
    }
    /// It is empty if the lab is only functions.
    fn game_shares(&self) -> &'static [Share];
    /// Whether a transcript is a game of this lab.
    fn plays(&self, game: &Transcript) -> bool;
    /// Fails on a setting that only the lab can see is wrong.
    fn reference(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Reference>>;
}

/// The right program, with a course's settings and lists: an engine, or the instructor's solution.
pub trait Reference: Send + Sync {
    /// The course's library, if the lab has one.
    fn library(&self) -> Option<Library> {
        None
    }
    /// The files that every program gets a copy of.
    fn data(&self) -> BTreeMap<String, Vec<u8>> {
        BTreeMap::new()
    }
    /// What `check` needs on a student's machine besides the settings, by name and text.
    fn for_students(&self) -> Result<Option<(String, String)>> {
        Ok(None)
    }
    /// The program that a student starts from.
    fn skeleton(&self) -> String;
    /// What it says to a person who has typed `lines` in the game of this seed.
    fn reply(&self, lines: &[String], seed: u64) -> Result<Reply>;

    /// What the library gives a program that is started only to have its functions called.
    fn script(&self) -> Script {
        Script::new()
    }
    fn judge_function(&self, function: &str, runner: &mut Runner, card: &mut Scorecard) -> Result<()>;
    fn can_stand_in(&self) -> bool {
        true
    }
    /// Plays a right function in place of a student's. `None` refuses the arguments.
    fn stand_in(&self, call: &StandInCall) -> Option<Action>;

    /// The games that every program plays, simplest first.
    fn games(&self) -> Vec<Transcript>;
    /// Games of many lengths, for a program whose last words depend on the length.
    fn games_of_many_lengths(&self) -> Vec<Transcript> {
        vec![]
    }
    /// What it shows in a game. Fails if it cannot play it.
    fn play_of(&self, game: &Transcript) -> Result<Play>;
    fn game_of(&self, transcript: Transcript) -> Result<Game> {
        let play = self.play_of(&transcript)?;
        Ok(Game::new(transcript, play))
    }
    /// Whether a program can be held to a game that shrinking has made.
    fn is_fair(&self, _play: &Play) -> bool {
        true
    }
    /// A new one for each program. Fails if the lab has no game.
    fn player(&self) -> Result<Box<dyn Player + '_>>;
    /// Fails if the text of a terminal cannot tell what chance gave.
    fn pasted_games(&self) -> Result<&dyn PastedGames>;
}

/// What only a lab knows about the text of its games, as a terminal shows them.
pub trait PastedGames {
    /// The end of `line`, if it is something that the game takes from a player.
    fn input_in<'a>(&self, line: &'a str) -> Option<&'a str>;
    /// What the answer may be in a game with this opening and these turns. Fails if there is nothing.
    fn answers(&self, opening: &str, turns: &[Turn]) -> Result<Vec<Answer>>;
    /// Adds what the text only implies, such as a spin. Gives each thing that the text does not settle.
    fn complete(&self, game: &mut Transcript) -> Vec<String>;
}

/// The reference's side of a game at a terminal. It may hold colour.
pub struct Reply {
    /// It ends with a prompt unless the game is over.
    pub text: String,
    pub is_over: bool,
    /// What it says if the input ends here.
    pub farewell: String,
}
