//! Life 1.05, which draws blocks of cells, and Life 1.06, which lists coordinates.

use std::io::Write;

use super::draft::{Draft, built};
use super::grid_text::add_row;
use super::kind::MAX_BYTES;
use super::runs::Rows;
use super::tag::{self, number_pair};
use super::{Format, ReadError, WriteError, signature};
use crate::document::Document;
use crate::pattern::{PatternBuilder, Point};
use crate::rule::Rule;
use crate::text::{excerpt, filled_lines};

const MAX_COORDINATE: u64 = 1 << 62;

fn in_range((x, y): (i64, i64)) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE
}

/// Whether a text is `#P` lines over rows of `.` and `*`: Life 1.05 without its first line, as Xlife writes it, or with an
/// older number in it.
pub(super) fn is_headerless(text: &str) -> bool {
    let mut is_placed = signature::starts_with_ignoring_case(text.trim_start(), "#Life 1.");
    let mut has_rows = false;
    for line in filled_lines(text) {
        match line.text.strip_prefix('#') {
            Some(tagged) => {
                is_placed |= tag::position(tagged, &['P']).is_some_and(|at| at.is_empty() || number_pair(at).is_some())
            }
            None if line.text.bytes().all(|byte| matches!(byte, b'.' | b'*')) => has_rows = true,
            None if number_pair(line.text).is_some() => {}
            None => return false,
        }
    }
    is_placed && has_rows
}

/// Whether a text is coordinates under a line such as `#R`: Life 1.06 without its first line, as Xlife writes it.
pub(super) fn is_list(text: &str) -> bool {
    let lines = || filled_lines(text).map(|line| line.text);
    lines().all(|line| line.starts_with('#') || number_pair(line).is_some())
        && lines().any(|line| !line.starts_with('#'))
        && lines().any(|line| line.starts_with('#') && line.contains(char::is_alphabetic))
}

pub(super) fn read(text: &str, format: Format, draft: &mut Draft) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let (mut left, mut y) = (0, 0);
    let mut offset = (0, 0);
    let mut has_cells = false;
    for line in filled_lines(text) {
        let place = |text: &str| {
            let cause = || format!("expected two whole numbers within 2^62 of zero, found \"{}\"", excerpt(text));
            number_pair(text).filter(|&place| in_range(place)).ok_or_else(|| ReadError::at(line.number, cause()))
        };
        if builder.is_full() {
            break;
        }
        if has_cells && signature::starts_pattern(line.text) {
            draft.warn_of_another_pattern();
            break;
        }
        if let Some(tagged) = line.text.strip_prefix('#') {
            if let Some(corner) = tag::position(tagged, &['P']) {
                (left, y) = if corner.is_empty() { (0, 0) } else { place(corner)? };
            } else if let Some(at) =
                tag::position(tagged, &['R']).filter(|at| at.is_empty() || number_pair(at).is_some())
            {
                // In Xlife, `#R` starts a list of cells, with an optional offset.
                offset = if at.is_empty() { (0, 0) } else { place(at)? };
            } else if tag::split_tag(tagged).0 == Some('I') {
                draft.warn(format!("\"#{}\" includes another file, which was not read", excerpt(tagged)));
            } else if let Some(rule) = tag::rule(tagged, 'R') {
                draft.set_rule(rule, line.number)?;
            } else if tagged == "N" {
                draft.set_rule("B3/S23", line.number)?;
            } else if !signature::starts_with_ignoring_case(tagged, "Life 1.") {
                draft.add_tagged_beside('R', tagged);
            }
            continue;
        }
        has_cells = true;
        // Some programs list coordinates under a Life 1.05 header.
        if format == Format::Life106 || number_pair(line.text).is_some() {
            let (x, y) = place(line.text)?;
            let cell = Some((x.saturating_add(offset.0), y.saturating_add(offset.1))).filter(|&cell| in_range(cell));
            let (x, y) = cell.ok_or_else(|| ReadError::at(line.number, "the cell is more than 2^62 from zero"))?;
            builder.add_cell(x, y, 1);
        } else if let Some(stranger) = line.text.chars().find(|c| !matches!(c, '.' | '*' | 'O' | 'o')) {
            return Err(ReadError::at(line.number, format!("{stranger:?} has no meaning in a row of . and *")));
        } else {
            add_row(&mut builder, line.text, left, y, |c| c != '.');
            y += 1;
        }
    }
    draft.document.pattern = built(builder)?;
    Ok(())
}

/// Writes Life 1.06, without names and comments: LifeViewer would read the numbers in them as cells.
pub(super) fn write(document: &Document, sink: &mut impl Write) -> Result<(), WriteError> {
    const SHORTEST_LINE: u64 = 8;
    let rows = Rows::of(&document.pattern, Format::Life106)?;
    let place = |cell: &Point| cell.to_i64().filter(|&cell| in_range(cell));
    let corner = document
        .pattern
        .bounds()
        .map_or(Some((0, 0)), |bounds| place(bounds.bottom_right()).and(place(bounds.top_left())));
    let Some((left, top)) = corner.filter(|_| document.pattern.tree().population() < MAX_BYTES / SHORTEST_LINE) else {
        return Err(WriteError::too_large(Format::Life106));
    };
    writeln!(sink, "#Life 1.06")?;
    if document.rule != Rule::life() {
        writeln!(sink, "#R {}", document.rule)?;
    }
    Ok(rows.for_each_run(|run| {
        let y = top.wrapping_add_unsigned(run.y);
        (run.x..run.x + run.length).try_for_each(|x| writeln!(sink, "{} {y}", left.wrapping_add_unsigned(x)))
    })?)
}
