//! A selection that has been lifted off the universe. It passes over other cells without harming them, and is one edit
//! however often it was moved, turned or advanced.

use std::sync::{Arc, OnceLock};

use life_core::{Document, EngineError, Pattern, Point, Rect, Rule, Transform};
use serde::{Deserialize, Serialize};

use super::edit::{Edit, advance, back_in_place};
use super::loss::Loss;

/// One change to a lifted selection. The autosave stores these, so a variant may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Shift(Point),
    Transform(Transform),
    /// Advances the lifted cells by one generation.
    Advance,
}

/// Where a selection was lifted, and what has been done to it since. That is enough to lift it again after a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    pub from: Rect,
    pub moves: Vec<Move>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lifted {
    pub lift: Lift,
    /// The selection where it is now.
    pub frame: Rect,
    pub offset: Point,
    /// The universe as it was, and its rule.
    before: Pattern,
    rule: Rule,
    /// The lifted cells where they are now, on the infinite plane.
    document: Document,
    /// The cache of `result()`. It is computed on first use, so a quick series of moves computes only the last result.
    #[serde(skip)]
    result: Arc<OnceLock<Option<Pattern>>>,
}

impl Lifted {
    pub(crate) fn new(universe: &Document, selection: &Rect) -> Self {
        let mut document = Document::new(universe.pattern.cropped(selection), universe.rule.without_grid());
        document.generation = universe.generation.clone();
        Self {
            lift: Lift { from: selection.clone(), moves: Vec::new() },
            frame: selection.clone(),
            offset: Point::default(),
            before: universe.pattern.clone(),
            rule: universe.rule.clone(),
            document,
            result: Arc::default(),
        }
    }

    /// By how many generations the cells have been advanced.
    pub fn phase(&self) -> usize {
        self.lift.moves.iter().filter(|&done| *done == Move::Advance).count()
    }

    pub(crate) fn apply(&mut self, change: Move) -> Result<(), EngineError> {
        match &change {
            Move::Shift(by) => {
                self.document.pattern = self.document.pattern.translated(by);
                self.frame = self.frame.translated(by);
                self.offset = &self.offset + by;
            }
            Move::Transform(transform) => {
                let offset = back_in_place(&self.frame, *transform);
                self.document.pattern = self.document.pattern.transformed(*transform).translated(&offset);
                self.frame = transform.of_rect(&self.frame).translated(&offset);
            }
            Move::Advance => {
                advance(&mut self.document)?;
                // The frame grows with the cells, so that a spaceship is not cut.
                self.frame = self.frame.union(self.document.pattern.bounds().unwrap_or(&self.frame));
            }
        }
        match (self.lift.moves.last_mut(), change) {
            (Some(Move::Shift(total)), Move::Shift(by)) => *total = &*total + &by,
            (_, change) => self.lift.moves.push(change),
        }
        self.result = Arc::default();
        Ok(())
    }

    /// What would be lost by putting the cells down here.
    pub fn loss(&self) -> Loss {
        Loss::outside_grid_of(&self.document.pattern, &self.rule)
    }

    /// The universe with the cells put down here. `None` if that changes nothing.
    pub fn result(&self) -> Option<&Pattern> {
        let put_down =
            || Some(self.edit().applied_to(&self.before).fitted_to(&self.rule)).filter(|after| *after != self.before);
        self.result.get_or_init(put_down).as_ref()
    }

    pub(crate) fn edit(&self) -> Edit {
        let Document { pattern: cells, rule, .. } = &self.document;
        let title = match () {
            () if self.offset != Point::default() => "Moved",
            () if self.lift.moves.iter().any(|done| matches!(done, Move::Transform(_))) => "Turned",
            () => "Advanced inside",
        };
        // A marked dead cell of the selection never replaces a live cell.
        let hole = Pattern::filled(&self.lift.from);
        let covered = self.before.intersection(cells).difference(&hole).without_marks(rule);
        Edit::new(title, hole, cells.difference(&covered.difference(&cells.without_marks(rule))))
    }
}
