//! The nodes and leaves, each stored once, in tables that threads add to without locks.
//!
//! Items sit in an arena in the order they were made, which is close to the order they are used in. An open-addressed
//! index finds them. A slot of an index with 2^n slots holds an item's number in its low n bits and more of its hash
//! in the rest, so a lookup hardly ever reads an item that it does not want.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use rayon::prelude::*;
use zerocopy::{FromBytes, IntoBytes, KnownLayout, transmute};

use crate::engine::pages::{Pages, prefetch};
use crate::engine::{OutOfMemory, threads};
use crate::pattern::{Level, Tile, inner_square};

/// A node, a leaf, or the empty square of any level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromBytes, IntoBytes)]
#[repr(transparent)]
pub(super) struct NodeId(u32);

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [NodeId; 4];

impl NodeId {
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(index: usize, is_leaf: bool) -> Self {
        Self(index as u32 | if is_leaf && index != 0 { Self::LEAF } else { 0 })
    }

    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// Says for which level and span a remembered result holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(u32);

impl Tag {
    const UNKNOWN: Self = Self(0);
    /// Some thread has begun on the result.
    pub const BUSY: Self = Self(1);
    const NUMBERED: u32 = 1 << 31;

    pub fn full(level: Level) -> Self {
        Self(level)
    }

    pub fn numbered(number: u32) -> Self {
        Self(number | Self::NUMBERED)
    }

    pub fn has_result(self) -> bool {
        self != Self::UNKNOWN && self != Self::BUSY
    }
}

/// A remembered result with its tag.
#[derive(FromBytes, IntoBytes, KnownLayout)]
#[repr(transparent)]
pub(super) struct Memo(AtomicU64);

impl Memo {
    #[inline(always)]
    pub fn get(&self) -> (Tag, NodeId) {
        let bits = self.0.load(Acquire);
        (Tag((bits >> 32) as u32), NodeId(bits as u32))
    }

    #[inline(always)]
    pub fn set(&self, tag: Tag, result: NodeId) {
        self.0.store(u64::from(tag.0) << 32 | u64::from(result.0), Release);
    }
}

/// Why a step stopped short.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// An index must grow, or garbage be collected.
    Full,
    Interrupted,
}

/// What a table stores: `N` words that identify it, and perhaps more.
pub(super) trait Item<const N: usize>: FromBytes + IntoBytes + KnownLayout + Sync {
    fn words(&self) -> &[AtomicU64; N];

    /// Whatever follows the identifying words.
    fn memos(&self) -> &[Memo];

    #[inline(always)]
    fn key(&self) -> [u64; N] {
        std::array::from_fn(|word| self.words()[word].load(Relaxed))
    }

    #[inline(always)]
    fn write(&self, key: &[u64; N]) {
        self.words().iter().zip(key).for_each(|(word, &value)| word.store(value, Relaxed));
        self.memos().iter().for_each(|memo| memo.0.store(0, Relaxed));
    }
}

#[derive(FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
pub(super) struct Node {
    children: [AtomicU64; 2],
    /// The full-speed result, and the latest slower one.
    pub memos: [Memo; 2],
}

#[derive(FromBytes, IntoBytes, KnownLayout)]
#[repr(C)]
pub(super) struct Leaf([AtomicU64; 16]);

const _: () = assert!(size_of::<Node>() == 32 && size_of::<Leaf>() == size_of::<Tile>());

impl Item<2> for Node {
    #[inline(always)]
    fn words(&self) -> &[AtomicU64; 2] {
        &self.children
    }

    #[inline(always)]
    fn memos(&self) -> &[Memo] {
        &self.memos
    }
}

impl Item<16> for Leaf {
    #[inline(always)]
    fn words(&self) -> &[AtomicU64; 16] {
        &self.0
    }

    #[inline(always)]
    fn memos(&self) -> &[Memo] {
        &[]
    }
}

#[inline(always)]
fn hash<const N: usize>(key: &[u64; N]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let salt = |word: usize| ODD.wrapping_mul(2 * word as u64 + 1).rotate_left(23);
    let sum = (0..N / 2).fold(0u64, |sum, pair| {
        sum.wrapping_add(fold(key[2 * pair] ^ salt(2 * pair), key[2 * pair + 1] ^ salt(2 * pair + 1)))
    });
    (sum.wrapping_mul(ODD) >> 32) as u32
}

/// An arena with its index. Item 0 is all zeros and stands for the empty square; other such items are unused.
pub(super) struct Table<T> {
    pub items: Pages<T>,
    index: Pages<AtomicU32>,
    pub used: AtomicUsize,
}

impl<T> Table<T> {
    const MIN_SLOTS: usize = if cfg!(test) { 1 << 8 } else { 1 << 13 };
    const MAX_SLOTS: usize = 1 << 31;
    /// Up to here an index is cheap enough to grow fourfold.
    const SMALL_SLOTS: usize = 1 << 21;

