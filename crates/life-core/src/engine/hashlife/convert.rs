//! Importing a `Pattern` into HashLife's nodes, and exporting it again.

use rustc_hash::FxHashMap;

use super::node::NodeId;
use super::store::Heap;
use super::{BASE_LEVEL, Halt, HashLife, Root};
use crate::engine::OutOfMemory;
use crate::engine::kernels::LeafKernel;
use crate::pattern::{Identity, Level, MAX_PLANES, Pattern, Point, Tile, Tree};

/// The state of one import of up to `N` planes. `N` is 1 for two-state patterns, so that they pay nothing for further
/// planes.
struct Import<'a, const N: usize> {
    heap: Heap<'a>,
    kernel: &'a LeafKernel,
    known: FxHashMap<[Identity; N], NodeId>,
}

impl<const N: usize> Import<'_, N> {
    fn run(heap: Heap<'_>, kernel: &LeafKernel, trees: &[Tree], level: Level) -> Result<NodeId, Halt> {
        let trees = std::array::from_fn(|plane| trees.get(plane).unwrap_or(&Tree::Empty));
        Import::<N> { heap, kernel, known: FxHashMap::default() }.node(trees, level)
    }

    fn node(&mut self, trees: [&Tree; N], level: Level) -> Result<NodeId, Halt> {
        if trees[0].is_empty() {
            return Ok(NodeId::EMPTY);
        }
        let is_one_leaf = level + self.kernel.scale() == Tile::LEVEL;
        let key = (!is_one_leaf && trees[0].is_shared()).then(|| trees.map(Tree::identity));
        if let Some(&node) = key.and_then(|key| self.known.get(&key)) {
            return Ok(node);
        }
        let node = if level == Tile::LEVEL {
            self.kernel.import(&mut self.heap, &trees.map(Tree::tile))?
        } else {
            let mut quarters = [NodeId::EMPTY; 4];
            for (at, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.node(trees.map(|tree| &tree.children()[at]), level - 1)?;
            }
            self.heap.join(quarters)?
        };
        self.known.extend(key.map(|key| (key, node)));
        Ok(node)
    }
}

struct Export<'a> {
    heap: Heap<'a>,
    kernel: &'a LeafKernel,
    planes: usize,
    known: &'a mut FxHashMap<(NodeId, Level, u8), Tree>,
}

impl Export<'_> {
    /// The tree for one plane of a node. `level` is the tree's level, which is lower than the node's by the kernel's
    /// `scale`.
    fn tree(&mut self, node: NodeId, level: Level, plane: u8) -> Tree {
        if node == NodeId::EMPTY {
            return Tree::Empty;
        }
        if let Some(tree) = self.known.get(&(node, level, plane)) {
            return tree.clone();
        }
        if level == Tile::LEVEL {
            let leaves = self.kernel.export(&self.heap, node, self.planes);
            let wanted = leaves[usize::from(plane)].clone();
            self.known.extend((0..).zip(leaves).map(|(plane, leaf)| ((node, level, plane), leaf)));
            return wanted;
        }
        self.heap.prefetch_children(node, level + self.kernel.scale() == BASE_LEVEL);
        let tree = Tree::branch(self.heap.children(node).map(|child| self.tree(child, level - 1, plane)));
        self.known.insert((node, level, plane), tree.clone());
        tree
    }
}

impl HashLife {
    /// Replaces the cells. The remembered results are kept.
    pub fn import(&mut self, pattern: &Pattern, threads: usize) -> Result<(), OutOfMemory> {
        self.root = Root::empty();
        self.anchor = None;
        self.forget_step();
        let level = pattern.level().max(BASE_LEVEL + 1);
        let trees = pattern.window(pattern.corner(), level);
        let mut collected = false;
        let node = loop {
            let import = if trees.len() == 1 { Import::<1>::run } else { Import::<MAX_PLANES>::run };
            match import(self.store.tables().heap(), &self.kernel, &trees, level) {
                Ok(node) => break node,
                Err(_) if self.store.grow(threads) => {}
                Err(_) if std::mem::replace(&mut collected, true) => return Err(OutOfMemory),
                Err(_) => self.collect_garbage(threads)?,
            }
        };
        let (corner, scale) = (pattern.corner(), self.kernel.scale());
        self.root = Root { node, level: level + scale, corner: Point::new(&corner.x << scale, &corner.y << scale) };
        Ok(())
    }

    /// The present cells. Nodes that were part of a recent export reuse their trees, and cost nothing.
    pub fn export(&mut self) -> Pattern {
        if self.exported.len() > self.export_limit {
            self.exported.clear();
        }
        let starts_afresh = self.exported.is_empty();
        let (kernel, scale) = (&self.kernel, self.kernel.scale());
        let mut export =
            Export { heap: self.store.tables().heap(), kernel, planes: self.planes, known: &mut self.exported };
        let planes = (0..self.planes as u8).map(|plane| export.tree(self.root.node, self.root.level - scale, plane));
        let planes = planes.collect();
        if starts_afresh {
            self.export_limit = 2 * export.known.len() + 10_000;
        }
        let Root { corner, level, .. } = &self.root;
        Pattern::from_planes(Point::new(&corner.x >> scale, &corner.y >> scale), level - scale, planes)
    }
}
