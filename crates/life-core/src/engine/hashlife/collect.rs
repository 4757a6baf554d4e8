//! Garbage collection: mark what is worth keeping, and slide it to the front of its arena in the same order.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{Item, Leaf, Memo, Node, NodeId};
use super::store::Store;
use super::table::InternTable;
use crate::engine::OutOfMemory;
use crate::pattern::set_bits;

/// The items of one table that stay, and their new numbers.
struct Kept {
    bits: Vec<u64>,
    /// For each word of `bits`, how many items are kept in the words before it.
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

    /// Moves the survivors to the front of the table's arena, and frees the rest. An item may be moved onto itself.
    fn compact<T: Item<N>, const N: usize>(
        &self,
        table: &mut InternTable<T>,
        move_item: impl Fn(&T, &T),
    ) -> Result<(), OutOfMemory> {
        let survivors =
            self.bits.iter().enumerate().flat_map(|(word, &bits)| set_bits(bits).map(move |bit| word * 64 + bit));
        let items = table.items.items_mut();
        for (new, old) in survivors.enumerate() {
            move_item(&items[old], &items[new]);
        }
        table.used.store(self.count, Relaxed);
        table.items.resize(table.items.len(), self.count)
    }
}

struct Marks {
    nodes: Kept,
    leaves: Kept,
}

impl Marks {
    /// Marks `roots`, their results, and everything reachable from those through children. If `follow_results`, the
    /// remembered results of every marked node are followed too.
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
        // Breadth first, so that successive memory reads do not depend on each other and their cache misses overlap.
        while let Some(id) = pending.pop_front() {
            let node = &nodes[id.index()];
            node.quarters().into_iter().for_each(|child| mark(child, &mut pending));
            if follow_results {
                results(node).for_each(|result| mark(result, &mut pending));
            }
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
    /// Collects garbage. Keeps the nodes in `kept` with their results, and updates those ids in place. The results of
    /// their descendants stay too, unless the store would then be more than half full. Returns the fraction of the
    /// store that is still in use.
    pub fn collect(&mut self, kept: Vec<&mut NodeId>, threads: usize) -> Result<f64, OutOfMemory> {
        let roots: Vec<_> = kept.iter().map(|id| **id).collect();
        let mut marks = Marks::new(self, &roots, true);
        if self.fullness_with(&marks) > 0.5 {
            marks = Marks::new(self, &roots, false);
        }
        let fullness = self.fullness_with(&marks);
        marks.nodes.number_survivors();
        marks.leaves.number_survivors();

        let leaves = marks.leaves.compact(&mut self.leaves, |old, new| new.write(&old.key()));
        let nodes = marks.nodes.compact(&mut self.nodes, |old, new| {
            let memos = old.memos.each_ref().map(Memo::get);
            new.write(&Node::key_of(old.quarters().map(|child| marks.moved(child))));
            for ((tag, result), memo) in memos.into_iter().zip(&new.memos) {
                if tag.has_result() && marks.table_of(result).contains(result.index()) {
                    memo.set(tag, marks.moved(result));
                }
            }
        });
        kept.into_iter().for_each(|id| *id = marks.moved(*id));
        self.nodes.reindex(self.nodes.slots(), threads);
        self.leaves.reindex(self.leaves.slots(), threads);
        leaves.and(nodes).map(|()| fullness)
    }

    /// The fraction of the store that the marked items fill: the greatest of the fractions for the memory, the table of
    /// nodes and the table of leaves.
    fn fullness_with(&self, marks: &Marks) -> f64 {
        let room = (self.bytes() - self.index_bytes()).max(self.budget / 2);
        let shares = [
            (marks.bytes(), room),
            (marks.nodes.count, self.nodes.capacity()),
            (marks.leaves.count, self.leaves.capacity()),
        ];
        shares.into_iter().map(|(used, room)| used as f64 / room as f64).fold(0.0, f64::max)
    }
}
