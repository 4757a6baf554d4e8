//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then runs such as `bo$2bo$3o!`.

mod body;
mod write;

use num_bigint::BigInt;

pub(super) use self::write::write;
use super::ReadError;
use super::decode::{Line, filled_lines};
use super::draft::{Draft, number_pair, split_tag};

use crate::pattern::{MAX_LEVEL, Point};
use crate::text::excerpt;

pub(super) struct Header<'a> {
    line: Line<'a>,
    /// 0 where it is not stated. It never clips, and never sizes an allocation.
    width: u64,
    height: u64,
    /// What follows the height.
    rest: &'a str,
}

/// What follows `key =`, with blanks anywhere and the key in any case.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (found, rest) = text.trim_start().split_at_checked(key.len())?;
    Some(rest.trim_start().strip_prefix('=').filter(|_| found.eq_ignore_ascii_case(key))?.trim_start())
}

/// A declared size, and what follows it.
fn size(text: &str) -> Option<(u64, &str)> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&unsigned[..unsigned.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    Some((if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) }, rest.trim_start()))
}

pub(super) fn find_header(text: &str) -> Option<Header<'_>> {
    memchr::memchr(b'=', text.as_bytes())?;
    filled_lines(text).find_map(|line| {
        let (width, rest) = size(after_key(line.text, "x")?)?;
        let (height, rest) = size(after_key(rest.strip_prefix(',')?, "y")?)?;
        Some(Header { line, width, height, rest })
    })
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let header = find_header(text);
    let is_above_data = |line: &Line<'_>| match &header {
        Some(header) => line.number < header.line.number,
        None => line.text.starts_with('#'),
    };
    let (mut corner, mut rule) = (None, None);
    for line in filled_lines(text).take_while(is_above_data) {
        match line.text.strip_prefix('#').map(|tagged| (tagged, split_tag(tagged))) {
            None => draft.add_comment(line.text),
            Some((_, (Some('r'), text))) => rule = Some((text, line.number)),
            Some((_, (Some('P' | 'R'), text))) if let Some((x, y)) = number_pair(text) => {
                corner = Some(Point::new(x, y))
            }
            Some((tagged, _)) if let Some(fields) = tagged.strip_prefix("CXRLE") => {
                read_extension(fields, &mut corner, draft).map_err(|cause| ReadError::at(line.number, cause))?;
            }
            Some((tagged, _)) => draft.add_tagged(tagged),
        }
    }

    let mut data_start = filled_lines(text).find(|line| !is_above_data(line)).map_or(text.len(), |line| line.start);
    if let Some(Header { line, rest, .. }) = &header {
        let rest = rest.trim_start_matches(',').trim_start();
        match after_key(rest, "rule").map(|rule| rule.trim_end_matches(',').trim()) {
            Some("") => {}
            Some(text) => rule = Some((text, line.number)),
            None if rest.is_empty() => {}
            None => {
                return Err(ReadError::at(
                    line.number,
                    format!("expected \"rule =\" in the header, found \"{}\"", excerpt(rest)),
                ));
            }
        }
        data_start = text[line.start..].find(['\n', '\r']).map_or(text.len(), |length| line.start + length);
    }
    if let Some((rule, line)) = rule {
        draft.set_rule(rule, line)?;
    }

    let (width, height) = header.map_or((0, 0), |header| (header.width, header.height));
    let pattern = body::read(text, data_start, (width, height), draft)?;
    if let Some(last) = pattern.bounds().map(|bounds| bounds.bottom_right() + &Point::new(1, 1))
        && (width, height) != (0, 0)
        && (last.x > width.into() || last.y > height.into())
    {
        draft.warn(format!(
            "the header says {width}x{height}, but the cells reach to {}x{}; all were kept",
            last.x, last.y
        ));
    }
    let corner = corner.unwrap_or_else(|| default_corner(draft, width, height));
    draft.document.pattern = pattern.translated(&corner);
    Ok(())
}

/// The fields of a `#CXRLE` line.
fn read_extension(fields: &str, corner: &mut Option<Point>, draft: &mut Draft) -> Result<(), String> {
    let lower_case = fields.to_ascii_lowercase();
    let value = |key: &str| after_key(&fields[lower_case.find(key)?..], key);
    let first_word = |text: &str| text.split_whitespace().next().unwrap_or_default().to_owned();
    if let Some(text) = value("pos") {
        let coordinate = |text: &str| {
            let text = Some(first_word(text)).filter(|text| text.len() <= MAX_LEVEL as usize)?;
            text.parse::<BigInt>().ok().filter(|number| number.bits() <= MAX_LEVEL.into())
        };
        let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(coordinate(x)?, coordinate(y)?)));
        *corner = Some(point.ok_or_else(|| format!("Pos={} is not a position within range", excerpt(text)))?);
    }
    if let Some(text) = value("gen") {
        draft.document.generation = first_word(text).parse().map_err(|error| format!("Gen: {error}"))?;
    }
    Ok(())
}

/// On a bounded grid a pattern is centred if it fits, and otherwise starts in the grid's corner.
fn default_corner(draft: &Draft, width: u64, height: u64) -> Point {
    let Some(grid) = draft.document.rule.grid() else { return Point::default() };
    let fits = |side: u64, room: Option<u32>| side > 0 && room.is_none_or(|room| side <= room.into());
    if fits(width, grid.width()) && fits(height, grid.height()) {
        Point::new(-BigInt::from(width / 2), -BigInt::from(height / 2))
    } else {
        Point::new(grid.corner().0, grid.corner().1)
    }
}
