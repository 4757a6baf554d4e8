//! Finding the gliders in a pattern's tree, so that a long stream need never be laid out in blocks.

use super::glider::{Glider, REACH};
use super::{Sky, first_cell};
use crate::engine::tiles::blocks::{BLOCK_DEPTH, BLOCK_LEVEL, Blocks};
use crate::pattern::{Level, Position, Tile, Tree};

/// The tile at a position in a tree of 2^`depth` tiles a side. Positions outside the tree give the empty tile.
fn tile_in(tree: &Tree, depth: Level, (x, y): Position) -> &Tile {
    if (x | y) >> depth != 0 {
        return &Tile::EMPTY;
    }
    let quarter = |bit: Level| ((y >> bit & 1) * 2 + (x >> bit & 1)) as usize;
    (0..depth).rev().fold(tree, |tree, bit| &tree.children()[quarter(bit)]).tile()
}

/// Guesses whether a block holds only lone gliders, by testing the first live cell of each tile. Cells near the block's
/// edge cannot be tested, and are skipped.
pub(in crate::engine::tiles) fn looks_like_gliders(block: &Tree) -> bool {
    let is_inside = |along: i64| (REACH as i64..(1 << BLOCK_LEVEL) - REACH as i64).contains(&along);
    let is_glider = |cell| Glider::lone_at(cell, |position| tile_in(block, BLOCK_DEPTH, position), 0).is_some();
    let mut is_so = true;
    block.for_each_square(BLOCK_DEPTH, (0, 0), &mut |position, leaf| {
        let cell = || first_cell(leaf.tile(), position).filter(|&(x, y)| is_inside(x) && is_inside(y));
        is_so = is_so && cell().is_none_or(is_glider);
    });
    is_so
}

impl Sky {
    /// Imports a tree of `level`, whose corner is the origin of the blocks. The lone gliders that the sky admits go
    /// into the sky, and all other cells into `blocks`.
    pub(in crate::engine::tiles) fn import(&mut self, tree: &Tree, level: Level, blocks: &mut Blocks) {
        let depth = level - Tile::LEVEL;
        let mut gliders = Vec::new();
        tree.for_each_square(depth, (0, 0), &mut |position, leaf| {
            let tile_at = |near| if near == position { leaf.tile() } else { tile_in(tree, depth, near) };
            let (mut unseen, mut rest) = (*leaf.tile(), *leaf.tile());
            let strike = |tile: &mut Tile, (x, y): Position| {
                if (x >> Tile::LEVEL, y >> Tile::LEVEL) == position {
                    *tile.row_mut(y as usize) &= !(1 << (x as usize % Tile::SIDE));
                }
            };
            while let Some(cell) = first_cell(&unseen, position) {
                strike(&mut unseen, cell);
                let Some(glider) = Glider::lone_at(cell, tile_at, 0) else { continue };
                for cell in glider.cells_at(0) {
                    strike(&mut unseen, cell);
                    strike(&mut rest, cell);
                }
                // A glider that lies on several tiles is added only by the tile that holds its first cell.
                if glider.cells_at(0).next() == Some(cell) {
                    gliders.push(glider);
                }
            }
            if !rest.is_empty() {
                blocks.edit(position, |tile| *tile = rest);
            }
        });
        // Every 64th glider is admitted first. Otherwise one stray glider could be admitted early, and keep out the
        // whole stream that it is heading for.
        let (sample, others): (Vec<_>, Vec<_>) = (0..gliders.len()).partition(|number| number % 64 == 63);
        for glider in sample.into_iter().chain(others).map(|number| gliders[number]) {
            if !self.admit(glider, 0) {
                glider.cells_at(0).for_each(|cell| blocks.toggle(cell));
            }
        }
    }
}
