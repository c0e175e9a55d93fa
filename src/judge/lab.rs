//! What a lab provides.

use super::bench::Bench;
use super::game::{Referee, Ruling};
use super::{Rubric, sheet::Sheet};
use crate::driver::{Action, Script, StandInCall};
use crate::{games::lingo::Word, transcript::Transcript};
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The item that judges whole games.
pub const GAME: &str = "game";
/// The check that every function has: it is named as the handout says.
pub const NAME: &str = "name";

/// What a course brings besides its settings. A list that is `None` is the built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Materials {
    pub seed: u64,
    pub words: Option<Vec<Word>>,
    pub phrases: Option<Vec<String>>,
    /// More transcripts to replay, by name and text.
    pub transcripts: Vec<(String, String)>,
}

/// A named part of an item, with its share of the points in percent.
#[derive(Clone, Copy)]
pub struct Check {
    pub name: &'static str,
    pub share: u32,
    /// Code that does nothing would pass it, so it earns nothing unless a main check passes too.
    pub minor: bool,
}

impl Check {
    pub const fn main(name: &'static str, share: u32) -> Check {
        Check { name, share, minor: false }
    }

    pub const fn minor(name: &'static str, share: u32) -> Check {
        Check { name, share, minor: true }
    }
}

/// A function that the student writes.
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// The lab's functions that it may rely on.
    pub may_call: &'static [&'static str],
    pub checks: &'static [Check],
}

pub trait Lab: Sync {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// The lab's own part of the default settings, with comments.
    fn settings(&self) -> &'static str;
    /// The file that students answer in, and its blank text.
    fn questionnaire(&self) -> Option<(&'static str, &'static str)>;
    /// In the handout's order, so that a function comes after those that it calls.
    fn functions(&self) -> &'static [Function];
    fn game_checks(&self) -> &'static [Check];
    /// Whether a transcript is a game of this lab.
    fn plays(&self, game: &Transcript) -> bool;
    /// The lab as this course sets it. Fails on a setting that only the lab can see is wrong.
    fn suite(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Suite>>;
}

/// A lab with its settings and lists.
pub trait Suite: Send + Sync {
    /// The Python source of the course's library.
    fn library(&self) -> String;
    /// The program that a student starts from.
    fn skeleton(&self) -> String;
    /// The file of words or phrases that the library reads, by name and text.
    fn list(&self) -> (&'static str, String);
    /// The reference game, for a person to play.
    fn host(&self, seed: u64) -> Box<dyn Host + '_>;

    /// What the library gives a program that is started only to have its functions called.
    fn script(&self) -> Script;
    fn judge(&self, function: &str, bench: &mut Bench, sheet: &mut Sheet) -> Result<()>;
    /// Plays a right function, so that no solution has to exist as Python. `None` refuses the arguments.
    fn stand_in(&self, call: &StandInCall) -> Option<Action>;

    /// The built-in transcripts and the generated games, simplest first.
    fn games(&self) -> Vec<Transcript>;
    fn referee(&self) -> Box<dyn Referee + '_>;
    /// Judges the output that a transcript holds. Fails if the engine cannot play it.
    fn rule_on(&self, transcript: &Transcript) -> Result<Ruling>;
    /// Works out the transcript of a game that was copied from a terminal, or says why it cannot.
    fn read_pasted(&self, text: &str) -> Result<Transcript>;
}

/// A game that talks. Its text ends with a prompt until it is over, and may hold colour.
pub trait Host {
    fn open(&mut self) -> String;
    fn reply(&mut self, line: &str) -> String;
    /// What it says when the input ends.
    fn close(&mut self) -> String;
    fn is_over(&self) -> bool;
}
