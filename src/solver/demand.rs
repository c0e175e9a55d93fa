//! What hard mode asks of the next guess.

use crate::games::any_length::{LONGEST, Mark, Status, Word};

/// A legal guess earns every earlier mark again, so the last turn alone decides what is demanded.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Demand {
    /// 255 in each place that is fixed, and the letters there, both laid out as in [`Word::number`].
    places: u64,
    exact: u64,
    /// Every marked letter, sorted from the highest, then zeros.
    marked: [u8; LONGEST],
}

impl Demand {
    pub const NONE: Demand = Demand { places: 0, exact: 0, marked: [0; LONGEST] };

    pub fn of((guess, status): (Word, Status)) -> Demand {
        let mut demand = Demand::NONE;
        for (place, (mark, &letter)) in status.marks().into_iter().zip(guess.letters()).enumerate() {
            demand.places = demand.places << 8 | if mark == Mark::Exact { 255 } else { 0 };
            demand.marked[place] = if mark == Mark::Miss { 0 } else { letter };
        }
        demand.exact = guess.number() & demand.places;
        demand.marked.sort_unstable_by(|a, b| b.cmp(a));
        demand
    }

    /// A first letter that is shown counts as an exact match.
    pub fn first_letter_of(secret: Word) -> Demand {
        let mut marks = [Mark::Miss; LONGEST];
        marks[0] = Mark::Exact;
        Demand::of((secret, Status::from_marks(&marks)))
    }

    pub fn allows(&self, guess: Word) -> bool {
        let has = |run: &[u8]| guess.padded().iter().filter(|&&letter| letter == run[0]).count() >= run.len();
        self.marked[0] == 0
            || guess.number() & self.places == self.exact
                && self.marked.chunk_by(|a, b| a == b).take_while(|run| run[0] != 0).all(has)
    }

    /// Two numbers of 50 bits that together differ for different demands. Both are 0 for none, and the
    /// second is 0 up to five letters. Saved searches depend on these values.
    pub fn numbers(&self) -> [u64; 2] {
        if self.marked[0] == 0 {
            return [0, 0];
        }
        let exact = self.exact.to_le_bytes();
        [0..5, 5..LONGEST].map(|places| {
            let letters = exact[places.clone()].iter().chain(&self.marked[places]);
            letters.fold(0, |number, letter| number << 5 | u64::from(letter % 32))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<Word> {
        text.split(' ').filter_map(Word::new).collect()
    }

    #[test]
    fn hard_mode_keeps_exact_matches_and_counts_marked_letters() {
        let [guess, secret] = words("eerie there")[..] else { panic!() };
        let demand = Demand::of((guess, Status::of(guess, secret)));
        let allowed =
            words("there eerie reeve three verse horse geese").into_iter().filter(|&w| demand.allows(w));
        assert_eq!(allowed.collect::<Vec<_>>(), words("there eerie reeve three verse"));
    }
}
