//! HashLife's recursion, as one thread runs it.

mod island;

use std::sync::atomic::{AtomicBool, Ordering};

use super::node::{NodeId, Quarters, Tag};
use super::plan::{Plan, Span};
use super::store::Heap;
use super::unfinished::{Unfinished, Unjoined};
use super::{BASE_LEVEL, Halt, Interrupt};
use crate::engine::kernels::LeafKernel;
use crate::pattern::{Level, Tile, inner_square, set_bits};

/// How many nodes are computed between two polls of the interrupt. That takes some tens of microseconds.
const POLL_INTERVAL: u32 = 64;

/// From this level up, a result is remembered before the next node is begun, as other threads may be waiting for it.
const JOINED_AT_ONCE: Level = 13;

/// Of the nine squares that a node's grandchildren form, the five that are not its children.
#[inline(always)]
fn sides(grid: &[Quarters; 4]) -> [Quarters; 5] {
    let square = |column, row| inner_square(column, row, |outer, inner| grid[outer][inner]);
    [square(1, 0), square(0, 1), square(1, 1), square(2, 1), square(1, 2)]
}

pub(super) struct Evaluator<'a> {
    heap: Heap<'a>,
    kernel: &'a LeafKernel,
    plan: &'a Plan,
    /// Whether this thread takes the squares in reverse order. Every second thread does, so that threads get in each
    /// other's way less.
    backwards: bool,
    /// Raised when any thread is done or has halted.
    halt: &'a AtomicBool,
    interrupt: Interrupt<'a>,
    computed: u32,
    unfinished: Unfinished,
    leaps: island::Leaps,
    /// The results of one batch of base squares.
    tiles: [Tile; 9],
}

impl<'a> Evaluator<'a> {
    pub fn new(
        heap: Heap<'a>,
        kernel: &'a LeafKernel,
        plan: &'a Plan,
        number: usize,
        halt: &'a AtomicBool,
        interrupt: Interrupt<'a>,
    ) -> Self {
        Self {
            heap,
            kernel,
            plan,
            backwards: number % 2 == 1,
            halt,
            interrupt,
            computed: 0,
            unfinished: Unfinished::default(),
            leaps: island::Leaps::default(),
            tiles: [Tile::EMPTY; 9],
        }
    }

    pub fn evolve_root(&mut self, root: NodeId, level: Level) -> Result<NodeId, Halt> {
        Ok(self.results([root], level, Span::Rest)?[0])
    }

    pub fn into_unfinished(self) -> Unfinished {
        self.unfinished
    }

    #[cold]
    fn pin(&mut self, nodes: &[NodeId]) {
        self.unfinished.pinned.extend(nodes);
    }

    #[cold]
    fn put_aside(&mut self, result: Option<Unjoined>) {
        self.unfinished.unjoined.extend(result);
    }

    /// Which memo holds the results of a span, and under which tag.
    #[inline(always)]
    fn memo_for(&self, level: Level, span: Span) -> (usize, Tag) {
        if span == Span::Full { (0, Tag::full(level)) } else { (1, self.plan.stages[level as usize].tag) }
    }

