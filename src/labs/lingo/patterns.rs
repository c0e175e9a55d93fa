//! Every pair of a guess and a secret that scoring code can tell apart.

use super::edition::word;
use crate::games::{lingo::Word, lists};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

/// The handout's examples, and a pair for each known mistake.
const FAMILIAR: &str = "cloud ghoul erase speed speed abide geese those least stale eerie there usual cutup \
    spray guava arrow guava again guava games guava curve guava suave guava";

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Pair {
    pub guess: Word,
    pub secret: Word,
}

impl Pair {
    /// Whether some letter that both words hold is in one of them twice.
    pub fn has_repeats(self) -> bool {
        let copies = |word: Word, letter: u8| word.letters().iter().filter(|&&other| other == letter).count();
        self.guess
            .letters()
            .into_iter()
            .any(|letter| copies(self.guess, letter) * copies(self.secret, letter) > 1)
    }
}

/// Code that treats all letters alike sees only which of the ten are equal, so one pair stands for each such
/// pattern. Code that does not is met by every letter in every place. The most ordinary words come first.
pub fn all(course_words: &[Word]) -> Vec<Pair> {
    let familiar: Vec<Word> = FAMILIAR.split_whitespace().map(word).collect();
    let mut pairs: Vec<Pair> =
        familiar.chunks(2).map(|pair| Pair { guess: pair[0], secret: pair[1] }).collect();
    let everyday = include_str!("everyday.txt").split_whitespace().map(word);
    let mut seen = FxHashSet::default();
    let words = everyday.chain(lists::built_in_words()).chain(course_words.iter().copied());
    let patterns = one_pair_per_pattern(&words.filter(|&word| seen.insert(word)).collect::<Vec<_>>());
    // Early enough to be among the few that a slow program gets to.
    let (early, late) = patterns.split_at(patterns.len().min(500));
    pairs.extend(early);
    pairs.extend(every_letter_in_every_place());
    pairs.extend(late);
    pairs
}

fn one_pair_per_pattern(words: &[Word]) -> Vec<Pair> {
    // For each word, the places of each letter, and which of its own letters are equal.
    let places: Vec<[u8; 32]> = words.iter().map(|&word| places_of_letters(word)).collect();
    let meeting = |guess: Word, places: &[u8; 32]| {
        guess
            .letters()
            .iter()
            .fold(0u32, |all, letter| all << 5 | u32::from(places[usize::from(letter & 31)]))
    };
    let mut kinds = IndexSet::new();
    let own =
        words.iter().zip(&places).map(|(&word, places)| kinds.insert_full(meeting(word, places)).0 as u64);
    let own: Vec<u64> = own.collect();
    // Most pairs repeat a common pattern, which a small table knows faster than the whole set.
    let mut recent = vec![u64::MAX; 1 << 14];
    let mut seen = FxHashSet::default();
    let mut pairs = vec![];
    for newest in 0..words.len() {
        for older in 0..=newest {
            // A pair's pattern fixes that of the reverse pair, so the two are always new together.
            let pattern = |guess: usize, secret: usize| {
                own[guess] << 40 | own[secret] << 32 | u64::from(meeting(words[guess], &places[secret]))
            };
            let key = pattern(newest, older);
            let slot = &mut recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 50) as usize];
            if std::mem::replace(slot, key) != key && seen.insert(key) {
                pairs.push(Pair { guess: words[newest], secret: words[older] });
                if seen.insert(pattern(older, newest)) {
                    pairs.push(Pair { guess: words[older], secret: words[newest] });
                }
            }
        }
    }
    pairs
}

fn places_of_letters(word: Word) -> [u8; 32] {
    let mut places = [0; 32];
    for (place, letter) in word.letters().into_iter().enumerate() {
        places[usize::from(letter & 31)] |= 1 << place;
    }
    places
}

/// Each letter in each place of both words, of the guess alone, and of each with a match elsewhere.
/// English has no word for some of these, so the letter is put into one.
fn every_letter_in_every_place() -> Vec<Pair> {
    let with = |base: &str, place: usize, letter: u8| {
        let mut letters = word(base).letters();
        letters[place % 5] = letter;
        Word::from_letters(letters).expect("a small letter")
    };
    let mut pairs = vec![];
    for letter in b'a'..=b'z' {
        for place in 0..5 {
            let guess = with("plant", place, letter);
            let secrets = [
                with("horse", place, letter),
                with("horse", place + 1, letter),
                word("horse"),
                word("quick"),
            ];
            pairs.extend(secrets.map(|secret| Pair { guess, secret }));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each of the ten letters, the first that equals it.
    fn pattern(pair: Pair) -> Vec<usize> {
        let letters = [pair.guess.letters(), pair.secret.letters()].concat();
        letters.iter().map(|letter| letters.iter().position(|other| other == letter).unwrap()).collect()
    }

    #[test]
    fn no_pair_of_real_words_has_a_pattern_that_is_left_out() {
        let words = lists::built_in_words();
        let covered: FxHashSet<_> = all(&[]).into_iter().map(pattern).collect();
        assert!(covered.len() > 40_000);
        for (guess, secret) in
            words.iter().step_by(7).flat_map(|&g| words.iter().step_by(11).map(move |&s| (g, s)))
        {
            assert!(covered.contains(&pattern(Pair { guess, secret })), "{guess} {secret}");
        }
    }
}
