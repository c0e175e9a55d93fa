//! The Lingo lab.

mod asking;
mod cases;
mod count;
mod games;
mod host;
mod mistakes;
mod pasted;
mod referee;
mod rules;
mod scoring;
mod secret;
mod stand_in;
mod status;

use crate::driver::{Action, Script, StandInCall};
use crate::games::lingo::{Rules, Word};
use crate::games::lingo_terminal::TerminalGame;
use crate::games::lists;
use crate::judge::bench::Bench;
use crate::judge::game::{Referee, Ruling};
use crate::judge::play::Screen;
use crate::judge::sheet::Sheet;
use crate::judge::{Check, Function, Host, Lab, Materials, NAME, Rubric, Suite};
use crate::trace::Library;
use crate::transcript::{Answer, Transcript};
use anyhow::{Result, bail, ensure};
use std::sync::OnceLock;

const NAMED: Check = Check::minor(NAME, 10);
const RETURNS_NOTHING: Check = Check::minor("returns nothing", 10);
const LISTS: &[&str] = &["statusList", "secretList"];

const FUNCTIONS: &[Function] = &[
    Function {
        name: "printIntro",
        parameters: &[],
        may_call: &[],
        checks: &[NAMED, Check::main("prints", 80), RETURNS_NOTHING],
    },
    Function {
        name: "getGuess",
        parameters: &["allWords"],
        may_call: &[],
        checks: &[
            NAMED,
            Check::main("valid words", 30),
            Check::main("invalid lines", 40),
            Check::main("quit", 20),
        ],
    },
    Function {
        name: "exactMatch",
        parameters: LISTS,
        may_call: &[],
        checks: &[NAMED, Check::main("marks", 40), Check::main("used-up letters", 40), RETURNS_NOTHING],
    },
    Function {
        name: "inexactMatch",
        parameters: LISTS,
        may_call: &[],
        checks: &[NAMED, Check::main("marks", 40), Check::main("used-up letters", 40), RETURNS_NOTHING],
    },
    Function {
        name: "printStatus",
        parameters: &["guess", "secret"],
        may_call: &["exactMatch", "inexactMatch"],
        checks: &[
            NAMED,
            Check::main("marks", 30),
            Check::main("used-up letters", 30),
            Check::minor("layout", 20),
            RETURNS_NOTHING,
        ],
    },
];

const GAME_CHECKS: &[Check] = &[
    Check::main("instructions", 10),
    Check::main("secret", 10),
    Check::minor("hidden", 10),
    Check::main("status", 25),
    Check::main("win", 20),
    Check::main("count", 10),
    Check::main("quit", 15),
];

const QUESTIONNAIRE: (&str, &str) = ("QUESTIONS-05.txt", include_str!("questions.txt"));

pub struct Lingo;

impl Lab for Lingo {
    fn name(&self) -> &'static str {
        "lingo"
    }

    fn title(&self) -> &'static str {
        "Lingo"
    }

    fn settings(&self) -> &'static str {
        include_str!("settings.toml")
    }

    fn questionnaire(&self) -> Option<(&'static str, &'static str)> {
        Some(QUESTIONNAIRE)
    }

    fn functions(&self) -> &'static [Function] {
        FUNCTIONS
    }

    fn game_checks(&self) -> &'static [Check] {
        GAME_CHECKS
    }

    fn plays(&self, game: &Transcript) -> bool {
        secret_of(game).is_ok()
    }

    fn suite(&self, rubric: &Rubric, materials: &Materials) -> Result<Box<dyn Suite>> {
        let quit_word: String = rubric.rule("quit_word")?;
        ensure!(
            !quit_word.is_empty()
                && !quit_word.contains(char::is_whitespace)
                && Word::new(&quit_word).is_none(),
            "handout.quit_word is {quit_word:?}, but should be one word that cannot be a guess"
        );
        let mut words = materials.words.clone().unwrap_or_else(lists::built_in_words);
        words.sort_unstable();
        ensure!(!words.is_empty(), "the word list is empty");
        let rules = Rules { quit_word, turn_limit: rubric.turn_limit()? };
        let mut dictionary = [lists::built_in_words(), words.clone()].concat();
        dictionary.sort();
        dictionary.dedup();
        let (rubric, library_words) = (rubric.clone(), asking::library_words());
        Ok(Box::new(Course {
            rubric,
            rules,
            words,
            unfit: if materials.words.is_none() { lists::unfit_words() } else { vec![] },
            dictionary,
            library_words,
            seed: materials.seed,
            cases: OnceLock::new(),
        }))
    }
}

