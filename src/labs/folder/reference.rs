//! Hands a learned lab's expectations to the judge, and asks the solution for what they do not hold.

use super::handout;
use super::lab::FolderLab;
use crate::driver::{Action, StandInCall};
use crate::expect::Play;
use crate::judge::chance::{self, ChancePlayer};
use crate::judge::{Materials, PastedGames, Player, Reference, Reply, Runner, Scorecard, cases};
use crate::learn::{Lesson, Solution};
use crate::text;
use crate::transcript::{Answer, Transcript, Turn};
use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

pub struct FolderReference {
    lab: &'static FolderLab,
    live: Option<(&'static Lesson, Solution)>,
    added: Vec<(String, String)>,
    /// Each ask with a line that is fair there, and whether the solution refuses it.
    fair: FxHashSet<(&'static str, &'static str, bool)>,
}

/// Each typed line of a play, with its ask and whether it is refused.
fn answers(play: &Play) -> impl Iterator<Item = (&str, &str, bool)> {
    let turns = play.screens.windows(2).zip(&play.typed);
    turns.map(|(pair, typed)| {
        (pair[0].ask.as_deref().unwrap_or_default(), &*typed.line, pair[1].is_complaint())
    })
}

impl FolderReference {
    pub fn new(lab: &'static FolderLab, materials: &Materials) -> FolderReference {
        FolderReference {
            lab,
            live: lab.source.as_ref().map(|source| (&source.lesson, source.solution())),
            added: materials.transcripts.clone(),
            fair: lab.expectations.plays.iter().flat_map(answers).collect(),
        }
    }

    /// The functions that only draw, if the solution is there to play them.
    fn drawing(&self) -> Vec<&'static str> {
        let functions = self.lab.expectations.functions.iter();
        functions
            .filter(|it| self.can_stand_in() && !it.lotteries.is_empty())
            .map(|it| it.name.as_str())
            .collect()
    }

    fn needs_a_game(&self) -> Result<()> {
        let has_game = !self.lab.expectations.plays.is_empty();
        ensure!(has_game, "{} is only functions, so there is no game to play", self.lab.name);
        Ok(())
    }
}

/// The start of `play`, if that is `game`.
fn start_of(play: &Play, game: &Transcript) -> Option<Play> {
    let (typed, screens) = (play.typed.get(..game.turns.len())?, &play.screens[..=game.turns.len()]);
    let places =
        |draws: &[crate::expect::Draw]| draws.iter().map(|it| (it.index, it.size)).collect::<Vec<_>>();
    let is_same = typed.iter().zip(&game.turns).all(|(typed, turn)| typed.line == turn.typed)
        && screens.iter().zip(game.draws()).all(|(screen, draws)| places(&screen.draws) == places(draws));
    is_same.then(|| Play { typed: typed.to_vec(), screens: screens.to_vec(), secret: None })
}

impl Reference for FolderReference {
    fn data(&self) -> BTreeMap<String, Vec<u8>> {
        self.lab.data.clone()
    }

    fn for_students(&self) -> Result<Option<(String, String)>> {
        let mut expectations = self.lab.expectations.clone();
        for (name, text) in &self.added {
            expectations.plays.push(self.play_of(&Transcript::parse(text)?).context(name.clone())?);
        }
        handout::write(self.lab, expectations).map(Some)
    }

    fn skeleton(&self) -> String {
        self.lab.skeleton.clone()
    }

    /// Each line plays the game again from its start.
    fn reply(&self, lines: &[String], seed: u64) -> Result<Reply> {
        self.needs_a_game()?;
        let (_, solution) =
            self.live.as_ref().context("only the instructor's folder has a solution to play")?;
        let answer = Answer::Drawn { lab: self.lab.name.clone(), draws: vec![] };
        let play = solution.play(&Transcript::new(answer, lines.iter().map(Turn::typing).collect()), seed)?;
        if let Some(failure) = play.failure {
            bail!("the solution stopped: {failure}");
        }
        let last = play.screens.last().context("the solution showed nothing")?;
        Ok(Reply { text: text::plain(&last.text()), is_over: last.ask.is_none(), farewell: String::new() })
    }

    fn judge_function(&self, function: &str, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
        let expected = self.lab.expectations.functions.iter().find(|it| it.name == function);
        cases::judge(expected.context("no such function")?, &self.drawing(), runner, card)
    }

    fn can_stand_in(&self) -> bool {
        self.live.is_some()
    }

    fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        self.live.as_ref()?.1.stand_in(call)
    }

    fn games(&self) -> Vec<Transcript> {
        self.lab.expectations.plays.iter().map(|play| chance::transcript_of(&self.lab.name, play)).collect()
    }

    fn player(&self) -> Result<Box<dyn Player + '_>> {
        self.needs_a_game()?;
        Ok(Box::new(ChancePlayer::new(&self.lab.name, &self.lab.expectations, self.drawing())))
    }

    /// What the solution does with the lines and draws of a transcript.
    fn play_of(&self, game: &Transcript) -> Result<Play> {
        self.needs_a_game()?;
        match &game.answer {
            Answer::Drawn { lab, .. } if lab.eq_ignore_ascii_case(&self.lab.name) => {}
            _ => bail!("it is not a game of {0}: that has the line `lab: {0}`", self.lab.name),
        }
        if let Some(play) = self.lab.expectations.plays.iter().find_map(|play| start_of(play, game)) {
            return Ok(play);
        }
        let (lesson, solution) = self.live.as_ref().context(
            "only the instructor's folder can judge this game; `playgrade check` plays those that you have",
        )?;
        let record = solution.play(game, 0)?;
        let line = game.line_of(record.typed.len());
        if let Some(failure) = &record.failure {
            bail!("line {line}: the solution itself does not get through it: {failure}");
        }
        ensure!(!record.is_fragile, "a rounding error could change this game; play it with other numbers");
        Ok(lesson.expected(&record))
    }

    /// A game that is cut down may bring a line to an ask for which it was never meant.
    fn is_fair(&self, play: &Play) -> bool {
        answers(play).all(|answer| self.fair.contains(&answer))
    }

    fn pasted_games(&self) -> Result<&dyn PastedGames> {
        bail!(
            "it is not a transcript, and a pasted game does not say what was drawn; make one with `playgrade record`"
        )
    }
}
