//! A selection that has been lifted off the universe. It passes over other cells without harming them, and is one edit
//! however often it was moved, turned or advanced.

use life_core::{Document, EngineError, Pattern, Point, Rect, Rule, Transform};

use super::{Edit, Loss, advance, back_in_place};

pub struct Lifted {
    /// The universe as it was.
    before: Pattern,
    from: Rect,
    /// The lifted cells where they are now, on the open plane.
    document: Document,
    frame: Rect,
    offset: Point,
    phase: usize,
    is_turned: bool,
}

impl Lifted {
    pub fn new(universe: &Document, selection: &Rect) -> Self {
        let mut document = Document::new(universe.pattern.cropped(selection), universe.rule.without_grid());
        document.generation = universe.generation.clone();
        Self {
            before: universe.pattern.clone(),
            from: selection.clone(),
            document,
            frame: selection.clone(),
            offset: Point::default(),
            phase: 0,
            is_turned: false,
        }
    }

    /// Where it was lifted from.
    pub fn from(&self) -> &Rect {
        &self.from
    }

    pub fn frame(&self) -> &Rect {
        &self.frame
    }

    pub fn offset(&self) -> &Point {
        &self.offset
    }

    /// By how many generations it has been advanced.
    pub fn phase(&self) -> usize {
        self.phase
    }

    pub fn shift(&mut self, by: &Point) {
        self.document.pattern = self.document.pattern.translated(by);
        self.frame = self.frame.translated(by);
        self.offset = &self.offset + by;
    }

    pub fn transform(&mut self, transform: Transform) {
        let offset = back_in_place(&self.frame, transform);
        self.document.pattern = self.document.pattern.transformed(transform).translated(&offset);
        self.frame = transform.of_rect(&self.frame).translated(&offset);
        self.is_turned = true;
    }

    /// The frame grows with the cells, so that a spaceship is not cut.
    pub fn advance(&mut self) -> Result<(), EngineError> {
        advance(&mut self.document)?;
        if let Some(bounds) = self.document.pattern.bounds() {
            self.frame = self.frame.union(bounds);
        }
        self.phase += 1;
        Ok(())
    }

    /// What putting the cells down here would drop, in a universe under `rule`.
    pub fn loss(&self, rule: &Rule) -> Loss {
        Loss::outside_grid_of(&self.document.pattern, rule)
    }

    /// The universe with the cells dropped here.
    pub fn result(&self) -> Pattern {
        self.edit().map_or_else(|| self.before.clone(), |edit| edit.applied_to(&self.before))
    }

    /// `None` if dropping it changes nothing.
    pub fn edit(&self) -> Option<Edit> {
        let Document { pattern: cells, rule, .. } = &self.document;
        if *cells == self.before.cropped(&self.from) {
            return None;
        }
        let title = match (self.offset != Point::default(), self.is_turned) {
            (true, _) => "Moved",
            (_, true) => "Turned",
            _ => "Advanced inside",
        };
        // A dead mark never covers a live cell.
        let hole = Pattern::filled(&self.from);
        let covered = self.before.intersection(cells).difference(&hole).without_marks(rule);
        Some(Edit::new(title, hole, cells.difference(&covered.difference(&cells.without_marks(rule)))))
    }
}
