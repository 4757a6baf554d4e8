//! The field: the dense engine for rules that do not fit the bit planes of the tile engine.
//!
//! Cells are bytes in hashed blocks, so distance costs nothing. Each block has a rectangle that is awake: everything
//! within the rule's reach of a cell that has just changed. A generation copies each such rectangle out with its
//! margin and steps it, on any thread, and only then writes back what has changed.

mod area;
mod blocks;
mod counter;

use std::cell::RefCell;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::area::Area;
use self::blocks::{Block, Blocks};
use self::counter::Counter;
use super::OutOfMemory;
use super::kernel::InstructionSet;
use super::system::threads;
use crate::pattern::bytes::states_of;
use crate::pattern::{Level, Pattern, Point, Position, Tile};
use crate::rule::cellwise::CellwiseRule;
use crate::rule::{Family, Rule};

/// Below this many awake cells, handing work to another thread costs more than it saves.
const CELLS_WORTH_SHARING: usize = if cfg!(test) { 500 } else { 20_000 };
/// What an awake rectangle costs beyond its cells, in cells.
const JOB_OVERHEAD: usize = 200;
/// How many of its cells cost as much as one tile of the tile engine.
const CELLS_PER_TILE_STEP: usize = 4;

enum Stepper {
    Cellwise(Arc<CellwiseRule>),
    Range(Counter),
}

pub(super) struct Field {
    stepper: Stepper,
    instructions: InstructionSet,
    reach: i64,
    planes: usize,
    /// Under B0 a cell that did not change in one step may in the next, so all that is occupied stays awake.
    alternates: bool,
    blocks: Blocks,
    awake: FxHashMap<Position, Area>,
    /// The cell (0, 0), and whether its x + y is odd. As in Golly, that of a grid's corner counts as even.
    origin: Point,
    origin_is_odd: bool,
    generation_is_odd: bool,
    max_bytes: usize,
    /// The size at which empty blocks are next freed.
    sweep_at: usize,
}

/// The next cells of an area, and the part of it that has changed.
struct Stepped {
    area: Area,
    cells: Vec<u8>,
    changed: Area,
}

#[derive(Default)]
struct Scratch {
    cells: Vec<u8>,
    in_columns: Vec<u8>,
    counter: counter::Scratch,
}

impl Field {
    /// `None` for a binary rule.
    pub fn new(rule: &Rule, instructions: InstructionSet, generation_is_odd: bool, max_bytes: usize) -> Option<Self> {
        // The margin is stepped in vain, so a block is several times as wide.
        let (stepper, level): (Stepper, Level) = match rule.family() {
            Family::Binary { .. } => return None,
            Family::Cellwise(rule) => (Stepper::Cellwise(rule.clone()), 6),
            Family::Range(range) => {
                (Stepper::Range(Counter::new(range)), (4 * rule.reach()).next_power_of_two().ilog2().clamp(7, 10))
            }
        };
        Some(Self {
            stepper,
            instructions,
            reach: rule.reach() as i64,
            planes: rule.planes(),
            alternates: rule.alternates(),
            blocks: Blocks::new(level, rule.grid().copied()),
            awake: FxHashMap::default(),
            origin: rule.grid().map(|grid| Point::new(grid.corner().0, grid.corner().1)).unwrap_or_default(),
            origin_is_odd: false,
            generation_is_odd,
            max_bytes,
            sweep_at: 0,
        })
    }