    fn new<const N: usize>(max_bytes: usize) -> Result<Self, OutOfMemory>
    where
        T: Item<N>,
    {
        let items = Pages::up_to((max_bytes / size_of::<T>()).clamp(1, Self::MAX_SLOTS / 2))?;
        Ok(Self { items, index: Pages::exactly(Self::MIN_SLOTS)?, used: AtomicUsize::new(1) })
    }

    pub fn len(&self) -> usize {
        self.used.load(Relaxed)
    }

    fn index_bytes(&self) -> usize {
        self.index.len() * size_of::<AtomicU32>()
    }

    /// The number of slots that the index should have now.
    fn slots_wanted(&self) -> usize {
        let slots = self.index.len();
        match slots {
            _ if self.len() + 2 * CHUNK < slots / 2 => slots,
            ..Self::SMALL_SLOTS => 4 * slots,
            _ => (2 * slots).min(Self::MAX_SLOTS),
        }
    }

    /// Empties the index, at a new size if there is room for that, and enters every item.
    pub fn reindex<const N: usize>(&mut self, slots: usize, threads: usize) -> bool
    where
        T: Item<N>,
    {
        const BATCH: usize = 32;
        let resized = Pages::exactly(slots).map(|index| self.index = index).is_ok();
        if !resized {
            self.index.items_mut().iter_mut().for_each(|slot| *slot.get_mut() = 0);
        }
        let (count, view) = (self.len(), self.view());
        let enter = |batch: usize| {
            let numbers = batch * BATCH..count.min((batch + 1) * BATCH);
            let mut hashes = [None; BATCH];
            for (hash, number) in hashes.iter_mut().zip(numbers.clone()) {
                let key = view.items[number].key();
                *hash = (key != [0; N]).then(|| view.announce(&key));
            }
            for (hash, number) in hashes.into_iter().zip(numbers).filter_map(|(hash, number)| Some((hash?, number))) {
                let (mut at, entry) = (view.home(hash), view.check_bits(hash) | number as u32);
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
        self.items.len().min(self.index.len() / 2)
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

    /// Hashes a key and starts fetching its slot.
    #[inline(always)]
    fn announce<const N: usize>(&self, key: &[u64; N]) -> u32 {
        let hash = hash(key);
        prefetch(self.index, self.home(hash));
        hash
    }

    fn bytes_used(&self) -> usize {
        self.used.load(Relaxed) * size_of::<T>()
    }

    /// The number of the item with a key, which is added if it is new. `spare` holds numbers that only this thread has.
    #[inline(always)]
    fn intern<const N: usize>(
        &self,
        key: &[u64; N],
        hash: u32,
        spare: &mut Range<usize>,
        has_room: impl Fn() -> bool,
    ) -> Result<usize, Halt>
    where
        T: Item<N>,
    {
        let (mut at, check_bits) = (self.home(hash), self.check_bits(hash));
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
        let capacity = self.items.len().min(self.index.len() / 2);
        let take = |used: usize| Some(used + CHUNK).filter(|&end| has_room && end <= capacity);
        self.used.fetch_update(Relaxed, Relaxed, take).map(|start| start..start + CHUNK).map_err(|_| Halt::Full)
    }

    /// Gives back unused numbers, or leaves them as zeros where another thread has taken later ones.
    fn release<const N: usize>(&self, spare: &Range<usize>)
    where
        T: Item<N>,
    {
        if !spare.is_empty() {
            // Only the first can have been written, by losing a race.
            self.items[spare.start].write(&[0; N]);
            self.used.compare_exchange(spare.end, spare.start, Relaxed, Relaxed).ok();
        }
    }
}

/// How many items a thread takes from an arena at once.
const CHUNK: usize = if cfg!(test) { 8 } else { 256 };

pub(super) struct Store {
    pub nodes: Table<Node>,
    pub leaves: Table<Leaf>,
    /// The most that arenas and indexes may take together. The rest of the limit is for copying during collection.
    pub budget: usize,
}

impl Store {
    pub fn new(max_bytes: usize) -> Result<Self, OutOfMemory> {
        let budget = max_bytes / 5 * 4;
        Ok(Self { nodes: Table::new(budget)?, leaves: Table::new(budget)?, budget })
    }

    pub fn index_bytes(&self) -> usize {
        self.nodes.index_bytes() + self.leaves.index_bytes()
    }

    pub fn bytes(&self) -> usize {
        self.index_bytes() + self.nodes.len() * size_of::<Node>() + self.leaves.len() * size_of::<Leaf>()
    }

    /// Enlarges an index that is full. False if none is, or the budget does not allow it.
    pub fn grow(&mut self, threads: usize) -> bool {
        let room = self.budget.saturating_sub(self.bytes()) / size_of::<AtomicU32>() / 2;
        let affordable = |slots: usize, wanted: usize| {
            [wanted, wanted / 2].into_iter().find(|&new| new > slots && new - slots < room)
        };
        if let Some(slots) = affordable(self.nodes.slots(), self.nodes.slots_wanted()) {
            self.nodes.reindex(slots, threads)
        } else {
            affordable(self.leaves.slots(), self.leaves.slots_wanted())
                .is_some_and(|slots| self.leaves.reindex(slots, threads))
        }
    }

    pub fn tables(&mut self) -> Tables<'_> {
        let arena_budget = self.budget.saturating_sub(self.index_bytes());
        Tables { nodes: self.nodes.view(), leaves: self.leaves.view(), arena_budget }
    }
}

/// The store as threads share it.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    nodes: View<'a, Node>,
    leaves: View<'a, Leaf>,
    arena_budget: usize,
}

impl<'a> Tables<'a> {
    pub fn heap(self) -> Heap<'a> {
        Heap { tables: self, spare_nodes: 0..0, spare_leaves: 0..0 }
    }

