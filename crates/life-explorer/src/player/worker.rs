//! The worker between commands: it computes the route under way, plays, and listens to the lookahead.

use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::{BigUint, Cancel, Engine, EngineError, Generation};
use life_host::words::shortened;
use web_time::Instant;

use super::lookahead::{Content, Finding, HEAD_START, Lookahead, Report};
use super::playback::Playback;
use super::settings::Settings;
use super::snapshot::Snapshot;
use super::speed::{FRAME, Speed};
use crate::history::{Position, Purpose, Route};
use crate::workspace::Workspace;

/// The least computing time between two checkpoints. Repeating this much work causes no visible delay.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(2);

pub(super) struct Worker {
    pub workspace: Workspace,
    pub settings: Settings,
    pub playback: Option<Playback>,
    /// Playing shows only multiples of this many generations.
    pub step: Generation,
    /// The generation at which playing waits.
    pub limit: Option<Generation>,
    /// Whether playing is suspended while the user draws a stroke.
    pub is_held: bool,
    /// Whether a command waits for the route. The route is then computed in a hidden tab too.
    pub is_awaited: bool,
    pub lookahead: Option<Lookahead>,
    report: Report,
    /// When and where the route under way began.
    route_began: (Instant, Position),
    /// Until this instant fast playing waits for the lookahead, so as not to overshoot the generation at which it
    /// should stop.
    head_start_until: Instant,
    /// The earliest time to show intermediate cells of a route again. It is chosen so that exporting cells from the
    /// engine takes about a tenth of the time at most.
    next_preview: Instant,
    /// The computing time that is left until the next checkpoint is kept.
    until_checkpoint: Duration,
}

impl Worker {
    pub fn new(mut workspace: Workspace, settings: Settings, report: Report) -> Self {
        workspace.set_limits(settings.for_player(), settings.for_history());
        let now = Instant::now();
        Self {
            route_began: (now, workspace.contents.position.clone()),
            workspace,
            settings,
            playback: None,
            step: 1.into(),
            limit: None,
            is_held: false,
            is_awaited: false,
            lookahead: None,
            report,
            head_start_until: now,
            next_preview: now,
            until_checkpoint: CHECKPOINT_INTERVAL,
        }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.workspace.route.as_ref().map(|route| route.purpose)
    }

    /// Whether the next slice of computing will probably take its full time. A new route is usually quick, because it
    /// ends at a checkpoint.
    pub fn is_busy_for_long(&self) -> bool {
        self.playback.is_some() || (self.purpose().is_some() && self.route_began.0.elapsed() > FRAME)
    }

    pub fn note_new_route(&mut self) {
        self.route_began = (Instant::now(), self.workspace.contents.position.clone());
    }

    pub fn snapshot(&self) -> Snapshot {
        const NOTICEABLE: Duration = Duration::from_millis(150);
        /// A beat that shows no intermediate cells gets a progress bar, like a jump, once it has taken this long.
        const LONG_BEAT: Duration = Duration::from_millis(1500);

        let waited = self.route_began.0.elapsed();
        let jump = self.workspace.route.as_ref().filter(|route| match route.purpose {
            Purpose::Play => !self.shows_progress() && waited > LONG_BEAT,
            Purpose::Step | Purpose::Jump => waited > NOTICEABLE,
        });
        let jump = jump.map(|route| (route.goal().generation.clone(), self.progress_of(route)));
        let measured = jump.as_ref().filter(|(_, share)| waited > LONG_BEAT && *share > 1e-9);
        Snapshot {
            time_left: measured.map(|(_, share)| waited.mul_f32((1.0 - share) / share)),
            is_playing: self.playback.is_some(),
            jump,
            is_identifying: self.lookahead.as_ref().is_some_and(Lookahead::is_identifying),
            rate: self.playback.as_ref().map_or(0.0, |playback| playback.rate),
            ..Snapshot::of(&self.workspace)
        }
    }

    fn progress_of(&self, route: &Route) -> f32 {
        let (from, goal) = (&self.route_began.1, route.goal());
        let is_onwards = from.chapter == goal.chapter && from < goal;
        let start =
            if is_onwards { &from.generation } else { self.workspace.contents.history[goal.chapter].chapter.start() };
        let here = self.workspace.replayer.position().filter(|here| here.chapter == goal.chapter);
        here.map_or(0.0, |here| {
            ((&here.generation - start).to_f64() / (&goal.generation - start).to_f64().max(1.0)).min(1.0) as f32
        })
    }

    /// How long the worker can sleep. `None` means until the next message.
    pub fn idle_time(&self) -> Option<Duration> {
        if self.can_travel() {
            return Some(Duration::ZERO);
        }
        self.next_beat().map(|due| due.saturating_duration_since(Instant::now()))
    }

