//! Stamps.

use life_core::{Document, EngineError, Pattern, Point, Rule, Transform};

use super::{Edit, Loss, advance, back_in_place};

/// What a stamp does with the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StampMode {
    #[default]
    Or,
    Xor,
    Copy,
}

/// Cells that follow the pointer until they are stamped. Once they are nudged they stay, and move only by nudges.
pub struct Floating {
    /// Its pattern has (0, 0) under the pointer.
    document: Document,
    /// The phases before this one.
    earlier: Vec<Pattern>,
    /// Where it was at the first nudge, and how far it is from there.
    pinned: Option<(Point, Point)>,
    /// What was dropped to bring the cells under their present rule.
    loss: Loss,
}

impl Floating {
    /// `None` if there are no cells.
    pub fn new(document: Document) -> Option<Self> {
        let mut document = document.with_marks_as_states();
        document.rule = document.rule.without_grid();
        document.pattern = document.pattern.translated(&(&Point::default() - &document.pattern.bounds()?.centre()));
        Some(Self { document, earlier: Vec::new(), pinned: None, loss: Loss::default() })
    }

    /// The cells of a document under another rule than their own. `None` if none are left.
    pub fn under_rule(document: Document, rule: &Rule) -> Option<Self> {
        let mut document = document.with_marks_as_states();
        let loss = Loss::of_conversion(&document.pattern, &document.rule, rule);
        document.pattern = document.pattern.converted(&document.rule, &rule.without_grid());
        document.rule = rule.clone();
        Some(Self { loss, ..Self::new(document)? })
    }

    pub fn rule(&self) -> &Rule {
        &self.document.rule
    }

    /// By how many generations it has been advanced.
    pub fn phase(&self) -> usize {
        self.earlier.len()
    }

    /// How far it has been nudged, if at all.
    pub fn offset(&self) -> Option<&Point> {
        self.pinned.as_ref().map(|(_, offset)| offset)
    }

    pub fn nudge(&mut self, pointer: &Point, by: &Point) {
        let (_, offset) = self.pinned.get_or_insert_with(|| (pointer.clone(), Point::default()));
        *offset = &*offset + by;
    }

    pub fn follow_the_pointer(&mut self) {
        self.pinned = None;
    }

    pub fn transform(&mut self, transform: Transform) {
        let Some(offset) = self.document.pattern.bounds().map(|frame| back_in_place(frame, transform)) else { return };
        for cells in self.earlier.iter_mut().chain([&mut self.document.pattern]) {
            *cells = cells.transformed(transform).translated(&offset);
        }
    }

    pub fn advance(&mut self) -> Result<(), EngineError> {
        let before = self.document.pattern.clone();
        advance(&mut self.document)?;
        self.earlier.push(before);
        Ok(())
    }

    pub fn go_back(&mut self) {
        if let Some(before) = self.earlier.pop() {
            self.document.pattern = before;
            self.document.generation = &self.document.generation - 1;
        }
    }

    pub fn cells_at(&self, pointer: &Point) -> Pattern {
        let place = self.pinned.as_ref().map_or(pointer.clone(), |(start, offset)| start + offset);
        self.document.pattern.translated(&place)
    }

    /// `under` are the cells of the universe, which runs under `rule`.
    pub fn stamp(&self, under: &Pattern, rule: &Rule, pointer: &Point, mode: StampMode) -> Edit {
        let cells = self.cells_at(pointer).converted(self.rule(), &rule.without_grid());
        let title = self.document.name.as_ref().map_or("Pasted".into(), |name| format!("Stamped {name}"));
        let alive = cells.without_marks(rule);
        let alive_under = under.intersection(&cells).without_marks(rule);
        let edit = match mode {
            // A dead mark never covers a live cell.
            StampMode::Or => Edit::new(&title, Pattern::empty(), cells.difference(&alive_under.difference(&alive))),
            StampMode::Xor => Edit::new(&title, alive, cells.difference(&alive_under)),
            StampMode::Copy => Edit::new(&title, cells.bounds().map_or_else(Pattern::empty, Pattern::filled), cells),
        };
        let loss = Loss::of_conversion(&self.document.pattern, self.rule(), rule).plus(self.loss.clone());
        Edit { loss, ..edit }
    }
}