    /// Fills a new field. On the open plane its origin moves to the pattern.
    pub fn import(&mut self, pattern: &Pattern, is_bounded: bool) -> Result<(), OutOfMemory> {
        if pattern.tree().tile_count() > (self.max_bytes / Tile::SIDE.pow(2)) as u64 {
            return Err(OutOfMemory);
        }
        if !is_bounded {
            self.origin = pattern.corner().clone();
            self.origin_is_odd = (&self.origin.x + &self.origin.y).bit(0);
        }
        let offset = (pattern.corner() - &self.origin).to_i64().ok_or(OutOfMemory)?;
        let side = Tile::SIDE as i64;
        for ((column, row), planes) in pattern.tiles().ok_or(OutOfMemory)? {
            let start = |tile: i64, offset: i64| {
                tile.checked_mul(side)?.checked_add(offset).filter(|start| start.abs() < i64::MAX / 8 * 7)
            };
            let area = Area::square(start(column, offset.0).zip(start(row, offset.1)).ok_or(OutOfMemory)?, side);
            if let Some(inside) = area.intersection(self.blocks.bounds) {
                let states = states_of(planes);
                for (_, part) in inside.parts(self.blocks.level) {
                    let mut block = self.blocks.take(part);
                    block.write(part, area, states.as_flattened());
                    self.blocks.put_back(block);
                }
                self.wake_around(inside);
            }
            if self.blocks.bytes() > self.max_bytes {
                return Err(OutOfMemory);
            }
        }
        if matches!(&self.stepper, Stepper::Cellwise(rule) if rule.fills_empty_space()) {
            let grid = self.blocks.bounds;
            if grid.width().saturating_mul(grid.height()) > self.max_bytes {
                return Err(OutOfMemory);
            }
            self.wake_around(grid);
        }
        Ok(())
    }

    pub fn export(&mut self) -> Pattern {
        Pattern::from_squares(&self.origin, self.blocks.level, self.blocks.export(self.planes))
    }

    /// Whether nothing will ever change again.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Like the tile engine's: up to `limit` generations, and about as long as that takes for `work` tiles.
    pub fn advance(&mut self, limit: u64, work: usize, threads: usize) -> Result<u64, OutOfMemory> {
        // Handing over to the pool and back wakes two sleeping threads, so a shared batch is a longer one.
        const SHARED_BATCH: usize = 4;

        let cells = work * CELLS_PER_TILE_STEP;
        let has_room = self.bytes_for_a_step(threads) <= self.max_bytes / 2;
        let done = match threads::pool(if self.is_worth_sharing() && has_room { threads } else { 1 }) {
            Some(pool) => pool.install(|| self.run(limit, cells * SHARED_BATCH, threads)),
            None => self.run(limit, cells, 1),
        };
        if done == 0 { Err(OutOfMemory) } else { Ok(done) }
    }

    fn awake_cells(&self) -> usize {
        self.awake
            .values()
            .map(|area| area.grown(self.reach))
            .map(|area| JOB_OVERHEAD + area.width() * area.height())
            .sum()
    }

    /// The blocks, the next cells of what is awake, and each thread's buffers for the largest area.
    fn bytes_for_a_step(&self, threads: usize) -> usize {
        let side = (1 << self.blocks.level) + 2 * self.reach as usize;
        let per_cell = if let Stepper::Range(counter) = &self.stepper { counter.scratch_bytes_per_cell() } else { 1 };
        self.blocks.bytes() + self.awake_cells() + threads * per_cell * side * side
    }

    fn is_worth_sharing(&self) -> bool {
        self.awake.len() > 1 && self.awake_cells() > CELLS_WORTH_SHARING
    }

    fn run(&mut self, limit: u64, work: usize, threads: usize) -> u64 {
        let mut done = 0;
        let mut spent = 0;
        while done < limit && spent < work {
            let awake_cells = self.awake_cells();
            if self.blocks.bytes() > self.sweep_at {
                self.blocks.free_empty();
                self.sweep_at = self.blocks.bytes() + self.blocks.bytes() / 8 + (4 << (2 * self.blocks.level));
            }
            if self.bytes_for_a_step(threads) > self.max_bytes {
                break;
            }
            self.step(threads > 1);
            done += 1;
            spent += JOB_OVERHEAD + awake_cells;
        }
        done
    }

