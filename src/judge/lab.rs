//! What a lab provides.

use super::bench::Bench;
use super::game::{Referee, Ruling};
use super::{Rubric, sheet::Sheet};
use crate::driver::{Action, Script, StandInCall};
use crate::{games::lingo::Word, trace::Library, transcript::Transcript, verdict::STYLE};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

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
    fn questionnaire(&self) -> Option<(&'static str, &'static str)>;
    /// In the handout's order, so that a function comes after those that it calls.
    fn functions(&self) -> &'static [Function];
    fn has_item(&self, item: &str) -> bool {
        [GAME, STYLE].contains(&item) || self.functions().iter().any(|function| function.name == item)
    }
    fn game_checks(&self) -> &'static [Check];
    /// Whether a transcript is a game of this lab.
    fn plays(&self, game: &Transcript) -> bool;
    /// The lab as this course sets it. Fails on a setting that only the lab can see is wrong.
    fn suite(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Suite>>;
}

/// A lab with its settings and lists.
pub trait Suite: Send + Sync {
    /// The course's library, if the lab has one.
    fn library(&self) -> Option<Library>;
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
    /// The reference game, for a person to play.
    fn host(&self, seed: u64) -> Result<Box<dyn Host + '_>>;

    /// What the library gives a program that is started only to have its functions called.
    fn script(&self) -> Script;
    fn judge(&self, function: &str, bench: &mut Bench, sheet: &mut Sheet) -> Result<()>;
    fn can_stand_in(&self) -> bool {
        true
    }
    /// Plays a right function, so that no solution has to exist as Python. `None` refuses the arguments.
    fn stand_in(&self, call: &StandInCall) -> Option<Action>;

    /// The built-in transcripts and the generated games, simplest first.
    fn games(&self) -> Vec<Transcript>;
    fn referee(&self) -> Result<Box<dyn Referee + '_>>;
    /// Judges the output that a transcript holds. Fails if the engine cannot play it.
    fn rule_on(&self, transcript: &Transcript) -> Result<Ruling>;
    /// Works out the transcript of a game that was copied from a terminal, or says why it cannot.
    fn read_pasted(&self, text: &str) -> Result<Transcript>;
}

/// A game that talks. Its text ends with a prompt until it is over, and may hold colour.
pub trait Host {
    fn open(&mut self) -> Result<String>;
    fn reply(&mut self, line: &str) -> Result<String>;
    /// What it says when the input ends.
    fn close(&mut self) -> String;
    fn is_over(&self) -> bool;
}
