//! What the worker hands to the window.

use std::time::Duration;

use life_core::{BigUint, Engine, Generation};

use crate::history::{Position, Purpose};
use crate::workspace::{Contents, Workspace};

/// Everything there is to show at one moment: the workspace's [`Contents`], and what the player is doing.
#[derive(Clone)]
pub struct Snapshot {
    pub contents: Contents,
    /// The number of live cells. Marks do not count.
    pub population: BigUint,
    /// The goal of a step that is under way, or else the position on show.
    pub intended: Position,
    pub is_playing: bool,
    /// Set while a computation takes long enough to notice: the generation to reach, and the progress from 0 to 1.
    pub jump: Option<(Generation, f32)>,
    /// The estimated time until `jump` ends, at the speed so far.
    pub time_left: Option<Duration>,
    /// Whether a step or jump to another position is being computed, however short it is.
    pub is_travelling: bool,
    pub is_identifying: bool,
    pub engine: Option<Engine>,
    /// The measured speed while playing, in generations per second.
    pub rate: f64,
    pub(crate) commands_done: u64,
}

impl Snapshot {
    /// The snapshot of a workspace that is neither playing nor being analysed.
    pub fn of(workspace: &Workspace) -> Self {
        let contents = workspace.contents.clone();
        Self {
            population: contents.cells().population_under(contents.rule()),
            contents,
            intended: workspace.intended(),
            is_playing: false,
            jump: None,
            time_left: None,
            is_travelling: workspace.route.as_ref().is_some_and(|route| route.purpose != Purpose::Play),
            is_identifying: false,
            engine: workspace.replayer.engine,
            rate: 0.0,
            commands_done: 0,
        }
    }
}

impl std::ops::Deref for Snapshot {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}
