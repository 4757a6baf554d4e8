//! A table that stores each item once, and that threads add to without locks.
//!
//! Items sit in an arena in the order they were made, which is close to the order they are used in. An open-addressed
//! index finds them. A slot of an index with 2^n slots holds an item's number in its low n bits and more of its hash
//! in the rest, so a lookup hardly ever reads an item that it does not want.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use rayon::prelude::*;

use super::Halt;
use super::node::Item;
use crate::engine::OutOfMemory;
use crate::engine::system::pages::Pages;
use crate::engine::system::prefetch::prefetch;
use crate::engine::system::threads;

#[inline(always)]
fn hash<const N: usize>(key: &[u64; N]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |a: u64, b: u64| {
        // WebAssembly has no wide multiplication.
        if cfg!(target_family = "wasm") {
            let halves = |word: u64| (word >> 32) * (word & 0xffff_ffff);
            return halves(a).wrapping_add(halves(b));
        }
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let salt = |word: usize| ODD.wrapping_mul(2 * word as u64 + 1).rotate_left(23);
    let sum = (0..N / 2).fold(0u64, |sum, pair| {
        sum.wrapping_add(fold(key[2 * pair] ^ salt(2 * pair), key[2 * pair + 1] ^ salt(2 * pair + 1)))
    });
    (sum.wrapping_mul(ODD) >> 32) as u32
}

/// How many items an index of `slots` slots may hold. Probing stays within a cache line or two, so an index can be
/// rather full.
fn room_in(slots: usize) -> usize {
    slots / 4 * 3
}

/// An arena with its index. Item 0 is all zeros and stands for the empty square; any other all-zero item is unused.
pub(super) struct InternTable<T> {
    pub items: Pages<T>,
    index: Pages<AtomicU32>,
    pub used: AtomicUsize,
    /// The arena grows with the index, up to this many items.
    max_len: usize,
}

impl<T> InternTable<T> {
    const MIN_SLOTS: usize = if cfg!(test) { 1 << 8 } else { 1 << 13 };
    const MAX_SLOTS: usize = 1 << 31;
    /// An index with fewer slots than this is cheap, so it grows fourfold instead of twofold.
    const SMALL_SLOTS: usize = 1 << 21;

    pub fn new<const N: usize>(max_bytes: usize) -> Result<Self, OutOfMemory>
    where
        T: Item<N>,
    {
        let max_len = (max_bytes / size_of::<T>()).max(1);
        let items = Pages::new(room_in(Self::MIN_SLOTS).min(max_len))?;
        Ok(Self { items, index: Pages::new(Self::MIN_SLOTS)?, used: AtomicUsize::new(1), max_len })
    }

    pub fn len(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn index_bytes(&self) -> usize {
        self.index.len() * size_of::<AtomicU32>()
    }

    /// The number of slots that the index should have now.
    pub fn slots_wanted(&self) -> usize {
        let slots = self.index.len();
        match slots {
            _ if self.len() + 2 * CHUNK < room_in(slots) => slots,
            ..Self::SMALL_SLOTS => 4 * slots,
            _ => (2 * slots).min(Self::MAX_SLOTS),
        }
    }

    /// Enlarges the index to `slots` slots, and the arena to match. Returns false if an allocation fails.
    pub fn grow<const N: usize>(&mut self, slots: usize, threads: usize) -> bool
    where
        T: Item<N>,
    {
        let kept = self.len();
        self.items.resize(room_in(slots).min(self.max_len), kept).is_ok() && self.reindex(slots, threads)
    }

    /// Rebuilds the hash index with `slots` slots. If that allocation fails, rebuilds it at its old size and returns
    /// false.
    pub fn reindex<const N: usize>(&mut self, slots: usize, threads: usize) -> bool
    where
        T: Item<N>,
    {
        const BATCH: usize = 32;
        let fresh = Pages::new(slots).map(Pages::populated);
        let resized = fresh.is_ok();
        match fresh {
            Ok(index) => self.index = index,
            Err(OutOfMemory) => self.index.items_mut().iter_mut().for_each(|slot| *slot.get_mut() = 0),
        }
        let count = self.len();
        let view = self.view();
        let enter = |batch: usize| {
            let numbers = batch * BATCH..count.min((batch + 1) * BATCH);
            let mut hashes = [None; BATCH];
            for (hash, number) in hashes.iter_mut().zip(numbers.clone()) {
                let key = view.items[number].key();
                *hash = (key != [0; N]).then(|| view.prefetch_slot(&key));
            }
            for (hash, number) in hashes.into_iter().zip(numbers).filter_map(|(hash, number)| Some((hash?, number))) {
                let mut at = view.home(hash);
                let entry = view.check_bits(hash) | number as u32;
                while view.index[at].load(Relaxed) != 0
                    || view.index[at].compare_exchange(0, entry, Relaxed, Relaxed).is_err()
                {
                    at = (at + 1) & view.mask();
                }
            }
        };
        match threads::pool(if count > 1 << 14 { threads } else { 1 }) {
            Some(pool) => pool.install(|| (0..count.div_ceil(BATCH)).into_par_iter().with_min_len(64).for_each(enter)),
            None => (0..count.div_ceil(BATCH)).for_each(enter),
        }
        resized
    }

    pub fn slots(&self) -> usize {
        self.index.len()
    }

    /// How many items fit before the index must grow.
    pub fn capacity(&self) -> usize {
        self.items.len().min(room_in(self.index.len()))
    }

    pub fn view<const N: usize>(&mut self) -> View<'_, T>
    where
        T: Item<N>,
    {
        let bits = self.index.len().ilog2();
        View { items: self.items.items_mut(), index: self.index.items_mut(), used: &self.used, bits }
    }
}

/// A table as threads share it.
pub(super) struct View<'a, T> {
    pub items: &'a [T],
    index: &'a [AtomicU32],
    used: &'a AtomicUsize,
    /// The index has 2^`bits` slots.
    bits: u32,
}

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for View<'_, T> {}

impl<T> View<'_, T> {
    #[inline(always)]
    fn mask(&self) -> usize {
        self.index.len() - 1
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash >> (32 - self.bits)) as usize
    }

    #[inline(always)]
    fn check_bits(&self, hash: u32) -> u32 {
        hash << self.bits
    }

    /// Whether the items take far more memory than a processor's caches have.
    #[inline(always)]
    pub fn exceeds_the_caches(&self) -> bool {
        self.bits > if cfg!(test) { 10 } else { 22 }
    }

    /// Returns a key's hash, and starts fetching its slot into the cache.
    #[inline(always)]
    pub fn prefetch_slot<const N: usize>(&self, key: &[u64; N]) -> u32 {
        let hash = hash(key);
        prefetch(self.index, self.home(hash));
        hash
    }

    /// Prefetches the item that most likely matches `hash`. Call it once the prefetch of the hash's slot has had time
    /// to finish.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u32) {
        let mut at = self.home(hash);
        let check_bits = self.check_bits(hash);
        loop {
            let entry = self.index[at].load(Relaxed);
            if entry == 0 || (entry ^ check_bits) as usize <= self.mask() {
                return prefetch(self.items, entry as usize & self.mask());
            }
            at = (at + 1) & self.mask();
        }
    }

    pub fn bytes_used(&self) -> usize {
        self.used.load(Relaxed) * size_of::<T>()
    }

    /// Returns the number of the item with `key`, and adds the item if it is new. `spare` holds unused item numbers
    /// that are reserved for this thread.
    #[inline(always)]
    pub fn intern<const N: usize>(
        &self,
        key: &[u64; N],
        hash: u32,
        spare: &mut Range<usize>,
        has_room: impl Fn() -> bool,
    ) -> Result<usize, Halt>
    where
        T: Item<N>,
    {
        let mut at = self.home(hash);
        let check_bits = self.check_bits(hash);
        loop {
            let slot = &self.index[at];
            let mut entry = slot.load(Acquire);
            if entry == 0 {
                if spare.start == spare.end {
                    *spare = self.take_chunk(has_room())?;
                }
                self.items[spare.start].write(key);
                match slot.compare_exchange(0, check_bits | spare.start as u32, Release, Acquire) {
                    Ok(_) => {
                        spare.start += 1;
                        prefetch(self.items, spare.start + 4);
                        return Ok(spare.start - 1);
                    }
                    Err(rival) => entry = rival,
                }
            }
            let number = (entry ^ check_bits) as usize;
            if number <= self.mask() {
                let words = self.items[number].words().iter().zip(key);
                if words.fold(0, |difference, (word, key)| difference | word.load(Relaxed) ^ key) == 0 {
                    return Ok(number);
                }
            }
            at = (at + 1) & self.mask();
        }
    }

    #[cold]
    fn take_chunk(&self, has_room: bool) -> Result<Range<usize>, Halt> {
        let capacity = self.items.len().min(room_in(self.index.len()));
        let take = |used: usize| Some(used + CHUNK).filter(|&end| has_room && end <= capacity);
        self.used.fetch_update(Relaxed, Relaxed, take).map(|start| start..start + CHUNK).map_err(|_| Halt::Full)
    }

    /// Returns a thread's unused item numbers to the arena. If another thread has reserved later numbers since, the
    /// items are left as unused zeros instead.
    pub fn release<const N: usize>(&self, spare: &Range<usize>)
    where
        T: Item<N>,
    {
        if !spare.is_empty() {
            // Only the first spare item can have been written, by an `intern` that lost the race for a slot.
            self.items[spare.start].write(&[0; N]);
            self.used.compare_exchange(spare.end, spare.start, Relaxed, Relaxed).ok();
        }
    }
}

/// How many items a thread takes from an arena at once.
const CHUNK: usize = if cfg!(test) { 8 } else { 256 };
