//! Wheel of Fortune as one course sets it.

use crate::driver::{Script, Value};
use crate::games::{lists, wheel::Spin};
use crate::judge::{Materials, Rubric};
use crate::transcript::{Answer, Transcript};
use anyhow::{Context, Result, bail, ensure};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// What a second call of `choose_phrase()` gives, so that using it shows.
const DECOY: &str = "an odd one out, isn't it?";

pub struct Edition {
    pub rubric: Rubric,
    pub wheel: Vec<Spin>,
    /// The wheel's different amounts, from the least.
    pub amounts: Vec<u64>,
    pub turn_limit: Option<usize>,
    pub phrases: Vec<String>,
    seed: u64,
}

impl Edition {
    pub fn new(rubric: &Rubric, materials: &Materials) -> Result<Edition> {
        let mut wheel = vec![];
        for value in rubric.rule::<Vec<i64>>("wheel")? {
            let wrong =
                || format!("handout.wheel has {value}, but takes -1 and amounts from 1 to {}", Spin::MAX);
            wheel.push(Spin::from_value(value).with_context(wrong)?);
        }
        let mut amounts: Vec<u64> =
            wheel.iter().filter_map(|spin| u64::try_from(spin.value()).ok()).collect();
        amounts.sort_unstable();
        amounts.dedup();
        ensure!(!amounts.is_empty(), "handout.wheel has no amount of cash");
        let phrases = match &materials.phrases {
            Some(phrases) => phrases.clone(),
            None => lists::phrases(None)?.entries,
        };
        ensure!(!phrases.is_empty(), "the list of phrases is empty");
        let (rubric, turn_limit) = (rubric.clone(), rubric.turn_limit()?);
        Ok(Edition { rubric, wheel, amounts, turn_limit, phrases, seed: materials.seed })
    }

    /// The wheel's amounts, in rotation.
    pub fn amount(&self, index: usize) -> u64 {
        self.amounts[index % self.amounts.len()]
    }

    pub fn has_bankrupt(&self) -> bool {
        self.wheel.contains(&Spin::Bankrupt)
    }

    /// Some of the course's own phrases.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = &str> {
        self.phrases.choose_multiple(&mut ChaCha8Rng::seed_from_u64(self.seed), count).map(String::as_str)
    }

    /// The wheel stops at `spin` once, and elsewhere if it is spun again. The phrase has been chosen before.
    pub fn script(&self, spin: Spin) -> Script {
        let other = self.amounts.iter().map(|&amount| Spin::Cash(amount)).find(|other| *other != spin);
        let stops = [spin].into_iter().chain(other).map(|spin| Value::Int(spin.value()));
        Script::from([
            (self.rubric.name("spin_wheel").into(), stops.collect()),
            (self.rubric.name("choose_phrase").into(), vec![Value::chars(DECOY)]),
        ])
    }
}

pub fn phrase_of(game: &Transcript) -> Result<&str> {
    match &game.answer {
        Answer::Phrase(phrase) => Ok(phrase),
        Answer::Secret(_) => bail!("it has a secret, so it is a game of Lingo and not of Wheel of Fortune"),
        Answer::Drawn { lab, .. } => bail!("it is a game of the lab {lab}, and not of Wheel of Fortune"),
    }
}
