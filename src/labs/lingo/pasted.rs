//! What a pasted game of Lingo implies. No word list is assumed: a guess is valid if it was scored or won.

use super::edition::Edition;
use crate::games::{any_length::Status, lingo::Word};
use crate::judge::{PastedGames, pasted, reading, screens::marks::Layout};
use crate::transcript::{Answer, Transcript, Turn};
use anyhow::{Result, ensure};

impl PastedGames for Edition {
    fn input_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (quit, word) = (&self.rules.quit_word, pasted::last_word(line));
        if line.ends_with(quit) && word.len() <= quit.len() {
            return Some(&line[line.len() - quit.len()..]);
        }
        // Capitals alone on a line are a title or a status.
        let is_title = line.trim_start() == word && Word::new(word).is_none();
        (word.parse::<Word>().is_ok() && !is_title).then_some(word)
    }

    fn answers(&self, _: &str, turns: &[Turn]) -> Result<Vec<Answer>> {
        let last = &turns[turns.len() - 1];
        let has_quit = last.typed == self.rules.quit_word;
        let words = five_letter_words(if has_quit { &last.shown } else { &last.typed });
        ensure!(
            !words.is_empty() && !last.shown.trim().is_empty(),
            "it ends neither on a win nor on a word after {}, so the secret is unknown; paste the game to its end",
            self.rules.quit_word
        );
        Ok(words.into_iter().map(Answer::Secret).collect())
    }

    /// Leaves out the lines that the program has refused.
    fn complete(&self, game: &mut Transcript) -> Vec<String> {
        let (mut doubts, mut turns) = (vec![], vec![]);
        for (at, turn) in game.turns.iter().enumerate() {
            let Ok(guess) = turn.typed.parse::<Word>() else {
                turns.extend((turn.typed == self.rules.quit_word).then(|| turn.clone()));
                continue;
            };
            let is_scored = turn.shown.lines().any(|line| is_status(line, guess));
            let has_count = !reading::numbers(&turn.shown).is_empty();
            let counts_a_win = |line: &str| {
                reading::numbers(line).contains(&(turns.len() as u64 + 1)) && pasted::tells_of_a_win(line)
            };
            let is_missed =
                is_scored && Layout::default().count(&turn.shown, &Status::WIN.written(guess)) == 0;
            match game.turns.get(at + 1) {
                Some(next) if turn.shown.lines().any(counts_a_win) => {
                    doubts.push(pasted::goes_on_after_the_end(next))
                }
                Some(_) if !is_scored => continue,
                None if !pasted::tells_of_a_win(&turn.shown) && (is_missed || !has_count) => {
                    doubts.push(pasted::unsettled(&game.answer))
                }
                _ => {}
            }
            game.words.push(guess);
            turns.push(Turn { typed: guess.into(), ..turn.clone() });
        }
        game.turns = turns;
        doubts
    }
}

/// Whether `line` holds five marks, right or wrong, and is not just a message about `guess`.
fn is_status(line: &str, guess: Word) -> bool {
    let tokens: Vec<&str> = line
        .split(|c: char| !c.is_ascii_alphabetic() && c != '-')
        .filter(|token| !token.is_empty())
        .collect();
    let is_last =
        |token: &&str| tokens.last() == Some(token) && !line.trim_end().ends_with(['.', '!', '?', '\'', '"']);
    let is_packed = |token: &&str| match Status::read(token, guess.into()) {
        // All small or all capital letters could be an echo in a message.
        Some(_) if *token == guess.as_str() => tokens.len() == 1,
        Some(Status::WIN) => is_last(token),
        read => read.is_some() || (token.len() == 5 && token.matches('-').count() > 1),
    };
    let is_spaced = |run: &[&str]| (5..=11).contains(&run.len()) && run[0].len() == 1;
    // Dashes on both sides of a message are its frame.
    let is_framed = tokens.chunk_by(|a, b| a == b).filter(|run| run.len() > 2 && run[0] == "-").count() > 1;
    tokens.iter().any(is_packed)
        || (!is_framed && tokens.chunk_by(|a, b| a.len() == 1 && b.len() == 1).any(is_spaced))
}

/// They may be spelled with gaps.
fn five_letter_words(text: &str) -> Vec<Word> {
    let runs: Vec<&str> = reading::words(text).map(|span| &text[span]).collect();
    let words = runs.chunk_by(|a, b| a.len() == 1 && b.len() == 1).map(<[&str]>::concat);
    let words: indexmap::IndexSet<Word> = words.filter_map(|word| word.parse().ok()).collect();
    words.into_iter().collect()
}
