//! Stamps: cells that follow the pointer until the user places them.

use life_core::{Document, EngineError, Pattern, Point, Rule, Transform};
use serde::{Deserialize, Serialize};

use super::edit::{Edit, advance, back_in_place};
use super::loss::Loss;

/// What a stamp does with the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StampMode {
    #[default]
    Or,
    Xor,
    Copy,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StampMove {
    /// Moves the stamp by `by` cells. The first nudge detaches the stamp from the pointer, at the cell `pointer`.
    Nudge {
        pointer: Point,
        by: Point,
    },
    Transform(Transform),
    Advance,
    /// Takes the last `Advance` back.
    Back,
}

/// Cells that follow the pointer until they are stamped. Once they are nudged they stay, and move only by nudges.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floating {
    /// The pattern has (0, 0) under the pointer, and the rule has no grid.
    document: Document,
    /// The cells as they were picked up.
    original: Pattern,
    /// The rule that the cells were made for, with its grid.
    own_rule: Rule,
    /// Whether stamping switches the universe to `own_rule`.
    pub brings_its_rule: bool,
    /// The stamp's earlier generations, which `StampMove::Back` returns to.
    earlier: Vec<Pattern>,
    /// Where the stamp was at the first nudge, and its offset from there. `None` while it follows the pointer.
    pinned: Option<(Point, Point)>,
    /// What was dropped to bring the cells under their present rule.
    loss: Loss,
}

impl Floating {
    /// `None` if there are no cells.
    pub fn new(document: Document) -> Option<Self> {
        let mut document = document.with_marks_as_states();
        let own_rule = document.rule.clone();
        document.rule = own_rule.without_grid();
        document.pattern = document.pattern.translated(&(&Point::default() - &document.pattern.bounds()?.centre()));
        Some(Self {
            original: document.pattern.clone(),
            document,
            own_rule,
            brings_its_rule: false,
            earlier: Vec::new(),
            pinned: None,
            loss: Loss::default(),
        })
    }

    /// Converts the stamp to another rule. `None` if no cells are left.
    pub fn under_rule(self, rule: &Rule) -> Option<Self> {
        let Self { mut document, loss, .. } = self;
        let loss = loss.plus(Loss::of_conversion(&document.pattern, &document.rule, rule));
        document.pattern = document.pattern.converted(&document.rule, &rule.without_grid());
        document.rule = rule.clone();
        Some(Self { loss, ..Self::new(document)? })
    }

    /// Whether both stamps had the same cells and rule when they were picked up.
    pub fn is_like(&self, other: &Self) -> bool {
        self.own_rule == other.own_rule && self.original == other.original
    }

    /// This stamp with the orientation and phase of `other`, which must be [like](Self::is_like) it.
    pub fn turned_like(self, other: &Self) -> Self {
        Self { document: other.document.clone(), earlier: other.earlier.clone(), ..self }
    }

    pub fn rule(&self) -> &Rule {
        &self.own_rule
    }

    /// Whether `rule` is the stamp's own rule, apart from grids and marks.
    pub fn suits(&self, rule: &Rule) -> bool {
        self.document.rule.without_marking() == rule.without_grid().without_marking()
    }

    /// The rule that a universe has after this stamp. Marks are turned on if the stamp has any.
    pub fn rule_after(&self, before: &Rule) -> Rule {
        if self.brings_its_rule {
            return self.own_rule.clone();
        }
        let Document { pattern, rule, .. } = &self.document;
        let needed =
            rule.marking().filter(|marking| marking.states() > before.states() && *pattern != pattern.in_state(1));
        needed.and_then(|marking| before.with_marking(marking)).unwrap_or_else(|| before.clone())
    }

    /// By how many generations the stamp has been advanced.
    pub fn phase(&self) -> usize {
        self.earlier.len()
    }

    /// How far the stamp has been nudged, if at all.
    pub fn offset(&self) -> Option<&Point> {
        self.pinned.as_ref().map(|(_, offset)| offset)
    }

    pub(crate) fn follow_the_pointer(&mut self) {
        self.pinned = None;
    }

    pub(crate) fn apply(&mut self, change: StampMove) -> Result<(), EngineError> {
        match change {
            StampMove::Nudge { pointer, by } => {
                let (_, offset) = self.pinned.get_or_insert((pointer, Point::default()));
                *offset = &*offset + &by;
            }
            StampMove::Transform(transform) => {
                let offset =
                    self.document.pattern.bounds().map(|frame| back_in_place(frame, transform)).unwrap_or_default();
                for cells in self.earlier.iter_mut().chain([&mut self.document.pattern]) {
                    *cells = cells.transformed(transform).translated(&offset);
                }
            }
            StampMove::Advance => {
                let before = self.document.pattern.clone();
                advance(&mut self.document)?;
                self.earlier.push(before);
            }
            StampMove::Back => {
                if let Some(before) = self.earlier.pop() {
                    self.document.pattern = before;
                    self.document.generation = &self.document.generation - 1;
                }
            }
        }
        Ok(())
    }

    pub fn cells_at(&self, pointer: &Point) -> Pattern {
        let place = self.pinned.as_ref().map_or(pointer.clone(), |(start, offset)| start + offset);
        self.document.pattern.translated(&place)
    }

    /// The edit that places the stamp. `under` and `rule` are the universe's cells and rule.
    pub(crate) fn stamp(&self, under: &Pattern, rule: &Rule, pointer: &Point, mode: StampMode) -> Edit {
        let cells = self.cells_at(pointer).converted(&self.document.rule, &rule.without_grid());
        let title = self.document.name.as_ref().map_or("Pasted".into(), |name| format!("Stamped {name}"));
        let alive = cells.without_marks(rule);
        let alive_under = under.intersection(&cells).without_marks(rule);
        let edit = match mode {
            // A marked dead cell of the stamp never replaces a live cell.
            StampMode::Or => Edit::new(&title, Pattern::empty(), cells.difference(&alive_under.difference(&alive))),
            StampMode::Xor => Edit::new(&title, alive, cells.difference(&alive_under)),
            StampMode::Copy => Edit::new(&title, cells.bounds().map_or_else(Pattern::empty, Pattern::filled), cells),
        };
        let loss = Loss::of_conversion(&self.document.pattern, &self.document.rule, rule).plus(self.loss.clone());
        Edit { loss, ..edit }
    }
}
