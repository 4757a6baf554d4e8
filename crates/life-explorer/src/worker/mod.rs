//! The job that owns the universe and its history.

mod commands;
mod playback;

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::{BigUint, Cancel, Engine, EngineError, Generation, Pattern};
use web_time::Instant;

use self::playback::Playback;
use super::graph::Sample;
use super::lookahead::{Content, Finding, Lookahead};
use super::route::{Replayer, Route};
use super::speed::FRAME;
use super::{History, Message, Outbox, Position, Settings, Snapshot, Thumbnail, lock};
use crate::job::{Job, Next};
use crate::words::shortened;

/// Why a position is being computed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// One step through the history. A further step goes on from its goal.
    Step,
    Jump,
    /// The next generations of a playing universe.
    Beat,
}

struct Journey {
    route: Route,
    purpose: Purpose,
    from: Position,
    began: Instant,
}

/// The cells on show.
struct Shown {
    position: Position,
    cells: Pattern,
    population: BigUint,
    serial: u64,
    framing: u64,
}

pub(super) struct Worker {
    history: History,
    replayer: Replayer,
    settings: Settings,
    shown: Shown,
    journey: Option<Journey>,
    playback: Option<Playback>,
    /// Playing shows only multiples of this many generations.
    step: Generation,
    is_held: bool,
    /// Whether the camera should frame the next cells, although they belong to the same universe.
    wants_framing: bool,
    lookahead: Option<Lookahead>,
    /// Until when fast play waits for the lookahead, so that it can stop at the very generation.
    head_start_until: Instant,
    /// The furthest generation for which the lookahead was asked to fill in the graph.
    graphed: Option<Position>,
    /// When cells on the way may next be shown. Getting them out of an engine is kept to a small share of the time.
    next_preview: Instant,
    inbox: Sender<Message>,
    commands_done: u64,
}

/// A worker that is connected to its explorer.
pub(super) struct Running {
    pub worker: Worker,
    pub outbox: Outbox,
}

impl Job for Running {
    type Message = Message;

    fn turn(&mut self, messages: &mut dyn Iterator<Item = Message>, longest: Duration) -> Next {
        let Self { worker, outbox } = self;
        let interrupt = Cancel::new();
        let mut outcomes = Vec::new();
        lock(&outbox.shared).interrupt = interrupt.clone();
        for message in messages {
            match message {
                Message::Quit => return Next::Never,
                Message::Found(finding) => worker.note(finding),
                Message::Command(command) => {
                    outcomes.push(worker.obey(command));
                    worker.commands_done += 1;
                }
            }
        }
        let worked = worker.work(longest, &interrupt);
        if worked.is_err() {
            worker.halt();
        }
        outcomes.push(worked);
        for error in outcomes.into_iter().filter_map(Result::err) {
            outbox.complaints.send(format!("{error:#}")).ok();
        }
        let snapshot = Arc::new(worker.snapshot());
        let _replaced = std::mem::replace(&mut lock(&outbox.shared).latest, snapshot);
        (outbox.wake)();
        worker.rest().map_or(Next::OnMessage, Next::After)
    }
}

impl Worker {
    pub fn new(history: History, position: Position, settings: Settings, inbox: Sender<Message>) -> Self {
        // Until the position has been computed, the nearest cells that are known are on show, as what they are.
        let first = history[history[position.chapter].chapter.universe].chapter.opening();
        let known = [&position, &first].into_iter().find_map(|near| {
            let (generation, cells) = history.checkpoints.before(near)?;
            Some((Position { generation: generation.clone(), ..*near }, cells.clone()))
        });
        let (known, cells) = known.expect("a history starts with the first cells of the universe on show");
        let population = cells.population_under(&history[known.chapter].chapter.about.rule);
        let mut worker = Self {
            replayer: Replayer::new(settings.for_player()),
            shown: Shown { position: known, population, cells, serial: 0, framing: 0 },
            history,
            settings,
            journey: None,
            playback: None,
            step: 1.into(),
            is_held: false,
            wants_framing: false,
            lookahead: None,
            head_start_until: Instant::now(),
            graphed: None,
            next_preview: Instant::now(),
            inbox,
            commands_done: 0,
        };
        worker.set_out(position, Purpose::Step);
        worker
    }

