//! The games that every program plays: the built-in transcripts, and generated ones that reach every rule.

use super::edition::Edition;
use crate::games::wheel::Spin;
use crate::labs::common::built_in;
use crate::transcript::{Answer, Transcript, Turn};
use include_dir::{Dir, include_dir};

static TRANSCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/wheel/transcripts");

/// Punctuation at both ends and inside keeps a row of dashes from passing for its puzzle.
const PANGRAM: &str = "(pack my box) with five dozen liquor-jugs, won't you?";

pub fn all(edition: &Edition) -> Vec<Transcript> {
    let mut games = built_in(&TRANSCRIPTS);
    games.retain(|game| {
        edition.has_bankrupt() || game.turns.iter().all(|turn| turn.spin != Some(Spin::Bankrupt))
    });
    // Each event is followed by a turn without a spin, whose screen holds nothing but the status.
    let every_event = "p? z? o? p? !? 9e? ?? #t? !? w? w? ".repeat(2);
    let long = format!("{} {} {}", "etaoin?".repeat(2), "?".repeat(40), "shrdl?".repeat(7));
    let full_board = "abcdefghijklmnopqrstuvwxyz ?? a ! =".into();
    // Both endings come early and late, rich and broke, and right after each kind of turn.
    let short = ["o!?!eioaunt???hsr??????????????.", "a?.", "e!."].map(String::from);
    for moves in [every_event + "=", full_board, long + "="].into_iter().chain(short) {
        games.push(game(edition, PANGRAM, &moves));
    }
    games.extend(edition.sample(1).map(|phrase| game(edition, phrase, "eta?qo=")));
    if let Some(limit) = edition.turn_limit {
        games.extend(
            ["=", "?", "e"].map(|last| game(edition, PANGRAM, &("o".repeat(limit.min(500) - 1) + last))),
        );
    }
    games.sort_by_key(|game| game.turns.len());
    games
}

/// A letter spins and calls it, `!` goes bankrupt, `?` guesses wrong, `=` guesses right and `.` quits.
/// `#` types a bad menu choice, and `9` puts bad lines before the next letter.
fn game(edition: &Edition, phrase: &str, moves: &str) -> Transcript {
    let spin = |spin| Turn { spin: Some(spin), ..Turn::typing("1") };
    let mut turns = vec![];
    let mut bad_lines: &[&str] = &[];
    for (index, step) in moves.chars().enumerate() {
        match step {
            '!' if edition.has_bankrupt() => turns.push(spin(Spin::Bankrupt)),
            '?' => turns.extend(["2", "surely not"].map(Turn::typing)),
            '=' => turns.extend(["2", phrase].map(Turn::typing)),
            '.' => turns.push(Turn::typing("3")),
            '#' => turns.extend(["4", "", "spin"].map(Turn::typing)),
            '9' => bad_lines = &["3", "ab", ""],
            'a'..='z' => {
                turns.push(spin(Spin::Cash(edition.amount(index * 7 + 1))));
                turns.extend(
                    std::mem::take(&mut bad_lines)
                        .iter()
                        .copied()
                        .chain([&*step.to_string()])
                        .map(Turn::typing),
                );
            }
            _ => {}
        }
    }
    Transcript::new(Answer::Phrase(phrase.into()), turns)
}
