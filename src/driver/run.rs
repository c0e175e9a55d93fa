//! Waits for a run's next stop, and watches the limits that only show from outside.

use super::channel::{Channel, MOST_BYTES};
use super::message::Message;
use super::{Action, Fault, FaultKind, StandInCall, Step, Stop, Value};
use crate::sandbox::{Scratch, usage};
use anyhow::Result;
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use std::io::PipeReader;
use std::rc::Rc;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);
/// Output past the limit that is thrown away while the harness finds the loop that prints it.
const FLOOD_GRACE: usize = 8 << 20;
/// How much of a flood is kept.
const FLOOD_LINES: usize = 12;
const YOUNG: Duration = Duration::from_secs(1);
const MOST_REPORTS: usize = 100;
/// More than the limit on memory lets Python start.
const MOST_THREADS: usize = 200;
/// No shorter step can fill a scratch folder.
const BRIEF: Duration = Duration::from_millis(2);
/// Where the system does not say what a process is doing, it is blocked after this many times the limit.
const BLIND_PATIENCE: u32 = 6;

/// Plays the functions in `Setup::stand_ins`. `None` refuses the arguments.
pub type StandIn<'a> = Box<dyn Fn(&StandInCall) -> Option<Action> + 'a>;

/// What one step may use.
pub struct Allowance {
    pub output: usize,
    /// It is many calls, which may well fill the pipe.
    pub is_batch: bool,
    pub stand_in_calls: usize,
    pub blocked: Duration,
    /// A backstop for a program that turns off the harness's timers.
    pub cpu: Duration,
}

pub struct Run {
    pub channel: Channel,
    pid: Pid,
    /// `None` once the program has closed it.
    output: Option<PipeReader>,
    /// When its folder and process were last looked at.
    looked: Instant,
    forked: Instant,
    /// Those of the last call of a stand-in.
    arguments: Rc<[Value]>,
    /// Its process has been signalled, extended or short of memory.
    pub is_marked: bool,
}

impl Run {
    pub fn new(pid: Pid, channel: Channel, output: PipeReader) -> Result<Run> {
        rustix::io::ioctl_fionbio(&output, true)?;
        channel.socket.set_nonblocking(true)?;
        let now = Instant::now();
        Ok(Run {
            channel,
            pid,
            output: Some(output),
            looked: now,
            forked: now,
            arguments: Rc::default(),
            is_marked: false,
        })
    }

    /// Whether its process is as good as new for a contained program. The limit on a process's CPU time is
    /// for all its runs, so only a young one is.
    pub fn can_restart(&self) -> bool {
        !self.is_marked && self.forked.elapsed() < YOUNG
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        usage::of(self.pid).map(|usage| usage.cpu)
    }

    /// The next step, and whether the run went away without a word. Time spent asleep is added to `waited`.
    pub fn wait(
        &mut self,
        allowance: &Allowance,
        scratch: &Scratch,
        stand_in: &StandIn,
        waited: &mut Duration,
    ) -> Result<(Step, bool)> {
        let mut step = Step::faulty(FaultKind::Garbled);
        let mut watch = Watch::new(self.pid);
        let (mut printed, mut stand_in_calls, mut vanished) = (Vec::new(), 0, false);
        let fault = |kind| Stop::Fault(Fault { kind, place: None });
        let (started, mut reported) = (Instant::now(), 0);
        step.stop = loop {
            let taken = self.channel.taken;
            match self.channel.take() {
                Some(Ok(Message::Stop(stop, calls))) => {
                    step.calls = calls;
                    break stop;
                }
                Some(Ok(Message::Report(report))) => {
                    reported += self.channel.taken - taken;
                    if step.reports.len() == MOST_REPORTS || reported > MOST_BYTES / 2 {
                        break fault(FaultKind::Garbled);
                    }
                    step.reports.push(report)
                }
                Some(Ok(Message::Drew(drew))) => step.drew = drew,
                // The harness reads each answer before it asks again.
                Some(Ok(Message::StandIn { name, arguments, answers })) if !self.channel.has_unsent() => {
                    stand_in_calls += 1;
                    let arguments = arguments.map_or_else(|| self.arguments.clone(), Rc::from);
                    self.arguments = arguments.clone();
                    self.channel.post(&stand_in(&StandInCall { name, arguments, answers }))?;
                }
                Some(_) => break fault(FaultKind::Garbled),
                None => {
                    // A short step's output waits in the pipe for its message, which saves waking up twice.
                    let (has_message, has_output) =
                        self.poll(allowance.is_batch || started.elapsed() >= TICK)?;
                    if has_output {
                        self.read_output(&mut printed, allowance.output + FLOOD_GRACE);
                    }
                    if has_message && !self.channel.fill() {
                        vanished = true;
                        break fault(FaultKind::Garbled);
                    }
                }
            }
            if printed.len() > allowance.output + FLOOD_GRACE {
                break fault(FaultKind::Flood);
            }
            if printed.len() > allowance.output || stand_in_calls > allowance.stand_in_calls {
                watch.ask_for_loop();
            }
            if self.looked.elapsed() >= TICK {
                self.looked = Instant::now();
                if scratch.is_overfull() {
                    break fault(FaultKind::FullFolder);
                }
                if let Some(kind) = watch.tick(allowance, waited) {
                    break fault(kind);
                }
            }
        };
        let is_short = matches!(&step.stop, Stop::Fault(fault) if !fault.is_plain_crash());
        self.is_marked |= is_short || watch.asked_for_loop || watch.asked_for_line;
        // Whether a look fell inside the step depends on the machine's load, and the verdict must not.
        if started.elapsed() > BRIEF && scratch.is_overfull() {
            (step.stop, vanished) = (fault(FaultKind::FullFolder), false);
        }
        // The harness flushes before it speaks, so the rest is in the pipe by now.
        self.read_output(&mut printed, allowance.output + FLOOD_GRACE);
        let flooded = match &step.stop {
            Stop::Fault(Fault { kind: FaultKind::Flood, .. }) => true,
            // A loop that searches a list before each complaint runs out of time first.
            Stop::Fault(Fault { kind: FaultKind::Slow, place: Some(_) }) => {
                printed.len() > allowance.output / 16
            }
            _ => printed.len() > allowance.output,
        };
        if flooded {
            let lines = printed.split_inclusive(|&byte| byte == b'\n').take(FLOOD_LINES);
            printed.truncate(lines.map(<[u8]>::len).sum::<usize>().min(1024));
            let place = if let Stop::Fault(fault) = step.stop { fault.place } else { None };
            (step.stop, vanished) = (Stop::Fault(Fault { kind: FaultKind::Flood, place }), false);
        }
        step.output = String::from_utf8_lossy(&printed).into_owned();
        Ok((step, vanished))
    }

