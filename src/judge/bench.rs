//! One program under test: its functions can be called, and its game started.

use super::outline::{Definition, INSPECTORS, Outline};
use super::sheet::{Flaw, Sheet};
use super::{Grader, Rubric, play::Questions, reading};
use crate::driver::message::Batch;
use crate::driver::{
    Drawn, Fault, Kit, Place, Program, Read, Returned, Script, Session, Setup, Step, Stop, Value,
};
use crate::{diagram::Diagram, text, trace, verdict::Line};
use anyhow::Result;
use std::collections::BTreeMap;

/// The most reads in one call that are answered as pauses.
const MOST_PAUSES: usize = 4;

pub struct Bench<'a> {
    pub session: Session<'a>,
    pub rubric: &'a Rubric,
    pub outline: Outline,
    pub program: &'a Program,
    pub seed: u64,
    pub questions: Questions,
    /// What stopped the program before its first read.
    pub start_fault: Option<Fault>,
    /// The student's functions that have passed their checks so far.
    pub sound: Vec<String>,
    grader: &'a Grader,
    /// The student's name for each function that they have.
    found: BTreeMap<&'static str, String>,
    stand_ins: Vec<&'static str>,
    /// The current run is ready for a call.
    serving: bool,
}

/// One call of a student's function.
pub struct Call {
    /// What it printed before its first read, and after each line.
    pub printed: Vec<String>,
    pub library_calls: BTreeMap<String, usize>,
    pub drew: Vec<Drawn>,
    pub stop: Stop,
    /// It asked something besides the lines that the handout has it read.
    paused: bool,
}

impl Call {
    pub fn lines_read(&self) -> usize {
        self.printed.len() - 1
    }

    pub fn is_still_asking(&self) -> bool {
        matches!(self.stop, Stop::Read(_))
    }

    pub fn output(&self) -> String {
        self.printed.join("\n")
    }

    /// What it returned, or what it did in place of returning.
    pub fn returned(&self) -> Result<&Returned, Box<Flaw>> {
        Err(Box::new(match &self.stop {
            Stop::Returned(returned) => return Ok(returned),
            Stop::Fault(fault) => fault.into(),
            _ if self.paused => {
                Flaw::doubt("the grader cannot get past a question that the handout does not have")
                    .expected("it returns", reading::excerpt(&self.output()))
            }
            Stop::Read(read) => Flaw::new("it asks for input when it should return")
                .expected("it returns", reading::excerpt(self.printed.last().map_or("", String::as_str)))
                .at(read.place.clone()),
            _ => Flaw::new("it ends the whole program when it should return")
                .hint("Return to the caller, and let main() decide when the game ends."),
        }))
    }

    /// What it returned. Otherwise `check` is charged, with `given` as the input.
    pub fn returned_or_charge(&self, sheet: &mut Sheet, check: &str, given: &str) -> Option<&Returned> {
        self.returned().map_err(|flaw| sheet.add(check, flaw.given(given))).ok()
    }
}

