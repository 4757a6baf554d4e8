//! Sampling a pattern for a view: a byte for each cell, or for each pixel where cells are smaller.

use num_bigint::{BigInt, Sign};

use super::{Colour, Theme, Viewport};
use crate::pattern::{Level, Pattern, Point, Tile, Tree, set_bits};
use crate::rule::Rule;

/// What the bytes of a raster mean. 0 is always "nothing here".
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Meaning {
    State,
    /// How many of the sample's cells are alive, out of this total. Samples of more than 16x16 cells are scaled to a
    /// total of 256.
    Count(u32),
    /// Like `Count`, but [`MARKS_ONLY`] where there are marks and nothing alive.
    MarkedCount(u32),
    /// The age of a live cell or the time since a cell died, as [`Trails`](super::Trails) writes them.
    Age,
}

pub(super) const MARKS_ONLY: u8 = u8::MAX;

/// The samples that cover a view, in reading order. Each is a square of [`Scale::cell_pixels`](super::Scale::cell_pixels).
#[derive(Clone, Debug)]
pub struct Raster {
    pub(super) samples: Vec<u8>,
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The top-left cell of the first sample.
    pub(super) corner: Point,
    pub(super) meaning: Meaning,
    pub(super) offset: [i64; 2],
}

impl Raster {
    /// Samples what a view shows of a pattern. For a view of hexagons or triangles the samples are still squares, until
    /// they are taken [in shapes](Self::in_shapes).
    pub fn new(pattern: &Pattern, viewport: &Viewport) -> Self {
        let (mut raster, shrink) = (Self::empty(viewport), viewport.scale().shrink);
        for (plane, tree) in pattern.planes().iter().enumerate().take(if shrink == 0 { usize::MAX } else { 1 }) {
            let weight = 1 << plane.saturating_sub(1);
            raster.visit_squares(pattern, [tree], shrink, |raster, [tree], x, y| match shrink {
                0 => raster.add_cells(tree.tile(), weight, x, y),
                1 => raster.add_counts::<1>(tree.tile(), x, y),
                2 => raster.add_counts::<2>(tree.tile(), x, y),
                3 => raster.add_counts::<3>(tree.tile(), x, y),
                4 => raster.add_counts::<4>(tree.tile(), x, y),
                _ => {
                    let count = tree.population().checked_shr(2 * shrink - 8).unwrap_or(0);
                    // The true count is unknown once the population has saturated at `u64::MAX`, so show at least a
                    // moderate density.
                    let count = if tree.population() == u64::MAX { count.max(16) } else { count };
                    raster.samples[y as usize * raster.columns + x as usize] = count.clamp(1, 255) as u8;
                }
            });
        }
        raster
    }

    pub(super) fn empty(viewport: &Viewport) -> Self {
        let viewport = &viewport.in_squares();
        let (scale, corner) = (viewport.scale(), viewport.cell_at([0, 0]));
        let offset = viewport.pixel_at(&corner);
        let [columns, rows] = [0, 1].map(|axis| {
            ((i64::from(viewport.size()[axis]) - offset[axis]) as usize).div_ceil(scale.cell_pixels() as usize)
        });
        let meaning = if scale.shrink == 0 { Meaning::State } else { Meaning::Count(1 << (2 * scale.shrink.min(4))) };
        Self { samples: vec![0; columns * rows], columns, rows, corner, meaning, offset }
    }

    /// Like [`new`](Self::new), but where cells are smaller than pixels, live cells show above the marks of a rule. Under
    /// any other rule with more than two states, a pixel shows the state of one of its cells, and rare states come first.
    pub fn under(rule: &Rule, pattern: &Pattern, viewport: &Viewport) -> Self {
        if rule.states() > 2 && rule.marking().is_none() && viewport.scale().shrink > 0 {
            return Self::of_rare_states(pattern, viewport);
        }
        let mut raster = Self::new(pattern, viewport);
        if let (Some(_), Meaning::Count(most)) = (rule.marking(), raster.meaning) {
            let alive = Self::new(&pattern.without_marks(rule), viewport);
            for (sample, alive) in raster.samples.iter_mut().zip(alive.samples) {
                *sample = if *sample > 0 && alive == 0 { MARKS_ONLY } else { alive.min(MARKS_ONLY - 1) };
            }
            raster.meaning = Meaning::MarkedCount(most);
        }
        raster
    }

