//! Converting between a tile's bit planes and a byte for each cell. Rule files and Larger than Life run on bytes.

use super::{Level, MAX_PLANES, Tile, Tree, planes_of, set_bits};

/// The states of a tile's cells, by row.
pub(crate) type States = [[u8; Tile::SIDE]; Tile::SIDE];

pub(crate) fn states_of<'a>(planes: impl IntoIterator<Item = &'a Tile>) -> States {
    let mut states = [[0; Tile::SIDE]; Tile::SIDE];
    for (plane, tile) in planes.into_iter().enumerate() {
        for (x, y) in tile.cells() {
            states[y][x] += 1 << plane.saturating_sub(1);
        }
    }
    states
}

/// Converts states to one leaf for each of the first `planes` bit planes.
pub(crate) fn leaves_of(states: &States, planes: usize) -> Vec<Tree> {
    let mut tiles = [Tile::EMPTY; MAX_PLANES];
    for (y, row) in states.iter().enumerate().filter(|(_, row)| **row != [0; Tile::SIDE]) {
        let occupied = row.iter().rfold(0, |bits, &state| 2 * bits + u64::from(state != 0));
        for x in set_bits(occupied) {
            set_bits(planes_of(row[x])).for_each(|plane| *tiles[plane].row_mut(y) |= 1 << x);
        }
    }
    tiles[..planes].iter().copied().map(Tree::leaf).collect()
}

/// A tree for each plane of the square of side 2^`level` at the start of `cells`, whose rows are `stride` apart.
pub(crate) fn trees_of(cells: &[u8], stride: usize, level: Level, planes: usize) -> Vec<Tree> {
    if level == Tile::LEVEL {
        let mut states: States = [[0; Tile::SIDE]; Tile::SIDE];
        for (row, cells) in states.iter_mut().zip(cells.chunks(stride)) {
            row.copy_from_slice(&cells[..Tile::SIDE]);
        }
        return leaves_of(&states, planes);
    }
    let half = 1 << (level - 1);
    let quarters = [0, half, half * stride, half * stride + half]
        .map(|start| trees_of(&cells[start..], stride, level - 1, planes));
    (0..planes).map(|plane| Tree::branch(quarters.each_ref().map(|trees| trees[plane].clone()))).collect()
}
