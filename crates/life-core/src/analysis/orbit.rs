//! Still lifes, oscillators and spaceships: cells that repeat when left alone.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::MAX_CELLS;
use super::cells::{Cell, Extent, Offset, Stepper, moved, offset_between};
use super::encounter::Track;

/// Generations, counted from the one being examined.
pub(crate) type Time = i64;

/// The longest period that is looked for.
pub(super) const MAX_PERIOD: usize = 10_000;

/// One period of a still life, oscillator or spaceship, or of several close together.
#[derive(Debug)]
pub(crate) struct Orbit {
    pub phases: Vec<Vec<Cell>>,
    /// How many columns and rows the cells move in one period.
    pub shift: Offset,
    /// In cells per generation, along x and y.
    pub velocity: [f64; 2],
    /// For each axis, the lowest and highest place of any cell as seen from a point that moves at `velocity`.
    pub hull: [[f64; 2]; 2],
}

impl Orbit {
    pub fn new(phases: Vec<Vec<Cell>>, shift: Offset) -> Self {
        let velocity = [shift.0, shift.1].map(|cells| cells as f64 / phases.len() as f64);
        let hull = [0, 1].map(|axis| {
            let extents = (0..)
                .zip(&phases)
                .filter_map(|(time, cells)| Some((f64::from(time), Extent::of(cells.iter().copied())?)));
            extents.fold([f64::MAX, f64::MIN], |[low, high], (time, extent)| {
                let travelled = velocity[axis] * time;
                [low.min(extent.low[axis] as f64 - travelled), high.max(extent.high[axis] as f64 - travelled)]
            })
        });
        Self { phases, shift, velocity, hull }
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// How many cells change in a generation on average, how many ever change, and how many are ever alive.
    pub(super) fn activity(&self) -> (f64, usize, usize) {
        let mut phases_alive: FxHashMap<Cell, usize> = FxHashMap::default();
        let mut changes = 0;
        for (cells, next) in self.phases.iter().zip(self.phases.iter().cycle().skip(1)) {
            let now: FxHashMap<Offset, u8> = cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
            let kept = next.iter().filter(|&&(x, y, _)| now.contains_key(&(x, y))).count();
            let same = next.iter().filter(|&&(x, y, state)| now.get(&(x, y)) == Some(&state)).count();
            changes += cells.len() + next.len() - kept - same;
            cells.iter().for_each(|&cell| *phases_alive.entry(cell).or_default() += 1);
        }
        let stator = phases_alive.values().filter(|&&phases| phases == self.period()).count();
        let places = phases_alive.keys().map(|&(x, y, _)| (x, y)).collect::<FxHashSet<_>>().len();
        (changes as f64 / self.period() as f64, places - stator, places)
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }
}

/// An orbit at a position in the universe. It is in phase 0 at time 0.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub orbit: Arc<Orbit>,
    pub place: Offset,
}

impl Body {
    /// The cells at any time, also in the past.
    pub fn cells_at(&self, time: Time) -> impl Iterator<Item = Cell> + '_ {
        let period = self.orbit.period() as Time;
        let (dx, dy) = self.orbit.shift;
        let laps = time.div_euclid(period);
        moved(
            &self.orbit.phases[time.rem_euclid(period) as usize],
            (self.place.0 + laps * dx, self.place.1 + laps * dy),
        )
    }

    /// The first time, from `since` on, at which this body may be close enough to `other` to interact. `None` if it
    /// never is. Time 0 of `other` is `lag` generations after time 0 of this body.
    pub fn first_near(&self, other: &Self, lag: Time, since: Time) -> Option<Time> {
        let mut track = Track::of(other);
        (0..2)
            .for_each(|axis| track.hull[axis] = track.hull[axis].map(|edge| edge - track.velocity[axis] * lag as f64));
        Track::of(self).near(&track, since as f64).map(|(from, _)| from.floor() as Time)
    }

    /// The lowest and highest place along an axis at time 0, counting every phase.
    pub fn hull(&self, axis: usize) -> [f64; 2] {
        self.orbit.hull[axis].map(|edge| edge + [self.place.0, self.place.1][axis] as f64)
    }
}

