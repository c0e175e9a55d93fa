//! Scores a block of guesses against one secret at a time, by table look-ups on their letters.
//!
//! Words are scored over five places or over eight. A shorter word is padded with a letter after `z`, which
//! matches exactly and so adds nothing to a status code.

use super::{
    lanes::{Bytes, Routine, each_vector},
    row::{Cell, Row, SHORT, WIDTH},
};
use crate::games::any_length::{LONGEST, Word};

/// What one step of a mark adds in each place. The places after the fifth are summed in a byte of their own.
const POWERS: [u8; LONGEST] = [1, 3, 9, 27, 81, 1, 3, 9];
/// The two sums of a win.
const WIN: [u16; 2] = [242, 26];
const PADDING: u8 = 26;

fn numbered(word: Word) -> [u8; LONGEST] {
    word.padded().map(|letter| letter.wrapping_sub(b'a').min(PADDING))
}

/// Up to 64 guesses, a row for each place. Spare lanes repeat the last guess.
pub struct Block {
    pub(super) letters: [Row; LONGEST],
    /// Scoring is three times quicker when no guess has a letter twice.
    pub(super) has_copies: bool,
}

impl Block {
    pub fn all(guesses: &[Word]) -> Vec<Block> {
        guesses.chunks(WIDTH).map(Block::new).collect()
    }

    pub fn new(guesses: &[Word]) -> Block {
        let (last, length) = (guesses[guesses.len() - 1], guesses[0].length());
        let mut letters = [Row([PADDING; WIDTH]); LONGEST];
        for (place, row) in letters[..length].iter_mut().enumerate() {
            row.0 = [last.padded()[place]; WIDTH];
            for (letter, guess) in row.0.iter_mut().zip(guesses) {
                *letter = guess.padded()[place];
            }
            row.0.iter_mut().for_each(|letter| *letter = letter.wrapping_sub(b'a'));
        }
        let mut same = Row::ZERO;
        for second in 1..length {
            for first in 0..second {
                for lane in 0..WIDTH {
                    same.0[lane] |= u8::from(letters[first].0[lane] == letters[second].0[lane]);
                }
            }
        }
        Block { letters, has_copies: same != Row::ZERO }
    }

    /// For each place, how many copies of its letter are in earlier places.
    #[inline(always)]
    fn earlier_copies<V: Bytes, const PLACES: usize>(&self) -> [Row; PLACES] {
        let mut earlier = [Row::ZERO; PLACES];
        for (second, earlier) in earlier.iter_mut().enumerate() {
            for first in 0..second {
                each_vector!(V, at => {
                    let same = V::load(&self.letters[first], at).equals(V::load(&self.letters[second], at));
                    V::load(earlier, at).sub(same).store(earlier, at)
                });
            }
        }
        earlier
    }
}

/// A secret as tables by letter.
pub struct Secret {
    letters: [u8; LONGEST],
    counts: [u8; 32],
    /// What a letter in each place is worth, if the guess has it once.
    worth: [[u8; 32]; LONGEST],
}

impl Secret {
    pub fn new(word: Word) -> Secret {
        let mut secret = Secret { letters: numbered(word), counts: [0; 32], worth: [[0; 32]; LONGEST] };
        match Cell::for_length(word.length()) {
            Cell::Byte => secret.fill::<SHORT>(),
            Cell::TwoBytes => secret.fill::<LONGEST>(),
        }
        secret
    }

    fn fill<const PLACES: usize>(&mut self) {
        for (place, worth) in self.worth[..PLACES].iter_mut().enumerate() {
            for &letter in &self.letters[..PLACES] {
                worth[usize::from(letter)] = POWERS[place];
            }
            worth[usize::from(self.letters[place])] = 2 * POWERS[place];
            self.counts[usize::from(self.letters[place])] += 1;
        }
    }
}

pub struct Score<'a> {
    pub blocks: &'a [Block],
    pub secrets: &'a [Secret],
    pub cells: &'a mut [Row],
    pub stride: usize,
    pub cell: Cell,
}

impl Routine for Score<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Bytes>(self) {
        match self.cell {
            Cell::Byte => self.score::<V, SHORT>(),
            Cell::TwoBytes => self.score::<V, LONGEST>(),
        }
    }
}

impl Score<'_> {
    #[inline(always)]
    fn score<V: Bytes, const PLACES: usize>(self) {
        for (index, block) in self.blocks.iter().enumerate() {
            // A local copy cannot be the cells that are written, so it stays in registers.
            let letters: [Row; PLACES] = std::array::from_fn(|place| block.letters[place]);
            let (mut start, mut codes) = (self.cell.rows(index * WIDTH), [Row::ZERO; 2]);
            if block.has_copies {
                let earlier = block.earlier_copies::<V, PLACES>();
                for secret in self.secrets {
                    each_vector!(V, at => add_up(with_copies::<V, PLACES>(&letters, &earlier, at, secret), &mut codes, at));
                    write::<PLACES>(&codes, &mut self.cells[start..]);
                    start += self.stride;
                }
            } else {
                for secret in self.secrets {
                    each_vector!(V, at => add_up(without_copies::<V, PLACES>(&letters, at, secret), &mut codes, at));
                    write::<PLACES>(&codes, &mut self.cells[start..]);
                    start += self.stride;
                }
            }
        }
    }
}

