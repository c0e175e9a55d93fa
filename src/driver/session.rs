//! One warm interpreter for one program, and its current run.

use super::channel::Channel;
use super::installation::Installation;
use super::interpreter::{Idle, Interpreter};
use super::message::Loaded;
use super::run::{Allowance, Run, StandIn};
use super::{Draws, Environment, Fault, FaultKind, Limits, Program, Setup, Step, Stop};
use crate::{expect::Script, value::Value};
use anyhow::{Context, Result};
use rustix::process::Pid;
use serde_json::json;
use std::collections::BTreeMap;
use std::io::Write;
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::time::Duration;

/// Follows what each call of a batch prints.
pub const ROW: char = '\x7f';
/// The CPU time, and the waiting, of all of a session's runs, in steps at their limit. Past either, every
/// step is too slow.
const STEPS_IN_ALL: f64 = 20.0;
const CLOSED: &str = "the session is closed";

/// An `Err` from any method is a fault of the grader; what the program does wrong is a [`Stop::Fault`].
pub struct Session<'a> {
    pub loaded: Loaded,
    pub stand_in: StandIn<'a>,
    /// Goes with the next line or call.
    pub next_draws: Option<Draws>,
    program: &'a Program,
    limits: &'a Limits,
    run: Option<Run>,
    control: Channel,
    has_blocked: bool,
    cpu_seconds: f64,
    waited: Duration,
    /// `None` only while the session is dropped.
    interpreter: Option<Interpreter>,
    /// Where the interpreter goes afterwards. `None` if the program may leave something behind in it.
    idle: Option<Idle>,
}

