//! Larger than Life: counts the neighbours of every cell in a rectangle. The cost for a cell depends on the number of
//! corners of the neighbourhood's shape, and not on its area.
//!
//! With prefix sums along each row, a row of the shape costs one lookup at each place where its weight changes. Where
//! those places form a vertical or diagonal line, the prefix sums are summed again in that direction. These *line sums*
//! replace all the lookups on the line by two, at its ends. A square then takes 4 lookups for a cell and a diamond 8,
//! at any range.
//!
//! The work is done in chunks of a fixed length, by loops that the compiler turns into vector instructions. Helpers
//! such as `array::map` are not always inlined, and can then double the time. So only rules with a weight for each
//! state, which are rare, use one.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x32, u16x32};
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::CHUNK;
use super::area::Area;
use crate::rule::Tiling;
use crate::rule::range::{Counts, Outcomes, RangeRule, Shape};

/// For each direction of line sums, how many columns a line moves to the right from one row to the next.
const SLOPES: [isize; 3] = [0, 1, -1];
const SUMS: usize = 1 + SLOPES.len();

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

pub(super) trait Lane: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u16> + 'static {}
impl Lane for u16 {}
impl Lane for u32 {}

#[derive(Default)]
pub(super) struct Buffers<T> {
    /// The tables of sums that are in use, one after another.
    sums: Vec<T>,
    /// The line sums that end in the latest row.
    lines: Vec<[T; CHUNK]>,
    /// For each list of terms, each term's index in `sums` for the first cell, and its weight.
    lookups: [Vec<(usize, T)>; 2],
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

    /// How many tables of sums are made. The prefix sums always are.
    fn tables(&self) -> usize {
        1 + self.is_used[1..].iter().filter(|&&is_used| is_used).count()
    }

    /// The bytes of a thread's buffers for each cell that is [needed](Self::needed_for).
    pub fn scratch_bytes_per_cell(&self) -> usize {
        2 + self.tables() * if self.is_narrow { size_of::<u16>() } else { size_of::<u32>() }
    }

    /// The area that must be read to step `area`: the cells within reach, plus a row above and some columns on both
    /// sides for the sums.
    pub(super) fn needed_for(&self, area: Area) -> Area {
        let around = area.grown(self.rule.shape.reach as i64);
        Area { left: around.left - 2, top: around.top - 1, right: around.right + 1, ..around }
    }

    /// Writes the next generation of `area` to `next`. `cells` holds the area [needed](Self::needed_for) for that. The
    /// rows of both buffers are as long as that area's, and both end in [`CHUNK`] cells of padding. `odd` says whether
    /// the generation is odd, and whether x + y is odd for the first cell of `area`.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &self,
        simd: S,
        cells: &[u8],
        area: Area,
        odd: [bool; 2],
        next: &mut [u8],
        scratch: &mut Scratch,
    ) {
        if self.is_narrow {
            self.step_in(simd, cells, area, odd, next, &mut scratch.0);
        } else {
            self.step_in(simd, cells, area, odd, next, &mut scratch.1);
        }
    }

    #[inline(always)]
    fn step_in<S: Simd, T: Lane>(
        &self,
        simd: S,
        cells: &[u8],
        area: Area,
        [odd, corner_is_odd]: [bool; 2],
        next: &mut [u8],
        buffers: &mut Buffers<T>,
    ) where
        i64: AsPrimitive<T>,
    {
        let around = self.needed_for(area);
        let stride = around.width();
        let tables = self.add_up(simd, cells, stride, buffers);
        for (lookups, terms) in buffers.lookups.iter_mut().zip(&self.terms) {
            let index_of = |term: &Term| tables[term.sums] + term.row * stride + term.column;
            lookups.clear();
            lookups.extend(terms.iter().map(|term| (index_of(term), i64::from(term.weight).as_())));
        }
        let states = &cells[around.index_of(area.left, area.top)..];
        let Outcomes { births, survivals } = &self.rule.outcomes[usize::from(odd)];
        let oldest = (self.rule.states - 1) as u8;
        for y in 0..area.height() {
            for chunk in 0..area.width().div_ceil(CHUNK) {
                let start = y * stride + chunk * CHUNK;
                let mut counts = count(&buffers.sums[start..], &buffers.lookups[0]);
                if self.terms.len() > 1 {
                    let upside_down = count(&buffers.sums[start..], &buffers.lookups[1]);
                    for at in 0..CHUNK {
                        counts[at] = if (at % 2 == y % 2) == corner_is_odd { upside_down[at] } else { counts[at] };
                    }
                }
                let (is_born, survives) = (are_among(&counts, births), are_among(&counts, survivals));
                let mut states = *chunk_at(states, start);
                for at in 0..CHUNK {
                    let state = states[at];
                    let lives = (state == 0) & (is_born[at] != T::zero()) | (state == 1) & (survives[at] != T::zero());
                    let aged = if (state == 0) | (state == oldest) { 0 } else { state.wrapping_add(1) };
                    states[at] = if lives { 1 } else { aged };
                }
                next[start..start + CHUNK].copy_from_slice(&states);
            }
        }
    }

    /// Fills the tables of sums, and returns where each table starts.
    #[inline(always)]
    fn add_up<S: Simd, T: Lane>(
        &self,
        simd: S,
        cells: &[u8],
        stride: usize,
        buffers: &mut Buffers<T>,
    ) -> [usize; SUMS] {
        let Buffers { sums, lines, .. } = buffers;
        let len = (cells.len() + CHUNK).next_multiple_of(CHUNK);
        if sums.len() < self.tables() * len {
            *sums = vec![T::zero(); self.tables() * len];
        }
        let (plain, others) = sums.split_at_mut(len);
        running_sums(simd, cells, self.rule.state_weights.as_deref(), plain);

        let mut starts = [0; SUMS];
        let used = (1..SUMS).filter(|&kind| self.is_used[kind]);
        for ((kind, table), number) in used.zip(others.chunks_exact_mut(len)).zip(1..) {
            starts[kind] = number * len;
            // With rows of this length, the lines are vertical. A row's last chunk may run over into the next row,
            // whose own sums then overwrite the excess.
            let row_length = stride.wrapping_add_signed(SLOPES[kind - 1]);
            lines.clear();
            lines.resize(row_length.div_ceil(CHUNK), [T::zero(); CHUNK]);
            let (mut row_start, end) = (0, cells.len() - CHUNK);
            while row_start < end {
                for (chunk, line) in lines.iter_mut().enumerate().take((end - row_start).div_ceil(CHUNK)) {
                    let start = row_start + chunk * CHUNK;
                    let mut sums = *chunk_at(plain, start);
                    for at in 0..CHUNK {
                        sums[at] = sums[at].wrapping_add(&line[at]);
                    }
                    *line = sums;
                    table[start..start + CHUNK].copy_from_slice(&sums);
                }
                row_start += row_length;
            }
        }
        starts
    }
}

