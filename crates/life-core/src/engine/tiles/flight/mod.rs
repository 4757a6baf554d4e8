//! Moves gliders that are far from everything else by formula, so that stepping them costs nothing.
//!
//! Time is divided into *rounds*. Between rounds, lone gliders are lifted off the tiles into the [`Sky`], which admits
//! only gliders that will never meet each other. The cells left on the tiles spread by at most one cell a generation.
//! Every glider that they could reach in the next round is put back on the tiles, exactly where it would be. So no
//! collision is missed.
//!
//! This makes self-constructing patterns quick. They consist of long streams of gliders that pass each other, and to
//! HashLife every offset between two streams is a new pattern.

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

/// The length of a round, in generations. Rounds begin in the even buffer, and with every glider in the phase that it
/// had at time 0.
pub(super) const ROUND: Time = 128;

/// How far a glider in the sky must be from the cells on the tiles, in cells. It is the distance that light and a
/// glider together cover in a round, plus a margin, since a glider that is made during the round must be lone too.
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
    /// Begins a round: lifts lone gliders into the sky, and puts back those that the cells on the tiles could reach
    /// during the round.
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

    /// Moves a block's lone gliders into the sky. Stops at the first cell that must stay on the tiles, since the
    /// gliders near that cell would only be put back again.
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

    /// A list that includes every block that a glider in the sky may be near. It is either all blocks, or those found
    /// around each flock, whichever takes fewer lookups.
    fn blocks_at_risk(&self, blocks: &Blocks, now: Time) -> Vec<BlockId> {
        /// About how many block positions are looked up around one flock.
        const BLOCKS_NEAR_FLOCK: usize = 4;
        if blocks.count() < BLOCKS_NEAR_FLOCK * self.flock_count() {
            return blocks.ids();
        }
        let near = self.extents(now).flat_map(|extent| squares_between(with_clearance(extent), BLOCK_LEVEL));
        near.filter_map(|position| blocks.find(position)).collect::<FxHashSet<_>>().into_iter().collect()
    }

    /// Puts a glider back on the tiles. If there is no memory for its blocks, the glider stays in the sky, and no
    /// further generation is computed.
    fn land(&mut self, glider: Glider, blocks: &mut Blocks, now: Time) {
        let (x, y) = glider.corner_at(now);
        if squares_between([(x, y), (x + 2, y + 2)], BLOCK_LEVEL).all(|position| blocks.at(position).is_some()) {
            glider.cells_at(now).for_each(|cell| blocks.toggle(cell));
        } else {
            self.insert(glider);
        }
    }

    /// The cells of all gliders in the sky, relative to the origin of the blocks, and moved by `shift` along both axes.
    pub(super) fn pattern(&self, now: Time, shift: i64) -> Pattern {
        let mut builder = PatternBuilder::default();
        self.gliders()
            .flat_map(|glider| glider.cells_at(now))
            .for_each(|(x, y)| builder.add_cell(x + shift, y + shift, 1));
        builder.finish()
    }
}
