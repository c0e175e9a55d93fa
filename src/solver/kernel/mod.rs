//! The vector kernel: scores 64 guesses at a time, and counts the parts that each splits a set into.
//!
//! Each routine is written once against [`Lanes`], and compiled for each instruction set.

mod lanes;
mod pages;
mod parts;
mod score;
mod select;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use pages::{Pages, prefetch};
pub use score::{Block, Secret, Weights};

use anyhow::{Result, anyhow};
use lanes::{Lanes, each_vector};
use std::ops::RangeInclusive;

/// The guesses that are handled together.
pub const WIDTH: usize = 64;

/// One byte for each guess of a [`Block`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [u8; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0; WIDTH]);
}

/// The byte for guess number `column` in consecutive rows.
pub fn cell(rows: &[Row], column: usize) -> u8 {
    rows[column / WIDTH].0[column % WIDTH]
}

/// An instruction set that this processor has: only [`Kernel::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Path);

#[derive(Clone, Copy, Debug)]
enum Path {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

/// A routine with its arguments. `run` must be inlined, or it is compiled without the instruction set.
trait Routine {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

impl Kernel {
    /// The fastest comes first.
    pub fn available() -> Vec<Kernel> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Path::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Path::Avx2),
            Some(Path::Portable),
        ];
        paths.into_iter().flatten().map(Kernel).collect()
    }

    pub fn fastest() -> Kernel {
        Kernel::available()[0]
    }

    pub fn named(name: &str) -> Result<Kernel> {
        let available = Kernel::available();
        available.iter().copied().find(|kernel| kernel.name() == name).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
            anyhow!("this processor has no kernel {name:?}; it has {}", names.join(", "))
        })
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => "avx2",
            Path::Portable => "portable",
        }
    }

    fn run<R: Routine>(self, routine: R) -> R::Output {
        match self.0 {
            // SAFETY: `available` saw that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::with_avx512(routine) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::with_avx2(routine) },
            Path::Portable => routine.run::<u8>(),
        }
    }

    /// Puts the status codes of block `b` against secret `s` in `cells[s * stride + b]`.
    pub fn score(self, blocks: &[Block], secrets: &[Secret], cells: &mut [Row], stride: usize) {
        self.run(score::Score { blocks, secrets, cells, stride });
    }

    /// Adds up the `weights` of each guess's five letters. The sums must be under 256.
    pub fn weigh(self, blocks: &[Block], weights: &Weights) -> Vec<Row> {
        self.run(score::Weigh { blocks, weights })
    }

    /// Counts each guess's different statuses among the rows of `cells` that begin at `starts`, and gives
    /// the highest count. Once a block reaches `enough`, the later `counts` are left as they were.
    pub fn count_parts(self, cells: &[Row], starts: &[usize], counts: &mut [Row], enough: u8) -> u8 {
        self.run(parts::Count { cells, starts, counts, enough })
    }

    /// Appends the guesses whose count is in `range`.
    pub fn find(self, counts: &[Row], range: RangeInclusive<u8>, found: &mut Vec<u16>) {
        self.run(select::Find { counts, range, found });
    }
}
