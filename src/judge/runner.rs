//! Runs one student's program: calls its functions, and starts its game.

use super::outline::{Definition, INSPECTOR, Outline};
use super::{Call, Flaw, FunctionItem, Rubric, faults, reading};
use crate::driver::message::Batch;
use crate::driver::{Action, Environment, Fault, Place, Program, Python, Read, Script, Session, Setup};
use crate::driver::{StandInCall, Step, Stop, Value};
use crate::{diagram::Diagram, text, trace, verdict::Line};
use anyhow::Result;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// What a call's extra questions are answered with, in turn.
const PAUSE_ANSWERS: [&str; 4] = ["yes", "y", "", "1"];
/// A name that is this near to the handout's is taken for it.
pub const MOST_SLIPS: usize = 2;
const MOST_ABSENT: usize = 6;

/// What every program of a class is run under.
pub struct Conditions {
    pub python: Python,
    pub rubric: Rubric,
    pub functions: &'static [FunctionItem],
    /// The course's library, by name and source.
    pub libraries: Vec<(String, String)>,
    pub seed: u64,
    /// What the library gives a program that is started only to have its functions called.
    pub script: Script,
    pub stand_in: SharedStandIn,
}

type SharedStandIn = Box<dyn Fn(&StandInCall) -> Option<Action> + Send + Sync>;

pub struct Runner<'a> {
    pub session: Session<'a>,
    pub rubric: &'a Rubric,
    pub outline: Outline,
    pub program: &'a Program,
    pub seed: u64,
    /// What stops the program before its first read.
    pub start_fault: Option<Fault>,
    /// What it imports and this machine lacks, each with the crash that showed it. Runs get a placeholder.
    pub absent: Vec<(String, Fault)>,
    /// The student's functions that have passed their checks so far.
    pub sound: Vec<String>,
    /// For a function with its parameters in another order, the handout's place of each.
    pub orders: BTreeMap<&'static str, Vec<usize>>,
    conditions: &'a Conditions,
    /// The student's name for each function that they have.
    found: BTreeMap<&'static str, String>,
    stand_ins: Vec<&'static str>,
    called_stand_ins: Rc<RefCell<BTreeSet<&'static str>>>,
    /// The current run is ready for a call.
    is_serving: bool,
}

