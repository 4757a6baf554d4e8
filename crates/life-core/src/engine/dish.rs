//! The dish: a small, fixed universe for running soups by the million, with no allocation and no clock.
//!
//! Cells are in blocks of 8x8, a `u64` each, and time passes in *rounds* of eight generations. A block's next cells
//! depend on the 3x3 blocks around it, so it sleeps unless one of those differs from two generations ago. The awake
//! blocks are covered by squares of 6x6 blocks, placed wherever they fit best. Such a *core* and the ring of blocks
//! around it form a *window*, which is stepped in registers.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

use super::kernel::square::{self, Square};
use super::kernel::{BitKernel, Life, Logic, Word};
use super::settings::EngineSettings;
use crate::rule::Rule;

/// The side of the dish, in blocks.
pub(crate) const SIDE: usize = 128;
pub(crate) const ROUND: u64 = 8;

/// No cell may change within this many blocks of the edge, so that windows and lookups need no bounds checks.
pub(crate) const MARGIN: usize = 12;

const CORE: usize = 6;

/// 8x8 cells: a byte for each row from the top, with the leftmost cell in its lowest bit.
pub(crate) type Block = u64;

/// A bit for each block of a column.
pub(crate) type Column = u128;

/// All blocks of the dish, indexed by column and then by row.
pub(crate) type Blocks = [[Block; SIDE]; SIDE];

pub(crate) fn rows_in(rows: Range<usize>) -> Column {
    ((1 << rows.len()) - 1) << rows.start
}

pub(crate) fn rows_of(mut column: Column) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (column != 0).then(|| column.trailing_zeros() as usize);
        column &= column.wrapping_sub(1);
        row
    })
}

/// Cells have come too near the edge of the dish.
pub(crate) struct Overflow;

/// One window's cells after a round. `corner` is the column and row of the window's top-left block, which is in its
/// ring.
#[derive(Default)]
struct Stepped {
    corner: (usize, usize),
    columns: [[Block; 8]; CORE],
    /// `changed` and `occupied` are sets of the core's blocks, with a byte for each column of the window and a bit for
    /// each row.
    changed: u64,
    occupied: u64,
    signature: u64,
}

pub(crate) struct Dish {
    kernel: BitKernel,
    pub blocks: Box<Blocks>,
    pub occupied: [Column; SIDE],
    /// The blocks that differ from two generations ago, and those around them.
    pub awake: [Column; SIDE],
    /// The columns and rows of blocks that have held any cells between two rounds, since the dish was cleared.
    pub columns: Range<usize>,
    pub rows: Column,
    /// The columns in which any block is awake.
    pub awake_columns: Column,
    /// A hash of the last round. It is equal for two rounds that stepped the same windows with the same results.
    pub signature: u64,
    /// Every cell that was alive in a [recorded](Self::advance) round.
    pub envelope: Box<Blocks>,
    pub in_envelope: [Column; SIDE],
    /// Only the first `windows` entries are in use. The rest are kept for reuse, since making an entry costs as much as
    /// placing its window.
    stepped: Vec<Stepped>,
    windows: usize,
}

impl Dish {
    pub fn new(rule: &Rule, settings: EngineSettings) -> Self {
        let blocks = || vec![[0; SIDE]; SIDE].try_into().expect("it has that length");
        Self {
            kernel: BitKernel::new(rule, 1, settings.instructions),
            blocks: blocks(),
            occupied: [0; SIDE],
            awake: [0; SIDE],
            columns: SIDE / 2..SIDE / 2,
            rows: 0,
            awake_columns: 0,
            signature: 0,
            envelope: blocks(),
            in_envelope: [0; SIDE],
            stepped: Vec::new(),
            windows: 0,
        }
    }

    pub fn clear(&mut self) {
        self.clear_envelope();
        for x in self.columns.clone() {
            rows_of(std::mem::take(&mut self.occupied[x])).for_each(|y| self.blocks[x][y] = 0);
        }
        rows_of(self.awake_columns).for_each(|x| self.awake[x] = 0);
        (self.columns, self.rows, self.awake_columns) = (SIDE / 2..SIDE / 2, 0, 0);
    }

