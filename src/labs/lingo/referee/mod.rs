//! Plays whole games of Lingo with one program.

mod probe;
mod survey;
mod wins;

use super::rules::Expected;
use super::secret::{self, LIST_SIZE, PROBES};
use super::status::Reader;
use super::{Course, games, word};
use crate::driver::{Place, Script, Setup};
use crate::games::lingo::Word;
use crate::judge::bench::Bench;
use crate::judge::game::{Played, Referee, Ruling};
use crate::judge::play::{self, Dealer, Next, Screen};
use crate::judge::{reading, sheet::Flaw};
use crate::labs::common::first_leak;
use crate::transcript::{Answer, Steer, Transcript, Turn};
use anyhow::{Context, Result};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

/// The runs that must all pick one secret before it counts as fixed.
const MOST_SEEDS: u64 = 8;
/// The games in a row that must have the secret that was put there before that is no longer checked.
const TRUSTED_AFTER: usize = 3;
/// An opening with this many words of its own counts as instructions, even without `printIntro`.
const INSTRUCTION_WORDS: usize = 12;

pub struct Umpire<'a> {
    course: &'a Course,
    reader: Reader,
    get_guess: String,
    intro: String,
    /// Words that the program's text does not hold, so that seeing one means something.
    fillers: Vec<Word>,
    /// Every word that a secret from outside the list might be.
    others: Vec<Word>,
    /// For each read outside `getGuess`, whether it asks for a guess.
    asks_guess: BTreeMap<Option<Place>, bool>,
    /// How games start, and which place of the list the program then picks.
    start: Setup,
    place: usize,
    /// Some run has shown that it picks a secret.
    has_secret: bool,
    /// How often the secret was shown to be the one that was put there, unless it once was not.
    confirmed: Option<usize>,
    /// Each way in which it has worded a win.
    win_wordings: BTreeSet<BTreeSet<String>>,
}

impl Dealer for Umpire<'_> {
    fn is_games_ask(&self, _: &[Turn], screen: &Screen) -> bool {
        screen.read().is_some_and(|read| {
            read.is_inside(&self.get_guess) || self.asks_guess.get(&read.place) != Some(&false)
        })
    }

    fn script(&self, _: &Turn) -> Script {
        Script::new()
    }
}

