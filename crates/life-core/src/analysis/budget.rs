//! How an investigation divides its memory limit.

use crate::engine::EngineSettings;

/// The most cells that are ever taken apart, and the most that one object may have over all its phases.
pub(super) const MAX_CELLS: usize = 4_000_000;

/// What a listed cell takes in all the lists and tables that it passes through.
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

    /// For each of the two universes.
    pub fn for_universe(self, settings: EngineSettings) -> EngineSettings {
        settings.with_max_memory(self.limit / 4)
    }

    pub fn for_checkpoints(self) -> usize {
        self.limit / 8
    }

    /// The most cells that are listed at once. They take the remaining three eighths.
    pub fn max_cells(self) -> usize {
        (self.limit / 8 * 3 / BYTES_PER_CELL).min(MAX_CELLS)
    }
}
