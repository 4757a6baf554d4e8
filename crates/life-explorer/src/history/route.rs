//! Computing any position of the history from the nearest cells that are known.

use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, Engine, EngineSettings, Generation, Pattern, Rule, Universe};

use super::chapter::{ChapterId, Position};
use super::checkpoints::Checkpoints;
use super::tree::History;

/// Why a position is being computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// One step through the history. A further step starts from this step's goal, even before that has been reached.
    Step,
    /// Going to a chosen position.
    Jump,
    /// The next generations of a playing universe.
    Play,
}

/// The positions to compute, one after another, to reach a goal.
pub(crate) struct Route {
    pub purpose: Purpose,
    /// The goal comes first, followed by the position of each earlier edit that must be replayed because its result has
    /// no checkpoint. The stops are visited from last to first.
    stops: Vec<Position>,
}

impl Route {
    pub fn goal(&self) -> &Position {
        &self.stops[0]
    }
}

/// A universe that knows where in the history it is, with the checkpoints that it can start from.
pub(crate) struct Replayer {
    pub checkpoints: Checkpoints,
    /// The engine that last computed anything.
    pub engine: Option<Engine>,
    universe: Universe,
    /// `None` while the universe holds no position of the history.
    chapter: Option<ChapterId>,
}

impl Replayer {
    pub fn new(settings: EngineSettings) -> Self {
        let universe = Universe::new(Pattern::empty(), Rule::life()).with_settings(settings);
        Self { checkpoints: Checkpoints::default(), engine: None, universe, chapter: None }
    }

    pub fn settings(&self) -> EngineSettings {
        self.universe.settings()
    }

    pub fn set_settings(&mut self, settings: EngineSettings) {
        if self.settings() != settings {
            self.universe.set_settings(settings);
        }
    }

    /// Frees the memory of the engines, and stays at the same position.
    pub fn drop_engines(&mut self) {
        let fresh = Universe::new(self.universe.pattern(), self.universe.rule().clone());
        self.universe = fresh.starting_at(self.universe.generation().clone()).with_settings(self.settings());
        self.engine = None;
    }

    pub fn position(&self) -> Option<Position> {
        self.chapter.map(|chapter| Position { chapter, generation: self.universe.generation().clone() })
    }

    pub fn cells(&mut self) -> Pattern {
        self.universe.pattern()
    }

    fn is_before(&self, position: &Position) -> bool {
        self.chapter == Some(position.chapter) && *self.universe.generation() <= position.generation
    }

    /// Loads cells that are not in the history into the universe, and returns it. The replayer then has no position.
    pub fn universe_with(&mut self, cells: Pattern, rule: &Rule, generation: Generation) -> &mut Universe {
        if self.universe.rule() != rule {
            self.universe = Universe::new(Pattern::empty(), rule.clone()).with_settings(self.settings());
        }
        self.universe.reset(cells, generation);
        self.chapter = None;
        &mut self.universe
    }

    pub fn place(&mut self, position: &Position, cells: Pattern, history: &History) {
        self.universe_with(cells, &history[position.chapter].chapter.about.rule, position.generation.clone());
        self.chapter = Some(position.chapter);
    }

    pub fn route_to(&self, goal: Position, purpose: Purpose, history: &History) -> Route {
        let is_out_of_reach = |stop: &Position| self.checkpoints.before(stop).is_none() && !self.is_before(stop);
        let stop_before = |stop: &Position| {
            history[stop.chapter].chapter.edited_position().filter(|_| is_out_of_reach(stop)).cloned()
        };
        Route { purpose, stops: std::iter::successors(Some(goal), stop_before).collect() }
    }

    /// Whether a route no longer depends on the checkpoints that it was planned with.
    pub fn is_on_last_leg(&self, route: &Route) -> bool {
        route.stops.len() == 1 && self.is_before(route.goal())
    }

    /// Computes the next part of a route, for no more than about `slice`. Returns whether the goal has been reached.
    pub fn travel(&mut self, route: &mut Route, slice: Duration, cancel: &Cancel, history: &History) -> Result<bool> {
        let stop = route.stops[route.stops.len() - 1].clone();
        self.get_near(&stop, history)?;
        // A user who goes back will probably go back further, so leave a checkpoint at each half of the remaining
        // distance.
        let goes_back = route.purpose != Purpose::Play && stop.generation < history[stop.chapter].furthest;
        let goal = if goes_back { self.halfway_to(&stop.generation) } else { stop.generation.clone() };
        let has_arrived = self.universe.advance_towards(&goal, slice, cancel);
        self.engine = self.universe.engine().or(self.engine);
        if !has_arrived? {
            return Ok(false);
        }
        if goal != stop.generation {
            self.checkpoints.insert(Position { generation: goal, ..stop }, self.universe.pattern());
        } else if let [.., next, _] = &route.stops[..] {
            self.open(next.chapter, history)?;
            route.stops.pop();
        } else {
            return Ok(true);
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

    /// Moves to the latest known cells at or before `stop`: the present ones, a checkpoint, or the chapter's first cells.
    fn get_near(&mut self, stop: &Position, history: &History) -> Result<()> {
        let is_on_the_way = self.is_before(stop);
        match self.checkpoints.before(stop) {
            Some((generation, cells)) if !is_on_the_way || generation > self.universe.generation() => {
                self.place(&Position { generation: generation.clone(), ..*stop }, cells.clone(), history);
                Ok(())
            }
            _ if is_on_the_way => Ok(()),
            _ => self.open(stop.chapter, history),
        }
    }

    /// Goes to a chapter's start. For an edit, the replayer must be at the position that was edited.
    fn open(&mut self, chapter: ChapterId, history: &History) -> Result<()> {
        let chapter = &history[chapter].chapter;
        debug_assert!(!chapter.is_edit() || self.position() == chapter.parent);
        let before = if chapter.is_edit() { self.universe.pattern() } else { Pattern::empty() };
        let cells = chapter.first_cells(&before, self.universe.rule())?;
        self.checkpoints.insert(chapter.opening(), cells.clone());
        self.place(&chapter.opening(), cells, history);
        Ok(())
    }
}