    fn has_room(&self) -> bool {
        self.nodes.bytes_used() + self.leaves.bytes_used() < self.arena_budget
    }
}

/// One thread's access to the store.
pub(super) struct Heap<'a> {
    tables: Tables<'a>,
    spare_nodes: Range<usize>,
    spare_leaves: Range<usize>,
}

/// A tile whose slot in the index is being fetched.
#[derive(Clone, Copy)]
pub(super) struct Announced(u32);

impl<'a> Heap<'a> {
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &'a Node {
        &self.tables.nodes.items[id.0 as usize]
    }

    #[inline(always)]
    pub fn children(&self, id: NodeId) -> Quarters {
        transmute!(self.node(id).key())
    }

    #[inline(always)]
    pub fn tile(&self, id: NodeId) -> Tile {
        transmute!(self.tables.leaves.items[id.index()].key())
    }

    #[inline(always)]
    pub fn prefetch_children(&self, id: NodeId, are_leaves: bool) {
        for child in self.children(id) {
            if are_leaves {
                prefetch(self.tables.leaves.items, child.index())
            } else {
                prefetch(self.tables.nodes.items, child.index())
            }
        }
    }

    /// Finds or makes several nodes, so that their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, quarters: [Quarters; N]) -> Result<[NodeId; N], Halt> {
        let Self { tables, spare_nodes, .. } = self;
        let nodes = tables.nodes;
        let (mut keys, mut hashes, mut ids) = ([[0u64; 2]; N], [0; N], [NodeId::EMPTY; N]);
        for at in 0..N {
            keys[at] = transmute!(quarters[at]);
            hashes[at] = nodes.announce(&keys[at]);
        }
        if N > 1 {
            for hash in hashes {
                prefetch(nodes.items, nodes.index[nodes.home(hash)].load(Relaxed) as usize & nodes.mask());
            }
        }
        for at in 0..N {
            if keys[at][0] | keys[at][1] != 0 {
                ids[at] = NodeId(nodes.intern(&keys[at], hashes[at], spare_nodes, || tables.has_room())? as u32);
            }
        }
        Ok(ids)
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Result<NodeId, Halt> {
        Ok(self.join_all([quarters])?[0])
    }

    /// The first half of [`leaf`](Self::leaf).
    #[inline(always)]
    pub fn announce(&self, tile: &Tile) -> Announced {
        Announced(self.tables.leaves.announce::<16>(&transmute!(*tile)))
    }

    #[inline(always)]
    pub fn announced_leaf(&mut self, tile: &Tile, Announced(hash): Announced) -> Result<NodeId, Halt> {
        if tile.is_empty() {
            return Ok(NodeId::EMPTY);
        }
        let Self { tables, spare_leaves, .. } = self;
        Ok(NodeId::new(tables.leaves.intern(&transmute!(*tile), hash, spare_leaves, || tables.has_room())?, true))
    }

    pub fn leaf(&mut self, tile: &Tile) -> Result<NodeId, Halt> {
        self.announced_leaf(tile, self.announce(tile))
    }

    /// The square of the same level in the middle of four nodes.
    pub fn centre(&mut self, quarters: Quarters) -> Result<NodeId, Halt> {
        self.join(inner_square(1, 1, |outer, inner| self.children(quarters[outer])[inner]))
    }

    /// Whether all of a node's cells are in its central half.
    pub fn has_empty_rim(&self, id: NodeId) -> bool {
        let is_rim = |outer: usize, inner: usize| outer + inner != 3;
        self.children(id).into_iter().enumerate().all(|(outer, quarter)| {
            self.children(quarter)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| id == NodeId::EMPTY || !is_rim(outer, inner))
        })
    }

    /// The square of twice the side with a node in its middle.
    pub fn surround(&mut self, id: NodeId) -> Result<NodeId, Halt> {
        let (children, mut quarters) = (self.children(id), [[NodeId::EMPTY; 4]; 4]);
        (0..4).for_each(|outer| quarters[outer][3 - outer] = children[outer]);
        let quarters = self.join_all(quarters)?;
        self.join(quarters)
    }
}

impl Drop for Heap<'_> {
    fn drop(&mut self) {
        self.tables.nodes.release(&self.spare_nodes);
        self.tables.leaves.release(&self.spare_leaves);
    }
}
