//! Splitting the ash, which is what a settled soup leaves in the dish, into clusters. Cells are in one cluster if any
//! of their phases come within two cells of each other.

use super::shapes::{Objects, Shapes, trim};
use crate::engine::dish::{Dish, SIDE, rows_of};

/// A cluster is collected in a window 64 columns wide, which starts this many of the dish's 8x8 blocks left of the
/// block with the cluster's first cell.
const BLOCKS_BEFORE: usize = 4;

/// The dish's cells by rows, a byte for each block.
type Rows = [[u8; SIDE]; 8 * SIDE];

pub(super) struct Ash {
    /// `envelope` has the cells that are alive in any phase, and `cells` those alive now. Both are empty between soups.
    envelope: Box<Rows>,
    cells: Box<Rows>,
    cluster: Vec<u64>,
}

fn window(row: &mut [u8; SIDE], first: usize) -> &mut [u8; 8] {
    row[first..].first_chunk_mut().expect("the dish has a margin")
}

impl Ash {
    pub fn new() -> Self {
        let rows = || vec![[0; SIDE]; 8 * SIDE].try_into().expect("it has that length");
        Self { envelope: rows(), cells: rows(), cluster: Vec::new() }
    }

    /// Adds the objects of each cluster to `found`. The dish must repeat, and must have recorded its envelope over a
    /// period. Returns false if a cluster is too wide, or is not recognised as a still life or oscillator.
    pub fn sort(&mut self, dish: &Dish, shapes: &mut Shapes, found: &mut Vec<Objects>) -> bool {
        let blocks = || {
            (dish.columns.start - 1..dish.columns.end + 1)
                .flat_map(|x| rows_of(dish.in_envelope[x]).map(move |y| (x, y)))
        };
        for (x, y) in blocks() {
            let (ever, now) = (dish.envelope[x][y].to_le_bytes(), dish.blocks[x][y].to_le_bytes());
            for line in 0..8 {
                self.envelope[8 * y + line][x] = ever[line];
                self.cells[8 * y + line][x] = now[line];
            }
        }
        let mut is_sound = true;
        for (x, y) in blocks().flat_map(|(x, y)| (8 * y..8 * y + 8).map(move |y| (x, y))) {
            while self.envelope[y][x] != 0 {
                is_sound &= self.take_cluster(x, y);
                let known = (is_sound && self.cluster.iter().any(|&row| row != 0)).then(|| {
                    trim(&mut self.cluster);
                    shapes.as_ash(&self.cluster)
                });
                is_sound = known.flatten().map(|known| found.push(known)).is_some();
            }
        }
        is_sound
    }

    /// Moves the cluster that has the first cell of byte `x` in row `y` from `envelope` and `cells` into `cluster`.
    /// Returns false if the cluster may reach beyond its 64 columns.
    fn take_cluster(&mut self, x: usize, y: usize) -> bool {
        let first = x - BLOCKS_BEFORE;
        let mut top = y;
        let cluster = &mut self.cluster;
        cluster.clear();
        cluster.push(1 << (8 * BLOCKS_BEFORE as u32 + self.envelope[y][x].trailing_zeros()));
        // Flood fill: each cell is removed from the envelope as it joins the cluster. The rows from `at` on have not
        // yet been searched for neighbours.
        self.envelope[y][x] &= self.envelope[y][x] - 1;
        let mut at = top;
        while at < top + cluster.len() {
            let row = cluster[at - top];
            let reach = row << 2 | row << 1 | row | row >> 1 | row >> 2;
            let mut next = at + 1;
            for other in at - 2..=at + 2 {
                let bytes = window(&mut self.envelope[other], first);
                let joining = u64::from_le_bytes(*bytes) & reach;
                if joining != 0 {
                    *bytes = (u64::from_le_bytes(*bytes) ^ joining).to_le_bytes();
                    while other < top {
                        cluster.insert(0, 0);
                        top -= 1;
                    }
                    cluster.resize(cluster.len().max(other + 1 - top), 0);
                    cluster[other - top] |= joining;
                    next = next.min(other);
                }
            }
            at = next;
        }
        let columns = cluster.iter().fold(0, |any, row| any | row);
        for (row, cells) in cluster.iter_mut().zip(&mut self.cells[top..]) {
            let bytes = window(cells, first);
            *row &= u64::from_le_bytes(*bytes);
            *bytes = (u64::from_le_bytes(*bytes) ^ *row).to_le_bytes();
        }
        columns.trailing_zeros() >= 2 && columns.leading_zeros() >= 2
    }
}
