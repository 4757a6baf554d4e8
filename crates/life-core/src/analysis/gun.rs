//! Proving that something fires spaceships for ever.
//!
//! The candidate is a core that comes back after a period with only spaceships added. It is run for as many periods as
//! its streams need to get past every place where they could cross. If by then each ship is just where it would be
//! alone, and no two will ever meet, then every later ship repeats the path of an earlier one.

use super::cells::{Cell, Extent};
use super::orbit::Body;
use super::settle_check::{SettleCheck, ships};
use super::stop::{self, Stop};
use super::whole::{is_leaving, pattern_of};
use crate::cancel::Cancel;
use crate::generation::Generation;
use crate::pattern::Pattern;

/// The proof is abandoned if the gun would have to fire more spaceships than this.
const MAX_NEW_SHIPS: usize = 20_000;

impl SettleCheck {
    /// Whether `universe` is proved to be a gun. Its part `core` is known to reappear after `period` generations, with
    /// the cells of `extra` added.
    pub(super) fn is_gun(
        &mut self,
        universe: &Pattern,
        core: &Pattern,
        extra: &Pattern,
        period: usize,
        generation: &Generation,
        cancel: &Cancel,
    ) -> Result<bool, Stop> {
        let odd = generation.is_odd();
        let Some(volley) = ships(extra, odd, &mut self.orbits) else { return Ok(false) };
        let Some(earlier) = ships(&universe.difference(core), odd, &mut self.orbits) else { return Ok(false) };
        let Some(home) = self.envelope(core, period, generation, cancel)? else { return Ok(false) };
        let Some(laps) = laps_to_clear(&volley, &earlier, home, period) else { return Ok(false) };

        let span = (laps * period) as i64;
        let advanced = |ship: &Body, time: i64| ship.cells_at(time).collect();
        let fired = (0..laps).flat_map(|lap| volley.iter().map(move |ship| advanced(ship, (lap * period) as i64)));
        let all: Vec<Vec<Cell>> = fired.chain(earlier.iter().map(|ship| advanced(ship, span))).collect();
        let ships: Option<Vec<Body>> = all.iter().map(|cells| self.orbits.body(cells, odd, u64::MAX / 2)).collect();
        let Some(ships) = ships.filter(|ships| self.leave_each_other_alone(ships, odd, cancel)) else {
            return Ok(false);
        };

        self.scratch.reset(universe.clone(), generation.clone());
        stop::advance(&mut self.scratch, span as u64, cancel)?;
        let oldest_are_gone = ships[(laps - 1) * volley.len()..].iter().all(|ship| is_leaving(ship, home, 2));
        Ok(oldest_are_gone && self.scratch.pattern() == core.union(&pattern_of(&ships, 0)))
    }

    /// The bounds of the core and of what it fires, over one period. `None` if the core is empty, or the coordinates do
    /// not fit an `i64`.
    fn envelope(
        &mut self,
        core: &Pattern,
        period: usize,
        generation: &Generation,
        cancel: &Cancel,
    ) -> Result<Option<Extent>, Stop> {
        self.scratch.reset(core.clone(), generation.clone());
        let Some(mut bounds) = core.bounds().cloned() else { return Ok(None) };
        for _ in 0..period {
            stop::advance(&mut self.scratch, 1, cancel)?;
            if let Some(now) = self.scratch.pattern().bounds() {
                bounds = bounds.union(now);
            }
        }
        let corners = bounds.top_left().to_i64().zip(bounds.bottom_right().to_i64());
        Ok(corners.map(|(low, high)| Extent { low: low.into(), high: high.into() }))
    }
}

/// How many periods the streams need to get past every place where they could cross. `None` if they never do, or if
/// that takes too many ships.
fn laps_to_clear(volley: &[Body], earlier: &[Body], home: Extent, period: usize) -> Option<usize> {
    // Two streams from the core that are not parallel are taken to cross within this multiple of the core's longest
    // side.
    const CROSSING: f64 = 16.0;
    let directions: Vec<[f64; 2]> = volley.iter().chain(earlier).map(|ship| ship.orbit.velocity).collect();
    let streams = &directions[..volley.len()];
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
    if streams.iter().any(is_overtaken) || !earlier.iter().all(comes_from_home) {
        return None;
    }
    let slowest = streams.iter().map(|[vx, vy]| vx.hypot(*vy)).fold(f64::MAX, f64::min);
    let laps = (CROSSING * size / slowest / period as f64) as usize + 3;
    (laps * volley.len() <= MAX_NEW_SHIPS).then_some(laps)
}
