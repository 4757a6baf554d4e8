//! The cells of a field, a byte each, in blocks that a hash map finds; and how the edges of a bounded grid are joined.

use rustc_hash::FxHashMap;

use super::area::Area;
use crate::pattern::bytes::trees_of;
use crate::pattern::{Level, Position, Tree};
use crate::rule::Grid;

pub(super) struct Block {
    area: Area,
    cells: Box<[u8]>,
    /// The block's cells as a tree for each plane, if they have been exported since the block last changed.
    exported: Option<Vec<Tree>>,
}

impl Block {
    fn empty(area: Area) -> Self {
        Self { area, cells: vec![0; area.width() * area.height()].into(), exported: None }
    }

    /// Copies the rectangle `part` into this block from `cells`, a buffer that covers `area`.
    pub fn write(&mut self, part: Area, area: Area, cells: &[u8]) {
        self.exported = None;
        for y in part.top..part.bottom {
            let row = &cells[area.index_of(part.left, y)..][..part.width()];
            self.cells[self.area.index_of(part.left, y)..][..part.width()].copy_from_slice(row);
        }
    }
}

/// All blocks of a field. On a bounded grid, (0, 0) is the grid's top-left cell.
pub(super) struct Blocks {
    /// A block is 2 to this power cells a side.
    pub level: Level,
    /// Where cells can be.
    pub bounds: Area,
    /// The offsets of the grid's copies: first (0, 0) for the grid itself, and then, on a plain torus, those of the
    /// copies around it.
    pub images: Vec<(i64, i64)>,
    by_position: FxHashMap<Position, Block>,
}

impl Blocks {
    pub fn new(level: Level, grid: Option<Grid>) -> Self {
        const FAR: i64 = i64::MAX - (1 << 40);

        let sides =
            [grid.and_then(|grid| grid.width()), grid.and_then(|grid| grid.height())].map(|side| side.map(i64::from));
        let [across, down] = sides.map(|side| side.map_or(-FAR..FAR, |side| 0..side));
        let bounds = Area { left: across.start, top: down.start, right: across.end, bottom: down.end };
        let is_torus = grid.is_some_and(|grid| grid.is_plain_torus());
        let [across, down] = sides.map(|side| side.filter(|_| is_torus).map_or(vec![0], |side| vec![0, -side, side]));
        let images = across.iter().flat_map(|&dx| down.iter().map(move |&dy| (dx, dy))).collect();
        Self { level, bounds, images, by_position: FxHashMap::default() }
    }

    pub fn bytes(&self) -> usize {
        self.by_position.len() << (2 * self.level)
    }

    fn area_of(&self, (column, row): Position) -> Area {
        Area::square((column << self.level, row << self.level), 1 << self.level)
    }

    /// Fills `cells` with the states in `area`. Places beyond a joined edge of the grid get the states of the cells
    /// that they are joined to.
    pub fn read(&self, area: Area, cells: &mut Vec<u8>) {
        cells.clear();
        cells.resize(area.width() * area.height(), 0);
        for &image in &self.images {
            let area = area.moved(image);
            let Some(inside) = area.intersection(self.bounds) else { continue };
            inside.for_each_part(self.level, |position, part| {
                let Some(block) = self.by_position.get(&position) else { return };
                let whole = self.area_of(position);
                for y in part.top..part.bottom {
                    let row = &block.cells[whole.index_of(part.left, y)..][..part.width()];
                    cells[area.index_of(part.left, y)..][..part.width()].copy_from_slice(row);
                }
            });
        }
    }

    /// The block that contains the area `cells`. It is made if it does not exist.
    pub fn holding(&mut self, cells: Area) -> &mut Block {
        let position = (cells.left >> self.level, cells.top >> self.level);
        let area = self.area_of(position);
        self.by_position.entry(position).or_insert_with(|| Block::empty(area))
    }

    /// Removes and returns the block that contains the area `cells`, or makes a new one, so that any thread can write
    /// to it.
    pub fn take(&mut self, cells: Area) -> Block {
        let position = (cells.left >> self.level, cells.top >> self.level);
        self.by_position.remove(&position).unwrap_or_else(|| Block::empty(self.area_of(position)))
    }

    pub fn put_back(&mut self, block: Block) {
        self.by_position.insert((block.area.left >> self.level, block.area.top >> self.level), block);
    }

    pub fn free_empty(&mut self) {
        // Without an early exit inside a row, the test is vectorised.
        let is_occupied = |row: &[u8]| row.iter().fold(0, |any, state| any | state) != 0;
        self.by_position.retain(|_, block| block.cells.chunks(256).any(is_occupied));
    }

    /// For each plane, the trees of all blocks with their positions.
    pub fn export(&mut self, planes: usize) -> Vec<Vec<(Position, Tree)>> {
        let mut squares = vec![Vec::new(); planes];
        for (&position, Block { cells, exported, .. }) in &mut self.by_position {
            let trees = exported.get_or_insert_with(|| trees_of(cells, 1 << self.level, self.level, planes));
            for (squares, tree) in squares.iter_mut().zip(trees).filter(|(_, tree)| !tree.is_empty()) {
                squares.push((position, tree.clone()));
            }
        }
        squares
    }
}
