//! Works out which secret a program picked, and builds the list that makes it pick a given one.

use crate::games::{any_length::Status, lingo::Word};
use crate::judge::screens::marks::Layout;
use crate::judge::{Next, Output, reading};
use rustc_hash::FxHashSet;

/// Long enough for the handout's own `allWords[400]`, and short enough to be quick.
pub const LIST_SIZE: usize = 512;
/// Between them these hold every letter, so their statuses leave little doubt.
pub const PROBES: [&str; 7] = ["nymph", "fjord", "gawky", "blitz", "vexes", "crumb", "quota"];

/// The list for one game: `secret` at `place`, all of `needed`, and none of `unwanted`. It is sorted like the
/// course's own, unless the needed words do not fit on one side.
pub fn list(secret: Word, place: usize, needed: &[Word], fillers: &[Word], unwanted: &[Word]) -> Vec<Word> {
    let mut needed: Vec<Word> = needed.iter().copied().filter(|&word| word != secret).collect();
    needed.sort_unstable();
    needed.dedup();
    let taken: FxHashSet<Word> = needed.iter().chain(unwanted).copied().chain([secret]).collect();
    let is_free = |word: &Word| !taken.contains(word);
    let (low, high) = needed.split_at(needed.partition_point(|&word| word < secret));
    let (early, late) = fillers.split_at(fillers.partition_point(|&word| word < secret));
    let side = |needed: &[Word], fillers: &[Word], size: usize, made_up: fn(usize) -> Word| {
        let room = size.saturating_sub(needed.len());
        let spread = fillers.iter().copied().step_by((fillers.len() / room.max(1)).max(1));
        // Near the ends of the alphabet real words run out. These are never typed.
        let made_up = (0..).map(made_up).filter(|word| fillers.binary_search(word).is_err());
        let mut side: Vec<Word> =
            spread.chain(made_up).filter(is_free).take(room).chain(needed.iter().copied()).collect();
        side.sort_unstable();
        side
    };
    let mut words = side(low, early, place, |n| made_up(b'a', n));
    words.extend(side(high, late, (LIST_SIZE - 1).saturating_sub(words.len()), |n| made_up(b'z', n)));
    words.insert(place.min(words.len()), secret);
    words
}

fn made_up(start: u8, number: usize) -> Word {
    let letter = |unit: usize| b'a' + (number / unit % 26) as u8;
    Word::from_letters([start, start, letter(676), letter(26), letter(1)]).expect("small letters")
}

/// The secret of a game of `guesses` and then the quit word, if its outputs tell.
pub fn infer(
    layout: &Layout,
    guesses: &[Word],
    outputs: &[Output],
    list: &[Word],
    others: &[Word],
) -> Option<Word> {
    let last = outputs.last()?;
    let asked_on = |(_, output): &(&Word, &Output)| output.read().is_some();
    let scored: Vec<(&Word, &Output)> = guesses.iter().zip(&outputs[1..]).take_while(asked_on).collect();
    let shows = |(&guess, output): (&Word, &Output), status: Status| {
        layout.count(&output.text, &status.written(guess)) > 0
    };
    let mut shown = vec![[None; 243]; scored.len()];
    let mut fits = |secret: Word| {
        scored.iter().zip(&mut shown).all(|(&turn, shown)| {
            let status = Status::of(*turn.0, secret);
            *shown[usize::from(status.code())].get_or_insert_with(|| shows(turn, status))
        })
    };
    let ending: String =
        last.text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect();
    let is_revealed =
        |word: &Word| ending.contains(word.as_str()) && reading::mentions(&last.text, word.as_str()) > 0;
    let is_untyped = |word: &Word| !guesses.contains(word);

    if let Some(&won) = guesses
        .get(scored.len())
        .filter(|&&guess| last.next == Next::Ended && !scored.is_empty() && fits(guess))
    {
        return Some(won);
    }
    // Without a status to vouch for it, a word that was typed may be an echo.
    let is_possible = |word: &Word| !scored.is_empty() || is_untyped(word);
    let fitting: Vec<Word> = list.iter().copied().filter(is_possible).filter(|&word| fits(word)).collect();
    only(fitting.iter().copied().filter(is_revealed).collect())
        .or_else(|| if scored.len() > 3 { only(fitting) } else { None })
        .or_else(|| only(list.iter().copied().filter(is_untyped).filter(is_revealed).collect()))
        .or_else(|| {
            // A word that is not in the list needs the statuses to vouch for it.
            let fitting: Vec<Word> =
                others.iter().copied().filter(|&word| !scored.is_empty() && fits(word)).collect();
            only(fitting.iter().copied().filter(is_revealed).collect()).or_else(|| only(fitting))
        })
}

/// The one word of `list` that gives each guess the status on its output.
pub fn fitting_all(layout: &Layout, turns: &[(Word, Output)], list: &[Word]) -> Option<Word> {
    let fits = |secret: &&Word| {
        turns.iter().all(|(guess, output)| {
            layout.count(&output.text, &Status::of(*guess, **secret).written(*guess)) > 0
        })
    };
    only(list.iter().filter(fits).copied().collect())
}

fn only(words: Vec<Word>) -> Option<Word> {
    if let [word] = words[..] { Some(word) } else { None }
}

#[cfg(test)]
mod tests {
    use super::super::edition::word;
    use super::*;
    use crate::games::lists::built_in_words;

    #[test]
    fn a_list_is_sorted_around_its_secret_at_any_place() {
        let needed = ["apple", "spray"].map(word);
        for (secret, place) in [("abide", 300), ("guava", 17), ("zebra", 200)] {
            let words = list(word(secret), place, &needed, &built_in_words(), &[word("aaaab")]);
            assert_eq!((words.len(), words[place]), (LIST_SIZE, word(secret)));
            assert!(words.is_sorted_by(|a, b| a < b) && needed.iter().all(|word| words.contains(word)));
            assert!(!words.contains(&word("aaaab")));
        }
        let words = list(word("guava"), 0, &needed, &built_in_words(), &[]);
        assert_eq!((words.len(), words[0], words[1]), (LIST_SIZE, word("guava"), word("apple")));
    }
}
