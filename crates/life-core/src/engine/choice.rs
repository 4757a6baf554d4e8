//! Choosing the engine by measuring both.
//!
//! The tile engine's cost is steady and easy to predict. HashLife's is neither: it may lose for a while and then win
//! by any factor. So HashLife runs on *credit*: the time by which it may fall behind what tiles would have taken.
//! Running tiles earns it a little, beating them earns it more, and when the credit is gone tiles take over.

use super::hashlife::base_step_time;
use super::kernel::Kernel;
use super::tiles::Footprint;
use crate::pattern::Pattern;

pub(super) type Seconds = f64;

/// The share of the tile engine's time that is staked on HashLife.
const STAKE: f64 = 0.2;
/// The most that is staked, beyond one trial, on a mere forecast of that time.
const MAX_OPENING_STAKE: Seconds = 0.5;
/// What a tile takes in a tree, with its share of the branches.
const UNSHARED_TILE_BYTES: f64 = 190.0;
/// A loss that nobody notices. It carries a small pattern that grows through HashLife's slow start.
const GRACE: Seconds = 0.012;
/// HashLife need not be checked while it leads by this factor: no pattern sleeps so much more than forecast.
const SAFE_LEAD: f64 = 20.0;
/// Ash and machinery have far fewer cells in a tile than this.
const CROWDED_TILE: f64 = 150.0;

/// A shorter trial says nothing.
const SHORTEST_TRIAL: Seconds = 0.001;

// First guesses, which measurements replace.
/// A tile's step as a share of one at HashLife's base, which is timed, as it differs manyfold by processor and rule.
const TILE_STEP: f64 = 1.0 / 28.0;
const BLOCK_STEP: Seconds = 25e-9;
const TILE_IMPORT: Seconds = 40e-9;
const CACHE_BYTES: u64 = 32 << 20;
const BYTE_MAPPED: Seconds = 0.3e-9;
/// A trial lasts for about three of HashLife's passes over the tree, so that the cost of a pass does not decide it.
const BYTE_TRIED: Seconds = 20e-9;

pub(super) struct Chooser {
    /// What one tile takes for one generation.
    tile_step: Seconds,
    /// What a generation takes on tiles; infinite where they cannot hold the pattern.
    tile_cost: Seconds,
    /// How many tiles the pattern had at the last forecast.
    tiles: u64,
    /// What it takes to move to tiles.
    move_cost: Seconds,
    /// What a generation took in HashLife's last step; infinite once it has lost.
    hash_cost: Seconds,
    credit: Seconds,
    /// The credit that HashLife's next trial needs.
    trial: Seconds,
    /// How long HashLife has run since tiles were last measured or forecast, and how long it may.
    unchecked: Seconds,
    check_after: Seconds,
}

impl Chooser {
    /// For a pattern that takes `footprint` on tiles, with `remaining` generations to go.
    pub fn new(kernel: &Kernel, pattern: &Pattern, footprint: Option<Footprint>, remaining: f64) -> Self {
        let (bytes, tree) = (pattern.memory_bytes() as f64, pattern.tree());
        let trial = SHORTEST_TRIAL + BYTE_TRIED * bytes;
        let mut chooser = Self {
            tile_step: TILE_STEP * base_step_time(kernel).as_secs_f64(),
            tile_cost: 0.0,
            tiles: 0,
            move_cost: 0.0,
            hash_cost: f64::INFINITY,
            credit: 0.0,
            trial,
            unchecked: 0.0,
            check_after: 0.0,
        };
        chooser.forecast(footprint);
        // Before anything is measured the tree is the only evidence. Much sharing earns a trial at once. A crowd with
        // none is chaos, whose forecast is far too high because it calms down, so nothing is staked on that.
        let tiles = tree.tile_count() as f64;
        let stake = if tiles * UNSHARED_TILE_BYTES > 1.5 * bytes {
            trial
        } else if tree.population() as f64 > CROWDED_TILE * tiles {
            return chooser;
        } else {
            0.0
        };
        chooser.credit =
            GRACE + chooser.move_cost + stake + (trial + MAX_OPENING_STAKE).min(STAKE * chooser.tile_cost * remaining);
        chooser
    }

