//! Arrays mapped directly from the operating system. They start small and grow, since Windows commits every mapped byte
//! and `ulimit -v` counts every mapped byte.

use std::marker::PhantomData;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use self::memory::{Map, map};
use crate::engine::OutOfMemory;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array that occupies memory only where it has been written. A large one uses huge pages, which spare the
/// engines most page faults and address translations.
pub(in crate::engine) struct Pages<T> {
    map: Map,
    len: usize,
    item: PhantomData<T>,
}

impl<T> Pages<T> {
    /// The greatest length at which an array does not use huge pages. Up to this length, a small pattern takes little
    /// memory.
    pub const SMALL_LEN: usize = HUGE_PAGE / size_of::<T>();

    pub fn len(&self) -> usize {
        self.len
    }
}

impl<T: FromBytes + IntoBytes + KnownLayout> Pages<T> {
    pub fn new(len: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { map: map(Self::bytes_for(len)?)?, len, item: PhantomData })
    }

    /// Has the system provide a small array's memory now. Otherwise a page that is read before it is written takes two
    /// page faults, and the second one interrupts every other thread.
    pub fn populated(self) -> Self {
        #[cfg(target_os = "linux")]
        if self.len <= Self::SMALL_LEN {
            // Only a hint: without it everything is merely slower.
            self.map.advise(memmap2::Advice::PopulateWrite).ok();
        }
        self
    }

    fn bytes_for(len: usize) -> Result<usize, OutOfMemory> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?.max(1);
        // The system aligns a mapping to huge pages only if its size is a whole number of them.
        if bytes > HUGE_PAGE { bytes.checked_next_multiple_of(HUGE_PAGE).ok_or(OutOfMemory) } else { Ok(bytes) }
    }

    /// Resizes the array to `len` items and keeps the first `kept`. The other items become zeros, and their memory is
    /// returned to the system.
    ///
    /// After a failure the kept items are still there, but the array may be shorter than it was.
    pub fn resize(&mut self, len: usize, kept: usize) -> Result<(), OutOfMemory> {
        let bytes = Self::bytes_for(len)?;
        let kept_bytes = kept * size_of::<T>();
        #[cfg(target_os = "linux")]
        if self.map.len().min(bytes) > HUGE_PAGE {
            let kept_pages = kept_bytes.max(1).next_multiple_of(HUGE_PAGE);
            self.map[kept_bytes..kept_pages].fill(0);
            remap(&mut self.map, kept_pages)?;
            self.len = self.len.min(kept_pages / size_of::<T>());
            remap(&mut self.map, bytes)?;
            self.len = len;
            return Ok(());
        }
        let mut fresh = map(bytes)?;
        fresh[..kept_bytes].copy_from_slice(&self.map[..kept_bytes]);
        self.map = fresh;
        self.len = len;
        Ok(())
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

#[cfg(not(target_family = "wasm"))]
mod memory {
    pub(super) use memmap2::MmapMut as Map;

    use super::OutOfMemory;

    pub(super) fn map(bytes: usize) -> Result<Map, OutOfMemory> {
        let map = memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().map_err(|_| OutOfMemory)?;
        #[cfg(target_os = "linux")]
        if bytes > super::HUGE_PAGE {
            // Only a hint: without it everything is merely slower.
            map.advise(memmap2::Advice::HugePage).ok();
        }
        Ok(map)
    }
}

/// A browser has no memory mapping, so there the arrays come from the heap.
#[cfg(target_family = "wasm")]
mod memory {
    use zerocopy::{FromZeros, IntoBytes};

    use super::OutOfMemory;

    pub(super) struct Map(Box<[u128]>);

    pub(super) fn map(bytes: usize) -> Result<Map, OutOfMemory> {
        <[u128]>::new_box_zeroed_with_elems(bytes.div_ceil(size_of::<u128>())).map(Map).map_err(|_| OutOfMemory)
    }

    impl std::ops::Deref for Map {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            self.0.as_bytes()
        }
    }

    impl std::ops::DerefMut for Map {
        fn deref_mut(&mut self) -> &mut [u8] {
            self.0.as_mut_bytes()
        }
    }
}

/// Resizes a mapping by moving its pages, since copying would need the old and the new mapping at once.
/// `docs/performance.md` gives the measured gain.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn remap(map: &mut Map, bytes: usize) -> Result<(), OutOfMemory> {
    // SAFETY: The danger is a mapping that reaches past the end of its file, and this one has no file. No reference
    // into it outlives the move, since it is borrowed mutably.
    unsafe { map.remap(bytes, memmap2::RemapOptions::new().may_move(true)) }.map_err(|_| OutOfMemory)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_keeps_what_it_is_told_to_and_zeroes_the_rest() {
        let large = Pages::<u64>::SMALL_LEN;
        let mut pages = Pages::<u64>::new(10).unwrap();
        for (len, kept) in [(100, 7), (3 * large, 100), (5 * large, 2 * large + 1), (5 * large, 9), (50, 20)] {
            pages.items_mut().fill(1);
            pages.resize(len, kept).unwrap();
            let (front, back) = pages.items().split_at(kept);
            assert_eq!(pages.len(), len);
            assert!(front.iter().all(|&item| item == 1) && back.iter().all(|&item| item == 0), "{len}, {kept}");
        }
    }
}
