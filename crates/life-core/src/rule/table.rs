//! The 512 outcomes of a 3x3 neighbourhood.
//!
//! A neighbourhood is nine bits in reading order, north-west highest:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

use std::sync::LazyLock;

pub(super) const NW: usize = 256;
pub(super) const N: usize = 128;
pub(super) const NE: usize = 64;
pub(super) const W: usize = 32;
pub(super) const CENTRE: usize = 16;
pub(super) const E: usize = 8;
pub(super) const SW: usize = 4;
pub(super) const S: usize = 2;
pub(super) const SE: usize = 1;
pub(super) const MOORE: usize = Table::ALL_ALIVE ^ CENTRE;
pub(super) const HEXAGONAL: usize = MOORE ^ NE ^ SW;

/// For each neighbourhood, whether its centre is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table([u64; 8]);

impl Table {
    pub const ALL_ALIVE: usize = 511;
    pub const MOORE: usize = MOORE;

    pub fn from_fn(outcome: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(outcome(word * 64 + bit)) << bit).sum()))
    }

    pub fn life() -> Self {
        static LIFE: LazyLock<Table> =
            LazyLock::new(|| Table::from_fn(|cells| cells.count_ones() == 3 || (cells & MOORE).count_ones() == 3));
        *LIFE
    }

    pub fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }

    /// Whether a cell with this many live neighbours is alive next. Only one arrangement of the neighbours is looked
    /// up, so this is meaningful only for a totalistic rule.
    pub fn for_count(&self, alive: bool, neighbours: u32) -> bool {
        let ring: usize = RING.iter().take(neighbours as usize).sum();
        self.get(ring | if alive { CENTRE } else { 0 })
    }

    /// Whether only the number of live neighbours matters.
    pub fn is_totalistic(&self) -> bool {
        *self == Self::from_fn(|cells| self.for_count(cells & CENTRE != 0, (cells & MOORE).count_ones()))
    }

    pub fn is_isotropic(&self) -> bool {
        *self == Self::life()
            || [turned, mirrored].iter().all(|image| *self == Self::from_fn(|cells| self.get(image(cells))))
    }
}

/// The neighbours, clockwise.
const RING: [usize; 8] = [N, NE, E, SE, S, SW, W, NW];

fn permuted(cells: usize, place: impl Fn(usize) -> usize) -> usize {
    (0..8).filter(|&from| cells & RING[from] != 0).map(|from| RING[place(from) % 8]).sum::<usize>() | cells & CENTRE
}

fn turned(cells: usize) -> usize {
    permuted(cells, |from| from + 2)
}

fn mirrored(cells: usize) -> usize {
    permuted(cells, |from| 8 - from)
}
