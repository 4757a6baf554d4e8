//! Proving that a pattern is a puffer: it moves, and leaves the same objects behind in every period for ever.
//!
//! The universe is run far ahead, until [a few shifts cover it](super::zones) and no part is on course to meet another.
//! All zones but one must then be stationary debris or spaceships. The remaining zone is the puffer itself, called the
//! *head*, and every trail and stream must come from it.

use num_integer::Integer;

use super::cells::{Extent, Offset};
use super::census::{self, Tally};
use super::growth::Beat;
use super::orbit::Body;
use super::partition::Partition;
use super::settle_check::{SettleCheck, listed};
use super::stop::{self, Stop};
use super::zones::{Comparison, Cover, Zone};
use crate::cancel::Cancel;
use crate::generation::Generation;
use crate::pattern::{Pattern, Point, Rect};

/// The puffer's period is the period of its population's growth times one of these. The population can repeat sooner
/// than the cells, since it is the same in phases that are mirror images, and in both phases of a blinker.
const MULTIPLES: [usize; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

/// After this many periods, two objects whose speeds differ by c/12 are too far apart to affect each other within a
/// period.
const LAPS: u64 = 128;

/// The most cell steps to spend on a piece that does not plainly repeat alone.
const EFFORT: u64 = 100_000;

pub(super) struct Puffer {
    pub period: usize,
    pub shift: Offset,
    pub growth: u64,
    pub emits: Vec<Tally>,
    /// The generation from which the proof holds.
    pub proved_from: Generation,
}

pub(super) enum Proof {
    Puffer(Puffer),
    /// The population stops growing steadily later on, so a proof from a later generation may still succeed.
    Disturbed,
    Failed,
}

/// Two generations, a period apart.
struct Pair {
    before: Pattern,
    after: Pattern,
    period: usize,
    generation: Generation,
}

impl Pair {
    fn velocity_of(&self, zone: &Zone) -> [f64; 2] {
        [zone.shift.0, zone.shift.1].map(|cells| cells as f64 / self.period as f64)
    }
}

impl SettleCheck {
    /// Tries to prove that `start` is a puffer. Its population must be growing steadily, as `beat` describes.
    pub(super) fn puffer(
        &mut self,
        start: &Pattern,
        generation: &Generation,
        beat: Beat,
        cancel: &Cancel,
    ) -> Result<Proof, Stop> {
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
                    return Ok(Proof::Failed);
                }
                let pair = self.pair_at(generation + laps * period as u64, period, cancel)?;

                if pair.before.population() != start.population() + growth {
                    return Ok(Proof::Disturbed);
                }
                let Some(cover) = self.cover_of(&pair) else { break };
                if cover.lasts_for_ever() {
                    let mut proof = self.puffer_in(&cover, &pair, multiple as u64 * beat.least_gain, cancel)?;
                    if let Proof::Puffer(puffer) = &mut proof {
                        puffer.proved_from = self.earliest_proof(start, generation, period, laps, cancel)?;
                    }
                    return Ok(proof);
                }
                laps *= 2;
            }
        }
        Ok(Proof::Failed)
    }

    fn cover_of(&self, Pair { before, after, period, .. }: &Pair) -> Option<Cover> {
        Comparison { before, after, period: *period, max_cells: self.orbits.max_cells }.cover()
    }

    /// An early generation with a cover that lasts for ever, given that there is one `laps` periods after `start`.
    fn earliest_proof(
        &mut self,
        start: &Pattern,
        generation: &Generation,
        period: usize,
        laps: u64,
        cancel: &Cancel,
    ) -> Result<Generation, Stop> {
        self.scratch.reset(start.clone(), generation.clone());
        let mut tried = 0;
        while tried < laps {
            let pair = self.pair_at(generation + tried * period as u64, period, cancel)?;
            if self.cover_of(&pair).is_some_and(|cover| cover.lasts_for_ever()) {
                break;
            }
            tried += 4 + tried / 2;
        }
        Ok(generation + tried.min(laps) * period as u64)
    }

    fn pair_at(&mut self, generation: Generation, period: usize, cancel: &Cancel) -> Result<Pair, Stop> {
        let ahead = (&generation - self.scratch.generation()).to_u64().unwrap_or(u64::MAX);
        stop::advance(&mut self.scratch, ahead, cancel)?;
        let before = self.scratch.pattern();
        stop::advance(&mut self.scratch, period as u64, cancel)?;
        Ok(Pair { before, after: self.scratch.pattern(), period, generation })
    }

    fn puffer_in(&mut self, cover: &Cover, pair: &Pair, gain: u64, cancel: &Cancel) -> Result<Proof, Stop> {
        let is_source = |zone: &&Zone| zone.shift != (0, 0) && !self.is_only_ships(zone, pair, cancel);
        let sources: Vec<&Zone> = cover.zones.iter().filter(is_source).collect();
        let head = match sources[..] {
            [] => return Ok(Proof::Failed),
            [head] if cover.has_stream_apart_from(head) => return Err(Stop::SeveralSources(2)),
            [head] => head,
            _ => return Err(Stop::SeveralSources(sources.len())),
        };
        let laps = self.laps_within(head, pair, cancel)?;
        Ok(Proof::Puffer(Puffer {
            period: pair.period / laps,
            shift: (head.shift.0 / laps as i64, head.shift.1 / laps as i64),
            growth: (gain + laps as u64 / 2) / laps as u64,
            emits: self.made_by(head, pair, laps, cancel)?,
            proved_from: pair.generation.clone(),
        }))
    }

    /// The bodies among some cells, and where the cells are that belong to none.
    fn bodies_of(&mut self, pattern: &Pattern, pair: &Pair, cancel: &Cancel) -> Option<(Vec<Body>, Vec<Extent>)> {
        let cells = listed(pattern, self.orbits.max_cells)?;
        let partition = Partition::new(&cells, pair.generation.is_odd(), &mut self.orbits, u64::MAX);
        let (bodies, rest) = partition.bodies_and_rest(&mut self.orbits, EFFORT, cancel);
        Some((bodies, rest.iter().map(|piece| piece.extent).collect()))
    }

    /// Whether a zone holds only spaceships that move with it, and so is just the far end of a stream.
    fn is_only_ships(&mut self, zone: &Zone, pair: &Pair, cancel: &Cancel) -> bool {
        /// How many cells beyond the zone are included, since the zone's edge may cut through a ship.
        const BORDER: i64 = 200;
        let extent =
            Extent { low: zone.extent.low.map(|at| at - BORDER), high: zone.extent.high.map(|at| at + BORDER) };
        let velocity = pair.velocity_of(zone);
        let is_inside = |extent: Extent| extent.distance_to(zone.extent) <= 0;
        let is_stray =
            |body: &Body| body.orbit.velocity != velocity && Extent::of(body.cells_at(0)).is_some_and(is_inside);
        let found = self.bodies_of(&pair.after.cropped(&Zone { extent, ..*zone }.rect()), pair, cancel);
        found.is_some_and(|(bodies, rest)| !bodies.iter().any(is_stray) && !rest.into_iter().any(is_inside))
    }

    /// How many times the head repeats within `pair.period`. That period can be a multiple of the head's own, because
    /// of oscillators elsewhere.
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

    /// The objects that the head produces in one of its periods, found by comparing censuses of everything outside the
    /// head in the two generations of `pair`. Objects that the head's rectangle cuts through are the same in both, and
    /// cancel out.
    fn made_by(&mut self, head: &Zone, pair: &Pair, laps: usize, cancel: &Cancel) -> Result<Vec<Tally>, Stop> {
        let mut census = |pattern: &Pattern, rect: Rect| {
            let (bodies, _) = self.bodies_of(&pattern.difference(&pattern.cropped(&rect)), pair, cancel)?;
            let followers = bodies.iter().filter(|body| body.orbit.velocity == pair.velocity_of(head)).count();
            Some((followers, census::take(&bodies, &self.rule, &Point::default(), &pair.generation, &mut self.orbits)))
        };
        let earlier = census(&pair.before, head.rect().translated(&Point::new(-head.shift.0, -head.shift.1)));
        match earlier.zip(census(&pair.after, head.rect())) {
            // The number of ships as fast as the head has grown. Such ships could never have left the head, so a second
            // source behind it is firing them.
            Some(((followers, _), (more, _))) if more > followers => Err(Stop::SeveralSources(2)),
            Some(((_, earlier), (_, later))) => Ok(census::gain(&earlier, later, laps)),
            None => Ok(Vec::new()),
        }
    }
}