impl<'a> Bench<'a> {
    pub fn open(grader: &'a Grader, program: &'a Program, hash_seed: u32) -> Result<Bench<'a>> {
        let rubric = &grader.rubric;
        let kit = Kit {
            limits: &rubric.limits,
            libraries: &grader.libraries,
            inspectors: INSPECTORS,
            extension: Some(trace::EXTENSION),
            hash_seed,
        };
        let mut session = Session::open(grader.python(), program, &kit)?;
        let outline =
            serde_json::from_value::<Option<Outline>>(session.loaded.inspection.take())?.unwrap_or_default();
        let mut bench = Bench {
            session,
            rubric,
            outline,
            program,
            seed: grader.seed,
            questions: Questions::default(),
            start_fault: None,
            sound: vec![],
            grader,
            found: BTreeMap::new(),
            stand_ins: vec![],
            serving: false,
        };
        if bench.session.loaded.unreadable.is_none() {
            bench.find_functions()?;
        }
        Ok(bench)
    }

    /// The same program in a new interpreter, whose sets come in another order.
    pub fn reopen(&self, hash_seed: u32) -> Result<Bench<'a>> {
        let mut bench = Bench::open(self.grader, self.program, hash_seed)?;
        bench.use_stand_ins(&self.stand_ins);
        Ok(bench)
    }

    fn find_functions(&mut self) -> Result<()> {
        let mut names = self.serve()?.unwrap_or_default();
        names.extend(self.outline.functions.keys().cloned());
        let all = || self.rubric.names.values().map(String::as_str);
        for function in self.grader.lab.functions() {
            let wanted = self.rubric.name(function.name);
            // A slip for one function must not be taken for another, as `inExactMatch` could.
            let is_ours = |name: &&String| {
                all().all(|other| other == wanted || slips(name, other) > slips(name, wanted))
            };
            let near = names.iter().filter(is_ours).filter(|name| slips(name, wanted) <= 2);
            let exact = names.iter().find(|name| *name == wanted);
            if let Some(name) = exact.or(near.min_by_key(|name| slips(name, wanted))) {
                self.found.insert(function.name, name.clone());
            }
        }
        Ok(())
    }

    pub fn has(&self, function: &str) -> bool {
        self.found.contains_key(function)
    }

    /// The student's name for a function, or else the handout's.
    pub fn name<'b>(&'b self, function: &'b str) -> &'b str {
        self.found.get(function).map_or(self.rubric.name(function), String::as_str)
    }

    pub fn definition(&self, function: &str) -> Option<&Definition> {
        self.outline.functions.get(self.name(function))
    }

    /// The line at which a function assigns to the name of one of its parameters.
    pub fn rebinding(&self, function: &str, parameter: usize) -> Option<Place> {
        Some(self.place((*self.definition(function)?.rebinds.get(parameter)?)?))
    }

    pub fn place(&self, line: usize) -> Place {
        (self.program.main.clone(), line)
    }

    /// A place with its text.
    pub fn line(&self, (file, number): Place) -> Option<Line> {
        let other = || Some(text::unix_lines(text::decode(self.program.files.get(&file)?).text));
        let source = if file == self.program.main { self.session.loaded.source.clone() } else { other()? };
        let text = source.lines().nth(number.checked_sub(1)?)?.trim().chars().take(200).collect();
        Some(Line { file, number, text })
    }

    pub fn stand_ins(&self) -> &[&'static str] {
        &self.stand_ins
    }

    /// From now on the engine plays these functions.
    pub fn use_stand_ins(&mut self, functions: &[&'static str]) {
        if self.stand_ins == functions {
            return;
        }
        self.stand_ins = functions.to_vec();
        self.questions = Questions::default();
        self.serving = false;
        let usual = self.stand_in_names();
        let suite = &self.grader.suite;
        self.session.stand_in = Box::new(move |call| {
            let mut call = call.clone();
            call.name = usual.get(&call.name).copied().unwrap_or_default().into();
            suite.stand_in(&call)
        });
    }

    /// A misnamed function may be called by either name.
    fn stand_in_names(&self) -> BTreeMap<String, &'static str> {
        let both =
            |&function| [self.name(function), self.rubric.name(function)].map(|name| (name.into(), function));
        self.stand_ins.iter().flat_map(both).collect()
    }

    /// Starts a run, with the stand-ins in place.
    pub fn start(&mut self, setup: &Setup) -> Result<Step> {
        self.serving = false;
        let stand_ins = self.stand_in_names().into_keys().collect();
        self.session.start(&Setup { stand_ins, ..setup.clone() })
    }

    /// Makes the next call the first of its run.
    pub fn forget_calls(&mut self) {
        self.serving = false;
    }

    fn calling_setup(&self) -> Setup {
        let definitions_only = self.start_fault.as_ref().is_some_and(|fault| !fault.is_plain_crash());
        Setup { seed: self.seed, script: self.grader.suite.script(), definitions_only, ..Setup::default() }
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
        Ok(match stop {
            Stop::Functions(names) => {
                self.serving = true;
                Ok(names)
            }
            Stop::Fault(fault) if !setup.definitions_only && !fault.is_plain_crash() => {
                self.start_fault = Some(fault);
                return self.serve();
            }
            stop => Err(stop),
        })
    }

    fn request(&mut self, send: impl FnOnce(&mut Session) -> Result<Step>) -> Result<Step> {
        if !self.serving
            && let Err(stop) = self.serve()?
        {
            return Ok(Step::silent(stop));
        }
        send(&mut self.session)
    }

    /// Calls a function, and types `lines` as it asks for them.
    pub fn call(&mut self, function: &str, arguments: &[Value], lines: &[&str]) -> Result<Call> {
        self.call_with(function, arguments, lines, &Script::new(), |_, _| false)
    }

    /// The same, with a script for the library. A read that `is_pause` is answered and does not count.
    pub fn call_with(
        &mut self,
        function: &str,
        arguments: &[Value],
        lines: &[&str],
        script: &Script,
        is_pause: impl Fn(&Read, &Call) -> bool,
    ) -> Result<Call> {
        let name = self.name(function).to_string();
        let mut step = self.request(|session| session.call(&name, arguments, script))?;
        let mut call = Call {
            printed: vec![String::new()],
            library_calls: BTreeMap::new(),
            drew: vec![],
            stop: Stop::Ended,
            paused: false,
        };
        let mut pauses = super::play::GOING_ON.iter().take(MOST_PAUSES);
        loop {
            let read = call.lines_read();
            call.printed[read] += &reading::visible(&step.output);
            step.count_calls_into(&mut call.library_calls);
            call.drew.append(&mut step.drew);
            let Stop::Read(asking) = &step.stop else { break };
            let line = if is_pause(asking, &call) {
                call.printed[read].push('\n');
                call.paused = true;
                pauses.next()
            } else {
                lines.get(read).inspect(|_| call.printed.push(String::new()))
            };
            let Some(line) = line else { break };
            step = self.session.type_line(line, &Script::new())?;
        }
        self.serving = matches!(step.stop, Stop::Returned(_));
        Ok(Call { stop: step.stop, ..call })
    }

    /// Calls a function on each row, and gives the results and the output, unless some call does not return.
    pub fn batch<const WIDTH: usize>(
        &mut self,
        function: &str,
        columns: &[Vec<[u8; WIDTH]>],
        lists: bool,
    ) -> Result<Option<(Batch, String)>> {
        let name = self.name(function).to_string();
        let step = self.request(|session| session.batch(&name, columns, lists))?;
        self.serving = matches!(step.stop, Stop::Batch(_));
        Ok(if let Stop::Batch(batch) = step.stop { Some((batch, step.output)) } else { None })
    }

    /// The stack as `function` returns from a call with these arguments.
    pub fn draw(
        &mut self,
        function: &str,
        arguments: &[Value],
        lines: &[&str],
        script: &Script,
    ) -> Option<Diagram> {
        let parameters = self.grader.lab.functions().iter().find(|it| it.name == function)?.parameters;
        let named: Vec<_> = parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let mut setup = self.calling_setup();
        setup.script.extend(script.clone());
        setup.stand_ins = self.stand_in_names().into_keys().collect();
        self.serving = false;
        let name = self.name(function).to_string();
        trace::at_return(&mut self.session, &setup, &name, &named, lines)
    }
}

/// How many slips lie between two names, besides capitals and underscores.
fn slips(a: &str, b: &str) -> usize {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    strsim::damerau_levenshtein(&bare(a), &bare(b))
}
