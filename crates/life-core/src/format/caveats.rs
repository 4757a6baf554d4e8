//! Warnings about a file that has been written: what its format drops, and what other programs would misread.

use num_bigint::BigInt;

use super::{Format, Warning};
use crate::document::Document;
use crate::pattern::{Point, Rect};
use crate::rule::Rule;
use crate::text::listed;

/// Golly cuts a line of more bytes than this, and reads the rest as the next line.
pub(super) const GOLLY_LINE_BYTES: usize = 20_000;

pub(super) fn of(document: &Document, format: Format) -> Vec<Warning> {
    let of_rule = if matches!(format, Format::Txt | Format::Cells) { Vec::new() } else { document.rule.warnings() };
    let of_file = [losses(document, format), misreading(document, format)].into_iter().flatten();
    of_file.chain(of_rule).map(Warning::new).collect()
}

fn losses(document: &Document, format: Format) -> Option<String> {
    let is_picture = matches!(format, Format::Txt | Format::Cells);
    let is_plain = is_picture || format == Format::Life106;
    let is_placed = document.pattern.bounds().is_some_and(|bounds| *bounds.top_left() != Point::default());
    let has_text = document.name.is_some() || document.author.is_some() || !document.comments.is_empty();
    let candidates = [
        (is_picture && document.rule != Rule::life(), "the rule"),
        (!is_picture && format != Format::Rle && document.rule.is_inline(), "the rule file that came with the pattern"),
        (
            is_plain && document.pattern.planes().len() > 1,
            if document.rule.as_cellwise().is_some() { "the states of the cells" } else { "the states of dying cells" },
        ),
        (document.marks.as_ref().is_some_and(|marks| is_plain && !marks.cells.is_empty()), "the marks"),
        (is_picture && is_placed, "the position"),
        (is_plain && !document.generation.is_zero(), "the generation"),
        (is_plain && format != Format::Cells && has_text, "names and comments"),
    ];
    let lost: Vec<_> = candidates.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| what).collect();
    (!lost.is_empty()).then(|| format!("{format} does not keep {}; RLE does", listed(lost)))
}

fn misreading(document: &Document, format: Format) -> Option<String> {
    let bounds = document.pattern.bounds();
    let golly_takes_list = bounds.is_none_or(|bounds| size_fits_golly(bounds) && place_fits_golly(bounds));
    // Golly reads macrocell files only for rules that HashLife runs.
    let lacks_hashlife = !document.rule.abilities().hashlife;
    let golly_takes_tree = !document.rule.alternates() && !lacks_hashlife;
    let is_too_wide = bounds.is_some_and(|bounds| bounds.width() >= GOLLY_LINE_BYTES.into());
    let (trouble, remedy) = match format {
        // Golly cannot run Margolus or alternating rules from any format, so the format needs no warning.
        Format::Rle | Format::Macrocell if document.rule.has_blocks() || document.rule.to_string().contains('|') => {
            return None;
        }
        _ if document.rule.marking().is_some() && document.rule.alternates() => {
            return Some("Golly refuses marks under B0 without S8".into());
        }
        Format::Rle | Format::Life106 if !golly_takes_list => {
            (format!("Golly misreads {format} that reaches beyond 2^31"), golly_takes_tree.then_some(Format::Macrocell))
        }
        Format::Macrocell if lacks_hashlife => {
            ("Golly refuses macrocell under Larger than Life".into(), golly_takes_list.then_some(Format::Rle))
        }
        Format::Macrocell if !golly_takes_tree => {
            ("Golly refuses macrocell under B0 without S8".into(), golly_takes_list.then_some(Format::Rle))
        }
        Format::Txt | Format::Cells if is_too_wide => {
            (format!("Golly misreads rows of {GOLLY_LINE_BYTES} characters or more"), Some(Format::Rle))
        }
        Format::Life106 if document.rule != Rule::life() => {
            ("LifeViewer ignores the rule in Life 1.06".into(), Some(Format::Rle))
        }
        _ => return None,
    };
    Some(match remedy {
        Some(other) => format!("{trouble}; it reads {other}"),
        None => format!("{trouble}, and reads this pattern in no other format"),
    })
}

/// Golly keeps counts and positions in 32 bits, and silently wraps larger ones.
fn fits_golly(number: &BigInt) -> bool {
    i32::try_from(number).is_ok()
}

pub(super) fn size_fits_golly(bounds: &Rect) -> bool {
    fits_golly(&bounds.width()) && fits_golly(&bounds.height())
}

fn place_fits_golly(bounds: &Rect) -> bool {
    [bounds.top_left(), bounds.bottom_right()].iter().all(|cell| fits_golly(&cell.x) && fits_golly(&cell.y))
}
