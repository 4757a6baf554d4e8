//! Conway's Game of Life and its relatives: fast engines with nothing to choose, pattern files, analysis and pictures.
//!
//! ```
//! use life_core::{Cancel, Document, EngineSettings, Format, Investigation};
//!
//! let mut document: Document = "b2o$2o$bo!".parse()?; // the R-pentomino, in any format
//! let analysis = Investigation::new(&document, EngineSettings::default()).conclude(&100_000.into(), &Cancel::new());
//! assert_eq!(analysis.settles_at, Some(1103.into()));
//!
//! let mut universe = document.universe();
//! universe.advance(1_000_000_000_000)?;
//! document.pattern = universe.pattern();
//! assert_eq!(document.pattern.population(), 116u32.into());
//! document.write(std::io::stdout(), Format::Rle)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | hold, combine and turn cells | [`Pattern`], [`Soup`], [`CatalogEntry`] |
//! | compute generations | [`Universe`], [`Rule`] |
//! | read and write files | [`Document`] |
//! | learn what a pattern becomes | [`Investigation`] |
//! | take a census of many soups | [`Search`] |
//! | find oscillators, spaceships and parents | [`Query`] |
//! | draw | [`Picture`] for files, [`Raster`] for a canvas of your own |
//!
//! With the feature `serde`, a [`Document`], its parts, [`Point`], [`Rect`] and [`Transform`] can be serialized.
//!
//! The library works on bytes and never prints. Generations, populations and coordinates do not wrap. Trees can be a
//! thousand levels deep, so give a thread that may meet such a pattern [`STACK_BYTES`] of stack.

mod analysis;
mod cancel;
mod catalog;
mod document;
mod engine;
mod find;
mod format;
mod generation;
mod isometry;
mod motion;
mod pattern;
mod render;
mod rule;
mod search;
#[cfg(feature = "serde")]
mod serialization;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod transfer;

pub use analysis::{Analysis, Investigation, Obstacle, Profile, Tally};
pub use cancel::Cancel;
pub use catalog::{CatalogEntry, Category};
pub use document::{Document, Marks};
pub use engine::{Engine, EngineError, EngineSettings, Universe};
pub use find::{Find, FindError, Findings, ParentQuery, PeriodicQuery, Query, Wanted};
pub use format::{Format, Loaded, ReadError, Warning, WriteError, read_text_file};
pub use generation::{Generation, GenerationError};
pub use motion::{Kind, Motion};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Pattern, Point, Rect, STACK_BYTES, Soup, SoupError, Symmetry, Transform};
pub use render::{Colour, Frame, Framing, Picture, PictureError, Raster, Scale, Theme, Trails, Viewport};
pub use rule::{Colouring, Grid, Marking, NamedRule, Rule, RuleError, RuleSource, Tiling};
pub use search::{Census, Search, SearchError, Sightings, SoupSeries, SoupSymmetry};
pub use text::{listed, printable};
