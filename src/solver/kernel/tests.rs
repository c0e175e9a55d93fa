//! Holds every kernel that this processor has against the engine and against plain loops.

use super::*;
use crate::games::{
    any_length::{LENGTHS, Status, Word},
    lists,
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn kernels(length: usize) -> impl Iterator<Item = Kernel> {
    Kernel::available().into_iter().map(move |kernel| kernel.for_length(length))
}

fn assert_scores_as_the_engine(guesses: &[Word], secrets: &[Word]) {
    let blocks = Block::all(guesses);
    let tables: Vec<_> = secrets.iter().copied().map(Secret::new).collect();
    for kernel in kernels(guesses[0].length()) {
        let stride = kernel.cell.rows(guesses.len());
        let mut cells = vec![Row::ZERO; stride * secrets.len()];
        kernel.score(&blocks, &tables, &mut cells, stride);
        for (rows, &secret) in cells.chunks(stride).zip(secrets) {
            for (column, &guess) in guesses.iter().enumerate() {
                let expected = Status::of(guess, secret).code();
                assert_eq!(kernel.cell.read(rows, 0, column), expected, "{kernel:?} {guess} {secret}");
            }
        }
    }
}

#[test]
fn scores_every_way_to_repeat_letters() {
    let spell = |n: usize| Word::from_letters(&[1, 4, 16, 64, 256].map(|place| b"apqz"[n / place % 4]));
    let words: Vec<_> = (0..1024).filter_map(spell).collect();
    assert_scores_as_the_engine(&words, &words);
}

#[test]
fn scores_real_words_with_and_without_repeats() {
    let mut words = lists::words_of_length(None, None).unwrap().entries;
    let secrets: Vec<_> = words.iter().copied().step_by(23).collect();
    words.sort_by_key(|word| word.repeats_a_letter());
    assert_scores_as_the_engine(&words, &secrets);
}

#[test]
fn scores_words_of_every_length() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for length in LENGTHS {
        let mut words = Vec::new();
        for _ in 0..128 {
            let different: Vec<u8> = b"abcdpqxyz".choose_multiple(rng, length).copied().collect();
            let repeated: Vec<u8> = (0..length).map(|_| *b"abyz".choose(rng).unwrap()).collect();
            words.extend([different, repeated].map(|letters| Word::from_letters(&letters).unwrap()));
        }
        words.sort_by_key(|word| word.repeats_a_letter());
        assert_scores_as_the_engine(&words, &words);
    }
}

/// Later columns draw from more statuses.
fn random_rows(rng: &mut ChaCha8Rng, cell: Cell, count: usize) -> Vec<Row> {
    let (highest, size) = (cell.statuses() - 1, cell.rows(WIDTH));
    let mut rows = vec![Row::ZERO; count];
    for row in &mut rows {
        for (lane, bytes) in row.0.chunks_mut(size).enumerate() {
            let status = highest - rng.random_range(0..=highest.min(lane.pow(size as u32 + 1) / 4));
            bytes.copy_from_slice(&status.to_le_bytes()[..size]);
        }
    }
    rows
}

#[test]
fn counts_parts_for_every_size_of_set() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (length, columns) in [(5, 128), (8, 64)] {
        let cell = Cell::for_length(length);
        for size in (1..=140).chain([255, 256, 257, 700, 3000]) {
            let cells = random_rows(&mut rng, cell, 2 * size);
            let starts: Vec<_> = (0..size).map(|row| 2 * row).collect();
            let parts =
                |column| BTreeSet::from_iter(starts.iter().map(|&at| cell.read(&cells, at, column))).len();
            let expected: Vec<_> = (0..columns).map(|column| parts(column) as u16).collect();
            for kernel in kernels(length) {
                let mut counts = [Row::ZERO; 2];
                let most = kernel.count_parts(&cells, &starts, &mut counts, u16::MAX);
                let counts: Vec<_> = (0..columns).map(|column| cell.read(&counts, 0, column)).collect();
                assert_eq!(counts, expected, "{kernel:?} {size}");
                assert_eq!(Some(&most), expected.iter().max());
            }
        }
    }
}

#[test]
fn finds_the_counts_in_a_range() {
    for (length, range) in [(5, 100..=230), (8, 3000..=6500)] {
        let cell = Cell::for_length(length);
        let cells = random_rows(&mut ChaCha8Rng::seed_from_u64(2), cell, cell.rows(256));
        for kernel in kernels(length) {
            let mut found = Vec::new();
            kernel.find(&cells, range.clone(), &mut found);
            let within = |&column: &u16| range.contains(&cell.read(&cells, 0, column.into()));
            assert_eq!(found, (0..256).filter(within).collect::<Vec<_>>());
        }
    }
}

#[test]
fn weighs_first_and_later_copies_apart() {
    let by_letter = std::array::from_fn(|letter| if letter < 26 { letter as u8 } else { 0 });
    let later_copy = [1, 2, 4, 8, 100, 10, 20, 40].map(|weight| [weight; 32]);
    let weights = Weights { first_copy: [by_letter; 8], later_copy };
    for (word, sum) in [
        ("eerie", 4 + 2 + 17 + 8 + 100),
        ("ghoul", 6 + 7 + 14 + 20 + 11),
        ("cabbages", 2 + 1 + 8 + 100 + 6 + 4 + 18),
    ] {
        for kernel in kernels(word.len()) {
            let sums = kernel.weigh(&Block::all(&[Word::new(word).unwrap()]), &weights);
            assert_eq!(kernel.cell.read(&sums, 0, 0), sum, "{kernel:?} {word}");
        }
    }
}

#[test]
fn no_guess_makes_more_parts_than_its_ceiling() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let real = lists::words_of_length(None, None).unwrap().entries;
    for case in 0..90 {
        let mut few_letters = |length: usize| {
            let letters: Vec<u8> = (0..length).map(|_| *b"aaabbcz".choose(rng).unwrap()).collect();
            Word::from_letters(&letters).unwrap()
        };
        let pool =
            if case % 3 == 0 { real.clone() } else { (0..300).map(|_| few_letters(3 + case % 3)).collect() };
        let mut guesses: Vec<_> = pool.choose_multiple(rng, 192).copied().collect();
        guesses.sort_by_key(|word| word.repeats_a_letter());
        let secrets: Vec<_> = pool.choose_multiple(rng, 1 + case * case / 25).copied().collect();
        for kernel in Kernel::available() {
            let ceilings = kernel.ceilings(&Block::all(&guesses), &Odd::among(&secrets));
            for (column, &guess) in guesses.iter().enumerate() {
                let parts =
                    BTreeSet::from_iter(secrets.iter().map(|&secret| Status::of(guess, secret))).len();
                assert!(
                    parts <= Cell::Byte.read(&ceilings, 0, column).into(),
                    "{kernel:?} {guess} {secrets:?}"
                );
            }
        }
    }
}