impl<'a> Runner<'a> {
    pub fn open(conditions: &'a Conditions, program: &'a Program, hash_seed: u32) -> Result<Runner<'a>> {
        let rubric = &conditions.rubric;
        let environment = Environment {
            libraries: &conditions.libraries,
            functions: rubric.function_names(),
            inspector: Some(INSPECTOR),
            extension: Some(trace::EXTENSION),
            hash_seed,
            ..Environment::new(&rubric.limits)
        };
        let mut session = conditions.python.open(program, &environment)?;
        let outline: Option<Outline> = serde_json::from_value(session.loaded.inspection.take())?;
        let mut runner = Runner {
            session,
            rubric,
            outline: outline.unwrap_or_default(),
            program,
            seed: conditions.seed,
            start_fault: None,
            absent: vec![],
            sound: vec![],
            orders: BTreeMap::new(),
            conditions,
            found: BTreeMap::new(),
            stand_ins: vec![],
            called_stand_ins: Rc::default(),
            is_serving: false,
        };
        if runner.session.loaded.unreadable.is_none() {
            runner.find_functions()?;
        }
        Ok(runner)
    }

    /// The same program in a new interpreter, whose sets come in another order.
    pub fn reopen(&self, hash_seed: u32) -> Result<Runner<'a>> {
        let mut runner = Runner::open(self.conditions, self.program, hash_seed)?;
        runner.use_stand_ins(&self.stand_ins);
        Ok(runner)
    }

    /// Why nothing in the file can be judged.
    pub fn unrunnable(&self) -> Option<Flaw> {
        let (loaded, python) = (&self.session.loaded, &self.conditions.python);
        let Some(why) = &loaded.unreadable else {
            return loaded.source.trim().is_empty().then(|| Flaw::new("the file is empty"));
        };
        let flaw = faults::unreadable(why, &python.version, python.is_at_least([3, 10]));
        Some(flaw.at((why.line > 0).then(|| self.place(why.line))))
    }

    fn find_functions(&mut self) -> Result<()> {
        let mut names = self.serve()?.unwrap_or_default();
        while let Some(absent) = self.newly_absent() {
            self.absent.push(absent);
            self.start_fault = None;
            names = self.serve()?.unwrap_or_default();
        }
        names.extend(self.outline.functions.keys().cloned());
        for function in self.conditions.functions {
            let wanted = self.rubric.name(function.name);
            // A slip for one function must not be taken for another, as `inExactMatch` could.
            let is_ours = |name: &&String| {
                let mut others = self.rubric.names.values().filter(|other| *other != wanted);
                others.all(|other| slips(name, other) > slips(name, wanted))
            };
            let near = names.iter().filter(is_ours).filter(|name| slips(name, wanted) <= MOST_SLIPS);
            let exact = names.iter().find(|name| *name == wanted);
            if let Some(name) = exact.or(near.min_by_key(|name| slips(name, wanted))) {
                self.found.insert(function.name, name.clone());
            }
        }
        Ok(())
    }

    /// The module, or the `library.name`, whose import has stopped the program.
    fn newly_absent(&self) -> Option<(String, Fault)> {
        let fault = self.start_fault.as_ref()?;
        let crash = fault.crash()?;
        let name = match self.unknown_library_name(crash) {
            Some(name) => format!("{}.{name}", self.rubric.handout.library),
            None => crash.module.clone()?,
        };
        let is_new = self.absent.iter().all(|(known, _)| *known != name);
        (is_new && self.absent.len() < MOST_ABSENT).then(|| (name, fault.clone()))
    }

    /// The name that a crash has looked for in the course's library, unless it is a slip for a known one.
    pub fn unknown_library_name<'b>(&self, crash: &'b crate::driver::Crash) -> Option<&'b str> {
        let (name, library) = (crash.unknown_name()?, &self.rubric.handout.library);
        let is_called = self.outline.calls.values().flatten().any(|(called, _)| called == name);
        let is_starred = self.session.loaded.source.contains(&format!("from {library} import *"));
        let is_sought = crash.message.contains(&format!("'{library}'")) || (is_starred && is_called);
        let known = self.rubric.names.values().chain(self.outline.defs.iter().map(|(name, _)| name));
        let mut known = known.map(String::as_str).chain(faults::OFTEN_MISTYPED);
        (is_sought && known.all(|known| slips(name, known) > MOST_SLIPS)).then_some(name)
    }

    pub fn has(&self, function: &str) -> bool {
        self.found.contains_key(function)
    }

    /// The student's name for a function, or else the handout's.
    pub fn name<'b>(&'b self, function: &'b str) -> &'b str {
        self.found.get(function).map_or(self.rubric.name(function), String::as_str)
    }

    pub fn is_sound(&self, function: &str) -> bool {
        self.sound.iter().any(|name| name == self.name(function))
    }

    pub fn definition(&self, function: &str) -> Option<&Definition> {
        self.outline.functions.get(self.name(function))
    }

    /// A line of the file that holds the functions.
    pub fn place(&self, line: usize) -> Place {
        (self.session.loaded.file.clone(), line)
    }

    /// A place with its text.
    pub fn line(&self, (file, number): Place) -> Option<Line> {
        let loaded = &self.session.loaded;
        let other = || Some(text::unix_lines(text::decode(self.program.files.get(&file)?).text));
        let source = if file == loaded.file { loaded.source.clone() } else { other()? };
        let text = source.lines().nth(number.checked_sub(1)?)?.trim().chars().take(200).collect();
        Some(Line { file, number, text })
    }

    pub fn stand_ins(&self) -> &[&'static str] {
        &self.stand_ins
    }

    /// From now on the reference plays these functions.
    pub fn use_stand_ins(&mut self, functions: &[&'static str]) {
        if self.stand_ins == functions {
            return;
        }
        self.stand_ins = functions.to_vec();
        self.is_serving = false;
        let (names, conditions, called) =
            (self.stand_in_names(), self.conditions, self.called_stand_ins.clone());
        self.session.stand_in = Box::new(move |call| {
            let name = *names.get(&call.name)?;
            called.borrow_mut().insert(name);
            (conditions.stand_in)(&StandInCall { name: name.into(), ..call.clone() })
        });
    }

    /// The stand-ins that the program has called since this was last asked.
    pub fn take_called_stand_ins(&mut self) -> BTreeSet<&'static str> {
        self.called_stand_ins.take()
    }

    /// A misnamed function may be called by either name.
    fn stand_in_names(&self) -> BTreeMap<String, &'static str> {
        let mut names = BTreeMap::new();
        for &function in &self.stand_ins {
            names.insert(self.name(function).into(), function);
            names.insert(self.rubric.name(function).into(), function);
        }
        names
    }

    fn completed(&self, setup: &Setup) -> Setup {
        let absent = self.absent.iter().map(|(name, _)| name.clone()).collect();
        Setup { stand_ins: self.stand_in_names().into_keys().collect(), absent, ..setup.clone() }
    }

    /// Starts a run, with the stand-ins in place.
    pub fn start(&mut self, setup: &Setup) -> Result<Step> {
        self.is_serving = false;
        self.session.start(&self.completed(setup))
    }

    /// Makes the next call the first of its run.
    pub fn forget_calls(&mut self) {
        self.is_serving = false;
    }

    fn calling_setup(&self) -> Setup {
        let definitions_only = self.start_fault.as_ref().is_some_and(|fault| !fault.is_plain_crash());
        Setup {
            seed: self.seed,
            script: self.conditions.script.clone(),
            definitions_only,
            ..Setup::default()
        }
    }

    /// Starts a run for calls, and gives its functions or what keeps them from being called.
    fn serve(&mut self) -> Result<Result<Vec<String>, Stop>> {
        let setup = self.calling_setup();
        let mut stop = self.start(&setup)?.stop;
        if let Stop::Fault(fault) = &stop {
            self.start_fault.get_or_insert(fault.clone());
        }
        if !matches!(&stop, Stop::Fault(fault) if !fault.is_plain_crash()) {
            stop = self.session.functions()?.stop;
        }
        match stop {
            Stop::Functions(names) => {
                self.is_serving = true;
                Ok(Ok(names))
            }
            Stop::Fault(fault) if !setup.definitions_only && !fault.is_plain_crash() => {
                self.start_fault = Some(fault);
                self.serve()
            }
            stop => Ok(Err(stop)),
        }
    }

    fn request(&mut self, send: impl FnOnce(&mut Session) -> Result<Step>) -> Result<Step> {
        if !self.is_serving
            && let Err(stop) = self.serve()?
        {
            return Ok(Step::silent(stop));
        }
        send(&mut self.session)
    }

    /// Arguments in the handout's order, put in that of the student's function.
    fn in_their_order<T: Clone>(&self, function: &str, arguments: &[T]) -> Vec<T> {
        match self.orders.get(function) {
            Some(order) => order.iter().filter_map(|&place| arguments.get(place).cloned()).collect(),
            None => arguments.to_vec(),
        }
    }

    fn restore_order<T: Clone>(&self, function: &str, arguments: &mut [T]) {
        let Some(order) = self.orders.get(function).filter(|order| order.len() == arguments.len()) else {
            return;
        };
        let reordered = arguments.to_vec();
        for (argument, &place) in reordered.into_iter().zip(order) {
            arguments[place] = argument;
        }
    }

    /// Calls a function that reads nothing.
    pub fn call(&mut self, function: &str, arguments: &[Value]) -> Result<Call> {
        self.call_with(function, arguments, &[], &Script::new(), |_, _| false)
    }

    /// Calls a function, and types `lines` as it asks for them. A read that `is_pause` is answered and does not count.
    pub fn call_with(
        &mut self,
        function: &str,
        arguments: &[Value],
        lines: &[&str],
        script: &Script,
        is_pause: impl Fn(&Read, &Call) -> bool,
    ) -> Result<Call> {
        let (name, arguments) = (self.name(function).to_string(), self.in_their_order(function, arguments));
        let mut step = self.request(|session| session.call(&name, &arguments, script))?;
        let (library_calls, drew) = Default::default();
        let mut call =
            Call { printed: vec![String::new()], library_calls, drew, stop: Stop::Ended, has_paused: false };
        let mut pause_answers = PAUSE_ANSWERS.iter();
        loop {
            let read = call.lines_read();
            call.printed[read] += &reading::visible(&step.output);
            step.count_calls_into(&mut call.library_calls);
            call.drew.append(&mut step.drew);
            let Stop::Read(asking) = &step.stop else { break };
            let line = if is_pause(asking, &call) {
                call.printed[read].push('\n');
                call.has_paused = true;
                pause_answers.next()
            } else {
                lines.get(read).inspect(|_| call.printed.push(String::new()))
            };
            let Some(line) = line else { break };
            step = self.session.type_line(line, &Script::new())?;
        }
        self.is_serving = matches!(step.stop, Stop::Returned(_));
        if let Stop::Returned(returned) = &mut step.stop {
            self.restore_order(function, &mut returned.arguments);
        }
        Ok(Call { stop: step.stop, ..call })
    }

    /// Calls a function on each row, and gives the results and the output, unless some call does not return.
    pub fn batch<const WIDTH: usize>(
        &mut self,
        function: &str,
        columns: &[Vec<[u8; WIDTH]>],
        as_lists: bool,
    ) -> Result<Option<(Batch, String)>> {
        let (name, columns) = (self.name(function).to_string(), self.in_their_order(function, columns));
        let step = self.request(|session| session.batch(&name, &columns, as_lists))?;
        self.is_serving = matches!(step.stop, Stop::Batch(_));
        let Stop::Batch(mut batch) = step.stop else { return Ok(None) };
        self.restore_order(function, &mut batch.columns);
        Ok(Some((batch, step.output)))
    }

    /// The stack as `function` returns from a call with these arguments.
    pub fn draw(
        &mut self,
        function: &str,
        arguments: &[Value],
        lines: &[&str],
        script: &Script,
    ) -> Option<Diagram> {
        let parameters = self.conditions.functions.iter().find(|it| it.name == function)?.parameters;
        let named: Vec<_> = parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let mut setup = self.completed(&self.calling_setup());
        setup.script.extend(script.clone());
        self.is_serving = false;
        let name = self.name(function).to_string();
        trace::at_return(&mut self.session, &setup, &name, &named, lines)
    }
}

/// How many slips lie between two names, besides capitals and underscores.
pub fn slips(a: &str, b: &str) -> usize {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    strsim::damerau_levenshtein(&bare(a), &bare(b))
}
