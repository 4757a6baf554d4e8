//! HashLife for rule files, whose cells are bytes.
//!
//! A leaf holds 8x8 cells where it would hold 32x32 bits. Each cell counts as 4x4 bits, and each generation as 4, so
//! light crosses a leaf in the same time either way, and nothing above the leaves has to know the difference.

use rustc_hash::FxHashMap;
use zerocopy::IntoBytes;

use super::Halt;
use super::node::NodeId;
use super::store::Heap;
use crate::pattern::bytes::{States, leaves_of, states_of};
use crate::pattern::{Identity, Level, MAX_PLANES, Tile, Tree};
use crate::rule::cellwise::CellwiseRule;

/// By how many levels a node is higher than the square of cells that it holds.
pub(super) const SCALE: Level = 2;

const SIDE: usize = Tile::SIDE >> SCALE;

/// From four leaves to the one in their middle, up to 4 generations later.
#[inline(always)]
pub(super) fn step(rule: &CellwiseRule, leaves: &[Tile; 4], generations: usize, result: &mut Tile) {
    const WIDTH: usize = 2 * SIDE;
    /// From a cell to the one below and right of it.
    const DIAGONAL: usize = WIDTH + 1;

    let mut buffers = [[0; WIDTH * WIDTH + CellwiseRule::PADDING]; 2];
    let [mut cells, mut next] = buffers.each_mut();
    for (quarter, leaf) in leaves.iter().enumerate() {
        for (y, row) in leaf.as_bytes().chunks_exact(SIDE).take(SIDE).enumerate() {
            cells[(quarter / 2 * SIDE + y) * WIDTH + quarter % 2 * SIDE..][..SIDE].copy_from_slice(row);
        }
    }
    // Only what can still reach the middle is stepped.
    for margin in SIDE / 2 - generations..SIDE / 2 {
        let (start, end) = ((margin + 1) * DIAGONAL, WIDTH * WIDTH - (margin + 1) * DIAGONAL);
        rule.step(&cells[start - DIAGONAL..], WIDTH, &mut next[start..end]);
        std::mem::swap(&mut cells, &mut next);
    }
    *result = Tile::EMPTY;
    for (y, row) in result.as_mut_bytes().chunks_exact_mut(SIDE).take(SIDE).enumerate() {
        row.copy_from_slice(&cells[SIDE / 2 * DIAGONAL + y * WIDTH..][..SIDE]);
    }
}

/// The node for the planes of a square of `level`.
pub(super) fn import(
    heap: &mut Heap<'_>,
    planes: [&Tree; MAX_PLANES],
    level: Level,
    known: &mut FxHashMap<[Identity; MAX_PLANES], NodeId>,
) -> Result<NodeId, Halt> {
    if planes[0].is_empty() {
        return Ok(NodeId::EMPTY);
    }
    let key = planes.map(Tree::identity);
    if let Some(&node) = known.get(&key) {
        return Ok(node);
    }
    let node = if level == Tile::LEVEL {
        part_of_tile(heap, &states_of(planes.map(Tree::tile)), (0, 0), Tile::SIDE)?
    } else {
        let mut quarters = [NodeId::EMPTY; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            *quarter = import(heap, planes.map(|tree| &tree.children()[at]), level - 1, known)?;
        }
        heap.join(quarters)?
    };
    known.insert(key, node);
    Ok(node)
}

fn part_of_tile(heap: &mut Heap<'_>, states: &States, (x, y): (usize, usize), side: usize) -> Result<NodeId, Halt> {
    if side == SIDE {
        let mut leaf = Tile::EMPTY;
        for (row, states) in leaf.as_mut_bytes().chunks_exact_mut(SIDE).zip(&states[y..y + SIDE]) {
            row.copy_from_slice(&states[x..x + SIDE]);
        }
        return heap.leaf(&leaf);
    }
    let mut quarters = [NodeId::EMPTY; 4];
    for (at, quarter) in quarters.iter_mut().enumerate() {
        *quarter = part_of_tile(heap, states, (x + at % 2 * side / 2, y + at / 2 * side / 2), side / 2)?;
    }
    heap.join(quarters)
}

/// The planes of a node that holds a tile's cells.
pub(super) fn export_tile(heap: &Heap<'_>, node: NodeId, planes: usize) -> Vec<Tree> {
    let mut states: States = [[0; Tile::SIDE]; Tile::SIDE];
    for (outer, quarter) in heap.children(node).into_iter().enumerate() {
        for (inner, leaf) in heap.children(quarter).into_iter().enumerate() {
            let (x, y) = ((outer % 2 * 2 + inner % 2) * SIDE, (outer / 2 * 2 + inner / 2) * SIDE);
            for (states, row) in states[y..y + SIDE].iter_mut().zip(heap.tile(leaf).as_bytes().chunks_exact(SIDE)) {
                states[x..x + SIDE].copy_from_slice(row);
            }
        }
    }
    leaves_of(&states, planes)
}
