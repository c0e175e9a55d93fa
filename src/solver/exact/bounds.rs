//! Lower bounds that need no search.

use super::{position::Node, sorter::Sorter, table::Table};

/// The cost of a set that cannot be solved within the limit. It is above any real cost.
pub const IMPOSSIBLE: u32 = 1 << 22;

/// Playing only words that fit rules out a letter in every unsettled place, so it wins within 26 guesses.
const LONGEST_GAME: u32 = 26;

/// Up to this size, a set's own words are tried before any other guess is looked at.
pub const SMALL: usize = 16;

/// A cost is at least `value`, or exactly that.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Bound {
    pub value: u32,
    pub exact: bool,
}

impl Bound {
    pub fn exactly(value: u32) -> Bound {
        Bound { value: value.min(IMPOSSIBLE), exact: true }
    }

    pub fn at_least(value: u32) -> Bound {
        Bound { value: value.min(IMPOSSIBLE), exact: value >= IMPOSSIBLE }
    }

    /// Whether this is all that a caller with `budget` needs to know.
    pub fn answers(self, budget: u32) -> bool {
        self.exact || self.value >= budget
    }

    /// The more telling of two bounds on one cost.
    pub fn and(self, other: Bound) -> Bound {
        if (self.exact, self.value) >= (other.exact, other.value) { self } else { other }
    }
}

/// The least that a set costs if no guess splits it into more than `most_parts`: one secret is found with
/// the first guess, one in each other part with the second, and at most `most_parts` to the power
/// `n - 1` with the nth. A first guess that cannot win only moves one secret from the first to the second.
pub fn by_size(size: u32, left: u8, most_parts: u32) -> Bound {
    if size <= 2 && size <= left.into() {
        return Bound::exactly(2 * size - 1);
    }
    let (mut unfound, mut total, mut room) = (size, 0, 1u32);
    for guess in 1..=u32::from(left) {
        let found = unfound.min(room - u32::from(guess == 2));
        (unfound, total, room) = (unfound - found, total + found * guess, room.saturating_mul(most_parts));
        if unfound == 0 {
            return Bound::at_least(total);
        }
    }
    Bound::exactly(IMPOSSIBLE)
}

/// The least total for a guess that makes `parts` parts of a set: a part of m costs at least 2m - 1, and
/// the winning part nothing.
pub fn by_parts(size: u32, parts: u16, may_win: bool) -> u32 {
    3 * size - u32::from(parts) - u32::from(may_win)
}

/// A set that can be solved at all costs less than this.
pub fn ceiling(node: &Node) -> u32 {
    node.size() * LONGEST_GAME.min(node.left.into()) + 1
}

/// What a small set's own words show, which are legal in hard mode too. One that tells all apart costs
/// 2n - 1. Without one nothing costs under 2n, and one that leaves a single pair costs just that.
pub fn by_own_words(table: &Table, set: &[u16], left: u8, sorter: &mut Sorter) -> Bound {
    let size = set.len() as u32;
    if size > 1 && left < 2 || left == 0 {
        return Bound::exactly(IMPOSSIBLE);
    }
    if set.len() > SMALL {
        return Bound::at_least(2 * size - 1);
    }
    let mut fewest = 2;
    for &guess in set {
        let clashes = sorter.clashes(table, set, guess);
        if clashes == 0 {
            return Bound::exactly(2 * size - 1);
        }
        fewest = fewest.min(clashes);
    }
    Bound { value: 2 * size, exact: fewest == 1 && left > 2 }
}
