//! Says why a program gave no diagram, and what to try.

use super::request::{LIMITS, Request};
use crate::driver::{Fault, FaultKind, Place, Program, message::Unreadable};
use crate::text;

const OUTPUT_LINES: usize = 6;
const LINE_CHARS: usize = 120;

/// How a run ended short of its stop.
pub enum Ending {
    Ended,
    /// It reads at this place, and the input has run out after so many lines.
    NoInput(Option<Place>, usize),
    KeepsAsking(Option<Place>, usize),
    Fault(Fault),
}

pub struct Failure<'a> {
    pub program: &'a Program,
    pub source: &'a str,
    pub request: &'a Request<'a>,
    /// Where the run was to stop.
    pub lines: Vec<usize>,
    /// How often it got there; 0 if the run ended before it could report that.
    pub reached: usize,
}

impl Failure<'_> {
    pub fn unreadable(&self, Unreadable { message, line }: &Unreadable) -> String {
        let place = (*line > 0).then(|| (self.program.main.clone(), *line));
        format!("Python cannot read {}: {message}{}", self.program.main, self.quote(&place))
    }

    pub fn nowhere_to_stop(&self) -> String {
        let name = &self.program.main;
        match self.request.line {
            None => format!("{name} has no comment that holds STOP or DRAW STACK; add one, or give --line N"),
            Some(line) => {
                let length = text::count(self.source.lines().count(), "line");
                format!("{name} has no code at or after line {line}; it is {length} long")
            }
        }
    }

    pub fn not_reached(&self, ending: &Ending, output: &str) -> String {
        let lines = self.lines.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        let short = match (self.reached, self.request.time) {
            (0, 1) => format!("never reached line {lines}"),
            (0, time) => format!("did not reach line {lines} {time} times"),
            (reached, time) => {
                format!("reached line {lines} only {}, not {time}", text::count(reached, "time"))
            }
        };
        let (cause, place) = match ending {
            Ending::Ended => ("it ran to its end".into(), &None),
            Ending::NoInput(place, typed) => {
                let given = text::count(*typed, "line");
                (format!("it asks for more input than the {given} given; add --input TEXT"), place)
            }
            Ending::KeepsAsking(place, typed) => {
                (format!("it still asks for input after {typed} lines"), place)
            }
            Ending::Fault(fault) => (cause(&fault.kind), &fault.place),
        };
        let mut message = format!("{} {short}: {cause}{}", self.program.main, self.quote(place));
        if !output.trim().is_empty() {
            // Only the start of a flood is kept.
            let flooded = matches!(ending, Ending::Fault(Fault { kind: FaultKind::Flood, .. }));
            message += if flooded { "\n\nPart of its output:" } else { "\n\nIts output ended with:" };
            let earlier = output.lines().count().saturating_sub(OUTPUT_LINES);
            message.extend(output.lines().skip(earlier).map(|line| format!("\n  {}", cut(line))));
        }
        message
    }

    /// A line of the student's under its file and number, as a paragraph of its own.
    fn quote(&self, place: &Option<Place>) -> String {
        let Some((file, number)) = place else { return String::new() };
        let source = match self.program.files.get(file) {
            Some(bytes) if *file != self.program.main => text::unix_lines(text::decode(bytes).text),
            _ => self.source.into(),
        };
        let line = source.lines().nth(number.saturating_sub(1)).unwrap_or_default();
        format!("\n\n  {file}:{number}   {}", cut(line.trim()))
    }
}

fn cause(kind: &FaultKind) -> String {
    match kind {
        FaultKind::Crash(crash) if crash.message.is_empty() => format!("it crashed with {}", crash.error),
        FaultKind::Crash(crash) => format!("it crashed with {}: {}", crash.error, crash.message),
        FaultKind::Endless => "it is in a loop that does not end".into(),
        FaultKind::Flood => "it prints without end".into(),
        FaultKind::Blocked => "it waits for something that never comes".into(),
        FaultKind::Slow => format!("it was still running after {} seconds", LIMITS.cpu_seconds),
        FaultKind::FullFolder => "it wrote too much to its folder".into(),
        FaultKind::Killed(signal) => format!("it was ended by signal {signal}"),
        FaultKind::Garbled => "it closed or wrote to playgrade's connection with it".into(),
    }
}

fn cut(line: &str) -> String {
    let line = line.trim_end();
    line.char_indices().nth(LINE_CHARS).map_or(line.into(), |(at, _)| format!("{}…", &line[..at]))
}
