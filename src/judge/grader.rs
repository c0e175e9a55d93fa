//! Grades one program, item by item, and blames each fault once.

use super::bench::Bench;
use super::sheet::{Flaw, Sheet};
use super::{Function, GAME, Lab, Materials, NAME, Rubric, Suite, causes, faults, game, style};
use crate::driver::{FaultKind, Program, Python};
use crate::transcript::Transcript;
use crate::verdict::{Finding, Graded, Item, Mismatch, STYLE, Verdict};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Grader {
    pub lab: &'static dyn Lab,
    pub rubric: Rubric,
    pub suite: Box<dyn Suite>,
    pub(super) libraries: Vec<(String, String)>,
    pub(super) seed: u64,
    data: BTreeMap<String, Vec<u8>>,
    games: Vec<Transcript>,
    python: Python,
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
        let suite = lab.suite(rubric, materials)?;
        let mut games = suite.games();
        for (name, text) in &materials.transcripts {
            games.push(fixture(&*suite, text).with_context(|| name.clone())?);
        }
        let libraries = suite.library().map(|library| (library.name, library.source)).into_iter().collect();
        Ok(Grader {
            lab,
            rubric: rubric.clone(),
            data: suite.data(),
            suite,
            libraries,
            seed: materials.seed,
            games,
            python,
        })
    }

    pub fn python(&self) -> &Python {
        &self.python
    }

    /// A program with the lab's own data files beside it, in place of any that it came with.
    pub fn supplied(&self, program: &Program) -> Program {
        let mut program = program.clone();
        let data = self.data.iter().filter(|(name, _)| **name != program.main);
        program.files.extend(data.map(|(name, bytes)| (name.clone(), bytes.clone())).collect::<Vec<_>>());
        program
    }

    pub fn grade(&self, program: &Program) -> Graded {
        self.grade_until(program, &|_| false)
    }

    /// Leaves out the items after one that `is_last`. A fault of the grader is retried once, and then costs no point.
    pub fn grade_until(&self, program: &Program, is_last: &dyn Fn(&Item) -> bool) -> Graded {
        let program = &self.supplied(program);
        let attempt = || {
            catch_unwind(AssertUnwindSafe(|| self.try_grade(program, is_last)))
                .unwrap_or_else(|_| Err(anyhow!("it panicked")))
        };
        attempt().or_else(|_| attempt()).unwrap_or_else(|error| {
            let mut flaw =
                Flaw::new("the grader broke, which is no fault of this program").hint(format!("{error:#}"));
            flaw.verdict = Verdict::Error;
            Graded { items: self.all_unjudged(&flaw, flaw.finding.clone()), ..Graded::default() }
        })
    }

    fn all_unjudged(&self, flaw: &Flaw, finding: Finding) -> Vec<Item> {
        let items = self.rubric.items().into_iter();
        items.map(|(name, points)| Item::unjudged(&name, points, flaw.verdict, finding.clone())).collect()
    }

    fn try_grade(&self, program: &Program, is_last: &dyn Fn(&Item) -> bool) -> Result<Graded> {
        let mut bench = Bench::open(self, program, 0)?;
        let mut graded = Graded { source: bench.session.loaded.source.clone(), ..Graded::default() };
        if let Some(flaw) = self.unrunnable(&bench) {
            graded.does_not_compile = bench.session.loaded.unreadable.is_some();
            graded.items = self.all_unjudged(&flaw, self.finding(&bench, flaw.clone()));
            return Ok(graded);
        }
        graded.mismatches = self.mismatches(&bench);
        let mut faulty = vec![];
        for (name, max_points) in self.rubric.items() {
            let function = self.lab.functions().iter().find(|function| function.name == name);
            let unwritten = is_unwritten(&bench, &name);
            let mut sheet = if name == STYLE {
                let functions = self.lab.functions().iter().map(|function| function.name);
                let required: Vec<_> = functions
                    .filter(|name| !self.rubric.handout.leave_out.iter().any(|it| it == name))
                    .collect();
                style::judge(&bench, &required)
            } else {
                self.judge_fairly(&mut bench, function, &faulty)?
            };
            if name != STYLE {
                excuse_missing_import(&bench, &mut sheet);
            }
            if function.is_some() && sheet.flaws.is_empty() {
                bench.sound.push(bench.name(&name).into());
            }
            faulty.extend(function.filter(|_| !sheet.flaws.is_empty()).map(|function| function.name));
            graded.wording.append(&mut sheet.wording);
            let unwritten = unwritten && sheet.verdict() == Verdict::Fail;
            if self.lab.origin().is_some() {
                graded.mismatches.extend(switches(&name, &sheet));
            }
            graded.items.push(Item { unwritten, ..self.item(&bench, &name, max_points, sheet) });
            if graded.items.last().is_some_and(is_last) {
                break;
            }
        }
        Ok(graded)
    }

    /// Why nothing in the file can be judged.
    pub fn unrunnable(&self, bench: &Bench) -> Option<Flaw> {
        let loaded = &bench.session.loaded;
        let Some(why) = &loaded.unreadable else {
            return loaded.source.trim().is_empty().then(|| Flaw::new("the file is empty"));
        };
        let flaw = faults::unreadable(why, &self.python.version, self.python.is_at_least([3, 10]));
        Some(flaw.at((why.line > 0).then(|| bench.place(why.line))))
    }

    /// Judges a function or, with `None`, the game, with the engine in place of the faulty helpers. A caller
    /// may rely on a helper's quirk, so it is also tried with its own, and keeps its best result.
    fn judge_fairly(
        &self,
        bench: &mut Bench,
        function: Option<&Function>,
        faulty: &[&'static str],
    ) -> Result<Sheet> {
        let is_excused = self.rubric.ruling("blame_once")
            && self.suite.can_stand_in()
            && !is_unwritten(bench, function.map_or(GAME, |it| it.name));
        let is_helper = |helper: &&str| is_excused && function.is_none_or(|it| it.may_call.contains(helper));
        let helpers: Vec<_> = faulty.iter().copied().filter(is_helper).collect();
        let singles = helpers.chunks(1).filter(|_| helpers.len() > 1);
        let mut best: Option<Sheet> = None;
        for stand_ins in
            [&helpers[..]].into_iter().chain((!helpers.is_empty()).then_some(&[][..])).chain(singles)
        {
            bench.use_stand_ins(stand_ins);
            let mut sheet = self.judge(bench, function)?;
            if !stand_ins.is_empty() {
                let names: Vec<_> = stand_ins.iter().map(|name| bench.name(name)).collect();
                sheet.notes.push(Flaw::new(format!(
                    "judged with a right {} in place of yours",
                    names.join(" and ")
                )));
            }
            if sheet.flaws.iter().all(|flaw| flaw.finding.check == NAME) {
                return Ok(sheet);
            }
            // Of equals, the one with the student's own functions is what they can see again.
            let rank = |sheet: &Sheet| sheet.points(100.0);
            if best.as_ref().is_none_or(|best| {
                rank(&sheet) > rank(best) || (stand_ins.is_empty() && rank(&sheet) == rank(best))
            }) {
                best = Some(sheet);
            }
        }
        best.context("nothing was judged")
    }

    fn judge(&self, bench: &mut Bench, function: Option<&Function>) -> Result<Sheet> {
        let checks = function.map_or(self.lab.game_checks(), |function| function.checks);
        let mut sheet = Sheet::new(checks);
        let item = function.map_or(GAME, |function| function.name);
        let wanted = self.rubric.name(item);
        match function {
            Some(function) => {
                if bench.has(item) {
                    self.suite.judge(item, bench, &mut sheet)?;
                }
                // A body that only returns a constant is a placeholder, unless that is all that the handout asks.
                if !bench.has(item) || (is_unwritten(bench, item) && !sheet.flaws.is_empty()) {
                    sheet = Sheet::new(checks);
                    sheet.add_to_rest(&causes::unwritten(bench, function));
                } else if bench.name(item) != wanted {
                    let flaw = Flaw::new("its name is not the handout's").expected(wanted, bench.name(item));
                    sheet.add(NAME, flaw.at(bench.definition(item).map(|it| bench.place(it.line))));
                }
            }
            None => sheet = game::judge(bench, &mut *self.suite.referee()?, &self.games, checks)?,
        }
        Ok(sheet)
    }

    fn item(&self, bench: &Bench, name: &str, max_points: f64, sheet: Sheet) -> Item {
        let (verdict, points) = (sheet.verdict(), sheet.points(max_points));
        let mut flaws = sheet.flaws;
        flaws.sort_by_key(|flaw| flaw.verdict != verdict);
        // One fault that costs several checks is shown once.
        let mut findings: Vec<Finding> = vec![];
        for finding in flaws.into_iter().map(|flaw| self.finding(bench, flaw)) {
            if !findings.iter().any(|seen| seen.summary == finding.summary && seen.line == finding.line) {
                findings.push(finding);
            }
        }
        let notes = sheet.notes.into_iter().map(|note| self.finding(bench, note)).collect();
        Item { name: name.into(), verdict, points, max_points, findings, notes, unwritten: false }
    }

    /// A flaw with the text of its line, and this term's names in its hint.
    pub fn finding(&self, bench: &Bench, flaw: Flaw) -> Finding {
        let hint =
            causes::bad_call(bench, &flaw.calls).unwrap_or_else(|| self.rubric.rename(&flaw.finding.hint));
        Finding { line: flaw.place.and_then(|place| bench.line(place)), hint, ..flaw.finding }
    }

    fn mismatches(&self, bench: &Bench) -> Vec<Mismatch> {
        let mut found = vec![];
        let start_fault = bench.start_fault.as_ref().map(|fault| &fault.kind);
        if let (Some(FaultKind::Crash(crash)), false) = (start_fault, self.libraries.is_empty()) {
            if let Some(module) = &crash.module {
                found.push((format!("the module {module} cannot be imported"), "handout.library".into()));
            } else if let Some(name) = crash.unknown_name() {
                let lab = self.lab.functions();
                let library =
                    self.rubric.names.keys().filter(|key| lab.iter().all(|function| function.name != *key));
                let keys: Vec<_> = library.map(|key| format!("names.{key}")).collect();
                found.push((format!("{name} is not in the library"), keys.join(" or ")));
            }
        }
        for function in self.lab.functions().iter().map(|function| function.name) {
            let wanted = self.rubric.name(function);
            let is_absent = !bench.has(function) || bench.name(function) != wanted;
            if is_absent && !self.rubric.handout.leave_out.iter().any(|item| item == function) {
                found.push((format!("there is no function {wanted}"), format!("names.{function}")));
            }
        }
        found.into_iter().map(|(what, setting)| Mismatch { what, setting, is_switch: false }).collect()
    }
}

