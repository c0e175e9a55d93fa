//! Finds the fewest turns that still show a fault.

use crate::transcript::Transcript;
use anyhow::Result;

const MOST_TRIES: usize = 60;

/// Drops ever shorter stretches of turns, but never the last turn. `still_fails` is given each shorter game, and
/// gives it back up to its fault if it shows the same one.
pub fn shrink(
    mut game: Transcript,
    mut still_fails: impl FnMut(Transcript) -> Result<Option<Transcript>>,
) -> Result<Transcript> {
    let mut tries = 0;
    let mut width = game.turns.len().saturating_sub(1);
    while width > 0 {
        let mut start = 0;
        while start + width < game.turns.len() && tries < MOST_TRIES {
            tries += 1;
            let mut shorter = game.clone();
            shorter.turns.drain(start..start + width);
            match still_fails(shorter)? {
                Some(shorter) => game = shorter,
                None if width > 2 => start += width,
                None => start += 1,
            }
        }
        width = if width > 4 { width.div_ceil(2) } else { width - 1 };
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::{Answer, Turn};

    fn game(length: usize) -> Transcript {
        let turns = (0..length).map(|number| Turn::typing(number.to_string()));
        Transcript::new(Answer::Phrase("a".into()), turns.collect())
    }

    fn lines(game: &Transcript) -> Vec<&str> {
        game.turns.iter().map(|turn| turn.typed.as_str()).collect()
    }

    #[test]
    fn only_the_turns_that_matter_are_left() {
        let fails = |game: &Transcript| ["3", "11"].iter().all(|line| lines(game).contains(line));
        let shrunk = shrink(game(20), |game| Ok(fails(&game).then_some(game))).unwrap();
        assert_eq!(lines(&shrunk), ["3", "11", "19"]);
    }

    #[test]
    fn a_game_that_needs_every_turn_is_kept_and_costs_few_tries() {
        let mut tries = 0;
        let shrunk = shrink(game(100), |_| {
            tries += 1;
            Ok(None)
        });
        assert_eq!((shrunk.unwrap(), tries), (game(100), MOST_TRIES));
    }
}
