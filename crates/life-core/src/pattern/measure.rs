//! Population, bounds and size in memory. Each takes time in proportion to the number of distinct subtrees, not cells.

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Branch, Leaf};
use super::{Identity, Pattern, Point, Rect, Tile, Tree};

pub(super) fn population(tree: &Tree) -> BigUint {
    fn count(tree: &Tree, known: &mut FxHashMap<Identity, BigUint>) -> BigUint {
        if tree.population() < u64::MAX {
            return tree.population().into();
        }
        if let Some(population) = known.get(&tree.identity()) {
            return population.clone();
        }
        let population: BigUint = tree.children().iter().map(|child| count(child, known)).sum();
        known.insert(tree.identity(), population.clone());
        population
    }
    count(tree, &mut FxHashMap::default())
}

pub(super) fn bounds(pattern: &Pattern) -> Option<Rect> {
    if pattern.is_empty() {
        return None;
    }
    let near = Point::new(
        margin(pattern, [[0, 2], [1, 3]], |tile| tile.columns().trailing_zeros()),
        margin(pattern, [[0, 1], [2, 3]], |tile| tile.rows().trailing_zeros()),
    );
    let last = (BigInt::from(1) << pattern.level()) - 1;
    let far = Point::new(
        &last - margin(pattern, [[1, 3], [0, 2]], |tile| tile.columns().leading_zeros()),
        &last - margin(pattern, [[2, 3], [0, 1]], |tile| tile.rows().leading_zeros()),
    );
    Some(Rect::spanning(&near, &far).translated(pattern.corner()))
}

/// The number of empty columns or rows between one side of the root and the nearest cell. `halves` lists the two
/// quarters on that side, and then the other two.
fn margin(pattern: &Pattern, halves: [[usize; 2]; 2], in_tile: fn(&Tile) -> u32) -> BigInt {
    let mut margin = BigInt::ZERO;
    let mut outermost = vec![pattern.tree()];
    for level in (Tile::LEVEL..pattern.level()).rev() {
        let occupied = |half: [usize; 2]| -> Vec<&Tree> {
            let children = outermost.iter().flat_map(|tree| half.map(|quarter| &tree.children()[quarter]));
            children.filter(|child| !child.is_empty()).collect()
        };
        let mut next = occupied(halves[0]);
        if next.is_empty() {
            margin.set_bit(level.into(), true);
            next = occupied(halves[1]);
        }
        next.sort_unstable_by_key(|tree| tree.identity());
        next.dedup_by_key(|tree| tree.identity());
        outermost = next;
    }
    margin + outermost.iter().map(|leaf| in_tile(leaf.tile())).min().unwrap_or(0)
}

pub(super) fn memory_bytes(planes: &[Tree]) -> usize {
    /// Reference counts and the allocator's header.
    const OVERHEAD: usize = 28;
    fn count(tree: &Tree, seen: &mut FxHashSet<Identity>) -> usize {
        match tree {
            Tree::Empty => 0,
            _ if tree.is_shared() && !seen.insert(tree.identity()) => 0,
            Tree::Leaf(_) => size_of::<Leaf>() + OVERHEAD,
            Tree::Branch(branch) => {
                size_of::<Branch>() + OVERHEAD + branch.children.iter().map(|child| count(child, seen)).sum::<usize>()
            }
        }
    }
    let mut seen = FxHashSet::default();
    planes.iter().map(|plane| count(plane, &mut seen)).sum()
}
