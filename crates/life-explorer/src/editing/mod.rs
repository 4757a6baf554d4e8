//! Edits, and the gestures that lead to them.

mod floating;
mod lifted;
mod stroke;

use life_core::{Document, EngineError, Pattern, Point, Rect, Soup, SoupError, Transform};

pub use self::floating::{Floating, StampMode};
pub use self::lifted::Lifted;
pub use self::stroke::Stroke;

/// A change to the cells: first some places are cleared, and then some cells are put down.
#[derive(Clone, Debug)]
pub struct Edit {
    pub title: String,
    pub erased: Pattern,
    pub added: Pattern,
}

impl Edit {
    pub(crate) fn new(title: &str, erased: Pattern, added: Pattern) -> Self {
        Self { title: title.into(), erased, added }
    }

    pub(crate) fn nothing(title: &str) -> Self {
        Self::new(title, Pattern::empty(), Pattern::empty())
    }

    pub fn applied_to(&self, cells: &Pattern) -> Pattern {
        cells.difference(&self.erased).union(&self.added)
    }

    pub fn clear(title: &str, selection: &Rect) -> Self {
        Self::new(title, Pattern::filled(selection), Pattern::empty())
    }

    pub fn crop(cells: &Pattern, selection: &Rect) -> Self {
        let everything = cells.bounds().map_or_else(Pattern::empty, Pattern::filled);
        Self::new("Cropped", everything.difference(&Pattern::filled(selection)), Pattern::empty())
    }

    /// Advances the cells outside a selection by a generation, as if those inside were not there.
    pub fn advance_outside(document: &Document, selection: &Rect) -> Result<Self, EngineError> {
        let inside = Pattern::filled(selection);
        let mut outside = document.clone();
        outside.pattern = document.pattern.difference(&inside);
        let before = outside.pattern.clone();
        advance(&mut outside)?;
        Ok(Self::new("Advanced outside", before, outside.pattern.difference(&inside)))
    }

    pub fn random_fill(selection: &Rect, density: f64, seed: u64) -> Result<Self, SoupError> {
        let [width, height] =
            [selection.width(), selection.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let soup = Soup::new(width, height, density, seed)?.pattern(&life_core::Rule::life());
        Ok(Self::new("Filled at random", Pattern::filled(selection), soup.translated(&selection.centre())))
    }
}

/// By one generation.
fn advance(document: &mut Document) -> Result<(), EngineError> {
    let mut universe = document.universe();
    universe.advance(1)?;
    document.pattern = universe.pattern();
    document.generation = universe.generation().clone();
    Ok(())
}

/// How far a frame must move after a transform to have its centre cell where it was. So four quarter turns change nothing.
fn back_in_place(frame: &Rect, transform: Transform) -> Point {
    &frame.centre() - &transform.of_rect(frame).centre()
}
