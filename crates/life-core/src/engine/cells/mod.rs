//! The cell engine: the dense engine for rules that are computed one cell at a time, such as rule files.
//!
//! A cell is *awake* if the cell or a neighbour has just changed, and only awake cells are stepped. So an ant, or a
//! signal on a wire, costs a few cells a generation.
//!
//! Cells are in [blocks](Block) that a hash map finds. A cell on the edge of a block has copies in the rings of the
//! adjacent blocks, and a cell on a joined edge of a bounded grid has copies just outside the grid. A generation steps
//! each awake block, on any thread, and then updates the copies.

mod block;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::block::{Block, Change, LEVEL, Region, Rows, SIDE, Step};
use super::OutOfMemory;
use super::kernel::InstructionSet;
use super::kernels::CellKernel;
use super::system::threads;
use crate::pattern::bytes::states_of;
use crate::pattern::{Pattern, Point, Position, Tile};
use crate::rule::{Grid, Rule};

/// Below this many awake cells, handing work to another thread costs more than it saves.
const CELLS_WORTH_SHARING: usize = if cfg!(test) { 500 } else { 10_000 };
/// The fixed cost of stepping a block, as a number of cells that take as long.
const BLOCK_OVERHEAD: usize = 8;

pub(super) struct Cells {
    kernel: CellKernel,
    instructions: InstructionSet,
    reads_corners: bool,
    alternates: bool,
    planes: usize,
    grid: Option<Grid>,
    /// Where the engine's cell (0, 0) is in the universe. On a bounded grid that is the grid's top-left cell.
    origin: Point,
    blocks: Vec<Box<Block>>,
    by_position: FxHashMap<Position, usize>,
    /// The indexes of the blocks that have a cell awake.
    awake: Vec<usize>,
    /// How many cells the last generation stepped.
    stepped: usize,
    next_rows: Box<Rows>,
    /// Kept for reuse: the indexes of the blocks that have changes to copy, and the changes of one such block.
    to_copy: Vec<usize>,
    changes: Vec<Change>,
    generation_is_odd: bool,
    max_bytes: usize,
    /// Empty blocks are next freed when there are more blocks than this.
    sweep_at: usize,
}

impl Cells {
    pub fn import(
        pattern: &Pattern,
        kernel: CellKernel,
        rule: &Rule,
        instructions: InstructionSet,
        generation_is_odd: bool,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        if pattern.tree().tile_count() > (max_bytes / Tile::SIDE.pow(2)) as u64 {
            return Err(OutOfMemory);
        }
        let grid = rule.grid().copied();
        // A small pattern then lies in the middle of a block, where no cell has copies.
        let centring = pattern.corner() - &Point::new(SIDE / 2, SIDE / 2);
        let mut cells = Self {
            instructions,
            reads_corners: !kernel[0].is_von_neumann(),
            kernel,
            alternates: rule.alternates(),
            planes: rule.planes(),
            origin: grid.map_or(centring, |grid| Point::new(grid.corner().0, grid.corner().1)),
            grid,
            blocks: Vec::new(),
            by_position: FxHashMap::default(),
            awake: Vec::new(),
            stepped: 0,
            next_rows: Box::new([[0; SIDE]; SIDE]),
            to_copy: Vec::new(),
            changes: Vec::new(),
            generation_is_odd,
            max_bytes,
            sweep_at: 0,
        };
        for ((left, top), planes) in pattern.tiles_from(&cells.origin).ok_or(OutOfMemory)? {
            let states = states_of(planes.iter().copied());
            for (x, y) in planes[0].cells() {
                let change = ((left + x as i64, top + y as i64), states[y][x]);
                cells.set_in_blocks(change);
                cells.set_mirrors(change);
            }
            cells.check_memory()?;
        }
        if let Some(grid) = grid.filter(|_| cells.kernel[0].fills_empty_space()) {
            cells.wake_grid(&grid)?;
        }
        Ok(cells)
    }

    fn wake_grid(&mut self, grid: &Grid) -> Result<(), OutOfMemory> {
        let [columns, rows] = [grid.width(), grid.height()].map(|side| side.unwrap_or(u32::MAX).div_ceil(SIDE as u32));
        if (columns as usize).saturating_mul(rows as usize) > self.max_bytes / size_of::<Block>() {
            return Err(OutOfMemory);
        }
        for position in (0..rows).flat_map(|row| (0..columns).map(move |column| (column.into(), row.into()))) {
            self.edit_block(position, Block::wake_all);
        }
        Ok(())
    }

    pub fn export(&mut self, rule: &Rule) -> Pattern {
        let mut squares = vec![Vec::new(); self.planes];
        for block in &mut self.blocks {
            let position = block.position;
            for (squares, tree) in squares.iter_mut().zip(block.export(self.planes)) {
                squares.extend((!tree.is_empty()).then(|| (position, tree.clone())));
            }
        }
        let with_mirrors = Pattern::from_squares(&self.origin, LEVEL, squares);
        if self.grid.is_some_and(|grid| grid.wraps()) { with_mirrors.fitted_to(rule) } else { with_mirrors }
    }

