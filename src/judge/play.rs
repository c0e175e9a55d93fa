//! Types a game into a program, and gets past the questions that are no part of it.

use super::{bench::Bench, reading};
use crate::driver::{Drawn, Draws, Fault, Place, Read, Script, Setup, Step, Stop};
use crate::transcript::{Transcript, Turn};
use anyhow::Result;
use std::collections::BTreeMap;

/// Tried in turn on a question before or during the game: a name, "ready?", "press Enter".
pub const GOING_ON: [&str; 8] = ["yes", "y", "", "1", "Y", "YES", "no", "n"];
/// Tried in turn on a question after the game.
const LEAVING: [&str; 8] = ["no", "n", "N", "NO", "No", "", "2", "0"];
/// The most questions in a row.
const MOST_QUESTIONS: usize = 6;

/// What a player sees between two of the game's own asks.
#[derive(Clone, Debug)]
pub struct Screen {
    pub text: String,
    pub library_calls: BTreeMap<String, usize>,
    pub drew: Vec<Drawn>,
    /// The last extra question on it.
    pub question: Option<Read>,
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

impl Screen {
    pub fn new(text: &str, next: Next) -> Screen {
        Screen { text: text.into(), library_calls: BTreeMap::new(), drew: vec![], question: None, next }
    }

    /// The opening, and one more for each turn.
    pub fn all_of(transcript: &Transcript) -> Vec<Screen> {
        let texts = [&transcript.opening].into_iter().chain(transcript.turns.iter().map(|turn| &turn.shown));
        let next = |index| if index < transcript.turns.len() { Next::Asks(None) } else { Next::Unsaid };
        texts.enumerate().map(|(index, text)| Screen::new(text, next(index))).collect()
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
}

/// A lab's side of a game with one program.
pub trait Dealer {
    /// Whether the read that `screen` stops at, after `turns`, is the game's own.
    fn is_games_ask(&self, turns: &[Turn], screen: &Screen) -> bool;
    /// What the library gives from this turn on.
    fn script(&self, turn: &Turn) -> Script;
    /// What chance gives from this screen on, if that changes there.
    fn draws(&self, _screen: usize) -> Option<Draws> {
        None
    }
}

/// What has been learned about one program's extra questions, by place and by whether the game is over.
#[derive(Default)]
pub struct Questions(BTreeMap<Site, Question>);

type Site = (Option<Place>, bool);

#[derive(Default)]
struct Question {
    answer: usize,
    settled: bool,
    /// Where each answer so far has led.
    outcomes: Vec<Next>,
    hopeless: bool,
}

/// Plays `turns` until the program stops asking. With `ends`, the last of them should end the game.
pub fn play(
    bench: &mut Bench,
    dealer: &dyn Dealer,
    setup: &Setup,
    turns: &[Turn],
    ends: bool,
) -> Result<Vec<Screen>> {
    'again: loop {
        let mut step = bench.start(setup)?;
        let mut screens = vec![];
        loop {
            let done = &turns[..screens.len()];
            let is_over = ends && done.len() == turns.len();
            let (screen, asked) = pass_questions(bench, dealer, step, done, is_over)?;
            if learn(&mut bench.questions, &asked, &screen.next, is_over) {
                continue 'again;
            }
            let turn = turns.get(done.len()).filter(|_| screen.read().is_some());
            screens.push(screen);
            let Some(turn) = turn else { return Ok(screens) };
            bench.session.next_draws = dealer.draws(screens.len());
            step = bench.session.type_line(&turn.typed, &dealer.script(turn))?;
        }
    }
}

fn pass_questions(
    bench: &mut Bench,
    dealer: &dyn Dealer,
    mut step: Step,
    done: &[Turn],
    is_over: bool,
) -> Result<(Screen, Vec<Site>)> {
    let (mut screen, mut asked) = (Screen::new("", Next::Ended), vec![]);
    while let Some(read) = screen.add(step).filter(|_| !dealer.is_games_ask(done, &screen)) {
        let site = (read.place.clone(), is_over);
        let question = bench.questions.0.entry(site.clone()).or_default();
        screen.question = Some(read);
        if question.hopeless || asked.len() == MOST_QUESTIONS {
            screen.next = Next::Stuck;
            break;
        }
        let answer = if is_over { LEAVING } else { GOING_ON }[question.answer];
        screen.text += &format!("{answer}\n");
        asked.push(site);
        step = bench.session.type_line(answer, &Script::new())?;
    }
    Ok((screen, asked))
}

/// Whether to play again, with other answers.
fn learn(questions: &mut Questions, asked: &[Site], next: &Next, is_over: bool) -> bool {
    let got_past = if is_over { *next == Next::Ended } else { matches!(next, Next::Asks(_)) };
    if got_past {
        asked.iter().for_each(|site| questions.0.entry(site.clone()).or_default().settled = true);
        return false;
    }
    let Some(question) = asked.last().and_then(|site| questions.0.get_mut(site)).filter(|it| !it.settled)
    else {
        return false;
    };
    question.outcomes.push(next.clone());
    question.answer = question.outcomes.len() % GOING_ON.len();
    question.settled = question.answer == 0;
    // If every answer leads to a fault, or back into a finished game, the answer is not the cause.
    let is_own_fault = |next: &Next| matches!(next, Next::Fault(_) | Next::Asks(_));
    question.hopeless = question.settled && !question.outcomes.iter().all(is_own_fault);
    true
}
