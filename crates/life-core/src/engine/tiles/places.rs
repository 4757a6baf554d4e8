//! Reading and editing the even buffer by the position of a tile or a cell. For two-state rules only.

use super::blocks::{BLOCK_DEPTH, BLOCK_LEVEL, BlockId, Blocks, Phase};
use crate::pattern::{Position, Tile, set_bits};

/// The position of the block that holds a tile, and the tile's index in that block.
fn place_of((x, y): Position) -> (Position, usize) {
    ((x >> BLOCK_DEPTH, y >> BLOCK_DEPTH), ((y & 7) * 8 + (x & 7)) as usize)
}

impl Blocks {
    pub fn tile_at(&self, position: Position) -> &Tile {
        let (block, tile) = place_of(position);
        &self.cells(self.find(block).unwrap_or(BlockId::NONE), Phase::Even, 0)[tile]
    }

    /// Applies `change` to the tile at `position`, and wakes the tiles affected. Does nothing if there is no memory for
    /// the tile's block.
    pub fn edit(&mut self, position: Position, change: impl FnOnce(&mut Tile)) {
        let (block, tile) = place_of(position);
        if let Some(block) = self.at(block) {
            change(&mut self.cells_mut(block, Phase::Even, 0)[tile]);
            self.record_edit(block, 1 << tile);
        }
    }

    pub fn toggle(&mut self, (x, y): Position) {
        let toggle = |tile: &mut Tile| *tile.row_mut(y as usize) ^= 1 << (x as usize % Tile::SIDE);
        self.edit((x >> Tile::LEVEL, y >> Tile::LEVEL), toggle);
    }

    /// The top-left and the exclusive bottom-right corner of a box around the block's occupied tiles, in cells. `None`
    /// if the block is empty.
    pub fn extent(&self, id: BlockId) -> Option<[Position; 2]> {
        let (block, cells) = (self.block(id), self.cells(id, Phase::Even, 0));
        let (mut columns, mut rows) = (0u8, 0u8);
        for tile in set_bits(block.touched).filter(|&tile| !cells[tile].is_empty()) {
            columns |= 1 << (tile % 8);
            rows |= 1 << (tile / 8);
        }
        let corner = |column: u32, row: u32| {
            let along = |block: i64, tile: u32| (block << BLOCK_LEVEL) + (i64::from(tile) << Tile::LEVEL);
            (along(block.position.0, column), along(block.position.1, row))
        };
        let last = (columns.checked_ilog2()?, rows.checked_ilog2()?);
        Some([corner(columns.trailing_zeros(), rows.trailing_zeros()), corner(last.0 + 1, last.1 + 1)])
    }
}
