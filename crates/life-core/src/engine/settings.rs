//! What a user may decide about the engines.

use std::fmt;
use std::num::NonZeroUsize;

use super::kernel::InstructionSet;

/// One of the two ways of computing generations. They always give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// The dense engine of the rule's family: steps every cell that could change. Best for chaos.
    Tiles,
    /// Remembers the future of every square it has seen. Best for order, and for huge numbers of generations.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        })
    }
}

/// How a [`Universe`](super::Universe) computes. No setting changes the cells that come out.
///
/// By default the engine is chosen automatically, every core is used, and the memory limit is 2 GiB.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EngineSettings {
    pub(super) engine: Option<Engine>,
    pub(super) threads: usize,
    pub(super) max_bytes: usize,
    #[cfg_attr(feature = "serde", serde(skip, default = "InstructionSet::new"))]
    pub(crate) instructions: InstructionSet,
}

impl EngineSettings {
    const MAX_THREADS: usize = 256;

    /// Forces an engine, or with `None` lets the universe choose. Bounded grids, Larger than Life and Margolus rules
    /// always run on the dense engine.
    pub fn with_engine(self, engine: Option<Engine>) -> Self {
        Self { engine, ..self }
    }

    /// Sets the number of threads, from 1 to 256. With 1, no thread is started.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Sets how many bytes the engines may take together.
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self { max_bytes: bytes, ..self }
    }

    /// How many threads may be used.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// How many bytes the engines may take together.
    pub fn max_memory(&self) -> usize {
        self.max_bytes
    }
}

impl PartialEq for EngineSettings {
    fn eq(&self, other: &Self) -> bool {
        (self.engine, self.threads, self.max_bytes) == (other.engine, other.threads, other.max_bytes)
    }
}

impl Default for EngineSettings {
    fn default() -> Self {
        // The count is cached, because counting the cores reads several files.
        static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let threads = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        Self { engine: None, threads, max_bytes: 2 << 30, instructions: InstructionSet::new() }
    }
}
