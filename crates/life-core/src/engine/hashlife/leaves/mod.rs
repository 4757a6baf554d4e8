//! The end of the recursion: four leaves are stepped directly, and give the leaf in their middle.
//!
//! A leaf is always 128 bytes, but how many cells it holds depends on the [kernel](LeafKernel). The nodes above treat
//! every leaf as 32 cells a side. Where a leaf really has 16 or 4, coordinates and generations are both multiplied by 2
//! or 8. Light then crosses a leaf in the same number of scaled generations under every kernel.

mod bytes;
mod planes;
mod tile;

use super::Halt;
use super::node::NodeId;
use super::store::Heap;
use crate::engine::kernel::specialised;
use crate::engine::kernels::LeafKernel;
use crate::pattern::bytes::{leaves_of, states_of};
use crate::pattern::{Level, Tile, Tree};

/// A column and a row within a tile.
type Corner = (usize, usize);

impl LeafKernel {
    /// How many cells a leaf really has along a side.
    fn side(&self) -> usize {
        match self {
            Self::Tile(_) => Tile::SIDE,
            Self::Planes(_) => planes::SIDE,
            Self::Bytes(_) => bytes::SIDE,
        }
    }

    /// The log2 of the factor by which the nodes scale coordinates and generations. A node's level is this much higher
    /// than that of the square of cells that it holds.
    pub(super) fn scale(&self) -> Level {
        (Tile::SIDE / self.side()).ilog2()
    }

    /// Steps four leaves, and writes the leaf in their middle to `result`. `generations` is in the nodes' scaled units,
    /// and is at most 16.
    #[inline(never)]
    pub(super) fn step(&self, leaves: &[Tile; 4], generations: u32, from_odd: bool, result: &mut Tile) {
        let generations = generations >> self.scale();
        match self {
            Self::Tile(instructions) => {
                fearless_simd::dispatch!(*instructions, simd => tile::step(simd, leaves, generations, result));
            }
            Self::Planes(kernel) => {
                specialised!(kernel, |simd, logic| planes::step(simd, logic, leaves, generations, from_odd, result));
            }
            Self::Bytes(kernel) => bytes::step(kernel, leaves, generations, from_odd, result),
        }
    }

    /// The node for one tile of a pattern, given its planes.
    pub(super) fn import(&self, heap: &mut Heap<'_>, planes: &[&Tile]) -> Result<NodeId, Halt> {
        match self {
            Self::Tile(_) => heap.leaf(planes[0]),
            Self::Planes(_) => self.join_leaves(heap, (0, 0), Tile::SIDE, &|corner| planes::leaf_at(planes, corner)),
            Self::Bytes(_) => {
                let states = states_of(planes.iter().copied());
                self.join_leaves(heap, (0, 0), Tile::SIDE, &|corner| bytes::leaf_at(&states, corner))
            }
        }
    }

    fn join_leaves(
        &self,
        heap: &mut Heap<'_>,
        corner: Corner,
        side: usize,
        leaf_at: &impl Fn(Corner) -> Tile,
    ) -> Result<NodeId, Halt> {
        if side == self.side() {
            return heap.leaf(&leaf_at(corner));
        }
        let mut quarters = [NodeId::EMPTY; 4];
        for (quarter, corner) in quarters.iter_mut().zip(corners_of_quarters(corner, side)) {
            *quarter = self.join_leaves(heap, corner, side / 2, leaf_at)?;
        }
        heap.join(quarters)
    }

    /// The inverse of [`import`](Self::import), for a pattern with `count` planes.
    pub(super) fn export(&self, heap: &Heap<'_>, node: NodeId, count: usize) -> Vec<Tree> {
        match self {
            Self::Tile(_) => vec![Tree::leaf(heap.tile(node))],
            Self::Planes(_) => {
                let mut tiles = [Tile::EMPTY; Self::MAX_PLANES];
                for_each_leaf(heap, node, (0, 0), Tile::SIDE, &mut |leaf, at| {
                    planes::draw(leaf, at, &mut tiles[..count])
                });
                tiles[..count].iter().copied().map(Tree::leaf).collect()
            }
            Self::Bytes(_) => {
                let mut states = [[0; Tile::SIDE]; Tile::SIDE];
                for_each_leaf(heap, node, (0, 0), Tile::SIDE, &mut |leaf, at| bytes::draw(leaf, at, &mut states));
                leaves_of(&states, count)
            }
        }
    }
}

fn corners_of_quarters((x, y): Corner, side: usize) -> [Corner; 4] {
    [(x, y), (x + side / 2, y), (x, y + side / 2), (x + side / 2, y + side / 2)]
}

/// Calls `visit` with each leaf under `node` that is not empty, and with the leaf's top-left corner.
fn for_each_leaf(heap: &Heap<'_>, node: NodeId, corner: Corner, side: usize, visit: &mut impl FnMut(&Tile, Corner)) {
    if node.is_leaf() {
        visit(&heap.tile(node), corner);
    } else if node != NodeId::EMPTY {
        for (quarter, corner) in heap.children(node).into_iter().zip(corners_of_quarters(corner, side)) {
            for_each_leaf(heap, quarter, corner, side / 2, visit);
        }
    }
}
