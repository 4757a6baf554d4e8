//! A pattern row by row, for the formats that list cells.

use std::io;

use super::{Format, WriteError};
use crate::pattern::{MAX_TILES, Pattern, Position, Tile, state_in};

/// Cells side by side in one state, placed relative to the top-left corner of the pattern's bounds.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
    pub state: u8,
}

/// The longest side of a pattern that is listed: from -2^62 to 2^62.
pub(super) const MAX_SIDE: u64 = (1 << 63) + 1;

pub(super) struct Rows<'a> {
    tiles: Vec<(Position, Vec<&'a Tile>)>,
    /// From the corner of the tiles to the corner of the bounds.
    margin: (i128, i128),
    pub width: u64,
    pub height: u64,
}

impl<'a> Rows<'a> {
    pub fn of(pattern: &'a Pattern, format: Format) -> Result<Self, WriteError> {
        let Some(bounds) = pattern.bounds() else {
            return Ok(Self { tiles: Vec::new(), margin: (0, 0), width: 0, height: 0 });
        };
        let listed = || {
            let side = |side| u64::try_from(side).ok().filter(|&side| side <= MAX_SIDE);
            let (width, height) = (side(bounds.width())?, side(bounds.height())?);
            let tile_count: u64 =
                pattern.planes().iter().fold(0, |count, plane| count.saturating_add(plane.tile_count()));
            let tiles = (tile_count <= MAX_TILES as u64).then(|| pattern.tiles())??;
            let margin = bounds.top_left() - pattern.corner();
            Some(Self { tiles, margin: (margin.x.try_into().ok()?, margin.y.try_into().ok()?), width, height })
        };
        listed().ok_or(WriteError::too_large(format))
    }

    /// Visits the longest possible runs, in reading order.
    pub fn for_each_run(&self, mut visit: impl FnMut(Run) -> io::Result<()>) -> io::Result<()> {
        let place = |tile: i64, cell: usize, margin: i128| {
            (i128::from(tile) * Tile::SIDE as i128 + cell as i128 - margin) as u64
        };
        let mut pending: Option<Run> = None;
        for strip in self.tiles.chunk_by(|a, b| a.0.1 == b.0.1) {
            for row in 0..Tile::SIDE {
                for (position, planes) in strip {
                    let mut bits = u64::from(planes[0].row(row));
                    while bits != 0 {
                        let start = bits.trailing_zeros() as usize;
                        let (length, state) = match planes.len() {
                            1 => ((bits >> start).trailing_ones().into(), 1),
                            _ => (1, state_in(planes.iter().copied(), start, row)),
                        };
                        bits &= u64::MAX << (start as u64 + length);
                        let (x, y) = (place(position.0, start, self.margin.0), place(position.1, row, self.margin.1));
                        match &mut pending {
                            Some(run) if (run.x + run.length, run.y, run.state) == (x, y, state) => {
                                run.length += length
                            }
                            _ => pending.replace(Run { x, y, length, state }).map_or(Ok(()), &mut visit)?,
                        }
                    }
                }
            }
        }
        pending.map_or(Ok(()), visit)
    }
}
