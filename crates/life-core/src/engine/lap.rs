//! Detects that a universe repeats, in place or moved, under rules for which HashLife cannot run and exploit the
//! repetition.
//!
//! Between batches the cells are sampled, and compared with an earlier sample that has the same hash. Any two equal
//! samples are a whole number of periods apart, so about the square root of the period in samples is enough. The
//! generations between them are a *lap*, and whole laps are then skipped.

use std::hash::{BuildHasher, Hash, Hasher};
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use web_time::Instant;

use crate::generation::Generation;
use crate::pattern::{Pattern, Point, Rect, Tile};
use crate::rule::Rule;

/// Sampling takes at most one part in this many of the time.
const TIME_PER_SAMPLING: u32 = 24;
/// A sample can take as long as twenty generations, so the first one waits for this many.
const FIRST_SAMPLE: u64 = 64;
/// No more samples are kept once they have this many tiles together, counted in all planes.
const MAX_KEPT_TILES: u64 = 1 << 15;
/// The samples are forgotten each time the run has become this many times as long, since they may be from before the
/// universe began to repeat.
const RENEWAL: u32 = 4;

/// After `generations`, the cells are the same again, moved by `shift`.
pub(super) struct Lap {
    generations: BigUint,
    shift: Point,
}

impl Lap {
    /// The generations and the shift of as many whole laps as end before the goal, which is `remaining`
    /// generations away. `None` if not even one does.
    pub fn before_goal(&self, remaining: &BigUint) -> Option<(Generation, Point)> {
        let laps = Some((remaining - 1u8) / &self.generations).filter(|laps| *laps != BigUint::ZERO)?;
        let times_laps = |shift: &BigInt| shift * BigInt::from(laps.clone());
        Some(((&laps * &self.generations).into(), Point::new(times_laps(&self.shift.x), times_laps(&self.shift.y))))
    }
}

#[derive(Default)]
pub(super) struct LapFinder {
    pub found: Option<Lap>,
    /// By their hash.
    samples: FxHashMap<u64, (Generation, Pattern)>,
    kept_tiles: u64,
    /// The length of the next batch, if that batch is to be cut short. Batches of equal length would take as many
    /// samples as the period is long, so every second one gets an arbitrary length.
    pub short_batch: Option<u64>,
    /// How many generations have been computed.
    generations: u64,
    /// The time spent on computing generations, and the times at which to sample and to forget the samples next.
    elapsed: Duration,
    sample_at: Duration,
    forget_at: Duration,
}

impl LapFinder {
    /// Records a batch of `generations` that took `time` and ended at generation `now`, and takes a sample if one is due.
    pub fn note_batch(
        &mut self,
        generations: u64,
        time: Duration,
        now: &Generation,
        rule: &Rule,
        cells: impl FnOnce() -> Pattern,
    ) {
        (self.generations, self.elapsed) = (self.generations.saturating_add(generations), self.elapsed + time);
        let is_next_short = self.short_batch.is_none() && self.found.is_none();
        self.short_batch = is_next_short.then(|| 1 + FxBuildHasher.hash_one(self.elapsed) % generations);
        if self.found.is_some() || self.generations < FIRST_SAMPLE || self.elapsed < self.sample_at {
            return;
        }
        if self.elapsed >= self.forget_at {
            (self.samples, self.kept_tiles, self.forget_at) = (FxHashMap::default(), 0, self.elapsed * RENEWAL);
        }
        let began = Instant::now();
        self.found = self.sample(now, cells(), rule);
        self.sample_at = self.elapsed + began.elapsed() * TIME_PER_SAMPLING;
    }

    fn sample(&mut self, now: &Generation, cells: Pattern, rule: &Rule) -> Option<Lap> {
        let bounds = cells.bounds()?;
        // On a bounded grid, the same cells in another place do not count as a repeat.
        let key = FxBuildHasher.hash_one((hash_of_shape(&cells, bounds), rule.grid().map(|_| bounds.top_left())));
        let Some((then, earlier)) = self.samples.get(&key) else {
            if self.kept_tiles < MAX_KEPT_TILES {
                self.kept_tiles += cells.planes().iter().map(|plane| plane.tile_count()).sum::<u64>();
                self.samples.insert(key, (now.clone(), cells));
            }
            return None;
        };
        let (generations, shift) = (now - then, bounds.top_left() - earlier.bounds().map(Rect::top_left)?);
        let is_alike_in_time = !(rule.alternates() && generations.is_odd());
        let is_alike_in_space =
            shift == Point::default() || (rule.grid().is_none() && rule.allows_move(shift.x.bit(0), shift.y.bit(0)));
        (is_alike_in_time && is_alike_in_space && earlier.translated(&shift) == cells)
            .then(|| Lap { generations: generations.into_big(), shift })
    }
}

/// A hash of a pattern's cells that does not depend on where the pattern is.
fn hash_of_shape(cells: &Pattern, bounds: &Rect) -> u64 {
    let mut hasher = FxHasher::default();
    for plane in cells.window(bounds.top_left(), cells.level()) {
        plane.for_each_square(cells.level() - Tile::LEVEL, (0, 0), &mut |position, leaf| {
            (position, leaf.tile().0).hash(&mut hasher);
        });
    }
    hasher.finish()
}