    /// The results of several nodes of one level. Only those that are not remembered are computed.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [NodeId; N], level: Level, span: Span) -> Result<[NodeId; N], Halt> {
        let (memo, wanted) = self.memo_for(level, span);
        let mut results = [NodeId::EMPTY; N];
        let mut missing = 0;
        for at in 0..N {
            let (tag, result) = self.heap.node(nodes[at]).memos[memo].get();
            results[at] = result;
            missing |= u64::from((tag != wanted) & (nodes[at] != NodeId::EMPTY)) << at;
        }
        if missing != 0 {
            let outcome = if level == BASE_LEVEL {
                self.fill_in_base(&nodes, &mut results, missing, span)
            } else {
                self.fill_in(&nodes, &mut results, missing, level, span)
            };
            outcome.inspect_err(|_| self.pin(&nodes))?;
        }
        Ok(results)
    }

    #[inline(always)]
    fn fill_in(
        &mut self,
        nodes: &[NodeId],
        results: &mut [NodeId],
        missing: u64,
        level: Level,
        span: Span,
    ) -> Result<(), Halt> {
        let (memo, wanted) = self.memo_for(level, span);
        for at in set_bits(missing) {
            self.heap.prefetch_children(nodes[at], false);
        }
        if span == Span::Full && missing.count_ones() > 1 && self.heap.exceeds_the_caches() {
            // The first index lookups of all missing nodes are known already, so they are prefetched while the first
            // node is computed.
            for at in set_bits(missing) {
                for quarters in sides(&self.grandchildren(nodes[at])) {
                    self.heap.prefetch_join(quarters);
                }
            }
        }
        let mut untried = missing;
        let mut left_to_others = 0;
        // A result's quarters are joined only after the next node is computed, so that the prefetch of its index slot
        // has time to finish.
        let mut late: Option<(usize, Quarters)> = None;
        let unjoined = |(at, quarters): (usize, Quarters)| Unjoined { node: nodes[at], memo, tag: wanted, quarters };
        while untried | left_to_others != 0 {
            let helping = untried == 0;
            // The other threads may be waiting for this result.
            if helping && let Some(due) = late.take() {
                results[due.0] = self.remember(unjoined(due))?;
            }
            let choices = if helping { left_to_others } else { untried };
            let at = if self.backwards { choices.ilog2() } else { choices.trailing_zeros() } as usize;
            untried &= !(1 << at);
            left_to_others &= !(1 << at);

            let slot = &self.heap.node(nodes[at]).memos[memo];
            match slot.get() {
                (tag, result) if tag == wanted => results[at] = result,
                (Tag::BUSY, _) if !helping => left_to_others |= 1 << at,
                (tag, _) => {
                    if tag != Tag::BUSY {
                        slot.set(Tag::BUSY, NodeId::EMPTY);
                    }
                    let quarters =
                        self.compute(nodes[at], level, span).inspect_err(|_| self.put_aside(late.map(unjoined)))?;
                    self.heap.prefetch_join(quarters);
                    let due = if level < JOINED_AT_ONCE { late.replace((at, quarters)) } else { Some((at, quarters)) };
                    if let Some(due) = due {
                        results[due.0] =
                            self.remember(unjoined(due)).inspect_err(|_| self.put_aside(late.map(unjoined)))?;
                    }
                }
            }
        }
        if let Some(due) = late {
            results[due.0] = self.remember(unjoined(due))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remember(&mut self, result: Unjoined) -> Result<NodeId, Halt> {
        result.remember(&mut self.heap).inspect_err(|_| self.put_aside(Some(result)))
    }

    #[inline(always)]
    fn grandchildren(&self, node: NodeId) -> [Quarters; 4] {
        self.heap.children_of_each(self.heap.children(node))
    }

    /// The quarters of a node's result.
    fn compute(&mut self, node: NodeId, level: Level, span: Span) -> Result<Quarters, Halt> {
        self.computed = self.computed.wrapping_add(1);
        if self.halt.load(Ordering::Relaxed) || (self.computed.is_multiple_of(POLL_INTERVAL) && (self.interrupt)()) {
            return Err(Halt::Interrupted);
        }
        let [first, second] =
            if span == Span::Full { [Span::Full; 2] } else { self.plan.stages[level as usize].halves };
        let [nw, ne, sw, se] = self.heap.children(node);
        let grid = self.grandchildren(node);
        if let Some(quarters) = self.as_island([nw, ne, sw, se], level, span)? {
            return Ok(quarters);
        }
        let square = |column, row| inner_square(column, row, |outer, inner| grid[outer][inner]);

        let mut nine = [NodeId::EMPTY; 9];
        let halfway = if first == Span::None {
            self.centres(&std::array::from_fn(|at| square(at % 3, at / 3)), level - 2)?
        } else {
            let [n, w, c, e, s] = self.heap.join_all(sides(&grid))?;
            nine = [nw, n, ne, w, c, e, sw, s, se];
            self.results(nine, level - 1, first)?
        };
        self.finish(halfway, level - 1, second).inspect_err(|_| self.pin(&nine))
    }

    /// The second half of the recursion: joins a 3x3 grid of squares into four overlapping nodes of `level`, and
    /// returns their results.
    #[inline(always)]
    fn finish(&mut self, [a, b, c, d, e, f, g, h, i]: [NodeId; 9], level: Level, span: Span) -> Result<Quarters, Halt> {
        let four = self.heap.join_all([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]])?;
        self.results(four, level, span)
    }

    /// The square in the middle of each group of four squares of `level`.
    #[inline(never)]
    fn centres(&mut self, groups: &[Quarters; 9], level: Level) -> Result<[NodeId; 9], Halt> {
        if level > Tile::LEVEL {
            let middle = |group: &Quarters| inner_square(1, 1, |outer, inner| self.heap.children(group[outer])[inner]);
            return self.heap.join_all(groups.each_ref().map(middle));
        }
        let mut centres = [NodeId::EMPTY; 9];
        let occupied = (0..9).map(|at| u64::from(groups[at] != [NodeId::EMPTY; 4]) << at).sum();
        self.step_leaves(|_, at| groups[at], &mut centres, occupied, 0)?;
        Ok(centres)
    }

    #[inline(never)]
    fn fill_in_base(&mut self, nodes: &[NodeId], results: &mut [NodeId], missing: u64, span: Span) -> Result<(), Halt> {
        let (memo, tag) = self.memo_for(BASE_LEVEL, span);
        let generations = self.plan.generations(BASE_LEVEL, span) as u32;
        set_bits(missing).for_each(|at| self.heap.prefetch_children(nodes[at], true));
        self.step_leaves(|heap, at| heap.children(nodes[at]), results, missing, generations)?;
        set_bits(missing).for_each(|at| self.heap.node(nodes[at]).memos[memo].set(tag, results[at]));
        Ok(())
    }

    /// Steps each group of four leaves whose bit is set in `chosen`. All groups are computed before any result is
    /// looked up in the index, to hide the cache misses of the lookups.
    #[inline(always)]
    fn step_leaves(
        &mut self,
        group: impl Fn(&Heap<'_>, usize) -> Quarters,
        results: &mut [NodeId],
        chosen: u64,
        generations: u32,
    ) -> Result<(), Halt> {
        let mut prefetched = [None; 9];
        for at in set_bits(chosen) {
            let [nw, ne, sw, se] = group(&self.heap, at);
            let tiles = [self.heap.tile(nw), self.heap.tile(ne), self.heap.tile(sw), self.heap.tile(se)];
            self.kernel.step(&tiles, generations, self.plan.from_odd, &mut self.tiles[at]);
            prefetched[at] = Some(self.heap.prefetch_leaf(&self.tiles[at]));
        }
        for at in set_bits(chosen) {
            if let Some(prefetched) = prefetched[at] {
                results[at] = self.heap.prefetched_leaf(&self.tiles[at], prefetched)?;
            }
        }
        Ok(())
    }
}