    fn can_travel(&self) -> bool {
        (self.is_awaited || !self.settings.is_hidden)
            && self.purpose().is_some_and(|purpose| purpose != Purpose::Play || !self.is_held)
    }

    fn next_beat(&self) -> Option<Instant> {
        let is_at_limit = self.limit.as_ref().is_some_and(|limit| limit <= self.workspace.contents.generation());
        let due =
            self.playback.as_ref().filter(|_| !self.is_held && !self.settings.is_hidden && !is_at_limit)?.next_beat;
        Some(if self.settings.speed.is_a_blur() { due.max(self.head_start_until) } else { due })
    }

    /// Whether intermediate generations of the route may be shown. Playing shows only whole steps, except at top speed,
    /// which promises no step size.
    fn shows_progress(&self) -> bool {
        self.purpose() != Some(Purpose::Play) || (self.settings.speed == Speed::TOP && self.step == 1.into())
    }

    /// Computes for no more than about `longest`.
    pub fn work(&mut self, longest: Duration, interrupt: &Cancel) -> Result<()> {
        if self.purpose().is_none() && self.next_beat().is_some_and(|due| due <= Instant::now()) {
            self.begin_beat();
        }
        if self.can_travel() {
            self.travel(self.slice().min(longest), interrupt).map_err(|error| self.explained(error))?;
        }
        self.look_ahead();
        self.stop_if_stable();
        if self.purpose().is_none() && self.playback.is_none() {
            self.fill_in_graph();
        }
        self.workspace.limit_history()
    }

    /// How long to compute before the next snapshot.
    fn slice(&self) -> Duration {
        let waited = self.route_began.0.elapsed();
        match self.purpose() {
            // A jump need not be watched closely, and longer slices let HashLife take longer steps.
            Some(Purpose::Jump) => (2 * waited).clamp(12 * FRAME, 40 * FRAME),
            // HashLife has something to show only when a step ends, and sizes its steps by the slice.
            _ if self.workspace.replayer.engine == Some(Engine::HashLife) => (4 * waited).clamp(6 * FRAME, 60 * FRAME),
            _ => FRAME,
        }
    }

    fn travel(&mut self, slice: Duration, interrupt: &Cancel) -> Result<()> {
        let (began, serial) = (Instant::now(), self.workspace.contents.serial);
        while !self.workspace.work(slice, interrupt)? && began.elapsed() < slice && !interrupt.is_cancelled() {}
        self.until_checkpoint = self.until_checkpoint.saturating_sub(began.elapsed());
        if let (None, Some(playback)) = (self.purpose(), &mut self.playback) {
            playback.beat_time = self.route_began.0.elapsed();
        }
        if Instant::now() >= self.next_preview && self.shows_progress() {
            let began = Instant::now();
            self.workspace.show_progress();
            self.next_preview = Instant::now() + 10 * began.elapsed();
        }
        if self.workspace.contents.serial == serial {
            return Ok(());
        }
        if self.until_checkpoint.is_zero() {
            // Space the checkpoints so that measuring their memory takes at most a fiftieth of the time.
            let began = Instant::now();
            self.workspace.keep_checkpoint();
            self.until_checkpoint = CHECKPOINT_INTERVAL.max(50 * began.elapsed());
        }
        let contents = &self.workspace.contents;
        if let (Some(playback), Some(lookahead)) = (&mut self.playback, &self.lookahead)
            && lookahead.chapter == contents.position.chapter
        {
            lookahead.played(contents.cells(), contents.generation(), playback.advanced_to(contents.generation()));
        }
        Ok(())
    }

    /// Rewords an out-of-memory error to name the whole memory limit, which the user has set. The engine's error names
    /// only the share that it was given.
    fn explained(&self, error: anyhow::Error) -> anyhow::Error {
        let (Some(EngineError::OutOfMemory(_)), Some(here)) =
            (error.downcast_ref(), self.workspace.replayer.position())
        else {
            return error;
        };
        let whole = EngineError::OutOfMemory(self.settings.engine.max_memory());
        anyhow!("Stopped at generation {}: {whole}. The settings can raise it", shortened(&here.generation))
    }

    /// Stops playing, abandons the route under way, and shows the generation that was reached.
    pub fn halt(&mut self) {
        if self.shows_progress() {
            self.workspace.show_progress();
        }
        if self.purpose().is_some() {
            self.workspace.abandon_route();
        }
        self.playback = None;
    }

    fn stop_generation(&self) -> Option<Generation> {
        self.playback.as_ref().filter(|_| self.limit.is_none())?.stop_generation(&self.workspace, &self.settings)
    }

