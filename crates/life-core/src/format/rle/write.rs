//! Writing RLE.

use std::io::{self, Write};

use crate::document::Document;
use crate::format::runs::{Rows, Run};
use crate::format::{Format, WriteError};
use crate::pattern::Point;

const MAX_LINE: usize = 70;

/// Whether the position and the generation are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Placement {
    Always,
    /// Write them only on a bounded grid. Elsewhere write just the generation, and only if even and odd generations
    /// step differently.
    WhereNeeded,
}

pub(in crate::format) fn write(
    document: &Document,
    placement: Placement,
    sink: &mut impl Write,
) -> Result<(), WriteError> {
    let rows = Rows::of(&document.pattern, Format::Rle)?;
    let (corner, [left, top]) = corner_and_margins(document);
    // Golly 3.3 ignores this line unless it is the first.
    if placement == Placement::Always || document.rule.grid().is_some() {
        writeln!(sink, "#CXRLE Pos={},{} Gen={}", corner.x, corner.y, document.generation)?;
    } else if document.rule.alternates() {
        writeln!(sink, "#CXRLE Gen={}", document.generation)?;
    }
    document.write_text(["#N ", "#O ", "#C "], sink)?;
    writeln!(sink, "x = {}, y = {}, rule = {}", rows.width + left, rows.height + top, document.rule)?;

    let two_states = document.rule.states() == 2;
    let (mut line, mut x, mut y) = (Line { sink, bytes: Vec::new() }, 0, 0);
    rows.for_each_run(|run| {
        let run = Run { x: run.x + left, y: run.y + top, ..run };
        if run.y > y {
            line.push(run.y - y, b"$")?;
            (x, y) = (0, run.y);
        }
        line.push(run.x - x, if two_states { b"b" } else { b"." })?;
        x = run.x + run.length;
        match (run.state - 1) / 24 {
            _ if two_states => line.push(run.length, b"o"),
            0 => line.push(run.length, &[b'A' + run.state - 1]),
            prefix => line.push(run.length, &[b'o' + prefix, b'A' + (run.state - 1) % 24]),
        }
    })?;
    line.push(1, b"!")?;
    line.bytes.push(b'\n');
    line.sink.write_all(&line.bytes)?;
    if let Some(file) = document.rule.to_rule_file().filter(|_| document.rule.is_inline()) {
        write!(sink, "\n{file}")?;
    }
    Ok(())
}

/// The cell that the runs start at, and how many empty columns and rows come before the first cells.
///
/// A reader that ignores the position puts the corner at (0, 0). Under triangular and Margolus rules, a move by an odd
/// distance can change the evolution. In that case an empty column or row is added, so that the corner has even
/// coordinates.
pub(in crate::format) fn corner_and_margins(document: &Document) -> (Point, [u64; 2]) {
    let corner = document.pattern.bounds().map(|bounds| bounds.top_left().clone()).unwrap_or_default();
    let is_odd = [corner.x.bit(0), corner.y.bit(0)];
    let needs_margin = document.rule.grid().is_none() && !document.rule.allows_move(is_odd[0], is_odd[1]);
    let [left, top] = is_odd.map(|is_odd| u64::from(is_odd && needs_margin));
    (&corner - &Point::new(left, top), [left, top])
}

/// The output line being built. Lines are broken between runs, to keep within `MAX_LINE` characters.
struct Line<'a, W> {
    sink: &'a mut W,
    bytes: Vec<u8>,
}

impl<W: Write> Line<'_, W> {
    fn push(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        let start = self.bytes.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.bytes.push(b'0' + count as u8),
            _ => write!(self.bytes, "{count}")?,
        }
        self.bytes.extend_from_slice(symbol);
        if self.bytes.len() > MAX_LINE {
            self.sink.write_all(&self.bytes[..start])?;
            self.sink.write_all(b"\n")?;
            self.bytes.drain(..start);
        }
        Ok(())
    }
}
