//! What a person at a terminal reads in a game of Lingo, at any length of word.

use super::any_length::{Mark, Status, Word, in_words};
use super::lingo::{self, Game, Reply, Rules};
use crate::text;
use anstyle::{AnsiColor, Style};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct TerminalGame<'a> {
    /// Sorted.
    legal: Vec<Word>,
    rules: &'a Rules,
    pub shows_first_letter: bool,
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

impl<'a> TerminalGame<'a> {
    /// The secret is one of `words`, which must be sorted and of one length.
    pub fn new(words: Vec<Word>, rules: &'a Rules, seed: u64) -> TerminalGame<'a> {
        let secret = words[ChaCha8Rng::seed_from_u64(seed).random_range(0..words.len())];
        TerminalGame {
            legal: words,
            rules,
            shows_first_letter: false,
            secret,
            game: Game::new(secret, rules),
            letters: [None; 26],
            turn: 1,
            is_over: false,
        }
    }

    /// Takes these as guesses too.
    pub fn allow(&mut self, words: &[lingo::Word]) {
        self.legal.extend(words.iter().map(|&word| Word::from(word)));
        self.legal.sort_unstable();
    }

    fn prompt(&self) -> String {
        format!("Guess {:>2}: ", self.turn)
    }

    fn score(&mut self, guess: Word, status: Status) -> String {
        self.turn += 1;
        for (letter, mark) in guess.letters().iter().zip(status.marks()) {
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

    pub fn opening(&self) -> String {
        let limit = self
            .rules
            .turn_limit
            .map_or(String::new(), |limit| format!(" You have {}.", text::count(limit, "turn")));
        let start = if self.shows_first_letter {
            format!(
                "It starts with {}.\n",
                paint(&self.secret.first_letter().to_uppercase().to_string(), Mark::Exact)
            )
        } else {
            String::new()
        };
        format!(
            "Lingo: find my {}-letter word. {} gives up.{limit}\n  {} is in the right place, {} is elsewhere in the word, {} is not in it.\n\n{start}{}",
            in_words(self.secret.length()),
            self.rules.quit_word,
            paint("A", Mark::Exact),
            paint("a", Mark::Inexact),
            paint("-", Mark::Miss),
            self.prompt()
        )
    }

    pub fn answer(&mut self, line: &str) -> String {
        let line =
            if line.trim() == self.rules.quit_word { line.trim().into() } else { line.trim().to_lowercase() };
        let reply = self.game.play(&line, |word| self.legal.binary_search(&word).is_ok());
        self.is_over = reply.ends_game();
        match reply {
            Reply::NotAWord if line.eq_ignore_ascii_case(&self.rules.quit_word) => {
                format!("To give up, type {} just like that.\n{}", self.rules.quit_word, self.prompt())
            }
            Reply::NotAWord if Word::new(&line).is_some_and(|word| word.length() == self.secret.length()) => {
                format!("That is not in my word list.\n{}", self.prompt())
            }
            Reply::NotAWord => {
                format!("A guess has {} letters.\n{}", in_words(self.secret.length()), self.prompt())
            }
            Reply::Scored(guess, status) => self.score(guess, status) + &self.prompt(),
            Reply::Lost(guess, status) => self.score(guess, status) + &self.reveal(),
            Reply::Won { turns } => {
                paint(&format!("You won in {}!", text::count(turns, "turn")), Mark::Exact) + "\n"
            }
            Reply::Quit => self.reveal(),
        }
    }

    pub fn reveal(&self) -> String {
        format!("The word was {}.\n", paint(self.secret.as_str(), Mark::Exact))
    }

    pub fn has_ended(&self) -> bool {
        self.is_over
    }
}