    /// Makes a sparse pattern easier to see. If cells are smaller than pixels and few pixels have any, those pixels
    /// become bright, and isolated ones get a dim ring.
    pub fn thicken_if_sparse(&mut self) {
        /// A raster is sparse if at most one in this many samples has live cells.
        const SPARSE: usize = 50;
        const BRIGHT: u8 = MARKS_ONLY - 1;
        const DIM: u8 = 1;
        let has_marks = matches!(self.meaning, Meaning::MarkedCount(_));
        let is_lit = |sample: u8| sample > 0 && !(has_marks && sample == MARKS_ONLY);
        let is_sparse = || self.samples.iter().filter(|&&sample| is_lit(sample)).count() <= self.samples.len() / SPARSE;
        if matches!(self.meaning, Meaning::State | Meaning::Age) || !is_sparse() {
            return;
        }
        let lit: Vec<usize> = (0..self.samples.len()).filter(|&at| is_lit(self.samples[at])).collect();
        lit.iter().for_each(|&at| self.samples[at] = BRIGHT);
        let (columns, rows) = (self.columns, self.rows);
        let near = |at: usize, limit: usize| at.saturating_sub(1)..limit.min(at + 2);
        for at in lit {
            let around =
                || near(at / columns, rows).flat_map(|y| near(at % columns, columns).map(move |x| y * columns + x));
            if around().filter(|&other| self.samples[other] == BRIGHT).count() <= 3 {
                around()
                    .for_each(|other| self.samples[other] = if self.samples[other] == BRIGHT { BRIGHT } else { DIM });
            }
        }
    }

    /// The number of samples across and down.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    /// The pixel of the view at which the first sample starts. Both coordinates are zero or negative.
    pub fn offset(&self) -> [i64; 2] {
        self.offset
    }

    /// An index into the [palette](Self::palette) for each sample.
    pub fn samples(&self) -> &[u8] {
        &self.samples
    }

    /// The colour of each value that a sample can have.
    pub fn palette(&self, theme: Theme, rule: &Rule) -> [Colour; 256] {
        std::array::from_fn(|sample| theme.colour(self.meaning, sample as u8, rule))
    }
}

/// A walk through `N` planes of a pattern at once. The first plane has every cell that the others have.
struct Walk<'a, Visit> {
    raster: &'a mut Raster,
    shrink: Level,
    visit: Visit,
}

impl<Visit> Walk<'_, Visit> {
    /// The level of the unit in which positions are counted: a cell while samples are smaller than tiles, and otherwise
    /// a sample.
    fn unit(&self) -> Level {
        if self.shrink < Tile::LEVEL { 0 } else { self.shrink }
    }

    /// Descends the tree with `BigInt` positions, until a square is small enough for `near` to continue with `i64`.
    fn far<const N: usize>(&mut self, trees: [&Tree; N], level: Level, corner: &Point)
    where
        Visit: FnMut(&mut Raster, [&Tree; N], i64, i64),
    {
        let side = BigInt::from(1) << level;
        let misses = |start: &BigInt, samples: usize| {
            (start + &side).sign() != Sign::Plus || *start >= BigInt::from(samples) << self.shrink
        };
        if trees[0].is_empty() || misses(&corner.x, self.raster.columns) || misses(&corner.y, self.raster.rows) {
            return;
        }
        if level <= self.unit() + 32 {
            // A square of a sample's size goes to the sample that holds the point 3/8 of the way into the square. With
            // the middle as that point, the engines' shift of one cell would make the square flicker between two
            // samples.
            let inside = (BigInt::from(3) << self.unit().min(level)) >> 3u8;
            let position = Point::new((&corner.x + &inside) >> self.unit(), (&corner.y + &inside) >> self.unit());
            return position.to_i64().map_or((), |(x, y)| self.near(trees, level, x, y));
        }
        let half: BigInt = side >> 1u8;
        for quarter in 0..4 {
            let corner = corner + &Point::new(&half * (quarter % 2), &half * (quarter / 2));
            self.far(trees.map(|tree| &tree.children()[quarter]), level - 1, &corner);
        }
    }

    fn near<const N: usize>(&mut self, trees: [&Tree; N], level: Level, x: i64, y: i64)
    where
        Visit: FnMut(&mut Raster, [&Tree; N], i64, i64),
    {
        let (side, units_in_sample) = (1 << level.saturating_sub(self.unit()), self.shrink - self.unit());
        let misses = |start: i64, samples: usize| start + side <= 0 || start >= (samples as i64) << units_in_sample;
        if trees[0].is_empty() || misses(x, self.raster.columns) || misses(y, self.raster.rows) {
            return;
        }
        if level <= self.shrink.max(Tile::LEVEL) {
            return (self.visit)(self.raster, trees, x, y);
        }
        for quarter in 0..4 {
            let children = trees.map(|tree| &tree.children()[quarter as usize]);
            self.near(children, level - 1, x + quarter % 2 * (side / 2), y + quarter / 2 * (side / 2));
        }
    }
}

