//! Importing a `Pattern` into the tile engine's blocks, and exporting it again.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Tiles;
use super::blocks::{BLOCK_DEPTH, BLOCK_LEVEL, Blocks, Cells, Phase, TileSet};
use super::edge::Edge;
use super::flight::{self, Sky};
use crate::engine::OutOfMemory;
use crate::engine::kernel::BitKernel;
use crate::pattern::{Level, MAX_TILED_LEVEL, Pattern, Point, Position, Tile, Tree};
use crate::rule::Grid;

/// How many tiles, blocks and bytes a pattern would take in the tile engine.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Footprint {
    pub tiles: u64,
    /// How many of `tiles` hold only gliders that go straight into the sky, and so need no block.
    pub in_flight: u64,
    pub blocks: u64,
    pub bytes: u64,
}

impl Footprint {
    /// A tile of a glider stream has fewer cells than this.
    const SPARSE_TILE: u64 = 8;

    /// `None` if the pattern needs more than `max_bytes`, or is too wide for `i64` positions.
    pub fn of(pattern: &Pattern, kernel: &BitKernel, grid: Option<Grid>, max_bytes: usize) -> Option<Self> {
        let (tree, depth) = (pattern.tree(), pattern.level().saturating_sub(BLOCK_LEVEL));
        let tiles = tree.tile_count();
        let block_bytes = Blocks::bytes_each(kernel.planes) as u64;
        if pattern.level() > MAX_TILED_LEVEL || tiles / 64 > max_bytes as u64 / block_bytes {
            return None;
        }
        let may_be_streams = gliders_fly(pattern, kernel, grid)
            && depth > 0
            && tree.population() < Self::SPARSE_TILE * tiles
            && tree.population() / 5 < Sky::room_in(max_bytes) as u64;
        let (mut blocks, mut blocks_in_flight, mut in_flight) = (0, 0, 0);
        let mut known = FxHashMap::default();
        tree.for_each_square(depth, (0, 0), &mut |_, block| {
            blocks += 1;
            if may_be_streams && *known.entry(block.identity()).or_insert_with(|| flight::looks_like_gliders(block)) {
                blocks_in_flight += 1;
                in_flight += block.tile_count();
            }
        });
        let (blocks, in_flight) =
            if in_flight > tiles / 2 { (blocks - blocks_in_flight, in_flight) } else { (blocks, 0) };
        Some(Self { tiles, in_flight, blocks, bytes: blocks * block_bytes })
            .filter(|footprint| footprint.bytes <= max_bytes as u64)
    }
}

fn gliders_fly(pattern: &Pattern, kernel: &BitKernel, grid: Option<Grid>) -> bool {
    kernel.is_plain_life() && grid.is_none() && pattern.level() <= flight::MAX_LEVEL
}

