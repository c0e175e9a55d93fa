//! Types a game into a program, and gets past the questions that are no part of it.

use super::{Next, Output, Runner, answers};
use crate::driver::{Draws, Place, Script, Setup, Step};
use anyhow::Result;
use std::collections::BTreeMap;

/// The most questions in a row.
const MOST_QUESTIONS: usize = 6;
/// The same, for those whose answer is thrown away. A game of pure chance may pause before each roll.
const MOST_PAUSES: usize = 200;

/// A typed line, and what the library and chance give from then on.
#[derive(Clone, Default)]
pub struct Input {
    pub line: String,
    pub script: Script,
    pub draws: Option<Draws>,
}

impl From<&str> for Input {
    fn from(line: &str) -> Input {
        Input { line: line.into(), ..Input::default() }
    }
}

/// One game to type.
pub struct Typing<'a> {
    pub setup: &'a Setup,
    pub inputs: &'a [Input],
    /// The last input should end the game.
    pub ends: bool,
    /// Whether the read that an output stops at, after this many inputs, is the game's own.
    pub is_games_ask: &'a dyn Fn(usize, &Output) -> bool,
}

/// What has been learned about one program's extra questions.
#[derive(Default)]
pub struct Questions(BTreeMap<Site, Question>);

/// Where a question is asked, and whether the game is over by then.
type Site = (Option<Place>, bool);

struct Question {
    answers: Vec<String>,
    /// Where each answer so far has led. The next one is tried now.
    outcomes: Vec<Next>,
    is_settled: bool,
    is_hopeless: bool,
}

impl Questions {
    /// Types the inputs for as long as the program asks. Gives the opening, and an output for each input.
    pub fn play(&mut self, runner: &mut Runner, typing: &Typing) -> Result<Vec<Output>> {
        loop {
            if let Some(outputs) = self.try_answers(runner, typing)? {
                return Ok(outputs);
            }
        }
    }

    /// `None` if some question needs another answer.
    fn try_answers(&mut self, runner: &mut Runner, typing: &Typing) -> Result<Option<Vec<Output>>> {
        let mut step = runner.start(typing.setup)?;
        let mut outputs = vec![];
        loop {
            let typed = outputs.len();
            let is_over = typing.ends && typed == typing.inputs.len();
            let is_games_ask = |output: &Output| (typing.is_games_ask)(typed, output);
            let (output, asked) = self.answer(runner, step, is_games_ask, is_over)?;
            if self.needs_another_answer(&asked, &output.next, is_over) {
                return Ok(None);
            }
            let asks = output.read().is_some();
            outputs.push(output);
            let (Some(input), true) = (typing.inputs.get(typed), asks) else { return Ok(Some(outputs)) };
            runner.session.next_draws = input.draws.clone();
            step = runner.session.type_line(&input.line, &input.script)?;
        }
    }

    /// Answers each question up to the game's own ask, and gives the output and the questions.
    fn answer(
        &mut self,
        runner: &mut Runner,
        mut step: Step,
        is_games_ask: impl Fn(&Output) -> bool,
        is_over: bool,
    ) -> Result<(Output, Vec<Site>)> {
        let (mut output, mut asked) = (Output::new("", Next::Ended), vec![]);
        while let Some(read) = output.add(step) {
            if is_games_ask(&output) {
                break;
            }
            let site = (read.place.clone(), is_over);
            let question = self.0.entry(site.clone()).or_insert_with(|| Question {
                answers: answers::to_try(&output.text, is_over),
                outcomes: vec![],
                is_settled: false,
                is_hopeless: false,
            });
            let is_pause = read.place.as_ref().is_some_and(|(_, line)| runner.outline.pauses.contains(line));
            output.question = Some(read);
            if question.is_hopeless || asked.len() >= if is_pause { MOST_PAUSES } else { MOST_QUESTIONS } {
                output.next = Next::Stuck;
                break;
            }
            let answer = &question.answers[question.outcomes.len() % question.answers.len()];
            output.text += &format!("{answer}\n");
            asked.push(site);
            step = runner.session.type_line(answer, &Script::new())?;
        }
        Ok((output, asked))
    }

    fn needs_another_answer(&mut self, asked: &[Site], next: &Next, is_over: bool) -> bool {
        let got_past = if is_over { *next == Next::Ended } else { matches!(next, Next::Asks(_)) };
        if got_past {
            for (_, question) in self.0.iter_mut().filter(|(site, _)| asked.contains(site)) {
                question.is_settled = true;
            }
            return false;
        }
        let Some(question) = asked.last().and_then(|site| self.0.get_mut(site)) else { return false };
        if question.is_settled {
            return false;
        }
        question.outcomes.push(next.clone());
        question.is_settled = question.outcomes.len() == question.answers.len();
        // If every answer leads to a fault, or back into a finished game, the answer is not the cause.
        let is_own_fault = |next: &Next| matches!(next, Next::Fault(_) | Next::Asks(_));
        question.is_hopeless = question.is_settled && !question.outcomes.iter().all(is_own_fault);
        true
    }
}
