//! Grades one program, item by item.

use super::runner::Conditions;
use super::{Flaw, GAME, Game, GameJudge, Lab, Materials, Reference, Rubric, Runner, Scorecard};
use super::{blame, causes, excuses, functions, judge_transcript, mismatches, style, unplayable};
use crate::driver::{Program, Python};
use crate::transcript::Transcript;
use crate::verdict::{Cap, Finding, Graded, Item, Outcome, STYLE, Verdict, cents};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub struct Grader {
    pub lab: &'static dyn Lab,
    pub rubric: Rubric,
    pub reference: Arc<dyn Reference>,
    conditions: Conditions,
    data: BTreeMap<String, Vec<u8>>,
    pub(super) games: Vec<Game>,
}

impl Grader {
    pub fn new(
        lab: &'static dyn Lab,
        rubric: &Rubric,
        materials: &Materials,
        python: Python,
    ) -> Result<Grader> {
        ensure!(
            python.is_at_least(rubric.python()?),
            "the course uses Python {} (handout.python), but this is Python {}; name a newer one with --python",
            rubric.handout.python,
            python.version
        );
        let reference: Arc<dyn Reference> = lab.reference(rubric, materials)?.into();
        let mut games = vec![];
        for transcript in reference.games() {
            games.push(reference.game_of(transcript)?);
        }
        for (name, text) in &materials.transcripts {
            games.push(added_game(&*reference, text).with_context(|| name.clone())?);
        }
        let shared = reference.clone();
        let conditions = Conditions {
            python,
            rubric: rubric.clone(),
            functions: lab.functions(),
            libraries: reference
                .library()
                .map(|library| (library.name, library.source))
                .into_iter()
                .collect(),
            seed: materials.seed,
            script: reference.script(),
            stand_in: Box::new(move |call| shared.stand_in(call)),
        };
        Ok(Grader { lab, rubric: rubric.clone(), data: reference.data(), reference, conditions, games })
    }

    pub fn python(&self) -> &Python {
        &self.conditions.python
    }

    /// A program with the lab's own data files beside it, in place of any that it came with.
    pub fn supplied(&self, program: &Program) -> Program {
        let mut supplied = program.clone();
        for (name, bytes) in self.data.iter().filter(|(name, _)| **name != program.main) {
            supplied.files.insert(name.clone(), bytes.clone());
        }
        supplied
    }

    pub fn open<'a>(&'a self, program: &'a Program) -> Result<Runner<'a>> {
        Runner::open(&self.conditions, program, 0)
    }

