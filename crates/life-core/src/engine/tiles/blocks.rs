//! The blocks of tiles: their cells, their neighbours, and which tiles are awake.

use rustc_hash::FxHashMap;

use crate::engine::OutOfMemory;
use crate::engine::system::pages::Pages;
use crate::pattern::{Level, Position, Tile, set_bits};

/// How many levels a block is above a tile.
pub(super) const BLOCK_DEPTH: Level = 3;
pub(super) const BLOCK_LEVEL: Level = Tile::LEVEL + BLOCK_DEPTH;

/// One plane of one buffer of a block: 8x8 tiles in reading order.
pub(super) type Cells = [Tile; 64];

/// A bit for each tile of a block, in reading order.
pub(super) type TileSet = u64;
pub(super) const LEFT_COLUMN: TileSet = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: TileSet = LEFT_COLUMN << 7;

/// A block's place in the buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BlockId(u32);

impl BlockId {
    /// Stands for every missing block. It has no cells and is never stepped.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of the two buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Even,
    Odd,
}

impl Phase {
    pub fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }

    /// The offsets of the three neighbouring blocks that a step into this buffer reads: beside, above or below, and
    /// diagonal. Changes to this buffer wake tiles in the same three blocks.
    fn directions(self) -> [Position; 3] {
        if self == Self::Odd { [(1, 0), (0, 1), (1, 1)] } else { [(-1, 0), (0, -1), (-1, -1)] }
    }
}

/// The tiles that differ from two generations ago.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: TileSet,
    /// The tiles that changed in the two edge columns that the tile beside them reads.
    pub in_columns: TileSet,
    /// The tiles that changed in the two edge rows that the tile above or below them reads.
    pub in_rows: TileSet,
}

impl Changes {
    pub fn all_over(tiles: TileSet) -> Self {
        Self { anywhere: tiles, in_columns: tiles, in_rows: tiles }
    }

    /// The tiles to wake in the block itself, and in its three neighbours.
    #[inline(always)]
    fn reach(self, phase: Phase) -> (TileSet, [TileSet; 3]) {
        let Self { anywhere, in_columns: across, in_rows: down } = self;
        let corner = across & down;
        if phase == Phase::Odd {
            let own = anywhere | down << 8 | (across << 1 | corner << 9) & !LEFT_COLUMN;
            (
                own,
                [((across | corner << 8) & RIGHT_COLUMN) >> 7, (down | corner << 1 & !LEFT_COLUMN) >> 56, corner >> 63],
            )
        } else {
            let own = anywhere | down >> 8 | (across >> 1 | corner >> 9) & !RIGHT_COLUMN;
            (
                own,
                [((across | corner >> 8) & LEFT_COLUMN) << 7, (down | corner >> 1 & !RIGHT_COLUMN) << 56, corner << 63],
            )
        }
    }
}

/// For each phase, the blocks in its [directions](Phase::directions).
pub(super) type Links = [[BlockId; 3]; 2];

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub position: Position,
    links: Links,
    awake: TileSet,
    /// The tiles that may hold cells. All other tiles are empty in both buffers.
    pub touched: TileSet,
    /// For each buffer, whether it has changed since it was last exported.
    pub is_new: [bool; 2],
    /// For each buffer, the number of cells that are not dead, if they have been counted since the buffer last changed.
    population: [Option<u32>; 2],
}

const UNUSED: Block = Block {
    position: (0, 0),
    links: [[BlockId::NONE; 3]; 2],
    awake: 0,
    touched: 0,
    is_new: [true; 2],
    population: [None; 2],
};

pub(super) struct Blocks {
    pub planes: usize,
    buffers: [Pages<Cells>; 2],
    /// How many blocks the buffers may grow to.
    max_count: usize,
    blocks: Vec<Block>,
    by_position: FxHashMap<Position, BlockId>,
    /// Freed blocks, ready for reuse. Their cells are all dead.
    free: Vec<BlockId>,
    /// A bit for each block with a tile awake. Reading it gives the blocks in memory order, as threads need them.
    awake: Vec<u64>,
    /// Tiles of the even buffer that were written from outside, and not computed from the odd buffer. They must stay
    /// awake until both buffers have been computed.
    edited: Vec<(BlockId, TileSet)>,
    sweep_at: usize,
    exhausted: bool,
}

