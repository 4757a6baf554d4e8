//! Patterns: immutable sets of cells of any size.

mod build;
pub(crate) mod bytes;
mod combine;
mod debug;
mod geometry;
mod lettering;
mod matching;
mod measure;
mod random;
mod states;
#[cfg(test)]
mod tests;
mod tile;
mod transform;
mod tree;
mod window;

use std::sync::{Arc, OnceLock};

use num_bigint::{BigInt, BigUint};

pub(crate) use build::{MAX_TILES, PatternBuilder};
pub use geometry::{Point, Rect};
pub use random::{Soup, SoupError, Symmetry};
pub(crate) use tile::{Tile, bit_range, set_bits};
pub use transform::Transform;
pub(crate) use tree::{Identity, Level, Position, Tree, half_size_square, inner_square};

/// The most planes a pattern has: one for "not dead" and eight for the state.
pub(crate) const MAX_PLANES: usize = 9;

/// The highest level of a tree in a file. It is enough for any pattern to grow for the largest allowed number of
/// generations.
pub(crate) const MAX_LEVEL: Level = crate::generation::MAX_GENERATION_BITS as Level + 24;

/// The stack that a thread needs for any pattern: trees and engines recurse once for each of up to 1,024 levels.
pub const STACK_BYTES: usize = 16 << 20;

/// The highest level whose tiles have positions that fit a machine word, with room to grow.
pub(crate) const MAX_TILED_LEVEL: Level = Tile::LEVEL + 61;

/// A set of cells on the infinite plane, each in a state from 1 to 255. It is cheap to clone and never changes.
///
/// Repeated parts are stored once, so a pattern can hold far more cells than could be listed. Patterns are equal when
/// they have the same cells in the same places.
#[derive(Clone)]
pub struct Pattern(Arc<Square>);

struct Square {
    /// The top-left cell. Since it can be anywhere, moving a pattern never touches its trees.
    corner: Point,
    level: Level,
    /// Plane 0 holds every cell that is not dead; plane n holds bit n-1 of the state minus one.
    /// Two-state patterns have only plane 0.
    planes: Vec<Tree>,
    bounds: OnceLock<Option<Rect>>,
}

impl Pattern {
    /// The pattern without cells.
    pub fn empty() -> Self {
        Self::from_planes(Point::default(), Tile::LEVEL, vec![Tree::Empty])
    }

