//! The most parts that any guess makes of a set, without counting them for every guess.
//!
//! A guess whose ceiling is no higher than the best count so far cannot beat it. The others are few, so they are
//! packed together and scored afresh.

use super::table::Table;
use crate::{
    games::any_length::Word,
    solver::{
        Problem,
        kernel::{Block, Cell, Kernel, Odd, Row, Secret, WIDTH},
        survey::Guesses,
    },
};

/// The rows of ceilings that are held against one best count.
const STRETCH: usize = 8;
/// The blocks that are scored together.
const BATCH: usize = 2;

pub struct Sieve {
    kernel: Kernel,
    /// Those with common letters first, so that the best count rises early.
    guesses: Guesses,
}

impl Sieve {
    /// Ceilings are for words of up to five letters. Hard mode has few legal guesses, and narrows its tables.
    /// On the portable path, scoring afresh costs more than the sieve saves.
    pub fn new(problem: &Problem, table: &Table) -> Option<Sieve> {
        if problem.hard || problem.kernel.cell != Cell::Byte || !problem.kernel.has_shuffle() {
            return None;
        }
        let (secrets, others) = table.words().split_at(problem.secrets.len());
        Some(Sieve { kernel: problem.kernel, guesses: Guesses::new(&[others, secrets].concat()) })
    }

    /// The most parts for the set's own words, and for any guess.
    pub fn most_parts(&self, table: &Table, set: &[u16]) -> (u16, u16) {
        let words: Vec<Word> = set.iter().map(|&secret| table.word(secret)).collect();
        let secrets: Vec<_> = words.iter().copied().map(Secret::new).collect();
        let starts: Vec<_> = (0..set.len()).map(|secret| secret * BATCH).collect();
        let mut cells = vec![Row::ZERO; set.len() * BATCH];
        let mut most_among = |guesses: &[Word]| {
            let blocks = Block::all(guesses);
            self.kernel.score(&blocks, &secrets, &mut cells, BATCH);
            self.kernel.count_parts(&cells, &starts, &mut [Row::ZERO; BATCH][..blocks.len()], u16::MAX)
        };
        let own = words.chunks(BATCH * WIDTH).map(&mut most_among).max().unwrap_or(0);

        let ceilings = self.kernel.ceilings(&self.guesses.blocks, &Odd::among(&words));
        let (mut most, mut columns, mut hopeful) = (own, Vec::new(), Vec::new());
        for (ceilings, guesses) in ceilings.chunks(STRETCH).zip(self.guesses.words.chunks(STRETCH * WIDTH)) {
            columns.clear();
            self.kernel.find(ceilings, most + 1..=255, &mut columns);
            hopeful.extend(columns.iter().filter_map(|&column| guesses.get(usize::from(column))));
            let waiting = hopeful.len() % (BATCH * WIDTH);
            most = hopeful.chunks_exact(BATCH * WIDTH).map(&mut most_among).fold(most, u16::max);
            hopeful.drain(..hopeful.len() - waiting);
        }
        if !hopeful.is_empty() {
            most = most.max(most_among(&hopeful));
        }
        (own, most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{games::lists, solver::problem::split};

    #[test]
    fn it_finds_what_counting_every_guess_does() {
        let words = lists::words_of_length(None, None).unwrap().entries;
        let secrets: Vec<_> = words.iter().copied().step_by(4).collect();
        let problem = Problem::new(secrets, words, Kernel::fastest()).unwrap();
        let table = Table::new(&problem).unwrap();
        let sieve = Sieve { kernel: problem.kernel, guesses: Guesses::new(table.words()) };
        let mut counts = Vec::new();
        let parts = ["tares", "mummy"]
            .into_iter()
            .flat_map(|opener| split(opener.parse().unwrap(), &problem.secrets));
        for (_, part) in parts.filter(|(_, part)| part.len() > 8) {
            let set: Vec<_> = part.iter().map(|&secret| table.column_of(secret)).collect();
            let most = table.count_parts(problem.kernel, &set, &mut counts, u16::MAX);
            let own = set.iter().map(|&guess| Cell::Byte.read(&counts, 0, guess.into())).max().unwrap();
            assert_eq!(sieve.most_parts(&table, &set), (own, most), "{part:?}");
        }
    }
}
