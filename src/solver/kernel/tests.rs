//! Holds every kernel that this processor has against the engine and against plain loops.

use super::*;
use crate::games::{
    lingo::{Status, Word},
    lists,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn assert_scores_as_the_engine(guesses: &[Word], secrets: &[Word]) {
    let blocks = Block::all(guesses);
    let tables: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
    for kernel in Kernel::available() {
        let mut cells = vec![Row::ZERO; blocks.len() * secrets.len()];
        kernel.score(&blocks, &tables, &mut cells, blocks.len());
        for (rows, &secret) in cells.chunks(blocks.len()).zip(secrets) {
            for (column, &guess) in guesses.iter().enumerate() {
                assert_eq!(
                    cell(rows, column),
                    Status::of(guess, secret).code(),
                    "{kernel:?} {guess} {secret}"
                );
            }
        }
    }
}

#[test]
fn scores_every_way_to_repeat_letters() {
    let spell = |n: usize| Word::from_letters([1, 4, 16, 64, 256].map(|place| b"apqz"[n / place % 4]));
    let words: Vec<_> = (0..1024).filter_map(spell).collect();
    assert_scores_as_the_engine(&words, &words);
}

#[test]
fn scores_real_words_with_and_without_repeats() {
    let mut words = lists::built_in_words();
    let secrets: Vec<_> = words.iter().copied().step_by(23).collect();
    words.sort_by_key(|word| BTreeSet::from(word.letters()).len());
    assert_scores_as_the_engine(&words, &secrets);
}

fn random_rows(rng: &mut ChaCha8Rng, count: usize) -> Vec<Row> {
    (0..count)
        .map(|_| Row(std::array::from_fn(|lane| 242 - rng.random_range(0..=lane * 242 / 63) as u8)))
        .collect()
}

#[test]
fn counts_parts_for_every_size_of_set() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for size in (1..=140).chain([255, 256, 257, 700, 3000]) {
        let cells = random_rows(&mut rng, 2 * size);
        let starts: Vec<_> = (0..size).map(|row| 2 * row).collect();
        let parts = |column| BTreeSet::from_iter(cells.chunks(2).map(|rows| cell(rows, column))).len() as u8;
        let expected: Vec<_> = (0..128).map(parts).collect();
        for kernel in Kernel::available() {
            let mut counts = [Row::ZERO; 2];
            let most = kernel.count_parts(&cells, &starts, &mut counts, u8::MAX);
            assert_eq!(counts.map(|row| row.0).concat(), expected, "{kernel:?} {size}");
            assert_eq!(Some(&most), expected.iter().max());
        }
    }
}

#[test]
fn finds_the_counts_in_a_range() {
    let cells = random_rows(&mut ChaCha8Rng::seed_from_u64(2), 4);
    for kernel in Kernel::available() {
        let mut found = Vec::new();
        kernel.find(&cells, 100..=230, &mut found);
        let within = |&column: &u16| (100..=230).contains(&cell(&cells, column.into()));
        assert_eq!(found, (0..256).filter(within).collect::<Vec<_>>());
    }
}

#[test]
fn weighs_first_and_later_copies_apart() {
    let words = ["eerie", "ghoul"].map(|word| Word::new(word).unwrap());
    let by_letter = std::array::from_fn(|letter| letter as u8);
    let weights =
        Weights { first_copy: [by_letter; 5], later_copy: [1, 2, 4, 8, 100].map(|weight| [weight; 32]) };
    for kernel in Kernel::available() {
        let sums = kernel.weigh(&Block::all(&words), &weights);
        assert_eq!(sums[0].0[..2], [4 + 2 + 17 + 8 + 100, 6 + 7 + 14 + 20 + 11], "{kernel:?}");
    }
}
