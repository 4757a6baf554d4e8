//! Crossing empty space in one go, so that the cost of a step does not grow with the distance between things.
//!
//! The recursion spends about ten nodes on each level above a lone object, and recognises a glider only if it lies at
//! the same place within its square as before. So where all of a node's cells are in a much smaller square, that square
//! (an *island*) is taken out, evolved by itself and put back. An island that stays within 2x2 tiles *leaps*: its
//! future is remembered for each power of two generations, independently of its position.

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::engine::hashlife::Halt;
use crate::engine::hashlife::node::{NodeId, Quarters};
use crate::engine::hashlife::plan::Span;
use crate::engine::hashlife::store::Heap;
use crate::pattern::{Level, Position, Tile, half_size_square, inner_square};

/// The levels at which nodes are searched for an island. Lower nodes are cheap anyway, and positions in higher nodes
/// overflow an `i64`.
const LEVELS: std::ops::RangeInclusive<Level> = 13..=64;

/// Above this level, a `Span::Full` is left to the recursion, since there the search for islands costs large patterns
/// more than it saves.
const HIGHEST_FULL: Level = 16;

/// How many levels an island's quarters must be below the node. The island is evolved in nodes two levels above its
/// quarters, and those must be well below the node to save anything.
const MIN_DEPTH: Level = 4;

/// The shortest leap is 2 to this power generations: the time that light takes to cross a tile.
const SHORTEST_LEAP: u32 = Tile::LEVEL;

/// How many leaps of the shortest length may be newly computed for one island. Leaps are forgotten when a step halts,
/// so an island that keeps changing for longer is left to the recursion.
const MAX_NEW_LEAPS: u32 = 32;
const MAX_KNOWN_LEAPS: usize = if cfg!(test) { 100 } else { 1 << 15 };

/// Maps 2x2 tiles at (0, 0) and a power n to the tiles and their position 2^n generations later. The value is `None` if
/// the cells do not stay within 2x2 tiles, or if the allowance of new leaps ran out.
pub(super) type Leaps = FxHashMap<(Quarters, u32), Option<(Quarters, Position)>>;

/// Four squares with nothing around them.
#[derive(Clone, Copy)]
struct Island {
    quarters: Quarters,
    /// The level of each quarter.
    level: Level,
    /// The island's top-left corner, in tiles.
    corner: Position,
}

impl Island {
    fn of_tiles(quarters: Quarters, corner: Position) -> Self {
        Self { quarters, level: Tile::LEVEL, corner }
    }

    /// A quarter's side in tiles.
    fn side(&self) -> i64 {
        1 << (self.level - Tile::LEVEL)
    }

    /// The same cells in a square of half the side, if they fit.
    #[inline(always)]
    fn narrowed(&self, heap: &Heap<'_>) -> Option<Self> {
        let grid = heap.children_of_each(self.quarters);
        let (column, row) = half_size_square(|outer, inner| grid[outer][inner] != NodeId::EMPTY)?;
        let half = self.side() / 2;
        Some(Self {
            quarters: inner_square(column, row, |outer, inner| grid[outer][inner]),
            level: self.level - 1,
            corner: (self.corner.0 + column as i64 * half, self.corner.1 + row as i64 * half),
        })
    }

    /// Each quarter as an island of its own four children.
    fn parts(&self, heap: &Heap<'_>) -> [Self; 4] {
        std::array::from_fn(|at| Self {
            quarters: heap.children(self.quarters[at]),
            level: self.level - 1,
            corner: (self.corner.0 + at as i64 % 2 * self.side(), self.corner.1 + at as i64 / 2 * self.side()),
        })
    }
}

