//! [`Lanes`] in AVX2 and AVX-512.
//!
//! Every `unsafe` block here rests on two facts. The vector types are private, so their methods run only
//! below `with_avx2` and `with_avx512`, whose callers have checked for the instructions. And each pointer
//! comes from a slice or an array of at least the length that is read or written.

use super::{
    lanes::{Bytes, Lanes, Routine},
    row::Row,
};
use std::arch::x86_64::*;

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

pub fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")
}

#[target_feature(enable = "avx2")]
pub fn with_avx2<R: Routine>(routine: R) -> R::Output {
    routine.run::<Avx2>()
}

#[target_feature(enable = "avx512bw,avx512vbmi")]
pub fn with_avx512<R: Routine>(routine: R) -> R::Output {
    routine.run::<Avx512>()
}

/// Methods that are one instruction on two vectors.
macro_rules! instructions {
    ($($method:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// What AVX2 does alike for lanes of any size.
macro_rules! avx2_rows {
    () => {
        const BYTES: usize = 32;

        #[inline(always)]
        fn load(row: &Row, at: usize) -> Self {
            Self(unsafe { _mm256_loadu_si256(row.0[at..at + 32].as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, row: &mut Row, at: usize) {
            unsafe { _mm256_storeu_si256(row.0[at..at + 32].as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn bits(row: &Row) -> u64 {
            let (low, high) = (Self::load(row, 0).0, Self::load(row, 32).0);
            let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
            u64::from(low as u32) | u64::from(high as u32) << 32
        }
    };
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Avx2 {
    /// Gives 0 in a lane whose top bit is set.
    #[inline(always)]
    fn shuffle(self, table: &[u8]) -> Self {
        let table = table[..16].as_ptr().cast();
        Self(unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table)), self.0) })
    }
}

impl Lanes for Avx2 {
    const LANE_BYTES: usize = 1;

    avx2_rows!();
    instructions!(add: _mm256_add_epi8, min: _mm256_min_epu8, max: _mm256_max_epu8, equals: _mm256_cmpeq_epi8);

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(unsafe { _mm256_set1_epi8(value as i8) })
    }
}

impl Bytes for Avx2 {
    type Pairs = Avx2Pairs;

    instructions!(sub: _mm256_sub_epi8, and: _mm256_and_si256, or: _mm256_or_si256, exceeds: _mm256_cmpgt_epi8);

    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> Self {
        // Each sum sets the top bit in the lanes that belong to the other half of the table.
        self.add(Self::splat(0x70)).shuffle(table).or(self.add(Self::splat(0xf0)).shuffle(&table[16..]))
    }
}

#[derive(Clone, Copy)]
struct Avx2Pairs(__m256i);

impl Lanes for Avx2Pairs {
    const LANE_BYTES: usize = 2;

    avx2_rows!();
    instructions!(add: _mm256_add_epi16, min: _mm256_min_epu16, max: _mm256_max_epu16, equals: _mm256_cmpeq_epi16);

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(unsafe { _mm256_set1_epi16(value as i16) })
    }
}

/// What AVX-512 does alike for lanes of any size.
macro_rules! avx512_rows {
    () => {
        const BYTES: usize = 64;

        #[inline(always)]
        fn load(row: &Row, _at: usize) -> Self {
            Self(unsafe { _mm512_loadu_si512(row.0.as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, row: &mut Row, _at: usize) {
            unsafe { _mm512_storeu_si512(row.0.as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn bits(row: &Row) -> u64 {
            unsafe { _mm512_movepi8_mask(Self::load(row, 0).0) }
        }
    };
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const LANE_BYTES: usize = 1;

    avx512_rows!();
    instructions!(add: _mm512_add_epi8, min: _mm512_min_epu8, max: _mm512_max_epu8);

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(unsafe { _mm512_set1_epi8(value as i8) })
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)) })
    }
}

impl Bytes for Avx512 {
    type Pairs = Avx512Pairs;

    instructions!(sub: _mm512_sub_epi8, and: _mm512_and_si512, or: _mm512_or_si512);

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)) })
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> Self {
        let table = table.as_ptr().cast();
        Self(unsafe { _mm512_permutexvar_epi8(self.0, _mm512_zextsi256_si512(_mm256_loadu_si256(table))) })
    }
}

#[derive(Clone, Copy)]
struct Avx512Pairs(__m512i);

impl Lanes for Avx512Pairs {
    const LANE_BYTES: usize = 2;

    avx512_rows!();
    instructions!(add: _mm512_add_epi16, min: _mm512_min_epu16, max: _mm512_max_epu16);

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(unsafe { _mm512_set1_epi16(value as i16) })
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(unsafe { _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)) })
    }
}
