//! The operations on vectors of bytes that the kernel is written in, and their portable form.

use super::Row;

/// A vector of `LANES` bytes. A comparison gives 255 in a lane where it holds, and 0 elsewhere.
pub trait Lanes: Copy {
    const LANES: usize;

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
    /// One bit for each lane, set where the two are equal.
    fn equal_bits(self, other: Self) -> u64;
    /// For lanes under 16.
    fn look_up_16(self, table: &[u8; 16]) -> Self;
    /// For lanes under 32.
    fn look_up_32(self, table: &[u8; 32]) -> Self;
}

/// Plain loops over 16 bytes, which compilers turn into NEON or SSE2.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u8; 16]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..16 {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Lanes for Portable {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Portable([byte; 16])
    }
    #[inline(always)]
    fn load(row: &Row, at: usize) -> Self {
        let mut lanes = [0; 16];
        lanes.copy_from_slice(&row.0[at..at + 16]);
        Portable(lanes)
    }
    #[inline(always)]
    fn store(self, row: &mut Row, at: usize) {
        row.0[at..at + 16].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u8::max)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| if a == b { 255 } else { 0 })
    }
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { 255 } else { 0 })
    }
    #[inline(always)]
    fn equal_bits(self, other: Self) -> u64 {
        // The product moves the low bit of each of eight bytes into the top byte.
        let pack = |half: u64| (half & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let equal = u128::from_le_bytes(self.equals(other).0);
        pack(equal as u64) | pack((equal >> 64) as u64) << 8
    }
    #[inline(always)]
    fn look_up_16(self, table: &[u8; 16]) -> Self {
        self.zip(self, |index, _| table[usize::from(index % 16)])
    }
    #[inline(always)]
    fn look_up_32(self, table: &[u8; 32]) -> Self {
        self.zip(self, |index, _| table[usize::from(index % 32)])
    }
}
