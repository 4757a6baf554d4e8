//! Life 1.05, which draws blocks of cells, and Life 1.06, which lists coordinates.

use std::io::Write;

use super::decode::filled_lines;
use super::draft::{Draft, built, number_pair, split_tag};
use super::grid_text::add_row;
use super::runs::Rows;
use super::{Document, Format, MAX_BYTES, ReadError, WriteError};
use crate::pattern::{PatternBuilder, Point};
use crate::rule::Rule;
use crate::text::excerpt;

const MAX_COORDINATE: u64 = 1 << 62;

fn in_range((x, y): (i64, i64)) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE
}

pub(super) fn read(text: &str, format: Format, draft: &mut Draft) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let (mut left, mut y) = (0, 0);
    for line in filled_lines(text) {
        let place = |text: &str| {
            let cause = || format!("expected two whole numbers within 2^62 of zero, found \"{}\"", excerpt(text));
            number_pair(text).filter(|&place| in_range(place)).ok_or_else(|| ReadError::at(line.number, cause()))
        };
        match line.text.strip_prefix('#').map(|tagged| (tagged, split_tag(tagged))) {
            Some((tagged, _)) if tagged.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("Life 1.")) => {}
            Some((_, (Some('N'), ""))) => draft.document.rule = Rule::life(),
            Some((_, (Some('P'), ""))) => (left, y) = (0, 0),
            Some((_, (Some('P'), corner))) => (left, y) = place(corner)?,
            Some((_, (Some('R'), rule))) => draft.set_rule(rule, line.number)?,
            Some((tagged, _)) => draft.add_tagged(tagged),
            None if builder.is_full() => break,
            None if format == Format::Life106 => place(line.text).map(|(x, y)| builder.add_cell(x, y, 1))?,
            None => {
                if let Some(stranger) = line.text.chars().find(|c| !matches!(c, '.' | '*' | 'O' | 'o')) {
                    return Err(ReadError::at(line.number, format!("{stranger:?} has no meaning in a row of . and *")));
                }
                add_row(&mut builder, line.text, left, y, |c| c != '.');
                y += 1;
            }
        }
    }
    draft.document.pattern = built(builder)?;
    Ok(())
}

/// Writes Life 1.06.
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
    document.write_text(["#N ", "#O ", "#D "], sink)?;
    if document.rule != Rule::life() {
        writeln!(sink, "#R {}", document.rule)?;
    }
    Ok(rows.for_each_run(|run| {
        let y = top.wrapping_add_unsigned(run.y);
        (run.x..run.x + run.length).try_for_each(|x| writeln!(sink, "{} {y}", left.wrapping_add_unsigned(x)))
    })?)
}
