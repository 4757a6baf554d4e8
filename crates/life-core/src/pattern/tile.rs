//! The 32x32 square of cells that patterns and both engines are made of.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::tree::Level;

/// 32 rows of 32 cells, column 0 in the lowest bit.
///
/// Rows are interleaved, so that the row below each word of the first half is the same word of the second half,
/// and the kernels rarely move data between lanes:
///
/// ```text
/// word   0 1 2 ..  7 | 8 9 .. 15 | 16 17 .. 23 | 24 25 .. 31
/// row    0 4 8 .. 28 | 2 6 .. 30 |  1  5 .. 29 |  3  7 .. 31
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub(crate) struct Tile(pub [u32; 32]);

impl Tile {
    pub const LEVEL: Level = 5;
    pub const SIDE: usize = 1 << Self::LEVEL;
    pub const EMPTY: Self = Self([0; 32]);

    #[inline(always)]
    const fn word_of(row: usize) -> usize {
        row % 2 * 16 + row / 2 % 2 * 8 + row / 4 % 8
    }

    #[inline(always)]
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        Self(std::array::from_fn(|word| row(word % 8 * 4 + word / 8 % 2 * 2 + word / 16)))
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[Self::word_of(y)]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[Self::word_of(y)]
    }

    #[inline(always)]
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.row(y) >> x & 1 == 1
    }

    /// A bit for each column that holds a cell.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that holds a cell.
    pub fn rows(&self) -> u32 {
        (0..Self::SIDE).map(|y| u32::from(self.row(y) != 0) << y).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    /// Cuts a tile out of a 2x2 square of tiles, starting `x` columns and `y` rows from its top-left corner. Both
    /// offsets must be below 32.
    #[inline(always)]
    pub fn window([nw, ne, sw, se]: [&Self; 4], x: usize, y: usize) -> Self {
        Self::from_rows(|row| {
            let (left, right) = if row + y < Self::SIDE { (nw, ne) } else { (sw, se) };
            ((u64::from(right.row(row + y)) << 32 | u64::from(left.row(row + y))) >> x) as u32
        })
    }

    pub fn transposed(&self) -> Self {
        let mut rows: [u32; 32] = std::array::from_fn(|y| self.row(y));
        for (span, mask) in [(16, 0x0000_ffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            for y in (0..Self::SIDE).filter(|y| y & span == 0) {
                let swapped = (rows[y] >> span ^ rows[y + span]) & mask;
                rows[y] ^= swapped << span;
                rows[y + span] ^= swapped;
            }
        }
        Self::from_rows(|y| rows[y])
    }

    /// The column and row of each cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..Self::SIDE).flat_map(|y| set_bits(self.row(y).into()).map(move |x| (x, y)))
    }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The bits from `start` up to but without `end`, both clamped to a row.
pub(crate) fn bit_range(start: i64, end: i64) -> u32 {
    let below = |bit: i64| ((1u64 << bit.clamp(0, 32)) - 1) as u32;
    below(end) & !below(start)
}
