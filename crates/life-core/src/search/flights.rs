//! Spaceships that have been taken out of the dish, and are moved by formula. Each is called a *flight*.
//!
//! A ship with nothing near it is taken out, since its future is known. The dish advances in rounds of `ROUND`
//! generations, and the ship is put back, just where it would be, in the round before anything could touch it. So no
//! collision is missed, and the dish need not be stepped once only ash is left.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::shapes::{Objects, Shapes, trim};
use crate::analysis::{Body, Time};
use crate::engine::dish::{Column, Dish, Overflow, ROUND, SIDE, rows_in, rows_of};

/// How many cells must separate a ship from other cells: one for each generation of a round, and two more so that they
/// have no neighbour in common.
const CLEARANCE: f64 = ROUND as f64 + 2.0;

/// A group of cells is tested for being a ship only if it has `GAP` empty blocks around it, and spans at most
/// `MAX_SPAN` blocks.
const GAP: usize = 2;
const MAX_SPAN: usize = 8;

/// A group of at most this many cells is tested the first time that it is seen, since there are few such shapes. A
/// larger group is tested only when its shape recurs.
const TINY: u32 = 5;

pub(super) struct Flight {
    pub objects: Objects,
    body: Body,
    /// The generation that is the body's time 0.
    since: Time,
    /// The first generation at which this ship may come near another flight, or `Time::MAX` if it never does.
    meets_at: Time,
    /// Before this generation no cells of the dish can come near the ship, unless another flight is put back.
    safe_until: Time,
}

impl Flight {
    /// Along an axis, the blocks that must be empty in the round from `now` on.
    fn path(&self, axis: usize, now: Time) -> Range<i64> {
        let [low, high] = self.body.hull(axis);
        let velocity = self.body.orbit.velocity[axis];
        let (start, lap) = (velocity * (now - self.since) as f64, velocity * ROUND as f64);
        // A cast rounds towards zero, so make the value positive first in order to round down.
        let block = |place: f64| ((place + 1e6) as i64 - 1_000_000) >> 3;
        block(low + start + lap.min(0.0) - CLEARANCE)..block(high + start + lap.max(0.0) + CLEARANCE + 1.0) + 1
    }

    fn is_near_cells(&mut self, dish: &Dish, now: Time) -> bool {
        if now < self.safe_until {
            return false;
        }
        let (columns, rows) = (self.path(0, now), self.path(1, now));
        let gap =
            |path: &Range<i64>, used: &Range<usize>| (path.start - used.end as i64).max(used.start as i64 - path.end);
        let gap = gap(&columns, &dish.columns).max(gap(&rows, &used_rows(dish)));
        if gap > 0 {
            // Neither the ship nor the cells move more than a block in a round, so the gap closes by at most two blocks
            // a round.
            self.safe_until = now + gap / 2 * ROUND as Time;
            return false;
        }
        let inside =
            |path: Range<i64>| path.start.clamp(0, SIDE as i64) as usize..path.end.clamp(0, SIDE as i64) as usize;
        dish.occupied[inside(columns)].iter().fold(0, |any, column| any | column) & rows_in(inside(rows)) != 0
    }

    /// Whether the ship has escaped: it is moving away beyond all blocks that the dish has used, and will meet no other
    /// flight.
    fn is_gone(&self, dish: &Dish, now: Time) -> bool {
        let is_past = |axis: usize, used: &Range<usize>| {
            let (path, velocity) = (self.path(axis, now), self.body.orbit.velocity[axis]);
            (velocity > 0.0 && path.start >= used.end as i64) || (velocity < 0.0 && path.end <= used.start as i64)
        };
        self.meets_at == Time::MAX && (is_past(0, &dish.columns) || is_past(1, &used_rows(dish)))
    }
}

fn used_rows(dish: &Dish) -> Range<usize> {
    dish.rows.trailing_zeros() as usize..(Column::BITS - dish.rows.leading_zeros()) as usize
}

#[derive(Default)]
pub(super) struct Flights {
    pub all: Vec<Flight>,
    /// The hashes of the isolated shapes seen in this soup. A shape that is not tiny is tested for being a ship only
    /// when it recurs.
    seen: FxHashSet<u64>,
    shape: Vec<u64>,
    looked_at: Vec<Column>,
}

impl Flights {
    pub fn clear(&mut self) {
        self.all.clear();
        self.seen.clear();
    }

