//! Between patterns and blocks.

use std::sync::Arc;

use num_bigint::BigInt;

use super::Tiles;
use super::blocks::{BLOCK_DEPTH, BLOCK_LEVEL, Blocks, Cells, Changes, Phase, TileSet};
use super::edge::Edge;
use crate::engine::OutOfMemory;
use crate::engine::kernel::Kernel;
use crate::pattern::{Level, MAX_TILED_LEVEL, Pattern, Point, Position, Tile, Tree};
use crate::rule::Grid;

/// How much of the tile engine a pattern would take.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Footprint {
    pub tiles: u64,
    pub blocks: u64,
    pub bytes: u64,
}

impl Footprint {
    /// `None` if the pattern is beyond `max_bytes` or beyond machine-word positions.
    pub fn of(pattern: &Pattern, planes: usize, max_bytes: usize) -> Option<Self> {
        let tiles = pattern.tree().tile_count();
        let block_bytes = Blocks::bytes_each(planes) as u64;
        if pattern.level() > MAX_TILED_LEVEL || tiles / 64 > max_bytes as u64 / block_bytes {
            return None;
        }
        let mut blocks = 0;
        pattern.tree().for_each_square(pattern.level().saturating_sub(BLOCK_LEVEL), (0, 0), &mut |_, _| blocks += 1);
        Some(Self { tiles, blocks, bytes: blocks * block_bytes })
            .filter(|footprint| footprint.bytes <= max_bytes as u64)
    }
}

impl Tiles {
    pub fn import(
        pattern: &Pattern,
        kernel: Arc<Kernel>,
        grid: Option<Grid>,
        started_odd: bool,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let footprint = Footprint::of(pattern, kernel.planes, max_bytes).ok_or(OutOfMemory)?;
        let origin = grid.map_or_else(|| pattern.corner().clone(), |grid| Point::new(grid.corner().0, grid.corner().1));
        let offset = pattern.corner() - &origin;
        let first = Point::new(&offset.x >> BLOCK_LEVEL, &offset.y >> BLOCK_LEVEL);
        let corner = &origin + &Point::new(&first.x << BLOCK_LEVEL, &first.y << BLOCK_LEVEL);
        let (first_column, first_row) = first.to_i64().ok_or(OutOfMemory)?;
        let level = pattern.level().max(BLOCK_LEVEL) + 1;

        let mut blocks = Blocks::new(kernel.planes, footprint.blocks as usize + 1, max_bytes)?;
        for (plane, tree) in pattern.window(&corner, level).iter().enumerate() {
            tree.for_each_square(level - BLOCK_LEVEL, (0, 0), &mut |(column, row), square| {
                let Some(block) = blocks.at((first_column + column, first_row + row)) else { return };
                let cells = blocks.cells_mut(block, Phase::Even, plane);
                let mut occupied = 0;
                square.for_each_square(BLOCK_DEPTH, (0, 0), &mut |(x, y), leaf| {
                    cells[(y * 8 + x) as usize] = *leaf.tile();
                    occupied |= 1 << (y * 8 + x);
                });
                blocks.record(block, Changes::all_over(occupied), Phase::Even);
            });
        }
        let edge = grid.map(|grid| Edge::new(grid, &mut blocks));
        if blocks.is_exhausted() {
            return Err(OutOfMemory);
        }
        let phase = Phase::Even;
        let awake_tiles = footprint.tiles as usize;
        Ok(Self {
            kernel,
            blocks,
            edge,
            origin,
            phase,
            started_odd,
            just_imported: true,
            jobs: Vec::new(),
            awake_tiles,
            sharing: Default::default(),
            exported: Default::default(),
        })
    }

    /// The present cells; on a bounded grid, with the ring around it. Blocks that have not changed are reused.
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
        Pattern::from_squares(&(&self.origin + &Point::new(shift.clone(), shift)), BLOCK_LEVEL, planes)
    }
}

/// The square of tiles at a position, `depth` levels above a tile, sharing with `earlier` what is still the same.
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