    pub fn clear_envelope(&mut self) {
        for x in self.columns.start - 1..self.columns.end + 1 {
            rows_of(std::mem::take(&mut self.in_envelope[x])).for_each(|y| self.envelope[x][y] = 0);
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.awake_columns == 0
    }

    pub fn set(&mut self, (x, y): (usize, usize), block: Block) {
        self.blocks[x][y] = block;
        self.occupied[x] = self.occupied[x] & !(1 << y) | Column::from(block != 0) << y;
        self.wake_around(x, 1 << y);
        self.columns = self.columns.start.min(x)..self.columns.end.max(x + 1);
        self.rows |= 1 << y;
    }

    /// Makes a cell alive. Cell (0, 0) is the top-left cell of the dish.
    pub fn add_cell(&mut self, (x, y): (i64, i64)) -> Result<(), Overflow> {
        let block = |along: i64| usize::try_from(along >> 3).ok().filter(|at| (MARGIN..SIDE - MARGIN).contains(at));
        let (column, row) = block(x).zip(block(y)).ok_or(Overflow)?;
        self.set((column, row), self.blocks[column][row] | 1 << (y % 8 * 8 + x % 8));
        Ok(())
    }

    pub fn wake_all(&mut self) {
        self.columns.clone().for_each(|x| self.wake_around(x, self.occupied[x]));
    }

    fn wake_around(&mut self, x: usize, rows: Column) {
        if rows != 0 {
            self.awake[x - 1..=x + 1].iter_mut().for_each(|column| *column |= rows << 1 | rows | rows >> 1);
            self.awake_columns |= 0b111 << (x - 1);
        }
    }

    /// Computes one round. If `is_recorded`, each cell of a stepped block that is alive during the round is added to
    /// the envelope.
    pub fn advance(&mut self, is_recorded: bool) -> Result<(), Overflow> {
        fearless_simd::dispatch!(self.kernel.instructions, _ => self.plan_windows());
        let Self { kernel, blocks, envelope, in_envelope, stepped, windows, .. } = self;
        let stepped = &mut stepped[..*windows];
        let mut round = Round { blocks, envelope, in_envelope, is_recorded };
        if kernel.is_plain_life() {
            fearless_simd::dispatch!(kernel.instructions, simd => round.step(simd, &mut Life::<1>, stepped));
        } else {
            kernel.interpret(
                |logic| fearless_simd::dispatch!(kernel.instructions, simd => round.step(simd, logic, stepped)),
            );
        }
        fearless_simd::dispatch!(self.kernel.instructions, simd => self.write_back(simd));
        let inside = rows_in(MARGIN..SIDE - MARGIN);
        if (rows_in(self.columns.clone()) | self.rows) & !inside == 0 { Ok(()) } else { Err(Overflow) }
    }

    /// Covers the awake blocks with the windows' cores, column by column from the left. A core starts at its column's
    /// topmost awake block that is not covered yet. The core is then moved up, to cover awake blocks of the next
    /// columns that lie higher.
    #[inline(always)]
    fn plan_windows(&mut self) {
        self.windows = 0;
        for x in rows_of(std::mem::take(&mut self.awake_columns)) {
            while self.awake[x] != 0 {
                let first = self.awake[x].trailing_zeros() as usize;
                let awake = &mut self.awake[x..x + CORE];
                let highest = first + 1 - CORE;
                let top =
                    highest + (awake.iter().fold(0, |any, column| any | column) >> highest).trailing_zeros() as usize;
                awake.iter_mut().for_each(|column| *column &= !rows_in(top..top + CORE));
                if self.stepped.len() == self.windows {
                    self.stepped.push(Stepped::default());
                }
                self.stepped[self.windows].corner = (x - 1, top - 1);
                self.windows += 1;
            }
        }
    }

    #[inline(always)]
    fn write_back<S: Simd>(&mut self, simd: S) {
        let is_core = u64x8::from_fn(simd, |lane| u64::from((1..=CORE).contains(&lane))).simd_eq(1);
        self.signature = 0;
        for Stepped { corner: (left, top), columns, changed, occupied, signature } in &self.stepped[..self.windows] {
            let (core, shift) = (rows_in(top + 1..top + 1 + CORE), 1 << top);
            for (x, (cells, rows)) in (left + 1..).zip(columns.iter().zip(&occupied.to_le_bytes()[1..])) {
                let place = &mut self.blocks[x][*top..*top + 8];
                is_core.select(u64x8::from_slice(simd, cells), u64x8::from_slice(simd, place)).store_slice(place);
                self.occupied[x] = self.occupied[x] & !core | (Column::from(*rows) * shift);
            }
            let tall = changed << 1 | changed | changed >> 1;
            let awake = tall << 8 | tall | tall >> 8;
            for (column, rows) in self.awake[*left..*left + 8].iter_mut().zip(awake.to_le_bytes()) {
                *column |= Column::from(rows) * shift;
            }
            self.awake_columns |= Column::from(filled_bytes(awake)) << left;
            let used = changed | occupied;
            if used != 0 {
                let columns = left + used.trailing_zeros() as usize / 8..left + used.ilog2() as usize / 8 + 1;
                self.columns = self.columns.start.min(columns.start)..self.columns.end.max(columns.end);
                self.rows |=
                    Column::from([32, 16, 8].iter().fold(used, |rows, half| rows | rows >> half) as u8) * shift;
            }
            self.signature =
                self.signature.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ signature.wrapping_add((left * SIDE + top) as u64);
        }
    }
}

struct Round<'a> {
    blocks: &'a Blocks,
    envelope: &'a mut Blocks,
    in_envelope: &'a mut [Column; SIDE],
    is_recorded: bool,
}

