//! Large zeroed arrays on huge pages, which spare the search most page faults and TLB misses.

use super::row::Row;
use memmap2::MmapMut;
use std::{
    io,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    slice,
    sync::atomic::AtomicU64,
};

/// # Safety
/// All zeros must be a valid value, which needs no drop and no alignment beyond a page.
pub unsafe trait Zeroed {}

// SAFETY: both are plain integers, aligned to at most 64 bytes.
unsafe impl Zeroed for Row {}
unsafe impl<const N: usize> Zeroed for [AtomicU64; N] {}

pub struct Pages<T> {
    /// Keeps `start` valid.
    _map: MmapMut,
    start: *mut T,
    len: usize,
    owns: PhantomData<T>,
}

// SAFETY: `Pages` owns its elements as a `Vec` does.
unsafe impl<T: Send> Send for Pages<T> {}
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T> Pages<T> {
    pub fn new(len: usize) -> io::Result<Pages<T>>
    where
        T: Zeroed,
    {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let mut map = MmapMut::map_anon(bytes.max(1))?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Pages { start: map.as_mut_ptr().cast(), _map: map, len, owns: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned, holds `len` elements that began as zeros, and lives as long as `self`.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

/// Starts to bring `value` into the processor's cache.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
