//! Has a program play Lingo: the library gives it a list with the wanted secret at the place that it picks.

use super::edition::{Edition, secret_of, word};
use super::probe::Prober;
use super::scorer;
use super::screens::{self, HIDDEN, INSTRUCTIONS, SECRET};
use super::secret::{self, LIST_SIZE, PROBES};
use super::survey::{MOST_SEEDS, Picks};
use crate::driver::{Script, Setup};
use crate::expect::Wanted;
use crate::games::lingo::Word;
use crate::judge::screens::Reader;
use crate::judge::{Attempt, Flaw, Game, Judgement, Output, Played, Player, Runner, Survey, reading};
use crate::transcript::{Answer, Steer, Transcript};
use anyhow::{Context, Result, bail};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The games in a row that must have the secret that was put there before that is no longer checked.
const TRUSTED_AFTER: usize = 3;
/// An opening with this many bytes of letters counts as instructions, even without `printIntro`.
const INSTRUCTION_LETTERS: usize = 50;

pub struct LingoPlayer<'a> {
    edition: &'a Edition,
    prober: Prober<'a>,
    /// What `printIntro` prints.
    intro: String,
    /// Words that the program's text does not hold, so that seeing one means something.
    fillers: Vec<Word>,
    /// How games start, and which place of the list the program then picks.
    start: Setup,
    place: usize,
    /// How often the secret was shown to be the one that was put there, unless it once was not.
    confirmed: Option<usize>,
}

impl<'a> LingoPlayer<'a> {
    pub fn new(edition: &'a Edition) -> LingoPlayer<'a> {
        let (intro, fillers, start) = Default::default();
        let prober = Prober::new(edition);
        LingoPlayer { edition, prober, intro, fillers, start, place: LIST_SIZE / 2, confirmed: Some(0) }
    }

    fn read_the_program(&mut self, runner: &mut Runner) -> Result<()> {
        self.prober.get_guess = runner.name("getGuess").into();
        self.prober.layout = scorer::learn_layout(runner)?.into();
        self.intro = runner.call_with("printIntro", &[], &[], &Script::new(), |_, _| true)?.output();
        let (source, dictionary) =
            (runner.session.loaded.source.to_ascii_lowercase(), &self.edition.dictionary);
        let held: FxHashSet<Word> =
            source.as_bytes().windows(5).filter_map(|it| Word::from_letters(it.try_into().ok()?)).collect();
        self.fillers = dictionary.iter().copied().filter(|word| !held.contains(word)).collect();
        // A program may carry the whole dictionary in its text.
        if self.fillers.len() < LIST_SIZE {
            self.fillers.clone_from(dictionary);
        }
        let own: BTreeSet<Word> =
            reading::words(&source).filter_map(|span| Word::new(&source[span])).collect();
        let own = own.into_iter().filter(|word| dictionary.binary_search(word).is_err());
        self.prober.others = own.chain(dictionary.iter().copied()).collect();
        Ok(())
    }

    fn game_of(&self, transcript: Transcript) -> Result<Game> {
        let play = screens::play_of(self.edition, &transcript)?;
        Ok(Game::new(transcript, play))
    }

    /// The start and the list that should make the program pick the game's secret.
    fn arrange(&self, game: &Game) -> Result<(Setup, Vec<Word>)> {
        let (transcript, secret) = (&game.transcript, secret_of(&game.transcript)?);
        let is_word =
            |word: &Word| self.edition.knows(*word) || transcript.words.contains(word) || *word == secret;
        let typed = game.play.typed.iter().filter_map(|typed| typed.line.parse::<Word>().ok());
        let (mut needed, unwanted): (Vec<Word>, Vec<Word>) = typed.partition(is_word);
        needed.extend(PROBES.map(word).into_iter().filter(|probe| !unwanted.contains(probe)));
        let place = match transcript.chance {
            Some(Steer::Lowest) => 0,
            Some(Steer::Highest) => LIST_SIZE - 1,
            None => self.place,
        };
        let start = Setup { steer: transcript.chance.or(self.start.steer), ..self.start.clone() };
        Ok((start, secret::list(secret, place, &needed, &self.fillers, &unwanted)))
    }

    fn attempt(
        &mut self,
        runner: &mut Runner,
        game: &Game,
        setup: &Setup,
        reader: &Reader,
    ) -> Result<Attempt> {
        let outputs = self.prober.play(runner, setup, &game.play.lines(), game.play.ends())?;
        let mut attempt = Attempt::new(game, outputs, reader);
        if attempt.flow.stopped_at != Some(0) {
            attempt.flow.add(INSTRUCTIONS, 0, self.lacks_instructions(&attempt.outputs[0]));
        } else if game.transcript.chance.is_some() {
            attempt.flow.breaches[0].check = SECRET;
        }
        Ok(attempt)
    }

    fn lacks_instructions(&self, opening: &Output) -> Option<Flaw> {
        let is_shown = |line: &str| line.contains(char::is_alphabetic) && opening.text.contains(line.trim());
        let before_prompt = opening.text.rsplit_once('\n').map_or("", |(lines, _)| lines);
        let letters: usize = before_prompt.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum();
        let is_whole = !self.intro.trim().is_empty() && opening.text.contains(self.intro.trim());
        if is_whole || self.intro.lines().any(is_shown) || letters >= INSTRUCTION_LETTERS {
            return None;
        }
        let summary = match letters {
            0 => "no instructions come before the first guess",
            _ => "what printIntro prints does not come before the first guess",
        };
        Some(
            Flaw::new(summary)
                .expected("the instructions", reading::excerpt(&opening.text))
                .hint("Call printIntro first."),
        )
    }

    /// Whether all that depends on the secret has come out right.
    fn has_the_secret(&self, attempt: &Attempt) -> bool {
        let mut demands = attempt
            .comparison()
            .pairs()
            .flat_map(|(_, screen, seen)| screen.demands().iter().map(move |it| (it, seen)));
        attempt.flow.stopped_at.is_none()
            && demands.all(|(demand, seen)| match &demand.wanted {
                Wanted::Marks(marks) => seen.count_marks(marks) > 0,
                Wanted::Text(secret) => reading::mentions(seen.text(), secret) > 0,
                _ => true,
            })
    }
}

impl Player for LingoPlayer<'_> {
    fn survey(&mut self, runner: &mut Runner, _: &[Game], reader: &mut Reader) -> Result<Survey> {
        self.read_the_program(runner)?;
        reader.layout = self.prober.layout.clone();
        let middle = self.fillers[self.fillers.len() / 2];
        let list = secret::list(middle, LIST_SIZE / 2, &PROBES.map(word), &self.fillers, &[]);
        let picks = Picks::take(&mut self.prober, runner, &list)?;
        if let Some(pick) = picks.fittest() {
            (self.start, self.place) = (pick.start.clone(), pick.likely_place());
        }
        let mut game = Transcript::new(Answer::Secret(middle), vec![]);
        let (mut judgement, mut is_always_the_same) = (Judgement::default(), false);
        if let Some((steer, outputs)) = &picks.broken {
            judgement = Attempt::new(&self.game_of(game.clone())?, outputs.clone(), reader).flow;
            // Some runs start and some do not, so the fault is in how it picks.
            if !picks.all.is_empty() {
                let draw = match steer {
                    Some(Steer::Lowest) => "the lowest",
                    Some(Steer::Highest) => "the highest",
                    None => "some",
                };
                let given = format!("When chance gives {draw} number that it can, with {LIST_SIZE} words");
                let flaw = judgement.breaches.remove(0).flaw.given(given);
                (judgement, game.chance) = (Judgement::default(), *steer);
                judgement.add(SECRET, 0, Some(flaw));
            }
        } else if !picks.secrets().is_empty() {
            let mut flaw = picks.fixed_secret(&mut self.prober, runner, &list)?;
            is_always_the_same = flaw.is_some();
            if flaw.is_none() {
                flaw =
                    picks.changing_secret(&mut self.prober, runner, &list)?.or(picks.outside_secret(&list));
            }
            judgement.add(SECRET, 0, flaw);
        }
        if picks.all.iter().any(|pick| pick.secret.is_some()) {
            judgement.reached.push(HIDDEN);
        }
        let outputs =
            picks.broken.as_ref().map(|(_, outputs)| outputs).or(picks.all.last().map(|pick| &pick.outputs));
        let opening = Played::new(&game, outputs.context("no game was played")?, judgement);
        Ok(Survey { opening, notes: picks.unpicked_end().into_iter().collect(), is_always_the_same })
    }

