//! Edits, and the gestures that lead to them.

use std::collections::BTreeSet;

use life_core::{Document, EngineError, Pattern, Point, Rect, Soup, SoupError, Transform, Universe};

use crate::words::counted;

/// A change to the cells: first some places are cleared, and then some cells are put down.
#[derive(Clone, Debug)]
pub struct Edit {
    pub title: String,
    pub erased: Pattern,
    pub added: Pattern,
}

impl Edit {
    fn new(title: &str, erased: Pattern, added: Pattern) -> Self {
        Self { title: title.into(), erased, added }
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

    /// The edit, and where the selection is afterwards.
    pub fn shift(cells: &Pattern, selection: &Rect, offset: &Point) -> (Self, Rect) {
        (
            Self::new("Moved", Pattern::filled(selection), cells.cropped(selection).translated(offset)),
            selection.translated(offset),
        )
    }

    pub fn transform(cells: &Pattern, selection: &Rect, transform: Transform) -> (Self, Rect) {
        let (added, frame) = transformed_in_place(&cells.cropped(selection), selection, transform);
        let is_flip = matches!(transform, Transform::FlipLeftRight | Transform::FlipTopBottom);
        (Self::new(if is_flip { "Flipped" } else { "Rotated" }, Pattern::filled(selection), added), frame)
    }

    pub fn random_fill(selection: &Rect, density: f64, seed: u64) -> Result<Self, SoupError> {
        let [width, height] =
            [selection.width(), selection.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let soup = Soup::new(width, height, density, seed)?.pattern(&life_core::Rule::life());
        Ok(Self::new("Filled at random", Pattern::filled(selection), soup.translated(&selection.centre())))
    }
}

/// Turns or mirrors cells with their frame about the frame's centre cell, so that four quarter turns change nothing.
fn transformed_in_place(cells: &Pattern, frame: &Rect, transform: Transform) -> (Pattern, Rect) {
    let image = transform.of_rect(frame);
    let offset = &frame.centre() - &image.centre();
    (cells.transformed(transform).translated(&offset), image.translated(&offset))
}

/// One drag of the pencil.
pub struct Stroke {
    pub before: Pattern,
    /// The state that the first cell took.
    paints_alive: bool,
    is_straight: bool,
    first: (i64, i64),
    last: (i64, i64),
    cells: BTreeSet<(i64, i64)>,
}

impl Stroke {
    /// Single cells can be edited this far from (0, 0).
    const RANGE: u64 = 1 << 62;

    fn in_range(cell: &Point) -> Option<(i64, i64)> {
        cell.to_i64().filter(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) <= Self::RANGE)
    }

    /// Toggles a cell; `None` if it is too far out.
    pub fn begin(cells: &Pattern, at: &Point, is_straight: bool) -> Option<Self> {
        let first = Self::in_range(at)?;
        Some(Self {
            before: cells.clone(),
            paints_alive: cells.state_at(at) == 0,
            is_straight,
            first,
            last: first,
            cells: [first].into(),
        })
    }

    pub fn extend(&mut self, to: &Point) {
        const LONGEST: u64 = 100_000;
        let from = if self.is_straight { self.first } else { self.last };
        let Some(to) = Self::in_range(to).filter(|to| to.0.abs_diff(from.0).max(to.1.abs_diff(from.1)) <= LONGEST)
        else {
            return;
        };
        if self.is_straight {
            self.cells.clear();
        }
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        let along = |from: i64, to: i64, step: i64| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
        self.cells.extend((0..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))));
        self.last = to;
    }

    /// What the stroke changes in the cells that it began on.
    pub fn edit(&self) -> Edit {
        let path = Pattern::from_cells(self.cells.iter().copied());
        let cells = if self.paints_alive { path.difference(&self.before) } else { path.intersection(&self.before) };
        let count = counted(usize::try_from(cells.population()).unwrap_or(usize::MAX), "cell");
        match self.paints_alive {
            true => Edit::new(&format!("Drew {count}"), Pattern::empty(), cells),
            false => Edit::new(&format!("Erased {count}"), cells, Pattern::empty()),
        }
    }
}

/// What a stamp does with the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StampMode {
    #[default]
    Or,
    Xor,
    Copy,
}

/// Cells that follow the pointer until they are stamped.
pub struct Floating {
    /// Its pattern has (0, 0) under the pointer.
    document: Document,
}

impl Floating {
    /// `None` if there are no cells.
    pub fn new(mut document: Document) -> Option<Self> {
        document.pattern = document.pattern.translated(&(&Point::default() - &document.pattern.bounds()?.centre()));
        Some(Self { document })
    }

    pub fn transform(&mut self, transform: Transform) {
        let cells = &mut self.document.pattern;
        if let Some(frame) = cells.bounds().cloned() {
            *cells = transformed_in_place(cells, &frame, transform).0;
        }
    }

    pub fn advance(&mut self) -> Result<(), EngineError> {
        let Document { pattern, rule, generation, .. } = &mut self.document;
        let mut universe = Universe::new(pattern.clone(), rule.without_grid()).starting_at(generation.clone());
        universe.advance(1)?;
        *pattern = universe.pattern();
        *generation = universe.generation().clone();
        Ok(())
    }

    pub fn cells_at(&self, pointer: &Point) -> Pattern {
        self.document.pattern.translated(pointer)
    }

    pub fn stamp(&self, under: &Pattern, pointer: &Point, mode: StampMode) -> Edit {
        let cells = self.cells_at(pointer);
        let title = self.document.name.as_ref().map_or("Pasted".into(), |name| format!("Stamped {name}"));
        match mode {
            StampMode::Or => Edit::new(&title, Pattern::empty(), cells),
            StampMode::Xor => Edit::new(&title, cells.clone(), cells.difference(under)),
            StampMode::Copy => Edit::new(&title, cells.bounds().map_or_else(Pattern::empty, Pattern::filled), cells),
        }
    }
}
