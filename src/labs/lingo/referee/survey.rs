//! What is learned of a program, and of how it picks its secret, before its games are judged.

use super::{MOST_SEEDS, Umpire};
use crate::driver::Setup;
use crate::games::lingo::Word;
use crate::judge::game::{Played, Ruling};
use crate::judge::{bench::Bench, play::Next, reading, sheet::Flaw};
use crate::labs::lingo::secret::{self, LIST_SIZE, PROBES};
use crate::labs::lingo::{asking, rules::Expected, status::Reader, word};
use crate::transcript::{Answer, Steer, Transcript, Turn};
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

impl Umpire<'_> {
    /// Learns which place of the list a run picks, and judges how the secret is chosen.
    pub(super) fn study_secret(&mut self, bench: &mut Bench, notes: &mut Vec<Flaw>) -> Result<Played> {
        let middle = self.fillers[self.fillers.len() / 2];
        let list = secret::list(middle, LIST_SIZE / 2, &PROBES.map(word), &self.fillers, &[]);
        let place_of = |secret: &Word| list.iter().position(|word| word == secret);
        let off_centre = |place: usize| place.abs_diff(LIST_SIZE / 2);
        let mut game = Transcript::new(Answer::Secret(middle), vec![]);
        let steered = [Steer::Lowest, Steer::Highest].map(|steer| Setup {
            seed: bench.seed,
            steer: Some(steer),
            ..Setup::default()
        });
        let seeded =
            (0..MOST_SEEDS).map(|run| Setup { seed: bench.seed.wrapping_add(run), ..Setup::default() });

        let (mut picks, mut ends, mut broken, mut opened) = (vec![], vec![], None, None);
        let mut best = usize::MAX;
        for start in steered.into_iter().chain(seeded.collect::<Vec<_>>()) {
            let (secret, screens) = self.probe(bench, &start, &list)?;
            if screens[0].read().is_none() {
                let is_hopeless = opened.is_none()
                    && (start.steer.is_none()
                        || !matches!(&screens[0].next, Next::Fault(it) if it.is_plain_crash()));
                broken = broken.or(Some((start.steer, screens)));
                if is_hopeless {
                    break;
                }
                continue;
            }
            // Games use an unsteered run that picks near the middle, where any secret fits in a sorted list.
            let place = secret.as_ref().and_then(place_of);
            // If no run tells its pick, the lowest draw is the best bet: most ways to pick then take the first word.
            let (badness, place_for_games) = match (place, start.steer) {
                (Some(place), None) => (off_centre(place), place),
                (None, None) if secret.is_some() => (LIST_SIZE, LIST_SIZE / 2),
                (Some(place), Some(_)) => (2 * LIST_SIZE + off_centre(place), place),
                (None, Some(Steer::Lowest)) => (3 * LIST_SIZE, 0),
                (None, _) => (4 * LIST_SIZE, LIST_SIZE / 2),
            };
            if badness < best {
                (best, self.start, self.place) = (badness, start.clone(), place_for_games);
            }
            self.has_secret |= secret.is_some();
            opened = Some(screens);
            if start.steer.is_some() {
                ends.push(place)
            } else {
                picks.extend(secret)
            }
            if best < LIST_SIZE / 3 && picks.iter().any(|pick| *pick != picks[0]) {
                break;
            }
        }

        let mut ruling = Ruling::default();
        if let Some((steer, screens)) = broken {
            game.chance = steer.filter(|_| opened.is_some());
            ruling = Expected::of(self.course, &game)?.rule(&self.reader, &screens[..1]);
            if opened.is_some() {
                (ruling.stopped_at, ruling.reached) = (None, vec![]);
                for breach in &mut ruling.breaches {
                    breach.check = "secret";
                    let draw = steer.map_or("some", |steer| {
                        if steer == Steer::Lowest { "the lowest" } else { "the highest" }
                    });
                    breach.flaw.finding.given =
                        format!("When chance gives {draw} number that it can, with {LIST_SIZE} words");
                }
            }
            return Ok(Played::new(&game, &screens, ruling));
        }
        if let Some(&first) = picks.first() {
            let is_same = picks.len() > 3 && picks.iter().all(|pick| *pick == first);
            let flaw = if is_same && !self.varies_between_interpreters(bench, &list, first)? {
                let flaw = Flaw::new("the secret is the same in every game")
                    .expected("a new secret", format!("always \"{first}\""));
                Some(flaw.given(format!("In {} games", picks.len())).hint("Pick it at random from the list. Remove any fixed word or seed that you used for testing."))
            } else if let Some(flaw) = self.changes_secret(bench, &list)? {
                Some(flaw)
            } else {
                picks.iter().find(|pick| place_of(pick).is_none()).map(|outsider| {
                    let flaw = Flaw::new("the secret is not taken from the word list")
                        .expected("a word of the list", outsider);
                    flaw.given("With a list of the grader's own")
                        .hint("Pick it from the list that getWords() returns.")
                })
            };
            ruling.rule("secret", 0, flaw);
        }
        if let [Some(low @ 0..=1), Some(high)] = ends[..]
            && high >= LIST_SIZE - 2
            && high - low < LIST_SIZE - 1
        {
            notes.push(Flaw::new(format!(
                "the {} word of the list is never the secret",
                if low == 1 { "first" } else { "last" }
            )));
        }
        Ok(Played::new(&game, &opened.context("no game was played")?, ruling))
    }

    pub(super) fn get_to_know(&mut self, bench: &mut Bench) -> Result<()> {
        self.get_guess = bench.name("getGuess").into();
        self.reader = Reader::learn(bench)?;
        self.intro = asking::call_intro(bench)?.output();
        let source = bench.session.loaded.source.to_ascii_lowercase();
        let held: FxHashSet<Word> =
            source.as_bytes().windows(5).filter_map(|it| Word::from_letters(it.try_into().ok()?)).collect();
        let dictionary = &self.course.dictionary;
        self.fillers = dictionary.iter().copied().filter(|word| !held.contains(word)).collect();
        // A program may carry the whole dictionary in its text.
        if self.fillers.len() < LIST_SIZE {
            self.fillers.clone_from(dictionary);
        }
        let own: BTreeSet<Word> =
            reading::words(&source).filter_map(|span| Word::new(&source[span])).collect();
        self.others = own
            .into_iter()
            .filter(|word| dictionary.binary_search(word).is_err())
            .chain(dictionary.iter().copied())
            .collect();
        Ok(())
    }

    /// Whether a new interpreter, in which sets have another order, picks another word.
    fn varies_between_interpreters(&mut self, bench: &Bench, list: &[Word], secret: Word) -> Result<bool> {
        for hash_seed in 1..=3 {
            if self
                .probe(&mut bench.reopen(hash_seed)?, &self.start.clone(), list)?
                .0
                .is_some_and(|other| other != secret)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether one game shows another secret when it is given up later.
    fn changes_secret(&mut self, bench: &mut Bench, list: &[Word]) -> Result<Option<Flaw>> {
        let (setup, quit) = (self.setup(&self.start, list), &*self.course.rules.quit_word);
        let mut shown = vec![];
        for lines in [&[quit][..], &[PROBES[0], quit]] {
            let turns: Vec<Turn> = lines.iter().copied().map(Turn::typing).collect();
            let screens = self.play(bench, &setup, &turns, true)?;
            let ending = screens.get(turns.len()..).unwrap_or_default();
            shown.extend(
                secret::infer(&self.reader, &[], ending, list, &[]).filter(|it| *it != word(PROBES[0])),
            );
        }
        let [at_once, later] = shown[..] else { return Ok(None) };
        Ok((at_once != later).then(|| {
            Flaw::new("the secret changes during a game")
                .given(format!("In one and the same game, given up at once and after \"{}\"", PROBES[0]))
                .expected("one secret", format!("\"{at_once}\", and then \"{later}\""))
                .hint("Pick the secret once, before the loop.")
        }))
    }
}
