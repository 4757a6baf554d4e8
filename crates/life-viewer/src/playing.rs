//! Which generation is on show, and when the next is due. Generations count from the pattern's first.

use std::collections::VecDeque;
use std::time::Duration;

use life_core::{Cancel, Document, EngineError, EngineSettings, Generation, Pattern, Rule, Universe};
use life_host::viewer::{Commands, Progress};

const FRAME_RATE: f64 = 60.0;
const MAX_MEMORY: usize = 512 << 20;
/// All viewers of a page share one worker. A step that takes long gets ever longer slices, which HashLife needs.
const SLICES: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(400)];

pub struct Playing {
    first: Document,
    universe: Option<Universe>,
    /// The generations that were last on show, so that Back is quick. The last one is on show.
    shown: VecDeque<(u64, Pattern)>,
    goal: u64,
    slice: Duration,
    pub is_playing: bool,
    steps_per_second: f64,
    step: u64,
    /// The speed that the commands have last set.
    pace: Option<(f64, u64)>,
    /// The share of the time until the next step that has gone by.
    due: f64,
}

impl Playing {
    pub fn new(first: Document) -> Self {
        let shown = [(0, first.pattern.clone())].into();
        let (steps_per_second, step) = (30.0, 1);
        Self {
            first,
            universe: None,
            shown,
            goal: 0,
            slice: SLICES[0],
            is_playing: false,
            steps_per_second,
            step,
            pace: None,
            due: 0.0,
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.first.rule
    }

    pub fn generation(&self) -> u64 {
        self.shown[self.shown.len() - 1].0
    }

    pub fn cells(&self) -> &Pattern {
        &self.shown[self.shown.len() - 1].1
    }

    /// The generation that is being computed, or else the one on show.
    pub fn intended(&self) -> u64 {
        self.goal
    }

    pub fn absolute(&self, generation: u64) -> Generation {
        &self.first.generation + generation
    }

    pub fn generations_per_second(&self) -> f64 {
        self.steps_per_second * self.step as f64
    }

    /// Above the frame rate, the steps grow instead.
    pub fn change_speed(&mut self, factor: f64) {
        let speed = (self.generations_per_second() * factor).clamp(1.0, 1e15);
        (self.steps_per_second, self.step) = (speed.min(FRAME_RATE), (speed / FRAME_RATE).round().max(1.0) as u64);
    }

    pub fn pause_at(&mut self, generation: u64) {
        self.is_playing = false;
        self.go_to(generation);
    }

    pub fn go_to(&mut self, generation: u64) {
        if generation < self.goal {
            self.universe = None;
            self.shown.retain(|(earlier, _)| *earlier <= generation);
            if self.shown.is_empty() {
                self.shown.push_back((0, self.first.pattern.clone()));
            }
        }
        self.goal = generation;
    }

    /// Takes the next step if it is due, as far as the commands allow.
    pub fn play(&mut self, seconds: f64, commands: &Commands, progress: &mut Progress) -> Result<(), EngineError> {
        let generation = self.generation();
        progress.update(commands, generation, (self.is_playing && self.goal == generation).then_some(seconds));
        let pace = progress.waypoint(commands).pace();
        if let Some(new) = pace.filter(|_| pace != self.pace) {
            (self.pace, (self.steps_per_second, self.step)) = (pace, new);
        }
        if self.is_playing && self.goal == generation && !progress.is_pausing(commands, generation) {
            self.due += seconds * self.steps_per_second;
            if self.due >= 1.0 - 0.25 * seconds * self.steps_per_second {
                self.due = (self.due - 1.0).min(1.0);
                if commands.loop_length == Some(generation) {
                    *progress = Progress::default();
                    self.go_to(0);
                } else {
                    self.go_to(
                        generation
                            .saturating_add(self.step)
                            .min(progress.limit(commands, generation).unwrap_or(u64::MAX)),
                    );
                    self.is_playing = commands.stop != Some(self.goal);
                }
            }
        }
        self.compute()?;
        progress.update(commands, self.generation(), None);
        Ok(())
    }

    fn compute(&mut self) -> Result<(), EngineError> {
        /// The cells of so many generations are kept, if they are few.
        const MOST_SHOWN: usize = 64;
        const FEW_CELLS: u32 = 100_000;

        if self.goal == self.generation() {
            return Ok(());
        }
        let mut universe = self.universe.take().unwrap_or_else(|| {
            let mut document = Document::new(self.cells().clone(), self.rule().clone());
            document.generation = self.absolute(self.generation());
            document.universe().with_settings(EngineSettings::default().with_max_memory(MAX_MEMORY))
        });
        let outcome = universe.advance_towards(&self.absolute(self.goal), self.slice, &Cancel::new());
        if outcome.inspect_err(|_| self.pause_at(self.generation()))? {
            let cells = universe.pattern();
            let kept = if cells.population() < FEW_CELLS.into() { MOST_SHOWN } else { 1 };
            self.shown.drain(..self.shown.len().saturating_sub(kept));
            self.shown.push_back((self.goal, cells));
            self.slice = SLICES[0].max(self.slice / 2);
        } else {
            self.slice = SLICES[1].min(2 * self.slice);
        }
        self.universe = Some(universe);
        Ok(())
    }
}
