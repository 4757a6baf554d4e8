//! Whether spaceships ever disturb anything.
//!
//! Bodies move in straight lines, so the times at which two bodies are close enough to interact form one interval,
//! which can be computed however far ahead it is. Only the generations in that interval are simulated.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cells::{Cell, REACH, Stepper, sorted};
use super::orbit::{Body, Time};
use crate::cancel::Cancel;

/// Coordinates and times stay below this, so that floating point is off by far less than a cell.
pub(super) const FAR: i64 = 1 << 48;

/// An encounter that lasts more generations than this is not simulated, and counts as undecided.
const LONGEST_ENCOUNTER: Time = 200_000;

/// Why the bodies could not be proved never to interact.
pub(super) enum Doubt {
    /// The bodies interact in the step from this time: stepping them together differs from stepping each alone.
    Clash(Time),
    Undecided,
}

/// A body's straight path: its lowest and highest coordinate on each axis at time 0, counting every phase, and its
/// velocity in cells per generation.
pub(super) struct Track {
    pub hull: [[f64; 2]; 2],
    pub velocity: [f64; 2],
}

/// The distance in cells at which bodies can interact, plus half a cell for rounding errors.
const MARGIN: f64 = REACH as f64 + 0.5;

impl Track {
    pub fn of(body: &Body) -> Self {
        Self { hull: [body.hull(0), body.hull(1)], velocity: body.orbit.velocity }
    }

    /// The interval that the hull, widened by `MARGIN`, covers when it is projected onto `direction`.
    fn shadow(&self, direction: [f64; 2]) -> [f64; 2] {
        let along = |axis: usize| {
            let [low, high] = self.hull[axis];
            let ends = [(low - MARGIN) * direction[axis], (high + MARGIN) * direction[axis]];
            [ends[0].min(ends[1]), ends[0].max(ends[1])]
        };
        [0, 1].map(|end| along(0)[end] + along(1)[end])
    }

    /// The first and last time, from `since` on, at which the two bodies may be close enough to interact. The last is
    /// infinite if they stay close. `None` if they are never close.
    #[inline]
    pub fn near(&self, other: &Self, since: f64) -> Option<(f64, f64)> {
        let (mut from, mut until) = (since, f64::INFINITY);
        for axis in 0..2 {
            let speed = self.velocity[axis] - other.velocity[axis];
            let (low, high) =
                (other.hull[axis][0] - self.hull[axis][1] - MARGIN, other.hull[axis][1] - self.hull[axis][0] + MARGIN);
            if speed != 0.0 {
                let (a, b) = (low / speed, high / speed);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= until).then_some((from, until))
    }
}

/// The bodies of one velocity, sorted by lane. A body's lane is the strip that it sweeps as seen from a ship of a given
/// velocity. Two bodies can meet only if their lanes overlap, so each ship is checked against a few bodies instead of
/// all.
struct Lanes {
    across: [f64; 2],
    /// Where each lane starts along `across`, and the index of its body.
    starts: Vec<(f64, usize)>,
    widest: f64,
}

impl Lanes {
    fn new(members: &[usize], tracks: &[Track], seen_from: [f64; 2]) -> Self {
        /// Bodies of the same velocity can be projected onto any direction. This one is chosen because objects seldom
        /// line up at right angles to it, so few lanes overlap.
        const SKEW: [f64; 2] = [1.0, 0.618];
        let [dx, dy] = [0, 1].map(|axis| tracks[members[0]].velocity[axis] - seen_from[axis]);
        let across = if [dx, dy] == [0.0; 2] { SKEW } else { [-dy, dx] };
        let shadows = || members.iter().map(|&number| (tracks[number].shadow(across), number));
        let mut starts: Vec<_> = shadows().map(|([start, _], number)| (start, number)).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { across, starts, widest: shadows().map(|([start, end], _)| end - start).fold(0.0, f64::max) }
    }

    fn crossed_by(&self, track: &Track) -> impl Iterator<Item = usize> {
        let [start, end] = track.shadow(self.across);
        let first = self.starts.partition_point(|lane| lane.0 < start - self.widest);
        self.starts[first..].iter().take_while(move |lane| lane.0 <= end).map(|lane| lane.1)
    }
}

/// Checks that throughout `span`, stepping all bodies together gives the same cells as stepping each alone. Bodies that
/// stay in place must be known not to affect each other. `odd` says whether time 0 is an odd generation.
pub(super) fn check(
    bodies: &[Body],
    span: RangeInclusive<Time>,
    odd: bool,
    stepper: &mut Stepper,
    cancel: &Cancel,
) -> Result<(), Doubt> {
    let tracks: Vec<_> = bodies.iter().map(Track::of).collect();
    let key = |track: &Track| track.velocity.map(f64::to_bits);
    let mut by_velocity: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (number, track) in tracks.iter().enumerate() {
        by_velocity.entry(key(track)).or_default().push(number);
    }
    let mut lanes_seen_from = BTreeMap::new();
    for (number, ship) in bodies.iter().enumerate().filter(|(_, body)| body.orbit.moves()) {
        let own = &tracks[number];
        let lanes: &Vec<Lanes> = lanes_seen_from.entry(key(own)).or_insert_with(|| {
            by_velocity.values().map(|members| Lanes::new(members, &tracks, own.velocity)).collect()
        });
        let mut meetings: Vec<(RangeInclusive<Time>, &Body)> = Vec::new();
        for other in lanes.iter().flat_map(|lanes| lanes.crossed_by(own)).filter(|&other| other != number) {
            let Some((from, until)) = own.near(&tracks[other], *span.start() as f64) else { continue };
            let from = from.floor() as Time;
            if from > *span.end() {
                continue;
            }
            // Bodies of the same velocity stay close for ever, so one common period is enough to check them. Their
            // interval is still left open, since they must be included whenever the ship passes another body.
            let until = if until.is_finite() { until.ceil() as Time } else { Time::MAX };
            meetings.push((from..=until, &bodies[other]));
        }
        let companions = meetings.iter().filter(|(times, _)| *times.end() == Time::MAX);
        let common_period = companions.fold(ship.orbit.period() as Time, |period, (_, body)| {
            num_integer::lcm(period, body.orbit.period() as Time).min(LONGEST_ENCOUNTER + 1)
        });
        for (times, _) in &meetings {
            let (from, until) =
                (*times.start(), if *times.end() == Time::MAX { times.start() + common_period } else { *times.end() });
            if until > FAR || until - from > LONGEST_ENCOUNTER || cancel.is_cancelled() {
                return Err(Doubt::Undecided);
            }
            for time in from..=until {
                let near =
                    meetings.iter().filter(|(times, _)| times.contains(&time)).map(|&(_, body)| body).chain([ship]);
                let together =
                    |time| -> Vec<Cell> { sorted(near.clone().flat_map(|body| body.cells_at(time)).collect()) };
                if stepper.step(&together(time), odd ^ (time % 2 != 0)) != together(time + 1) {
                    return Err(Doubt::Clash(time));
                }
            }
        }
    }
    Ok(())
}
