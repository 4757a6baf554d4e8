//! Immutable quadtrees of tiles, whose subtrees may be shared.

use std::sync::Arc;

use super::Tile;

/// A square of level `n` is 2^n cells a side.
pub(crate) type Level = u32;

/// The column and row of a square among squares of its size.
pub(crate) type Position = (i64, i64);

/// A square of cells. It does not know its level, and one without cells is always `Empty`.
#[derive(Clone, Debug, Default)]
pub(crate) enum Tree {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

#[derive(Debug)]
pub(crate) struct Leaf {
    pub tile: Tile,
    population: u32,
}

#[derive(Debug)]
pub(crate) struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Tree; 4],
    population: u64,
    tiles: u64,
}

/// The address of a subtree, as a key for caches. It is unique only until the subtree is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Identity(usize);

static NO_CHILDREN: [Tree; 4] = [const { Tree::Empty }; 4];

impl Tree {
    pub fn leaf(tile: Tile) -> Self {
        match tile.population() {
            0 => Self::Empty,
            population => Self::Leaf(Arc::new(Leaf { tile, population })),
        }
    }

    pub fn branch(children: [Self; 4]) -> Self {
        let total = |count: fn(&Self) -> u64| children.iter().map(count).fold(0, u64::saturating_add);
        match (total(Self::population), total(Self::tile_count)) {
            (0, _) => Self::Empty,
            (population, tiles) => Self::Branch(Arc::new(Branch { children, population, tiles })),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Saturates at `u64::MAX`.
    pub fn population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The tiles that hold cells, counting a shared one each time it appears. Saturates at `u64::MAX`.
    pub fn tile_count(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.tiles,
        }
    }

    pub fn children(&self) -> &[Self; 4] {
        if let Self::Branch(branch) = self { &branch.children } else { &NO_CHILDREN }
    }

    pub fn tile(&self) -> &Tile {
        if let Self::Leaf(leaf) = self { &leaf.tile } else { &Tile::EMPTY }
    }

    pub fn identity(&self) -> Identity {
        Identity(match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        })
    }

    /// Whether the subtree has several references, so that a traversal could reach it twice. If not, caching a result
    /// for it is wasted work.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// Joins squares of one size, at distinct positions from 0 to 2^`depth`, into a tree `depth` levels higher.
    pub fn assemble(squares: &mut [(Position, Self)], depth: Level) -> Self {
        let Some(bit) = depth.checked_sub(1).filter(|_| !squares.is_empty()) else {
            return squares.first_mut().map(|(_, tree)| std::mem::take(tree)).unwrap_or_default();
        };
        let [north, south] = partition(squares, |(_, y)| y >> bit & 1 == 0);
        let [nw, ne] = partition(north, |(x, _)| x >> bit & 1 == 0);
        let [sw, se] = partition(south, |(x, _)| x >> bit & 1 == 0);
        Self::branch([nw, ne, sw, se].map(|quarter| Self::assemble(quarter, bit)))
    }

    /// Visits the non-empty squares `depth` levels down, with their positions. `depth` is at most 62.
    pub fn for_each_square<'a>(&'a self, depth: Level, (x, y): Position, visit: &mut impl FnMut(Position, &'a Self)) {
        match self {
            Self::Empty => {}
            _ if depth == 0 => visit((x, y), self),
            _ => {
                for (quarter, child) in (0..).zip(self.children()) {
                    child.for_each_square(depth - 1, (2 * x + quarter % 2, 2 * y + quarter / 2), visit);
                }
            }
        }
    }
}

/// The 2x2 grandchildren that start at `column` and `row` in the 4x4 grid of a square's grandchildren.
/// `child(outer, inner)` gives quarter `inner` of quarter `outer`.
#[inline(always)]
pub(crate) fn inner_square<T>(column: usize, row: usize, child: impl Fn(usize, usize) -> T) -> [T; 4] {
    let at = |x: usize, y: usize| child(y / 2 * 2 + x / 2, y % 2 * 2 + x % 2);
    [at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)]
}

/// The column and row of an [`inner_square`] that holds all occupied grandchildren, or `None` if there is none. An
/// existing quarter is preferred to a square that straddles several.
#[inline(always)]
pub(crate) fn half_size_square(is_occupied: impl Fn(usize, usize) -> bool) -> Option<(usize, usize)> {
    let (mut columns, mut rows) = (0u8, 0u8);
    for outer in 0..4 {
        for inner in 0..4 {
            let bit = u8::from(is_occupied(outer, inner));
            columns |= bit << (outer % 2 * 2 + inner % 2);
            rows |= bit << (outer / 2 * 2 + inner / 2);
        }
    }
    let start = |used: u8| [0, 2, 1].into_iter().find(|start| used & !(0b11 << start) == 0);
    start(columns).zip(start(rows))
}

fn partition(items: &mut [(Position, Tree)], first: impl Fn(Position) -> bool) -> [&mut [(Position, Tree)]; 2] {
    let mut boundary = 0;
    for index in 0..items.len() {
        if first(items[index].0) {
            items.swap(boundary, index);
            boundary += 1;
        }
    }
    items.split_at_mut(boundary).into()
}
