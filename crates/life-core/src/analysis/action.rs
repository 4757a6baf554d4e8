//! Finding the bounds of a pattern without its spaceships.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::budget::MAX_CELLS;
use super::cells::{Extent, Stepper};
use super::orbit::Orbits;
use super::partition::Partition;
use super::settle_check::listed;
use crate::document::Document;
use crate::pattern::{Identity, Pattern, Point, Rect, Tile, Tree};
use crate::rule::Marking;

/// The most cell steps to spend on clusters that turn out not to repeat.
const EFFORT: u64 = 200_000;
/// A pattern with more unique tiles than this is assumed not to be a gun with long streams of spaceships.
const MAX_UNIQUE_TILES: usize = 2000;

impl Document {
    /// The bounds of the cells, without the envelope (the marks on cells that were once alive) and without small
    /// spaceships. Spaceships are included if there is nothing else, or if the pattern is too large to pick them out.
    /// `None` if there are no cells.
    pub fn bounds_without_spaceships(&self) -> Option<Rect> {
        let alive = self.pattern.without_marks(&self.rule);
        let Some(bounds) = alive.bounds() else { return self.pattern.bounds().cloned() };
        if !self.rule.abilities().objects {
            return Some(bounds.clone());
        }
        let mut orbits = Orbits::new(Stepper::new(&self.rule.without_marking()), MAX_CELLS);
        let mut staying = |cells: &Pattern, origin: &Point| -> Option<Vec<Rect>> {
            let cells = listed(&cells.translated(&(&Point::default() - origin)), MAX_CELLS)?;
            let partition = Partition::new(&cells, self.generation.is_odd(), &mut orbits, EFFORT);
            let pieces = partition.pieces().iter().filter(|piece| piece.ship().is_none());
            Some(pieces.map(|piece| rect_of(piece.extent).translated(origin)).collect())
        };
        // If there are too many cells to list, look only at the tiles that occur once. Long streams of spaceships
        // repeat the same few tiles, so the gun is in the unique tiles.
        let found = staying(&alive, &bounds.centre()).unwrap_or_else(|| {
            let margin = Point::new(Tile::SIDE, Tile::SIDE);
            let mut found = Vec::new();
            for tile in unique_tiles(&alive) {
                let around = Rect::spanning(&(tile.top_left() - &margin), &(tile.bottom_right() + &margin));
                let corner = around.top_left();
                let near = Pattern::from_planes(corner.clone(), Tile::LEVEL + 2, alive.window(corner, Tile::LEVEL + 2));
                // Cutting out `near` may have broken objects at its edge. Those lie outside the tile itself, so keep
                // only the pieces that overlap the tile.
                let pieces = staying(&near, corner).unwrap_or_default();
                found.extend(pieces.into_iter().filter(|piece| piece.intersection(&tile).is_some()));
            }
            found
        });
        let action = found.into_iter().reduce(|a, b| a.union(&b)).unwrap_or_else(|| bounds.clone());
        let labels = self
            .rule
            .marking()
            .map(|_| self.pattern.difference(&alive).difference(&self.pattern.only_state(Marking::ENVELOPE)));
        Some(labels.as_ref().and_then(Pattern::bounds).map_or(action.clone(), |labels| action.union(labels)))
    }
}

fn rect_of(Extent { low, high }: Extent) -> Rect {
    Rect::spanning(&Point::new(low[0], low[1]), &Point::new(high[0], high[1]))
}

/// The rectangles of the tiles that occur only once in the tree. Empty if there are more than `MAX_UNIQUE_TILES`.
fn unique_tiles(pattern: &Pattern) -> Vec<Rect> {
    // Each distinct square of a level, with its corner unless it occurs more than once.
    let mut squares = vec![(pattern.tree(), Some(pattern.corner().clone()))];
    for level in (Tile::LEVEL..pattern.level()).rev() {
        let mut children: FxHashMap<Identity, (&Tree, Option<Point>)> = FxHashMap::default();
        for (square, corner) in squares {
            for (quarter, child) in square.children().iter().enumerate().filter(|(_, child)| !child.is_empty()) {
                let offset = || Point::new(BigInt::from(quarter % 2) << level, BigInt::from(quarter / 2) << level);
                children
                    .entry(child.identity())
                    .and_modify(|(_, corner)| *corner = None)
                    .or_insert_with(|| (child, corner.as_ref().map(|corner| corner + &offset())));
            }
        }
        squares = children.into_values().collect();
        if squares.iter().filter(|(_, corner)| corner.is_some()).count() > MAX_UNIQUE_TILES {
            return Vec::new();
        }
    }
    let last = Point::new(Tile::SIDE - 1, Tile::SIDE - 1);
    squares
        .into_iter()
        .filter_map(|(_, corner)| corner)
        .map(|corner| Rect::spanning(&corner, &(&corner + &last)))
        .collect()
}