/// Lingo as one course sets it.
struct Course {
    rubric: Rubric,
    rules: Rules,
    /// Sorted.
    words: Vec<Word>,
    /// Legal guesses of the built-in list that are never drawn or shown.
    unfit: Vec<Word>,
    /// `words` and the built-in ones, sorted.
    dictionary: Vec<Word>,
    library_words: Vec<Word>,
    seed: u64,
    cases: OnceLock<cases::Cases>,
}

impl Course {
    fn knows(&self, word: Word) -> bool {
        self.words.binary_search(&word).is_ok() || self.unfit.contains(&word)
    }

    fn script_of(&self, words: &[Word]) -> Script {
        Script::from([(self.rubric.name("getWords").into(), vec![words.iter().copied().collect()])])
    }
}

/// A word that this lab's own source spells.
fn word(text: &str) -> Word {
    Word::new(text).expect("five small letters")
}

fn secret_of(game: &Transcript) -> Result<Word> {
    match game.answer {
        Answer::Secret(secret) => Ok(secret),
        Answer::Phrase(_) => bail!("it has a phrase, so it is a game of Wheel of Fortune and not of Lingo"),
        Answer::Drawn { ref lab, .. } => bail!("it is a game of the lab {lab}, and not of Lingo"),
    }
}

impl Suite for Course {
    fn library(&self) -> Option<Library> {
        Some(Library {
            name: self.rubric.handout.library.clone(),
            source: self.rubric.rename(include_str!("library.py")),
            list: ("words.txt", self.words.iter().map(|word| format!("{word}\n")).collect()),
        })
    }

    fn skeleton(&self) -> String {
        let skeleton = self.rubric.rename(include_str!("skeleton.txt"));
        skeleton.replace("{library}", &self.rubric.handout.library).replace("{quit}", &self.rules.quit_word)
    }

    fn host(&self, seed: u64) -> Result<Box<dyn Host + '_>> {
        let words = self.words.iter().map(|&word| word.into()).collect();
        let mut game = TerminalGame::new(words, &self.rules, seed);
        game.allow(&self.unfit);
        Ok(Box::new(game))
    }

    fn script(&self) -> Script {
        self.script_of(&self.library_words)
    }

    fn judge(&self, function: &str, bench: &mut Bench, sheet: &mut Sheet) -> Result<()> {
        let cases = || self.cases.get_or_init(|| cases::all(&self.words));
        match function {
            "printIntro" => asking::print_intro(bench, sheet),
            "getGuess" => asking::get_guess(self, bench, sheet),
            "exactMatch" => scoring::judge(scoring::Scorer::Exact, cases(), bench, sheet),
            "inexactMatch" => scoring::judge(scoring::Scorer::Inexact, cases(), bench, sheet),
            _ => scoring::judge(scoring::Scorer::Print, cases(), bench, sheet),
        }
    }

    fn stand_in(&self, call: &StandInCall) -> Option<Action> {
        stand_in::act(&self.rules, call)
    }

    fn games(&self) -> Vec<Transcript> {
        games::all(self)
    }

    fn referee(&self) -> Result<Box<dyn Referee + '_>> {
        Ok(Box::new(referee::Umpire::new(self)))
    }

    fn rule_on(&self, transcript: &Transcript) -> Result<Ruling> {
        let script = rules::Expected::of(self, transcript)?;
        Ok(script.rule(&status::Reader::default(), &Screen::all_of(transcript)))
    }

    fn read_pasted(&self, text: &str) -> Result<Transcript> {
        pasted::read(self, text)
    }
}
