//! The reference game of Wheel of Fortune, for a person at a terminal.

use super::Course;
use crate::games::wheel::{Ask, Game, Reply, Spin};
use crate::judge::Host;
use crate::text;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOLD: Style = AnsiColor::Yellow.on_default().bold();
const BOARD: Style = AnsiColor::Cyan.on_default().bold();
const MENU: &str = "1. Spin wheel\n2. Guess phrase\n3. Quit\n\nChoice: ";

pub struct Stage<'a> {
    course: &'a Course,
    game: Game,
    rng: ChaCha8Rng,
}

impl<'a> Stage<'a> {
    pub fn new(course: &'a Course, seed: u64) -> Stage<'a> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let phrase = &course.phrases[rng.random_range(0..course.phrases.len())];
        Stage { course, game: Game::new(phrase, course.turn_limit), rng }
    }

    fn status(&self) -> String {
        let board = &self.game.board;
        let called =
            if board.guessed.is_empty() { String::new() } else { format!("   called ({})", board.guessed) };
        let (turn, cash) = (self.game.choices + 1, board.cash);
        format!("\nTurn {turn}   {GOLD}${cash}{GOLD:#}{called}\n\n    {BOARD}{}{BOARD:#}\n\n", board.puzzle())
    }

    fn opening(&mut self) -> String {
        let welcome = "Wheel of Fortune: spin for letters, then name the phrase.\nWin the most cash in the fewest turns.\n";
        format!("{welcome}{}{MENU}", self.status())
    }

    fn answer(&mut self, line: &str) -> String {
        let (wheel, rng) = (&self.course.wheel, &mut self.rng);
        let reply = self.game.play(line.trim(), || wheel[rng.random_range(0..wheel.len())]);
        let said = match reply {
            Reply::BadLine if self.game.ask == Some(Ask::Choice) => {
                return "Type 1, 2 or 3.\nChoice: ".into();
            }
            Reply::BadLine => "That is not a single letter.\n".into(),
            Reply::Spun(Spin::Bankrupt) => format!("{BAD}Bankrupt!{BAD:#} Your cash is gone.\n"),
            Reply::Spun(Spin::Cash(amount)) => format!("The wheel lands on {GOLD}${amount}{GOLD:#}.\n"),
            Reply::Found { letter, copies: 0, .. } => format!("There is no {letter}.\n"),
            Reply::Found { letter, copies, won } => {
                format!("{GOOD}{copies} of {letter}, for ${won}!{GOOD:#}\n")
            }
            Reply::Repeated(letter) => format!("You called {letter} before.\n"),
            Reply::WrongPhrase => format!("{BAD}That is not it.{BAD:#}\n"),
            Reply::Solved => {
                let (turns, cash) = (text::count(self.game.choices, "turn"), self.game.board.cash);
                return format!("{GOOD}You solved it in {turns}, with ${cash}!{GOOD:#}\n");
            }
            Reply::Solving | Reply::Quit => String::new(),
        };
        said + &match self.game.ask {
            Some(Ask::Choice) => self.status() + MENU,
            Some(Ask::Letter { .. }) => "Your letter: ".into(),
            Some(Ask::Phrase) => "The phrase: ".into(),
            None => self.close(),
        }
    }
}

impl Host for Stage<'_> {
    fn open(&mut self) -> Result<String> {
        Ok(self.opening())
    }

    fn reply(&mut self, line: &str) -> Result<String> {
        Ok(self.answer(line))
    }

    fn close(&mut self) -> String {
        format!("The answer was: {BOARD}{}{BOARD:#}\n", self.game.board.phrase)
    }

    fn is_over(&self) -> bool {
        self.game.ask.is_none()
    }
}
