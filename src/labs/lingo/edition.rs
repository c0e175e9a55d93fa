//! Lingo as one course sets it.

use crate::driver::Script;
use crate::games::lingo::{Rules, Word};
use crate::games::lists;
use crate::judge::{Materials, Rubric};
use crate::transcript::{Answer, Transcript};
use anyhow::{Result, bail, ensure};

pub struct Edition {
    pub rubric: Rubric,
    pub rules: Rules,
    /// Sorted.
    pub words: Vec<Word>,
    /// Legal guesses of the built-in list that are never drawn or shown.
    pub unfit: Vec<Word>,
    /// `words` and the built-in ones, sorted.
    pub dictionary: Vec<Word>,
    pub seed: u64,
    /// The summary of the rule that the quit word ends the game.
    pub quit_fault: &'static str,
}

impl Edition {
    pub fn new(rubric: &Rubric, materials: &Materials) -> Result<Edition> {
        let quit_word: String = rubric.rule("quit_word")?;
        ensure!(
            !quit_word.is_empty()
                && !quit_word.contains(char::is_whitespace)
                && Word::new(&quit_word).is_none(),
            "handout.quit_word is {quit_word:?}, but should be one word that cannot be a guess"
        );
        let (mut words, unfit) = match &materials.words {
            Some(words) => (words.iter().filter_map(|word| Word::new(word)).collect(), vec![]),
            None => (lists::built_in_words(), lists::unfit_words()),
        };
        words.sort_unstable();
        ensure!(!words.is_empty(), "the word list is empty");
        let mut dictionary = [lists::built_in_words(), words.clone()].concat();
        dictionary.sort();
        dictionary.dedup();
        let quit_fault = format!("{quit_word} does not end the game").leak();
        let rules = Rules { quit_word, turn_limit: rubric.turn_limit()? };
        Ok(Edition {
            rubric: rubric.clone(),
            rules,
            words,
            unfit,
            dictionary,
            seed: materials.seed,
            quit_fault,
        })
    }

    pub fn knows(&self, word: Word) -> bool {
        self.words.binary_search(&word).is_ok() || self.unfit.contains(&word)
    }

    /// The library gives these words.
    pub fn script(&self, words: &[Word]) -> Script {
        Script::from([(self.rubric.name("getWords").into(), vec![words.iter().copied().collect()])])
    }
}

/// A word that this lab's own source spells.
pub fn word(text: &str) -> Word {
    Word::new(text).expect("five small letters")
}

pub fn secret_of(game: &Transcript) -> Result<Word> {
    match game.answer {
        Answer::Secret(secret) => Ok(secret),
        Answer::Phrase(_) => bail!("it has a phrase, so it is a game of Wheel of Fortune and not of Lingo"),
        Answer::Drawn { ref lab, .. } => bail!("it is a game of the lab {lab}, and not of Lingo"),
    }
}

/// A status as the handout's sample game shows it.
pub fn spaced(status: &str) -> String {
    status.chars().map(String::from).collect::<Vec<_>>().join(" ")
}
