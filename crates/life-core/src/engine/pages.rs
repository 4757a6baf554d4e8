//! Large arrays taken straight from the operating system.

use std::marker::PhantomData;

use memmap2::{MmapMut, MmapOptions};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::OutOfMemory;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array that occupies memory only where it has been written, so it can be reserved at its largest size and
/// never has to move. It uses huge pages, which spare the engines most page faults and address translations.
pub(super) struct Pages<T> {
    map: MmapMut,
    len: usize,
    item: PhantomData<T>,
}

impl<T> Pages<T> {
    pub fn len(&self) -> usize {
        self.len
    }
}

impl<T: FromBytes + IntoBytes + KnownLayout> Pages<T> {
    /// For an array that is used all over.
    pub fn exactly(len: usize) -> Result<Self, OutOfMemory> {
        Self::map(len, 0)
    }

    /// For an array that fills from the front. It is shorter than `len` if the system will not grant that much.
    pub fn up_to(mut len: usize) -> Result<Self, OutOfMemory> {
        loop {
            match Self::map(len, HUGE_PAGE) {
                Err(_) if len * size_of::<T>() > HUGE_PAGE => len /= 4,
                outcome => return outcome,
            }
        }
    }

    /// The first `small` bytes stay in small pages, so that a small pattern stays small.
    fn map(len: usize, small: usize) -> Result<Self, OutOfMemory> {
        let bytes = (len * size_of::<T>()).max(1);
        // The system aligns only whole numbers of huge pages.
        let bytes = if bytes > HUGE_PAGE { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let map = MmapOptions::new().len(bytes).no_reserve_swap().map_anon().map_err(|_| OutOfMemory)?;
        if bytes > small {
            // Only a hint: without it everything is merely slower.
            #[cfg(target_os = "linux")]
            map.advise_range(memmap2::Advice::HugePage, small, bytes - small).ok();
        }
        Ok(Self { map, len, item: PhantomData })
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut [T] {
        <[T]>::mut_from_prefix_with_elems(&mut self.map, self.len)
            .map_err(drop)
            .expect("pages are aligned and long enough")
            .0
    }

    #[inline]
    pub fn items(&self) -> &[T]
    where
        T: Immutable,
    {
        <[T]>::ref_from_prefix_with_elems(&self.map, self.len)
            .map_err(drop)
            .expect("pages are aligned and long enough")
            .0
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_line(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
);

/// Starts fetching an item into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        for line in (0..size_of::<T>()).step_by(64) {
            prefetch_line(sse2, items.as_ptr().wrapping_add(index).cast::<i8>().wrapping_add(line));
        }
    }
}
