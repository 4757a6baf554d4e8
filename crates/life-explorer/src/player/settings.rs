//! How a tab plays, and how the window's one memory limit is divided.

use life_core::EngineSettings;

use super::speed::Speed;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    /// The memory limit in here is for the whole window.
    pub engine: EngineSettings,
    pub speed: Speed,
    pub stop_when_stable: bool,
    /// The most bytes of the memory limit that the histories of all tabs may take together.
    pub history_bytes: usize,
    /// How many tabs share the limit. All but one are hidden.
    pub tabs: usize,
    /// A hidden tab pauses, and keeps no engine.
    pub is_hidden: bool,
}

/// The shares of memory below add up to the limit. Only the tab on show has engines.
impl Settings {
    fn limit(&self) -> usize {
        self.engine.max_memory()
    }

    /// The bytes for this tab's checkpoints and opened patterns.
    pub(crate) fn for_history(&self) -> usize {
        self.for_all_histories() / self.tabs
    }

    fn for_all_histories(&self) -> usize {
        self.history_bytes.min(self.limit() / 4)
    }

    /// The engine settings for the lookahead: the search for the settling generation, the graph, and Identify.
    pub fn for_lookahead(&self) -> EngineSettings {
        self.engine.with_max_memory(self.limit() / 4)
    }

    /// The engine settings for the universe on show, which gets the rest of the memory.
    pub fn for_player(&self) -> EngineSettings {
        self.engine.with_max_memory(self.limit() - self.for_all_histories() - self.for_lookahead().max_memory())
    }
}
