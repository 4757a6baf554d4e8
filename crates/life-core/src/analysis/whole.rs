//! Running a large part of a universe on the engines until it repeats. This is for patterns that are too big or too
//! spread out to be recognised piece by piece.

use num_integer::Integer;

use super::cells::{Extent, Offset};
use super::orbit::Body;
use super::partition::{Partition, Piece};
use super::stop::{self, Stop};
use crate::cancel::Cancel;
use crate::engine::Universe;
use crate::generation::Generation;
use crate::pattern::{Pattern, Point};
use crate::rule::Rule;

/// How many cells beyond everything but spaceships a spaceship must be to count as escaped.
const CLEARANCE: i64 = 12;

/// A pattern that has grown wider by so many cells is not expected to come back.
const MAX_SPREAD: usize = 500;

/// How a pattern has reappeared in a later generation.
pub(super) enum Return {
    /// Exactly the same cells, moved by this offset.
    Whole(Offset),
    /// The same cells in the same place, plus these extra cells.
    WithExtra(Pattern),
}

/// Whether a spaceship is clear of `home` and will never be nearer.
pub(super) fn is_leaving(ship: &Body, home: Extent, clearance: i64) -> bool {
    (0..2).any(|axis| {
        let [low, high] = ship.hull(axis);
        let velocity = ship.orbit.velocity[axis];
        (velocity > 0.0 && low > (home.high[axis] + clearance) as f64)
            || (velocity < 0.0 && high < (home.low[axis] - clearance) as f64)
    })
}

/// The spaceships that have left the rest of the universe behind.
pub(super) fn departed(partition: &Partition) -> Vec<Body> {
    let Some(home) = partition.stationary_extent() else { return Vec::new() };
    partition
        .pieces()
        .iter()
        .filter_map(Piece::ship)
        .filter(|ship| is_leaving(ship, home, CLEARANCE))
        .cloned()
        .collect()
}

/// The cells of some bodies at one time.
pub(super) fn pattern_of(bodies: &[Body], time: i64) -> Pattern {
    Pattern::from_states(bodies.iter().flat_map(|body| body.cells_at(time)))
}

/// A pattern moved on its grid, which must be a plain torus unless it does not move.
pub(super) fn shifted(pattern: &Pattern, (dx, dy): Offset, rule: &Rule) -> Pattern {
    if (dx, dy) == (0, 0) {
        return pattern.clone();
    }
    let Some(grid) = rule.grid() else { return pattern.translated(&Point::new(dx, dy)) };
    let both_ways = |shift: i64, side: Option<u32>| {
        side.map(i64::from).map_or([shift; 2], |side| [shift.mod_floor(&side), shift.mod_floor(&side) - side])
    };
    let offsets = both_ways(dx, grid.width())
        .into_iter()
        .flat_map(|dx| both_ways(dy, grid.height()).map(|dy| Point::new(dx, dy)));
    offsets.fold(Pattern::empty(), |whole, offset| whole.union(&pattern.translated(&offset).fitted_to(rule)))
}

/// Steps a pattern one generation at a time, and reports each time it comes back.
pub(super) struct ReturnFinder<'a> {
    universe: &'a mut Universe,
    start: Pattern,
    /// A few cells of `start`. Checking these first rules out most generations cheaply.
    samples: Vec<Point>,
    pub elapsed: usize,
}

impl<'a> ReturnFinder<'a> {
    pub fn new(universe: &'a mut Universe, start: &Pattern, generation: &Generation, samples: Vec<Point>) -> Self {
        universe.reset(start.clone(), generation.clone());
        Self { universe, start: start.clone(), samples, elapsed: 0 }
    }

    pub fn next_return(&mut self, max_period: usize, cancel: &Cancel) -> Result<Option<Return>, Stop> {
        let rule = self.universe.rule().clone();
        let population = self.start.tree().population();
        // Give up on a pattern that spreads by more than `MAX_SPREAD` cells, since only a gun could still reappear.
        // Guns are looked for only if there are `samples`, so then there is no limit.
        let side = |pattern: &Pattern| pattern.bounds().map(|bounds| bounds.width().max(bounds.height()));
        let widest = side(&self.start).filter(|_| self.samples.is_empty() && rule.grid().is_none());
        let widest = widest.map(|side| side + MAX_SPREAD);
        while self.elapsed < max_period {
            stop::advance(self.universe, 1, cancel)?;
            self.elapsed += 1;
            let now = self.universe.pattern();
            if now.is_empty() || now.tree().tile_count() > 4 * self.start.tree().tile_count() + 1_000 {
                break;
            }
            if widest.is_some() && self.elapsed.is_multiple_of(MAX_SPREAD) && side(&now) > widest {
                break;
            }
            if rule.alternates() && self.elapsed % 2 == 1 {
                continue;
            }
            if now.tree().population() == population {
                let corners = now.bounds().zip(self.start.bounds());
                let Some(shift) = corners.and_then(|(now, start)| (now.top_left() - start.top_left()).to_i64()) else {
                    break;
                };
                let may_move = rule.grid().is_none_or(|grid| grid.is_plain_torus());
                if (shift == (0, 0) || may_move) && now == self.start.translated(&Point::new(shift.0, shift.1)) {
                    return Ok(Some(Return::Whole(shift)));
                }
            } else if now.tree().population() > population
                && !self.samples.is_empty()
                && self.samples.iter().all(|cell| now.state_at(cell) != 0)
                && now.intersection(&self.start) == self.start
            {
                return Ok(Some(Return::WithExtra(now.difference(&self.start))));
            }
        }
        Ok(None)
    }
}