/// A code is what the places' worth lacks of a win: one for the first five places, and one for the rest.
#[inline(always)]
fn add_up<V: Bytes, const PLACES: usize>(worths: [V; PLACES], codes: &mut [Row; 2], at: usize) {
    for ((worths, win), codes) in worths.chunks(SHORT).zip(WIN).zip(codes) {
        let mut code = V::splat(win);
        for &worth in worths {
            code = code.sub(worth);
        }
        code.store(codes, at);
    }
}

#[inline(always)]
fn write<const PLACES: usize>([low, high]: &[Row; 2], cells: &mut [Row]) {
    if PLACES == SHORT {
        cells[0] = *low;
        return;
    }
    for (half, row) in cells[..2].iter_mut().enumerate() {
        for (index, cell) in row.0.as_chunks_mut().0.iter_mut().enumerate() {
            let lane = half * WIDTH / 2 + index;
            *cell = (u16::from(low.0[lane]) + 243 * u16::from(high.0[lane])).to_le_bytes();
        }
    }
}

/// How often each lane's letter is in the secret.
#[inline(always)]
fn count<V: Bytes, const PLACES: usize>(letter: V, secret: &Secret) -> V {
    if V::HAS_SHUFFLE {
        return letter.look_up(&secret.counts);
    }
    let mut count = V::splat(0);
    for &own in &secret.letters[..PLACES] {
        count = count.sub(letter.equals(V::splat(own.into())));
    }
    count
}

#[inline(always)]
fn worth<V: Bytes>(place: usize, marked: V, exact: V) -> V {
    let power = u16::from(POWERS[place]);
    marked.and(V::splat(power)).max(exact.and(V::splat(2 * power)))
}

#[inline(always)]
fn without_copies<V: Bytes, const PLACES: usize>(
    letters: &[Row; PLACES],
    at: usize,
    secret: &Secret,
) -> [V; PLACES] {
    let mut worths = [V::splat(0); PLACES];
    for place in 0..PLACES {
        let letter = V::load(&letters[place], at);
        worths[place] = if V::HAS_SHUFFLE {
            letter.look_up(&secret.worth[place])
        } else {
            let marked = count::<V, PLACES>(letter, secret).exceeds(V::splat(0));
            worth(place, marked, letter.equals(V::splat(secret.letters[place].into())))
        };
    }
    worths
}

/// A letter out of place is marked if the secret has more copies of it than are taken first: by the
/// guess's earlier copies, and by its later ones that match exactly.
#[inline(always)]
fn with_copies<V: Bytes, const PLACES: usize>(
    letters: &[Row; PLACES],
    earlier: &[Row; PLACES],
    at: usize,
    secret: &Secret,
) -> [V; PLACES] {
    let (mut worths, mut exact) = ([V::splat(0); PLACES], [V::splat(0); PLACES]);
    for place in (0..PLACES).rev() {
        let letter = V::load(&letters[place], at);
        exact[place] = letter.equals(V::splat(secret.letters[place].into()));
        let mut taken = V::load(&earlier[place], at);
        for later in place + 1..PLACES {
            taken = taken.sub(letter.equals(V::load(&letters[later], at)).and(exact[later]));
        }
        worths[place] = worth(place, count::<V, PLACES>(letter, secret).exceeds(taken), exact[place]);
    }
    worths
}

/// A weight for each place and letter, counted from `a`.
#[derive(Default)]
pub struct Weights {
    pub first_copy: [[u8; 32]; LONGEST],
    pub later_copy: [[u8; 32]; LONGEST],
}

pub struct Weigh<'a> {
    pub blocks: &'a [Block],
    pub weights: &'a Weights,
    pub cell: Cell,
}

impl Routine for Weigh<'_> {
    type Output = Vec<Row>;

    #[inline(always)]
    fn run<V: Bytes>(self) -> Vec<Row> {
        match self.cell {
            Cell::Byte => self.weigh::<V, SHORT>(),
            Cell::TwoBytes => self.weigh::<V, LONGEST>(),
        }
    }
}

impl Weigh<'_> {
    #[inline(always)]
    fn weigh<V: Bytes, const PLACES: usize>(self) -> Vec<Row> {
        let mut cells = vec![Row::ZERO; self.cell.rows(self.blocks.len() * WIDTH)];
        for (block, cells) in self.blocks.iter().zip(cells.chunks_mut(self.cell.rows(WIDTH))) {
            let earlier =
                if block.has_copies { block.earlier_copies::<V, PLACES>() } else { [Row::ZERO; PLACES] };
            let mut sums = Row::ZERO;
            for (place, earlier) in earlier.iter().enumerate() {
                each_vector!(V, at => {
                    let (letter, earlier) = (V::load(&block.letters[place], at), V::load(earlier, at));
                    let first = letter.look_up(&self.weights.first_copy[place]).and(earlier.equals(V::splat(0)));
                    let later = letter.look_up(&self.weights.later_copy[place]).and(earlier.exceeds(V::splat(0)));
                    V::load(&sums, at).add(first.or(later)).store(&mut sums, at)
                });
            }
            write::<PLACES>(&[sums, Row::ZERO], cells);
        }
        cells
    }
}