    pub fn are_gone(&self, dish: &Dish, now: Time) -> bool {
        self.all.iter().all(|flight| flight.is_gone(dish, now))
    }

    /// Puts back the ships that could touch something in the next round, and says whether there were any.
    pub fn land(&mut self, dish: &mut Dish, now: Time) -> Result<bool, Overflow> {
        let count = self.all.len();
        let is_due = |flight: &mut Flight, dish: &Dish| {
            flight.meets_at <= now + ROUND as Time || flight.is_near_cells(dish, now)
        };
        while let Some(at) = self.all.iter_mut().position(|flight| is_due(flight, dish)) {
            let Flight { body, since, .. } = self.all.swap_remove(at);
            body.cells_at(now - since).try_for_each(|(x, y, _)| dish.add_cell((x, y)))?;
            self.all.iter_mut().for_each(|flight| flight.safe_until = now);
        }
        Ok(self.all.len() < count)
    }

    /// Takes out the ships that are alone.
    pub fn take_off(&mut self, dish: &mut Dish, shapes: &mut Shapes, now: Time) {
        self.looked_at.resize(SIDE, 0);
        self.looked_at[dish.columns.clone()].fill(0);
        for x in rows_of(dish.awake_columns) {
            while let Some(y) = rows_of(dish.awake[x] & dish.occupied[x] & !self.looked_at[x]).next() {
                let (columns, rows, is_alone) = group_around(dish, (x, y));
                self.looked_at[columns.clone()].iter_mut().for_each(|column| *column |= rows_in(rows.clone()));
                if is_alone {
                    self.try_group(dish, shapes, (columns, rows), now);
                }
            }
        }
    }

    fn try_group(
        &mut self,
        dish: &mut Dish,
        shapes: &mut Shapes,
        (columns, rows): (Range<usize>, Range<usize>),
        now: Time,
    ) {
        self.shape.clear();
        self.shape.resize(8 * rows.len(), 0);
        for (across, x) in columns.clone().enumerate() {
            for (lines, block) in self.shape.chunks_exact_mut(8).zip(&dish.blocks[x][rows.clone()]) {
                lines
                    .iter_mut()
                    .zip(block.to_le_bytes())
                    .for_each(|(line, byte)| *line |= u64::from(byte) << (8 * across));
            }
        }
        let (left, top) = trim(&mut self.shape);
        let is_tiny = self.shape.iter().map(|row| row.count_ones()).sum::<u32>() <= TINY;
        if !is_tiny && self.seen.insert(FxBuildHasher.hash_one(&self.shape)) {
            return;
        }
        let Some(ship) = shapes.as_ship(&self.shape) else { return };
        let (x, y) = ship.body.place;
        let place = (x + left + 8 * columns.start as i64, y + top + 8 * rows.start as i64);
        let mut flight = Flight {
            body: Body { place, ..ship.body.clone() },
            objects: ship.objects.clone(),
            since: now,
            meets_at: Time::MAX,
            safe_until: now,
        };
        for other in &mut self.all {
            if let Some(wait) = flight.body.first_near(&other.body, other.since - now, 0) {
                flight.meets_at = flight.meets_at.min(now.saturating_add(wait));
                other.meets_at = other.meets_at.min(now.saturating_add(wait));
            }
        }
        self.all.push(flight);
        for x in columns {
            rows_of(dish.occupied[x] & rows_in(rows.clone())).for_each(|y| dish.set((x, y), 0));
        }
    }
}

/// The columns and rows of blocks that span the group around block (`x`, `y`), and whether the group is complete. It is
/// incomplete if it grew beyond `MAX_SPAN` blocks.
fn group_around(dish: &Dish, (x, y): (usize, usize)) -> (Range<usize>, Range<usize>, bool) {
    let (mut columns, mut rows) = (x..x + 1, y..y + 1);
    while columns.len().max(rows.len()) <= MAX_SPAN {
        let near = rows_in(rows.start - GAP..rows.end + GAP);
        let (mut wider, mut any) = (columns.clone(), 0);
        for x in (columns.start - GAP..columns.end + GAP).filter(|&x| dish.occupied[x] & near != 0) {
            wider = wider.start.min(x)..wider.end.max(x + 1);
            any |= dish.occupied[x] & near;
        }
        let taller = any.trailing_zeros() as usize..any.ilog2() as usize + 1;
        if (&wider, &taller) == (&columns, &rows) {
            return (columns, rows, true);
        }
        (columns, rows) = (wider, taller);
    }
    (columns, rows, false)
}
