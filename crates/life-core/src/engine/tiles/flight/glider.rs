//! A glider as a formula: where it is at any time.

use crate::pattern::{Position, Tile, set_bits};

/// Generations since the engine began.
pub(in crate::engine::tiles) type Time = i64;

/// Three rows of three cells, in reading order from the lowest bit.
type Shape = u16;

/// The four phases of a glider that flies south-east, each with the offset of its 3x3 box from the box of the first
/// phase.
const PHASES: [(Shape, Position); 4] =
    [(0b111_100_010, (0, 0)), (0b010_110_101, (0, 1)), (0b110_101_100, (0, 1)), (0b011_110_001, (1, 1))];

/// Bit 0 is set for westwards, and bit 1 for northwards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Heading(u8);

impl Heading {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// How many cells a glider moves along each axis in four generations.
    pub const fn velocity(self) -> Position {
        (1 - 2 * (self.0 & 1) as i64, 1 - (self.0 & 2) as i64)
    }

    const fn shape(self, phase: usize) -> Shape {
        let mut shape = PHASES[phase].0;
        if self.0 & 1 != 0 {
            shape = (shape & 0o111) << 2 | shape & 0o222 | (shape & 0o444) >> 2;
        }
        if self.0 & 2 != 0 {
            shape = (shape & 0o007) << 6 | shape & 0o070 | (shape & 0o700) >> 6;
        }
        shape
    }
}

/// The heading and the phase of each shape that is a glider.
const BY_SHAPE: [Option<(Heading, u8)>; 512] = {
    let mut table = [None; 512];
    let mut number = 0;
    while number < 16 {
        let (heading, phase) = (Heading(number / 4), number % 4);
        table[heading.shape(phase as usize) as usize] = Some((heading, phase));
        number += 1;
    }
    table
};

/// How many empty cells must surround a glider's 3x3 box on each side for it to count as lone. With this margin, two
/// gliders of the same heading never touch, in any phase.
const MARGIN: usize = 4;

/// How many cells a glider's box and margin can extend from any live cell of the glider.
pub(super) const REACH: usize = MARGIN + 2;

#[derive(Clone, Copy)]
pub(super) struct Glider {
    pub heading: Heading,
    /// The glider's phase at time 0.
    phase: u8,
    /// The top-left cell that the glider's box would have at time 0, if it were in its first phase. At time t the box
    /// is within 2 cells of `home` moved t/4 cells along the heading.
    pub home: Position,
}

impl Glider {
    /// The glider that the live cell (x, y) belongs to. `None` if the cell is not part of a glider, or if any other
    /// cell is within the glider's margin. `now` must be a multiple of 4.
    pub fn lone_at<'a>((x, y): Position, tile_at: impl Fn(Position) -> &'a Tile, now: Time) -> Option<Self> {
        const SIDE: usize = 2 * REACH + 1;
        let (left, top) = (x - REACH as i64, y - REACH as i64);
        let tile =
            |dx: usize, dy: usize| tile_at(((left + dx as i64) >> Tile::LEVEL, (top + dy as i64) >> Tile::LEVEL));
        let tiles = [[tile(0, 0), tile(SIDE - 1, 0)], [tile(0, SIDE - 1), tile(SIDE - 1, SIDE - 1)]];
        let rows: [u64; SIDE] = std::array::from_fn(|row| {
            let row = row + top as usize % Tile::SIDE;
            let [west, east] = tiles[row / Tile::SIDE].map(|tile| u64::from(tile.row(row)));
            (east << Tile::SIDE | west) >> (left as usize % Tile::SIDE)
        });

        // The glider's 3x3 box lies within two cells of (x, y).
        let near = |row: &u64| row >> MARGIN & 0b11111;
        let column = rows[MARGIN..][..5].iter().fold(0, |any, row| any | near(row)).trailing_zeros() as usize;
        let row = rows[MARGIN..].iter().position(|row| near(row) != 0)?;
        let shape = (0..3).map(|dy| (rows[MARGIN + row + dy] >> (MARGIN + column) & 0b111) << (3 * dy)).sum::<u64>();
        let (heading, phase) = BY_SHAPE[shape as usize]?;

        const WITH_MARGIN: usize = 3 + 2 * MARGIN;
        let cells_in = |row: &u64| (row >> column & ((1 << WITH_MARGIN) - 1)).count_ones();
        let is_alone = rows[row..][..WITH_MARGIN].iter().map(cells_in).sum::<u32>() == 5;
        let (dx, dy) = Self { heading, phase, home: (0, 0) }.corner_at(now);
        let home = (left + (MARGIN + column) as i64 - dx, top + (MARGIN + row) as i64 - dy);
        is_alone.then_some(Self { heading, phase, home })
    }

    /// The top-left cell of the glider's 3x3 box.
    pub fn corner_at(&self, time: Time) -> Position {
        let age = time + Time::from(self.phase);
        let ((vx, vy), (dx, dy)) = (self.heading.velocity(), PHASES[age as usize % 4].1);
        (self.home.0 + vx * (age / 4 + dx), self.home.1 + vy * (age / 4 + dy))
    }

    /// The glider's five live cells, in reading order.
    pub fn cells_at(&self, time: Time) -> impl Iterator<Item = Position> + use<> {
        let (x, y) = self.corner_at(time);
        let shape = self.heading.shape((time as usize + usize::from(self.phase)) % 4);
        set_bits(shape.into()).map(move |bit| (x + bit as i64 % 3, y + bit as i64 / 3))
    }
}
