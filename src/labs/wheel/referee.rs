//! Plays whole games of Wheel of Fortune with one program.

use super::rules::{Expected, Habits, UNNUMBERED};
use super::{Course, DECOY, guessing, phrase_of, screen};
use crate::driver::{Script, Setup};
use crate::games::wheel::{Ask, Game, Spin, puzzle};
use crate::judge::bench::Bench;
use crate::judge::game::{Played, Referee, Ruling};
use crate::judge::play::{self, Dealer, Screen};
use crate::judge::{Suite, reading, sheet::Flaw};
use crate::labs::common::{first_leak, in_unknown_words, is_worded_apart};
use crate::transcript::{Answer, Transcript, Turn};
use anyhow::Result;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// Phrases with different puzzles, for a program that asks the library for more than one.
const CHOICES: [&str; 4] = ["well, that's one", "two's company!", "a three-ring circus?", "four: no more"];
/// More than a program is likely to have remarks for.
const LIKE_TURNS: usize = 10;

pub struct Umpire<'a> {
    course: &'a Course,
    habits: Habits,
    /// Which of its calls of `choose_phrase()` the program plays with.
    chosen: usize,
    /// The phrase of the game in progress.
    phrase: String,
    /// Whether its turns may be in words that the grader does not know, once that has been tried.
    names_turns: Option<bool>,
}

impl Dealer for Umpire<'_> {
    fn is_games_ask(&self, turns: &[Turn], screen: &Screen) -> bool {
        if screen.read().is_some_and(|read| self.habits.askers.iter().any(|asker| read.is_inside(asker))) {
            return true;
        }
        // A program may also ask for a letter or the phrase by itself, but for a letter only once it has spun.
        let has_spun = || screen.library_calls.contains_key(self.course.rubric.name("spin_wheel"));
        match self.ask_after(turns) {
            Some(Ask::Letter { .. }) => has_spun() || turns.last().is_some_and(|turn| turn.spin.is_none()),
            ask => ask == Some(Ask::Phrase),
        }
    }

    fn script(&self, turn: &Turn) -> Script {
        if !["1", "2"].contains(&turn.typed.trim()) {
            return Script::new();
        }
        let spin = turn.spin.unwrap_or(Spin::Cash(self.course.amount(1)));
        self.course.choosing(&[DECOY]).into_iter().chain(self.course.spinning(spin)).collect()
    }
}

