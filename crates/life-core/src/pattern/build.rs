//! Collecting cells into a pattern.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Level, MAX_PLANES, Pattern, Point, Position, Tile, Tree, bit_range, planes_of, set_bits};

/// The most tiles that are read from, or written to, a format that lists cells: 256 MiB of them.
pub(crate) const MAX_TILES: usize = 1 << 21;

/// Builds a pattern from cells in any order. Its memory grows with the number of tiles that have cells.
#[derive(Default)]
pub(crate) struct PatternBuilder {
    planes: [Plane; MAX_PLANES],
    tile_count: usize,
}

#[derive(Default)]
struct Plane {
    tiles: Vec<(Position, Tile)>,
    index: FxHashMap<Position, u32>,
    last_used: usize,
}

impl Plane {
    #[inline]
    fn tile_mut(&mut self, position: Position, tile_count: &mut usize) -> &mut Tile {
        // Cells usually arrive row by row, so each row visits tiles in the order in which they were created. Try the
        // next tile and the last one used before the hash map.
        let guess = [self.last_used + 1, self.last_used]
            .into_iter()
            .find(|&guess| self.tiles.get(guess).is_some_and(|tile| tile.0 == position));
        self.last_used = guess.unwrap_or_else(|| {
            *self.index.entry(position).or_insert_with(|| {
                *tile_count += 1;
                self.tiles.push((position, Tile::EMPTY));
                self.tiles.len() as u32 - 1
            }) as usize
        });
        &mut self.tiles[self.last_used].1
    }
}

impl PatternBuilder {
    /// Adds the cells of row `y` within one column of tiles.
    #[inline]
    pub fn add_bits(&mut self, tile_column: i64, y: i64, bits: u32, state: u8) {
        if bits != 0 {
            for plane in set_bits(planes_of(state)) {
                let tile = self.planes[plane].tile_mut((tile_column, y >> Tile::LEVEL), &mut self.tile_count);
                *tile.row_mut(y as usize % Tile::SIDE) |= bits;
            }
        }
    }

    pub fn add_cell(&mut self, x: i64, y: i64, state: u8) {
        self.add_bits(x >> Tile::LEVEL, y, 1 << (x as usize % Tile::SIDE), state);
    }

    /// Adds the cells from `start` up to but without `end`, and stops early once the builder [is full](Self::is_full).
    pub fn add_run(&mut self, start: i64, end: i64, y: i64, state: u8) {
        for column in start >> Tile::LEVEL..=(end - 1) >> Tile::LEVEL {
            if state == 0 || self.is_full() {
                return;
            }
            let left = column << Tile::LEVEL;
            self.add_bits(column, y, bit_range(start.saturating_sub(left), end.saturating_sub(left)), state);
        }
    }

    pub fn is_full(&self) -> bool {
        self.tile_count > MAX_TILES
    }

    pub fn finish(self) -> Pattern {
        let leaves = |Plane { mut tiles, .. }: Plane| {
            let mut leaves = Vec::with_capacity(tiles.len());
            // Free the tiles in batches as they become leaves, to keep the peak memory near the size of the result.
            while !tiles.is_empty() {
                let rest = tiles.len().saturating_sub(1 << 16);
                leaves.extend(tiles.drain(rest..).map(|(position, tile)| (position, Tree::leaf(tile))));
                tiles.shrink_to_fit();
            }
            leaves
        };
        Pattern::from_squares(&Point::default(), Tile::LEVEL, self.planes.into_iter().map(leaves).collect())
    }
}

impl Pattern {
    /// Joins squares of `level`, listed for each plane by their position on the grid that starts at `origin`.
    pub(crate) fn from_squares(origin: &Point, level: Level, mut planes: Vec<Vec<(Position, Tree)>>) -> Self {
        let positions = || planes[0].iter().map(|&(position, _)| position);
        let Some((left, top)) = positions().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))) else { return Self::empty() };
        let span = positions().map(|(x, y)| (x - left).max(y - top)).max().unwrap_or(0);
        // Round the corner down to a multiple of half the root's side, so that nodes are aligned in the same way
        // whatever the extent of the cells.
        let depth = i64::BITS - span.leading_zeros() + 1;
        let (left, top) = (left >> (depth - 1) << (depth - 1), top >> (depth - 1) << (depth - 1));
        let assemble = |squares: &mut Vec<(Position, Tree)>| {
            squares.iter_mut().for_each(|((x, y), _)| (*x, *y) = (*x - left, *y - top));
            Tree::assemble(squares, depth)
        };
        let planes = planes.iter_mut().map(assemble).collect();
        let corner = origin + &Point::new(BigInt::from(left) << level, BigInt::from(top) << level);
        Self::from_planes(corner, level + depth, planes)
    }
}
