//! Learns which place of the word list a program picks, and judges how it chooses its secret.

use super::probe::Prober;
use super::secret::{LIST_SIZE, PROBES};
use crate::driver::Setup;
use crate::games::lingo::Word;
use crate::judge::{Flaw, Output, Runner};
use crate::transcript::Steer;
use anyhow::Result;

/// The runs that must all pick one secret before it counts as fixed.
pub const MOST_SEEDS: u64 = 8;
const MIDDLE: usize = LIST_SIZE / 2;

/// A run that has got to its first guess.
pub struct Pick {
    pub start: Setup,
    pub secret: Option<Word>,
    /// Where the list has that secret.
    pub place: Option<usize>,
    pub outputs: Vec<Output>,
}

impl Pick {
    /// Games start like the run for which this is least: an unsteered one that picks near the middle, where any
    /// secret fits in a sorted list.
    fn unfitness(&self) -> (usize, usize) {
        let off_centre = self.place.map_or(0, |place| place.abs_diff(MIDDLE));
        match (self.place, self.start.steer) {
            (Some(_), None) => (0, off_centre),
            (None, None) if self.secret.is_some() => (1, 0),
            (Some(_), Some(_)) => (2, off_centre),
            (None, Some(Steer::Lowest)) => (3, 0),
            (None, _) => (4, 0),
        }
    }

    /// If the run does not tell, the lowest draw most likely takes the first word.
    pub fn likely_place(&self) -> usize {
        self.place.unwrap_or(if self.start.steer == Some(Steer::Lowest) { 0 } else { MIDDLE })
    }
}

pub struct Picks {
    pub all: Vec<Pick>,
    /// The first run that has not got to a guess.
    pub broken: Option<(Option<Steer>, Vec<Output>)>,
}

impl Picks {
    /// Runs the program with chance steered to both ends, and then with seeds until enough is known.
    pub fn take(prober: &mut Prober, runner: &mut Runner, list: &[Word]) -> Result<Picks> {
        let seed = runner.seed;
        let steered = [Steer::Lowest, Steer::Highest].map(|steer| Setup {
            seed,
            steer: Some(steer),
            ..Setup::default()
        });
        let seeded = (0..MOST_SEEDS).map(|run| Setup { seed: seed.wrapping_add(run), ..Setup::default() });
        let mut picks = Picks { all: vec![], broken: None };
        for start in steered.into_iter().chain(seeded) {
            let (secret, outputs) = prober.probe(runner, &start, list)?;
            if outputs[0].read().is_none() {
                let may_be_steering =
                    start.steer.is_some() && outputs[0].fault().is_some_and(|it| it.is_plain_crash());
                picks.broken.get_or_insert((start.steer, outputs));
                if picks.all.is_empty() && !may_be_steering {
                    break;
                }
                continue;
            }
            let place = list.iter().position(|word| Some(*word) == secret);
            picks.all.push(Pick { start, secret, place, outputs });
            let is_central = picks.fittest().is_some_and(|pick| pick.unfitness() < (0, LIST_SIZE / 3));
            if is_central && picks.secrets().windows(2).any(|pair| pair[0] != pair[1]) {
                break;
            }
        }
        Ok(picks)
    }

    pub fn fittest(&self) -> Option<&Pick> {
        self.all.iter().min_by_key(|pick| pick.unfitness())
    }

    /// Those of the unsteered runs.
    pub fn secrets(&self) -> Vec<Word> {
        self.all.iter().filter(|pick| pick.start.steer.is_none()).filter_map(|pick| pick.secret).collect()
    }

    /// The secret, if it is the same in every run and in new interpreters, whose sets have another order.
    pub fn fixed_secret(&self, prober: &mut Prober, runner: &Runner, list: &[Word]) -> Result<Option<Flaw>> {
        let secrets = self.secrets();
        let (Some(fittest), true) = (self.fittest(), secrets.len() > 3) else { return Ok(None) };
        if secrets.iter().any(|secret| *secret != secrets[0]) {
            return Ok(None);
        }
        for hash_seed in 1..=3 {
            let (secret, _) = prober.probe(&mut runner.reopen(hash_seed)?, &fittest.start, list)?;
            if secret.is_some_and(|secret| secret != secrets[0]) {
                return Ok(None);
            }
        }
        let flaw = Flaw::new("the secret is the same in every game")
            .given(format!("In {} games", secrets.len()))
            .expected("a new secret", format!("always \"{}\"", secrets[0]))
            .hint(
                "Pick it at random from the list. Remove any fixed word or seed that you used for testing.",
            );
        Ok(Some(flaw))
    }

    /// Whether one game shows another secret when it is given up later.
    pub fn changing_secret(
        &self,
        prober: &mut Prober,
        runner: &mut Runner,
        list: &[Word],
    ) -> Result<Option<Flaw>> {
        let Some(fittest) = self.fittest() else { return Ok(None) };
        let setup = prober.setup(&fittest.start, list);
        let at_once = prober.revealed(runner, &setup, &[], list)?;
        let later = prober.revealed(runner, &setup, &PROBES[..1], list)?;
        let Some((at_once, later)) = at_once.zip(later).filter(|(at_once, later)| at_once != later) else {
            return Ok(None);
        };
        let flaw = Flaw::new("the secret changes during a game")
            .given(format!("In one and the same game, given up at once and after \"{}\"", PROBES[0]))
            .expected("one secret", format!("\"{at_once}\", and then \"{later}\""))
            .hint("Pick the secret once, before the loop.");
        Ok(Some(flaw))
    }

    pub fn outside_secret(&self, list: &[Word]) -> Option<Flaw> {
        let outsider = self.secrets().into_iter().find(|secret| !list.contains(secret))?;
        let flaw =
            Flaw::new("the secret is not taken from the word list").expected("a word of the list", outsider);
        Some(
            flaw.given("With a list of the grader's own")
                .hint("Pick it from the list that getWords() returns."),
        )
    }

    /// A note, if the steered runs miss just one end of the list.
    pub fn unpicked_end(&self) -> Option<Flaw> {
        let ends: Vec<_> =
            self.all.iter().filter(|pick| pick.start.steer.is_some()).map(|pick| pick.place).collect();
        let [Some(low @ 0..=1), Some(high)] = ends[..] else { return None };
        let note =
            format!("the {} word of the list is never the secret", if low == 1 { "first" } else { "last" });
        (high >= LIST_SIZE - 2 && high - low < LIST_SIZE - 1).then(|| Flaw::new(note))
    }
}
