//! Playing: keeping the beat, and stopping when the universe is stable.

use std::sync::Arc;
use std::time::Duration;

use life_core::{Generation, Kind, Motion};
use web_time::Instant;

use super::{Purpose, Worker};
use crate::{Position, Speed};

pub(super) struct Playback {
    from: Generation,
    /// How far the chapter had got before.
    furthest_before: Generation,
    /// Whether it turned out only during this play that the universe settles.
    is_armed: bool,
    next_beat: Instant,
    last_shown: Instant,
    /// Where and when the measurement of the rate began, and the last result.
    mark: (Generation, Instant),
    rate: f64,
}

impl Playback {
    pub fn new(from: &Generation, furthest: &Generation) -> Self {
        let now = Instant::now();
        Self {
            from: from.clone(),
            furthest_before: furthest.clone(),
            is_armed: false,
            next_beat: now,
            last_shown: now,
            mark: (from.clone(), now),
            rate: 0.0,
        }
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub fn arm(&mut self) {
        self.is_armed = true;
    }

    /// Returns the time since the last call.
    pub fn advanced_to(&mut self, generation: &Generation) -> Duration {
        let now = Instant::now();
        let measured = self.mark.1.elapsed().as_secs_f64();
        if measured >= 0.5 {
            self.rate = (generation - &self.mark.0).to_f64() / measured;
            self.mark = (generation.clone(), now);
        }
        now - std::mem::replace(&mut self.last_shown, now)
    }
}

impl Worker {
    pub(super) fn next_beat(&self) -> Option<Instant> {
        if self.is_held || self.settings.is_hidden {
            return None;
        }
        let due = self.playback.as_ref()?.next_beat;
        Some(if self.settings.speed.is_a_blur() { due.max(self.head_start_until) } else { due })
    }

    /// Only top speed promises no step size.
    pub(super) fn shows_partial_beats(&self) -> bool {
        self.settings.speed == Speed::TOP && self.step == 1.into()
    }

    pub(super) fn begin_beat(&mut self) {
        let Position { chapter, generation } = self.shown.position.clone();
        let stop = self.stop_generation();
        if stop.as_ref().is_some_and(|stop| generation >= *stop) {
            return;
        }
        let Some(playback) = &mut self.playback else { return };
        let (count, interval) =
            self.settings.speed.beat(&self.step, &(&generation - self.history[chapter].chapter.start()));
        // Keeping to the schedule evens out the wake-ups, but time that was lost is not made up for.
        playback.next_beat = (playback.next_beat + interval).max(Instant::now());
        let goal = &generation + &count;
        self.set_out(Position { chapter, generation: stop.map_or(goal.clone(), |stop| stop.min(goal)) }, Purpose::Beat);
    }

    /// Drops the beat under way, which was sized for another speed.
    pub(super) fn change_pace(&mut self) {
        if self.journey.as_ref().is_some_and(|journey| journey.purpose == Purpose::Beat) {
            self.show_progress();
            self.journey = None;
        }
        self.playback.iter_mut().for_each(|playback| {
            playback.next_beat = playback.next_beat.min(Instant::now() + Duration::from_millis(50))
        });
    }

    /// The generation at which this play ends, if that is known.
    fn stop_generation(&self) -> Option<Generation> {
        let playback = self.playback.as_ref()?;
        let entry = &self.history[self.shown.position.chapter];
        let analysis = entry.analysis.as_ref()?;
        let settles_at = analysis.settles_at.as_ref()?;
        // What is only now seen to repeat is shown for one period, unless it merely blinks.
        let longest_period = analysis
            .census
            .iter()
            .map(|tally| tally.motion())
            .filter(|motion| motion.kind() == Kind::Oscillator)
            .map(Motion::period)
            .max();
        let stop = longest_period
            .filter(|&period| *period > 2.into())
            .map_or(settles_at.clone(), |period| settles_at + period);
        let stops = match analysis.kind {
            Kind::Empty | Kind::Still => true,
            Kind::Gun | Kind::Puffer => false,
            _ => {
                self.settings.stop_when_stable
                    && settles_at > entry.chapter.start()
                    && (playback.is_armed || playback.from < stop)
            }
        };
        stops.then_some(stop)
    }

    pub(super) fn check_for_stop(&mut self) {
        let Some(stop) = self.stop_generation() else { return };
        let is_beat = |worker: &Self| worker.journey.as_ref().is_some_and(|journey| journey.purpose == Purpose::Beat);
        if self.shown.position.generation < stop {
            if is_beat(self) && self.journey.as_ref().is_some_and(|journey| journey.route.goal().generation > stop) {
                self.set_out(Position { generation: stop, ..self.shown.position }, Purpose::Beat);
            }
            return;
        }
        let (Some(playback), true) = (self.playback.take(), self.journey.is_none() || is_beat(self)) else { return };
        self.journey = None;

        // What repeats in place looks no different later, so the generations that raced past it are taken back.
        let id = self.shown.position.chapter;
        let entry = &mut self.history[id];
        let is_in_place =
            entry.analysis.as_ref().is_some_and(|analysis| !matches!(analysis.kind, Kind::Mixed | Kind::Spaceship));
        let went_unseen = self.settings.speed.is_a_blur() || self.shown.cells.is_empty();
        if is_in_place && went_unseen && playback.from <= stop && stop < self.shown.position.generation {
            entry.furthest = playback.furthest_before.max(stop.clone());
            Arc::make_mut(&mut entry.graph).truncate(&entry.furthest);
            self.set_out(Position { chapter: id, generation: stop }, Purpose::Step);
        }
    }
}
