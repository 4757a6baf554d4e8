//! Gliders that fly far from everything else cost nothing.
//!
//! Between rounds, lone gliders are lifted off the tiles into the [`Sky`], which admits only those that will never meet
//! each other. What stays behind spreads no faster than light. Every glider that it could reach in the next round is
//! put down again, just where it would be. So no collision is missed.
//!
//! This is what makes self-constructors quick. They are long streams of gliders that pass each other, in which HashLife
//! meets every offset of the two as new.

mod glider;
mod sky;
mod survey;

use rustc_hash::FxHashSet;

use self::glider::Glider;
pub(super) use self::glider::Time;
pub(super) use self::sky::Sky;
pub(super) use self::survey::looks_like_gliders;
use super::blocks::{BLOCK_LEVEL, BlockId, Blocks, Phase};
use crate::pattern::{Level, Pattern, PatternBuilder, Position, Tile, set_bits};

/// In generations. Rounds begin in the even buffer, and with every glider in the phase that it had at time 0.
pub(super) const ROUND: Time = 128;

/// How far light and a glider get in a round, and then some: a glider that is made in it must be alone too.
const CLEARANCE: i64 = ROUND + ROUND / 4 + 16;

/// Up to this level, sums of two coordinates fit a machine word.
pub(super) const MAX_LEVEL: Level = 59;

fn squares_between([(left, top), (right, bottom)]: [Position; 2], level: Level) -> impl Iterator<Item = Position> {
    (top >> level..=bottom >> level).flat_map(move |y| (left >> level..=right >> level).map(move |x| (x, y)))
}

fn with_clearance([(left, top), (right, bottom)]: [Position; 2]) -> [Position; 2] {
    [(left - CLEARANCE, top - CLEARANCE), (right + CLEARANCE, bottom + CLEARANCE)]
}

/// The first live cell of the tile at a position.
fn first_cell(tile: &Tile, (column, row): Position) -> Option<Position> {
    let (x, y) = Some(tile).filter(|tile| !tile.is_empty())?.cells().next()?;
    Some(((column << Tile::LEVEL) + x as i64, (row << Tile::LEVEL) + y as i64))
}

impl Sky {
    /// Begins a round.
    pub(super) fn exchange(&mut self, blocks: &mut Blocks, now: Time) {
        for block in blocks.awake_ids() {
            self.lift(blocks, block, now);
        }
        let mut landing = Vec::new();
        for block in self.blocks_at_risk(blocks, now) {
            if let Some(extent) = blocks.extent(block) {
                self.take_within(with_clearance(extent), now, &mut landing);
            }
        }
        landing.into_iter().for_each(|glider| self.land(glider, blocks, now));
    }

    /// It stops at the first cell that must stay, since the gliders around that would only be put down again.
    fn lift(&mut self, blocks: &mut Blocks, block: BlockId, now: Time) {
        let (column, row) = blocks.block(block).position;
        for tile in set_bits(blocks.block(block).touched) {
            let position = (8 * column + tile as i64 % 8, 8 * row + tile as i64 / 8);
            while let Some(cell) = first_cell(&blocks.cells(block, Phase::Even, 0)[tile], position) {
                let lone = Glider::lone_at(cell, |position| blocks.tile_at(position), now);
                let Some(glider) = lone.filter(|&glider| self.admit(glider, now)) else { return };
                glider.cells_at(now).for_each(|cell| blocks.toggle(cell));
            }
        }
    }

    /// All the blocks that a glider may be near, found from whichever side is the smaller.
    fn blocks_at_risk(&self, blocks: &Blocks, now: Time) -> Vec<BlockId> {
        /// About as many positions are looked up around a flock.
        const BLOCKS_NEAR_FLOCK: usize = 4;
        if blocks.count() < BLOCKS_NEAR_FLOCK * self.flock_count() {
            return blocks.ids();
        }
        let near = self.extents(now).flat_map(|extent| squares_between(with_clearance(extent), BLOCK_LEVEL));
        near.filter_map(|position| blocks.find(position)).collect::<FxHashSet<_>>().into_iter().collect()
    }

    /// Without the memory for its blocks, it stays in the sky, and no further generation is computed.
    fn land(&mut self, glider: Glider, blocks: &mut Blocks, now: Time) {
        let (x, y) = glider.corner_at(now);
        if squares_between([(x, y), (x + 2, y + 2)], BLOCK_LEVEL).all(|position| blocks.at(position).is_some()) {
            glider.cells_at(now).for_each(|cell| blocks.toggle(cell));
        } else {
            self.insert(glider);
        }
    }

    /// Its cells, counted from the origin of the blocks, and moved by `shift` along both axes.
    pub(super) fn pattern(&self, now: Time, shift: i64) -> Pattern {
        let mut builder = PatternBuilder::default();
        self.gliders()
            .flat_map(|glider| glider.cells_at(now))
            .for_each(|(x, y)| builder.add_cell(x + shift, y + shift, 1));
        builder.finish()
    }
}