    pub fn snapshot(&self) -> Snapshot {
        const NOTICEABLE: Duration = Duration::from_millis(150);
        /// A beat that shows nothing on its way is reported like a jump, once it seems to hang.
        const LONG_BEAT: Duration = Duration::from_millis(1500);

        let jump = self.journey.as_ref().filter(|journey| match journey.purpose {
            Purpose::Beat => !self.shows_partial_beats() && journey.began.elapsed() > LONG_BEAT,
            Purpose::Step | Purpose::Jump => journey.began.elapsed() > NOTICEABLE,
        });
        Snapshot {
            pattern: self.shown.cells.clone(),
            population: self.shown.population.clone(),
            position: self.shown.position.clone(),
            intended: self.intended(),
            chapters: self.history.entries.clone(),
            serial: self.shown.serial,
            framing: self.shown.framing,
            is_playing: self.playback.is_some(),
            jump: jump.map(|journey| (journey.route.goal().generation.clone(), self.progress_of(journey))),
            is_identifying: self.lookahead.as_ref().is_some_and(Lookahead::is_identifying),
            engine: self.replayer.engine(),
            rate: self.playback.as_ref().map_or(0.0, Playback::rate),
            is_travelling: self.journey.as_ref().is_some_and(|journey| journey.purpose != Purpose::Beat),
            commands_done: self.commands_done,
        }
    }

    fn progress_of(&self, journey: &Journey) -> f32 {
        let goal = journey.route.goal();
        let is_onwards = journey.from.chapter == goal.chapter && journey.from < *goal;
        let start = if is_onwards { &journey.from.generation } else { self.history[goal.chapter].chapter.start() };
        let here = self.replayer.position().filter(|here| here.chapter == goal.chapter);
        here.map_or(0.0, |here| {
            ((&here.generation - start).to_f64() / (&goal.generation - start).to_f64().max(1.0)).min(1.0) as f32
        })
    }

    /// How long there is nothing to do; `None` for until the next message.
    fn rest(&self) -> Option<Duration> {
        if self.can_travel() {
            return Some(Duration::ZERO);
        }
        self.next_beat().map(|due| due.saturating_duration_since(Instant::now()))
    }

    fn can_travel(&self) -> bool {
        let is_free = |journey: &Journey| journey.purpose != Purpose::Beat || !self.is_held;
        !self.settings.is_hidden && self.journey.as_ref().is_some_and(is_free)
    }

    fn work(&mut self, longest: Duration, interrupt: &Cancel) -> Result<()> {
        if self.journey.is_none() && self.next_beat().is_some_and(|due| due <= Instant::now()) {
            self.begin_beat();
        }
        if self.can_travel()
            && let Some(journey) = &mut self.journey
        {
            let slice = match journey.purpose {
                // A jump need not be watched closely, and longer slices let HashLife take longer steps.
                Purpose::Jump => (2 * journey.began.elapsed()).clamp(12 * FRAME, 40 * FRAME),
                // HashLife has something to show only when a step ends, and sizes its steps by the slice.
                _ if self.replayer.engine() == Some(Engine::HashLife) => {
                    (4 * journey.began.elapsed()).clamp(6 * FRAME, 60 * FRAME)
                }
                _ => FRAME,
            };
            let travelled = self.replayer.travel(&mut journey.route, slice.min(longest), interrupt, &mut self.history);
            let has_arrived = travelled.map_err(|error| self.explained(error))?;
            if has_arrived {
                self.journey = None;
                self.show();
            } else if Instant::now() >= self.next_preview {
                self.show_progress();
            }
        }
        self.check_for_stop();
        if self.journey.is_none() && self.playback.is_none() {
            self.fill_in_graph();
        }
        // A route counts on the checkpoints that it was planned with, until it is in its last chapter.
        let is_on_last_leg = |journey: &Journey| journey.route.is_on_last_leg(&self.replayer);
        if self.journey.as_ref().is_none_or(is_on_last_leg) {
            let present = self.journey.as_ref().map_or(&self.shown.position, |journey| journey.route.goal());
            self.history.keep_within(self.settings.for_history(), present)?;
        }
        Ok(())
    }

    /// The engines know only their own share of the memory limit.
    fn explained(&self, error: anyhow::Error) -> anyhow::Error {
        let (Some(EngineError::OutOfMemory(_)), Some(here)) = (error.downcast_ref(), self.replayer.position()) else {
            return error;
        };
        let whole = EngineError::OutOfMemory(self.settings.engine.max_memory());
        anyhow!("Stopped at generation {}: {whole}. The settings can raise it", shortened(&here.generation))
    }

    fn set_out(&mut self, goal: Position, purpose: Purpose) {
        let needs_opening = self.replayer.opening.as_ref().is_none_or(|(chapter, _)| *chapter != goal.chapter);
        let mut route = Route::to(goal, needs_opening, &self.history, &self.replayer);
        route.leaves_checkpoints = purpose != Purpose::Beat;
        self.journey = Some(Journey { route, purpose, from: self.shown.position.clone(), began: Instant::now() });
    }

    /// Stops playing and travelling, and shows how far that got.
    fn halt(&mut self) {
        self.show_progress();
        self.journey = None;
        self.playback = None;
    }