impl Evaluator<'_> {
    /// The quarters of a node's result, computed by evolving its cells as an island. `None` if the node must be left to
    /// the recursion.
    #[inline(always)]
    pub(super) fn as_island(&mut self, quarters: Quarters, level: Level, span: Span) -> Result<Option<Quarters>, Halt> {
        if !LEVELS.contains(&level) || (span == Span::Full && level > HIGHEST_FULL) {
            return Ok(None);
        }
        match (Island { quarters, level: level - 1, corner: (0, 0) }).narrowed(&self.heap) {
            Some(island) => self.evolve_island(island, level, span),
            None => Ok(None),
        }
    }

    #[inline(never)]
    fn evolve_island(&mut self, mut island: Island, level: Level, span: Span) -> Result<Option<Quarters>, Halt> {
        let generations = self.plan.generations(level, span);
        // The smallest form of the island whose cells cannot spread by more than a quarter's side in `generations`.
        let mut roomy = island;
        while island.level > Tile::LEVEL
            && let Some(narrower) = island.narrowed(&self.heap)
        {
            island = narrower;
            if generations >> island.level == 0 {
                roomy = island;
            }
        }

        // The nodes that are pinned from here on are needed only after a halt, so they are unpinned on success.
        let pinned = self.unfinished.pinned.len();
        let quarters = if island.level == Tile::LEVEL
            && let Some(landed) = self.leap_through(island, generations)?
        {
            Some(put_back(&[landed], level, &mut self.heap)?)
        } else if span == Span::Rest && roomy.level + MIN_DEPTH <= level {
            let spread = self.spread(roomy, span)?;
            Some(put_back(&spread.parts(&self.heap), level, &mut self.heap)?)
        } else {
            None
        };
        self.unfinished.pinned.truncate(pinned);
        Ok(quarters)
    }

    /// Evolves an island by `span`, and returns the result as an island of twice the side. `span` counts generations as
    /// for a node two levels above the island's quarters.
    fn spread(&mut self, island: Island, span: Span) -> Result<Island, Halt> {
        let whole = self.heap.join(island.quarters)?;
        let none = NodeId::EMPTY;
        let corners = [
            [none, none, none, whole],
            [none, none, whole, none],
            [none, whole, none, none],
            [whole, none, none, none],
        ];
        let nodes = self.heap.join_all(corners)?;
        self.pin(&nodes);
        Ok(Island {
            quarters: self.results(nodes, island.level + 2, span)?,
            level: island.level + 1,
            corner: (island.corner.0 - island.side(), island.corner.1 - island.side()),
        })
    }

    fn leap_through(&mut self, mut island: Island, generations: u64) -> Result<Option<Island>, Halt> {
        if self.leaps.len() > MAX_KNOWN_LEAPS {
            self.leaps.clear();
        }
        let mut allowance = MAX_NEW_LEAPS;
        for power in crate::pattern::set_bits(generations >> SHORTEST_LEAP << SHORTEST_LEAP) {
            let Some(landed) = self.leap(island, power as u32, &mut allowance)? else { return Ok(None) };
            island = landed;
        }
        if generations.is_multiple_of(1 << SHORTEST_LEAP) {
            return Ok(Some(island));
        }
        Ok(self.spread(island, Span::Rest)?.narrowed(&self.heap))
    }

    /// An island of 2x2 tiles after 2^`power` generations. `None` if it does not stay that small, or if `allowance`,
    /// the number of shortest leaps that may still be computed, runs out.
    fn leap(&mut self, island: Island, power: u32, allowance: &mut u32) -> Result<Option<Island>, Halt> {
        let landing = match self.leaps.get(&(island.quarters, power)) {
            Some(&known) => known,
            None => {
                let start = Island::of_tiles(island.quarters, (0, 0));
                let landed = if power > SHORTEST_LEAP {
                    let halfway = self.leap(start, power - 1, allowance)?;
                    halfway.map_or(Ok(None), |halfway| self.leap(halfway, power - 1, allowance))?
                } else if let Some(left) = allowance.checked_sub(1) {
                    *allowance = left;
                    self.spread(start, Span::Full)?.narrowed(&self.heap)
                } else {
                    None
                };
                let landing = landed.map(|landed| (landed.quarters, landed.corner));
                self.leaps.insert((island.quarters, power), landing);
                landing
            }
        };
        Ok(landing.map(|(quarters, (dx, dy))| Island::of_tiles(quarters, (island.corner.0 + dx, island.corner.1 + dy))))
    }
}

/// Builds the central square of half the side of a node of `level` that holds only `islands`, and returns its quarters.
/// There may be up to four islands, all of one level.
fn put_back(islands: &[Island], level: Level, heap: &mut Heap<'_>) -> Result<Quarters, Halt> {
    let margin = 1 << (level - 2 - Tile::LEVEL);
    let depth = level - 1 - islands[0].level;
    let mut pieces = [((0, 0), NodeId::EMPTY); 16];
    let mut count = 0;
    for island in islands {
        let [left, top] =
            [island.corner.0, island.corner.1].map(|tiles| (tiles - margin) >> (island.level - Tile::LEVEL));
        for (at, piece) in (0..).zip(island.quarters) {
            let (x, y) = (left + at % 2, top + at / 2);
            if piece != NodeId::EMPTY && (x | y) >> depth == 0 {
                pieces[count] = ((x, y), piece);
                count += 1;
            }
        }
    }
    assemble(&mut pieces[..count], depth - 1, heap)
}

/// Builds the square that holds `pieces`, and returns its quarters. Bit number `bit` of a piece's x and y selects its
/// quarter.
fn assemble(pieces: &mut [(Position, NodeId)], bit: Level, heap: &mut Heap<'_>) -> Result<Quarters, Halt> {
    let quarter_of = |&((x, y), _): &(Position, NodeId)| ((y >> bit & 1) * 2 + (x >> bit & 1)) as usize;
    let mut quarters = [NodeId::EMPTY; 4];
    pieces.sort_unstable_by_key(quarter_of);
    for group in pieces.chunk_by_mut(|a, b| quarter_of(a) == quarter_of(b)) {
        let quarter = quarter_of(&group[0]);
        quarters[quarter] = match bit.checked_sub(1) {
            None => group[0].1,
            Some(bit) => assemble(group, bit, heap).and_then(|quarters| heap.join(quarters))?,
        };
    }
    Ok(quarters)
}
