//! Computing any position of the history, from the nearest thing that is known.

use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, Engine, EngineSettings, Generation, Pattern, Rule, Universe};
use web_time::Instant;

use super::{ChapterId, History, Position};

/// Recomputing this much goes unnoticed.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(2);

/// The way to a position: the places to pass, the last first.
pub(super) struct Route {
    stops: Vec<Position>,
    /// Whether checkpoints are left on the way, for someone who is going back and will want the generations before.
    pub leaves_checkpoints: bool,
}

impl Route {
    /// It passes the first generation of the goal's chapter if `via_opening`, and the end of every chapter whose cells
    /// are needed for an edit that has no checkpoint left.
    pub fn to(goal: Position, via_opening: bool, history: &History, replayer: &Replayer) -> Self {
        let opening = history[goal.chapter].chapter.opening();
        let mut stops = vec![goal];
        if via_opening {
            stops.push(opening);
        }
        while let Some(stop) =
            stops.last().filter(|stop| history.checkpoints.before(stop).is_none() && !replayer.is_before(stop))
        {
            let chapter = &history[stop.chapter].chapter;
            let Some(parent) = chapter.edited_position().cloned() else { break };
            stops.push(parent);
        }
        Self { stops, leaves_checkpoints: true }
    }

    pub fn is_on_last_leg(&self, replayer: &Replayer) -> bool {
        self.stops.len() == 1 && replayer.is_before(self.goal())
    }

    pub fn goal(&self) -> &Position {
        &self.stops[0]
    }
}

/// A universe that knows where in the history it is.
pub(super) struct Replayer {
    universe: Universe,
    chapter: Option<ChapterId>,
    /// The engine that last computed anything.
    engine: Option<Engine>,
    settings: EngineSettings,
    /// The first cells of the last chapter whose start it passed.
    pub opening: Option<(ChapterId, Pattern)>,
    /// The work since the last checkpoint, and how much of it earns the next.
    unsaved: Duration,
    interval: Duration,
}

impl Replayer {
    pub fn new(settings: EngineSettings) -> Self {
        let universe = Universe::new(Pattern::empty(), Rule::life()).with_settings(settings);
        Self {
            universe,
            chapter: None,
            engine: None,
            settings,
            opening: None,
            unsaved: Duration::ZERO,
            interval: CHECKPOINT_INTERVAL,
        }
    }

    pub fn set_settings(&mut self, settings: EngineSettings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.universe.set_settings(settings);
        }
    }

    /// Frees all that the engines hold, and stays where it is.
    pub fn drop_engines(&mut self) {
        let fresh = Universe::new(self.universe.pattern(), self.universe.rule().clone());
        self.universe = fresh.starting_at(self.universe.generation().clone()).with_settings(self.settings);
        self.engine = None;
    }

    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    pub fn position(&self) -> Option<Position> {
        self.chapter.map(|chapter| Position { chapter, generation: self.universe.generation().clone() })
    }

    fn is_before(&self, position: &Position) -> bool {
        self.chapter == Some(position.chapter) && *self.universe.generation() <= position.generation
    }

    /// The cells here. They become a checkpoint if they took long enough to reach.
    pub fn cells(&mut self, history: &mut History) -> Pattern {
        let cells = self.universe.pattern();
        if self.unsaved >= self.interval
            && let Some(position) = self.position()
        {
            let began = Instant::now();
            history.checkpoints.insert(position, cells.clone());
            self.unsaved = Duration::ZERO;
            self.interval = CHECKPOINT_INTERVAL.max(50 * began.elapsed());
        }
        cells
    }

    pub fn place(&mut self, position: &Position, cells: Pattern, history: &History) {
        let chapter = &history[position.chapter].chapter;
        if *self.universe.rule() != chapter.about.rule {
            self.universe = Universe::new(Pattern::empty(), chapter.about.rule.clone()).with_settings(self.settings);
        }
        if position.generation == *chapter.start() {
            self.opening = Some((chapter.id, cells.clone()));
        }
        self.universe.reset(cells, position.generation.clone());
        self.chapter = Some(position.chapter);
        self.unsaved = Duration::ZERO;
    }

    /// Works along a route for about `slice`, and says whether it has arrived.
    pub fn travel(
        &mut self,
        route: &mut Route,
        slice: Duration,
        interrupt: &Cancel,
        history: &mut History,
    ) -> Result<bool> {
        let deadline = Instant::now() + slice;
        while let Some(stop) = route.stops.last().cloned() {
            self.get_near(&stop, history)?;
            let revisits = route.leaves_checkpoints && stop.generation < history[stop.chapter].furthest;
            let goal = if revisits { self.halfway_to(&stop.generation) } else { stop.generation.clone() };

            let began = Instant::now();
            let arrived = self.universe.advance_towards(&goal, slice, interrupt);
            self.unsaved += began.elapsed();
            self.engine = self.universe.engine().or(self.engine);
            if arrived? && goal == stop.generation {
                if route.stops.len() == 1 {
                    return Ok(true);
                }
                route.stops.pop();
                self.enter_next_chapter(route, history)?;
            } else if revisits && *self.universe.generation() == goal {
                history.checkpoints.insert(Position { generation: goal, ..stop }, self.universe.pattern());
            }
            if Instant::now() >= deadline || interrupt.is_cancelled() {
                break;
            }
        }
        Ok(false)
    }

    fn halfway_to(&self, goal: &Generation) -> Generation {
        const LONGEST_HALVED: u64 = 1 << 40;
        match (goal - self.universe.generation()).to_u64() {
            Some(distance @ 2..LONGEST_HALVED) => self.universe.generation() + distance.next_power_of_two() / 2,
            _ => goal.clone(),
        }
    }

    /// Jumps to a checkpoint if that is nearer to `stop`, or else to its chapter's start if nothing lies before it.
    fn get_near(&mut self, stop: &Position, history: &mut History) -> Result<()> {
        let is_on_the_way = self.is_before(stop);
        match history.checkpoints.before(stop) {
            Some((generation, cells)) if !is_on_the_way || generation > self.universe.generation() => {
                self.place(&Position { generation: generation.clone(), ..*stop }, cells.clone(), history);
                Ok(())
            }
            _ if is_on_the_way => Ok(()),
            _ => self.open(stop.chapter, history),
        }
    }

    /// Having arrived where a chapter's child branches off, goes into it.
    fn enter_next_chapter(&mut self, route: &Route, history: &mut History) -> Result<()> {
        match route.stops.last().map(|next| next.chapter) {
            Some(next) if Some(next) != self.chapter => self.open(next, history),
            _ => Ok(()),
        }
    }

    /// Goes to a chapter's start. For an edit it must be at the parent's position.
    pub fn open(&mut self, chapter: ChapterId, history: &mut History) -> Result<()> {
        let chapter = history[chapter].chapter.clone();
        debug_assert!(!chapter.is_edit() || self.position() == chapter.parent);
        let before = if chapter.is_edit() { self.universe.pattern() } else { Pattern::empty() };
        let cells = chapter.first_cells(&before, self.universe.rule())?;
        history.checkpoints.insert(chapter.opening(), cells.clone());
        self.place(&chapter.opening(), cells, history);
        Ok(())
    }
}
