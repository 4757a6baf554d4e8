//! Larger than Life: counts the neighbours of every cell in a rectangle. The cost for a cell depends on the number of
//! corners of the neighbourhood's shape, and not on its area.
//!
//! With prefix sums along each row, a row of the shape costs one lookup at each place where its weight changes. Where
//! those places form a vertical or diagonal line, the prefix sums are summed again in that direction. These *line sums*
//! replace all the lookups on the line by two, at its ends. A square then takes 4 lookups for a cell and a diamond 8,
//! at any range.

use std::sync::Arc;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::CHUNK;
use super::area::Area;
use crate::rule::Tiling;
use crate::rule::range::{Counts, RangeRule, Shape};

/// For each direction of line sums, how many columns a line moves to the right from one row to the next.
const SLOPES: [isize; 3] = [0, 1, -1];
const SUMS: usize = 1 + SLOPES.len();

/// How many cells are counted at once: few enough to stay in the nearest cache.
const BAND: usize = 2048;

/// Line sums are computed this many at a time. The last group of a row may run over into the next row, whose own sums
/// then overwrite the excess.
const LANES: usize = 16;

/// One lookup in a table of sums, which adds `weight` times the entry to a cell's count. `column` and `row` are offsets
/// from the top-left of the shape, where the tables have one extra row above and two extra columns on the left.
#[derive(Clone, Copy)]
struct Term {
    sums: usize,
    column: usize,
    row: usize,
    weight: i32,
}

pub(in crate::engine) struct Counter {
    rule: Arc<RangeRule>,
    /// The lookups that make up a cell's count. On a triangular tiling there is a second list, for the cells that are
    /// upside down.
    terms: Vec<Vec<Term>>,
    is_used: [bool; SUMS],
    /// Whether 16 bits can tell all possible counts apart. The sums may wrap, since only their differences are used.
    is_narrow: bool,
}

pub(super) trait Lane: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + 'static {}
impl Lane for u16 {}
impl Lane for u32 {}

#[derive(Default)]
pub(super) struct Buffers<T> {
    sums: [Vec<T>; SUMS],
    counts: [Vec<T>; 2],
    weights: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Scratch(Buffers<u16>, Buffers<u32>);

fn terms_of(shape: &Shape, is_upside_down: bool) -> Vec<Term> {
    /// For a shorter line, two lookups at its ends are no cheaper than a lookup in each row.
    const SHORTEST_LINE: usize = 3;

    let reach = shape.reach as i64;
    let (rows, columns) = (2 * shape.reach + 1, 2 * shape.reach + 2);
    let weight = |column: usize, row: usize, back: i64| {
        shape.weight(column as i64 - back - reach, if is_upside_down { reach - row as i64 } else { row as i64 - reach })
    };
    let mut changes: Vec<Vec<i32>> = (0..rows)
        .map(|row| (0..columns).map(|column| weight(column, row, 1) - weight(column, row, 0)).collect())
        .collect();
    let mut terms = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let weight = changes[row][column];
            if weight == 0 {
                continue;
            }
            let along = |slope: isize, steps: usize| column.wrapping_add_signed(slope * steps as isize);
            let length = |slope: isize| {
                (0..rows - row)
                    .take_while(|&steps| changes[row + steps].get(along(slope, steps)) == Some(&weight))
                    .count()
            };
            let (length, kind) = (0..SLOPES.len()).map(|kind| (length(SLOPES[kind]), kind)).max().unwrap_or_default();
            if length < SHORTEST_LINE {
                terms.push(Term { sums: 0, column: column + 1, row: row + 1, weight });
                continue;
            }
            let slope = SLOPES[kind];
            (0..length).for_each(|steps| changes[row + steps][along(slope, steps)] = 0);
            terms.push(Term { sums: 1 + kind, column: along(slope, length - 1) + 1, row: row + length, weight });
            terms.push(Term { sums: 1 + kind, column: (column + 1).wrapping_add_signed(-slope), row, weight: -weight });
        }
    }
    terms
}