/// Finds orbits, and caches them by shape, since most of a universe consists of a few common shapes.
pub(super) struct Orbits {
    pub stepper: Stepper,
    /// The cache, by shape and by whether the generation is odd. `Err` holds the cell steps that were spent without
    /// finding an orbit.
    known: FxHashMap<(Vec<Cell>, bool), Result<Arc<Orbit>, u64>>,
    known_cells: usize,
    /// The most cells that are listed at once, and that an orbit may have over all its phases.
    pub max_cells: usize,
    /// Whether a repeating object has exceeded `max_cells`, but would have fitted under a higher memory limit.
    pub was_cramped: bool,
}

impl Orbits {
    pub fn new(stepper: Stepper, max_cells: usize) -> Self {
        Self { stepper, known: FxHashMap::default(), known_cells: 0, max_cells, was_cramped: false }
    }

    /// The cells as a body, if in isolation they are seen to repeat within `effort` cell steps. A cell step is one cell
    /// advanced by one generation.
    pub fn body(&mut self, cells: &[Cell], odd: bool, effort: u64) -> Option<Body> {
        let place = cells.first().map(|&(x, y, _)| (x, y))?;
        let key = (moved(cells, (-place.0, -place.1)).collect::<Vec<_>>(), odd && self.stepper.alternates);
        match self.known.get(&key) {
            Some(Ok(orbit)) => return Some(Body { orbit: orbit.clone(), place }),
            Some(&Err(spent)) if spent >= effort => return None,
            _ => {}
        }
        let outcome = self.follow(&key.0, key.1, effort).map(Arc::new);
        self.known_cells += cells.len() * (1 + outcome.as_ref().map_or(0, |orbit| orbit.period()));
        if self.known_cells > self.max_cells / 2 {
            self.known.clear();
            self.known_cells = 0;
        }
        self.known.insert(key, outcome.clone());
        Some(Body { orbit: outcome.ok()?, place })
    }

    fn follow(&mut self, start: &[Cell], odd: bool, effort: u64) -> Result<Orbit, u64> {
        const HOPELESS: u64 = u64::MAX;
        const MAX_SWELLING: i64 = 48;
        let side = |cells: &[Cell]| Extent::of(cells.iter().copied()).map_or(0, Extent::longest_side);
        let largest_side = side(start) + MAX_SWELLING;
        let most_work = self.stepper.work + effort;
        let mut kept_cells = start.len();
        let mut phases = vec![start.to_vec()];
        while self.stepper.work + (start.len() as u64) < most_work {
            if self.stepper.cancel.is_cancelled() {
                return Err(0);
            }
            let time = phases.len();
            let next = self.stepper.step(&phases[time - 1], odd ^ time.is_multiple_of(2));
            let repeats = |earlier: usize| {
                let is_comparable = !self.stepper.alternates || (time - earlier).is_multiple_of(2);
                if is_comparable { offset_between(&phases[earlier], &next) } else { None }
            };
            if let Some(shift) = repeats(0) {
                let fits = kept_cells <= self.max_cells;
                self.was_cramped |= !fits;
                return if fits { Ok(Orbit::new(phases, shift)) } else { Err(HOPELESS) };
            }
            // Brent's cycle detection, for cells that fall into a cycle which does not include the starting phase.
            let has_settled = repeats((1 << time.ilog2()) - 1).is_some();
            if next.is_empty() || has_settled || time >= MAX_PERIOD || side(&next) > largest_side {
                return Err(HOPELESS);
            }
            kept_cells += next.len();
            if kept_cells > MAX_CELLS {
                return Err(HOPELESS);
            }
            // Past the memory limit, drop the phases that cycle detection does not need. The run goes on only to learn
            // whether more memory would help.
            if kept_cells > self.max_cells && !time.is_power_of_two() {
                phases[time - 1] = Vec::new();
            }
            phases.push(next);
        }
        Err(effort)
    }
}
