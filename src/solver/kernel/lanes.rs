//! The operations on vectors that the kernel is written in, and their portable form.

use super::row::Row;

/// A routine with its arguments. `run` must be inlined, or it is compiled without the instruction set.
pub trait Routine {
    type Output;
    fn run<V: Bytes>(self) -> Self::Output;
}

/// A vector of cells. A comparison sets every bit of a lane where it holds, and none elsewhere.
pub trait Lanes: Copy {
    /// The size of the whole vector, and of one lane.
    const BYTES: usize;
    const LANE_BYTES: usize;

    /// A lane of one byte takes the low byte.
    fn splat(value: u16) -> Self;
    fn load(row: &Row, at: usize) -> Self;
    fn store(self, row: &mut Row, at: usize);
    /// Wraps around.
    fn add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// A bit for each byte of a row of comparisons.
    fn bits(row: &Row) -> u64;
}

/// A vector whose lanes are single bytes.
pub trait Bytes: Lanes {
    /// The same instruction set's vector of two-byte lanes.
    type Pairs: Lanes;
    /// Whether `look_up` is quick.
    const HAS_SHUFFLE: bool = true;

    /// Wraps around.
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// For lanes under 128.
    fn exceeds(self, other: Self) -> Self;
    /// For lanes under 32.
    fn look_up(self, table: &[u8; 32]) -> Self;
}

/// The portable path is one lane wide. Every routine has its loop over the lanes innermost, where
/// compilers turn it into NEON or SSE2.
macro_rules! one_lane {
    ($number:ty) => {
        impl Lanes for $number {
            const BYTES: usize = size_of::<$number>();
            const LANE_BYTES: usize = Self::BYTES;

            #[inline(always)]
            fn splat(value: u16) -> Self {
                value as Self
            }
            #[inline(always)]
            fn load(row: &Row, at: usize) -> Self {
                Self::from_le_bytes(row.0.as_chunks().0[at / Self::BYTES])
            }
            #[inline(always)]
            fn store(self, row: &mut Row, at: usize) {
                row.0.as_chunks_mut().0[at / Self::BYTES] = self.to_le_bytes();
            }
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Ord::min(self, other)
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Ord::max(self, other)
            }
            #[inline(always)]
            fn equals(self, other: Self) -> Self {
                Self::from(self == other).wrapping_neg()
            }
            #[inline(always)]
            fn bits(row: &Row) -> u64 {
                low_bits(row)
            }
        }
    };
}
one_lane!(u8);
one_lane!(u16);

impl Bytes for u8 {
    type Pairs = u16;
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    fn sub(self, other: u8) -> u8 {
        self.wrapping_sub(other)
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
    fn exceeds(self, other: u8) -> u8 {
        u8::from(self > other).wrapping_neg()
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> u8 {
        table[usize::from(self % 32)]
    }
}

#[inline(always)]
fn low_bits(row: &Row) -> u64 {
    // The product moves the low bit of each of eight bytes into the top byte.
    let pack = |eight: u64| (eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    row.0.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | pack(u64::from_le_bytes(eight)))
}

/// Runs `$body` with `$at` at the first byte of each vector in a row. A closure would be compiled without
/// the routine's instruction set.
macro_rules! each_vector {
    ($lanes:ty, $at:ident => $body:expr) => {
        for vector in 0..$crate::solver::kernel::row::WIDTH / <$lanes>::BYTES {
            let $at = vector * <$lanes>::BYTES;
            $body;
        }
    };
}
pub(super) use each_vector;
