//! Telling the formats apart by their content. The first test that fits wins.

use super::decode::filled_lines;
use super::draft::Draft;
use super::grid_text::Survey;
use super::{Format, ReadError, Warning, apgcode, rle};

pub(super) fn format(text: &str, file_name: &str, draft: &mut Draft) -> Result<Format, ReadError> {
    let start = text.trim_start();
    let signatures = [("[M2]", Format::Macrocell), ("#Life 1.05", Format::Life105), ("#Life 1.06", Format::Life106)];
    let starts_with =
        |signature: &str| start.get(..signature.len()).is_some_and(|found| found.eq_ignore_ascii_case(signature));
    if let Some((_, format)) = signatures.into_iter().find(|(signature, _)| starts_with(signature)) {
        return Ok(format);
    }
    if starts_with("#MCell") {
        return Err(ReadError::new("MCell files are not supported"));
    }
    if rle::find_header(text).is_some() || is_headerless_rle(text) {
        return Ok(Format::Rle);
    }
    if apgcode::is_code(start.trim_end()) {
        return Ok(Format::Apgcode);
    }
    let by_name = Format::for_file_name(file_name);
    if by_name == Some(Format::Cells) {
        return Ok(Format::Cells);
    }

    let rows = Survey::of(text, |line| !line.starts_with('!'));
    if !rows.has_inner_blanks && rows.marks.kinds_besides_dots() == 1 {
        if filled_lines(text).any(|line| line.text.strip_prefix('!').is_some_and(has_two_letters)) {
            return Ok(Format::Cells);
        }
        if rows.marks.has_dots() {
            draft.warnings.push(Warning::with_alternative("dots were read as dead cells", Format::Txt));
            return Ok(Format::Cells);
        }
    }
    match by_name {
        Some(named @ (Format::Rle | Format::Macrocell | Format::Life106)) => {
            if Survey::of(text, |_| true).marks.count() > 1 {
                return Err(ReadError::new(format!(
                    "no pattern was found: the content is not {named}, nor any other format"
                )));
            }
            draft.warn(format!("the content is not {named}; it was read as plain text"));
            Ok(Format::Txt)
        }
        _ => Ok(Format::Txt),
    }
}

fn has_two_letters(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphabetic());
    letters.next().is_some_and(|first| letters.any(|letter| letter != first))
}

fn is_headerless_rle(text: &str) -> bool {
    let (mut has_cell, mut has_end) = (false, false);
    for line in filled_lines(text).filter(|line| !line.text.starts_with('#')) {
        let data = line.text.split_once('!').map_or(line.text, |(data, _)| data);
        if !data.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$')) {
            return false;
        }
        has_cell |= data.contains('o');
        has_end |= data.contains('$');
        if data.len() < line.text.len() {
            return has_cell;
        }
    }
    has_cell && has_end
}
