//! Cutting a square at any position out of a pattern, so that the trees of two patterns can be aligned.

use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

use super::{Identity, Level, Pattern, Point, Tile, Tree, inner_square};

impl Pattern {
    /// The planes of the square of `level` whose top-left cell is `corner`.
    pub(crate) fn window(&self, corner: &Point, level: Level) -> Vec<Tree> {
        let offset = corner - self.corner();
        let (column, row) = (&offset.x >> level, &offset.y >> level);
        let trailing_zeros = |coordinate: &BigInt| coordinate.trailing_zeros().unwrap_or(u64::MAX);
        let aligned_up_to = trailing_zeros(&offset.x).min(trailing_zeros(&offset.y));
        let bits = |level: Level| (usize::from(offset.x.bit(level.into())), usize::from(offset.y.bit(level.into())));
        let halves: Vec<_> = (0..level).map(bits).collect();
        let in_tile = halves[..Tile::LEVEL as usize].iter().rfold((0, 0), |(x, y), bit| (2 * x + bit.0, 2 * y + bit.1));

        let cut = |plane: &Tree| {
            let around = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(dx, dy)| subsquare(plane, self.level(), level, &(&column + dx), &(&row + dy)));
            let mut shift = Shift { halves: &halves, in_tile, aligned_up_to, known: FxHashMap::default() };
            shift.cut(around.each_ref(), level)
        };
        self.planes().iter().map(cut).collect()
    }
}

/// The square of `level` at `column` and `row` of the grid that starts at the root's corner.
fn subsquare(root: &Tree, root_level: Level, level: Level, column: &BigInt, row: &BigInt) -> Tree {
    let depth = u64::from(root_level.saturating_sub(level));
    if [column, row].iter().any(|index| index.sign() == Sign::Minus || index.bits() > depth) {
        return Tree::Empty;
    }
    let quarter = |bit| usize::from(row.bit(bit)) * 2 + usize::from(column.bit(bit));
    let inner = (0..depth).rev().fold(root, |tree, bit| &tree.children()[quarter(bit)]).clone();
    (root_level..level).fold(inner, |tree, _| Tree::branch([tree, Tree::Empty, Tree::Empty, Tree::Empty]))
}

/// Cuts a square out of 2x2 squares of the same level, at a fixed offset. All squares of a level are cut at the same
/// offset, so results can be cached by the four source squares.
struct Shift<'a> {
    /// The offset's bits in x and y, lowest first.
    halves: &'a [(usize, usize)],
    in_tile: (usize, usize),
    aligned_up_to: u64,
    known: FxHashMap<[Identity; 4], Tree>,
}

impl Shift<'_> {
    fn cut(&mut self, around: [&Tree; 4], level: Level) -> Tree {
        if u64::from(level) <= self.aligned_up_to || around.iter().all(|tree| tree.is_empty()) {
            return around[0].clone();
        }
        let key = around.map(Tree::identity);
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level == Tile::LEVEL {
            Tree::leaf(Tile::window(around.map(Tree::tile), self.in_tile.0, self.in_tile.1))
        } else {
            let (column, row) = self.halves[level as usize - 1];
            Tree::branch(std::array::from_fn(|quarter| {
                let inner = |outer: usize, inner: usize| &around[outer].children()[inner];
                self.cut(inner_square(column + quarter % 2, row + quarter / 2, inner), level - 1)
            }))
        };
        self.known.insert(key, tree.clone());
        tree
    }
}