    fn play(&mut self, runner: &mut Runner, game: &Game, reader: &Reader) -> Result<Attempt> {
        let (secret, is_steered) = (secret_of(&game.transcript)?, game.transcript.chance.is_some());
        let (start, mut list) = self.arrange(game)?;
        let mut attempt = self.attempt(runner, game, &self.prober.setup(&start, &list), reader)?;
        let is_trusted = !is_steered && self.confirmed.is_some_and(|times| times >= TRUSTED_AFTER);
        if is_trusted
            || attempt.is_costly()
            || attempt.flow.stopped_at == Some(0)
            || self.has_the_secret(&attempt)
        {
            return Ok(attempt);
        }
        // The fault may be ours: a program that sorts or shuffles in its own way picks another word.
        let (picked, _) = self.prober.probe(runner, &start, &list)?;
        if !is_steered {
            self.confirmed =
                if picked == Some(secret) { self.confirmed.map(|times| times + 1) } else { None };
        }
        let Some(picked) = picked.filter(|&picked| picked != secret) else { return Ok(attempt) };
        if self.prober.probe(runner, &start, &list)?.0 != Some(picked) {
            let doubt = Flaw::doubt("it picks its secret in a way that the grader cannot repeat");
            attempt.flow = Judgement { stopped_at: Some(0), ..Judgement::default() };
            attempt.flow.add(SECRET, 0, Some(doubt));
            return Ok(attempt);
        }
        let mut adapted = Transcript { answer: Answer::Secret(picked), ..(*game.transcript).clone() };
        for turn in adapted.turns.iter_mut().filter(|turn| turn.typed == secret.as_str()) {
            turn.typed = picked.into();
        }
        if !list.contains(&picked) {
            list.push(picked);
        }
        self.attempt(runner, &self.game_of(adapted)?, &self.prober.setup(&start, &list), reader)
    }

    fn new_game(&mut self, runner: &mut Runner, rng: &mut ChaCha8Rng) -> Result<(Setup, Transcript)> {
        let words: Vec<Word> =
            PROBES.map(word).into_iter().filter(|&probe| !self.edition.knows(probe)).collect();
        let mut list = [&self.edition.words[..], &words].concat();
        list.sort_unstable();
        for _ in 0..MOST_SEEDS {
            let start = Setup { seed: rng.random(), ..Setup::default() };
            if let (Some(secret), _) = self.prober.probe(runner, &start, &list)? {
                let game = Transcript { words, ..Transcript::new(Answer::Secret(secret), vec![]) };
                return Ok((self.prober.setup(&start, &list), game));
            }
        }
        bail!("its output does not tell which secret it picks, and a transcript needs that")
    }

    fn is_games_ask(&self, _: &Transcript, output: &Output) -> bool {
        self.prober.is_games_ask(output)
    }
}
