//! Whether spaceships ever disturb anything.
//!
//! Bodies move in straight lines, so the times at which two can be within reach form one interval, however far off.
//! Only those generations are stepped.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cells::{Cell, REACH, Stepper, sorted};
use super::orbit::{Body, Time};
use crate::cancel::Cancel;

/// Coordinates and times stay below this, so that floating point is off by far less than a cell.
pub(super) const FAR: i64 = 1 << 48;

/// More generations side by side than this are not checked.
const LONGEST_ENCOUNTER: Time = 200_000;

/// Why bodies cannot be said to leave each other alone.
pub(super) enum Doubt {
    /// The step from this time is not the sum of the bodies' own.
    Clash(Time),
    Undecided,
}

/// A body's hull and velocity.
pub(super) struct Track {
    pub hull: [[f64; 2]; 2],
    pub velocity: [f64; 2],
}

/// A little more than the reach, for rounding.
const MARGIN: f64 = REACH as f64 + 0.5;

impl Track {
    pub fn of(body: &Body) -> Self {
        Self { hull: [body.hull(0), body.hull(1)], velocity: body.orbit.velocity }
    }

    /// The interval that it covers on a line, with the margin around it.
    fn shadow(&self, direction: [f64; 2]) -> [f64; 2] {
        let along = |axis: usize| {
            let [low, high] = self.hull[axis];
            let ends = [(low - MARGIN) * direction[axis], (high + MARGIN) * direction[axis]];
            [ends[0].min(ends[1]), ends[0].max(ends[1])]
        };
        [0, 1].map(|end| along(0)[end] + along(1)[end])
    }

    /// When the two may be within reach, from `since` on. The end is infinite if they stay so.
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

/// The bodies of one velocity, as seen from those of another: in the order of their lanes. Two can only meet if their
/// lanes overlap, so a ship looks at a few and not at all.
struct Lanes {
    across: [f64; 2],
    /// Where each lane starts, and whose it is.
    starts: Vec<(f64, usize)>,
    widest: f64,
}

impl Lanes {
    fn new(members: &[usize], tracks: &[Track], seen_from: [f64; 2]) -> Self {
        /// For companions any direction will do, but things are seldom lined up across this one.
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

/// Checks that throughout `span`, each step of all bodies together is the sum of their own steps.
/// Bodies that stay in place must be known not to affect each other. `odd` is the parity of time 0.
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
            // Companions go through the same phases again and again, but may be passing something else.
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
