//! Between patterns and nodes.
//!
//! With more than two states, a square of a tile's size is a *bundle*: a node that holds the leaves of three planes,
//! and the bundle of the rest.

use rustc_hash::FxHashMap;

use super::node::NodeId;
use super::store::Heap;
use super::{BASE_LEVEL, Halt, HashLife, Root, bytes};
use crate::engine::OutOfMemory;
use crate::pattern::{Identity, Level, MAX_PLANES, Pattern, Point, Tile, Tree};

impl Heap<'_> {
    pub fn bundle(&mut self, planes: &[Tile]) -> Result<NodeId, Halt> {
        planes.chunks(3).try_rfold(NodeId::EMPTY, |rest, three| {
            let mut quarters = [NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY, rest];
            for (quarter, tile) in quarters.iter_mut().zip(three) {
                *quarter = self.leaf(tile)?;
            }
            self.join(quarters)
        })
    }

    pub fn plane_of(&self, bundle: NodeId, plane: usize) -> NodeId {
        self.children((0..plane / 3).fold(bundle, |bundle, _| self.children(bundle)[3]))[plane % 3]
    }
}

/// `N` is 1 for two states, so that they pay nothing for more.
struct Import<'a, const N: usize> {
    heap: Heap<'a>,
    planes: usize,
    known: FxHashMap<[Identity; N], NodeId>,
}

impl<const N: usize> Import<'_, N> {
    fn run(heap: Heap<'_>, trees: &[Tree], level: Level, planes: usize) -> Result<NodeId, Halt> {
        let trees = std::array::from_fn(|plane| trees.get(plane).unwrap_or(&Tree::Empty));
        Import::<N> { heap, planes, known: FxHashMap::default() }.node(trees, level)
    }

    fn node(&mut self, trees: [&Tree; N], level: Level) -> Result<NodeId, Halt> {
        if trees[0].is_empty() {
            return Ok(NodeId::EMPTY);
        }
        if level == Tile::LEVEL {
            return if N == 1 {
                self.heap.leaf(trees[0].tile())
            } else {
                self.heap.bundle(&trees.map(|tree| *tree.tile())[..self.planes])
            };
        }
        let key = trees[0].is_shared().then(|| trees.map(Tree::identity));
        if let Some(&node) = key.and_then(|key| self.known.get(&key)) {
            return Ok(node);
        }
        let mut quarters = [NodeId::EMPTY; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.node(trees.map(|tree| &tree.children()[at]), level - 1)?;
        }
        let node = self.heap.join(quarters)?;
        self.known.extend(key.map(|key| (key, node)));
        Ok(node)
    }
}

struct Export<'a> {
    heap: Heap<'a>,
    has_bundles: bool,
    /// The number of planes, if the leaves are bytes.
    byte_planes: Option<usize>,
    known: &'a mut FxHashMap<(NodeId, Level, u8), Tree>,
}

impl Export<'_> {
    fn tree(&mut self, node: NodeId, level: Level, plane: u8) -> Tree {
        if node == NodeId::EMPTY {
            return Tree::Empty;
        }
        if let Some(tree) = self.known.get(&(node, level, plane)) {
            return tree.clone();
        }
        let tree = if let Some(planes) = self.byte_planes.filter(|_| level == Tile::LEVEL + bytes::SCALE) {
            let leaves = bytes::export_tile(&self.heap, node, planes);
            self.known.extend((0..).zip(&leaves).map(|(plane, leaf)| ((node, level, plane), leaf.clone())));
            leaves[usize::from(plane)].clone()
        } else if level > Tile::LEVEL {
            self.heap.prefetch_children(node, level == BASE_LEVEL && !self.has_bundles);
            Tree::branch(self.heap.children(node).map(|child| self.tree(child, level - 1, plane)))
        } else {
            Tree::leaf(self.heap.tile(if self.has_bundles { self.heap.plane_of(node, plane.into()) } else { node }))
        };
        self.known.insert((node, level, plane), tree.clone());
        tree
    }
}

impl HashLife {
    /// Replaces the cells. What has been learnt about the rule stays.
    pub fn import(&mut self, pattern: &Pattern, threads: usize) -> Result<(), OutOfMemory> {
        self.root = Root::empty();
        self.anchor = None;
        self.forget_step();
        let level = pattern.level().max(BASE_LEVEL + 1);
        let planes = self.kernel.planes;
        let trees = pattern.window(pattern.corner(), level);
        let mut collected = false;
        let node = loop {
            let import = if planes == 1 { Import::<1>::run } else { Import::<MAX_PLANES>::run };
            let imported = if self.kernel.file.is_some() {
                let planes = std::array::from_fn(|plane| trees.get(plane).unwrap_or(&Tree::Empty));
                bytes::import(&mut self.store.tables().heap(), planes, level, &mut FxHashMap::default())
            } else {
                import(self.store.tables().heap(), &trees, level, planes)
            };
            match imported {
                Ok(node) => break node,
                Err(_) if self.store.grow(threads) => {}
                Err(_) if std::mem::replace(&mut collected, true) => return Err(OutOfMemory),
                Err(_) => self.collect_garbage(threads)?,
            }
        };
        let (corner, scale) = (pattern.corner(), self.scale());
        self.root = Root { node, level: level + scale, corner: Point::new(&corner.x << scale, &corner.y << scale) };
        Ok(())
    }

    /// The present cells. Only nodes that recent exports did not hold cost anything.
    pub fn export(&mut self) -> Pattern {
        if self.exported.len() > self.export_limit {
            self.exported.clear();
        }
        let starts_afresh = self.exported.is_empty();
        let byte_planes = self.kernel.file.as_ref().map(|_| self.kernel.pattern_planes);
        let (planes, scale) = (self.kernel.pattern_planes, self.scale());
        let mut export = Export {
            heap: self.store.tables().heap(),
            has_bundles: self.kernel.planes > 1,
            byte_planes,
            known: &mut self.exported,
        };
        let planes = (0..planes as u8).map(|plane| export.tree(self.root.node, self.root.level, plane)).collect();
        if starts_afresh {
            self.export_limit = 2 * export.known.len() + 10_000;
        }
        let Root { corner, level, .. } = &self.root;
        Pattern::from_planes(Point::new(&corner.x >> scale, &corner.y >> scale), level - scale, planes)
    }
}