impl Counter {
    pub fn new(rule: &Arc<RangeRule>) -> Self {
        let kinds = if rule.shape.tiling == Tiling::Triangular { &[false, true][..] } else { &[false] };
        let terms: Vec<_> = kinds.iter().map(|&is_upside_down| terms_of(&rule.shape, is_upside_down)).collect();
        let is_used = std::array::from_fn(|sums| terms.iter().flatten().any(|term| term.sums == sums));
        let heaviest = (0..rule.states).map(|state| rule.weight_of(state as u8)).max().unwrap_or(1);
        let span = rule.shape.weights().map(i64::abs).sum::<i64>() * i64::from(heaviest);
        Self { rule: rule.clone(), terms, is_used, is_narrow: span + 2 < i64::from(u16::MAX) }
    }

    /// The bytes of a thread's buffers for each cell that is [needed](Self::needed_for).
    pub fn scratch_bytes_per_cell(&self) -> usize {
        let sums = 1 + self.is_used[1..].iter().filter(|&&is_used| is_used).count();
        2 + sums * if self.is_narrow { size_of::<u16>() } else { size_of::<u32>() }
    }

    /// The area that must be read to step `area`: the cells within reach, plus a row above and some columns on both
    /// sides for the sums. The width is odd, so that on a triangular tiling upright and upside-down cells alternate
    /// through the whole buffer, also from one row to the next.
    pub(super) fn needed_for(&self, area: Area) -> Area {
        let around = area.grown(self.rule.shape.reach as i64);
        Area {
            left: around.left - 2,
            top: around.top - 1,
            right: around.right + 1 + around.width() as i64 % 2,
            ..around
        }
    }

    /// Writes the next generation to `next`, which must be all zeros and may be up to [`CHUNK`] cells too long. `cells`
    /// holds the area [needed](Self::needed_for) for `next`, and the rows of both are `stride` apart. `odd` says
    /// whether the generation is odd, and `corner_is_odd` whether x + y is odd for the first cell of `next`.
    #[inline(always)]
    pub(super) fn step(
        &self,
        cells: &[u8],
        stride: usize,
        [odd, corner_is_odd]: [bool; 2],
        next: &mut [u8],
        scratch: &mut Scratch,
    ) {
        if self.is_narrow {
            self.step_in(cells, stride, [odd, corner_is_odd], next, &mut scratch.0);
        } else {
            self.step_in(cells, stride, [odd, corner_is_odd], next, &mut scratch.1);
        }
    }

    #[inline(always)]
    fn step_in<T: Lane>(
        &self,
        cells: &[u8],
        stride: usize,
        [odd, corner_is_odd]: [bool; 2],
        next: &mut [u8],
        buffers: &mut Buffers<T>,
    ) where
        i64: AsPrimitive<T>,
    {
        let reach = self.rule.shape.reach;

        self.add_up(cells, stride, &mut buffers.weights, &mut buffers.sums);
        let outcomes = &self.rule.outcomes[usize::from(odd)];
        for (start, next) in (0..).step_by(BAND).zip(next.chunks_mut(BAND)) {
            let len = next.len();
            for (terms, counts) in self.terms.iter().zip(&mut buffers.counts) {
                counts.clear();
                counts.resize(len, T::zero());
                for term in terms {
                    let weight: T = i64::from(term.weight).as_();
                    let sums = &buffers.sums[term.sums][start + term.row * stride + term.column..][..len];
                    for (count, sum) in counts.iter_mut().zip(sums) {
                        *count = count.wrapping_add(&sum.wrapping_mul(&weight));
                    }
                }
            }
            let [counts, upside_down] = &mut buffers.counts;
            if self.terms.len() > 1 {
                let first = usize::from(!corner_is_odd);
                (first..len).step_by(2).for_each(|at| counts[at] = upside_down[at]);
            }
            let states = &cells[start + (reach + 1) * stride + reach + 2..];
            note_lives(next, states, counts, 0, &outcomes.births);
            note_lives(next, states, counts, 1, &outcomes.survivals);
            let oldest = (self.rule.states - 1) as u8;
            for (next, &state) in next.iter_mut().zip(states) {
                let aged = if state == 0 || state == oldest { 0 } else { state.wrapping_add(1) };
                *next = if *next == 0 { aged } else { 1 };
            }
        }
    }

