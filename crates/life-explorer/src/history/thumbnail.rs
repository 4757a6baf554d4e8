//! A small picture of a universe, for the autosave and the list of the history.

use std::sync::Arc;

use life_core::{Document, Pattern, Raster, Rule, Scale, Viewport};
use serde::{Deserialize, Serialize};

const SIDE: u32 = 40;

/// The thumbnail as RLE. If the pattern is wider or taller than `SIDE`, each cell stands for a square of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thumbnail(Arc<str>);

impl Thumbnail {
    /// `None` if there are no cells.
    pub(crate) fn of(cells: &Pattern, rule: &Rule) -> Option<Self> {
        let bounds = cells.bounds()?;
        let scale = Scale::fitting(bounds, SIDE, SIDE).min(Scale::pixels(1));
        let viewport = Viewport::centred_on(bounds, scale, [SIDE; 2]);
        let raster = Raster::new(&cells.without_marks(rule), &viewport);
        let columns = raster.size()[0] as i64;
        // If many squares hold cells, show only those of at least average density. Otherwise a soup would be one solid
        // block.
        let lit = raster.samples().iter().filter(|&&sample| sample > 0).map(|&sample| usize::from(sample));
        let is_crowded = scale.shrink_exponent() > 0 && lit.clone().count() > raster.samples().len() / 3;
        let least = if is_crowded { lit.clone().sum::<usize>().div_ceil(lit.count()) } else { 1 };
        let shown = (0..).zip(raster.samples()).filter(|&(_, &sample)| usize::from(sample) >= least);
        let small = Pattern::from_cells(shown.map(|(at, _)| (at % columns, at / columns)));
        let (text, _) = Document::new(small, Rule::life()).to_shared_text().ok()?;
        Some(Self(text.into()))
    }

    pub fn cells(&self) -> Pattern {
        self.0.parse::<Document>().map(|document| document.pattern).unwrap_or_default()
    }
}