fn is_unwritten(bench: &Bench, item: &str) -> bool {
    match item {
        STYLE => false,
        GAME if bench.rubric.function_names().is_empty() => {
            bench.definition("main").is_some_and(|it| it.empty)
        }
        GAME => {
            let is_used = |function: &String| bench.outline.uses(function);
            bench.definition("main").is_some() && !bench.rubric.function_names().iter().any(is_used)
        }
        _ => !bench.has(item) || bench.definition(item).is_some_and(|function| function.empty),
    }
}

/// The lines of `lab.toml` that would excuse what an item is charged with, from the narrowest.
fn switches(item: &str, sheet: &Sheet) -> Vec<Mismatch> {
    let mut found = vec![];
    for flaw in &sheet.flaws {
        let what = format!("{item} does not pass: {}", flaw.finding.summary);
        found.extend(flaw.switches.iter().map(|line| (what.clone(), line.clone())));
    }
    if !sheet.flaws.is_empty() {
        found.push((format!("{item} does not pass"), format!("leave_out = [{item:?}] under [handout]")));
    }
    found.into_iter().map(|(what, setting)| Mismatch { what, setting, is_switch: true }).collect()
}

/// Where an import is missing, any failure may be due to that.
fn excuse_missing_import(bench: &Bench, sheet: &mut Sheet) {
    let Some(fault) = &bench.start_fault else { return };
    if matches!(&fault.kind, FaultKind::Crash(crash) if crash.module.is_some()) {
        for flaw in &mut sheet.flaws {
            let check = std::mem::take(&mut flaw.finding.check);
            *flaw = fault.into();
            flaw.finding.check = check;
        }
    }
}

/// An instructor's transcript. Any output in it must be right, or students would be held to a game it does not show.
fn fixture(suite: &dyn Suite, text: &str) -> Result<Transcript> {
    let transcript = Transcript::parse(text)?;
    let ruling = suite.rule_on(&transcript)?;
    let has_output = transcript.turns.iter().any(|turn| !turn.shown.trim().is_empty());
    if let Some(breach) = ruling.breaches.iter().min_by_key(|breach| breach.at).filter(|_| has_output) {
        let line = transcript.line_of(breach.at);
        bail!("line {line}: {}; `playgrade replay` shows the difference", breach.flaw.finding.summary);
    }
    Ok(transcript)
}
