//! The field: the dense engine for Larger than Life and Margolus rules.
//!
//! Cells are bytes, in blocks that a hash map finds, so empty space between them costs nothing. Each block has a
//! rectangle that is *awake*, which covers everything within the rule's reach of a cell that has just changed. A
//! generation copies each such rectangle out with its margin and steps it, on any thread. The changes are written back
//! only after all rectangles have been stepped.

mod area;
mod blocks;
mod counter;

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::Simd;
use num_traits::ToPrimitive;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::area::Area;
use self::blocks::Blocks;
pub(super) use self::counter::Counter;
use super::OutOfMemory;
use super::kernel::InstructionSet;
use super::system::threads;
use crate::pattern::bytes::states_of;
use crate::pattern::{Level, Pattern, Point, Position, Rect, Tile};
use crate::rule::Rule;
use crate::rule::margolus::BlockRule;

/// Below this many awake cells, handing work to another thread costs more than it saves.
const CELLS_WORTH_SHARING: usize = if cfg!(test) { 500 } else { 20_000 };
/// The fixed cost of stepping an awake rectangle, as a number of cells that take as long.
const JOB_OVERHEAD: usize = 200;
/// How many cells of the field take as long to step as one tile of the tile engine.
const CELLS_PER_TILE_STEP: usize = 8;

/// Rows are compared this many cells at a time, and the buffers have this many cells of padding at their end.
const CHUNK: usize = 32;

pub(super) enum Stepper {
    Range(Counter),
    Margolus(Arc<BlockRule>),
}

pub(super) struct Field {
    stepper: Stepper,
    instructions: InstructionSet,
    reach: i64,
    planes: usize,
    /// Whether even and odd generations step differently. If so, a cell that did not change in one step may change in
    /// the next, so all occupied cells stay awake.
    alternates: bool,
    blocks: Blocks,
    awake: FxHashMap<Position, Area>,
    /// A few jobs are kept between generations for reuse, so that a small pattern allocates nothing.
    jobs: Vec<Job>,
    /// Where the field's cell (0, 0) is in the universe. `origin_is_odd` says whether that x and that y are odd. As in
    /// Golly, both coordinates of a bounded grid's corner count as even.
    origin: Point,
    origin_is_odd: [bool; 2],
    generation_is_odd: bool,
    max_bytes: usize,
    /// Empty blocks are next freed when the blocks take more than this many bytes.
    sweep_at: usize,
}

/// An awake area, and the result of stepping it by one generation.
#[derive(Default)]
struct Job {
    area: Area,
    /// The area's next cells. The rows of this buffer are longer than the area's; `buffered` is the rectangle that it
    /// covers.
    cells: Vec<u8>,
    buffered: Area,
    changed: Option<Area>,
}

#[derive(Default)]
struct Scratch {
    cells: Vec<u8>,
    in_columns: Vec<[u8; CHUNK]>,
    counter: counter::Scratch,
}

impl Field {
    pub fn new(
        stepper: Stepper,
        rule: &Rule,
        instructions: InstructionSet,
        generation_is_odd: bool,
        max_bytes: usize,
    ) -> Self {
        // Stepping the margin around an area is wasted work, so a block is made several times as wide as the margin.
        let level: Level = match stepper {
            Stepper::Margolus(_) => 6,
            Stepper::Range(_) => (4 * rule.reach()).next_power_of_two().ilog2().clamp(7, 10),
        };
        Self {
            stepper,
            instructions,
            reach: rule.reach() as i64,
            planes: rule.planes(),
            alternates: rule.alternates(),
            blocks: Blocks::new(level, rule.grid().copied()),
            awake: FxHashMap::default(),
            jobs: Vec::new(),
            origin: rule.grid().map(|grid| Point::new(grid.corner().0, grid.corner().1)).unwrap_or_default(),
            origin_is_odd: [false; 2],
            generation_is_odd,
            max_bytes,
            sweep_at: 0,
        }
    }

