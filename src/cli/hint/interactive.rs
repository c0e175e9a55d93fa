//! Plays beside a person: suggests a word, and takes the word that they played and its status.

use super::adviser::Adviser;
use crate::{
    cli::{
        Exit,
        solving::{parse_letter, starting_with},
        terminal,
    },
    games::any_length::{Status, Word, in_words},
    report::solver::hints,
    solver::{self, Problem, Turn},
};
use anyhow::Result;

/// The most remaining words that are listed each turn.
const LISTED: usize = 24;

const WELCOME: &str = "\
Play in your own game, and tell me each word and its status. Write the status as
Lingo prints it (agA--), or in Wordle's colours (yygbb, or pasted squares).
Type undo to take back a turn, and quit to stop.
";

/// What a person says at a prompt.
enum Move {
    Played(Turn),
    Undo,
    /// They took back a word before they gave its status.
    Nothing,
    Quit,
}

/// `turns` have been played already, and some word must fit them.
pub fn play_along(adviser: &Adviser, whole: &Problem, mut turns: Vec<Turn>) -> Result<Exit> {
    loop {
        let rest = whole.after_all(&turns);
        if let Some(&(secret, Status::WIN)) = turns.last() {
            terminal::print(&hints::found(secret, turns.len()))?;
            return Ok(Exit::Done);
        }
        terminal::print(&format!("\n{}", hints::words_left(&rest.secrets, LISTED)))?;
        if rest.limit == Some(0) {
            terminal::print("No guess is left.\n")?;
            return Ok(Exit::Failed);
        }
        let suggested = match adviser.advise(&rest, turns.len(), 1)?.0.first() {
            Some(advice) => advice.guess,
            None => {
                terminal::print("I found no guess that is sure to win within the limit.\n")?;
                solver::preferences(&rest, &solver::Fast)[0]
            }
        };
        terminal::print(&hints::suggestion(suggested, &rest.secrets))?;
        match ask_for_a_turn(whole, suggested)? {
            Move::Quit => return Ok(Exit::Done),
            Move::Nothing => {}
            Move::Undo => terminal::print(&match turns.pop() {
                Some((guess, status)) => format!("Took back {guess}={}.\n", status.written(guess)),
                None => "There is no turn to take back.\n".into(),
            })?,
            Move::Played(turn) => {
                turns.push(turn);
                if rest.after(turn).secrets.is_empty() {
                    terminal::print(&hints::contradiction(&solver::contradiction(&whole.secrets, &turns)))?;
                    terminal::print("Type that turn again, or undo to take back the one before it.\n")?;
                    turns.pop();
                }
            }
        }
    }
}

/// Says how to play, and gives the problem with its first letter, if one is shown. `None` if they quit.
pub fn begin(whole: &Problem) -> Result<Option<Problem>> {
    terminal::print(WELCOME)?;
    if whole.starts().count() == 1 {
        return Ok(Some(whole.clone()));
    }
    while let Some(line) = ask("\nThe first letter: ")? {
        match parse_letter(&line).map_err(anyhow::Error::msg).and_then(|letter| starting_with(whole, letter))
        {
            Ok(start) => return Ok(Some(start)),
            Err(why) => complain(why)?,
        }
    }
    Ok(None)
}

/// The word may come with its status, and a status alone is the suggested word's.
fn ask_for_a_turn(whole: &Problem, suggested: Word) -> Result<Move> {
    while let Some(line) = ask(&format!("Your word [{suggested}]: "))? {
        if line.eq_ignore_ascii_case("undo") {
            return Ok(Move::Undo);
        }
        if line.is_empty() {
            return ask_for_the_status(suggested);
        }
        let is_listed = line.parse().is_ok_and(|word| whole.guesses.binary_search(&word).is_ok());
        if !is_listed && let Ok(status) = Status::typed(&line, suggested) {
            return Ok(Move::Played((suggested, status)));
        }
        let (word, written) = line.split_once(['=', ' ']).unwrap_or((&line, ""));
        match word.parse().ok().filter(|guess: &Word| guess.length() == suggested.length()) {
            None => complain(format!("a word has {} letters from a to z", in_words(suggested.length())))?,
            Some(guess) if written.is_empty() => return ask_for_the_status(guess),
            Some(guess) => match Status::typed(written.trim_start_matches([' ', '=']), guess) {
                Ok(status) => return Ok(Move::Played((guess, status))),
                Err(why) => complain(why)?,
            },
        }
    }
    Ok(Move::Quit)
}

fn ask_for_the_status(guess: Word) -> Result<Move> {
    while let Some(line) = ask(&format!("The status of {guess}: "))? {
        if line.eq_ignore_ascii_case("undo") {
            return Ok(Move::Nothing);
        }
        match Status::typed(&line, guess) {
            Ok(status) => return Ok(Move::Played((guess, status))),
            Err(why) => complain(why)?,
        }
    }
    Ok(Move::Quit)
}

/// `None` if they quit, or the input ends.
fn ask(prompt: &str) -> Result<Option<String>> {
    terminal::print(prompt)?;
    let line = terminal::read_line()?.map(|line| line.trim().to_string());
    Ok(line.filter(|line| !line.eq_ignore_ascii_case("quit")))
}

fn complain(why: impl std::fmt::Display) -> Result<()> {
    terminal::print(&format!("Try again: {why}.\n"))
}
