//! How an investigation divides its memory limit.

use crate::engine::EngineSettings;

/// The most cells that are ever split into objects, and the most that one object may have over all its phases.
pub(super) const MAX_CELLS: usize = 4_000_000;

/// The memory for one cell of a cell list, summed over all the lists and tables that the analysis puts it in.
const BYTES_PER_CELL: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    limit: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit }
    }

    pub fn limit(self) -> usize {
        self.limit
    }

    /// The settings for each of the investigation's two universes, which get a quarter of the limit each.
    pub fn for_universe(self, settings: EngineSettings) -> EngineSettings {
        settings.with_max_memory(self.limit / 4)
    }

    pub fn for_checkpoints(self) -> usize {
        self.limit / 8
    }

    /// The most cells that are held in lists at once. They get the three eighths of the limit that the universes and
    /// checkpoints leave.
    pub fn max_cells(self) -> usize {
        (self.limit / 8 * 3 / BYTES_PER_CELL).min(MAX_CELLS)
    }
}
