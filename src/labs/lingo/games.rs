//! The games that every program plays: the built-in transcripts, and generated ones that reach every rule.

use super::edition::{Edition, word};
use crate::games::lists;
use crate::games::{any_length::Status, lingo::Word};
use crate::labs::common::built_in;
use crate::transcript::{Answer, Steer, Transcript, Turn};
use include_dir::{Dir, include_dir};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

static TRANSCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/lingo/transcripts");
/// Stands for the course's quit word.
const QUIT: &str = "QUIT";
const INVALID: [&str; 6] = ["aeiou", "", "cat", "sprays", "12345", "zzzzz"];

pub fn all(edition: &Edition) -> Vec<Transcript> {
    let words = lists::built_in_words();
    let mut games = built_in(&TRANSCRIPTS);
    games.extend(generated(&words, edition.rules.turn_limit, &mut ChaCha8Rng::seed_from_u64(edition.seed)));
    adapted(edition, &words, games)
}

/// Wins in every number of turns up to 30, and then in one of each ten.
pub fn of_many_lengths(edition: &Edition) -> Vec<Transcript> {
    let (words, secret) = (lists::built_in_words(), word("oxide"));
    let win = |turns: usize| {
        let guesses = words.iter().step_by(37).filter(|&&guess| guess != secret).take(turns - 1);
        let turns = guesses.chain([&secret]).map(|word| Turn::typing(word.as_str()));
        Transcript::new(Answer::Secret(secret), turns.collect())
    };
    let lengths = (2..=30).chain((33..100).step_by(11));
    let allowed = lengths.filter(|&turns| edition.rules.turn_limit.is_none_or(|limit| turns <= limit));
    adapted(edition, &words, allowed.map(win).collect())
}

/// Games that were written with `words` and the usual quit word, as this course plays them.
fn adapted(edition: &Edition, words: &[Word], mut games: Vec<Transcript>) -> Vec<Transcript> {
    for game in &mut games {
        for turn in &mut game.turns {
            if turn.typed == QUIT {
                turn.typed.clone_from(&edition.rules.quit_word);
            }
        }
        // A course's own list need not hold the words that these games were written with.
        let typed = game.turns.iter().filter_map(|turn| turn.typed.parse::<Word>().ok());
        game.words.extend(typed.filter(|&word| words.binary_search(&word).is_ok() && !edition.knows(word)));
        game.words.sort_unstable();
        game.words.dedup();
    }
    games
}

fn generated(words: &[Word], turn_limit: Option<usize>, rng: &mut ChaCha8Rng) -> Vec<Transcript> {
    let mut games = vec![];
    let mut add = |secret: Word, chance: Option<Steer>, lines: Vec<String>| {
        games.push(Transcript {
            chance,
            ..Transcript::new(Answer::Secret(secret), lines.into_iter().map(Turn::typing).collect())
        });
    };
    let mut guesses = |secret: Word, count: usize| -> Vec<String> {
        words
            .choose_multiple(rng, count + 1)
            .filter(|&&guess| guess != secret)
            .take(count)
            .map(|&guess| guess.into())
            .collect()
    };
    let then = |lines: Vec<String>, last: &str| [lines, vec![last.into()]].concat();
    let invalid = || INVALID.iter().cycle().map(|&line| String::from(line));

    // Counts that no other number in a program is likely to equal, and the last turn that a limit allows.
    for (secret, turns) in [("plumb", 2), ("kayak", 13), ("vixen", 20), ("oxide", 100)]
        .into_iter()
        .chain(turn_limit.map(|limit| ("irony", limit)))
    {
        add(word(secret), None, then(guesses(word(secret), turns - 1), secret));
    }
    for (secret, turns) in [("khaki", 1), ("llama", 6), ("mirth", 27)] {
        add(word(secret), None, then(guesses(word(secret), turns), QUIT));
    }

    // An invalid line before every ask, and a long run of them.
    let secret = word("jumbo");
    let mixed = guesses(secret, 16).into_iter().zip(invalid()).flat_map(|(guess, line)| [line, guess]);
    add(secret, None, then(mixed.chain(invalid().take(100)).collect(), "jumbo"));

    // Each guess twice in a row and once more much later, and one that shares no letter with the secret.
    let secret = word("optic");
    let miss = words
        .iter()
        .find(|&&guess| Status::of(guess, secret).written(guess) == "-----")
        .map(|&guess| guess.into());
    let different: Vec<String> = guesses(secret, 10).into_iter().chain(miss).collect();
    let twice = different.iter().flat_map(|guess| [guess, guess]).chain(&different[..3]);
    add(secret, None, then(twice.cloned().collect(), "optic"));

    // Both ends of the list, as guesses and as the secret.
    let (first, last) = (words[0], words[words.len() - 1]);
    add(word("nudge"), None, [first.as_str(), last.as_str(), "nudge"].map(String::from).to_vec());
    add(first, Some(Steer::Lowest), vec![last.into(), first.into()]);
    add(last, Some(Steer::Highest), vec![first.into(), last.into()]);

    add(word("ledge"), None, vec!["SPRAY".into()]);
    games.sort_by_key(|game| game.turns.len());
    games
}
