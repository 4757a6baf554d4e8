//! Nodes, leaves, and the results that nodes remember. All fields are atomic, so that threads can share them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use zerocopy::{FromBytes, IntoBytes, KnownLayout};

use crate::pattern::{Level, Tile};

/// A node, a leaf, or the empty square of any level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Says for which level and for how many generations a remembered result is valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(u32);

impl Tag {
    const UNKNOWN: Self = Self(0);
    /// Some thread has begun to compute the result.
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

/// An entry of an `InternTable`: a key of `N` words, followed by any remembered results.
pub(super) trait Item<const N: usize>: FromBytes + IntoBytes + KnownLayout + Sync {
    fn words(&self) -> &[AtomicU64; N];

    /// The item's remembered results. A leaf has none.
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
    /// The result after the full 2^(n-2) generations, for a node of level n, and the latest result for fewer
    /// generations.
    pub memos: [Memo; 2],
}

impl Node {
    /// Packs four children into a key. It uses shifts, since reading four `u32`s from memory as two `u64`s stalls the
    /// processor.
    #[inline(always)]
    pub fn key_of([nw, ne, sw, se]: Quarters) -> [u64; 2] {
        let pair = |west: NodeId, east: NodeId| u64::from(west.0) | u64::from(east.0) << 32;
        [pair(nw, ne), pair(sw, se)]
    }

    #[inline(always)]
    pub fn quarters(&self) -> Quarters {
        let [north, south] = self.key();
        [NodeId(north as u32), NodeId((north >> 32) as u32), NodeId(south as u32), NodeId((south >> 32) as u32)]
    }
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
