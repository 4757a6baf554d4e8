//! Leaves of 4x4 cells of a byte each. Each of the leaf's first four words is a row.

use crate::engine::kernels::CellKernel;
use crate::pattern::Tile;
use crate::pattern::bytes::States;
use crate::rule::cellwise::CellwiseRule;

pub(super) const SIDE: usize = 4;

pub(super) fn step(kernel: &CellKernel, leaves: &[Tile; 4], generations: u32, from_odd: bool, result: &mut Tile) {
    const WIDTH: usize = 2 * SIDE;
    /// The offset in the buffer from a cell to the cell below and right of it.
    const DIAGONAL: usize = WIDTH + 1;

    let mut buffers = [[0; WIDTH * WIDTH + CellwiseRule::PADDING]; 2];
    let [mut cells, mut next] = buffers.each_mut();
    for (quarter, leaf) in leaves.iter().enumerate() {
        for (y, row) in leaf.0[..SIDE].iter().enumerate() {
            cells[(quarter / 2 * SIDE + y) * WIDTH + quarter % 2 * SIDE..][..SIDE].copy_from_slice(&row.to_le_bytes());
        }
    }
    // Each generation steps only the cells that can still affect the central 4x4.
    for (generation, margin) in (SIDE / 2 + 1 - generations as usize..=SIDE / 2).enumerate() {
        let lookup = kernel[usize::from(from_odd ^ (generation % 2 == 1))].lookup();
        for row in margin..WIDTH - margin {
            for at in row * WIDTH + margin..(row + 1) * WIDTH - margin {
                next[at] = lookup.next_state(&cells[at - DIAGONAL..], WIDTH);
            }
        }
        std::mem::swap(&mut cells, &mut next);
    }
    *result = Tile::EMPTY;
    for (y, row) in result.0[..SIDE].iter_mut().enumerate() {
        *row = u32::from_le_bytes(std::array::from_fn(|x| cells[SIDE / 2 * DIAGONAL + y * WIDTH + x]));
    }
}

/// Cuts out of a tile the leaf whose top-left cell is at (x, y).
pub(super) fn leaf_at(states: &States, (x, y): (usize, usize)) -> Tile {
    let mut leaf = Tile::EMPTY;
    for (row, states) in leaf.0[..SIDE].iter_mut().zip(&states[y..]) {
        *row = u32::from_le_bytes(std::array::from_fn(|column| states[x + column]));
    }
    leaf
}

/// The inverse of [`leaf_at`].
pub(super) fn draw(leaf: &Tile, (x, y): (usize, usize), states: &mut States) {
    for (row, states) in leaf.0[..SIDE].iter().zip(&mut states[y..]) {
        states[x..x + SIDE].copy_from_slice(&row.to_le_bytes());
    }
}