impl Raster {
    /// Visits the occupied squares in view of some planes of a pattern. While samples are smaller than tiles, a square is
    /// a tile, and its x and y count cells. Otherwise a square is a sample, and they count samples.
    pub(super) fn visit_squares<const N: usize>(
        &mut self,
        pattern: &Pattern,
        planes: [&Tree; N],
        shrink: Level,
        visit: impl FnMut(&mut Self, [&Tree; N], i64, i64),
    ) {
        let from_corner = pattern.corner() - &self.corner;
        Walk { raster: self, shrink, visit }.far(planes, pattern.level(), &from_corner);
    }

    fn add_cells(&mut self, tile: &Tile, weight: u8, left: i64, top: i64) {
        let Self { samples, columns, rows, .. } = self;
        let visible = crate::pattern::bit_range(-left, *columns as i64 - left);
        for y in (-top).max(0)..(*rows as i64 - top).min(Tile::SIDE as i64) {
            let start = (top + y) * *columns as i64 + left;
            set_bits((tile.row(y as usize) & visible).into())
                .for_each(|x| samples[(start + x as i64) as usize] += weight);
        }
    }

    /// Adds a tile's live cells to the samples, each of which counts a square of side 2^`SHRINK`. A whole row of
    /// squares is summed at once in one word.
    fn add_counts<const SHRINK: usize>(&mut self, tile: &Tile, left: i64, top: i64) {
        const LOW_HALVES: [u64; 5] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
        ];
        let Self { samples, columns, rows, .. } = self;
        let (side, first_column) = (1i64 << SHRINK, left >> SHRINK);
        let visible = (-first_column).max(0)..(*columns as i64 - first_column).min((Tile::SIDE >> SHRINK) as i64 + 1);
        for row in (top >> SHRINK).max(0)..=((top + Tile::SIDE as i64 - 1) >> SHRINK).min(*rows as i64 - 1) {
            // Even and odd samples are summed in separate words, so that each sum has twice as many bits and cannot
            // overflow.
            let mut sums = [0u64; 2];
            for y in (row * side - top).max(0)..((row + 1) * side - top).min(Tile::SIDE as i64) {
                let cells = u64::from(tile.row(y as usize)) << (left & (side - 1));
                let counts = (0..SHRINK)
                    .fold(cells, |bits, step| (bits & LOW_HALVES[step]) + (bits >> (1 << step) & LOW_HALVES[step]));
                sums = [sums[0] + (counts & LOW_HALVES[SHRINK]), sums[1] + (counts >> side & LOW_HALVES[SHRINK])];
            }
            if sums[0] | sums[1] != 0 {
                let start = row * *columns as i64 + first_column;
                let line = &mut samples[(start + visible.start) as usize..(start + visible.end) as usize];
                for (sample, at) in line.iter_mut().zip(visible.clone()) {
                    let count = sums[at as usize % 2] >> (at / 2 * 2 * side) & ((1 << (2 * side)) - 1);
                    *sample = sample.saturating_add(count.min(255) as u8);
                }
            }
        }
    }
}
