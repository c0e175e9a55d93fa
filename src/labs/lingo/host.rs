//! The reference game of Lingo, for a person at a terminal.

use super::Course;
use crate::games::lingo::{Game, Mark, Reply, Status, Word};
use crate::judge::Host;
use crate::text;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Table<'a> {
    course: &'a Course,
    secret: Word,
    game: Game<'a>,
    /// The best mark that each letter has had.
    letters: [Option<Mark>; 26],
    turn: usize,
    is_over: bool,
}

fn paint(text: &str, mark: Mark) -> String {
    let style = match mark {
        Mark::Exact => AnsiColor::Green.on_default().bold(),
        Mark::Inexact => AnsiColor::Yellow.on_default().bold(),
        Mark::Miss => Style::new().dimmed(),
    };
    format!("{style}{text}{style:#}")
}

impl<'a> Table<'a> {
    pub fn new(course: &'a Course, seed: u64) -> Table<'a> {
        let secret = course.words[ChaCha8Rng::seed_from_u64(seed).random_range(0..course.words.len())];
        Table {
            course,
            secret,
            game: Game::new(secret, &course.rules),
            letters: [None; 26],
            turn: 1,
            is_over: false,
        }
    }

    fn prompt(&self) -> String {
        format!("Guess {:>2}: ", self.turn)
    }

    fn score(&mut self, guess: Word, status: Status) -> String {
        self.turn += 1;
        for (letter, mark) in guess.letters().into_iter().zip(status.marks()) {
            let best = &mut self.letters[usize::from(letter - b'a')];
            *best = Some(best.filter(|&best| best as u8 > mark as u8).unwrap_or(mark));
        }
        let marks = status
            .written(guess)
            .chars()
            .zip(status.marks())
            .map(|(c, mark)| paint(&c.to_string(), mark))
            .collect::<Vec<_>>();
        let left = ('a'..='z').zip(self.letters).map(|(letter, best)| match best {
            None => letter.to_string(),
            Some(Mark::Miss) => paint(".", Mark::Miss),
            Some(mark) => paint(&letter.to_string(), mark),
        });
        format!("          {}     letters left ({})\n", marks.join(" "), left.collect::<String>())
    }

    fn opening(&mut self) -> String {
        let limit = self
            .course
            .rules
            .turn_limit
            .map_or(String::new(), |limit| format!(" You have {}.", text::count(limit, "turn")));
        format!(
            "Lingo: find my five-letter word. {} gives up.{limit}\n  {} is in the right place, {} is elsewhere in the word, {} is not in it.\n\n{}",
            self.course.rules.quit_word,
            paint("A", Mark::Exact),
            paint("a", Mark::Inexact),
            paint("-", Mark::Miss),
            self.prompt()
        )
    }

    fn answer(&mut self, line: &str) -> String {
        let line = if line.trim() == self.course.rules.quit_word {
            line.trim().into()
        } else {
            line.trim().to_lowercase()
        };
        let reply = self.game.play(&line, |word| self.course.knows(word));
        self.is_over = reply.ends_game();
        match reply {
            Reply::NotAWord if line.eq_ignore_ascii_case(&self.course.rules.quit_word) => {
                format!("To give up, type {} just like that.\n{}", self.course.rules.quit_word, self.prompt())
            }
            Reply::NotAWord if Word::new(&line).is_some() => {
                format!("That is not in my word list.\n{}", self.prompt())
            }
            Reply::NotAWord => format!("A guess has five letters.\n{}", self.prompt()),
            Reply::Scored(guess, status) => self.score(guess, status) + &self.prompt(),
            Reply::Lost(guess, status) => self.score(guess, status) + &self.close(),
            Reply::Won { turns } => {
                paint(&format!("You won in {}!", text::count(turns, "turn")), Mark::Exact) + "\n"
            }
            Reply::Quit => self.close(),
        }
    }
}

impl Host for Table<'_> {
    fn open(&mut self) -> Result<String> {
        Ok(self.opening())
    }

    fn reply(&mut self, line: &str) -> Result<String> {
        Ok(self.answer(line))
    }

    fn close(&mut self) -> String {
        format!("The word was {}.\n", paint(self.secret.as_str(), Mark::Exact))
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}