    /// Has a program play all the lab's games.
    pub fn play_games(&self, runner: &mut Runner) -> Result<GameJudge<'_>> {
        let mut judge = GameJudge::new(runner, &*self.reference, &self.games)?;
        judge.play_more_lengths(runner)?;
        Ok(judge)
    }

    pub fn grade(&self, program: &Program) -> Graded {
        self.grade_until(program, &|_| false)
    }

    /// Leaves out the items after one that `is_last`. If the grader breaks twice, every item is an `error`.
    pub fn grade_until(&self, program: &Program, is_last: &dyn Fn(&Item) -> bool) -> Graded {
        let program = &self.supplied(program);
        let attempt = || match catch_unwind(AssertUnwindSafe(|| self.try_grade(program, is_last))) {
            Ok(graded) => graded,
            Err(_) => Err(anyhow!("it panicked")),
        };
        match attempt().or_else(|_| attempt()) {
            Ok(graded) => graded,
            Err(error) => {
                let flaw = Flaw::new("the grader broke, which is no fault of this program");
                let finding = flaw.hint(format!("{error:#}")).finding;
                Graded { items: self.all_unjudged(Verdict::Error, &finding), ..Graded::default() }
            }
        }
    }

    fn all_unjudged(&self, verdict: Verdict, finding: &Finding) -> Vec<Item> {
        let items = self.rubric.items().into_iter();
        items.map(|(name, points)| Item::unjudged(&name, points, verdict, finding.clone())).collect()
    }

    fn try_grade(&self, program: &Program, is_last: &dyn Fn(&Item) -> bool) -> Result<Graded> {
        let mut runner = self.open(program)?;
        let loaded = &runner.session.loaded;
        let mut graded = Graded { source: loaded.source.clone(), ..Graded::default() };
        if let Some(flaw) = runner.unrunnable() {
            graded.does_not_compile = loaded.unreadable.is_some();
            graded.items = self.all_unjudged(flaw.verdict, &self.finding(&runner, flaw));
            return Ok(graded);
        }
        if loaded.file != program.main {
            graded
                .flags
                .push(format!("{} only starts {}, whose functions were graded", program.main, loaded.file));
        }
        graded.mismatches = mismatches::of_names(&runner, self.lab.functions());
        let mut faulty = vec![];
        for (name, max_points) in self.rubric.items() {
            let mut card = self.judge_item(&mut runner, &name, &faulty)?;
            match self.lab.functions().iter().find(|function| function.name == name) {
                Some(_) if card.flaws.is_empty() => runner.sound.push(runner.name(&name).into()),
                Some(function) => faulty.push(function.name),
                None => {}
            }
            if self.lab.origin().is_some() {
                graded.mismatches.extend(mismatches::switches(&name, &card));
            }
            card.wording.retain(|new| graded.wording.iter().all(|known| known.occasion != new.occasion));
            graded.wording.append(&mut card.wording);
            let item = self.item(&runner, &name, max_points, card);
            let is_last = is_last(&item);
            graded.items.push(item);
            if is_last {
                return Ok(graded);
            }
        }
        graded.cap = self.cap(&mut runner, &graded)?;
        Ok(graded)
    }

    /// `faulty` are the functions before it that have not passed.
    fn judge_item(&self, runner: &mut Runner, item: &str, faulty: &[&'static str]) -> Result<Scorecard> {
        if item == STYLE {
            return Ok(style::judge(runner, self.lab.functions(), self.is_untouched(runner)));
        }
        let function = self.lab.functions().iter().find(|function| function.name == item);
        let mut helpers = vec![];
        if self.rubric.ruling("blame_once")
            && self.reference.can_stand_in()
            && !self.is_unwritten(runner, item)
        {
            helpers.extend(
                faulty.iter().filter(|helper| function.is_none_or(|it| it.may_call.contains(helper))),
            );
        }
        let mut card = blame::judge(runner, &helpers, |runner| match function {
            Some(function) => functions::judge(function, &*self.reference, runner),
            None => {
                let mut card = Scorecard::new(self.rubric.shares_of(GAME, self.lab.game_shares()));
                self.play_games(runner)?.fill(runner, &mut card)?;
                Ok(card)
            }
        })?;
        excuses::apply(runner, item, &mut card);
        Ok(card)
    }

    fn is_unwritten(&self, runner: &Runner, item: &str) -> bool {
        if item != GAME {
            return functions::is_unwritten(runner, item);
        }
        // The built-in labs' handouts have students try out their functions from `main` before they write its loop.
        runner
            .definition("main")
            .is_some_and(|main| main.is_straight && (main.is_empty || self.lab.is_built_in()))
    }

    /// Whether nothing that is graded has been written yet, as in the skeleton.
    fn is_untouched(&self, runner: &Runner) -> bool {
        self.rubric.items().iter().all(|(item, _)| item == STYLE || self.is_unwritten(runner, item))
    }

    fn cap(&self, runner: &mut Runner, graded: &Graded) -> Result<Option<Cap>> {
        let points = cents(graded.max_score() * self.rubric.unplayable.percent / 100.0);
        let has_game = graded.items.iter().any(|item| item.name == GAME);
        let could_bind =
            graded.outcome() == Outcome::Faulty && (graded.score() > points || graded.needs_a_person());
        if !self.rubric.unplayable.cap || !has_game || !could_bind {
            return Ok(None);
        }
        runner.use_stand_ins(&[]);
        let reason = unplayable::reason(runner, &*self.reference, &self.games)?;
        Ok(reason.map(|reason| Cap { points, reason: reason.into() }))
    }

    fn item(&self, runner: &Runner, name: &str, max_points: f64, card: Scorecard) -> Item {
        let (verdict, points) = (card.verdict(), card.points(max_points));
        let mut flaws = card.flaws;
        flaws.sort_by_key(|(_, flaw)| flaw.verdict != verdict);
        // One fault that costs several checks is shown once.
        let mut findings: Vec<Finding> = vec![];
        for (check, flaw) in flaws {
            let finding = Finding { check: check.0.into(), ..self.finding(runner, flaw) };
            if !findings.iter().any(|seen| seen.summary == finding.summary && seen.line == finding.line) {
                findings.push(finding);
            }
        }
        let notes = card.notes.into_iter().map(|note| self.finding(runner, note)).collect();
        let unwritten = verdict == Verdict::Fail && name != STYLE && self.is_unwritten(runner, name);
        Item { name: name.into(), verdict, points, max_points, findings, notes, unwritten }
    }

    /// A flaw with the text of its line, and this term's names in its hint.
    pub fn finding(&self, runner: &Runner, flaw: Flaw) -> Finding {
        let bad_call = flaw.crash.as_ref().and_then(|crash| causes::bad_call(runner, crash));
        let hint = bad_call.unwrap_or_else(|| self.rubric.rename(&flaw.finding.hint));
        Finding { line: flaw.place.and_then(|place| runner.line(place)), hint, ..flaw.finding }
    }
}

/// An instructor's transcript. Any output in it must be right, or students would be held to a game it does not show.
fn added_game(reference: &dyn Reference, text: &str) -> Result<Game> {
    let transcript = Transcript::parse(text)?;
    let judgement = judge_transcript(reference, &transcript)?;
    let has_output = transcript.turns.iter().any(|turn| !turn.shown.trim().is_empty());
    if let (Some(breach), true) = (judgement.breaches.iter().min_by_key(|breach| breach.at), has_output) {
        let line = transcript.line_of(breach.at);
        bail!("line {line}: {}; `playgrade replay` shows the difference", breach.flaw.finding.summary);
    }
    reference.game_of(transcript)
}
