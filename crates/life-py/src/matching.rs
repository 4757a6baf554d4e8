//! `Pattern.match` and `Pattern.replace`

use std::time::Duration;

use life_core::{Cancel, Document, Point, Rect, Transform};
use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::values::{exception, refusal};

type Cells = life_core::Pattern;

pub struct Wanted<'a> {
    pub pattern: &'a Pattern,
    pub halo: u8,
    pub turned: bool,
    pub phases: u32,
}

/// One phase and orientation of the wanted pattern and of its replacement, with the offsets at which it was found.
struct Variant {
    wanted: Cells,
    replacement: Cells,
    offsets: Cells,
}

impl Wanted<'_> {
    /// Searches `whole` for each phase and orientation. A shape that several of them share is searched for only once,
    /// as the first of them.
    fn variants(&self, whole: &Document, replacement: &Cells, cancel: &Cancel) -> PyResult<Vec<Variant>> {
        let rule = whole.rule.without_grid();
        let mut universes = [&self.pattern.document.pattern, replacement]
            .map(|cells| life_core::Universe::new(cells.clone(), rule.clone()));
        let (mut variants, origin) = (Vec::<Variant>::new(), Point::default());
        for phase in 0..u64::from(self.phases) {
            for universe in &mut universes {
                universe.advance_towards(&phase.into(), Duration::MAX, cancel).map_err(exception)?;
            }
            let mut pair = universes.each_mut().map(|universe| universe.pattern());
            for turn in (0..if self.turned { 8 } else { 1 }).take_while(|_| !cancel.is_cancelled()) {
                if variants.iter().all(|known| known.wanted.placed_at(&origin) != pair[0].placed_at(&origin)) {
                    let [wanted, replacement] = pair.clone();
                    let offsets = self.halo_of(&wanted).and_then(|halo| whole.pattern.matches(&wanted, &halo));
                    let offsets = offsets.ok_or_else(|| {
                        refusal("in each phase, the wanted pattern and its halo must have 1 to 100,000 cells")
                    })?;
                    variants.push(Variant { wanted, replacement, offsets });
                }
                pair = pair.map(|cells| {
                    cells.transformed(if turn == 3 { Transform::Transpose } else { Transform::RotateClockwise })
                });
            }
        }
        Ok(variants)
    }

    fn halo_of(&self, cells: &Cells) -> Option<Cells> {
        let reach = i64::from(self.halo);
        let square = Cells::filled(&Rect::spanning(&Point::new(-reach, -reach), &Point::new(reach, reach)));
        Some(copies(cells, &square)?.difference(cells))
    }

    pub fn copies_in(&self, whole: &Pattern, cancel: &Cancel) -> PyResult<Vec<Pattern>> {
        const MAX_COPIES: usize = 1_000_000;
        let mut found = Vec::new();
        for Variant { wanted, offsets, .. } in self.variants(&whole.document, &Cells::empty(), cancel)? {
            let offsets = offsets
                .cells(MAX_COPIES - found.len())
                .ok_or_else(|| refusal("there are over a million copies, or some beyond 2^63"))?;
            found.extend(offsets.into_iter().map(|(x, y, _)| with_cells(whole, wanted.translated(&Point::new(x, y)))));
        }
        Ok(found)
    }

    pub fn replaced_in(&self, whole: &Pattern, replacement: &Pattern, cancel: &Cancel) -> PyResult<Pattern> {
        let (mut kept, mut added) = (whole.document.pattern.clone(), Cells::empty());
        for Variant { wanted, replacement, offsets } in
            self.variants(&whole.document, &replacement.document.pattern, cancel)?
        {
            let both = copies(&wanted, &offsets).zip(copies(&replacement, &offsets));
            let (old, new) = both.ok_or_else(|| refusal("the replacement has more than 100,000 cells"))?;
            (kept, added) = (kept.difference(&old), added.union(&new));
        }
        Ok(with_cells(whole, kept.union(&added).fitted_to(&whole.document.rule)))
    }
}

/// The union of a copy of `cells` at each offset, or `None` if there are too many cells. It takes a set operation for
/// each cell, however many offsets there are.
fn copies(cells: &Cells, offsets: &Cells) -> Option<Cells> {
    const MAX_CELLS: usize = 100_000;
    let add = |all: Cells, (x, y, state)| all.union(&offsets.translated(&Point::new(x, y)).in_state(state));
    Some(cells.cells(MAX_CELLS)?.into_iter().fold(Cells::empty(), add))
}

fn with_cells(like: &Pattern, cells: Cells) -> Pattern {
    let mut document = Document::new(cells, like.document.rule.clone());
    document.generation = like.document.generation.clone();
    document.into()
}
