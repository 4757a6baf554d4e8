//! The state that a halted step saves, so that restarting the step loses no work, even after a garbage collection.

use super::Halt;
use super::node::{NodeId, Quarters, Tag};
use super::store::Heap;

#[derive(Default)]
pub(super) struct Unfinished {
    /// The nodes that the step was using when it halted. Garbage collection keeps them and their results.
    pub pinned: Vec<NodeId>,
    pub unjoined: Vec<Unjoined>,
}

/// A result whose four quarters have been computed, but not yet joined into a node.
#[derive(Clone, Copy)]
pub(super) struct Unjoined {
    pub node: NodeId,
    pub memo: usize,
    pub tag: Tag,
    pub quarters: Quarters,
}

impl Unjoined {
    #[inline(always)]
    pub fn remember(&self, heap: &mut Heap<'_>) -> Result<NodeId, Halt> {
        let result = heap.join(self.quarters)?;
        heap.node(self.node).memos[self.memo].set(self.tag, result);
        Ok(result)
    }
}

impl Unfinished {
    pub fn absorb(&mut self, other: Self) {
        self.pinned.extend(other.pinned);
        self.unjoined.extend(other.unjoined);
    }

    pub fn remember_results(&mut self, heap: &mut Heap<'_>) -> Result<(), Halt> {
        while let Some(result) = self.unjoined.last() {
            result.remember(heap)?;
            self.unjoined.pop();
        }
        Ok(())
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let of_results =
            self.unjoined.iter_mut().flat_map(|result| result.quarters.iter_mut().chain([&mut result.node]));
        self.pinned.iter_mut().chain(of_results)
    }
}
