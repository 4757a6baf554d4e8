//! One run of playing: when the next generations are due, how fast they go by, and where playing stops.

use std::time::Duration;

use life_core::{Generation, Kind, Motion};
use web_time::Instant;

use super::settings::Settings;
use crate::history::{Position, Purpose};
use crate::workspace::Workspace;

pub(super) struct Playback {
    from: Generation,
    /// The furthest generation that the chapter had reached before this run.
    furthest_before: Generation,
    /// Whether it turned out only during this run that the universe settles.
    pub has_just_settled: bool,
    /// When the next generations are due.
    pub next_beat: Instant,
    last_shown: Instant,
    /// How long it took to compute the last beat.
    pub beat_time: Duration,
    /// The generation and the time at which the current measurement of `rate` began.
    measured_from: (Generation, Instant),
    /// The measured speed, in generations per second.
    pub rate: f64,
}

impl Playback {
    pub fn new(workspace: &Workspace) -> Self {
        let (now, Position { chapter, generation: from }) = (Instant::now(), workspace.intended());
        Self {
            furthest_before: workspace.contents.history[chapter].furthest.clone(),
            has_just_settled: false,
            next_beat: now,
            last_shown: now,
            beat_time: Duration::ZERO,
            measured_from: (from.clone(), now),
            from,
            rate: 0.0,
        }
    }

    /// Updates the measured rate, and returns the time since the last call.
    pub fn advanced_to(&mut self, generation: &Generation) -> Duration {
        let now = Instant::now();
        let measured = self.measured_from.1.elapsed().as_secs_f64();
        if measured >= 0.5 {
            self.rate = (generation - &self.measured_from.0).to_f64() / measured;
            self.measured_from = (generation.clone(), now);
        }
        now - std::mem::replace(&mut self.last_shown, now)
    }

    /// The generation at which this run ends, if that is known. Playing never stops while an edit lies ahead.
    pub fn stop_generation(&self, workspace: &Workspace, settings: &Settings) -> Option<Generation> {
        let contents = &workspace.contents;
        let (analysis, settles_at) = contents.settlement().filter(|_| workspace.edit_ahead().is_none())?;
        // Play on for one period of the slowest oscillator, so that the user sees it repeat. Periods of 2 or less are
        // not worth that.
        let oscillators =
            analysis.census.iter().map(|tally| tally.motion()).filter(|motion| motion.kind() == Kind::Oscillator);
        let longest_period = oscillators.map(Motion::period).max().filter(|&period| *period > 2.into());
        let stop = longest_period.map_or(settles_at.clone(), |period| settles_at + period);
        let stops = match analysis.kind {
            Kind::Empty | Kind::Still => true,
            Kind::Gun | Kind::Puffer => false,
            _ => {
                settings.stop_when_stable
                    && settles_at > contents.chapter().start()
                    && (self.has_just_settled || self.from < stop)
            }
        };
        stops.then_some(stop)
    }

    /// Goes back to `stop` if playing overshot it too fast to be seen. This is done only for a universe that repeats in
    /// place, whose later generations show nothing new.
    pub fn return_to_stop(self, stop: Generation, workspace: &mut Workspace, settings: &Settings) {
        let contents = &mut workspace.contents;
        let is_in_place =
            contents.analysis().is_some_and(|analysis| !matches!(analysis.kind, Kind::Mixed | Kind::Spaceship));
        let went_unseen = settings.speed.is_a_blur() || contents.cells().is_empty();
        if is_in_place && went_unseen && self.from <= stop && stop < *contents.generation() {
            let chapter = contents.position.chapter;
            let entry = &mut contents.history[chapter];
            entry.furthest = self.furthest_before.max(stop.clone());
            entry.graph.truncate(&entry.furthest);
            workspace.start_route(Position { chapter, generation: stop }, Purpose::Step);
        }
    }
}
