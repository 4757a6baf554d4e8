//! How a tab plays, and how the window's one memory limit is divided.

use life_core::EngineSettings;

use super::speed::Speed;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    /// The memory limit in here is for the whole window.
    pub engine: EngineSettings,
    pub speed: Speed,
    pub stop_when_stable: bool,
    /// The most of that limit that the histories may take.
    pub history_bytes: usize,
    /// How many tabs share the limit. All but one are hidden.
    pub tabs: usize,
    /// A hidden tab pauses, and keeps no engine.
    pub is_hidden: bool,
}

/// The parts add up to the limit. Only the tab on show has engines.
impl Settings {
    fn limit(&self) -> usize {
        self.engine.max_memory()
    }

    /// For this tab's checkpoints and opened patterns.
    pub(crate) fn for_history(&self) -> usize {
        self.for_all_histories() / self.tabs
    }

    fn for_all_histories(&self) -> usize {
        self.history_bytes.min(self.limit() / 4)
    }

    /// For all that looks ahead: the search for the stop, the graph, and Identify.
    pub fn for_lookahead(&self) -> EngineSettings {
        self.engine.with_max_memory(self.limit() / 4)
    }

    /// For the universe on show.
    pub fn for_player(&self) -> EngineSettings {
        self.engine.with_max_memory(self.limit() - self.for_all_histories() - self.for_lookahead().max_memory())
    }
}
