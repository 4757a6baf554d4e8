//! Finding copies of one pattern in another.

use super::{Pattern, Point};

impl Pattern {
    /// Finds the copies of `wanted` in this pattern. The result has a live cell at each offset where the moved `wanted`
    /// matches this pattern in cells and states, and where this pattern has no cell at the moved places of `dead`.
    ///
    /// Each cell of `wanted` and `dead` costs one set operation. `None` if `wanted` is empty, or if either has more than
    /// 100,000 cells.
    pub fn matches(&self, wanted: &Self, dead: &Self) -> Option<Self> {
        const MAX_CELLS: usize = 100_000;
        let back = |x: i64, y: i64| &Point::default() - &Point::new(x, y);
        let (mut cells, dead) = (wanted.cells(MAX_CELLS)?, dead.cells(MAX_CELLS)?);
        cells.sort_by_key(|&(.., state)| state);
        let mut offsets: Option<Self> = None;
        for same_state in cells.chunk_by(|a, b| a.2 == b.2) {
            let candidates = self.only_state(same_state[0].2).in_state(1);
            for moved in same_state.iter().map(|&(x, y, _)| candidates.translated(&back(x, y))) {
                offsets = Some(offsets.map_or(moved.clone(), |offsets| offsets.intersection(&moved)));
            }
        }
        Some(dead.into_iter().fold(offsets?, |offsets, (x, y, _)| offsets.difference(&self.translated(&back(x, y)))))
    }
}