    /// Starts the route to the next generation that playing shows.
    fn begin_beat(&mut self) {
        let (stop, contents) = (self.stop_generation().or(self.limit.clone()), &self.workspace.contents);
        let generation = contents.generation();
        let Some(playback) = self.playback.as_mut().filter(|_| stop.as_ref().is_none_or(|stop| generation < stop))
        else {
            return;
        };
        let (count, interval) = self.settings.speed.beat(&self.step, &(generation - contents.chapter().start()));
        let is_hashlife = self.workspace.replayer.engine == Some(Engine::HashLife);
        let joined = if is_hashlife { self.settings.speed.beats_to_join(playback.beat_time) } else { 1 };
        let (count, interval) = (Generation::from(count.as_big() * joined), interval * joined);
        // Count from the scheduled time and not from now, so that late wake-ups even out. Playing that has fallen
        // behind does not try to catch up.
        playback.next_beat = (playback.next_beat + interval).max(Instant::now());
        let goal = generation + &count;
        self.workspace
            .start_route(self.workspace.run_to(stop.map_or(goal.clone(), |stop| stop.min(goal))), Purpose::Play);
        self.note_new_route();
    }

    /// Drops the step of playing that is under way, which was sized for another speed.
    pub fn change_pace(&mut self) {
        const SOON: Duration = Duration::from_millis(50);
        if self.purpose() == Some(Purpose::Play) {
            let playback = self.playback.take();
            self.halt();
            self.playback = playback;
        }
        if let Some(playback) = &mut self.playback {
            playback.next_beat = playback.next_beat.min(Instant::now() + SOON);
        }
    }

    fn stop_if_stable(&mut self) {
        let Some(stop) = self.stop_generation() else { return };
        let is_only_playing = self.purpose().is_none_or(|purpose| purpose == Purpose::Play);
        if *self.workspace.contents.generation() < stop {
            if is_only_playing && self.workspace.route.as_ref().is_some_and(|route| route.goal().generation > stop) {
                self.workspace.start_route(self.workspace.run_to(stop), Purpose::Play);
            }
        } else if let Some(playback) = self.playback.take()
            && is_only_playing
        {
            self.workspace.abandon_route();
            playback.return_to_stop(stop, &mut self.workspace, &self.settings);
            self.note_new_route();
        }
    }

    /// Starts a lookahead for the chapter on show, unless that chapter has one or is about to be left.
    pub fn look_ahead(&mut self) {
        let contents = &self.workspace.contents;
        let chapter = contents.position.chapter;
        let is_staying = self.workspace.route.as_ref().is_none_or(|route| route.goal().chapter == chapter);
        if is_staying
            && !self.settings.is_hidden
            && self.lookahead.as_ref().is_none_or(|lookahead| lookahead.chapter != chapter)
        {
            let is_unknown = contents.settlement().is_none();
            let opening = self.workspace.copy_at_opening();
            self.lookahead =
                Some(Lookahead::start(opening, is_unknown, self.settings.for_lookahead(), self.report.clone()));
            self.head_start_until = Instant::now() + if is_unknown { HEAD_START * 4 / 3 } else { Duration::ZERO };
        }
    }

    /// Takes in what the lookahead has found.
    pub fn note(&mut self, finding: Finding) -> Result<()> {
        let Some(lookahead) = self.lookahead.as_mut().filter(|_| !finding.is_stale.is_cancelled()) else {
            return Ok(());
        };
        let entry = &mut self.workspace.contents.history[lookahead.chapter];
        self.head_start_until = Instant::now();
        match finding.content {
            Content::NothingYet => {}
            Content::Populations(samples) => {
                let known = samples.into_iter().filter(|sample| sample.generation <= entry.furthest);
                known.for_each(|sample| entry.graph.insert(sample));
            }
            Content::Analysis(analysis) => {
                lookahead.stop_identifying();
                if entry.analysis.as_ref().is_none_or(|known| known.settles_at.is_none()) {
                    entry.analysis = Some(analysis.into());
                    self.playback.iter_mut().for_each(|playback| playback.has_just_settled = true);
                }
            }
            Content::Failure(error) if lookahead.is_identifying() => {
                lookahead.stop_identifying();
                return Err(error.context("The start of this run could not be computed again"));
            }
            Content::Failure(_) => {}
        }
        Ok(())
    }

    /// Asks for the populations of the generations that went by too fast to be shown.
    fn fill_in_graph(&mut self) {
        const SAMPLES: u32 = 400;
        let entry = self.workspace.contents.entry();
        let (start, end) = (entry.chapter.start(), &entry.furthest);
        let Some(lookahead) = self.lookahead.as_mut().filter(|lookahead| lookahead.graphed.as_ref() != Some(end))
        else {
            return;
        };
        // A power of two, which HashLife steps fastest.
        let spacing = Generation::from(BigUint::from(1u8) << ((end - start).as_big() / SAMPLES).bits());
        if entry.graph.has_gap(start, end, &(&spacing + &spacing)) {
            lookahead.graph(end.clone(), spacing);
        }
        lookahead.graphed = Some(end.clone());
    }
}
