//! HashLife: every distinct square is stored once, and remembers its own future.
//!
//! A square of side 2^n determines its central square of half the side, 2^(n-2) generations later. That *result* is
//! made from the results of nine overlapping half-size squares, and then of four more squares that those nine results
//! form. Patterns that repeat in space or time meet the same squares again and again, and so advance by huge steps.
//!
//! **Large leaves.** Under Life the recursion ends at 64x64 cells, which vector instructions run for 16 generations in
//! about the time of one cache miss. That replaces the three busiest levels of the classic algorithm. Other rules take
//! longer for each cell, so their [leaves] hold fewer cells. A leaf has 128 bytes and a node has 32; each adds 5 to 11
//! bytes of index.
//!
//! **Halting is cheap.** All progress is in the remembered results, so a step can be dropped at any moment and begun
//! again, and is then back where it was after a few lookups for each level. That one mechanism serves cancelling, time
//! slices, growing the index and collecting garbage in the middle of a step.
//!
//! **Threads share no queue.** Each thread starts at the root and marks the nodes it is working on. A thread leaves
//! nodes that others have marked for last, and if they are still unfinished then, it works on them too.

mod collect;
mod convert;
mod evaluator;
mod leaves;
mod node;
mod plan;
mod pressure;
mod store;
mod table;
mod unfinished;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use web_time::Instant;

use self::evaluator::Evaluator;
use self::node::NodeId;
use self::plan::{Plan, Tags};
use self::pressure::Pressure;
use self::store::{Heap, Store};
use self::unfinished::Unfinished;
use super::OutOfMemory;
use super::kernels::LeafKernel;
use super::system::threads;
use crate::pattern::{Level, Point, Tile, Tree};

/// The level at which cells are stepped directly.
const BASE_LEVEL: Level = Tile::LEVEL + 1;

/// A step runs on one thread for this long first, since a shorter step is over before another thread would have woken.
const SOLO_TIME: Duration = Duration::from_micros(if cfg!(test) { 0 } else { 250 });

/// Is polled during a step, and returns true if the step should halt.
pub(super) type Interrupt<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why a step stopped short.
#[derive(Clone, Copy, Debug)]
enum Halt {
    /// An index must grow, or garbage be collected.
    Full,
    Interrupted,
}

pub(super) struct HashLife {
    kernel: LeafKernel,
    /// How many planes its patterns have.
    planes: usize,
    store: Store,
    root: Root,
    /// The root from which the last pass over the tree started, and how many generations before `root` that is. A step
    /// starts from this root again if the combined length has fewer one bits than the step's own. The generations in
    /// between are cached, and each one bit in a step's length costs a pass.
    anchor: Option<(Root, BigUint)>,
    tags: Tags,
    unfinished: Unfinished,
    pressure: Pressure,
    /// The trees made for earlier exports, by node, level and plane.
    exported: FxHashMap<(NodeId, Level, u8), Tree>,
    /// How many entries `exported` may have before it is cleared.
    export_limit: usize,
}

/// A square and its place. Its level is above [`BASE_LEVEL`].
#[derive(Clone)]
struct Root {
    node: NodeId,
    level: Level,
    corner: Point,
}

impl Root {
    fn empty() -> Self {
        Self { node: NodeId::EMPTY, level: BASE_LEVEL + 1, corner: Point::default() }
    }

    /// A square one level up or down with the same centre.
    fn concentric(&self, node: NodeId, level: Level) -> Self {
        let inset = (BigInt::from(1) << (self.level - 1)) - (BigInt::from(1) << (level - 1));
        Self { node, level, corner: &self.corner + &Point::new(inset.clone(), inset) }
    }

    /// The smallest square with the same centre whose result holds every cell that can be alive after `generations`.
    fn padded_for(&self, generations: &BigUint, scale: Level, heap: &mut Heap<'_>) -> Result<Self, Halt> {
        let lowest = (BASE_LEVEL + 1 + scale).max((generations - 1u8).bits() as Level + 2);
        let mut root = self.clone();
        while root.level > lowest && heap.has_empty_rim(root.node) {
            root = root.concentric(heap.centre(heap.children(root.node))?, root.level - 1);
        }
        while root.level < lowest || !heap.has_empty_rim(root.node) {
            root = root.concentric(heap.surround(root.node)?, root.level + 1);
        }
        Ok(root.concentric(heap.surround(root.node)?, root.level + 1))
    }
}

