//! Garbage collection: mark what is worth keeping, and copy it to fresh arenas in the same order.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{Item, Leaf, Node, NodeId};
use super::store::Store;
use super::table::Table;
use crate::engine::OutOfMemory;
use crate::engine::pages::Pages;
use crate::pattern::set_bits;

/// The items of one table that stay, and their new numbers.
struct Kept {
    bits: Vec<u64>,
    /// How many are kept before each word of `bits`.
    before: Vec<u32>,
    count: usize,
}

impl Kept {
    fn new(len: usize) -> Self {
        let mut kept = Self { bits: vec![0; len.div_ceil(64)], before: Vec::new(), count: 0 };
        kept.insert(0);
        kept
    }

    fn contains(&self, number: usize) -> bool {
        self.bits[number / 64] >> (number % 64) & 1 == 1
    }

    fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.contains(number);
        self.bits[number / 64] |= 1 << (number % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn number_survivors(&mut self) {
        let count = |total: &mut u32, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        self.before = self.bits.iter().scan(0, count).collect();
    }

    fn new_number(&self, number: usize) -> usize {
        (self.before[number / 64] + (self.bits[number / 64] & ((1 << (number % 64)) - 1)).count_ones()) as usize
    }

    /// Moves the survivors into `fresh`, which then replaces the table's arena.
    fn copy<T: Item<N>, const N: usize>(&self, table: &mut Table<T>, mut fresh: Pages<T>, copy: impl Fn(&T, &T)) {
        let survivors =
            self.bits.iter().enumerate().flat_map(|(word, &bits)| set_bits(bits).map(move |bit| word * 64 + bit));
        let old = table.items.items_mut();
        survivors.zip(fresh.items_mut()).for_each(|(number, new)| copy(&old[number], new));
        table.items = fresh;
        table.used.store(self.count, Relaxed);
    }
}

struct Marks {
    nodes: Kept,
    leaves: Kept,
}

impl Marks {
    /// Marks all that `roots` lead to: through children, and through remembered results if `follow_results`.
    fn new(store: &mut Store, roots: &[NodeId], follow_results: bool) -> Self {
        let mut marks = Self { nodes: Kept::new(store.nodes.len()), leaves: Kept::new(store.leaves.len()) };
        let nodes = store.nodes.items.items_mut();
        let mut pending = std::collections::VecDeque::new();
        let mut mark = |id: NodeId, pending: &mut std::collections::VecDeque<NodeId>| {
            if id.is_leaf() {
                marks.leaves.insert(id.index());
            } else if marks.nodes.insert(id.index()) {
                pending.push_back(id);
            }
        };
        for &root in roots {
            mark(root, &mut pending);
            if !root.is_leaf() {
                results(&nodes[root.index()]).for_each(|result| mark(result, &mut pending));
            }
        }
        // Breadth first, since the reads of one round do not wait for each other.
        while let Some(id) = pending.pop_front() {
            let node = &nodes[id.index()];
            node.quarters().into_iter().for_each(|child| mark(child, &mut pending));
            results(node).filter(|_| follow_results).for_each(|result| mark(result, &mut pending));
        }
        marks
    }

    fn bytes(&self) -> usize {
        self.nodes.count * size_of::<Node>() + self.leaves.count * size_of::<Leaf>()
    }

    fn table_of(&self, id: NodeId) -> &Kept {
        if id.is_leaf() { &self.leaves } else { &self.nodes }
    }

    fn moved(&self, id: NodeId) -> NodeId {
        NodeId::new(self.table_of(id).new_number(id.index()), id.is_leaf())
    }
}

fn results(node: &Node) -> impl Iterator<Item = NodeId> + '_ {
    node.memos.iter().map(|memo| memo.get()).filter(|(tag, _)| tag.has_result()).map(|(_, result)| result)
}

impl Store {
    /// Keeps some nodes with their results, and renumbers them. Other results stay too, unless they would fill more
    /// than half of the room. Fails if so little is freed that the engine would do nothing but collect.
    pub fn collect(&mut self, kept: Vec<&mut NodeId>, threads: usize) -> Result<(), OutOfMemory> {
        let room = self.bytes() - self.index_bytes();
        let roots: Vec<_> = kept.iter().map(|id| **id).collect();
        let mut marks = Marks::new(self, &roots, true);
        // Whichever table was full must have room afterwards.
        let fits = |marks: &Marks, store: &Self, eighths: usize| {
            marks.bytes() <= room.max(store.budget / 2) / 8 * eighths
                && marks.nodes.count <= store.nodes.capacity() / 8 * eighths
                && marks.leaves.count <= store.leaves.capacity() / 8 * eighths
        };
        if !fits(&marks, self, 4) {
            marks = Marks::new(self, &roots, false);
        }
        marks.nodes.number_survivors();
        marks.leaves.number_survivors();

        let (fresh_nodes, fresh_leaves) =
            (Pages::up_to(self.nodes.items.len())?, Pages::up_to(self.leaves.items.len())?);
        if fresh_nodes.len() < marks.nodes.count || fresh_leaves.len() < marks.leaves.count {
            return Err(OutOfMemory);
        }
        marks.leaves.copy(&mut self.leaves, fresh_leaves, |old, new| new.write(&old.key()));
        marks.nodes.copy(&mut self.nodes, fresh_nodes, |old, new| {
            new.write(&Node::key_of(old.quarters().map(|child| marks.moved(child))));
            for (old, new) in old.memos.iter().zip(&new.memos) {
                let (tag, result) = old.get();
                if tag.has_result() && marks.table_of(result).contains(result.index()) {
                    new.set(tag, marks.moved(result));
                }
            }
        });
        kept.into_iter().for_each(|id| *id = marks.moved(*id));
        self.nodes.reindex(self.nodes.slots(), threads);
        self.leaves.reindex(self.leaves.slots(), threads);
        if fits(&marks, self, 7) { Ok(()) } else { Err(OutOfMemory) }
    }
}