    #[inline(always)]
    fn add_up<T: Lane>(
        &self,
        cells: &[u8],
        stride: usize,
        weights: &mut Vec<u8>,
        [plain, lines @ ..]: &mut [Vec<T>; SUMS],
    ) {
        let len = cells.len();
        weights.clear();
        weights.reserve_exact((len + CHUNK).next_multiple_of(8));
        match &self.rule.state_weights {
            None => weights.extend(cells.iter().map(|&state| u8::from(state == 1))),
            Some(by_state) => weights.extend(cells.iter().map(|&state| by_state[usize::from(state)])),
        }
        weights.resize((len + CHUNK).next_multiple_of(8), 0);
        running_sums(weights, plain);
        // The margins may hold stale values from earlier rectangles. They cancel out, since a line's sum is a
        // difference of two entries.
        for ((sums, slope), _) in lines.iter_mut().zip(SLOPES).zip(&self.is_used[1..]).filter(|(_, is_used)| **is_used)
        {
            sums.resize(len + CHUNK, T::zero());
            let to_above = stride.wrapping_add_signed(slope);
            for start in (stride..len).step_by(stride) {
                for at in (start + 1..start + stride - 1).step_by(LANES) {
                    let (own, above) = (&plain[at..at + LANES], &sums[at - to_above..][..LANES]);
                    let sum: [T; LANES] = std::array::from_fn(|lane| own[lane].wrapping_add(&above[lane]));
                    sums[at..at + LANES].copy_from_slice(&sum);
                }
            }
        }
    }
}

/// Writes the wrapping prefix sums of `weights` to `sums`, using `weights` as scratch. The sums do not restart at each
/// row, since only differences within a row are used. No weight is above 15, so eight of them sum within a byte, and
/// one multiplication gives the prefix sums of all eight.
#[inline(always)]
fn running_sums<T: Lane>(weights: &mut [u8], sums: &mut Vec<T>) {
    let (groups, _) = weights.as_chunks_mut::<8>();
    for group in groups.iter_mut() {
        *group = u64::from_le_bytes(*group).wrapping_mul(0x0101_0101_0101_0101).to_le_bytes();
    }
    sums.resize(8 * groups.len(), T::zero());
    let mut before = T::zero();
    for (groups, sums) in groups.chunks(BAND / 8).zip(sums.chunks_mut(BAND)) {
        for (sum, &within) in sums.iter_mut().zip(groups.as_flattened()) {
            *sum = <T as From<u8>>::from(within);
        }
        for (within, sums) in groups.iter().zip(sums.as_chunks_mut::<8>().0) {
            *sums = sums.map(|sum| sum.wrapping_add(&before));
            before = before.wrapping_add(&<T as From<u8>>::from(within[7]));
        }
    }
}

/// Sets `lives` to 1 for each cell that is in `state` and whose count is in `among`.
#[inline(always)]
fn note_lives<T: Lane>(lives: &mut [u8], states: &[u8], counts: &[T], state: u8, among: &Counts)
where
    i64: AsPrimitive<T>,
{
    for interval in &among.0 {
        let (least, span): (T, T) = (interval.start().as_(), (interval.end() - interval.start()).as_());
        for ((lives, &own), count) in lives.iter_mut().zip(states).zip(counts) {
            *lives |= u8::from((own == state) & (count.wrapping_sub(&least) <= span));
        }
    }
}
