//! The first lines by which formats announce themselves.

use super::Format;
use super::rle::find_header;

const SIGNATURES: [(&str, Format); 4] = [
    ("[M2]", Format::Macrocell),
    ("#Life 1.05", Format::Life105),
    ("#Life 1.06", Format::Life106),
    ("#MCell", Format::MCell),
];

/// Whether a line is the first of a pattern.
pub(super) fn starts_pattern(line: &str) -> bool {
    line.starts_with(['[', '#', 'x', 'X']) && (signature(line).is_some() || find_header(line).is_some())
}

pub(super) fn starts_with_ignoring_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

pub(super) fn signature(text: &str) -> Option<Format> {
    SIGNATURES.into_iter().find(|(signature, _)| starts_with_ignoring_case(text, signature)).map(|(_, format)| format)
}
