//! Whether spaceships ever disturb anything.
//!
//! Bodies move in straight lines, so the times at which two can be within reach form one interval, however far off.
//! Only those generations are stepped.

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

/// A body's hull and velocity, side by side for the loop over all pairs.
struct Track {
    hull: [[f64; 2]; 2],
    velocity: [f64; 2],
}

impl Track {
    /// When the two may be within reach, from `since` on. The end is infinite if they stay so.
    #[inline]
    fn near(&self, other: &Self, since: f64) -> Option<(f64, f64)> {
        const MARGIN: f64 = REACH as f64 + 0.5;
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

/// Checks that from `since` on, for ever, each step of all bodies together is the sum of their own steps.
/// Bodies that stay in place must be known not to affect each other. `odd` is the parity of time 0.
pub(super) fn check(
    bodies: &[Body],
    since: Time,
    odd: bool,
    stepper: &mut Stepper,
    cancel: &Cancel,
) -> Result<(), Doubt> {
    let tracks: Vec<_> =
        bodies.iter().map(|body| Track { hull: [body.hull(0), body.hull(1)], velocity: body.orbit.velocity }).collect();
    for (number, ship) in bodies.iter().enumerate().filter(|(_, body)| body.orbit.moves()) {
        let mut meetings: Vec<(RangeInclusive<Time>, &Body)> = Vec::new();
        for (other, track) in tracks.iter().enumerate() {
            if other == number {
                continue;
            }
            let Some((from, until)) = tracks[number].near(track, since as f64) else { continue };
            let from = from.floor() as Time;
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