impl Blocks {
    pub const fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Cells>()
    }

    /// Makes an empty set of blocks, with room for `expected` blocks at first.
    pub fn new(planes: usize, expected: usize, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let max_count = (max_bytes / Self::bytes_each(planes)).clamp(1, u32::MAX as usize);
        let len = (expected * planes).max(Pages::<Cells>::SMALL_LEN).min(max_count * planes);
        Ok(Self {
            planes,
            buffers: [Pages::new(len)?, Pages::new(len)?],
            max_count,
            blocks: vec![UNUSED],
            by_position: FxHashMap::default(),
            free: Vec::new(),
            awake: vec![0],
            edited: Vec::new(),
            sweep_at: 0,
            exhausted: false,
        })
    }

    /// Whether there was no memory for a new block. The present generation is complete, but no further one can be
    /// computed.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn bytes(&self) -> usize {
        self.blocks.len() * Self::bytes_each(self.planes)
    }

    pub fn ids(&self) -> Vec<BlockId> {
        self.by_position.values().copied().collect()
    }

    pub fn count(&self) -> usize {
        self.by_position.len()
    }

    pub fn find(&self, position: Position) -> Option<BlockId> {
        self.by_position.get(&position).copied()
    }

    pub fn awake_ids(&self) -> Vec<BlockId> {
        let words = (0..).zip(&self.awake);
        words.flat_map(|(word, &awake)| set_bits(awake).map(move |bit| BlockId(word * 64 + bit as u32))).collect()
    }

    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }

    pub fn mark_exported(&mut self, id: BlockId, phase: Phase) {
        self.blocks[id.index()].is_new[phase as usize] = false;
    }

    #[inline(always)]
    pub fn population(&mut self, phase: Phase) -> u64 {
        let mut total = 0;
        for (block, cells) in
            self.blocks.iter_mut().zip(self.buffers[phase as usize].items().iter().step_by(self.planes))
        {
            let known = &mut block.population[phase as usize];
            if known.is_none() {
                let mut count = 0;
                for tile in set_bits(block.touched) {
                    count += cells[tile].population();
                }
                *known = Some(count);
            }
            total += u64::from(known.unwrap_or(0));
        }
        total
    }

    pub fn cells(&self, id: BlockId, phase: Phase, plane: usize) -> &Cells {
        &self.buffers[phase as usize].items()[id.index() * self.planes + plane]
    }

    pub fn cells_mut(&mut self, id: BlockId, phase: Phase, plane: usize) -> &mut Cells {
        &mut self.buffers[phase as usize].items_mut()[id.index() * self.planes + plane]
    }

    /// The buffer to read and the one to write.
    #[inline]
    pub fn buffers(&mut self, from: Phase) -> (&[Cells], &mut [Cells]) {
        let [even, odd] = &mut self.buffers;
        if from == Phase::Even { (even.items(), odd.items_mut()) } else { (odd.items(), even.items_mut()) }
    }

    pub fn any_awake(&self) -> bool {
        self.awake.iter().any(|&blocks| blocks != 0)
    }

    /// Calls `take` for each block that has awake tiles, in memory order, and puts those tiles to sleep.
    #[inline]
    pub fn take_awake(&mut self, mut take: impl FnMut(BlockId, TileSet, &Links)) {
        for (word, awake) in self.awake.iter_mut().enumerate() {
            for index in set_bits(std::mem::take(awake)).map(|bit| word * 64 + bit) {
                let block = &mut self.blocks[index];
                take(BlockId(index as u32), std::mem::take(&mut block.awake), &block.links);
            }
        }
    }

    /// Wakes the tiles that were edited from outside. Call it after every step.
    #[inline]
    pub fn wake_edited(&mut self) {
        while let Some((id, tiles)) = self.edited.pop() {
            self.wake(id, tiles);
        }
    }

    /// Notes that tiles of the even buffer have been written from outside.
    pub fn record_edit(&mut self, id: BlockId, tiles: TileSet) {
        self.record(id, Changes::all_over(tiles), Phase::Even);
        self.edited.push((id, tiles));
    }

    /// Notes changes to a buffer, and wakes every tile that reads them.
    #[inline(always)]
    pub fn record(&mut self, id: BlockId, changes: Changes, phase: Phase) {
        let (own, beyond) = changes.reach(phase);
        let block = &mut self.blocks[id.index()];
        block.touched |= changes.anywhere;
        block.is_new[phase as usize] = true;
        block.population[phase as usize] = None;
        self.wake(id, own);
        if beyond[0] | beyond[1] != 0 {
            self.wake_neighbours(id, beyond, phase);
        }
    }

    #[inline(always)]
    fn wake_neighbours(&mut self, id: BlockId, tiles: [TileSet; 3], phase: Phase) {
        for (direction, tiles) in tiles.into_iter().enumerate().filter(|&(_, tiles)| tiles != 0) {
            let block = self.block(id);
            let neighbour = match block.links[phase as usize][direction] {
                BlockId::NONE => {
                    let (x, y) = block.position;
                    let (dx, dy) = phase.directions()[direction];
                    self.at((x + dx, y + dy))
                }
                neighbour => Some(neighbour),
            };
            if let Some(neighbour) = neighbour {
                self.wake(neighbour, tiles);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, id: BlockId, tiles: TileSet) {
        self.blocks[id.index()].awake |= tiles;
        self.awake[id.index() / 64] |= 1 << (id.index() % 64);
    }

    /// The block at a position, made if need be. `None` if memory has run out.
    #[inline(never)]
    pub fn at(&mut self, position: Position) -> Option<BlockId> {
        if let Some(id) = self.find(position) {
            return Some(id);
        }
        if self.free.is_empty() && self.make_room_for_one().is_ok() {
            self.free.push(BlockId(self.blocks.len() as u32));
            self.blocks.push(UNUSED);
            self.awake.resize(self.blocks.len().div_ceil(64), 0);
        }
        self.exhausted |= self.free.is_empty();
        let id = self.free.pop()?;
        self.blocks[id.index()] = Block { position, ..UNUSED };
        self.by_position.insert(position, id);
        for phase in [Phase::Even, Phase::Odd] {
            for (direction, (dx, dy)) in phase.directions().into_iter().enumerate() {
                if let Some(&neighbour) = self.by_position.get(&(position.0 + dx, position.1 + dy)) {
                    self.blocks[id.index()].links[phase as usize][direction] = neighbour;
                    self.blocks[neighbour.index()].links[phase.other() as usize][direction] = id;
                }
            }
        }
        Some(id)
    }

    fn make_room_for_one(&mut self) -> Result<(), OutOfMemory> {
        let count = self.blocks.len();
        if count >= self.max_count {
            return Err(OutOfMemory);
        }
        for buffer in &mut self.buffers {
            if buffer.len() < (count + 1) * self.planes {
                buffer.resize((2 * count).min(self.max_count) * self.planes, count * self.planes)?;
            }
        }
        Ok(())
    }

    /// Frees empty blocks, such as those that spaceships leave behind, whenever the number of blocks has grown by an
    /// eighth.
    #[inline]
    pub fn free_empty_if_due(&mut self) {
        if self.by_position.len() > self.sweep_at {
            self.free_empty();
            self.sweep_at = self.by_position.len() + self.by_position.len() / 8 + 2;
        }
    }

    fn free_empty(&mut self) {
        for id in self.ids() {
            let Block { position, links, awake, touched, .. } = *self.block(id);
            let is_empty = |phase| set_bits(touched).all(|tile| self.cells(id, phase, 0)[tile].is_empty());
            if awake == 0 && is_empty(Phase::Even) && is_empty(Phase::Odd) {
                for phase in [Phase::Even, Phase::Odd] {
                    for (direction, neighbour) in links[phase as usize].into_iter().enumerate() {
                        self.blocks[neighbour.index()].links[phase.other() as usize][direction] = BlockId::NONE;
                    }
                }
                self.by_position.remove(&position);
                self.free.push(id);
            }
        }
    }
}
