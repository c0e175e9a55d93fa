//! The vector kernel: scores 64 guesses at a time, and counts the parts that each splits a set into.
//!
//! Each routine is written once against [`lanes::Lanes`], and compiled for each instruction set.

mod ceilings;
mod lanes;
mod pages;
mod parts;
mod row;
mod score;
mod select;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use ceilings::Odd;
pub use pages::{Pages, prefetch};
pub use row::{Cell, Row, WIDTH};
pub use score::{Block, Secret, Weights};

use anyhow::{Result, anyhow};
use lanes::Routine;
use std::ops::RangeInclusive;

/// An instruction set that this processor has, and the size of its cells. Only [`Kernel::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    path: Path,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug)]
enum Path {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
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
        paths.into_iter().flatten().map(|path| Kernel { path, cell: Cell::Byte }).collect()
    }

    pub fn fastest() -> Kernel {
        Kernel::available()[0]
    }

    /// Whether it looks many letters up in a table at once.
    pub fn has_shuffle(self) -> bool {
        !matches!(self.path, Path::Portable)
    }

    pub fn for_length(self, length: usize) -> Kernel {
        Kernel { cell: Cell::for_length(length), ..self }
    }

    pub fn named(name: &str) -> Result<Kernel> {
        let available = Kernel::available();
        available.iter().copied().find(|kernel| kernel.name() == name).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
            anyhow!("this processor has no kernel {name:?}; it has {}", names.join(", "))
        })
    }

    fn name(self) -> &'static str {
        match self.path {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => "avx2",
            Path::Portable => "portable",
        }
    }

    fn run<R: Routine>(self, routine: R) -> R::Output {
        match self.path {
            // SAFETY: `available` saw that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::with_avx512(routine) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::with_avx2(routine) },
            Path::Portable => routine.run::<u8>(),
        }
    }

    /// Puts the status codes of the blocks against secret `s` in the rows from `cells[s * stride]` on.
    pub fn score(self, blocks: &[Block], secrets: &[Secret], cells: &mut [Row], stride: usize) {
        self.run(score::Score { blocks, secrets, cells, stride, cell: self.cell });
    }

    /// Adds up the `weights` of each guess's letters. The sums must be under 256.
    pub fn weigh(self, blocks: &[Block], weights: &Weights) -> Vec<Row> {
        self.run(score::Weigh { blocks, weights, cell: self.cell })
    }

    /// For each guess, a number of parts that it cannot pass. Cells must be bytes.
    pub fn ceilings(self, blocks: &[Block], odd: &Odd) -> Vec<Row> {
        let mut ceilings = vec![Row::ZERO; blocks.len()];
        self.run(ceilings::Ceilings { blocks, odd, ceilings: &mut ceilings });
        ceilings
    }

    /// Counts each guess's different statuses among the rows of `cells` that begin at `starts`, and gives
    /// the highest count. Once a row reaches `enough`, the later `counts` are left as they were.
    pub fn count_parts(self, cells: &[Row], starts: &[usize], counts: &mut [Row], enough: u16) -> u16 {
        self.run(parts::Count { cells, starts, counts, enough, cell: self.cell })
    }

    /// Appends the guesses whose count is in `range`, the end of which must fit in a cell.
    pub fn find(self, counts: &[Row], range: RangeInclusive<u16>, found: &mut Vec<u16>) {
        self.run(select::Find { counts, range, found, cell: self.cell });
    }
}