impl HashLife {
    pub fn new(kernel: LeafKernel, planes: usize, max_bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            kernel,
            planes,
            store: Store::new(max_bytes)?,
            root: Root::empty(),
            anchor: None,
            tags: Tags::default(),
            unfinished: Unfinished::default(),
            pressure: Pressure::default(),
            exported: FxHashMap::default(),
            export_limit: 0,
        })
    }

    /// Sets the memory limit. It can be lowered, and raised again up to the limit given to `new`.
    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        let budget = Store::budget_for(max_bytes);
        if std::mem::replace(&mut self.store.budget, budget) < budget {
            self.pressure = Pressure::default();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Whether HashLife has had to collect garbage since its memory limit was last raised.
    pub fn is_cramped(&self) -> bool {
        self.pressure.has_collected
    }

    /// Advances by `generations`, which must be at least one, and returns true. If interrupted, leaves the cells as
    /// they were and returns false.
    ///
    /// `from_odd` marks a single step from an odd generation, under a rule that steps even and odd generations
    /// differently.
    pub fn step(
        &mut self,
        generations: &BigUint,
        from_odd: bool,
        threads: usize,
        interrupt: Interrupt<'_>,
    ) -> Result<bool, OutOfMemory> {
        let generations = &(generations << self.kernel.scale());
        let solo_until = Instant::now() + SOLO_TIME;
        let solo_is_over = || threads > 1 && Instant::now() >= solo_until;
        loop {
            let (start, span) = match &self.anchor {
                Some((root, span)) if (span + generations).count_ones() < generations.count_ones() => {
                    (root.clone(), span + generations)
                }
                _ => (self.root.clone(), generations.clone()),
            };
            let outcome = if solo_is_over() {
                self.attempt(&start, &span, from_odd, threads, interrupt)
            } else {
                self.attempt(&start, &span, from_odd, 1, &|| solo_is_over() || interrupt())
            };
            match outcome {
                Ok(root) => {
                    self.root = root;
                    self.anchor = (!from_odd).then_some((start, span));
                    self.forget_step();
                    return Ok(true);
                }
                Err(Halt::Full) => self.make_room(threads)?,
                Err(Halt::Interrupted) => {}
            }
            if interrupt() {
                return Ok(false);
            }
        }
    }

    fn attempt(
        &mut self,
        start: &Root,
        generations: &BigUint,
        from_odd: bool,
        threads: usize,
        interrupt: Interrupt<'_>,
    ) -> Result<Root, Halt> {
        let tables = self.store.tables();
        self.unfinished.remember_results(&mut tables.heap())?;
        let root = start.padded_for(generations, self.kernel.scale(), &mut tables.heap())?;
        let plan = Plan::new(generations, root.level, from_odd, &mut self.tags);

        let halt = AtomicBool::new(false);
        let outcomes = Mutex::new(Vec::new());
        let work = |number: usize| {
            let mut evaluator = Evaluator::new(tables.heap(), &self.kernel, &plan, number, &halt, interrupt);
            let outcome = evaluator.evolve_root(root.node, root.level);
            halt.store(true, Ordering::Relaxed);
            outcomes.lock().unwrap_or_else(PoisonError::into_inner).push((outcome, evaluator.into_unfinished()));
        };
        match threads::pool(threads) {
            None => work(0),
            Some(pool) => pool.in_place_scope(|scope| {
                let work = &work;
                (1..threads).for_each(|number| scope.spawn(move |_| work(number)));
                work(0);
            }),
        }

        let mut cause = Halt::Interrupted;
        self.unfinished = Unfinished::default();
        for (outcome, unfinished) in outcomes.into_inner().unwrap_or_else(PoisonError::into_inner) {
            self.unfinished.absorb(unfinished);
            match outcome {
                Ok(node) => return Ok(root.concentric(node, root.level - 1)),
                Err(Halt::Full) => cause = Halt::Full,
                Err(Halt::Interrupted) => {}
            }
        }
        Err(cause)
    }

    fn forget_step(&mut self) {
        self.unfinished = Unfinished::default();
        self.pressure.end_step();
    }

    /// Frees all that an unfinished step holds. Fails if the cells alone leave too little room.
    pub fn abandon_step(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        self.forget_step();
        self.collect_garbage(threads)
    }

    fn make_room(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        if self.store.grow(threads) { Ok(()) } else { self.collect_garbage(threads) }
    }

    pub fn collect_garbage(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        self.exported = FxHashMap::default();
        self.anchor = None;
        let kept = self.unfinished.nodes_mut().chain([&mut self.root.node]).collect();
        let fullness = self.store.collect(kept, threads)?;
        self.pressure.note(fullness)
    }
}
