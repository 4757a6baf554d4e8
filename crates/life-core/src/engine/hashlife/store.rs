//! The tables of nodes and leaves under one memory budget, and the handle through which a thread reads and adds
//! squares.

use std::ops::Range;

use zerocopy::transmute;

use super::Halt;
use super::node::{Item, Leaf, Node, NodeId, Quarters};
use super::table::{InternTable, View};
use crate::engine::OutOfMemory;
use crate::engine::system::prefetch::prefetch;
use crate::pattern::{Tile, inner_square};

pub(super) struct Store {
    pub nodes: InternTable<Node>,
    pub leaves: InternTable<Leaf>,
    /// The most bytes that arenas and indexes may take together. The rest of the memory limit is for garbage
    /// collection's marks and for exporting.
    pub budget: usize,
}

impl Store {
    pub fn budget_for(max_bytes: usize) -> usize {
        max_bytes / 5 * 4
    }

    pub fn new(max_bytes: usize) -> Result<Self, OutOfMemory> {
        let budget = Self::budget_for(max_bytes);
        Ok(Self { nodes: InternTable::new(budget)?, leaves: InternTable::new(budget)?, budget })
    }

    pub fn index_bytes(&self) -> usize {
        self.nodes.index_bytes() + self.leaves.index_bytes()
    }

    pub fn bytes(&self) -> usize {
        self.index_bytes() + self.nodes.len() * size_of::<Node>() + self.leaves.len() * size_of::<Leaf>()
    }

    /// Enlarges an index that is full, and returns true. Returns false if no index is full, or if there is no memory
    /// for a larger one.
    pub fn grow(&mut self, threads: usize) -> bool {
        let room = self.budget.saturating_sub(self.bytes()) / size_of::<u32>() / 2;
        let affordable = |slots: usize, wanted: usize| {
            [wanted, wanted / 2].into_iter().find(|&new| new > slots && new - slots < room)
        };
        if let Some(slots) = affordable(self.nodes.slots(), self.nodes.slots_wanted()) {
            self.nodes.grow(slots, threads)
        } else {
            affordable(self.leaves.slots(), self.leaves.slots_wanted())
                .is_some_and(|slots| self.leaves.grow(slots, threads))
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

/// The hash of a tile whose slot in the index is being prefetched.
#[derive(Clone, Copy)]
pub(super) struct Prefetched(u32);

impl<'a> Heap<'a> {
    #[inline(always)]
    pub fn node(&self, id: NodeId) -> &'a Node {
        &self.tables.nodes.items[id.index()]
    }

    #[inline(always)]
    pub fn children(&self, id: NodeId) -> Quarters {
        self.node(id).quarters()
    }

    /// The four calls are written out, because `map` is not inlined here.
    #[inline(always)]
    pub fn children_of_each(&self, [nw, ne, sw, se]: Quarters) -> [Quarters; 4] {
        [self.children(nw), self.children(ne), self.children(sw), self.children(se)]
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

    /// Whether the nodes far exceed the processor's caches, so that it pays to prefetch more than a slot of the index.
    #[inline(always)]
    pub fn exceeds_the_caches(&self) -> bool {
        self.tables.nodes.exceeds_the_caches()
    }

    /// Prefetches the index slot that `join` will read for these quarters.
    #[inline(always)]
    pub fn prefetch_join(&self, quarters: Quarters) {
        self.tables.nodes.prefetch_slot(&Node::key_of(quarters));
    }

    /// Finds or makes the node for each group of quarters. Doing several at once lets their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, quarters: [Quarters; N]) -> Result<[NodeId; N], Halt> {
        let Self { tables, spare_nodes, .. } = self;
        let nodes = tables.nodes;
        let mut keys = [[0u64; 2]; N];
        let mut hashes = [0; N];
        let mut ids = [NodeId::EMPTY; N];
        for at in 0..N {
            keys[at] = Node::key_of(quarters[at]);
            hashes[at] = nodes.prefetch_slot(&keys[at]);
        }
        if N > 1 && nodes.exceeds_the_caches() {
            for hash in hashes {
                nodes.prefetch_match(hash);
            }
        }
        for at in 0..N {
            if keys[at][0] | keys[at][1] != 0 {
                ids[at] = NodeId::new(nodes.intern(&keys[at], hashes[at], spare_nodes, || tables.has_room())?, false);
            }
        }
        Ok(ids)
    }

    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters) -> Result<NodeId, Halt> {
        Ok(self.join_all([quarters])?[0])
    }

    /// The first half of [`leaf`](Self::leaf): hashes the tile and prefetches its slot. `prefetched_leaf` does the
    /// rest.
    #[inline(always)]
    pub fn prefetch_leaf(&self, tile: &Tile) -> Prefetched {
        Prefetched(self.tables.leaves.prefetch_slot::<16>(&transmute!(*tile)))
    }

    #[inline(always)]
    pub fn prefetched_leaf(&mut self, tile: &Tile, Prefetched(hash): Prefetched) -> Result<NodeId, Halt> {
        if tile.is_empty() {
            return Ok(NodeId::EMPTY);
        }
        let Self { tables, spare_leaves, .. } = self;
        Ok(NodeId::new(tables.leaves.intern(&transmute!(*tile), hash, spare_leaves, || tables.has_room())?, true))
    }

    pub fn leaf(&mut self, tile: &Tile) -> Result<NodeId, Halt> {
        self.prefetched_leaf(tile, self.prefetch_leaf(tile))
    }

    /// The square in the middle of four nodes, of the same size as each of them.
    pub fn centre(&mut self, quarters: Quarters) -> Result<NodeId, Halt> {
        self.join(inner_square(1, 1, |outer, inner| self.children(quarters[outer])[inner]))
    }

    /// Whether all of a node's cells are in its central square of half the side.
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
        let children = self.children(id);
        let mut quarters = [[NodeId::EMPTY; 4]; 4];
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