    /// Shows where the replayer is, if that lies between the cells on show and its goal.
    fn show_progress(&mut self) {
        let (Some(journey), Some(here)) = (&self.journey, self.replayer.position()) else { return };
        if (journey.purpose != Purpose::Beat || self.shows_partial_beats())
            && here.chapter == self.shown.position.chapter
            && self.shown.position < here
            && here <= *journey.route.goal()
            && here.chapter == journey.route.goal().chapter
        {
            self.show();
        }
    }

    /// Shows where the replayer is.
    fn show(&mut self) {
        let began = Instant::now();
        let Some(position) = self.replayer.position() else { return };
        let cells = self.replayer.cells(&mut self.history);
        let chapter = self.history[position.chapter].chapter.clone();
        let before = &self.history[self.shown.position.chapter].chapter;
        // Cells may have been moved to the centre of another grid.
        let looks_different =
            chapter.universe != before.universe || chapter.about.rule.grid() != before.about.rule.grid();
        let framing = self.shown.framing + u64::from(std::mem::take(&mut self.wants_framing) || looks_different);
        if position == chapter.opening() {
            self.history[chapter.universe].thumbnail = Thumbnail::of(&cells, &chapter.about.rule);
        }
        let population = cells.population_under(&chapter.about.rule);
        self.shown = Shown { position, population, cells, serial: self.shown.serial + 1, framing };

        let Shown { position, population, cells, .. } = &self.shown;
        self.history.visit(position);
        let sample = Sample { generation: position.generation.clone(), population: population.clone() };
        Arc::make_mut(&mut self.history[position.chapter].graph).insert(sample);
        if let (Some(playback), Some(lookahead)) = (&mut self.playback, &self.lookahead) {
            lookahead.played(cells, &position.generation, playback.advanced_to(&position.generation));
        }
        self.look_ahead();
        self.next_preview = Instant::now() + 10 * began.elapsed();
    }

    /// Shows cells of the present chapter that were on show before.
    fn show_again(&mut self, seen: &Snapshot) {
        if seen.position != self.shown.position {
            self.history.checkpoints.insert(seen.position.clone(), seen.pattern.clone());
            self.shown = Shown {
                position: seen.position.clone(),
                cells: seen.pattern.clone(),
                population: seen.population.clone(),
                serial: self.shown.serial + 1,
                framing: self.shown.framing,
            };
        }
    }

    /// Turns the lookahead to the chapter on show.
    fn look_ahead(&mut self) {
        const HEAD_START: Duration = Duration::from_millis(400);
        let id = self.shown.position.chapter;
        if let Some((_, cells)) = self.replayer.opening.as_ref().filter(|(chapter, _)| *chapter == id)
            && !self.settings.is_hidden
            && self.lookahead.as_ref().is_none_or(|lookahead| lookahead.chapter != id)
        {
            let entry = &self.history[id];
            let mut opening = entry.chapter.about.clone();
            opening.pattern = cells.clone();
            let is_open = entry.analysis.as_ref().is_none_or(|analysis| analysis.settles_at.is_none());
            self.lookahead =
                Some(Lookahead::start(id, opening, is_open, self.settings.for_lookahead(), self.inbox.clone()));
            self.head_start_until = Instant::now() + if is_open { HEAD_START } else { Duration::ZERO };
        }
    }

    fn note(&mut self, finding: Finding) {
        if finding.is_stale.is_cancelled() {
            return;
        }
        let Some(lookahead) = &mut self.lookahead else { return };
        let entry = &mut self.history[lookahead.chapter];
        self.head_start_until = Instant::now();
        match finding.content {
            Content::NothingYet => {}
            Content::Populations(samples) => {
                let known = samples.into_iter().filter(|sample| sample.generation <= entry.furthest);
                known.for_each(|sample| Arc::make_mut(&mut entry.graph).insert(sample));
            }
            Content::Analysis(analysis) => {
                lookahead.stop_identifying();
                if entry.analysis.as_ref().is_none_or(|known| known.settles_at.is_none()) {
                    entry.analysis = Some(Arc::new(analysis));
                    self.playback.iter_mut().for_each(Playback::arm);
                }
            }
        }
    }

    /// Asks for the populations of the generations that went by too fast to be shown.
    fn fill_in_graph(&mut self) {
        const SAMPLES: u32 = 400;
        let entry = &self.history[self.shown.position.chapter];
        let start = entry.chapter.start();
        let end = entry.chapter.at(entry.furthest.clone());
        let Some(lookahead) = &mut self.lookahead else { return };
        if self.graphed.as_ref() == Some(&end) {
            return;
        }
        // A power of two, which HashLife steps fastest.
        let spacing = Generation::from(BigUint::from(1u8) << ((&end.generation - start).as_big() / SAMPLES).bits());
        if entry.graph.has_gap(start, &end.generation, &(&spacing + &spacing)) {
            lookahead.graph(end.generation.clone(), spacing);
        }
        self.graphed = Some(end);
    }
}
