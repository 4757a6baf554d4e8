//! One change to the cells.

use anyhow::Result;
use life_core::{Document, EngineError, Pattern, Point, Rect, Rule, Soup, Transform};
use life_host::recipe;
use serde::{Deserialize, Serialize};

use super::loss::Loss;

/// A change to the cells: first some places are cleared, and then some cells are put down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    pub title: String,
    pub erased: Pattern,
    pub added: Pattern,
    /// What was dropped in making `added`.
    pub loss: Loss,
}

impl Edit {
    pub fn new(title: &str, erased: Pattern, added: Pattern) -> Self {
        Self { title: title.into(), erased, added, loss: Loss::default() }
    }

    pub(crate) fn nothing(title: &str) -> Self {
        Self::new(title, Pattern::empty(), Pattern::empty())
    }

    pub fn applied_to(&self, cells: &Pattern) -> Pattern {
        cells.difference(&self.erased).union(&self.added)
    }

    /// Both edits as one, with the title of the second.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            erased: self.erased.union(&next.erased),
            added: next.applied_to(&self.added),
            loss: self.loss.plus(next.loss),
            title: next.title,
        }
    }

    /// The edit that goes with a change of rule. If a new grid would cut cells off, the pattern is moved to the grid's
    /// centre, provided that fewer cells are lost there.
    pub fn for_rule_change(title: &str, cells: &Pattern, from: &Rule, to: &Rule) -> Self {
        let mut edit = Self::nothing(title);
        if from == to {
            return edit;
        }
        let converted = cells.converted(from, &to.without_grid());
        edit.loss = Loss::outside_grid_of(&converted, to);
        if let (Some(grid), Some(bounds)) = (to.grid().filter(|&grid| from.grid() != Some(grid)), converted.bounds()) {
            // A grid's top-left cell is half its size from (0, 0). Along an unbounded side nothing moves.
            let offset = Point {
                x: grid.width().map(|_| -(bounds.width() / 2u8) - &bounds.top_left().x).unwrap_or_default(),
                y: grid.height().map(|_| -(bounds.height() / 2u8) - &bounds.top_left().y).unwrap_or_default(),
            };
            let centred = converted.translated(&offset);
            let loss = Loss::outside_grid_of(&centred, to);
            if loss.outside_grid < edit.loss.outside_grid {
                edit = Self { erased: Pattern::filled(bounds), added: centred.fitted_to(to), loss, ..edit };
            }
        }
        edit.loss = edit.loss.plus(Loss::of_conversion(cells, from, to));
        edit.loss.grid = from.grid().filter(|_| to.grid().is_none()).map(ToString::to_string);
        edit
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

    pub fn random_fill(selection: &Rect, density: f64, seed: u64) -> Result<Self> {
        /// The area is limited to a square of this side, because a fill cannot be cancelled and the autosave must write
        /// every cell of it.
        const LARGEST_SQUARE: u32 = if cfg!(target_family = "wasm") { 2048 } else { 10_000 };

        recipe::check_area(&selection.width(), &selection.height(), LARGEST_SQUARE)?;
        let [width, height] =
            [selection.width(), selection.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let soup = Soup::new(width, height, density, seed)?.pattern(&Rule::life());
        Ok(Self::new("Filled at random", Pattern::filled(selection), soup.translated(&selection.centre())))
    }
}

/// Advances a document by one generation.
pub(super) fn advance(document: &mut Document) -> Result<(), EngineError> {
    let mut universe = document.universe();
    universe.advance(1)?;
    document.pattern = universe.pattern();
    document.generation = universe.generation().clone();
    Ok(())
}

/// The offset that moves a transformed rectangle's centre cell back to where it was. With this offset, four quarter
/// turns change nothing.
pub(super) fn back_in_place(frame: &Rect, transform: Transform) -> Point {
    &frame.centre() - &transform.of_rect(frame).centre()
}
