//! Converting between a tile's bit planes and a byte for each cell. Rule files and Larger than Life run on bytes.

use super::{Level, MAX_PLANES, Tile, Tree, set_bits};

/// The states of a tile's cells, by row.
pub(crate) type States = [[u8; Tile::SIDE]; Tile::SIDE];

/// The lowest bit of each byte of a word. The conversions handle eight cells at once, as the bytes of a word.
const ONES: u64 = 0x0101_0101_0101_0101;

/// 1 in each byte that is not 0, and 0 in the others.
fn ones_where_not_zero(bytes: u64) -> u64 {
    const LOW_BITS: u64 = 0x7f * ONES;
    (((bytes & LOW_BITS) + LOW_BITS) | bytes) >> 7 & ONES
}

/// Bit n becomes byte n.
fn spread(bits: u8) -> u64 {
    ones_where_not_zero((u64::from(bits) * ONES) & 0x8040_2010_0804_0201)
}

/// The lowest bit of byte n becomes bit n.
fn gathered(bytes: u64) -> u32 {
    ((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
}

pub(crate) fn states_of<'a>(planes: impl IntoIterator<Item = &'a Tile>) -> States {
    let mut states = [[0; Tile::SIDE]; Tile::SIDE];
    for (plane, tile) in planes.into_iter().enumerate() {
        for y in set_bits(tile.rows().into()) {
            for (states, bits) in states[y].as_chunks_mut().0.iter_mut().zip(tile.row(y).to_le_bytes()) {
                *states = (u64::from_le_bytes(*states) + (spread(bits) << plane.saturating_sub(1))).to_le_bytes();
            }
        }
    }
    states
}

/// Converts states to one leaf for each of the first `planes` bit planes.
pub(crate) fn leaves_of(states: &States, planes: usize) -> Vec<Tree> {
    let mut tiles = [Tile::EMPTY; MAX_PLANES];
    for (y, row) in states.iter().enumerate().filter(|(_, row)| **row != [0; Tile::SIDE]) {
        for (&states, x) in row.as_chunks().0.iter().zip([0, 8, 16, 24]) {
            let states = u64::from_le_bytes(states);
            let occupied = ones_where_not_zero(states);
            *tiles[0].row_mut(y) |= gathered(occupied) << x;
            for (bit, tile) in tiles[1..planes].iter_mut().enumerate() {
                *tile.row_mut(y) |= gathered((states - occupied) >> bit) << x;
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::state_in;

    #[test]
    fn every_state_converts_to_planes_and_back() {
        let states: States = std::array::from_fn(|y| std::array::from_fn(|x| ((32 * y + x) * 5 % 259) as u8));
        let leaves = leaves_of(&states, MAX_PLANES);
        for (x, y) in (0..Tile::SIDE).flat_map(|y| (0..Tile::SIDE).map(move |x| (x, y))) {
            assert_eq!(state_in(leaves.iter().map(Tree::tile), x, y), states[y][x]);
        }
        assert_eq!(states_of(leaves.iter().map(Tree::tile)), states);
    }
}
