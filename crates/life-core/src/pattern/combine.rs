//! Set operations on patterns. They work on the trees and never list cells.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Identity, Level, Pattern, Point, Rect, Tile, Tree, bit_range};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Or,
    And,
    AndNot,
    Xor,
}

impl Operation {
    pub fn apply(self, a: &Tree, b: &Tree) -> Tree {
        self.on_trees(a, b, &mut FxHashMap::default())
    }

    fn on_bits(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Or => a | b,
            Self::And => a & b,
            Self::AndNot => a & !b,
            Self::Xor => a ^ b,
        }
    }

    fn on_trees(self, a: &Tree, b: &Tree, known: &mut FxHashMap<[Identity; 2], Tree>) -> Tree {
        let key = [a.identity(), b.identity()];
        if a.is_empty() || b.is_empty() || key[0] == key[1] {
            let kept = self.on_bits((!a.is_empty()).into(), (!b.is_empty()).into()) == 1;
            return if kept { if a.is_empty() { b } else { a }.clone() } else { Tree::Empty };
        }
        if let Some(tree) = known.get(&key) {
            return tree.clone();
        }
        let tree = match a {
            Tree::Leaf(leaf) => Tree::leaf(leaf.tile.zip(b.tile(), |a, b| self.on_bits(a, b))),
            _ => Tree::branch(std::array::from_fn(|at| self.on_trees(&a.children()[at], &b.children()[at], known))),
        };
        // If nothing changed, return the original subtree, so that patterns in the history share its memory.
        let unchanged = self != Self::Xor && tree.population() == a.population() && a.population() < u64::MAX;
        let tree = if unchanged { a.clone() } else { tree };
        known.insert(key, tree.clone());
        tree
    }
}

impl Pattern {
    /// Every cell of a rectangle, alive.
    pub fn filled(rect: &Rect) -> Self {
        let size = [rect.width(), rect.height()];
        let low_bits = |side: &BigInt| i64::try_from(side % Tile::SIDE).unwrap_or(0);
        // One square of the current level for each way that the rectangle's edges can cut it. Bit 0 of the index is set
        // if the right edge runs through the square, and bit 1 if the bottom edge does.
        let mut squares: [Tree; 4] = std::array::from_fn(|cut| {
            let [columns, rows] = [0, 1].map(|axis| if cut >> axis & 1 == 1 { low_bits(&size[axis]) } else { 32 });
            Tree::leaf(Tile::from_rows(|y| if (y as i64) < rows { bit_range(0, columns) } else { 0 }))
        });
        let top = (size[0].bits().max(size[1].bits()) as Level).max(Tile::LEVEL);
        for level in Tile::LEVEL..top {
            squares = std::array::from_fn(|cut| {
                Tree::branch(std::array::from_fn(|quarter| {
                    let cut_of_half =
                        |axis: usize| match (cut >> axis & 1, quarter >> axis & 1, size[axis].bit(level.into())) {
                            (0, ..) | (_, 0, true) => Some(0),
                            (_, 1, false) => None,
                            _ => Some(1 << axis),
                        };
                    cut_of_half(0).zip(cut_of_half(1)).map_or(Tree::Empty, |(x, y)| squares[x + y].clone())
                }))
            });
        }
        let [.., cut_by_both] = squares;
        Self::from_planes(rect.top_left().clone(), top, vec![cut_by_both])
    }

    /// The cells of both. Where both have one, `other` gives the state.
    pub fn union(&self, other: &Self) -> Self {
        let Some(bounds) = other.bounds() else { return self.clone() };
        if self.is_empty() {
            return other.clone();
        }
        let (corner, level) = self.square_reaching(bounds);
        let (under, over) = (self.window(&corner, level), other.window(&corner, level));
        let merge = |plane: usize| {
            let [under_plane, over_plane] = [&under, &over].map(|planes| planes.get(plane).unwrap_or(&Tree::Empty));
            let uncovered = if plane == 0 { under_plane } else { &Operation::AndNot.apply(under_plane, &over[0]) };
            Operation::Or.apply(uncovered, over_plane)
        };
        Self::from_planes(corner, level, (0..under.len().max(over.len())).map(merge).collect())
    }

    /// The cells of this pattern at places where `other` has one too.
    pub fn intersection(&self, other: &Self) -> Self {
        self.masked(other, Operation::And)
    }

    /// The cells of this pattern at places where `other` has none.
    pub fn difference(&self, other: &Self) -> Self {
        self.masked(other, Operation::AndNot)
    }

    /// The cells at places where only one of the two has a cell.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.difference(other).union(&other.difference(self))
    }

    /// The cells inside a rectangle.
    pub fn cropped(&self, rect: &Rect) -> Self {
        self.intersection(&Self::filled(rect))
    }

    fn masked(&self, mask: &Self, operation: Operation) -> Self {
        let mask = mask.window(self.corner(), self.level());
        let planes = self.planes().iter().map(|plane| operation.apply(plane, &mask[0])).collect();
        Self::from_planes(self.corner().clone(), self.level(), planes)
    }

    /// The corner and level of a square that contains all of `rect`, and has this pattern's root as one of its nodes.
    fn square_reaching(&self, rect: &Rect) -> (Point, Level) {
        let (mut corner, mut level) = (self.corner().clone(), self.level());
        loop {
            let side = BigInt::from(1) << level;
            let (first, last) = (rect.top_left() - &corner, rect.bottom_right() - &corner);
            let (left, above) = (first.x < BigInt::ZERO, first.y < BigInt::ZERO);
            if !left && !above && last.x < side && last.y < side {
                return (corner, level);
            }
            corner = &corner - &Point::new(&side * u8::from(left), &side * u8::from(above));
            level += 1;
        }
    }
}

/// Whether two patterns have the same cells. They must have the same bounds and number of planes.
pub(super) fn same_cells(a: &Pattern, b: &Pattern) -> bool {
    let b = b.window(a.corner(), a.level());
    a.planes().iter().zip(&b).all(|(a, b)| Operation::Xor.apply(a, b).is_empty())
}

impl crate::rule::Grid {
    /// The part of a rectangle that lies on the grid.
    pub fn clip(&self, rect: &Rect) -> Option<Rect> {
        let (mut first, mut last) = (rect.top_left().clone(), rect.bottom_right().clone());
        let (left, top) = self.corner();
        if let Some(width) = self.width() {
            (first.x, last.x) = (left.into(), (left + i64::from(width) - 1).into());
        }
        if let Some(height) = self.height() {
            (first.y, last.y) = (top.into(), (top + i64::from(height) - 1).into());
        }
        rect.intersection(&Rect::spanning(&first, &last))
    }
}