    fn forecast(&mut self, footprint: Option<Footprint>) {
        (self.tile_cost, self.move_cost) =
            footprint.map_or((f64::INFINITY, f64::INFINITY), |Footprint { tiles, blocks, bytes }| {
                let (tiles, blocks) = (tiles as f64, blocks as f64 + 2.0);
                let from_memory = if bytes > CACHE_BYTES { 2.0 } else { 1.0 };
                (
                    from_memory * (self.tile_step * tiles + BLOCK_STEP * blocks),
                    TILE_IMPORT * tiles + BYTE_MAPPED * bytes as f64,
                )
            });
        (self.tiles, self.unchecked) = (footprint.map_or(u64::MAX, |footprint| footprint.tiles), 0.0);
        self.check_after = (2.0 * self.check_after).max(20.0 * (self.move_cost + SHORTEST_TRIAL));
    }

    /// Asked before the first step and while tiles run.
    pub fn wants_hashlife(&self, remaining: f64) -> bool {
        let worth_a_trial = self.credit >= self.trial && self.tile_cost * remaining + self.move_cost > self.trial;
        worth_a_trial || (1.2 * self.hash_cost < self.tile_cost && self.tile_cost * remaining > self.move_cost)
    }

    /// Asked while HashLife runs: it has lost, or leads by so little and since so long that tiles deserve a look.
    pub fn wants_tiles(&self, spent_on_step: Seconds, step: f64) -> bool {
        spent_on_step >= self.allowance(step) || (self.unchecked > self.check_after && !self.has_safe_lead())
    }

    fn has_safe_lead(&self) -> bool {
        SAFE_LEAD * self.hash_cost <= self.tile_cost
    }

    /// How long a step may take before HashLife has lost.
    pub fn allowance(&self, generations: f64) -> Seconds {
        self.credit + self.tile_cost * generations
    }

    /// As many generations as tiles would compute in the time of the credit.
    pub fn opening_stride(&self) -> f64 {
        if self.tile_cost.is_finite() { (self.credit - GRACE).max(self.trial) / self.tile_cost } else { 0.0 }
    }

    /// How many times as fast as tiles a step was.
    pub fn lead(&self, generations: f64, time: Seconds) -> f64 {
        self.tile_cost * generations / time
    }

    /// Looks at the pattern as it is now, and says whether to move to tiles after all.
    pub fn confirm_tiles(
        &mut self,
        footprint: Option<Footprint>,
        spent_on_step: Seconds,
        step: f64,
        remaining: f64,
    ) -> bool {
        let (has_lost, ran_for) = (spent_on_step >= self.allowance(step), self.unchecked + spent_on_step);
        let (measured, cost) =
            (self.tile_cost, if spent_on_step > 0.0 { spent_on_step / step } else { self.hash_cost });
        let tiles_before = self.tiles;
        self.forecast(footprint);
        // HashLife was held to the pace of the pattern as it was, and that may since have grown.
        let was_misjudged = if has_lost {
            self.tiles / 3 > tiles_before / 2 && 2.0 * self.tile_cost > self.hash_cost
        } else {
            self.has_safe_lead()
        };
        let is_far_to_move = self.move_cost > 4.0 * ran_for.max(SHORTEST_TRIAL) || self.move_cost > cost * remaining;
        if was_misjudged || is_far_to_move {
            self.tile_cost = self.tile_cost.max(measured);
            self.credit = self.credit.max(self.move_cost + spent_on_step + ran_for);
            return false;
        }
        if has_lost {
            // An unfinished step is lost whole, which must be earned back too.
            (self.hash_cost, self.credit, self.trial) =
                (f64::INFINITY, (self.credit - spent_on_step).min(0.0), 2.0 * self.trial);
        }
        true
    }

    pub fn tiles_ran(&mut self, generations: f64, time: Seconds) {
        self.tile_cost = time / generations;
        self.credit = (self.credit + STAKE * time).min(self.credit.max(2.0 * self.trial));
    }

    /// Tiles have run out of memory.
    pub fn tiles_failed(&mut self) {
        self.forecast(None);
        self.credit = f64::INFINITY;
    }

    /// HashLife has run out of memory.
    pub fn hashlife_failed(&mut self) {
        (self.hash_cost, self.credit, self.trial) = (f64::INFINITY, 0.0, f64::INFINITY);
    }

    pub fn hashlife_ran(&mut self, generations: f64, time: Seconds) {
        self.hash_cost = time / generations;
        self.unchecked += time;
        // Old winnings are capped, so that they cannot hide a change in the pattern's behaviour for long.
        let cap = self.credit.max(self.trial + self.unchecked);
        self.credit = (self.allowance(generations) - time).min(cap);
    }
}
