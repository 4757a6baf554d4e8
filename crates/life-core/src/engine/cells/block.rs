//! 64x64 cells of a byte each, with a copy of the ring of cells around them, so that a block steps by itself.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::engine::dense::inside_grid;
use crate::pattern::bytes::trees_of;
use crate::pattern::{Level, Position, Tree, set_bits};
use crate::rule::Grid;
use crate::rule::cellwise::CellwiseRule;

pub(super) const LEVEL: Level = 6;
pub(super) const SIDE: usize = 1 << LEVEL;
/// The length of a row, with the ring.
const STRIDE: usize = SIDE + 2;

/// A cell's place in the engine, and its new state.
pub(super) type Change = ((i64, i64), u8);

/// The cells of a block that are in one of some columns and in one of some rows, with a bit for each column and row.
#[derive(Clone, Copy)]
pub(super) struct Region {
    columns: u64,
    rows: u64,
}

impl Region {
    const NONE: Self = Self { columns: 0, rows: 0 };
    pub const ALL: Self = Self { columns: u64::MAX, rows: u64::MAX };

    /// The cells next to the block that is at an offset of -1, 0 or 1 along each axis.
    pub fn facing((dx, dy): Position) -> Self {
        let along = |offset: i64| [1, u64::MAX, 1 << (SIDE - 1)][(offset + 1) as usize];
        Self { columns: along(dx), rows: along(dy) }
    }

    /// The cells of the block at `position` that are at least `margin` cells inside the grid.
    fn inside(grid: Option<&Grid>, (column, row): Position, margin: i64) -> Self {
        let along = |side: Option<u32>, block: i64| {
            let half = |offset: i64| u64::from(inside_grid(side, (block << LEVEL) + offset, margin)) << offset;
            half(0) | half(32)
        };
        Self { columns: along(grid.and_then(Grid::width), column), rows: along(grid.and_then(Grid::height), row) }
    }

    #[inline(always)]
    fn row(self, y: usize) -> u64 {
        self.columns & (self.rows >> y & 1).wrapping_neg()
    }
}

/// What a step needs to know about the rule.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub rule: &'a CellwiseRule,
    /// Whether a cell's diagonal neighbours can affect the cell.
    pub reads_corners: bool,
    /// Whether even and odd generations step differently. If so, a cell that did not change in one step may change in
    /// the next, so all occupied cells count as changed.
    pub alternates: bool,
}

/// A thread's buffer for the next states of the block that it steps.
pub(super) type Rows = [[u8; SIDE]; SIDE];

pub(super) struct Block {
    pub position: Position,
    /// A bit for each row that has a cell awake.
    awake_rows: u64,
    /// For each row, a bit for each cell that is awake.
    awake: [u64; SIDE],
    /// For each row, a bit for each cell that has copies and changed in the last step. Only the rows of
    /// `around_to_copy` are valid.
    to_copy: [u64; SIDE],
    around_to_copy: Region,
    in_grid: Region,
    /// The cells that have no copies, since they are neither on the block's edge nor on the grid's.
    interior: Region,
    /// The block's cells as a tree for each plane, if they have been exported since the block last changed.
    exported: Option<Vec<Tree>>,
    cells: [u8; STRIDE * STRIDE + CellwiseRule::PADDING],
}

impl Block {
    pub fn empty(position: Position, grid: Option<&Grid>) -> Box<Self> {
        const NO_ENDS: u64 = u64::MAX >> 2 << 1;
        let Region { columns, rows } = Region::inside(grid, position, 1);
        Box::new(Self {
            position,
            awake_rows: 0,
            awake: [0; SIDE],
            to_copy: [0; SIDE],
            around_to_copy: Region::NONE,
            in_grid: Region::inside(grid, position, 0),
            interior: Region { columns: columns & NO_ENDS, rows: rows & NO_ENDS },
            exported: None,
            cells: [0; _],
        })
    }

    pub fn is_awake(&self) -> bool {
        self.awake_rows != 0
    }

    pub fn is_empty(&self) -> bool {
        self.cells == [0; _]
    }

