//! The gliders in flight. No two of them will ever meet.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::glider::{Glider, Heading, Time};
use crate::pattern::{Level, Position};

/// Two gliders cannot touch while they are more than this many cells apart along an axis. Each is measured at its
/// `home`, moved along its heading by the distance flown since time 0.
const NEAR: i64 = 8;

/// A lane groups the gliders whose `Encounter::course` lies in one range of 2 to this power cells.
const LANE_LEVEL: Level = 4;

/// A flock is the gliders of one heading whose homes are in a square of this level.
const FLOCK_LEVEL: Level = 10;

/// The most gliders in the sky. They cost nothing to step, but every export draws them all. More than this would hold
/// up the window, and streams so long repeat enough for HashLife to do well.
const MAX_GLIDERS: usize = 1 << 16;

/// The sky may hold one glider for every this many bytes of the memory limit. A glider takes a twentieth of these
/// bytes, and a further sixth when it is exported.
const BYTES_FOR_EACH: usize = 2048;

/// A summary of the gliders of one heading that have nearly the same course, for checking whether a glider of another
/// heading could meet them.
struct Lane {
    count: u32,
    /// The least [`progress`](Encounter::progress) of any glider that has been in this lane.
    rearmost: i64,
}

/// A pair of different headings, for testing whether a glider of heading `own` can meet one of heading `other`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Encounter {
    own: Heading,
    other: Heading,
}

impl Encounter {
    fn all_of(own: Heading) -> impl Iterator<Item = Self> {
        Heading::ALL.into_iter().filter(move |&other| other != own).map(move |other| Self { own, other })
    }

    /// Returns the *course* of a glider with this home, and a tolerance. Gliders of the two headings can meet only if
    /// their courses differ by at most the tolerance. That difference does not change as they fly.
    fn course(self, (x, y): Position) -> (i64, i64) {
        match (self.own.velocity(), self.other.velocity()) {
            ((own, _), (other, _)) if own == other => (x, NEAR),
            ((_, own), (_, other)) if own == other => (y, NEAR),
            ((vx, vy), _) => (vx * x - vy * y, 2 * NEAR),
        }
    }

    /// A home's coordinate along an axis on which the two headings are opposite. It grows in the direction of `own`.
    fn progress(self, (x, y): Position) -> i64 {
        let (vx, vy) = self.own.velocity();
        if vx == self.other.velocity().0 { vy * y } else { vx * x }
    }

    fn lane(self, home: Position) -> (Self, i64) {
        (self, self.course(home).0 >> LANE_LEVEL)
    }
}

pub(in crate::engine::tiles) struct Sky {
    /// For each heading, its flocks by the position of their square. Homes do not move, so nothing here changes while a
    /// glider flies.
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

    /// Adds a lone glider and returns true. Returns false if the sky is full, or if the glider might meet one that is
    /// already in the sky.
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
            // Since time 0, gliders of the two headings have closed in on each other by half a cell in each generation.
            let past_it = theirs.progress(glider.home) - now / 2 + NEAR;
            let mut lanes = (course - margin) >> LANE_LEVEL..=(course + margin) >> LANE_LEVEL;
            lanes.any(|lane| self.lanes.get(&(theirs, lane)).is_some_and(|lane| lane.rearmost <= past_it))
        })
    }

    /// Adds a glider without any check. The caller must know that it meets no glider in the sky.
    pub(super) fn insert(&mut self, glider: Glider) {
        let Glider { heading, home, .. } = glider;
        for encounter in Encounter::all_of(heading) {
            let lane = self.lanes.entry(encounter.lane(home)).or_insert(Lane { count: 0, rearmost: i64::MAX });
            *lane = Lane { count: lane.count + 1, rearmost: lane.rearmost.min(encounter.progress(home)) };
        }
        self.flocks[heading.index()].entry((home.0 >> FLOCK_LEVEL, home.1 >> FLOCK_LEVEL)).or_default().push(glider);
        self.count += 1;
    }

    /// The top-left and bottom-right corners of each flock's square, moved to where the flock is at time `now`.
    pub(super) fn extents(&self, now: Time) -> impl Iterator<Item = [Position; 2]> {
        Heading::ALL.into_iter().flat_map(move |heading| {
            let (vx, vy) = heading.velocity();
            let corner = move |x: i64, y: i64| ((x << FLOCK_LEVEL) + vx * now / 4, (y << FLOCK_LEVEL) + vy * now / 4);
            self.flocks[heading.index()].keys().map(move |&(x, y)| [corner(x, y), corner(x + 1, y + 1)])
        })
    }

    /// Moves to `taken` the gliders that lie between two corners at time `now`. Each is measured at its `home`, moved
    /// along its heading by the distance flown since time 0.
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
