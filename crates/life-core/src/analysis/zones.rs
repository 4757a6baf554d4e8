//! Explaining how a universe changes over one period by a few shifts (offsets), for the proof that it is a puffer.
//!
//! Compare a universe with itself a period later. A shift *covers* a place if the two agree there, moved by that shift,
//! as far around as light travels in a period. The next period then does the same at that place. A puffer's trail is
//! covered both by standing still and by the puffer's own shift, and a stream of gliders by its source's and its own.
//! Where only one shift covers, something begins or ends: that is the shift's *zone*.
//!
//! Each connected part of a zone moves by its shift for as long as nothing new comes near it. Trails and streams are
//! straight, and grow only at their ends, which are in zones. So whatever meets anything for the first time is part of a
//! zone, and it is enough to check the path of each such part against every place that has cells.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cell, Extent, Offset, REACH};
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

    /// Whether the two zones move apart, and the gap between them is already wider than the smaller zone. The gap is
    /// required so that nothing between them can pass a third zone.
    pub fn recedes_from(&self, other: &Self) -> bool {
        let room = self.extent.longest_side().min(other.extent.longest_side());
        let speeds = [self.shift.0 - other.shift.0, self.shift.1 - other.shift.1];
        (0..2).any(|axis| {
            (speeds[axis] > 0 && self.extent.low[axis] - other.extent.high[axis] > room)
                || (speeds[axis] < 0 && other.extent.low[axis] - self.extent.high[axis] > room)
        })
    }
}

/// Shifts that together cover everything.
pub(super) struct Cover {
    pub zones: Vec<Zone>,
    /// The connected parts of the zones.
    parts: Vec<Zone>,
    /// The places that have cells, by the shifts that cover them.
    occupied: FxHashMap<Vec<Offset>, Vec<Extent>>,
    period: i64,
}

impl Cover {
    /// Whether the cover stays valid for ever: all zones move apart, and no part of a zone will come near cells that do
    /// not move with it.
    pub fn lasts_for_ever(&self) -> bool {
        let zones = &self.zones;
        let stays_clear = |part: &Zone| {
            let mut others = self.occupied.iter().filter(|(shifts, _)| !shifts.contains(&part.shift));
            others.all(|(shifts, places)| places.iter().all(|&place| self.stay_apart(part, place, shifts)))
        };
        zones.iter().enumerate().all(|(at, zone)| zones[..at].iter().all(|other| zone.recedes_from(other)))
            && self.parts.iter().all(stays_clear)
    }

    /// Whether there is a trail or a stream that does not keep pace with `source`, and so is made by something else.
    pub fn has_stream_apart_from(&self, source: &Zone) -> bool {
        self.occupied.keys().any(|shifts| shifts.len() > 1 && !shifts.contains(&source.shift))
    }

