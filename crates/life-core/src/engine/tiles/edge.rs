//! Bounded grids.
//!
//! The ring of cells just outside the grid holds copies of the cells that the grid's edges join to those places, so the
//! kernel steps a bounded grid like the open plane. Afterwards whatever the kernel wrote outside the grid is undone,
//! and each border cell that changed is copied to its *mirrors*, its places in the ring. The work depends on the number
//! of changes, never on the length of the edge.
//!
//! The even buffer's cell (0, 0) is the grid's top-left cell.

use super::blocks::{BLOCK_LEVEL, BlockId, Blocks, Changes, LEFT_COLUMN, Phase, TileSet};
use super::step::Job;
use crate::engine::dense::inside_grid;
use crate::pattern::{Position, Tile, set_bits};
use crate::rule::Grid;

pub(super) struct Edge {
    grid: Grid,
    /// Saved copies of the tiles on or beyond the border that the step is about to overwrite.
    rim: Vec<RimTile>,
    /// Places in the ring whose cell has changed, each with its plane.
    flips: Vec<((i64, i64), usize)>,
}

struct RimTile {
    block: BlockId,
    tile: usize,
    plane: usize,
    before: Tile,
}

/// Where on the grid a tile's top-left cell is.
fn corner_of((column, row): Position, tile: usize, phase: Phase) -> (i64, i64) {
    let start = |block: i64, tile: usize| (block << BLOCK_LEVEL) + (tile * Tile::SIDE) as i64 + phase as i64;
    (start(column, tile % 8), start(row, tile / 8))
}

impl Edge {
    /// Fills the ring around freshly imported cells.
    pub fn new(grid: Grid, blocks: &mut Blocks) -> Self {
        let mut edge = Self { grid, rim: Vec::new(), flips: Vec::new() };
        for block in blocks.ids() {
            edge.remember(blocks, block, blocks.block(block).touched, Phase::Even);
        }
        edge.rim.iter_mut().for_each(|tile| tile.before = Tile::EMPTY);
        edge.restore_rim(blocks, Phase::Even);
        edge
    }

    pub fn remember_rim(&mut self, blocks: &Blocks, jobs: &[Job], phase: Phase) {
        for job in jobs {
            self.remember(blocks, job.block, job.awake, phase);
        }
    }

    fn remember(&mut self, blocks: &Blocks, block: BlockId, tiles: TileSet, phase: Phase) {
        let (mut columns, mut rows): (TileSet, TileSet) = (0, 0);
        for index in 0..8 {
            let (x, y) = corner_of(blocks.block(block).position, index * 9, phase);
            columns |= u64::from(inside_grid(self.grid.width(), x, 1) == u32::MAX) * (LEFT_COLUMN << index);
            rows |= u64::from(inside_grid(self.grid.height(), y, 1) == u32::MAX) * (0xff << (8 * index));
        }
        for tile in set_bits(tiles & !(columns & rows)) {
            for plane in 0..blocks.planes {
                self.rim.push(RimTile { block, tile, plane, before: blocks.cells(block, phase, plane)[tile] });
            }
        }
    }

    /// Undoes what a step wrote outside the grid, and updates the mirrors. Returns the work done, as a number of tiles
    /// that take as long to step.
    pub fn restore_rim(&mut self, blocks: &mut Blocks, phase: Phase) -> usize {
        const WORK_OF_A_RIM_TILE: usize = 12;
        const WORK_OF_A_MIRROR: usize = 4;

        let mut work = WORK_OF_A_RIM_TILE * self.rim.len();
        for RimTile { block, tile, plane, before } in self.rim.drain(..) {
            let (left, top) = corner_of(blocks.block(block).position, tile, phase);
            let mask = |margin| {
                let (columns, rows) =
                    (inside_grid(self.grid.width(), left, margin), inside_grid(self.grid.height(), top, margin));
                Tile::from_rows(|y| columns & (rows >> y & 1).wrapping_neg())
            };
            let cells = &mut blocks.cells_mut(block, phase, plane)[tile];
            let changed = cells.zip(&before, |new, old| new ^ old).zip(&mask(0), |changed, inside| changed & inside);
            *cells = before.zip(&changed, |old, changed| old ^ changed);

            let on_border = changed.zip(&mask(1), |changed, interior| changed & !interior);
            for y in set_bits(on_border.rows().into()) {
                for x in set_bits(on_border.row(y).into()) {
                    self.grid
                        .for_each_mirror((left + x as i64, top + y as i64), |place| self.flips.push((place, plane)));
                }
            }
        }
        work += WORK_OF_A_MIRROR * self.flips.len();
        let mut last_block = None;
        for ((x, y), plane) in self.flips.drain(..) {
            let (x, y) = (x - phase as i64, y - phase as i64);
            let position = (x >> BLOCK_LEVEL, y >> BLOCK_LEVEL);
            last_block = last_block.filter(|&id| blocks.block(id).position == position).or_else(|| blocks.at(position));
            let Some(block) = last_block else { continue };
            let tile = ((y >> Tile::LEVEL & 7) * 8 + (x >> Tile::LEVEL & 7)) as usize;
            *blocks.cells_mut(block, phase, plane)[tile].row_mut(y as usize % Tile::SIDE) ^=
                1 << (x as usize % Tile::SIDE);
            blocks.record(block, Changes::all_over(1 << tile), phase);
        }
        work
    }
}