impl Tiles {
    pub fn import(
        pattern: &Pattern,
        kernel: Arc<BitKernel>,
        grid: Option<Grid>,
        started_odd: bool,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let footprint = Footprint::of(pattern, &kernel, grid, max_bytes).ok_or(OutOfMemory)?;
        let origin = grid.map_or_else(|| pattern.corner().clone(), |grid| Point::new(grid.corner().0, grid.corner().1));
        let offset = pattern.corner() - &origin;
        let first = Point::new(&offset.x >> BLOCK_LEVEL, &offset.y >> BLOCK_LEVEL);
        let corner = &origin + &Point::new(&first.x << BLOCK_LEVEL, &first.y << BLOCK_LEVEL);
        let (first_column, first_row) = first.to_i64().ok_or(OutOfMemory)?;
        let level = pattern.level().max(BLOCK_LEVEL) + 1;

        let mut blocks = Blocks::new(kernel.planes, footprint.blocks as usize + 1, max_bytes)?;
        let mut sky = gliders_fly(pattern, &kernel, grid).then(|| Sky::new(max_bytes));
        for (plane, tree) in pattern.window(&corner, level).iter().enumerate() {
            if let Some(sky) = sky.as_mut().filter(|_| footprint.in_flight > 0) {
                sky.import(tree, level, &mut blocks);
                continue;
            }
            tree.for_each_square(level - BLOCK_LEVEL, (0, 0), &mut |(column, row), square| {
                let Some(block) = blocks.at((first_column + column, first_row + row)) else { return };
                let cells = blocks.cells_mut(block, Phase::Even, plane);
                let mut occupied = 0;
                square.for_each_square(BLOCK_DEPTH, (0, 0), &mut |(x, y), leaf| {
                    cells[(y * 8 + x) as usize] = *leaf.tile();
                    occupied |= 1 << (y * 8 + x);
                });
                blocks.record_edit(block, occupied);
            });
        }
        let edge = grid.map(|grid| Edge::new(grid, &mut blocks));
        if blocks.is_exhausted() {
            return Err(OutOfMemory);
        }
        let phase = Phase::Even;
        let awake_tiles = (footprint.tiles - footprint.in_flight) as usize;
        Ok(Self {
            kernel,
            blocks,
            edge,
            origin,
            phase,
            started_odd,
            sky,
            now: 0,
            jobs: Vec::new(),
            awake_tiles,
            sharing: Default::default(),
            exported: Default::default(),
        })
    }

    /// The present cells; on a bounded grid, with the ring around the grid. The trees of blocks that have not changed
    /// are reused from an earlier export.
    pub fn export(&mut self) -> Pattern {
        let phase = self.phase;
        let plane_count = self.blocks.planes;
        let exported = &mut self.exported[phase as usize];
        let mut planes = vec![Vec::new(); plane_count];
        for id in self.blocks.ids() {
            let block = *self.blocks.block(id);
            exported.resize(exported.len().max((id.index() + 1) * plane_count), Tree::Empty);
            for (plane, squares) in planes.iter_mut().enumerate() {
                let tree = &mut exported[id.index() * plane_count + plane];
                if block.is_new[phase as usize] {
                    *tree = tree_of(self.blocks.cells(id, phase, plane), block.touched, (0, 0), BLOCK_DEPTH, tree);
                }
                if !tree.is_empty() {
                    squares.push((block.position, tree.clone()));
                }
            }
            self.blocks.mark_exported(id, phase);
        }
        let shift = BigInt::from(phase as u8);
        let corner = &self.origin + &Point::new(shift.clone(), shift);
        let on_tiles = Pattern::from_squares(&corner, BLOCK_LEVEL, planes);
        match self.sky.as_ref().filter(|sky| sky.count() > 0) {
            Some(sky) => on_tiles.union(&sky.pattern(self.now, -(phase as i64)).translated(&corner)),
            None => on_tiles,
        }
    }
}

/// Builds the tree for the square of 2^`depth` tiles a side at (x, y), counted in such squares within the block.
/// Subtrees that have not changed are shared with `earlier`.
fn tree_of(cells: &Cells, touched: TileSet, (x, y): Position, depth: Level, earlier: &Tree) -> Tree {
    const SQUARES: [TileSet; 4] = [1, 0x0303, 0x0f0f_0f0f, TileSet::MAX];
    let first = ((y * 8 + x) << depth) as usize;
    if touched >> first & SQUARES[depth as usize] == 0 {
        return Tree::Empty;
    }
    if depth == 0 {
        let tile: &Tile = &cells[first];
        return if earlier.tile() == tile { earlier.clone() } else { Tree::leaf(*tile) };
    }
    let children: [Tree; 4] = std::array::from_fn(|quarter| {
        let position = (2 * x + quarter as i64 % 2, 2 * y + quarter as i64 / 2);
        tree_of(cells, touched, position, depth - 1, &earlier.children()[quarter])
    });
    let is_same = children.iter().zip(earlier.children()).all(|(new, old)| new.identity() == old.identity());
    if is_same { earlier.clone() } else { Tree::branch(children) }
}