    fn poll(&mut self, with_output: bool) -> Result<(bool, bool)> {
        let mut wanted = PollFlags::IN;
        if self.channel.has_unsent() {
            self.channel.push();
            wanted.set(PollFlags::OUT, self.channel.has_unsent());
        }
        let mut sources = vec![PollFd::new(&self.channel.socket, wanted)];
        if let (Some(output), true) = (&self.output, with_output) {
            sources.push(PollFd::new(output, PollFlags::IN));
        }
        match poll(&mut sources, Some(&Timespec::try_from(TICK)?)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready =
            |index: usize| sources.get(index).is_some_and(|it| !(it.revents() - PollFlags::OUT).is_empty());
        Ok((ready(0), ready(1)))
    }

    /// Reads what is waiting, until that is more than `most` in all.
    fn read_output(&mut self, printed: &mut Vec<u8>, most: usize) {
        while printed.len() <= most
            && let Some(output) = &self.output
        {
            printed.reserve(1024);
            match rustix::io::read(output, spare_capacity(printed)) {
                Ok(0) => self.output = None,
                // A read that leaves room has emptied the pipe.
                Ok(_) if printed.len() < printed.capacity() => break,
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(_) => break,
            }
        }
    }
}

/// Looks at a run now and then during a long step.
struct Watch {
    pid: Pid,
    was_asleep: bool,
    first_cpu: Option<Duration>,
    /// When it was last seen awake or with more CPU time, and that time.
    busy: (Instant, Duration),
    asked_for_loop: bool,
    asked_for_line: bool,
}

impl Watch {
    fn new(pid: Pid) -> Watch {
        let now = Instant::now();
        Watch {
            pid,
            was_asleep: false,
            first_cpu: None,
            busy: (now, Duration::ZERO),
            asked_for_loop: false,
            asked_for_line: false,
        }
    }

    fn ask_for_loop(&mut self) {
        if !std::mem::replace(&mut self.asked_for_loop, true) {
            // If it has just died, the next read says so.
            let _ = kill_process(self.pid, Signal::USR1);
        }
    }

    fn tick(&mut self, allowance: &Allowance, waited: &mut Duration) -> Option<FaultKind> {
        let (now, usage) = (Instant::now(), usage::of(self.pid));
        let is_asleep = usage.is_some_and(|usage| usage.asleep);
        if std::mem::replace(&mut self.was_asleep, is_asleep) && is_asleep {
            *waited += TICK;
        }
        let mut patience = allowance.blocked;
        match usage {
            Some(usage) if usage.threads > MOST_THREADS => return Some(FaultKind::Garbled),
            Some(usage)
                if usage.cpu.saturating_sub(*self.first_cpu.get_or_insert(usage.cpu)) > allowance.cpu =>
            {
                return Some(FaultKind::Slow);
            }
            // A program that wakes now and then, only to wait again, is blocked all the same.
            Some(usage) if !usage.asleep || usage.cpu > self.busy.1 + 5 * TICK => {
                self.busy = (now, usage.cpu)
            }
            Some(_) => {}
            None => patience *= BLIND_PATIENCE,
        }
        if self.busy.0.elapsed() < patience {
            return None;
        }
        if std::mem::replace(&mut self.asked_for_line, true) {
            return Some(FaultKind::Blocked);
        }
        // The harness answers with the line that is waiting, if it still can.
        let _ = kill_process(self.pid, Signal::USR2);
        self.busy.0 = now;
        None
    }
}
