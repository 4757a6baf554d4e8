//! What the worker hands to the window.

use std::time::Duration;

use life_core::{BigUint, Engine, Generation};

use crate::history::{Position, Purpose};
use crate::workspace::{Contents, Workspace};

/// Everything there is to show at one moment: the workspace's [`Contents`], and what the player is doing.
#[derive(Clone)]
pub struct Snapshot {
    pub contents: Contents,
    /// Marks do not count.
    pub population: BigUint,
    /// The goal of a step that is under way, or else the position on show.
    pub intended: Position,
    pub is_playing: bool,
    /// For a wait that is long enough to notice, the generation to reach and the share of the way that is done.
    pub jump: Option<(Generation, f32)>,
    /// For that wait, at the speed so far.
    pub time_left: Option<Duration>,
    /// Whether other cells are on their way, however soon.
    pub is_travelling: bool,
    pub is_identifying: bool,
    pub engine: Option<Engine>,
    /// Generations for each second, while playing.
    pub rate: f64,
    pub(crate) commands_done: u64,
}

impl Snapshot {
    /// A workspace that is neither playing nor being analysed.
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