    /// Live cells at the given columns and rows.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_states(cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// Cells with their states, as column, row and state. A place must not be given two states.
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut builder = PatternBuilder::default();
        cells.into_iter().for_each(|(x, y, state)| builder.add_cell(x, y, state));
        builder.finish()
    }

    /// Makes a pattern from one tree for each plane, all of `level`, and trims the empty space around their cells.
    pub(crate) fn from_planes(mut corner: Point, mut level: Level, mut planes: Vec<Tree>) -> Self {
        while planes.len() > 1 && planes.last().is_some_and(Tree::is_empty) {
            planes.pop();
        }
        if planes[0].is_empty() {
            (corner, level) = (Point::default(), Tile::LEVEL);
        }
        while level > Tile::LEVEL + 1 {
            let is_occupied = |outer: usize, inner: usize| !planes[0].children()[outer].children()[inner].is_empty();
            let Some((column, row)) = half_size_square(is_occupied) else { break };
            for plane in &mut planes {
                let quarters = plane.children();
                *plane =
                    Tree::branch(inner_square(column, row, |outer, inner| quarters[outer].children()[inner].clone()));
            }
            corner = &corner + &Point::new(BigInt::from(column) << (level - 2), BigInt::from(row) << (level - 2));
            level -= 1;
        }
        Self(Arc::new(Square { corner, level, planes, bounds: OnceLock::new() }))
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.tree().is_empty()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> BigUint {
        measure::population(self.tree())
    }

    /// The smallest rectangle around all cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<&Rect> {
        self.0.bounds.get_or_init(|| measure::bounds(self)).as_ref()
    }

    /// Roughly how many bytes the pattern occupies, counting what it shares with other patterns too.
    pub fn memory_bytes(&self) -> usize {
        measure::memory_bytes(self.planes())
    }

    /// The state of one cell: 0 for dead, 1 for alive, more for dying or marked.
    pub fn state_at(&self, cell: &Point) -> u8 {
        let planes = self.window(cell, Tile::LEVEL);
        state_in(planes.iter().map(Tree::tile), 0, 0)
    }

    /// Every cell as column, row and state, in reading order.
    ///
    /// `None` if there are more than `limit` cells, or one lies beyond the range of `i64`.
    pub fn cells(&self, limit: usize) -> Option<Vec<(i64, i64, u8)>> {
        if self.tree().population() > limit as u64 {
            return None;
        }
        let (left, top) = (i128::try_from(&self.corner().x).ok()?, i128::try_from(&self.corner().y).ok()?);
        let mut cells = Vec::new();
        for ((column, row), planes) in self.tiles()? {
            for (x, y) in planes[0].cells() {
                let place = |start: i128, tile: i64, cell: usize| {
                    i64::try_from(start.checked_add(i128::from(tile) * Tile::SIDE as i128 + cell as i128)?).ok()
                };
                cells.push((place(left, column, x)?, place(top, row, y)?, state_in(planes.iter().copied(), x, y)));
            }
        }
        cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
        Some(cells)
    }

    /// The same cells, moved.
    pub fn translated(&self, offset: &Point) -> Self {
        let Square { corner, level, planes, .. } = &*self.0;
        Self(Arc::new(Square {
            corner: corner + offset,
            level: *level,
            planes: planes.clone(),
            bounds: OnceLock::new(),
        }))
    }

    /// The same cells, moved so that the top-left corner of their bounds is at `corner`.
    pub fn placed_at(&self, corner: &Point) -> Self {
        self.bounds().map_or_else(Self::empty, |bounds| self.translated(&(corner - bounds.top_left())))
    }

    /// Every non-empty tile with its planes, by row and then by column, counted from [`corner`](Self::corner).
    /// `None` if the positions would not fit a machine word.
    pub(crate) fn tiles(&self) -> Option<Vec<(Position, Vec<&Tile>)>> {
        let depth = Some(self.level()).filter(|&level| level <= MAX_TILED_LEVEL)? - Tile::LEVEL;
        let mut tiles = Vec::new();
        self.tree().for_each_square(depth, (0, 0), &mut |position, _| {
            let descend = |plane| {
                let quarter = |bit: Level| ((position.1 >> bit & 1) * 2 + (position.0 >> bit & 1)) as usize;
                (0..depth).rev().fold(plane, |tree: &Tree, bit| &tree.children()[quarter(bit)]).tile()
            };
            tiles.push((position, self.planes().iter().map(descend).collect()));
        });
        tiles.sort_unstable_by_key(|&((column, row), _)| (row, column));
        Some(tiles)
    }

    /// Like [`tiles`](Self::tiles), but gives each tile's top-left cell, counted in cells from `origin`. `None` if a cell
    /// would be near the end of a machine word's range.
    pub(crate) fn tiles_from(&self, origin: &Point) -> Option<Vec<(Position, Vec<&Tile>)>> {
        let offset = (self.corner() - origin).to_i64()?;
        let start = |tile: i64, offset: i64| {
            tile.checked_mul(Tile::SIDE as i64)?.checked_add(offset).filter(|start| start.abs() < i64::MAX / 8 * 7)
        };
        let tiles = self.tiles()?.into_iter();
        tiles.map(|((column, row), planes)| Some(((start(column, offset.0)?, start(row, offset.1)?), planes))).collect()
    }

    /// Whether one is a clone of the other. Unlike `==`, this takes no time.
    #[cfg(feature = "serde")]
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn corner(&self) -> &Point {
        &self.0.corner
    }

    pub(crate) fn level(&self) -> Level {
        self.0.level
    }

    pub(crate) fn planes(&self) -> &[Tree] {
        &self.0.planes
    }

    /// The tree of plane 0, which holds every cell that is not dead.
    pub(crate) fn tree(&self) -> &Tree {
        &self.0.planes[0]
    }
}

/// The state of a cell, given its tile in each plane.
pub(crate) fn state_in<'a>(planes: impl DoubleEndedIterator<Item = &'a Tile>, x: usize, y: usize) -> u8 {
    let bits = planes.rev().fold(0u16, |bits, tile| bits * 2 + u16::from(tile.get(x, y)));
    (bits / 2 + bits % 2) as u8
}

/// The planes in which a cell in `state` is set, a bit for each.
pub(crate) fn planes_of(state: u8) -> u64 {
    (u64::from(state) * 2).saturating_sub(1)
}

impl Default for Pattern {
    fn default() -> Self {
        Self::empty()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.tree().population() == other.tree().population()
                && self.planes().len() == other.planes().len()
                && self.bounds() == other.bounds()
                && combine::same_cells(self, other))
    }
}

impl Eq for Pattern {}
