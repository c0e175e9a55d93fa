//! Rules out guesses in bulk when only three are left.
//!
//! A knot is a few secrets that no guess tells apart, so two guesses cannot win them all, nor any set that
//! holds them. With three left, a guess that keeps a knot in one part therefore loses.

use super::{bounds::SMALL, counts::Choice, room::Room, state::Search, table::Table, trial::Trial};
use crate::games::any_length::LONGEST;

/// Once this many guesses keep no knot, the set can probably be won, and the search had better go on.
const PATIENCE: usize = 64;

impl Search<'_> {
    /// Illegal guesses count as well, so a knot is one whatever hard mode demands later.
    pub(super) fn drop_knotted(
        &self,
        &Trial { table, node, .. }: &Trial,
        choices: &mut Vec<Choice>,
        room: &mut Room,
    ) {
        let (mut counts, mut sorted, mut groups, mut blind) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut loses, mut kept) = (vec![false; table.columns()], 0);
        choices.retain(|&(_, guess)| {
            if loses[usize::from(guess)] || kept >= PATIENCE {
                return !loses[usize::from(guess)];
            }
            room.sorter.sort(table, node.set, guess, &mut sorted, &mut groups);
            let largest =
                groups.iter().max_by_key(|group| group.size).map_or(&[][..], |group| group.of(&sorted));
            let mut knot = most_alike(table, largest);
            let mut is_knot = |set: &[u16]| {
                set.len() > 2
                    && usize::from(table.count_parts(self.kernel, set, &mut counts, set.len() as u16))
                        < set.len()
            };
            if !is_knot(&knot) {
                kept += 1;
                return true;
            }
            // The smaller the knot, the more guesses keep it whole.
            for index in (0..knot.len()).rev() {
                let secret = knot.remove(index);
                if !is_knot(&knot) {
                    knot.insert(index, secret);
                }
            }
            table.count_parts(self.kernel, &knot, &mut counts, u16::MAX);
            blind.clear();
            self.kernel.find(&counts, 1..=1, &mut blind);
            for &guess in blind.iter().filter(|&&guess| usize::from(guess) < table.columns()) {
                loses[usize::from(guess)] = true;
            }
            false
        });
    }
}

/// A few of `set`, the most typical first: near words make the tightest knots.
fn most_alike(table: &Table, set: &[u16]) -> Vec<u16> {
    let letters = |secret: u16| table.word(secret).padded().map(|letter| usize::from(letter % 32));
    let mut uses = [[0u32; 32]; LONGEST];
    for &secret in set {
        uses.iter_mut().zip(letters(secret)).for_each(|(uses, letter)| uses[letter] += 1);
    }
    let typicality =
        |secret: u16| uses.iter().zip(letters(secret)).map(|(uses, letter)| uses[letter]).sum::<u32>();
    let mut alike = set.to_vec();
    alike.sort_by_cached_key(|&secret| std::cmp::Reverse(typicality(secret)));
    alike.truncate(SMALL);
    alike
}