impl<'a> Umpire<'a> {
    pub fn new(course: &'a Course) -> Umpire<'a> {
        Umpire {
            course,
            reader: Reader::default(),
            get_guess: String::new(),
            intro: String::new(),
            fillers: vec![],
            others: vec![],
            asks_guess: BTreeMap::new(),
            start: Setup::default(),
            place: LIST_SIZE / 2,
            has_secret: false,
            confirmed: Some(0),
            win_wordings: BTreeSet::new(),
        }
    }

    fn setup(&self, start: &Setup, list: &[Word]) -> Setup {
        Setup { script: self.course.script_of(list), ..start.clone() }
    }

    /// Plays, and first finds out what any new read outside `getGuess` is for.
    fn play(&mut self, bench: &mut Bench, setup: &Setup, turns: &[Turn], ends: bool) -> Result<Vec<Screen>> {
        loop {
            let screens = play::play(bench, self, setup, turns, ends)?;
            let unknown = screens.iter().enumerate().find_map(|(at, screen)| {
                let read = screen.read().filter(|read| !read.is_inside(&self.get_guess))?;
                (!self.asks_guess.contains_key(&read.place)).then(|| (at, read.place.clone()))
            });
            let Some((at, place)) = unknown else { return Ok(screens) };
            let asks_guess = self.takes_guesses(bench, setup, &turns[..at], ends && at == turns.len())?;
            self.asks_guess.insert(place, asks_guess);
        }
    }

    /// A read asks for a guess if what follows depends on the word, beyond its echo, or if the quit word ends it.
    fn takes_guesses(
        &self,
        bench: &mut Bench,
        setup: &Setup,
        before: &[Turn],
        is_over: bool,
    ) -> Result<bool> {
        let mut answer = |line: &str| -> Result<(String, bool)> {
            let turns = [before, &[Turn::typing(line)]].concat();
            let screens = play::play(bench, self, setup, &turns, false)?;
            let last = &screens[screens.len() - 1];
            Ok((last.text.to_lowercase().replace(line, ""), last.next == Next::Ended))
        };
        let first = answer(PROBES[0])?;
        for probe in &PROBES[1..] {
            if answer(probe)? != first {
                return Ok(true);
            }
        }
        Ok(!is_over && !first.1 && answer(&self.course.rules.quit_word)?.1)
    }

    /// The list and the start that should make the program pick the game's secret.
    fn arrange(&self, game: &Transcript, expected: &Expected, also: &[Word]) -> (Setup, Vec<Word>) {
        let typed = || expected.turns.iter().filter_map(|turn| turn.typed.parse::<Word>().ok());
        let is_word =
            |word: &Word| self.course.knows(*word) || game.words.contains(word) || *word == expected.secret;
        let unwanted: Vec<Word> = typed().filter(|word| !is_word(word)).collect();
        let probes = PROBES.map(word).into_iter().filter(|probe| !unwanted.contains(probe));
        let needed: Vec<Word> = typed().filter(is_word).chain(probes).chain(also.iter().copied()).collect();
        let place =
            game.chance.map_or(self.place, |steer| if steer == Steer::Lowest { 0 } else { LIST_SIZE - 1 });
        let start = Setup { steer: game.chance.or(self.start.steer), ..self.start.clone() };
        (start, secret::list(expected.secret, place, &needed, &self.fillers, &unwanted))
    }

    fn judge_once(
        &mut self,
        bench: &mut Bench,
        game: &Transcript,
        start: &Setup,
        list: &[Word],
    ) -> Result<Played> {
        let expected = Expected::of(self.course, game)?;
        let setup = self.setup(start, list);
        let screens = self.play(bench, &setup, expected.turns, expected.ends())?;
        let mut ruling = expected.rule(&self.reader, &screens);
        self.study_win(bench, &setup, (&expected, &screens), &mut ruling)?;
        if ruling.stopped_at != Some(0) {
            // A game that ends too early shows its secret at the end all the same.
            let judged = ruling.stopped_at.unwrap_or(screens.len());
            let secret_screens = &screens[..expected.secret_screens().min(judged)];
            let leak = self.leak(bench, game, &expected, secret_screens)?;
            let flaw = |at: usize| {
                Flaw::new("the secret is shown before the game ends")
                    .expected(
                        "the secret stays hidden",
                        reading::excerpt_around(&screens[at].text, expected.secret.as_str()),
                    )
                    .hint("Remove the print that you used for testing.")
            };
            if leak.is_some() || self.has_secret {
                ruling.rule("hidden", leak.unwrap_or(0), leak.map(flaw));
            }
            ruling.rule("instructions", 0, self.lacks_instructions(&screens[0]));
        } else if game.chance.is_some() {
            ruling.breaches.iter_mut().for_each(|breach| breach.check = "secret");
        }
        Ok(Played::new(game, &screens, ruling))
    }

    fn leak(
        &mut self,
        bench: &mut Bench,
        game: &Transcript,
        expected: &Expected,
        screens: &[Screen],
    ) -> Result<Option<usize>> {
        let secret = expected.secret;
        // Once the player has typed all its letters, echoes and statuses can spell it out between them.
        let is_typed =
            |letter: char, at: usize| expected.turns[..at].iter().any(|turn| turn.typed.contains(letter));
        let spellable_from =
            (0..screens.len()).find(|&at| secret.as_str().chars().all(|letter| is_typed(letter, at)));
        let mentions = |at: usize, text: &str| match spellable_from.is_some_and(|from| at >= from) {
            true => text.to_ascii_lowercase().matches(secret.as_str()).count(),
            false => reading::mentions(text, secret.as_str()),
        };
        if screens.iter().enumerate().all(|(at, screen)| mentions(at, &screen.text) == 0) {
            return Ok(None);
        }
        let is_typed = |word: &&Word| game.turns.iter().any(|turn| turn.typed == word.as_str());
        let other =
            self.fillers.iter().skip(self.fillers.len() / 2).find(|word| **word != secret && !is_typed(word));
        let twin = Transcript {
            answer: Answer::Secret(*other.context("no word is left for a twin game")?),
            ..game.clone()
        };
        let (start, list) = self.arrange(&twin, &Expected::of(self.course, &twin)?, &[secret]);
        let twin =
            self.play(bench, &self.setup(&start, &list), &expected.turns[..screens.len() - 1], false)?;
        Ok(first_leak(screens, &twin, mentions))
    }

    fn lacks_instructions(&self, opening: &Screen) -> Option<Flaw> {
        let is_shown =
            |line: &str| reading::words(line).next().is_some() && opening.text.contains(line.trim());
        let before_prompt = opening.text.rsplit_once('\n').map_or("", |(lines, _)| lines);
        let words = reading::words(before_prompt).filter(|span| span.len() > 1).count();
        let is_whole = !self.intro.trim().is_empty() && opening.text.contains(self.intro.trim());
        (!is_whole && !self.intro.lines().any(is_shown) && words < INSTRUCTION_WORDS).then(|| {
            Flaw::new("no instructions come before the first guess")
                .expected("the instructions", reading::excerpt(&opening.text))
                .hint("Call printIntro first.")
        })
    }
}

impl Referee for Umpire<'_> {
    fn survey(&mut self, bench: &mut Bench, notes: &mut Vec<Flaw>) -> Result<Played> {
        self.get_to_know(bench)?;
        self.study_secret(bench, notes)
    }

