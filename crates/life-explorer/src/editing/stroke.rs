//! Drawing with the pencil or the line tool.

use std::collections::BTreeSet;

use life_core::{Pattern, Point, Tiling};

use super::edit::Edit;
use life_host::words::counted;

/// One drag of the pencil.
pub struct Stroke {
    pub before: Pattern,
    /// The state that the whole stroke draws. It is 0 if the stroke erases.
    state: u8,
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

    /// Starts a stroke that draws `state`, or that erases if the cell `at` has that state already. `None` if the cell
    /// is too far from (0, 0).
    pub fn begin(cells: &Pattern, at: &Point, state: u8, is_straight: bool) -> Option<Self> {
        let first = Self::in_range(at)?;
        Some(Self {
            before: cells.clone(),
            state: if cells.state_at(at) == state { 0 } else { state },
            is_straight,
            first,
            last: first,
            cells: [first].into(),
        })
    }

    pub fn extend(&mut self, to: &Point, tiling: Tiling) {
        const LONGEST: u64 = 100_000;
        let from = if self.is_straight { self.first } else { self.last };
        let Some(to) = Self::in_range(to).filter(|to| to.0.abs_diff(from.0).max(to.1.abs_diff(from.1)) <= LONGEST)
        else {
            return;
        };
        if self.is_straight {
            self.cells.clear();
        }
        // On a hexagonal grid, the cells to the north-east and south-west are not neighbours. So a line in those
        // directions steps along one axis at a time, to stay connected.
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let takes_single_steps = tiling == Tiling::Hexagonal && dx.signum() == -dy.signum();
        let steps = if takes_single_steps { dx.abs() + dy.abs() } else { dx.abs().max(dy.abs()) }.max(1);
        let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
        self.cells.extend((0..=steps).map(|step| {
            let x = along(dx, step);
            (from.0 + x, from.1 + if takes_single_steps { (step - x.abs()) * dy.signum() } else { along(dy, step) })
        }));
        self.last = to;
    }

    /// What the stroke changes in the cells that it began on.
    pub fn edit(&self) -> Edit {
        let path = Pattern::from_cells(self.cells.iter().copied());
        let count = |cells: &Pattern| counted(cells.population(), "cell");
        if self.state == 0 {
            let cells = path.intersection(&self.before);
            Edit::new(&format!("Erased {}", count(&cells)), cells, Pattern::empty())
        } else {
            let cells = path.difference(&self.before.intersection(&path).only_state(self.state));
            Edit::new(&format!("Drew {}", count(&cells)), Pattern::empty(), cells.in_state(self.state))
        }
    }
}
