//! The tile engine: steps every cell that could change, and lets the rest sleep.
//!
//! **Two buffers.** Even generations live in one buffer and odd ones in the other, so a step overwrites the generation
//! before last. A tile whose new cells equal the overwritten ones counts as unchanged, and a tile whose inputs are all
//! unchanged *sleeps*: it is skipped. So still lifes and blinkers cost nothing.
//!
//! **A diagonal shift.** The odd buffer is stored one cell up and to the left. A step into it reads two cells past a
//! tile's right and bottom edges, and the step back two cells before its left and top edges. Either way a tile needs
//! three neighbours, not eight, and no halo is stored.
//!
//! **Blocks.** Tiles come in blocks of 8x8, 16 KiB for both buffers, so that one `u64` says which are awake and most
//! neighbours sit at fixed offsets. Blocks are kept in a hash map, so empty space between them costs nothing. A block
//! links to its neighbours, so stepping needs the map only when a block is made.
//!
//! **Flight.** Under Life, gliders that are far from everything else are taken off the tiles and moved by formula.

mod blocks;
mod convert;
mod edge;
mod flight;
mod places;
mod step;

use std::sync::Arc;

use web_time::Instant;

use self::blocks::{Blocks, Changes, Phase};
pub(super) use self::convert::Footprint;
use self::edge::Edge;
use self::flight::{ROUND, Sky, Time};
use self::step::Job;
use super::OutOfMemory;
use super::kernel::BitKernel;
use super::system::threads::{self, SHARED_BATCH, Sharing};
use crate::pattern::{Point, Tree};

/// Below this many awake tiles, handing work to another thread costs more than it saves.
const TILES_PER_THREAD: usize = if cfg!(test) { 4 } else { 150 };

/// The fixed costs of a generation and of an awake block, each as a number of tiles that take as long to step.
const GENERATION_OVERHEAD: usize = 8;
const BLOCK_OVERHEAD: usize = 3;

pub(super) struct Tiles {
    kernel: Arc<BitKernel>,
    blocks: Blocks,
    edge: Option<Edge>,
    /// The top-left cell of block (0, 0) in the even buffer.
    origin: Point,
    /// The buffer that holds the present generation.
    phase: Phase,
    /// Whether the even buffer holds the universe's odd generations.
    started_odd: bool,
    /// `None` if gliders are not moved by formula: under rules other than plain Life, on a bounded grid, or if the
    /// pattern is too wide.
    sky: Option<Sky>,
    now: Time,
    jobs: Vec<Job>,
    awake_tiles: usize,
    sharing: Sharing,
    /// For each buffer, every block's planes as they were last exported.
    exported: [Vec<Tree>; 2],
}

impl Tiles {
    /// Computes up to `limit` generations, stopping once about `work` tiles have been stepped, and returns how many. It
    /// computes at least one generation, or fails if memory has run out. The cells can still be exported after a
    /// failure.
    pub fn advance(&mut self, limit: u64, work: usize, threads: usize) -> Result<u64, OutOfMemory> {
        let work = work.div_ceil(self.kernel.relative_cost());
        let could_share = threads > 1 && self.is_worth_sharing();
        let began = Instant::now();
        let pool = threads::pool(if could_share && self.sharing.is_next() { threads } else { 1 });
        let (done, spent) = match &pool {
            Some(pool) => threads::with_eager_help(pool, || self.run(limit, work * SHARED_BATCH, threads)),
            None => self.run(limit, work, 1),
        };
        if could_share {
            self.sharing.record(pool.is_some(), began.elapsed().as_secs_f64() / spent.max(1) as f64);
        }
        if done == 0 { Err(OutOfMemory) } else { Ok(done) }
    }

    /// Whether enough tiles are awake to keep a second thread busy.
    pub fn is_worth_sharing(&self) -> bool {
        self.awake_tiles >= 2 * TILES_PER_THREAD
    }

    pub fn memory_bytes(&self) -> usize {
        self.blocks.bytes()
    }

    /// The number of cells that are not in state 0. `None` on a bounded grid, where the count would include the copies
    /// in the ring around the grid.
    pub fn population(&mut self) -> Option<u64> {
        let on_tiles = || fearless_simd::dispatch!(self.kernel.instructions, _ => self.blocks.population(self.phase));
        Some(self.edge.is_none().then(on_tiles)? + 5 * self.gliders_in_flight() as u64)
    }

    fn gliders_in_flight(&self) -> usize {
        self.sky.as_ref().map_or(0, Sky::count)
    }

    /// Whether the cells will only ever alternate between the contents of the two buffers, so that no step is needed.
    pub fn is_asleep(&self) -> bool {
        !self.blocks.is_exhausted() && !self.blocks.any_awake() && self.gliders_in_flight() == 0
    }

    /// Skips any number of generations while [asleep](Self::is_asleep). `odd_count` says whether that number is odd.
    pub fn sleep(&mut self, odd_count: bool) {
        if odd_count {
            self.phase = self.phase.other();
        }
    }

    /// Returns how many generations were computed, and the work done in tile steps.
    fn run(&mut self, limit: u64, work: usize, threads: usize) -> (u64, usize) {
        let mut done = 0;
        let mut spent = 0;
        while done < limit && spent < work && !self.blocks.is_exhausted() {
            if let Some(sky) = self.sky.as_mut().filter(|_| self.now % ROUND == 0) {
                sky.exchange(&mut self.blocks, self.now);
                if self.blocks.is_exhausted() {
                    break;
                }
            }
            spent += self.step(threads);
            done += 1;
        }
        (done, spent)
    }

    /// Computes a generation, and returns the work done in tile steps.
    fn step(&mut self, threads: usize) -> usize {
        let (from, into) = (self.phase, self.phase.other());
        self.blocks.free_empty_if_due();
        self.jobs.clear();
        self.awake_tiles = 0;
        self.blocks.take_awake(|block, awake, links| {
            self.awake_tiles += awake.count_ones() as usize;
            self.jobs.push(Job { block, awake, neighbours: links[into as usize], changes: Changes::default() });
        });
        if let Some(edge) = &mut self.edge {
            edge.remember_rim(&self.blocks, &self.jobs, into);
        }

        let odd_generation = self.started_odd ^ (from == Phase::Odd);
        let (source, target) = self.blocks.buffers(from);
        let pass = step::Pass { kernel: &self.kernel, source, into, odd_generation };
        pass.run(&mut self.jobs, target, 0, threads.min(self.awake_tiles / TILES_PER_THREAD));

        self.blocks.wake_edited();
        for job in self.jobs.iter().filter(|job| job.changes.anywhere != 0) {
            self.blocks.record(job.block, job.changes, into);
        }
        let at_edge = self.edge.as_mut().map_or(0, |edge| edge.restore_rim(&mut self.blocks, into));
        self.phase = into;
        self.now += 1;
        GENERATION_OVERHEAD + BLOCK_OVERHEAD * self.jobs.len() + self.awake_tiles + at_edge
    }
}