impl<'a> Umpire<'a> {
    pub fn new(course: &'a Course) -> Umpire<'a> {
        Umpire { course, habits: Habits::default(), chosen: 0, phrase: String::new(), names_turns: None }
    }

    fn ask_after(&self, turns: &[Turn]) -> Option<Ask> {
        let mut game = Game::new(&self.phrase, self.course.turn_limit);
        for turn in turns {
            game.play(&turn.typed, || turn.spin.unwrap_or(Spin::Bankrupt));
        }
        game.ask
    }

    fn setup(&mut self, phrase: &str, seed: u64) -> Setup {
        self.phrase = phrase.into();
        let mut phrases = CHOICES;
        phrases[self.chosen] = phrase;
        let mut script = self.course.script();
        script.extend(self.course.choosing(&phrases));
        Setup { seed, script, ..Setup::default() }
    }

    fn play(&mut self, bench: &mut Bench, phrase: &str, turns: &[Turn], ends: bool) -> Result<Vec<Screen>> {
        let setup = self.setup(phrase, bench.seed);
        play::play(bench, self, &setup, turns, ends)
    }

    /// Whether, in a row of like turns, some show no number near their own, and each of those has words of its own.
    fn may_name_its_turns(&mut self, bench: &mut Bench) -> Result<bool> {
        let count = self.course.turn_limit.map_or(LIKE_TURNS, |limit| LIKE_TURNS.min(limit - 1));
        let turns: Vec<_> = ["2", "surely not"].repeat(count).into_iter().map(Turn::typing).collect();
        let screens = self.play(bench, CHOICES[0], &turns, false)?;
        let texts: Vec<_> =
            screens.iter().step_by(2).skip(1).map(|it| screen::without_menu(&it.text)).collect();
        let lacks_turn = |&at: &usize| {
            !reading::numbers(&texts[at]).iter().any(|number| number.abs_diff(at as u64 + 2) <= 1)
        };
        let mut lacking = (0..texts.len()).filter(lacks_turn).peekable();
        Ok(lacking.peek().is_some()
            && lacking.all(|at| is_worded_apart(&texts[at], texts[..at].iter().chain(&texts[at + 1..]))))
    }
}

/// The shape of the one line that shows `value`, and which of its numbers that is.
fn slot(text: &str, value: u64) -> Option<(String, usize)> {
    text.lines().find_map(|line| {
        let index = reading::numerals(line)
            .into_iter()
            .position(|span| reading::numbers(&line[span]).contains(&value))?;
        Some((reading::shape(line), index))
    })
}

impl Referee for Umpire<'_> {
    fn survey(&mut self, bench: &mut Bench, _: &mut Vec<Flaw>) -> Result<Played> {
        self.habits.askers =
            ["menu", "ask_for_letter", "do_guess_puzzle"].map(|function| bench.name(function).into());
        let (summary, (turn, cash)) = (guessing::summary(bench)?, guessing::TELLING);
        if !screen::are_swapped(&summary, turn, cash) {
            self.habits.summary = [turn, cash].map(|value| slot(&summary, value));
        }
        let game = Transcript::new(Answer::Phrase(CHOICES[0].into()), vec![]);
        let screens = self.play(bench, CHOICES[0], &[], false)?;
        // A test line that is left over may have drawn a phrase of its own, and the game's board comes last.
        self.chosen = CHOICES
            .iter()
            .rposition(|phrase| screen::shows_puzzle(&screens[0].text, &puzzle(phrase, "")))
            .unwrap_or(0);
        let mut ruling = Expected::of(self.course, &game)?.rule(&self.habits, &screens);
        if screens[0].question.is_some()
            && !bench.outline.uses(&self.habits.askers[0])
            && ruling.stopped_at.is_some()
        {
            let flaw = Flaw::new("the game does not ask through the library's menu")
                .hint("Call menu() in every turn.");
            ruling.breaches[0].flaw =
                flaw.at(screens[0].question.as_ref().and_then(|read| read.place.clone()));
        }
        Ok(Played::new(&game, &screens, if ruling.stopped_at.is_some() { ruling } else { Ruling::default() }))
    }

    fn judge(&mut self, bench: &mut Bench, game: &Transcript) -> Result<Option<Played>> {
        let (Ok(phrase), Ok(expected)) = (phrase_of(game), Expected::of(self.course, game)) else {
            return Ok(None);
        };
        let screens = self.play(bench, phrase, expected.turns, expected.ends())?;
        let mut ruling = expected.rule(&self.habits, &screens);
        if let Some(breach) = ruling.breaches.iter_mut().find(|it| it.flaw.finding.summary == UNNUMBERED) {
            if self.names_turns.is_none() {
                self.names_turns = Some(self.may_name_its_turns(bench)?);
            }
            if self.names_turns == Some(true) {
                in_unknown_words(&mut breach.flaw);
            }
        }
        let judged = ruling.stopped_at.unwrap_or(screens.len());
        let secret_screens = &screens[..expected.secret_screens().min(judged)];
        let mut leak = None;
        if secret_screens.iter().any(|screen| reading::mentions(&screen.text, phrase) > 0) {
            let twin =
                self.play(bench, "a twin, unlike it", &expected.turns[..secret_screens.len() - 1], false)?;
            leak = first_leak(secret_screens, &twin, |_, text| reading::mentions(text, phrase));
        }
        let flaw = |at: usize| {
            Flaw::new("the answer is shown before the game ends")
                .expected("the answer stays hidden", reading::excerpt_around(&screens[at].text, phrase))
                .hint("Remove the line that prints the answer for testing.")
        };
        ruling.rule("hidden", leak.unwrap_or(0), leak.map(flaw));
        Ok(Some(Played::new(game, &screens, ruling)))
    }

    fn deal(&mut self, _: &mut Bench, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        let phrase = &self.course.phrases[rng.random_range(0..self.course.phrases.len())];
        Ok((self.setup(phrase, rng.random()), Transcript::new(Answer::Phrase(phrase.clone()), vec![])))
    }

    fn turn(&self, turns: &[Turn], line: &str, rng: &mut ChaCha8Rng) -> Turn {
        let spins = self.ask_after(turns) == Some(Ask::Choice) && line.trim() == "1";
        Turn {
            spin: spins.then(|| self.course.wheel[rng.random_range(0..self.course.wheel.len())]),
            ..Turn::typing(line)
        }
    }
}
