//! Proving that something moves and leaves the same behind for ever.
//!
//! The universe is run far ahead, until [a few shifts cover it](super::zones) and their zones only move apart. All
//! zones but one must then be what stays behind, or spaceships. The last is the puffer.

use num_integer::Integer;

use super::cells::{Extent, Offset};
use super::census::{self, Tally};
use super::growth::Beat;
use super::orbit::Body;
use super::partition::Partition;
use super::settle_check::{SettleCheck, listed};
use super::stop::{self, Stop};
use super::zones::{Comparison, Zone};
use crate::cancel::Cancel;
use crate::generation::Generation;
use crate::pattern::{Pattern, Point, Rect};

/// The true period is the population's times one of these: it does not see phases that are mirror images, nor blinkers.
const MULTIPLES: [usize; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

/// In so many periods, things whose speeds differ by c/12 get clear of each other's light cones.
const LAPS: u64 = 128;

/// For following one loose piece.
const EFFORT: u64 = 100_000;

pub(super) struct Puffer {
    pub period: usize,
    pub shift: Offset,
    pub growth: u64,
    pub emits: Vec<Tally>,
}

/// Two generations, a period apart.
struct Pair {
    before: Pattern,
    after: Pattern,
    period: usize,
    generation: Generation,
}

impl SettleCheck {
    /// The population of `start` keeps a beat.
    pub(super) fn puffer(
        &mut self,
        start: &Pattern,
        generation: &Generation,
        beat: Beat,
        cancel: &Cancel,
    ) -> Result<Option<Puffer>, Stop> {
        const DOUBLINGS: usize = 4;
        const MAX_GROWTH: u64 = 30_000_000;
        for multiple in MULTIPLES {
            let period = beat.period * multiple;
            if self.rule.alternates() && period % 2 == 1 {
                continue;
            }
            self.scratch.reset(start.clone(), generation.clone());
            let size = start.bounds().and_then(|bounds| u64::try_from(bounds.width().max(bounds.height())).ok());
            let mut laps = LAPS + size.unwrap_or(u64::MAX / 2) / period as u64;
            for _ in 0..DOUBLINGS {
                let growth = laps.saturating_mul(multiple as u64 * beat.gain);
                if growth > MAX_GROWTH || laps >> 32 > 0 {
                    return Ok(None);
                }
                let pair = self.pair_at(generation + laps * period as u64, period, cancel)?;

                if pair.before.population() != start.population() + growth {
                    return Ok(None);
                }
                let comparison =
                    Comparison { before: &pair.before, after: &pair.after, period, max_cells: self.orbits.max_cells };
                let Some(zones) = comparison.zones() else { break };

                if zones.iter().enumerate().all(|(at, zone)| zones[..at].iter().all(|other| zone.recedes_from(other))) {
                    return self.puffer_among(&zones, &pair, multiple as u64 * beat.least_gain, cancel);
                }
                laps *= 2;
            }
        }
        Ok(None)
    }

    fn pair_at(&mut self, generation: Generation, period: usize, cancel: &Cancel) -> Result<Pair, Stop> {
        let ahead = (&generation - self.scratch.generation()).to_u64().unwrap_or(u64::MAX);
        stop::advance(&mut self.scratch, ahead, cancel)?;
        let before = self.scratch.pattern();
        stop::advance(&mut self.scratch, period as u64, cancel)?;
        Ok(Pair { before, after: self.scratch.pattern(), period, generation })
    }

    fn puffer_among(
        &mut self,
        zones: &[Zone],
        pair: &Pair,
        gain: u64,
        cancel: &Cancel,
    ) -> Result<Option<Puffer>, Stop> {
        let sources: Vec<&Zone> =
            zones.iter().filter(|zone| zone.shift != (0, 0) && !self.is_only_ships(zone, pair, cancel)).collect();
        let head = match sources[..] {
            [] => return Ok(None),
            [head] => head,
            _ => return Err(Stop::SeveralSources(sources.len())),
        };
        let laps = self.laps_within(head, pair, cancel)?;

        Ok(Some(Puffer {
            period: pair.period / laps,
            shift: (head.shift.0 / laps as i64, head.shift.1 / laps as i64),
            growth: (gain + laps as u64 / 2) / laps as u64,
            emits: self.made_by(head, pair, laps, cancel),
        }))
    }

    /// The bodies among some cells, and where the cells are that belong to none.
    fn bodies_of(&mut self, pattern: &Pattern, pair: &Pair, cancel: &Cancel) -> Option<(Vec<Body>, Vec<Extent>)> {
        let cells = listed(pattern, self.orbits.max_cells)?;
        let partition = Partition::new(&cells, pair.generation.is_odd(), &mut self.orbits, u64::MAX);
        let (bodies, rest) = partition.bodies_and_rest(&mut self.orbits, EFFORT, cancel);
        Some((bodies, rest.iter().map(|piece| piece.extent).collect()))
    }

    /// Whether a zone is just the far end of a stream.
    fn is_only_ships(&mut self, zone: &Zone, pair: &Pair, cancel: &Cancel) -> bool {
        /// So much more is looked at, since the edge may cut through a ship.
        const BORDER: i64 = 200;
        let extent =
            Extent { low: zone.extent.low.map(|at| at - BORDER), high: zone.extent.high.map(|at| at + BORDER) };
        let velocity = [zone.shift.0, zone.shift.1].map(|cells| cells as f64 / pair.period as f64);
        let is_inside = |extent: Extent| extent.distance_to(zone.extent) <= 0;
        let is_stray =
            |body: &Body| body.orbit.velocity != velocity && Extent::of(body.cells_at(0)).is_some_and(is_inside);
        let found = self.bodies_of(&pair.after.cropped(&Zone { extent, ..*zone }.rect()), pair, cancel);
        found.is_some_and(|(bodies, rest)| !bodies.iter().any(is_stray) && !rest.into_iter().any(is_inside))
    }

    /// How often the head repeats within the period of the whole, which oscillators elsewhere can lengthen.
    fn laps_within(&mut self, head: &Zone, pair: &Pair, cancel: &Cancel) -> Result<usize, Stop> {
        let common = (pair.period as i64).gcd(&head.shift.0.gcd(&head.shift.1));
        self.scratch.reset(pair.before.clone(), pair.generation.clone());
        let mut elapsed = 0;
        for laps in (2..=common).rev().filter(|laps| common % laps == 0) {
            let period = pair.period as u64 / laps as u64;
            stop::advance(&mut self.scratch, period - std::mem::replace(&mut elapsed, period), cancel)?;
            let moved = pair.before.translated(&Point::new(head.shift.0 / laps, head.shift.1 / laps));
            if self.scratch.pattern().cropped(&head.rect()) == moved.cropped(&head.rect())
                && (period.is_multiple_of(2) || !self.rule.alternates())
            {
                return Ok(laps as usize);
            }
        }
        Ok(1)
    }

    /// The census of all but the head, after a period and before. What its edge cuts through is the same in both.
    fn made_by(&mut self, head: &Zone, pair: &Pair, laps: usize, cancel: &Cancel) -> Vec<Tally> {
        let mut census = |pattern: &Pattern, head: Rect| {
            let (bodies, _) = self.bodies_of(&pattern.difference(&pattern.cropped(&head)), pair, cancel)?;
            Some(census::take(&bodies, &self.rule, &Point::default(), &pair.generation, &mut self.orbits))
        };
        let earlier = census(&pair.before, head.rect().translated(&Point::new(-head.shift.0, -head.shift.1)));
        let later = census(&pair.after, head.rect());
        earlier.zip(later).map(|(earlier, later)| census::gain(&earlier, later, laps)).unwrap_or_default()
    }
}