impl Round<'_> {
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, logic: &mut impl Logic, windows: &mut [Stepped]) {
        for Stepped { corner: (left, top), columns, changed, occupied, signature } in windows {
            let mut window = [u64x8::splat(simd, 0); 8];
            for (column, blocks) in window.iter_mut().zip(&self.blocks[*left..*left + 8]) {
                *column = u64x8::from_slice(simd, &blocks[*top..*top + 8]);
            }
            let mut cells = square_of(window);
            if self.is_recorded {
                self.record(logic, cells, (*left, *top));
            }
            let mut earlier = cells;
            for _ in 0..ROUND / 2 {
                earlier = cells;
                let odd = square::next(logic, false, &cells);
                cells = square::next(logic, true, &odd);
            }
            let (mut any, mut difference, mut sum) = (cells[0], cells[0] ^ earlier[0], cells[0]);
            for row in 1..8 {
                any |= cells[row];
                difference |= cells[row] ^ earlier[row];
                sum = sum + sum + sum + cells[row];
            }
            (*changed, *occupied) = (core_blocks(difference), core_blocks(any));
            *signature = square::rows(sum).to_array().into_iter().fold(0, |sum, lane| sum.rotate_left(9) ^ lane);
            for (next, into) in window_of(cells)[1..].iter().zip(columns) {
                next.store_slice(into);
            }
        }
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, logic: &mut impl Logic, mut cells: Square<S>, (left, top): (usize, usize)) {
        let mut ever = cells;
        for generation in 0..ROUND - 1 {
            cells = square::next(logic, generation % 2 == 1, &cells);
            for (ever, now) in ever.iter_mut().zip(cells) {
                *ever |= now;
            }
        }
        for (x, column) in (left + 1..).zip(&window_of(ever)[1..=CORE]) {
            for (y, &block) in (top + 1..).zip(&column.to_array()[1..=CORE]).filter(|(_, block)| **block != 0) {
                self.envelope[x][y] |= block;
                self.in_envelope[x] |= 1 << y;
            }
        }
    }
}

/// The set of the core's blocks that hold a cell, with a byte for each column. `rows` is the OR of the eight rows of
/// cells of each block.
#[inline(always)]
fn core_blocks<S: Simd>(rows: Word<S>) -> u64 {
    let mut bits = !rows.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask() & 0x007e_7e7e_7e7e_7e00;
    // Transposes the 8x8 bits, from a byte for each row to a byte for each column.
    for (distance, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
        let swapped = (bits ^ bits >> distance) & mask;
        bits ^= swapped ^ swapped << distance;
    }
    bits
}

/// A bit for each byte that is not zero.
#[inline(always)]
fn filled_bytes(bytes: u64) -> u8 {
    let any = [4, 2, 1].iter().fold(bytes, |bits, half| bits | bits >> half) & 0x0101_0101_0101_0101;
    (any.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Within each lane, moves byte j of vector i to byte i of vector j. This converts between a vector for each column of
/// blocks and a vector for each row within the blocks.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d, e, f, g, h]: [u64x8<S>; 8]) -> [u64x8<S>; 8] {
    let [(a, e), (b, f), (c, g), (d, h)] =
        [swap::<S, 32>(a, e), swap::<S, 32>(b, f), swap::<S, 32>(c, g), swap::<S, 32>(d, h)];
    let [(a, c), (b, d), (e, g), (f, h)] =
        [swap::<S, 16>(a, c), swap::<S, 16>(b, d), swap::<S, 16>(e, g), swap::<S, 16>(f, h)];
    let [(a, b), (c, d), (e, f), (g, h)] =
        [swap::<S, 8>(a, b), swap::<S, 8>(c, d), swap::<S, 8>(e, f), swap::<S, 8>(g, h)];
    [a, b, c, d, e, f, g, h]
}

/// Splits each lane into groups of `BITS` bits, and exchanges each odd-numbered group of `low` with the next lower
/// group of `high`.
#[inline(always)]
fn swap<S: Simd, const BITS: u32>(low: u64x8<S>, high: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    let lower_groups = u64::MAX / ((1 << BITS) + 1);
    let swapped = (low >> BITS ^ high) & lower_groups;
    (low ^ swapped << BITS, high ^ swapped)
}

#[inline(always)]
fn square_of<S: Simd>(window: [u64x8<S>; 8]) -> Square<S> {
    let [a, b, c, d, e, f, g, h] = transposed(window);
    [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast(), e.bitcast(), f.bitcast(), g.bitcast(), h.bitcast()]
}

#[inline(always)]
fn window_of<S: Simd>([a, b, c, d, e, f, g, h]: Square<S>) -> [u64x8<S>; 8] {
    transposed([a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast(), e.bitcast(), f.bitcast(), g.bitcast(), h.bitcast()])
}
