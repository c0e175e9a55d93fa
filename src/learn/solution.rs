//! The instructor's solution, in a confined process of its own that no student's program can read.

use super::Request;
use super::record::{PlayRecord, Variants};
use crate::driver::{
    Action, Environment, Limits, Program, Python, Script, Session, Setup, StandInCall, Stop, Value,
};
use crate::{judge::Flaw, trace, transcript::Transcript};
use anyhow::{Context, Result, anyhow, bail};
use rustc_hash::FxHashMap;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fmt, thread};

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("python/", $name, ".py")))),*] };
}

/// In the order of their imports.
#[rustfmt::skip]
const MODULES: &[(&str, &str)] = modules![
    "common", "typed", "probes", "source", "runs", "scripts", "held", "prompts", "recipes", "fair", "typists", "traits", "hints",
    "arguments", "search", "examples", "cases", "mutants", "variants", "checks", "lesson", "serve"
];

/// One step is all of learning a lab. The learner counts the solution's lines itself.
const LIMITS: Limits =
    Limits { lines: 0, cpu_seconds: 25.0, blocked_seconds: 5.0, memory_mb: 1024, output_kb: 1024 };
const EMPTY_MAIN: &str = "_playgrade_main.py";
const MOST_REMEMBERED: usize = 50_000;

/// Why a lab cannot be learned.
#[derive(Debug, Deserialize)]
pub struct Refusal {
    pub spot: Spot,
    pub cause: String,
    pub remedy: String,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Spot {
    /// A line of the solution, or 0 for the whole file.
    Line(usize),
    /// A key of `lab.toml`.
    Key(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}; {}", self.cause, self.remedy)
    }
}

impl std::error::Error for Refusal {}

/// A request in JSON, and where its answer goes.
type Question = (String, Sender<Result<Json>>);

/// Starts with the first question. One thread talks to it, for all those that grade.
pub struct Solution {
    request: Arc<Request>,
    python: Option<PathBuf>,
    server: OnceLock<(Sender<Question>, thread::JoinHandle<()>)>,
    actions: Mutex<FxHashMap<String, Option<Action>>>,
}

impl Solution {
    pub fn new(request: Arc<Request>, python: Option<PathBuf>) -> Solution {
        Solution { request, python, server: OnceLock::new(), actions: Mutex::default() }
    }

    pub(super) fn learn(&self) -> Result<Json> {
        self.ask(json!(["learn", null]).to_string())
    }

    /// Plays the lines and draws of `game`. Any more draws come from `seed`.
    pub fn play(&self, game: &Transcript, seed: u64) -> Result<PlayRecord> {
        self.ask(json!(["play", script(game, seed)]).to_string())
    }

    /// What the solution's function does next, or `None` if it cannot take the call.
    pub fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        let details = json!({"name": call.name, "arguments": *call.arguments, "answers": call.answers});
        let question = json!(["stand_in", details]).to_string();
        let actions = || self.actions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(action) = actions().get(&question) {
            return action.clone();
        }
        let action: Option<Action> = self.ask(question.clone()).ok()?;
        if question.len() < 1000 && actions().len() < MOST_REMEMBERED {
            actions().insert(question, action.clone());
        }
        action
    }

    pub fn variants(&self) -> Result<Variants> {
        self.ask(json!(["variants", null]).to_string())
    }

    fn ask<T: DeserializeOwned>(&self, question: String) -> Result<T> {
        let (questions, _) = self.server.get_or_init(|| {
            let (sender, receiver) = channel();
            let (request, python) = (self.request.clone(), self.python.clone());
            (sender, thread::spawn(move || serve(&request, python, &receiver)))
        });
        let (sender, answer) = channel();
        questions.send((question, sender)).ok().context("the solution's process is gone")?;
        Ok(serde_json::from_value(answer.recv()??)?)
    }
}

impl Drop for Solution {
    /// Waits until its process and its folder are gone.
    fn drop(&mut self) {
        if let Some((questions, thread)) = self.server.take() {
            drop(questions);
            let _ = thread.join();
        }
    }
}

fn script(game: &Transcript, seed: u64) -> Json {
    let typed: Vec<_> = game.turns.iter().map(|turn| &turn.typed).collect();
    json!({"typed": typed, "draws": game.draws(), "seed": seed})
}

/// The learner's code, and what it is asked.
pub(super) fn extension(request: &Request) -> Json {
    let mut details = json!(request.choices);
    details["solution"] = json!(request.solution);
    details["files"] = json!(request.files.keys().collect::<Vec<_>>());
    details["transcripts"] = request.transcripts.iter().map(|game| script(game, 0)).collect();
    json!({"modules": MODULES, "request": details})
}

fn serve(request: &Request, python: Option<PathBuf>, questions: &Receiver<Question>) {
    let mut program = Program { main: EMPTY_MAIN.into(), files: request.files.clone() };
    program.files.insert(EMPTY_MAIN.into(), vec![]);
    let python = Python::find(python.as_deref());
    let mut session = None;
    for (question, answer) in questions {
        let mut attempt = || {
            let mut open = match session.take() {
                Some(open) => open,
                None => start(python.as_ref().map_err(|error| anyhow!("{error:#}"))?, &program, request)?,
            };
            let said = answer_of(&mut open, &question)?;
            session = Some(open);
            Ok(said)
        };
        // A process has only so much CPU time, so one that has served long may just need replacing.
        let said = attempt()
            .or_else(|error: anyhow::Error| if error.is::<Refusal>() { Err(error) } else { attempt() });
        let _ = answer.send(said);
    }
}

fn start<'a>(python: &Python, program: &'a Program, request: &Request) -> Result<Session<'a>> {
    let environment = Environment { extension: Some(trace::EXTENSION), ..Environment::new(&LIMITS) };
    let mut session = python.open(program, &environment)?;
    let step = session.start(&Setup { extension: Some(extension(request)), ..Setup::default() })?;
    if let Stop::Fault(_) = step.stop {
        bail!(
            "playgrade's learner does not start, which is no fault of the solution:\n{}",
            step.output.trim_end()
        );
    }
    session.functions()?;
    Ok(session)
}

fn answer_of(session: &mut Session, question: &str) -> Result<Json> {
    let mut step = session.call("answer", &[Value::Str(question.into())], &Script::new())?;
    match (step.reports.pop(), &step.stop) {
        (Some(report), _) => Ok(serde_json::from_value::<Result<Json, Refusal>>(report)??),
        (None, Stop::Fault(fault)) => {
            let finding = Flaw::from(fault).finding;
            bail!("the solution cannot be run: {}. {} {}", finding.summary, finding.actual, finding.hint)
        }
        (None, _) => bail!("the solution cannot be run: it reads input in some other way than with input()"),
    }
}
