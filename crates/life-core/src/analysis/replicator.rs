//! Recognising replicators: groups of cells that, left alone, turn into copies of themselves and nothing else.
//!
//! Where two copies meet they cancel, so any piece of a row of replicators is a replicator too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cell, Stepper, UnionFind, for_each_close_pair, moved};
use crate::rule::Rule;

/// Cells this close are in one group.
const GAP: i64 = 5;
/// A group is simulated for at most `MAX_GENERATIONS`, and only while it has at most `MAX_CELLS` cells.
const MAX_GENERATIONS: usize = 400;
const MAX_CELLS: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Future {
    Replicates,
    Repeats,
    Other,
}

/// Whether at least `least` of some cells belong to replicators. The cells are of an even generation, in reading order.
pub(crate) fn has_replicators(cells: &[Cell], rule: &Rule, least: usize) -> bool {
    /// Chaotic groups are slow to simulate, so the search ends after this many groups that neither replicate nor
    /// repeat.
    const MAX_FAILURES: usize = 8;

    let mut links = UnionFind::new(cells.len());
    for_each_close_pair(cells, GAP, |a, b| links.join(a, b));
    let (mut stepper, mut known) = (Stepper::new(rule), FxHashMap::default());
    let (mut found, mut failures) = (0, 0);
    for group in links.collect(cells.iter().copied()).iter().filter(|group| 2 * group.len() <= MAX_CELLS) {
        let shape: Vec<_> = moved(group, (-group[0].0, -group[0].1)).collect();
        match *known.entry(shape).or_insert_with_key(|shape| future_of(shape, &mut stepper)) {
            Future::Replicates => found += group.len(),
            Future::Repeats => {}
            Future::Other => failures += 1,
        }
        if found >= least || failures >= MAX_FAILURES {
            break;
        }
    }
    found >= least
}

/// Simulates `shape` alone, to see whether it replicates or repeats. Its first cell must be at (0, 0).
fn future_of(shape: &[Cell], stepper: &mut Stepper) -> Future {
    let mut cells = shape.to_vec();
    for _ in 0..MAX_GENERATIONS / 2 {
        for from_odd in [false, true] {
            cells = stepper.step(&cells, from_odd);
        }
        if cells.is_empty() || cells.len() > MAX_CELLS {
            break;
        }
        if cells.len().is_multiple_of(shape.len()) && consists_of_copies(&cells, shape) {
            return if cells.len() == shape.len() { Future::Repeats } else { Future::Replicates };
        }
    }
    Future::Other
}

/// Whether `cells` are exactly some moved copies of `shape`. In reading order, the first cell not yet matched must be
/// the first cell of a copy.
fn consists_of_copies(cells: &[Cell], shape: &[Cell]) -> bool {
    let mut left: FxHashSet<_> = cells.iter().copied().collect();
    cells.iter().all(|cell| !left.contains(cell) || moved(shape, (cell.0, cell.1)).all(|cell| left.remove(&cell)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::CatalogEntry;
    use crate::pattern::Pattern;

    #[test]
    fn only_what_becomes_copies_of_itself_is_a_replicator() {
        let half = [(2, 0), (3, 0), (4, 0), (1, 1), (4, 1), (4, 2)];
        let replicator = Pattern::from_cells(half.into_iter().flat_map(|(x, y)| [(x, y), (4 - x, 4 - y)]));
        let is_one = |pattern: &Pattern, rule: &str| {
            has_replicators(&pattern.cells(usize::MAX).unwrap(), &rule.parse().unwrap(), 1)
        };
        assert!(is_one(&replicator, "HighLife") && !is_one(&replicator, "Life"));
        for name in ["glider", "block", "R-pentomino", "Gosper glider gun"] {
            assert!(!is_one(&CatalogEntry::find(name).unwrap().document().pattern, "Life"), "{name}");
        }
    }
}
