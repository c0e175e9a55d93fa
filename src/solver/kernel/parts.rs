//! Counts the parts of many splits at once: a sorting network orders the statuses in every lane, after
//! which equal ones are neighbours. A network has no branches, so the lanes never diverge.

use super::{
    lanes::{Bytes, Lanes, Routine, each_vector},
    pages::prefetch,
    row::{Cell, Row},
};

/// The rows that are sorted in registers.
const RUN: usize = 16;
/// How many blocks ahead rows are fetched. The processor follows only a few rows by itself.
const AHEAD: usize = 3;

pub struct Count<'a> {
    pub cells: &'a [Row],
    pub starts: &'a [usize],
    pub counts: &'a mut [Row],
    pub enough: u16,
    pub cell: Cell,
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
pub fn sort<V: Lanes, const N: usize>(mut rows: [V; N]) -> [V; N] {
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
fn finish_merge<V: Lanes, const N: usize>(run: &mut [Row]) {
    let run = &mut run[..N];
    each_vector!(V, at => {
        let mut rows = [V::splat(0); N];
        for (vector, row) in rows.iter_mut().zip(&*run) {
            *vector = V::load(row, at);
        }
        let r = &mut rows[..];
        network!(r: 0 8, 4 12, 0 4, 8 12, 2 10, 6 14, 2 6, 10 14, 0 2, 4 6, 8 10, 12 14);
        network!(r: 1 9, 5 13, 1 5, 9 13, 3 11, 7 15, 3 7, 11 15, 1 3, 5 7, 9 11, 13 15);
        network!(r: 0 1, 2 3, 4 5, 6 7, 8 9, 10 11, 12 13, 14 15);
        store(&rows, run, at)
    });
}

#[inline(always)]
fn store<V: Lanes, const N: usize>(vectors: &[V; N], rows: &mut [Row], at: usize) {
    for (vector, row) in vectors.iter().zip(&mut rows[..N]) {
        vector.store(row, at);
    }
}

#[inline(always)]
fn order<V: Lanes>(low: &mut Row, high: &mut Row) {
    each_vector!(V, at => {
        let (a, b) = (V::load(low, at), V::load(high, at));
        a.min(b).store(low, at);
        a.max(b).store(high, at)
    });
}

/// Merges sorted runs until all the rows are in order.
#[inline(always)]
fn merge<V: Lanes>(rows: &mut [Row]) {
    let mut sorted = RUN;
    while sorted < rows.len() {
        let mut start = 0;
        while start + sorted < rows.len() {
            let end = rows.len().min(start + 2 * sorted);
            let both = &mut rows[start..end];
            let (low, high) = both.split_at_mut(sorted);
            for (a, b) in low.iter_mut().rev().zip(high) {
                order::<V>(a, b);
            }
            let mut distance = sorted / 2;
            while distance >= RUN {
                for group in both.chunks_mut(2 * distance) {
                    let (low, high) = group.split_at_mut(distance.min(group.len()));
                    for (a, b) in low.iter_mut().zip(high) {
                        order::<V>(a, b);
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
            start = end;
        }
        sorted *= 2;
    }
}

/// The first `N` rows that begin at `starts`, with the rows that a later block will need on their way.
#[inline(always)]
fn gather<'a, const N: usize>(cells: &'a [Row], starts: &[usize]) -> [&'a Row; N] {
    let mut rows = [&cells[0]; N];
    for (row, &start) in rows.iter_mut().zip(&starts[..N]) {
        *row = &cells[start];
        prefetch(std::ptr::from_ref(*row).wrapping_add(AHEAD));
    }
    rows
}

#[inline(always)]
fn sorted<V: Lanes, const N: usize>(rows: &[&Row; N], at: usize) -> [V; N] {
    let mut vectors = [V::splat(0); N];
    for (vector, row) in vectors.iter_mut().zip(rows) {
        *vector = V::load(row, at);
    }
    sort(vectors)
}

#[inline(always)]
fn sort_run<V: Lanes, const N: usize>(run: &mut [Row], cells: &[Row], starts: &[usize]) {
    let (rows, run) = (gather::<N>(cells, starts), &mut run[..N]);
    if V::BYTES > V::LANE_BYTES {
        return each_vector!(V, at => store(&sorted::<V, N>(&rows, at), run, at));
    }
    // A compiler vectorises the loop only if it can see that no row is written while it is read.
    let mut copy = [Row::ZERO; N];
    each_vector!(V, at => store(&sorted::<V, N>(&rows, at), &mut copy, at));
    run.copy_from_slice(&copy);
}

/// Counts the parts for one row of guesses, whose statuses begin at `cells`. A count starts at the number of
/// secrets, and each equal neighbour takes one off. It ends small enough for its cell, so wrapping is harmless.
trait Counter {
    fn count<V: Lanes>(&mut self, cells: &[Row]) -> Row;
}

/// The starts of a set that fits in registers.
struct Few<const N: usize>([usize; N]);

impl<const N: usize> Counter for Few<N> {
    #[inline(always)]
    fn count<V: Lanes>(&mut self, cells: &[Row]) -> Row {
        let (rows, mut counts) = (gather::<N>(cells, &self.0), Row::ZERO);
        each_vector!(V, at => {
            let (sorted, mut count) = (sorted::<V, N>(&rows, at), V::splat(N as u16));
            for row in 1..N {
                count = count.add(sorted[row].equals(sorted[row - 1]));
            }
            count.store(&mut counts, at)
        });
        counts
    }
}

struct Many {
    starts: Vec<usize>,
    rows: Vec<Row>,
}

impl Counter for Many {
    #[inline(always)]
    fn count<V: Lanes>(&mut self, cells: &[Row]) -> Row {
        for (run, starts) in self.rows.chunks_mut(RUN).zip(self.starts.chunks(RUN)) {
            match run.len() {
                4 => sort_run::<V, 4>(run, cells, starts),
                8 => sort_run::<V, 8>(run, cells, starts),
                12 => sort_run::<V, 12>(run, cells, starts),
                _ => sort_run::<V, RUN>(run, cells, starts),
            }
        }
        merge::<V>(&mut self.rows);
        // The first row is compared with itself, so the count starts one higher.
        let (mut counts, mut before) = (Row::ZERO, &self.rows[0]);
        each_vector!(V, at => V::splat((self.rows.len() + 1) as u16).store(&mut counts, at));
        for [a, b, c, d] in self.rows.as_chunks().0 {
            each_vector!(V, at => {
                let mut count = V::load(&counts, at);
                for (first, second) in [(before, a), (a, b), (b, c), (c, d)] {
                    count = count.add(V::load(first, at).equals(V::load(second, at)));
                }
                count.store(&mut counts, at)
            });
            before = d;
        }
        counts
    }
}

impl Count<'_> {
    /// Repeating the last row changes no count, so a few sizes of network serve every set.
    fn start(&self, row: usize) -> usize {
        self.starts[row.min(self.starts.len() - 1)]
    }

    #[inline(always)]
    fn few<V: Lanes, const N: usize>(self) -> u16 {
        let starts = std::array::from_fn(|row| self.start(row));
        self.each_block::<V>(Few::<N>(starts))
    }

    #[inline(always)]
    fn each_block<V: Lanes>(self, mut counter: impl Counter) -> u16 {
        let (mut most, mut reached) = (Row::ZERO, Row::ZERO);
        for (block, counts) in self.counts.iter_mut().enumerate() {
            *counts = counter.count::<V>(&self.cells[block..]);
            each_vector!(V, at => {
                let count = V::load(counts, at);
                count.max(V::load(&most, at)).store(&mut most, at);
                count.max(V::splat(self.enough)).equals(count).store(&mut reached, at)
            });
            if V::bits(&reached) != 0 {
                break;
            }
        }
        match self.cell {
            Cell::Byte => most.0.into_iter().fold(0, Ord::max).into(),
            Cell::TwoBytes => {
                most.0.as_chunks().0.iter().map(|&cell| u16::from_le_bytes(cell)).fold(0, Ord::max)
            }
        }
    }

    #[inline(always)]
    fn any_size<V: Lanes>(self) -> u16 {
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
                let rows = vec![Row::ZERO; starts.len()];
                self.each_block::<V>(Many { starts, rows })
            }
        }
    }
}

impl Routine for Count<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Bytes>(self) -> u16 {
        match self.cell {
            Cell::Byte => self.any_size::<V>(),
            Cell::TwoBytes => self.any_size::<V::Pairs>(),
        }
    }
}
