//! Small patterns as lists of cells, which is the cheapest way to simulate one object at a time.

use rustc_hash::FxHashMap;

use crate::cancel::Cancel;
use crate::rule::{Rule, Table};

/// Column, row and state.
pub(super) type Cell = (i64, i64, u8);
pub(super) type Offset = (i64, i64);

/// Cells further apart than this have no neighbour in common, so they cannot affect each other in one step.
pub(super) const REACH: i64 = 2;

/// Puts cells in reading order, which every list here is kept in.
pub(super) fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
    cells
}

pub(super) fn moved(cells: &[Cell], (dx, dy): Offset) -> impl Iterator<Item = Cell> + '_ {
    cells.iter().map(move |&(x, y, state)| (x + dx, y + dy, state))
}

/// One of the eight ways to turn and mirror.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Orientation(u8);

impl Orientation {
    pub(super) fn of(self, (x, y, state): Cell) -> Cell {
        let (x, y) = if self.0 & 4 == 0 { (x, y) } else { (y, x) };
        (if self.0 & 1 == 0 { x } else { -x }, if self.0 & 2 == 0 { y } else { -y }, state)
    }
}

/// A canonical list of the cells, which is the same however they are placed, turned or mirrored, and the orientation
/// that produces that list.
pub(crate) fn standard_form(cells: &[Cell]) -> (Vec<Cell>, Orientation) {
    let turned = |orientation: Orientation| {
        let cells = sorted(cells.iter().map(|&cell| orientation.of(cell)).collect());
        let (left, top, _) = cells.first().copied().unwrap_or_default();
        (moved(&cells, (-left, -top)).collect(), orientation)
    };
    (1..8).map(Orientation).map(turned).fold(turned(Orientation(0)), Ord::min)
}

/// The offset that moves `a` onto `b`. `None` if `b` is not a moved copy of `a`, or if they are empty.
pub(super) fn offset_between(a: &[Cell], b: &[Cell]) -> Option<Offset> {
    let offset = a.first().zip(b.first()).map(|(a, b)| (b.0 - a.0, b.1 - a.1))?;
    (a.len() == b.len() && moved(a, offset).eq(b.iter().copied())).then_some(offset)
}

/// The outermost columns and rows of some cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub low: [i64; 2],
    pub high: [i64; 2],
}

impl Extent {
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|(x, y, _)| Self { low: [x, y], high: [x, y] }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub fn longest_side(self) -> i64 {
        (self.high[0] - self.low[0]).max(self.high[1] - self.low[1]) + 1
    }

    pub fn distance_to(self, other: Self) -> i64 {
        let gap = |axis: usize| (self.low[axis] - other.high[axis]).max(other.low[axis] - self.high[axis]);
        gap(0).max(gap(1))
    }
}

/// Items that are joined into groups.
pub(super) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(items: usize) -> Self {
        Self((0..items as u32).collect())
    }

    /// The root, which is the lowest item, of an item's group.
    pub fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Splits `things` into one list for each group. The nth thing belongs to item n.
    pub fn collect<T>(mut self, things: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        let mut number_of: Vec<usize> = Vec::new();
        for (item, thing) in things.into_iter().enumerate() {
            let root = self.find(item);
            number_of.push(if root == item { groups.len() } else { number_of[root] });
            if root == item {
                groups.push(Vec::new());
            }
            groups[number_of[item]].push(thing);
        }
        groups
    }
}

/// Visits the pairs of places, listed in reading order, that are at most `reach` apart in both directions.
pub(super) fn for_each_close_pair<T>(places: &[(i64, i64, T)], reach: i64, mut visit: impl FnMut(usize, usize)) {
    let key = |at: usize| (places[at].1, places[at].0);
    for rows_up in 0..=reach {
        let mut first = 0;
        for (at, &(x, y, _)) in places.iter().enumerate() {
            while key(first) < (y - rows_up, x - reach) {
                first += 1;
            }
            (first..at).take_while(|&other| key(other) <= (y - rows_up, x + reach)).for_each(|other| visit(other, at));
        }
    }
}

/// The groups of cells that cannot affect each other in the next step.
pub(super) fn clusters(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut groups = UnionFind::new(cells.len());
    for_each_close_pair(cells, REACH, |a, b| groups.join(a, b));
    groups.collect(cells.iter().copied())
}

/// Steps lists of cells on the open plane.
pub(super) struct Stepper {
    tables: [Table; 2],
    states: u16,
    /// Whether the rule steps even and odd generations differently, so that every period must be even.
    pub alternates: bool,
    /// Scratch space for one step: the bits of each position's 3x3 neighbourhood, and the position's own state.
    places: FxHashMap<Offset, (u16, u8)>,
    /// How many cells have been stepped.
    pub work: u64,
    /// Callers that step in a loop check this flag, and stop once it is cancelled.
    pub cancel: Cancel,
}

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        Self {
            tables: rule.tables(),
            states: rule.states(),
            alternates: rule.alternates(),
            places: FxHashMap::default(),
            work: 0,
            cancel: Cancel::new(),
        }
    }

    pub fn step(&mut self, cells: &[Cell], from_odd: bool) -> Vec<Cell> {
        self.work += cells.len() as u64;
        // Draining a hash map takes time in proportion to its capacity, so shrink it to what this step needs.
        self.places.shrink_to(64.max(18 * cells.len()));
        for &(x, y, state) in cells {
            self.places.entry((x, y)).or_default().1 = state;
            if state == 1 {
                for bit in 0..9 {
                    self.places.entry((x + bit % 3 - 1, y + bit / 3 - 1)).or_default().0 |= 1 << bit;
                }
            }
        }
        let next = self.places.drain().filter_map(|((x, y), (neighbourhood, state))| match state {
            0 | 1 if self.tables[usize::from(from_odd)].get(neighbourhood.into()) => Some((x, y, 1)),
            0 => None,
            _ => (u16::from(state) + 1 < self.states).then(|| (x, y, state + 1)),
        });
        sorted(next.collect())
    }
}