    /// Fills a new field. On the open plane its origin moves so that the pattern and its surroundings take few blocks.
    pub fn import(&mut self, pattern: &Pattern, is_bounded: bool) -> Result<(), OutOfMemory> {
        if pattern.tree().tile_count() > (self.max_bytes / Tile::SIDE.pow(2)) as u64 {
            return Err(OutOfMemory);
        }
        if !is_bounded {
            let (side, bounds) = (1 << self.blocks.level, pattern.bounds());
            let extent = bounds.and_then(|bounds| bounds.width().max(bounds.height()).to_i64()).unwrap_or(side);
            let margin = ((side - extent) / 2).max(self.reach);
            self.origin = bounds.map_or(pattern.corner(), Rect::top_left) - &Point::new(margin, margin);
            self.origin_is_odd = [self.origin.x.bit(0), self.origin.y.bit(0)];
        }
        for (corner, planes) in pattern.tiles_from(&self.origin).ok_or(OutOfMemory)? {
            let area = Area::square(corner, Tile::SIDE as i64);
            if let Some(inside) = area.intersection(self.blocks.bounds) {
                let states = states_of(planes);
                inside.for_each_part(self.blocks.level, |_, part| {
                    self.blocks.holding(part).write(part, area, states.as_flattened());
                });
                self.wake_around(inside);
            }
            if self.blocks.bytes() > self.max_bytes {
                return Err(OutOfMemory);
            }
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

    /// Computes up to `limit` generations, and returns how many. Stops after about the time that the tile engine takes
    /// to step `work` tiles. Fails if there is no memory for even one generation.
    pub fn advance(&mut self, limit: u64, work: usize, threads: usize) -> Result<u64, OutOfMemory> {
        let cells = work * CELLS_PER_TILE_STEP;
        let has_room = self.bytes_for_a_step(self.awake_cells(), threads) <= self.max_bytes / 2;
        let done = match threads::pool(if self.is_worth_sharing() && has_room { threads } else { 1 }) {
            Some(pool) => threads::with_eager_help(&pool, || self.run(limit, cells * threads::SHARED_BATCH, threads)),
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

    /// The bytes that a step needs: the blocks, the next cells of the awake areas, and each thread's buffers for the
    /// largest possible area.
    fn bytes_for_a_step(&self, awake_cells: usize, threads: usize) -> usize {
        let side = (1 << self.blocks.level) + 2 * self.reach as usize;
        let per_cell = if let Stepper::Range(counter) = &self.stepper { counter.scratch_bytes_per_cell() } else { 1 };
        self.blocks.bytes() + awake_cells + threads * per_cell * side * side
    }

    pub fn memory_bytes(&self) -> usize {
        self.blocks.bytes()
    }

    pub fn is_worth_sharing(&self) -> bool {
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
            if self.bytes_for_a_step(awake_cells, threads) > self.max_bytes {
                break;
            }
            self.step(threads > 1);
            done += 1;
            spent += JOB_OVERHEAD + awake_cells;
        }
        done
    }

    fn step(&mut self, is_shared: bool) {
        const KEPT_JOBS: usize = 8;

        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.resize_with(self.awake.len(), Job::default);
        jobs.iter_mut().zip(self.awake.drain()).for_each(|(job, (_, area))| job.area = area);
        if is_shared {
            jobs.par_iter_mut().for_each(|job| self.step_job(job));
            let mut writes: Vec<_> = jobs
                .iter()
                .filter_map(|job| job.changed.map(|changed| (self.blocks.take(changed), changed, job)))
                .collect();
            writes.par_iter_mut().for_each(|(block, changed, job)| block.write(*changed, job.buffered, &job.cells));
            writes.into_iter().for_each(|(block, ..)| self.blocks.put_back(block));
        } else {
            jobs.iter_mut().for_each(|job| self.step_job(job));
            for (changed, job) in jobs.iter().filter_map(|job| Some((job.changed?, job))) {
                self.blocks.holding(changed).write(changed, job.buffered, &job.cells);
            }
        }
        jobs.iter().filter_map(|job| job.changed).for_each(|changed| self.wake_around(changed));
        jobs.truncate(KEPT_JOBS);
        self.jobs = jobs;
        self.generation_is_odd ^= true;
    }

    fn step_job(&self, job: &mut Job) {
        thread_local! {
            static SCRATCH: RefCell<Scratch> = RefCell::default();
        }
        job.changed = SCRATCH.with_borrow_mut(
            |scratch| fearless_simd::dispatch!(self.instructions, simd => self.step_area(simd, job, scratch)),
        );
    }

    /// Steps the job's area into `job.cells`, and returns the rectangle around the changes, if there are any. This is
    /// compiled once for each instruction set.
    #[inline(always)]
    fn step_area<S: Simd>(&self, simd: S, job: &mut Job, scratch: &mut Scratch) -> Option<Area> {
        let (area, cells) = (job.area, &mut job.cells);
        let around = match &self.stepper {
            Stepper::Margolus(_) => area.grown(1),
            Stepper::Range(counter) => counter.needed_for(area),
        };
        self.blocks.read(around, &mut scratch.cells);
        let stride = around.width();
        job.buffered = Area { right: area.left + stride as i64, ..area };
        let len = (area.height() - 1) * stride + area.width();
        cells.resize(len + CHUNK, 0);
        scratch.cells.extend([0; CHUNK]);
        let corner_is_odd = [self.origin_is_odd[0] ^ (area.left & 1 == 1), self.origin_is_odd[1] ^ (area.top & 1 == 1)];
        match &self.stepper {
            Stepper::Margolus(rule) => {
                rule.step(&scratch.cells, stride, self.generation_is_odd, corner_is_odd, &mut cells[..len]);
            }
            Stepper::Range(counter) => {
                let odd = [self.generation_is_odd, corner_is_odd[0] != corner_is_odd[1]];
                counter.step(simd, &scratch.cells, area, odd, cells, &mut scratch.counter);
            }
        }
        let now = &scratch.cells[around.index_of(area.left, area.top)..];
        self.changed_part(area, stride, [now, cells], &mut scratch.in_columns)
    }

    /// The smallest rectangle around the cells of `area` that differ between `now` and `next`, or `None` if none do. If
    /// the rule alternates, every occupied cell counts as changed. Both buffers begin with the first cell of `area`,
    /// and their rows are `stride` apart.
    #[inline(always)]
    fn changed_part(
        &self,
        area: Area,
        stride: usize,
        [now, next]: [&[u8]; 2],
        in_columns: &mut Vec<[u8; CHUNK]>,
    ) -> Option<Area> {
        const ONES_THEN_ZEROS: [[u8; CHUNK]; 2] = [[u8::MAX; CHUNK], [0; CHUNK]];

        in_columns.clear();
        in_columns.resize(area.width().div_ceil(CHUNK), [0; CHUNK]);
        let mut rows: Option<(i64, i64)> = None;
        let kept = if self.alternates { 0 } else { u8::MAX };
        for (y, row_start) in (area.top..area.bottom).zip((0..).step_by(stride)) {
            let mut in_row = [0; CHUNK];
            for (in_columns, column) in in_columns.iter_mut().zip((0..).step_by(CHUNK)) {
                let is_inside = &ONES_THEN_ZEROS.as_flattened()[CHUNK.saturating_sub(area.width() - column)..][..CHUNK];
                let (now, next) = (&now[row_start + column..][..CHUNK], &next[row_start + column..][..CHUNK]);
                let mut in_chunk = *in_columns;
                for at in 0..CHUNK {
                    let change = (next[at] | now[at]) & !(next[at] & now[at] & kept) & is_inside[at];
                    in_chunk[at] |= change;
                    in_row[at] |= change;
                }
                *in_columns = in_chunk;
            }
            if in_row != [0; CHUNK] {
                rows = Some((rows.map_or(y, |(top, _)| top), y + 1));
            }
        }
        let (top, bottom) = rows?;
        let left = area.left + in_columns.as_flattened().iter().position(|&change| change != 0)? as i64;
        let right =
            area.left + in_columns.as_flattened()[..area.width()].iter().rposition(|&change| change != 0)? as i64 + 1;
        Some(Area { left, top, right, bottom })
    }

    fn wake_around(&mut self, changed: Area) {
        let Self { blocks, awake, .. } = self;
        let mut wake = |area: Area| {
            let Some(inside) = area.intersection(blocks.bounds) else { return };
            inside.for_each_part(blocks.level, |position, part| {
                awake.entry(position).and_modify(|awake| *awake = awake.union(part)).or_insert(part);
            });
        };
        for &image in &blocks.images {
            wake(changed.grown(self.reach).moved(image));
        }
    }
}
