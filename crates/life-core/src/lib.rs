//! Conway's Game of Life and its relatives.

mod analysis;
mod cancel;
mod catalog;
mod engine;
mod format;
mod generation;
mod pattern;
mod render;
mod rule;
#[cfg(test)]
mod testing;
mod text;

pub use num_bigint::{BigInt, BigUint};

pub use analysis::{Analysis, Investigation, Kind, Motion, Tally};
pub use cancel::Cancel;
pub use catalog::{CatalogEntry, Category};
pub use engine::{Engine, EngineError, EngineSettings, Universe};
pub use format::{Document, Format, Loaded, ReadError, Warning, WriteError};
pub use generation::{Generation, GenerationError};
pub use pattern::{Pattern, Point, Rect, Soup, SoupError, Symmetry, Transform};
pub use render::{Colour, Framing, Picture, PictureError, Raster, Scale, Theme, Trails, Viewport};
pub use rule::{Grid, NamedRule, Rule, RuleError};