    /// Whether `part` never reaches `place`. That holds if some line separates them, and none of `shifts` moves the
    /// place towards that line as seen from the part. If there is such a line, one runs along an axis or along one of
    /// those movements, so only these directions are tried.
    fn stay_apart(&self, part: &Zone, place: Extent, shifts: &[Offset]) -> bool {
        // Within a period, the cells on each side of the line can spread by one cell per generation.
        let margin = 2 * self.period + REACH;
        let movements = || shifts.iter().map(|&(dx, dy)| [dx - part.shift.0, dy - part.shift.1]);
        let across = movements().flat_map(|[dx, dy]| [[dy, -dx], [-dy, dx]]);
        across.chain([[1, 0], [-1, 0], [0, 1], [0, -1]]).any(|normal: [i64; 2]| {
            let gap = |axis: usize| match normal[axis] {
                0.. => place.low[axis] - part.extent.high[axis] - margin,
                _ => place.high[axis] - part.extent.low[axis] + margin,
            };
            let along =
                |[x, y]: [i64; 2]| i128::from(x) * i128::from(normal[0]) + i128::from(y) * i128::from(normal[1]);
            along([gap(0), gap(1)]) > 0 && movements().all(|movement| along(movement) >= 0)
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

    /// The places that have cells of a pattern, or are within `margin` places of one. `None` if the cells are too far out.
    fn places_near(&self, pattern: &Pattern, margin: i64) -> Option<Places> {
        let (left, top) = pattern.corner().to_i64()?;
        let tile = Tile::SIDE as i64;
        let around =
            |start: i64| start.div_euclid(self.side()) - margin..=(start + tile - 1).div_euclid(self.side()) + margin;
        let spans: FxHashSet<_> = (pattern.tiles()?.iter())
            .map(|((column, row), _)| (around(left + column * tile), around(top + row * tile)))
            .collect();
        Some(
            spans
                .into_iter()
                .flat_map(|(columns, rows)| columns.flat_map(move |x| rows.clone().map(move |y| (x, y))))
                .collect(),
        )
    }

    fn uncovered_by(&self, (dx, dy): Offset) -> Option<Places> {
        self.places_near(&self.after.symmetric_difference(&self.before.translated(&Point::new(dx, dy))), 1)
    }

    fn extent_of<'p>(&self, places: impl Iterator<Item = &'p Offset>) -> Option<Extent> {
        let Extent { low, high } = Extent::of(places.map(|&(x, y)| (x, y, 1)))?;
        Some(Extent { low: low.map(|at| at * self.side()), high: high.map(|at| (at + 1) * self.side() - 1) })
    }

    /// `None` if no shifts are found that cover everything.
    pub fn cover(&self) -> Option<Cover> {
        const MAX_SHIFTS: usize = 16;
        let mut shifts = vec![((0, 0), self.uncovered_by((0, 0))?)];
        let mut open = shifts[0].1.clone();
        while let Some(&first) = open.iter().min() {
            let mut found = false;
            for shift in self.shifts_in(self.extent_of(connected(&open, first).iter())?)? {
                if shifts.iter().all(|(known, _)| *known != shift) {
                    let uncovered = self.uncovered_by(shift)?;
                    // Even a wrong shift covers some empty places, so accept a shift only if it newly covers a place
                    // with cells.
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
        let covering = |place: &Offset| -> Vec<Offset> {
            shifts.iter().filter(|(_, uncovered)| !uncovered.contains(place)).map(|&(shift, _)| shift).collect()
        };
        let mut cover =
            Cover { zones: Vec::new(), parts: Vec::new(), occupied: FxHashMap::default(), period: self.period as i64 };
        let uncovered_by_any: Places = shifts.iter().flat_map(|(_, uncovered)| uncovered).copied().collect();
        for &(shift, _) in &shifts {
            let mut alone: Places =
                uncovered_by_any.iter().copied().filter(|place| covering(place) == [shift]).collect();
            cover.zones.extend(self.extent_of(alone.iter()).map(|extent| Zone { shift, extent }));
            while let Some(&first) = alone.iter().next() {
                let part = connected(&alone, first);
                cover.parts.push(Zone { shift, extent: self.extent_of(part.iter())? });
                part.iter().for_each(|place| _ = alone.remove(place));
            }
        }
        for place in self.places_near(self.after, 0)? {
            let (shifts, extent) = (covering(&place), self.extent_of([place].iter())?);
            // Near the end of a trail, it is a matter of chance which of the trail's shifts still cover a place. So
            // such a place gets only the shift of the zone at that end.
            let is_beside =
                |part: &&Zone| shifts.contains(&part.shift) && part.extent.distance_to(extent) <= 2 * self.side();
            let shifts = cover.parts.iter().find(is_beside).map_or(shifts.clone(), |part| vec![part.shift]);
            cover.occupied.entry(shifts).or_default().push(extent);
        }
        Some(cover)
    }

    fn has_cells(&self, place: Offset) -> bool {
        let extent = self.extent_of([place].iter());
        extent.is_some_and(|extent| !self.after.cropped(&Zone { shift: (0, 0), extent }.rect()).is_empty())
    }

    /// Candidate shifts for an area: how far its outermost cell in each of eight directions has moved in the period.
    /// `None` if the cells cannot be listed.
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
