//! The operations on vectors of bytes that the kernel is written in, and their portable form.

use super::Row;

/// A vector of `LANES` bytes. A comparison gives 255 in a lane where it holds, and 0 elsewhere.
pub trait Lanes: Copy {
    const LANES: usize;
    /// Whether `look_up` is quick.
    const HAS_SHUFFLE: bool = true;

    fn splat(byte: u8) -> Self;
    fn load(row: &Row, at: usize) -> Self;
    fn store(self, row: &mut Row, at: usize);
    /// Wraps around.
    fn add(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// For lanes under 128.
    fn exceeds(self, other: Self) -> Self;
    /// For lanes under 32.
    fn look_up(self, table: &[u8; 32]) -> Self;
    /// For lanes under 16.
    fn count_bits(self) -> Self;
    /// A bit for each byte of a row of comparisons.
    fn bits(row: &Row) -> u64;
}

/// The portable path is one lane wide. Every routine has its loop over the lanes innermost, where
/// compilers turn it into NEON or SSE2.
impl Lanes for u8 {
    const LANES: usize = 1;
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    fn splat(byte: u8) -> u8 {
        byte
    }
    #[inline(always)]
    fn load(row: &Row, at: usize) -> u8 {
        row.0[at]
    }
    #[inline(always)]
    fn store(self, row: &mut Row, at: usize) {
        row.0[at] = self;
    }
    #[inline(always)]
    fn add(self, other: u8) -> u8 {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn and(self, other: u8) -> u8 {
        self & other
    }
    #[inline(always)]
    fn or(self, other: u8) -> u8 {
        self | other
    }
    #[inline(always)]
    fn min(self, other: u8) -> u8 {
        Ord::min(self, other)
    }
    #[inline(always)]
    fn max(self, other: u8) -> u8 {
        Ord::max(self, other)
    }
    #[inline(always)]
    fn equals(self, other: u8) -> u8 {
        u8::from(self == other).wrapping_neg()
    }
    #[inline(always)]
    fn exceeds(self, other: u8) -> u8 {
        u8::from(self > other).wrapping_neg()
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> u8 {
        table[usize::from(self % 32)]
    }
    #[inline(always)]
    fn count_bits(self) -> u8 {
        (self & 1) + (self >> 1 & 1) + (self >> 2 & 1) + (self >> 3 & 1)
    }
    #[inline(always)]
    fn bits(row: &Row) -> u64 {
        // The product moves the low bit of each of eight bytes into the top byte.
        let pack = |eight: u64| (eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        row.0.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | pack(u64::from_le_bytes(eight)))
    }
}

/// Runs `$body` with `$at` at the first lane of each vector in a row. A closure would be compiled without
/// the routine's instruction set.
macro_rules! each_vector {
    ($lanes:ty, $at:ident => $body:expr) => {
        for vector in 0..$crate::solver::kernel::WIDTH / <$lanes>::LANES {
            let $at = vector * <$lanes>::LANES;
            $body;
        }
    };
}
pub(super) use each_vector;