impl<'a> Session<'a> {
    /// It takes an interpreter from `idle` and leaves it there afterwards, if there is such a list.
    pub(super) fn open(
        python: &Installation,
        idle: Option<&Idle>,
        program: &'a Program,
        environment: &Environment<'a>,
    ) -> Result<Session<'a>> {
        let (mut interpreter, mut control) =
            Interpreter::get(python, &idle.cloned().unwrap_or_default(), environment)?;
        interpreter.scratch.fill(&program.files)?;
        control.send(&json!({"main": program.main, "files": program.files.keys().collect::<Vec<_>>()}))?;
        Ok(Session {
            loaded: control.receive()?,
            stand_in: Box::new(|_| None),
            next_draws: None,
            program,
            limits: environment.limits,
            run: None,
            control,
            has_blocked: false,
            cpu_seconds: 0.0,
            waited: Duration::ZERO,
            interpreter: Some(interpreter),
            idle: idle.cloned(),
        })
    }

    /// Ends the current run, and starts the program afresh. Not for a file that is [`Loaded::unreadable`].
    pub fn start(&mut self, setup: &Setup) -> Result<Step> {
        let is_extended = setup.extension.is_some();
        if !self.loaded.contained || is_extended || !self.run.as_ref().is_some_and(Run::can_restart) {
            self.end_run()?;
        }
        if self.cpu_seconds > STEPS_IN_ALL * self.limits.cpu_seconds {
            return Ok(Step::faulty(FaultKind::Slow));
        }
        self.interpreter.as_mut().context(CLOSED)?.scratch.fill(&self.program.files)?;
        let limits = json!({"lines": self.limits.lines, "cpu_seconds": self.limits.cpu_seconds});
        if let Some(run) = &mut self.run {
            run.channel.post(&BTreeMap::from([("restart", (setup, limits))]))?;
            return self.wait(1);
        }
        let (mut channel, theirs) = Channel::pair()?;
        let (output, screen) = std::io::pipe()?;
        self.control.send_descriptors(&[theirs.as_fd(), screen.as_fd()])?;
        drop((theirs, screen));
        channel.send(&(setup, limits))?;
        let pid = Pid::from_raw(self.control.receive()?).context("the harness gave no process id")?;
        // Up to here no student code has run, so any failure is the grader's.
        channel.receive::<String>()?;
        self.run.insert(Run::new(pid, channel, output)?).is_marked = is_extended;
        self.wait(1)
    }

    /// Answers a [`Stop::Read`].
    pub fn type_line(&mut self, line: &str, script: &Script) -> Result<Step> {
        self.request(json!({"line": line, "script": script}), 1)
    }

    /// Leaves the program where it stands to serve calls, and gives [`Stop::Functions`].
    pub fn functions(&mut self) -> Result<Step> {
        self.request(json!({"script": {}}), 1)
    }

    /// Calls a global function, after [`Session::functions`] or an earlier call's return.
    pub fn call(&mut self, function: &str, arguments: &[Value], script: &Script) -> Result<Step> {
        self.request(json!({"function": function, "arguments": arguments, "script": script}), 1)
    }

    /// Calls a function on each row of ASCII strings, or of their `lists` of characters, and gives [`Stop::Batch`].
    pub fn batch<const WIDTH: usize>(
        &mut self,
        function: &str,
        columns: &[Vec<[u8; WIDTH]>],
        lists: bool,
    ) -> Result<Step> {
        // Each form is the one that Python takes apart fastest.
        let pack = |column: &Vec<[u8; WIDTH]>| {
            let mut text = Vec::with_capacity(column.len() * (WIDTH + 1));
            for row in column {
                text.extend((!lists && !text.is_empty()).then_some(ROW as u8));
                text.extend_from_slice(row);
            }
            String::from_utf8(text)
        };
        let rows = columns.first().map_or(1, Vec::len);
        let columns = columns.iter().map(pack).collect::<Result<Vec<_>, _>>()?;
        let request =
            json!({"function": function, "columns": columns, "width": WIDTH, "lists": lists, "script": {}});
        self.request(request, rows)
    }

    /// The CPU time of the current run, where the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.run.as_ref()?.cpu_time()
    }

    fn request(&mut self, mut request: serde_json::Value, calls: usize) -> Result<Step> {
        if let Some(draws) = self.next_draws.take() {
            request["draws"] = serde_json::to_value(draws)?;
        }
        let Some(run) = &mut self.run else { return Ok(Step::faulty(FaultKind::Garbled)) };
        run.channel.post(&request)?;
        self.wait(calls)
    }

    fn wait(&mut self, calls: usize) -> Result<Step> {
        let blocked = Duration::from_secs_f64(self.limits.blocked_seconds);
        let allowance = Allowance {
            output: self.limits.output_kb as usize * 1024 + (calls - 1) * 1024,
            is_batch: calls > 1,
            stand_in_calls: 2000 + calls * 20,
            blocked: if self.has_blocked { blocked / 20 } else { blocked },
            cpu: Duration::from_secs_f64(2.0 * self.limits.cpu_seconds + 0.5),
        };
        let run = self.run.as_mut().context("no program is running")?;
        let (mut step, vanished) = if self.waited > blocked.mul_f64(STEPS_IN_ALL) {
            (Step::faulty(FaultKind::Slow), false)
        } else {
            let scratch = &self.interpreter.as_ref().context(CLOSED)?.scratch;
            run.wait(&allowance, scratch, &self.stand_in, &mut self.waited)?
        };
        if let Stop::Fault(fault) = &step.stop {
            self.has_blocked |= fault.kind == FaultKind::Blocked;
            // Only a crash leaves the harness able to go on.
            if !matches!(fault.kind, FaultKind::Crash(_)) {
                let status = self.end_run()?;
                if vanished {
                    step.stop = ending(status);
                }
            }
        }
        Ok(step)
    }

    /// The exit status, or minus the signal.
    fn end_run(&mut self) -> Result<i32> {
        let Some(_run) = self.run.take() else { return Ok(0) };
        self.control.socket.write_all(b"k").context("the Python harness stopped answering")?;
        let (status, cpu_seconds): (i32, f64) = self.control.receive()?;
        self.cpu_seconds += cpu_seconds;
        Ok(status)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // If the harness is gone, its run died with it.
        let has_ended = self.end_run().is_ok() && self.control.socket.shutdown(Shutdown::Both).is_ok();
        if has_ended && let (Some(interpreter), Some(idle)) = (self.interpreter.take(), &self.idle) {
            interpreter.retire_to(idle);
        }
    }
}

/// How a run stopped that said nothing.
fn ending(status: i32) -> Stop {
    let kind = match -status {
        ..=0 => return Stop::Ended,
        libc::SIGVTALRM | libc::SIGXCPU => FaultKind::Slow,
        signal => FaultKind::Killed(signal),
    };
    Stop::Fault(Fault { kind, place: None })
}