#[inline(always)]
fn chunk_at<T>(items: &[T], start: usize) -> &[T; CHUNK] {
    items[start..].first_chunk().expect("the buffers end in padding")
}

/// Writes to `sums` the wrapping prefix sums of the cells' weights, for all whole chunks of `cells`. The sums do not
/// restart at each row, since only differences within a row are used.
#[inline(always)]
fn running_sums<S: Simd, T: Lane>(simd: S, cells: &[u8], by_state: Option<&[u8]>, sums: &mut [T]) {
    let mut before = T::zero();
    for (cells, sums) in cells.as_chunks::<CHUNK>().0.iter().zip(sums.as_chunks_mut::<CHUNK>().0) {
        let weights = match by_state {
            None => u8x32::load_array_ref(simd, cells).simd_eq(1).select(u8x32::splat(simd, 1), u8x32::splat(simd, 0)),
            Some(by_state) => u8x32::load_array(simd, cells.map(|state| by_state[usize::from(state)])),
        };
        let (low, high) = weights.widen();
        let (mut within, zero) = (low.combine(high), u16x32::splat(simd, 0));
        within += zero.slide::<31>(within);
        within += zero.slide::<30>(within);
        within += zero.slide::<28>(within);
        within += zero.slide::<24>(within);
        within += zero.slide::<16>(within);
        let within = within.to_array();
        for at in 0..CHUNK {
            sums[at] = before.wrapping_add(&<T as From<u16>>::from(within[at]));
        }
        before = sums[CHUNK - 1];
    }
}

/// The counts of a chunk of cells. Each of `lookups` is an index in `sums` for the first cell, and a weight.
#[inline(always)]
fn count<T: Lane>(sums: &[T], lookups: &[(usize, T)]) -> [T; CHUNK] {
    let mut counts = [T::zero(); CHUNK];
    for (start, weight) in lookups {
        let sums = chunk_at(sums, *start);
        for at in 0..CHUNK {
            counts[at] = counts[at].wrapping_add(&sums[at].wrapping_mul(weight));
        }
    }
    counts
}

/// For each count, 1 if the count is in `among`, and otherwise 0.
#[inline(always)]
fn are_among<T: Lane>(counts: &[T; CHUNK], among: &Counts) -> [T; CHUNK]
where
    i64: AsPrimitive<T>,
{
    let mut found = [T::zero(); CHUNK];
    for interval in &among.0 {
        let (least, span): (T, T) = (interval.start().as_(), (interval.end() - interval.start()).as_());
        for at in 0..CHUNK {
            found[at] = if counts[at].wrapping_sub(&least) <= span { T::one() } else { found[at] };
        }
    }
    found
}
