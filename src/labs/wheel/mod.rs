//! The Wheel of Fortune lab.

mod board;
mod games;
mod guessing;
mod host;
mod pasted;
mod referee;
mod rules;
mod screen;
mod spinning;
mod stand_in;

use crate::driver::{Action, Script, StandInCall, Value};
use crate::games::{lists, wheel::Spin};
use crate::judge::bench::Bench;
use crate::judge::game::{Referee, Ruling};
use crate::judge::play::Screen;
use crate::judge::sheet::Sheet;
use crate::judge::{Check, Function, Host, Lab, Materials, NAME, Rubric, Suite};
use crate::trace::Library;
use crate::transcript::{Answer, Transcript};
use anyhow::{Context, Result, bail, ensure};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

const NAMED: Check = Check::minor(NAME, 10);

const FUNCTIONS: &[Function] = &[
    Function {
        name: "init_puzzle",
        parameters: &["answer"],
        may_call: &[],
        checks: &[
            NAMED,
            Check::main("letters", 40),
            Check::main("other characters", 30),
            Check::minor("new list", 20),
        ],
    },
    Function {
        name: "ask_for_letter",
        parameters: &[],
        may_call: &[],
        checks: &[NAMED, Check::main("letters", 40), Check::main("invalid lines", 50)],
    },
    Function {
        name: "update_puzzle",
        parameters: &["puzzle", "letter", "answer"],
        may_call: &[],
        checks: &[NAMED, Check::main("puzzle", 45), Check::main("count", 35), Check::minor("answer", 10)],
    },
    Function {
        name: "do_spin_wheel",
        parameters: &["money", "puzzle", "answer", "guessed"],
        may_call: &["ask_for_letter", "update_puzzle"],
        checks: &[
            NAMED,
            Check::main("spin", 10),
            Check::main("bankrupt", 20),
            Check::main("pay-out", 25),
            Check::main("lists", 15),
            Check::main("repeat", 20),
        ],
    },
    Function {
        name: "do_guess_puzzle",
        parameters: &["answer", "turn", "cash"],
        may_call: &[],
        checks: &[
            NAMED,
            Check::main("right guess", 30),
            Check::main("summary", 25),
            Check::main("wrong guess", 35),
        ],
    },
];

const GAME_CHECKS: &[Check] = &[
    Check::main("start", 10),
    Check::minor("hidden", 10),
    Check::main("turn", 15),
    Check::main("puzzle", 10),
    Check::main("cash", 15),
    Check::main("loop", 15),
    Check::main("win", 15),
    Check::main("quit", 10),
];

/// What a second call of `choose_phrase()` gives, so that using it shows.
const DECOY: &str = "an odd one out, isn't it?";

pub struct Wheel;

impl Lab for Wheel {
    fn name(&self) -> &'static str {
        "wheel"
    }

    fn title(&self) -> &'static str {
        "Wheel of Fortune"
    }

    fn settings(&self) -> &'static str {
        include_str!("settings.toml")
    }

    fn questionnaire(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn functions(&self) -> &'static [Function] {
        FUNCTIONS
    }

    fn game_checks(&self) -> &'static [Check] {
        GAME_CHECKS
    }

    fn plays(&self, game: &Transcript) -> bool {
        phrase_of(game).is_ok()
    }

    fn suite(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Suite>> {
        let spin = |value| {
            Spin::from_value(value).with_context(|| {
                format!("handout.wheel has {value}, but takes -1 and amounts from 1 to {}", Spin::MAX)
            })
        };
        let wheel: Vec<Spin> =
            rubric.rule::<Vec<i64>>("wheel")?.into_iter().map(spin).collect::<Result<_>>()?;
        let mut amounts: Vec<u64> =
            wheel.iter().filter_map(|spin| u64::try_from(spin.value()).ok()).collect();
        amounts.sort_unstable();
        amounts.dedup();
        ensure!(!amounts.is_empty(), "handout.wheel has no amount of cash");
        let phrases =
            materials.phrases.clone().map_or_else(|| lists::phrases(None).map(|list| list.entries), Ok)?;
        ensure!(!phrases.is_empty(), "the list of phrases is empty");
        let (rubric, turn_limit) = (rubric.clone(), rubric.turn_limit()?);
        Ok(Box::new(Course { rubric, wheel, amounts, turn_limit, phrases, seed: materials.seed }))
    }
}