    /// Whether nothing will ever change again.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub fn memory_bytes(&self) -> usize {
        self.blocks.len() * size_of::<Block>()
    }

    fn check_memory(&self) -> Result<(), OutOfMemory> {
        if self.memory_bytes() > self.max_bytes { Err(OutOfMemory) } else { Ok(()) }
    }

    /// Whether enough cells are awake to keep a second thread busy. A shared step also visits the blocks that sleep.
    pub fn is_worth_sharing(&self) -> bool {
        self.awake.len() > 1 && self.stepped > CELLS_WORTH_SHARING + BLOCK_OVERHEAD * self.blocks.len()
    }

    /// Computes up to `limit` generations, and returns how many. Stops after about the time that the tile engine takes
    /// to step `work` tiles, since a cell takes nearly as long as a tile. Fails if there is no memory for even one
    /// generation.
    pub fn advance(&mut self, limit: u64, work: usize, threads: usize) -> Result<u64, OutOfMemory> {
        let done = match threads::pool(if self.is_worth_sharing() { threads } else { 1 }) {
            Some(pool) => threads::with_eager_help(&pool, || self.run(limit, work * threads::SHARED_BATCH, true)),
            None => self.run(limit, work, false),
        };
        if done == 0 { Err(OutOfMemory) } else { Ok(done) }
    }

    fn run(&mut self, limit: u64, work: usize, is_shared: bool) -> u64 {
        let (mut done, mut spent) = (0, 0);
        while done < limit && spent < work {
            if self.blocks.len() > self.sweep_at {
                self.free_empty_blocks();
            }
            if self.check_memory().is_err() {
                break;
            }
            self.step(is_shared);
            done += 1;
            spent += self.stepped + BLOCK_OVERHEAD * (1 + self.awake.len());
        }
        done
    }

    fn step(&mut self, is_shared: bool) {
        let Self { kernel, instructions, reads_corners, alternates, blocks, .. } = self;
        let rule = &kernel[usize::from(self.generation_is_odd)];
        let step = Step { rule, reads_corners: *reads_corners, alternates: *alternates };
        let step_block = |next: &mut Rows, block: &mut Box<Block>| fearless_simd::dispatch!(*instructions, simd => block.step(simd, step, next));
        self.stepped = if is_shared {
            let awake = blocks.par_iter_mut().filter(|block| block.is_awake());
            awake.map_init(|| [[0; SIDE]; SIDE], step_block).sum()
        } else {
            self.awake.iter().map(|&index| step_block(&mut self.next_rows, &mut blocks[index])).sum()
        };
        self.to_copy.extend(self.awake.iter().filter(|&&index| blocks[index].may_have_changes_to_copy(Region::ALL)));
        self.awake.retain(|&index| blocks[index].is_awake());
        while let Some(index) = self.to_copy.pop() {
            self.update_copies(index);
        }
        self.generation_is_odd ^= true;
    }

    /// Brings the changes that a step made on the edges of a block to their copies.
    fn update_copies(&mut self, index: usize) {
        let (mut changes, (column, row)) = (std::mem::take(&mut self.changes), self.blocks[index].position);
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let region = Region::facing((dx, dy));
            if self.blocks[index].may_have_changes_to_copy(region) {
                changes.clear();
                self.blocks[index].changes_to_copy(region).for_each(|change| changes.push(change));
                self.edit_block((column + dx, row + dy), |block| changes.iter().for_each(|&change| block.set(change)));
            }
        }
        if self.grid.is_some_and(|grid| grid.wraps()) {
            changes.clear();
            self.blocks[index].changes_to_copy(Region::ALL).for_each(|change| changes.push(change));
            changes.iter().for_each(|&change| self.set_mirrors(change));
        }
        self.changes = changes;
    }

    /// Sets a cell's *mirrors*: the copies that the cell has just outside the grid.
    #[inline]
    fn set_mirrors(&mut self, (cell, state): Change) {
        if let Some(grid) = self.grid.filter(|grid| grid.is_on_border(cell)) {
            grid.for_each_mirror(cell, |place| self.set_in_blocks((place, state)));
        }
    }

    /// Sets a place in its block, and in the ring of each adjacent block.
    fn set_in_blocks(&mut self, change @ ((x, y), _): Change) {
        for row in (y - 1) >> LEVEL..((y + 1) >> LEVEL) + 1 {
            for column in (x - 1) >> LEVEL..((x + 1) >> LEVEL) + 1 {
                self.edit_block((column, row), |block| block.set(change));
            }
        }
    }

    /// Applies `edit` to the block at `position`, which is made if need be. Does nothing outside the grid.
    #[inline(always)]
    fn edit_block(&mut self, position @ (column, row): Position, edit: impl FnOnce(&mut Block)) {
        if self.grid.as_ref().is_some_and(|grid| !grid.contains((column << LEVEL, row << LEVEL))) {
            return;
        }
        let index = self.by_position.get(&position).copied().unwrap_or_else(|| self.add_block(position));
        let block = &mut self.blocks[index];
        let was_awake = block.is_awake();
        edit(block);
        if block.is_awake() && !was_awake {
            self.awake.push(index);
        }
    }

    #[cold]
    fn add_block(&mut self, position: Position) -> usize {
        let index = self.blocks.len();
        self.blocks.push(Block::empty(position, self.grid.as_ref()));
        self.by_position.insert(position, index);
        index
    }

    fn free_empty_blocks(&mut self) {
        self.blocks.retain(|block| block.is_awake() || !block.is_empty());
        self.by_position = self.blocks.iter().map(|block| block.position).zip(0..).collect();
        self.awake = (0..self.blocks.len()).filter(|&index| self.blocks[index].is_awake()).collect();
        self.sweep_at = self.blocks.len() + self.blocks.len() / 8 + 4;
    }
}
