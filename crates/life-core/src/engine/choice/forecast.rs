//! What it will cost to start an engine on a pattern. These are fixed estimates, which need be right only within a
//! factor of a few. All the chooser's other inputs are measured.

use super::Seconds;
use crate::engine::kernels::DenseKernel;
use crate::engine::tiles::Footprint;
use crate::pattern::{Pattern, Tile};

const TILE_IMPORT: Seconds = 40e-9;
const GLIDER_IMPORT: Seconds = 1e-6;
/// The time for the system to provide one byte of fresh memory.
const BYTE_MAPPED: Seconds = 0.3e-9;
/// The time to import one cell as a byte and compute its first generation, in which no cell sleeps.
const CELL_IMPORT: Seconds = 6e-9;
/// The time for HashLife to import one byte of a pattern's tree.
const BYTE_HASHED: Seconds = 2e-9;
/// The average time for one generation of one tile in the best case, when all but a few tiles sleep.
const QUICKEST_TILE_STEP: Seconds = 0.5e-9;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct DenseForecast {
    pub import: Seconds,
    /// The dense engine's speed in the best case, in generations a second.
    pub best_speed: f64,
    pub bytes: usize,
}

impl DenseForecast {
    /// Estimates the dense engine's costs for `pattern`. `None` if the pattern needs more than `max_bytes`. A careful
    /// estimate visits every tile, so only a rough one is made if the import will plainly take more than `max_time`.
    pub fn of(pattern: &Pattern, kernel: &DenseKernel, max_bytes: usize, max_time: Seconds) -> Option<Self> {
        let tiles = pattern.tree().tile_count() as f64;
        let (stepped, bytes, import) = match kernel {
            DenseKernel::Bits(_) if TILE_IMPORT * tiles > max_time => {
                (tiles, 2.0 * size_of::<Tile>() as f64 * tiles, TILE_IMPORT * tiles)
            }
            DenseKernel::Bits(kernel) => {
                let Footprint { tiles, in_flight, bytes, .. } = Footprint::of(pattern, kernel, None, max_bytes)?;
                let stepped = (tiles - in_flight) as f64;
                (stepped, bytes as f64, TILE_IMPORT * stepped + GLIDER_IMPORT * in_flight as f64)
            }
            DenseKernel::Cells(_) | DenseKernel::Range(_) | DenseKernel::Margolus(_) => {
                let cells = tiles * Tile::SIDE.pow(2) as f64;
                // A block of bytes holds four tiles, and is seldom full.
                (tiles, 2.0 * cells, CELL_IMPORT * cells)
            }
        };
        let best_speed = 1.0 / (QUICKEST_TILE_STEP * stepped.max(1.0));
        (bytes <= max_bytes as f64).then_some(Self {
            import: import + BYTE_MAPPED * bytes,
            best_speed,
            bytes: bytes as usize,
        })
    }
}

/// How long HashLife takes to import a pattern.
pub(in crate::engine) fn hashlife_import(pattern: &Pattern) -> Seconds {
    BYTE_HASHED * pattern.memory_bytes() as f64
}