/// Wheel of Fortune as one course sets it.
struct Course {
    rubric: Rubric,
    wheel: Vec<Spin>,
    /// The wheel's different amounts, from the least.
    amounts: Vec<u64>,
    turn_limit: Option<usize>,
    phrases: Vec<String>,
    seed: u64,
}

impl Course {
    /// The wheel's amounts, in rotation.
    fn amount(&self, index: usize) -> u64 {
        self.amounts[index % self.amounts.len()]
    }

    fn has_bankrupt(&self) -> bool {
        self.wheel.contains(&Spin::Bankrupt)
    }

    /// Some of the course's own phrases.
    fn sample(&self, count: usize) -> impl Iterator<Item = &str> {
        self.phrases.choose_multiple(&mut ChaCha8Rng::seed_from_u64(self.seed), count).map(String::as_str)
    }

    /// The wheel stops at `spin` once, and elsewhere if it is spun again.
    fn spinning(&self, spin: Spin) -> Script {
        let other = self.amounts.iter().map(|&amount| Spin::Cash(amount)).find(|other| *other != spin);
        let stops = [spin].into_iter().chain(other).map(|spin| Value::Int(spin.value()));
        Script::from([(self.rubric.name("spin_wheel").into(), stops.collect())])
    }

    fn choosing(&self, phrases: &[&str]) -> Script {
        Script::from([(
            self.rubric.name("choose_phrase").into(),
            phrases.iter().map(|phrase| Value::chars(phrase)).collect(),
        )])
    }
}

fn phrase_of(game: &Transcript) -> Result<&str> {
    match &game.answer {
        Answer::Phrase(phrase) => Ok(phrase),
        Answer::Secret(_) => bail!("it has a secret, so it is a game of Lingo and not of Wheel of Fortune"),
        Answer::Drawn { lab, .. } => bail!("it is a game of the lab {lab}, and not of Wheel of Fortune"),
    }
}

impl Suite for Course {
    fn library(&self) -> Option<Library> {
        let wheel: Vec<i64> = self.wheel.iter().map(|spin| spin.value()).collect();
        Some(Library {
            name: self.rubric.handout.library.clone(),
            source: self
                .rubric
                .rename(include_str!("library.py"))
                .replace("[700, -1]", &format!("{wheel:?}")),
            list: ("phrases.txt", self.phrases.join("\n") + "\n"),
        })
    }

    fn skeleton(&self) -> String {
        self.rubric.rename(include_str!("skeleton.txt")).replace("{library}", &self.rubric.handout.library)
    }

    fn host(&self, seed: u64) -> Result<Box<dyn Host + '_>> {
        Ok(Box::new(host::Stage::new(self, seed)))
    }

    fn script(&self) -> Script {
        self.choosing(&[DECOY]).into_iter().chain(self.spinning(Spin::Cash(self.amount(0)))).collect()
    }

    fn judge(&self, function: &str, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
        match function {
            "init_puzzle" => board::init_puzzle(self, bench, sheet),
            "ask_for_letter" => guessing::ask_for_letter(bench, sheet),
            "update_puzzle" => board::update_puzzle(self, bench, sheet),
            "do_spin_wheel" => spinning::do_spin_wheel(self, bench, sheet),
            _ => guessing::do_guess_puzzle(self, bench, sheet),
        }
    }

    fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        stand_in::act(&self.rubric, call)
    }

    fn games(&self) -> Vec<Transcript> {
        games::all(self)
    }

    fn referee(&self) -> Result<Box<dyn Referee + '_>> {
        Ok(Box::new(referee::Umpire::new(self)))
    }

    fn rule_on(&self, transcript: &Transcript) -> Result<Ruling> {
        Ok(rules::Expected::of(self, transcript)?
            .rule(&rules::Habits::default(), &Screen::all_of(transcript)))
    }

    fn read_pasted(&self, text: &str) -> Result<Transcript> {
        pasted::read(text)
    }
}
