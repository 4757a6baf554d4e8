//! How far playing has got through the waypoints.

use super::{Camera, Commands, Waypoint};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The index of the waypoint that playing is heading for. It is 0 before playing starts, and past the last waypoint
    /// at the end.
    next: usize,
    /// The seconds that have gone by of the pause of the waypoint `next`.
    paused_for: f64,
}

impl Progress {
    /// Takes account of the generation on show, and of the seconds that were played since the last call.
    pub fn update(&mut self, commands: &Commands, generation: u64, played: Option<f64>) {
        let waypoints = &commands.waypoints;
        let from = waypoints.get(self.next.saturating_sub(1)).map_or(u64::MAX, |waypoint| waypoint.generation);
        let to = waypoints.get(self.next).map_or(u64::MAX, |waypoint| waypoint.generation);
        if !(from..=to).contains(&generation) {
            *self =
                Self { next: waypoints.partition_point(|waypoint| waypoint.generation < generation), paused_for: 0.0 };
        }
        let Some(mut seconds) = played else { return };
        while let Some(waypoint) = waypoints.get(self.next).filter(|waypoint| waypoint.generation <= generation) {
            self.paused_for += std::mem::take(&mut seconds);
            if self.paused_for < waypoint.pause.unwrap_or(0.0) {
                return;
            }
            *self = Self { next: self.next + 1, paused_for: 0.0 };
        }
    }

    /// The waypoint whose speed and caption apply.
    pub fn waypoint<'a>(&self, commands: &'a Commands) -> &'a Waypoint {
        &commands.waypoints[self.next.min(commands.waypoints.len() - 1)]
    }

    /// The caption to show. The first waypoint's caption stays on the way to the second, if the second has none.
    pub fn caption<'a>(&self, commands: &'a Commands) -> &'a str {
        let own = &self.waypoint(commands).caption;
        if own.is_empty() && self.next == 1 { &commands.waypoints[0].caption } else { own }
    }

    /// Whether the generation has to stay the same for now.
    pub fn is_pausing(&self, commands: &Commands, generation: u64) -> bool {
        commands.waypoints.get(self.next).is_some_and(|waypoint| waypoint.generation <= generation)
    }

    /// The generation at which playing has to wait: that of the next waypoint, of `STOP` or of `LOOP`.
    pub fn limit(&self, commands: &Commands, generation: u64) -> Option<u64> {
        let ends = commands.stop.into_iter().chain(commands.loop_length).filter(|&end| end > generation);
        ends.chain(commands.waypoints[1..].get(self.next.saturating_sub(1)).map(|waypoint| waypoint.generation)).min()
    }

    pub fn camera(&self, commands: &Commands, generation: u64) -> Camera {
        let (from, to) = (commands.waypoints[self.next.saturating_sub(1)].generation, self.waypoint(commands));
        let share = match to.pause {
            Some(pause) => self.paused_for / pause,
            None => (generation - from) as f64 / (to.generation - from) as f64,
        };
        commands.camera_towards(self.next, if share.is_finite() { share.min(1.0) } else { 1.0 }, generation as f64)
    }
}
