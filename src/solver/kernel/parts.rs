//! Counts the parts of many splits at once: a sorting network orders the statuses in every lane, after
//! which equal ones are neighbours. A network has no branches, so the lanes never diverge.

use super::{Lanes, Routine, Row, WIDTH};

/// The rows that are sorted in registers.
const RUN: usize = 16;

pub struct Count<'a> {
    pub cells: &'a [Row],
    pub starts: &'a [usize],
    pub counts: &'a mut [Row],
    pub enough: u8,
}

/// Puts each listed pair of `$rows` in order. A pair past the end is left out, which is what it would do
/// to rows of the highest value.
macro_rules! network {
    ($rows:ident: $($low:literal $high:literal),*) => {$(
        if $high < $rows.len() {
            ($rows[$low], $rows[$high]) = ($rows[$low].min($rows[$high]), $rows[$low].max($rows[$high]));
        }
    )*};
}

/// Batcher's odd-even merge sort.
#[inline(always)]
fn sort<V: Lanes, const N: usize>(mut rows: [V; N]) -> [V; N] {
    let r = &mut rows[..];
    network!(r: 0 1, 2 3, 0 2, 1 3, 1 2, 4 5, 6 7, 4 6, 5 7, 5 6);
    network!(r: 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    network!(r: 8 9, 10 11, 8 10, 9 11, 9 10, 12 13, 14 15, 12 14, 13 15, 13 14);
    network!(r: 8 12, 9 13, 10 14, 11 15, 10 12, 11 13, 9 10, 11 12, 13 14);
    network!(r: 0 8, 4 12, 4 8, 2 10, 6 14, 6 10, 2 4, 6 8, 10 12);
    network!(r: 1 9, 5 13, 5 9, 3 11, 7 15, 7 11, 3 5, 7 9, 11 13);
    network!(r: 1 2, 3 4, 5 6, 7 8, 9 10, 11 12, 13 14);
    rows
}

/// The last four steps of a bitonic merge.
#[inline(always)]
fn finish_merge<V: Lanes, const N: usize>(run: &mut [V]) {
    let mut rows = [V::splat(0); N];
    rows.copy_from_slice(run);
    let r = &mut rows[..];
    network!(r: 0 8, 4 12, 0 4, 8 12, 2 10, 6 14, 2 6, 10 14, 0 2, 4 6, 8 10, 12 14);
    network!(r: 1 9, 5 13, 1 5, 9 13, 3 11, 7 15, 3 7, 11 15, 1 3, 5 7, 9 11, 13 15);
    network!(r: 0 1, 2 3, 4 5, 6 7, 8 9, 10 11, 12 13, 14 15);
    run.copy_from_slice(&rows);
}

/// Merges sorted runs until all the rows are in order.
#[inline(always)]
fn merge<V: Lanes>(rows: &mut [V]) {
    let mut sorted = RUN;
    while sorted < rows.len() {
        for both in rows.chunks_mut(2 * sorted) {
            let Some((low, high)) = both.split_at_mut_checked(sorted) else { continue };
            if high.is_empty() {
                continue;
            }
            for (a, b) in low.iter_mut().rev().zip(high) {
                (*a, *b) = (a.min(*b), a.max(*b));
            }
            let mut distance = sorted / 2;
            while distance >= RUN {
                for group in both.chunks_mut(2 * distance) {
                    let (low, high) = group.split_at_mut(distance.min(group.len()));
                    for (a, b) in low.iter_mut().zip(high) {
                        (*a, *b) = (a.min(*b), a.max(*b));
                    }
                }
                distance /= 2;
            }
            for run in both.chunks_mut(RUN) {
                match run.len() {
                    4 => finish_merge::<V, 4>(run),
                    8 => finish_merge::<V, 8>(run),
                    12 => finish_merge::<V, 12>(run),
                    _ => finish_merge::<V, RUN>(run),
                }
            }
        }
        sorted *= 2;
    }
}

/// Each equal neighbour adds 255, which takes one off. The answer is at most 243, so wrapping is harmless.
#[inline(always)]
fn different<V: Lanes>(sorted: &[V]) -> V {
    let mut count = V::splat(sorted.len() as u8);
    for row in 1..sorted.len() {
        count = count.add(sorted[row].equals(sorted[row - 1]));
    }
    count
}

#[inline(always)]
fn sorted_run<V: Lanes, const N: usize>(cells: &[Row], starts: &[usize], at: usize) -> [V; N] {
    let mut rows = [V::splat(0); N];
    for (row, &start) in rows.iter_mut().zip(&starts[..N]) {
        *row = V::load(&cells[start], at);
    }
    sort(rows)
}

/// A way to count the parts for one vector of guesses, whose cells are first in `cells`.
trait Counter<V> {
    fn count(&mut self, cells: &[Row], at: usize) -> V;
}

/// The starts of a set that fits in registers.
struct Few<const N: usize>([usize; N]);

impl<V: Lanes, const N: usize> Counter<V> for Few<N> {
    #[inline(always)]
    fn count(&mut self, cells: &[Row], at: usize) -> V {
        different(&sorted_run::<V, N>(cells, &self.0, at))
    }
}

struct Many<V> {
    starts: Vec<usize>,
    rows: Vec<V>,
}

impl<V: Lanes> Counter<V> for Many<V> {
    #[inline(always)]
    fn count(&mut self, cells: &[Row], at: usize) -> V {
        for (run, starts) in self.rows.chunks_mut(RUN).zip(self.starts.chunks(RUN)) {
            match run.len() {
                4 => run.copy_from_slice(&sorted_run::<V, 4>(cells, starts, at)),
                8 => run.copy_from_slice(&sorted_run::<V, 8>(cells, starts, at)),
                12 => run.copy_from_slice(&sorted_run::<V, 12>(cells, starts, at)),
                _ => run.copy_from_slice(&sorted_run::<V, RUN>(cells, starts, at)),
            }
        }
        merge(&mut self.rows);
        different(&self.rows)
    }
}

impl Count<'_> {
    /// Repeating the last row changes no count, so a few sizes of network serve every set.
    fn start(&self, row: usize) -> usize {
        self.starts[row.min(self.starts.len() - 1)]
    }

    #[inline(always)]
    fn few<V: Lanes, const N: usize>(self) -> u8 {
        let starts = std::array::from_fn(|row| self.start(row));
        self.each_block::<V>(Few::<N>(starts))
    }

    #[inline(always)]
    fn each_block<V: Lanes>(self, mut counter: impl Counter<V>) -> u8 {
        let (mut most, enough) = (V::splat(0), V::splat(self.enough));
        for (block, counts) in self.counts.iter_mut().enumerate() {
            for piece in 0..WIDTH / V::LANES {
                let count = counter.count(&self.cells[block..], piece * V::LANES);
                count.store(counts, piece * V::LANES);
                most = most.max(count);
            }
            if most.max(enough).equal_bits(most) != 0 {
                break;
            }
        }
        let mut lanes = Row::ZERO;
        most.store(&mut lanes, 0);
        lanes.0.into_iter().fold(0, u8::max)
    }
}

impl Routine for Count<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u8 {
        match self.starts.len() {
            0..=4 => self.few::<V, 4>(),
            5..=6 => self.few::<V, 6>(),
            7..=8 => self.few::<V, 8>(),
            9..=10 => self.few::<V, 10>(),
            11..=12 => self.few::<V, 12>(),
            13..=14 => self.few::<V, 14>(),
            15..=RUN => self.few::<V, RUN>(),
            size => {
                let starts: Vec<_> = (0..size.next_multiple_of(4)).map(|row| self.start(row)).collect();
                let rows = vec![V::splat(0); starts.len()];
                self.each_block(Many { starts, rows })
            }
        }
    }
}
