//! Proving that something fires spaceships for ever.
//!
//! The candidate is a core that comes back after a period with only spaceships added. It is run for as many periods as
//! its streams need to get past every place where they could cross. If by then each ship is just where it would be
//! alone, and no two will ever meet, then every later ship repeats the path of an earlier one.

use super::cells::{Cell, Extent};
use super::encounter;
use super::examiner::{Examiner, ships};
use super::orbit::Body;
use super::whole::{is_leaving, pattern_of};

use crate::{Cancel, Generation, Pattern};

/// More ships than this are not checked against each other.
const MAX_SHIPS: usize = 20_000;

impl Examiner {
    /// Whether `universe`, whose `core` comes back after `period` with `extra`, is a gun.
    pub(super) fn is_gun(
        &mut self,
        universe: &Pattern,
        core: &Pattern,
        extra: &Pattern,
        period: usize,
        generation: &Generation,
        cancel: &Cancel,
    ) -> Option<()> {
        let odd = generation.is_odd();
        let volley = ships(extra, odd, &mut self.orbits)?;
        let earlier = ships(&universe.difference(core), odd, &mut self.orbits)?;
        let home = self.envelope(core, period, generation)?;

        let directions: Vec<[f64; 2]> = volley.iter().chain(&earlier).map(|ship| ship.orbit.velocity).collect();
        let overtakes = |a: &[f64; 2], b: &[f64; 2]| {
            a != b && (a[0] * b[1] - a[1] * b[0]).abs() < 1e-9 && a[0] * b[0] + a[1] * b[1] > 0.0
        };
        let size = home.longest_side() as f64;
        let comes_from_home = |ship: &Body| {
            let [x, y] = [0, 1].map(|axis| ship.hull(axis)[0] - home.low[axis] as f64);
            let [vx, vy] = ship.orbit.velocity;
            (x * vy - y * vx).abs() <= 2.0 * size * vx.hypot(vy)
        };
        let is_overtaken = |stream: &[f64; 2]| directions.iter().any(|other| overtakes(stream, other));
        if directions[..volley.len()].iter().any(is_overtaken) || !earlier.iter().all(comes_from_home) {
            return None;
        }

        // Two lines from the core that are not parallel cross within this many of its sizes.
        const CROSSING: f64 = 16.0;
        let slowest = directions[..volley.len()].iter().map(|[vx, vy]| vx.hypot(*vy)).fold(f64::MAX, f64::min);
        let laps = (CROSSING * size / slowest / period as f64) as usize + 3;
        if laps * volley.len() + earlier.len() > MAX_SHIPS {
            return None;
        }
        let span = (laps * period) as i64;
        let advanced = |ship: &Body, time: i64| ship.cells_at(time).collect();
        let fired = (0..laps).flat_map(|lap| volley.iter().map(move |ship| advanced(ship, (lap * period) as i64)));
        let all: Vec<Vec<Cell>> = fired.chain(earlier.iter().map(|ship| advanced(ship, span))).collect();
        let ships: Vec<Body> =
            all.iter().map(|cells| self.orbits.body(cells, odd, u64::MAX / 2)).collect::<Option<_>>()?;
        encounter::check(&ships, 0, odd, &mut self.orbits.stepper, cancel).ok()?;

        self.scratch.reset(universe.clone(), generation.clone());
        self.scratch
            .advance_towards(&(generation + span as u64), std::time::Duration::MAX, cancel)
            .ok()
            .filter(|&arrived| arrived)?;
        let oldest_are_gone = ships[(laps - 1) * volley.len()..].iter().all(|ship| is_leaving(ship, home, 2));
        (oldest_are_gone && self.scratch.pattern() == core.union(&pattern_of(&ships, 0))).then_some(())
    }

    /// Everywhere that the core, and what it fires, gets to in one period.
    fn envelope(&mut self, core: &Pattern, period: usize, generation: &Generation) -> Option<Extent> {
        self.scratch.reset(core.clone(), generation.clone());
        let mut bounds = core.bounds()?.clone();
        for _ in 0..period {
            self.scratch.advance(1).ok()?;
            bounds = bounds.union(self.scratch.pattern().bounds()?);
        }
        let (low, high) = (bounds.top_left().to_i64()?, bounds.bottom_right().to_i64()?);
        Some(Extent { low: low.into(), high: high.into() })
    }
}
