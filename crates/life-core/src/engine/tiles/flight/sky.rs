//! The gliders in flight. No two of them will ever meet.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::glider::{Glider, Heading, Time};
use crate::pattern::{Level, Position};

/// Two gliders cannot touch while their homes, moved on by the time, are further apart than this along an axis.
const NEAR: i64 = 8;

/// Courses are told apart to within 2 to this power cells.
const LANE_LEVEL: Level = 4;

/// A flock is the gliders of one heading whose homes are in a square of this level.
const FLOCK_LEVEL: Level = 10;

/// Gliders in flight are free to step, but each look at the cells lays them all out. More than these would hold up a
/// window, and streams so long repeat enough for HashLife.
const MAX_GLIDERS: usize = 1 << 16;

/// One glider may fly for so much of the memory limit. It takes a twentieth of that, and a sixth more when laid out.
const BYTES_FOR_EACH: usize = 2048;

/// The gliders of one heading that those of another could meet on one course.
struct Lane {
    count: u32,
    /// The least [`progress`](Encounter::progress) that any has had.
    rearmost: i64,
}

/// How a glider of one heading looks to those of another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Encounter {
    own: Heading,
    other: Heading,
}

impl Encounter {
    fn all_of(own: Heading) -> impl Iterator<Item = Self> {
        Heading::ALL.into_iter().filter(move |&other| other != own).map(move |other| Self { own, other })
    }

    /// What both must have in common to meet, and within how much. The difference between the two never changes.
    fn course(self, (x, y): Position) -> (i64, i64) {
        match (self.own.velocity(), self.other.velocity()) {
            ((own, _), (other, _)) if own == other => (x, NEAR),
            ((_, own), (_, other)) if own == other => (y, NEAR),
            ((vx, vy), _) => (vx * x - vy * y, 2 * NEAR),
        }
    }

    /// How far ahead a home is, along an axis on which the two fly towards each other.
    fn progress(self, (x, y): Position) -> i64 {
        let (vx, vy) = self.own.velocity();
        if vx == self.other.velocity().0 { vy * y } else { vx * x }
    }

    fn lane(self, home: Position) -> (Self, i64) {
        (self, self.course(home).0 >> LANE_LEVEL)
    }
}

pub(in crate::engine::tiles) struct Sky {
    /// By heading. Homes do not move, so nothing here is touched while a glider flies.
    flocks: [FxHashMap<Position, Vec<Glider>>; 4],
    lanes: FxHashMap<(Encounter, i64), Lane>,
    count: usize,
    max_count: usize,
}

impl Sky {
    pub fn new(max_bytes: usize) -> Self {
        Self { flocks: Default::default(), lanes: FxHashMap::default(), count: 0, max_count: Self::room_in(max_bytes) }
    }

    /// How many gliders may fly under a memory limit.
    pub fn room_in(max_bytes: usize) -> usize {
        (max_bytes / BYTES_FOR_EACH).min(MAX_GLIDERS)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn flock_count(&self) -> usize {
        self.flocks.iter().map(FxHashMap::len).sum()
    }

    pub(super) fn gliders(&self) -> impl Iterator<Item = &Glider> {
        self.flocks.iter().flat_map(FxHashMap::values).flatten()
    }

    /// Takes a lone glider in, unless the sky is full or it may yet meet one that is here.
    pub(super) fn admit(&mut self, glider: Glider, now: Time) -> bool {
        let is_admitted = self.count < self.max_count && !self.may_meet(glider, now);
        if is_admitted {
            self.insert(glider);
        }
        is_admitted
    }

    fn may_meet(&self, glider: Glider, now: Time) -> bool {
        let mut encounters = Encounter::all_of(glider.heading)
            .map(|Encounter { own, other }| Encounter { own: other, other: own })
            .filter(|theirs| !self.flocks[theirs.own.index()].is_empty());
        encounters.any(|theirs| {
            let (course, margin) = theirs.course(glider.home);
            // The two have closed in on each other by half a cell in each generation.
            let past_it = theirs.progress(glider.home) - now / 2 + NEAR;
            let mut lanes = (course - margin) >> LANE_LEVEL..=(course + margin) >> LANE_LEVEL;
            lanes.any(|lane| self.lanes.get(&(theirs, lane)).is_some_and(|lane| lane.rearmost <= past_it))
        })
    }

    /// For a glider that is known to meet none.
    pub(super) fn insert(&mut self, glider: Glider) {
        let Glider { heading, home, .. } = glider;
        for encounter in Encounter::all_of(heading) {
            let lane = self.lanes.entry(encounter.lane(home)).or_insert(Lane { count: 0, rearmost: i64::MAX });
            *lane = Lane { count: lane.count + 1, rearmost: lane.rearmost.min(encounter.progress(home)) };
        }
        self.flocks[heading.index()].entry((home.0 >> FLOCK_LEVEL, home.1 >> FLOCK_LEVEL)).or_default().push(glider);
        self.count += 1;
    }

    /// The corners of a square around each flock.
    pub(super) fn extents(&self, now: Time) -> impl Iterator<Item = [Position; 2]> {
        Heading::ALL.into_iter().flat_map(move |heading| {
            let (vx, vy) = heading.velocity();
            let corner = move |x: i64, y: i64| ((x << FLOCK_LEVEL) + vx * now / 4, (y << FLOCK_LEVEL) + vy * now / 4);
            self.flocks[heading.index()].keys().map(move |&(x, y)| [corner(x, y), corner(x + 1, y + 1)])
        })
    }

    /// Takes out the gliders whose homes, moved on by the time, lie between two corners.
    pub(super) fn take_within(&mut self, corners: [Position; 2], now: Time, taken: &mut Vec<Glider>) {
        let already = taken.len();
        for (heading, flocks) in Heading::ALL.into_iter().zip(&mut self.flocks).filter(|(_, all)| !all.is_empty()) {
            let (vx, vy) = heading.velocity();
            let [(left, top), (right, bottom)] = corners.map(|(x, y)| (x - vx * now / 4, y - vy * now / 4));
            let is_within = |glider: &mut Glider| {
                (left..=right).contains(&glider.home.0) && (top..=bottom).contains(&glider.home.1)
            };
            for square in super::squares_between([(left, top), (right, bottom)], FLOCK_LEVEL) {
                let Some(flock) = flocks.get_mut(&square) else { continue };
                taken.extend(flock.extract_if(.., is_within));
                if flock.is_empty() {
                    flocks.remove(&square);
                }
            }
        }
        for glider in &taken[already..] {
            self.count -= 1;
            for encounter in Encounter::all_of(glider.heading) {
                if let Entry::Occupied(mut lane) = self.lanes.entry(encounter.lane(glider.home)) {
                    lane.get_mut().count -= 1;
                    if lane.get().count == 0 {
                        lane.remove();
                    }
                }
            }
        }
    }
}
