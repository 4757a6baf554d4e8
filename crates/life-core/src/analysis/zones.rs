//! Covering a universe with a few shifts.
//!
//! Compare a universe with itself a period later. A shift *covers* a place if the two agree there, moved by that shift,
//! as far around as light travels in a period. The next period then does the same at that place. A puffer's trail is
//! covered both by standing still and by the puffer's own shift, and a stream of gliders by its source's and its own.
//! Where only one shift covers, something begins or ends: that is the shift's *zone*.

use rustc_hash::FxHashSet;

use super::cells::{Cell, Extent, Offset};
use crate::pattern::{Pattern, Point, Rect, Tile};

/// Places are the squares of a coarse grid.
type Places = FxHashSet<Offset>;

pub(super) struct Zone {
    pub shift: Offset,
    pub extent: Extent,
}

impl Zone {
    pub fn rect(&self) -> Rect {
        Rect::spanning(
            &Point::new(self.extent.low[0], self.extent.low[1]),
            &Point::new(self.extent.high[0], self.extent.high[1]),
        )
    }

    /// Whether the two move apart, and are so far apart already that nothing between them can pass a third.
    pub fn recedes_from(&self, other: &Self) -> bool {
        let room = self.extent.longest_side().min(other.extent.longest_side());
        let speeds = [self.shift.0 - other.shift.0, self.shift.1 - other.shift.1];
        (0..2).any(|axis| {
            (speeds[axis] > 0 && self.extent.low[axis] - other.extent.high[axis] > room)
                || (speeds[axis] < 0 && other.extent.low[axis] - self.extent.high[axis] > room)
        })
    }
}

pub(super) struct Comparison<'a> {
    pub before: &'a Pattern,
    pub after: &'a Pattern,
    pub period: usize,
    pub max_cells: usize,
}

impl Comparison<'_> {
    fn side(&self) -> i64 {
        self.period.max(Tile::SIDE) as i64
    }

    /// `None` if the cells are too far out.
    fn uncovered_by(&self, (dx, dy): Offset) -> Option<Places> {
        let difference = self.after.symmetric_difference(&self.before.translated(&Point::new(dx, dy)));
        let (left, top) = difference.corner().to_i64()?;
        let tile = Tile::SIDE as i64;
        let around = |start: i64| start.div_euclid(self.side()) - 1..=(start + tile - 1).div_euclid(self.side()) + 1;
        let spans: FxHashSet<_> = (difference.tiles()?.iter())
            .map(|((column, row), _)| (around(left + column * tile), around(top + row * tile)))
            .collect();
        Some(
            spans
                .into_iter()
                .flat_map(|(columns, rows)| columns.flat_map(move |x| rows.clone().map(move |y| (x, y))))
                .collect(),
        )
    }

    fn extent_of<'p>(&self, places: impl Iterator<Item = &'p Offset>) -> Option<Extent> {
        let Extent { low, high } = Extent::of(places.map(|&(x, y)| (x, y, 1)))?;
        Some(Extent { low: low.map(|at| at * self.side()), high: high.map(|at| (at + 1) * self.side() - 1) })
    }

    /// The zones of some shifts that together cover everything, if such are found.
    pub fn zones(&self) -> Option<Vec<Zone>> {
        const MAX_SHIFTS: usize = 16;
        let mut shifts = vec![((0, 0), self.uncovered_by((0, 0))?)];
        let mut open = shifts[0].1.clone();
        while let Some(&first) = open.iter().min() {
            let mut found = false;
            for shift in self.shifts_in(self.extent_of(connected(&open, first).iter())?)? {
                if shifts.iter().all(|(known, _)| *known != shift) {
                    let uncovered = self.uncovered_by(shift)?;
                    // A false shift covers some empty places too.
                    let covers_cells = |place: &Offset| !uncovered.contains(place) && self.has_cells(*place);
                    if open.iter().any(covers_cells) {
                        open.retain(|place| uncovered.contains(place));
                        shifts.push((shift, uncovered));
                        found = true;
                    }
                }
            }

            if !found || shifts.len() > MAX_SHIFTS {
                return None;
            }
        }
        let zone = |(shift, _): &(Offset, Places)| {
            let mut others = shifts.iter().filter(|(other, _)| other != shift).map(|(_, uncovered)| uncovered);
            let first = others.next()?;
            let alone = first.iter().filter(|place| others.clone().all(|uncovered| uncovered.contains(place)));
            Some(Zone { shift: *shift, extent: self.extent_of(alone)? })
        };
        Some(shifts.iter().filter_map(zone).collect())
    }

    fn has_cells(&self, place: Offset) -> bool {
        let extent = self.extent_of([place].iter());
        extent.is_some_and(|extent| !self.after.cropped(&Zone { shift: (0, 0), extent }.rect()).is_empty())
    }

    /// How far the outermost cells of an area have moved, in each of eight directions.
    fn shifts_in(&self, extent: Extent) -> Option<Vec<Offset>> {
        let rect = Zone { shift: (0, 0), extent }.rect();
        let before = self.before.cropped(&rect).cells(self.max_cells)?;
        let after = self.after.cropped(&rect).cells(self.max_cells)?;
        let shift = |(right, down): Offset| {
            let outermost = |cells: &[Cell]| cells.iter().map(|&(x, y, _)| (right * x + down * y, x, y)).max();
            outermost(&before).zip(outermost(&after)).map(|(from, to)| (to.1 - from.1, to.2 - from.2))
        };
        let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let mut shifts: Vec<Offset> = directions.into_iter().filter_map(shift).collect();
        shifts.retain(|(dx, dy)| dx.abs().max(dy.abs()) <= self.period as i64);
        shifts.sort_unstable();
        shifts.dedup();
        Some(shifts)
    }
}

fn connected(places: &Places, first: Offset) -> Places {
    let mut reached = Places::from_iter([first]);
    let mut pending = vec![first];
    while let Some((x, y)) = pending.pop() {
        let around = (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1));
        pending.extend(around.filter(|place| places.contains(place) && reached.insert(*place)));
    }
    reached
}
