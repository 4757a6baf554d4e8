//! What the tile engine will cost, before it has run.
//!
//! Only a tile's step is timed on this processor. The other figures are fixed estimates. Once tiles run, their measured
//! cost for a generation replaces the forecast; the cost of moving to them is never measured.

use super::Seconds;
use crate::engine::tiles::Footprint;

/// A tile's step as a share of one at HashLife's base, which differs manyfold by processor and rule.
const TILE_STEP: f64 = 1.0 / 28.0;
const BLOCK_STEP: Seconds = 25e-9;
const TILE_IMPORT: Seconds = 40e-9;
const GLIDER_IMPORT: Seconds = 1e-6;
const BYTE_MAPPED: Seconds = 0.3e-9;
/// A pattern larger than this comes from memory, at half the speed.
const CACHE_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileCosts {
    pub per_generation: Seconds,
    /// For bringing the cells in.
    pub moving_in: Seconds,
    /// How many tiles the pattern had at the forecast.
    pub tiles: u64,
}

impl TileCosts {
    pub fn forecast(footprint: Footprint, base_step: Seconds) -> Self {
        let Footprint { tiles, in_flight, blocks, bytes } = footprint;
        let stepped = (tiles - in_flight) as f64;
        let slowdown = if bytes > CACHE_BYTES { 2.0 } else { 1.0 };
        Self {
            per_generation: slowdown * (TILE_STEP * base_step * stepped + BLOCK_STEP * (blocks + 2) as f64),
            moving_in: TILE_IMPORT * stepped + GLIDER_IMPORT * in_flight as f64 + BYTE_MAPPED * bytes as f64,
            tiles,
        }
    }

    pub fn of(&self, generations: f64) -> Seconds {
        self.per_generation * generations
    }
}

/// Compares the cost of a generation on tiles over stretches of doubling length.
#[derive(Default)]
pub(super) struct Trend {
    /// The generations before the present stretch, and what each took in the last one.
    earlier: Option<(f64, Seconds)>,
    generations: f64,
    time: Seconds,
}

pub(super) struct Steady {
    pub cost: Seconds,
    pub seen_for: Seconds,
}

impl Trend {
    /// A soup keeps every tile awake for some hundred generations, however quickly it calms down then.
    const FIRST_STRETCH: f64 = 512.0;
    const STEADY: f64 = 0.93;

    /// Notes a batch. Answers once the cost of a generation has stopped falling.
    pub fn note(&mut self, generations: f64, time: Seconds) -> Option<Steady> {
        self.generations += generations;
        self.time += time;
        let (before, earlier_cost) = self.earlier.unwrap_or((0.0, Seconds::MAX));
        if self.generations < before.max(Self::FIRST_STRETCH) {
            return None;
        }
        let cost = self.time / self.generations;
        let seen = before + self.generations;
        *self = Self { earlier: Some((seen, cost)), ..Self::default() };
        (cost > Self::STEADY * earlier_cost).then_some(Steady { cost, seen_for: cost * seen })
    }
}
