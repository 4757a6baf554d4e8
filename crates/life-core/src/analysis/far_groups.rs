//! The census of a universe that repeats as a whole, but whose cells are too far apart for one list of coordinates.

use num_bigint::BigInt;

use super::cells::REACH;
use super::census::{self, Tally};
use super::encounter::FAR;
use super::orbit::MAX_PERIOD;
use super::partition::Partition;
use super::settle_check::{Effort, SettleCheck, listed};
use crate::cancel::Cancel;
use crate::generation::Generation;
use crate::pattern::{Pattern, Point, Rect};

/// Across a gap this wide, cells cannot affect each other within a period. So each side repeats alone if the whole does.
const GAP: i64 = 2 * MAX_PERIOD as i64 + REACH;

/// Splits the pattern in two at the first gap past the middle of its longer side. `None` if the pattern spans less than
/// `FAR` cells, and so needs no splitting.
fn halves(pattern: &Pattern) -> Option<[Pattern; 2]> {
    let bounds = pattern.bounds().filter(|bounds| bounds.width().max(bounds.height()) >= FAR.into())?;
    let is_wide = bounds.width() >= bounds.height();
    let along = |point: &Point| if is_wide { point.x.clone() } else { point.y.clone() };
    let up_to = |end: &BigInt| {
        let Point { x, y } = bounds.bottom_right().clone();
        let corner = if is_wide { Point::new(end.clone(), y) } else { Point::new(x, end.clone()) };
        pattern.cropped(&Rect::spanning(bounds.top_left(), &corner))
    };
    let mut cut = along(&bounds.centre());
    let mut near = up_to(&cut);
    loop {
        cut += GAP;
        let wider = up_to(&cut);
        if wider.population() == near.population() {
            return Some([pattern.difference(&near), near]);
        }
        near = wider;
    }
}

impl SettleCheck {
    /// Splits the pattern at wide gaps, and adds up the censuses of the groups. `None` if there are too many cells, or
    /// some group cannot be split into objects.
    pub(super) fn census_of_far_groups(
        &mut self,
        pattern: &Pattern,
        generation: &Generation,
        effort: Effort,
        cancel: &Cancel,
    ) -> Option<Vec<Tally>> {
        if !self.is_open || pattern.tree().population() > self.orbits.max_cells as u64 {
            return None;
        }
        let mut pending = Vec::from(halves(pattern)?);
        let mut tallies = Vec::new();
        while let Some(group) = pending.pop() {
            if cancel.is_cancelled() {
                return None;
            }
            if let Some(halves) = halves(&group) {
                pending.extend(halves);
                continue;
            }
            let cells = listed(&group.placed_at(&Point::default()), self.orbits.max_cells)?;
            let partition = Partition::new(&cells, generation.is_odd(), &mut self.orbits, effort.cell_steps);
            let bodies = partition.bodies(&mut self.orbits, effort.cell_steps, cancel)?;
            tallies.extend(census::take(&bodies, &self.rule, group.bounds()?.top_left(), generation, &mut self.orbits));
        }
        Some(census::merged(tallies))
    }
}