    fn judge(&mut self, bench: &mut Bench, game: &Transcript) -> Result<Option<Played>> {
        let expected = Expected::of(self.course, game)?;
        let (start, mut list) = self.arrange(game, &expected, &[]);
        let played = self.judge_once(bench, game, &start, &list)?;
        let is_trusted = game.chance.is_none() && self.confirmed.is_some_and(|times| times >= TRUSTED_AFTER);
        if is_trusted || played.ruling.breaches.iter().all(|breach| breach.at == 0 || breach.flaw.costly) {
            return Ok(Some(played));
        }
        // The fault may be ours: a program that sorts or shuffles in its own way picks another word.
        let picked = self.probe(bench, &start, &list)?.0;
        if game.chance.is_none() {
            self.confirmed =
                self.confirmed.filter(|_| picked == Some(expected.secret)).map(|times| times + 1);
        }
        let Some(picked) = picked.filter(|&picked| picked != expected.secret) else {
            return Ok(Some(played));
        };
        if self.probe(bench, &start, &list)?.0 != Some(picked) {
            let mut ruling = Ruling::default();
            ruling.rule(
                "secret",
                0,
                Some(Flaw::doubt("it picks its secret in a way that the grader cannot repeat")),
            );
            return Ok(Some(Played { ruling, ..played }));
        }
        let mut adapted = Transcript { answer: Answer::Secret(picked), ..game.clone() };
        for turn in adapted.turns.iter_mut().filter(|turn| turn.typed == expected.secret.as_str()) {
            turn.typed = picked.into();
        }
        if !list.contains(&picked) {
            list.push(picked);
        }
        Ok(Some(self.judge_once(bench, &adapted, &start, &list)?))
    }

    /// A win whose words change with the game's length can be wrong at any one length.
    fn further_games(&self) -> Vec<Transcript> {
        if self.win_wordings.len() > 1 { games::of_many_lengths(self.course) } else { vec![] }
    }

    fn deal(&mut self, bench: &mut Bench, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        let mut list = [&self.course.words[..], &PROBES.map(word)].concat();
        list.sort_unstable();
        list.dedup();
        for _ in 0..MOST_SEEDS {
            let start = Setup { seed: rng.random(), ..Setup::default() };
            if let (Some(secret), _) = self.probe(bench, &start, &list)? {
                let words = PROBES.map(word).into_iter().filter(|&probe| !self.course.knows(probe)).collect();
                return Ok((
                    self.setup(&start, &list),
                    Transcript { words, ..Transcript::new(Answer::Secret(secret), vec![]) },
                ));
            }
        }
        anyhow::bail!("its output does not tell which secret it picks, and a transcript needs that")
    }

    fn turn(&self, _: &[Turn], line: &str, _: &mut ChaCha8Rng) -> Turn {
        Turn::typing(line)
    }
}
