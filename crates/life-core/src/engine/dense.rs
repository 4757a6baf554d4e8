//! One interface to the three dense engines. A dense engine steps every cell that could change, one generation at a time.

use super::OutOfMemory;
use super::cells::Cells;
use super::field::{Counter, Field, Stepper};
use super::kernel::InstructionSet;
use super::kernels::DenseKernel;
use super::tiles::Tiles;
use crate::pattern::{Pattern, bit_range};
use crate::rule::Rule;

/// How many tiles a batch steps before the clock is read again: about half a millisecond of work.
const TILE_BATCH: usize = if cfg!(test) { 200 } else { 100_000 };
/// The size of a batch, in tile steps, when other work is waiting for the batch to end.
const BRIEF_BATCH: usize = TILE_BATCH / 16;

/// A bit for each of the 32 columns or rows from `start` on, set if it is at least `margin` cells inside the grid.
/// `side` is the grid's width or height, or `None` if it is unbounded along this axis.
#[inline]
pub(super) fn inside_grid(side: Option<u32>, start: i64, margin: i64) -> u32 {
    side.map_or(u32::MAX, |side| bit_range(margin - start, i64::from(side) - margin - start))
}

pub(super) enum Dense {
    Tiles(Box<Tiles>),
    Cells(Box<Cells>),
    Field(Box<Field>),
}

impl Dense {
    pub fn import(
        pattern: &Pattern,
        kernel: &DenseKernel,
        rule: &Rule,
        instructions: InstructionSet,
        generation_is_odd: bool,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let grid = rule.grid().copied();
        let stepper = match kernel {
            DenseKernel::Bits(kernel) => {
                let tiles = Tiles::import(pattern, kernel.clone(), grid, generation_is_odd, max_bytes)?;
                return Ok(Self::Tiles(Box::new(tiles)));
            }
            DenseKernel::Cells(kernel) => {
                let cells = Cells::import(pattern, kernel.clone(), rule, instructions, generation_is_odd, max_bytes)?;
                return Ok(Self::Cells(Box::new(cells)));
            }
            DenseKernel::Range(range) => Stepper::Range(Counter::new(range)),
            DenseKernel::Margolus(rule) => Stepper::Margolus(rule.clone()),
        };
        let mut field = Field::new(stepper, rule, instructions, generation_is_odd, max_bytes);
        field.import(pattern, grid.is_some())?;
        Ok(Self::Field(Box::new(field)))
    }

    pub fn export(&mut self, rule: &Rule) -> Pattern {
        match self {
            Self::Tiles(tiles) => tiles.export().fitted_to(rule),
            Self::Cells(cells) => cells.export(rule),
            Self::Field(field) => field.export(),
        }
    }

    /// Computes one batch of at most `limit` generations, and returns how many. After an error the cells are unchanged.
    pub fn advance(&mut self, limit: u64, threads: usize, is_brief: bool) -> Result<u64, OutOfMemory> {
        let work = if is_brief { BRIEF_BATCH } else { TILE_BATCH };
        match self {
            Self::Tiles(tiles) => tiles.advance(limit, work, threads),
            Self::Cells(cells) => cells.advance(limit, work, threads),
            Self::Field(field) => field.advance(limit, work, threads),
        }
    }

    /// If the whole pattern is asleep, skips any number of generations (only the parity matters) and returns true.
    /// Otherwise does nothing and returns false.
    pub fn sleeps_through(&mut self, is_odd_count: bool) -> bool {
        match self {
            Self::Tiles(tiles) if tiles.is_asleep() => {
                tiles.sleep(is_odd_count);
                true
            }
            Self::Tiles(_) => false,
            Self::Cells(cells) => cells.is_asleep(),
            Self::Field(field) => field.is_asleep(),
        }
    }

    /// Whether enough cells are awake to keep a second thread busy.
    pub fn is_worth_sharing(&self) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.is_worth_sharing(),
            Self::Cells(cells) => cells.is_worth_sharing(),
            Self::Field(field) => field.is_worth_sharing(),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.memory_bytes(),
            Self::Cells(cells) => cells.memory_bytes(),
            Self::Field(field) => field.memory_bytes(),
        }
    }
}
