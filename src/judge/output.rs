//! What a program prints between two of a game's own asks, and what it does then.

use super::reading;
use crate::driver::{Drawn, Fault, Read, Step, Stop};
use crate::transcript::Transcript;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Output {
    pub text: String,
    pub library_calls: BTreeMap<String, usize>,
    pub drew: Vec<Drawn>,
    /// The last extra question in it.
    pub question: Option<Read>,
    /// Which of the game's asks it stops at, if that can be told.
    pub ask: Option<&'static str>,
    pub next: Next,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// The game's own ask. Text on its own does not tell from where.
    Asks(Option<Read>),
    Ended,
    Fault(Fault),
    /// No answer gets past the extra question.
    Stuck,
    /// The text stops here.
    Unsaid,
}

impl Output {
    pub fn new(text: &str, next: Next) -> Output {
        let (library_calls, drew) = Default::default();
        Output { text: text.into(), library_calls, drew, question: None, ask: None, next }
    }

    /// The opening, and one more for each turn.
    pub fn all_of(transcript: &Transcript) -> Vec<Output> {
        let texts = [&transcript.opening].into_iter().chain(transcript.turns.iter().map(|turn| &turn.shown));
        let next = |index| if index < transcript.turns.len() { Next::Asks(None) } else { Next::Unsaid };
        texts.enumerate().map(|(index, text)| Output::new(text, next(index))).collect()
    }

    /// Adds a step, and gives the read that it stopped at.
    pub fn add(&mut self, step: Step) -> Option<Read> {
        self.text += &reading::visible(&step.output);
        step.count_calls_into(&mut self.library_calls);
        self.drew.extend(step.drew);
        self.next = match step.stop {
            Stop::Read(read) => Next::Asks(Some(read)),
            Stop::Fault(fault) => Next::Fault(fault),
            _ => Next::Ended,
        };
        self.read().cloned()
    }

    pub fn read(&self) -> Option<&Read> {
        if let Next::Asks(read) = &self.next { read.as_ref() } else { None }
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Next::Fault(fault) = &self.next { Some(fault) } else { None }
    }
}
