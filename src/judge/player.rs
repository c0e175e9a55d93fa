//! Getting one program to play a given game. How that is done depends on where a lab's chance comes from.

use super::screens::{Comparison, Reader, Seen};
use super::{Flaw, Judgement, Output, Played, Runner, flow};
use crate::driver::{Script, Setup};
use crate::expect::Play;
use crate::transcript::{Transcript, Turn};
use anyhow::Result;
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

/// A game's input and chance, and what the reference shows for them.
#[derive(Clone)]
pub struct Game {
    pub transcript: Arc<Transcript>,
    pub play: Arc<Play>,
}

impl Game {
    pub fn new(transcript: Transcript, play: Play) -> Game {
        Game { transcript: Arc::new(transcript), play: Arc::new(play) }
    }
}

/// A program's try at a game.
#[derive(Clone)]
pub struct Attempt {
    pub game: Game,
    pub outputs: Vec<Output>,
    /// Whether it has asked and ended when it should.
    pub flow: Judgement,
    /// Why the game may not be the one that the program has played. It stands for all that goes wrong in it.
    pub other_chance: Option<Flaw>,
    seen: Vec<Seen>,
}

impl Attempt {
    pub fn new(game: &Game, outputs: Vec<Output>, reader: &Reader) -> Attempt {
        let flow = flow::judge(&game.play, &outputs);
        let seen = reader.read_all(&game.play, outputs.iter().map(|output| output.text.as_str()));
        Attempt { game: game.clone(), outputs, flow, other_chance: None, seen }
    }

    /// The screens for as long as the program has asked when it should.
    pub fn comparison(&self) -> Comparison<'_> {
        let judged = self.flow.stopped_at.or(self.flow.free_from).unwrap_or(self.seen.len());
        Comparison::new(&self.game.play, &self.seen[..judged])
    }

    /// The same, with the screen at which it has gone wrong.
    pub fn whole_comparison(&self) -> Comparison<'_> {
        Comparison::new(&self.game.play, &self.seen)
    }

    /// Whether it has ended in an endless loop or the like.
    pub fn is_costly(&self) -> bool {
        self.flow.breaches.iter().any(|breach| breach.flaw.is_costly)
    }
}

/// What shows of a program before its games are judged.
pub struct Survey {
    /// An opening, with what no single game shows, such as a secret that is not from the list.
    pub opening: Played,
    pub notes: Vec<Flaw>,
    /// Chance plays no part in it.
    pub is_always_the_same: bool,
}

pub trait Player {
    /// Comes first. Learns how the program has to be played, and tells `reader` how it lays things out.
    fn survey(&mut self, runner: &mut Runner, games: &[Game], reader: &mut Reader) -> Result<Survey>;
    /// Plays `game`, or the nearest game to it that the program can be made to play.
    fn play(&mut self, runner: &mut Runner, game: &Game, reader: &Reader) -> Result<Attempt>;

    /// A game for a person to play: how to start it, and its transcript so far.
    fn new_game(&mut self, runner: &mut Runner, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)>;
    /// Whether the read that `output` stops at, in that game, is the game's own and no extra question.
    fn is_games_ask(&self, game: &Transcript, output: &Output) -> bool;
    /// The turn that a person makes there by typing `line`, and what the library gives in it.
    fn turn(&self, _game: &Transcript, line: &str, _rng: &mut ChaCha8Rng) -> (Turn, Script) {
        (Turn::typing(line), Script::new())
    }
}