    pub fn wake_all(&mut self) {
        (self.awake_rows, self.awake) = (u64::MAX, [u64::MAX; SIDE]);
    }

    /// Sets a cell of the block or of its ring, and wakes the cells around that cell.
    #[inline]
    pub fn set(&mut self, ((x, y), state): Change) {
        let [x, y] = [x + 1 - (self.position.0 << LEVEL), y + 1 - (self.position.1 << LEVEL)].map(|at| at as usize);
        self.cells[y * STRIDE + x] = state;
        self.exported = None;
        let [columns, rows] = [x, y].map(|at| (0b111u128 << at >> 2) as u64);
        self.awake_rows |= rows;
        set_bits(rows).for_each(|y| self.awake[y] |= columns);
    }

    /// Steps the awake cells, wakes those around the changes, and returns how many cells were stepped.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, step: Step<'_>, next: &mut Rows) -> usize {
        let (lookup, rows) = (step.rule.lookup(), std::mem::take(&mut self.awake_rows));
        let mut stepped = 0;
        self.around_to_copy = Region::NONE;
        for y in set_bits(rows) {
            let awake = std::mem::take(&mut self.awake[y]) & self.in_grid.row(y);
            stepped += awake.count_ones() as usize;
            let (around, next) = (&self.cells[y * STRIDE..], &mut next[y]);
            next.copy_from_slice(&around[STRIDE + 1..][..SIDE]);
            for x in set_bits(awake) {
                next[x] = lookup.next_state(&around[x..], STRIDE);
            }
        }
        for y in set_bits(rows) {
            let (row, next) = (&mut self.cells[(y + 1) * STRIDE + 1..][..SIDE], &next[y]);
            let (before, after) = (u8x64::from_slice(simd, row), u8x64::from_slice(simd, next));
            after.store_slice(row);
            let changed = if step.alternates {
                !(before | after).simd_eq(0).to_bitmask() & self.in_grid.row(y)
            } else {
                !before.simd_eq(after).to_bitmask()
            };
            self.wake_around(changed, y, step.reads_corners);
            let on_edge = changed & !self.interior.row(y);
            self.to_copy[y] = on_edge;
            self.around_to_copy.columns |= on_edge;
            self.around_to_copy.rows |= u64::from(on_edge != 0) << y;
        }
        if self.is_awake() {
            self.exported = None;
        }
        stepped
    }

    /// Wakes the cells that depend on the `changed` cells of row `y`.
    #[inline(always)]
    fn wake_around(&mut self, changed: u64, y: usize, reads_corners: bool) {
        let beside = changed << 1 | changed | changed >> 1;
        let above_and_below = if reads_corners { beside } else { changed };
        self.awake[y.saturating_sub(1)] |= above_and_below;
        self.awake[y] |= beside;
        self.awake[(y + 1).min(SIDE - 1)] |= above_and_below;
        let row = u64::from(changed != 0) << y;
        self.awake_rows |= row << 1 | row | row >> 1;
    }

    /// False if `region` is sure to have no [changes to copy](Self::changes_to_copy).
    pub fn may_have_changes_to_copy(&self, region: Region) -> bool {
        self.around_to_copy.columns & region.columns != 0 && self.around_to_copy.rows & region.rows != 0
    }

    /// The changes that the last step made to those cells of `region` that have copies.
    pub fn changes_to_copy(&self, region: Region) -> impl Iterator<Item = Change> {
        let (left, top) = (self.position.0 << LEVEL, self.position.1 << LEVEL);
        set_bits(self.around_to_copy.rows & region.rows).flat_map(move |y| {
            let change = move |x: usize| ((left + x as i64, top + y as i64), self.cells[(y + 1) * STRIDE + x + 1]);
            set_bits(self.to_copy[y] & region.columns).map(change)
        })
    }

    /// A tree for each plane. On a bounded grid, the trees include the copies that lie just outside the grid.
    pub fn export(&mut self, planes: usize) -> &[Tree] {
        self.exported.get_or_insert_with(|| trees_of(&self.cells[STRIDE + 1..], STRIDE, LEVEL, planes))
    }
}