    fn step(&mut self, is_shared: bool) {
        let areas: Vec<Area> = self.awake.drain().map(|(_, area)| area).collect();
        let stepped: Vec<Stepped> = if is_shared {
            areas.par_iter().filter_map(|&area| self.stepped(area)).collect()
        } else {
            areas.iter().filter_map(|&area| self.stepped(area)).collect()
        };
        let mut writes: Vec<_> =
            stepped.into_iter().map(|stepped| (self.blocks.take(stepped.changed), stepped)).collect();
        let write = |(block, Stepped { area, cells, changed }): &mut (Block, Stepped)| {
            block.write(*changed, *area, &std::mem::take(cells))
        };
        if is_shared {
            writes.par_iter_mut().for_each(write)
        } else {
            writes.iter_mut().for_each(write)
        }
        for (block, stepped) in writes {
            self.blocks.put_back(block);
            self.wake_around(stepped.changed);
        }
        self.generation_is_odd ^= true;
    }

    /// `None` if nothing changes there.
    fn stepped(&self, area: Area) -> Option<Stepped> {
        thread_local! {
            static SCRATCH: RefCell<Scratch> = RefCell::default();
        }
        SCRATCH
            .with_borrow_mut(|scratch| fearless_simd::dispatch!(self.instructions, _ => self.step_area(area, scratch)))
    }

    /// Its loops are plain ones, which the compiler vectorises for each instruction set.
    #[inline(always)]
    fn step_area(&self, area: Area, scratch: &mut Scratch) -> Option<Stepped> {
        let around = match &self.stepper {
            Stepper::Cellwise(_) => area.grown(1),
            Stepper::Range(counter) => counter.needed_for(area),
        };
        self.blocks.read(around, &mut scratch.cells);
        // Short rows would never fill a vector, so all are stepped as one long row, with the margins in between.
        let stride = around.width();
        let mut cells = vec![0; (area.height() - 1) * stride + area.width()];
        match &self.stepper {
            Stepper::Cellwise(rule) => {
                scratch.cells.extend([0; CellwiseRule::PADDING]);
                rule.step(&scratch.cells, stride, &mut cells);
            }
            Stepper::Range(counter) => {
                let corner_is_odd = self.origin_is_odd ^ ((area.left ^ area.top) & 1 == 1);
                counter.step(
                    &scratch.cells,
                    stride,
                    [self.generation_is_odd, corner_is_odd],
                    &mut cells,
                    &mut scratch.counter,
                );
            }
        }
        // For each column, whether it has a change; rows are told apart on the way.
        let in_columns = &mut scratch.in_columns;
        in_columns.clear();
        in_columns.resize(area.width(), 0);
        let mut rows: Option<(i64, i64)> = None;
        let kept = if self.alternates { 0 } else { u8::MAX };
        for (y, next) in (area.top..).zip(cells.chunks(stride)) {
            let mut in_row = 0;
            for ((in_column, &next), &now) in
                in_columns.iter_mut().zip(next).zip(&scratch.cells[around.index_of(area.left, y)..])
            {
                let change = (next | now) & !(next & now & kept);
                *in_column |= change;
                in_row |= change;
            }
            if in_row != 0 {
                rows = Some((rows.map_or(y, |(top, _)| top), y + 1));
            }
        }
        let (top, bottom) = rows?;
        let left = area.left + in_columns.iter().position(|&change| change != 0)? as i64;
        let right = area.left + in_columns.iter().rposition(|&change| change != 0)? as i64 + 1;
        Some(Stepped {
            area: Area { right: area.left + stride as i64, ..area },
            cells,
            changed: Area { left, top, right, bottom },
        })
    }

    fn wake_around(&mut self, changed: Area) {
        let Self { blocks, awake, .. } = self;
        let mut wake = |area: Area| {
            for (position, part) in
                area.intersection(blocks.bounds).into_iter().flat_map(|inside| inside.parts(blocks.level))
            {
                awake.entry(position).and_modify(|awake| *awake = awake.union(part)).or_insert(part);
            }
        };
        for &image in &blocks.images {
            wake(changed.grown(self.reach).moved(image));
        }
        if let Some(grid) = blocks.twisted_grid() {
            for cell in changed.rim() {
                grid.for_each_mirror(cell, |place| wake(Area::square(place, 1).grown(1)));
            }
        }
    }
}
