//! Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then runs such as `bo$2bo$3o!`.

mod body;
mod header;
mod write;

use num_bigint::BigInt;

use self::header::after_key;
pub(super) use self::header::{find_header, is_headerless, starts_with_header};
pub(super) use self::write::{Placement, corner_and_margins, write};
use super::ReadError;
use super::draft::Draft;
use super::tag::{self, number_pair};
use crate::generation::Generation;
use crate::pattern::{MAX_LEVEL, Point};
use crate::text::{Line, excerpt, filled_lines};

/// What the lines above the header say, besides comments.
#[derive(Default)]
struct Preamble<'a> {
    /// The rule string and its line number.
    rule: Option<(&'a str, usize)>,
    /// From `#P` or `#R`.
    corner: Option<Point>,
    extension: Extension,
}

/// The position and generation from `#CXRLE`. Only the first block of consecutive `#CXRLE` lines counts, since Golly
/// leaves outdated ones among the comments.
#[derive(Default)]
struct Extension {
    corner: Option<Point>,
    generation: Option<Generation>,
    last_line: Option<usize>,
}

impl<'a> Preamble<'a> {
    fn add(&mut self, line: Line<'a>, draft: &mut Draft) -> Result<(), String> {
        let Some(tagged) = line.text.strip_prefix('#') else {
            draft.add_comment(line.text);
            return Ok(());
        };
        // `#R` is a position here, but people also write it for the rule, as in every other format.
        let borrowed_rule = || tag::rule(tagged, 'R').filter(|rule| tag::looks_like_rule(rule));
        if let Some(fields) = tagged.strip_prefix("CXRLE") {
            self.extension.add(fields, line.number)?;
        } else if let Some((x, y)) = tag::position(tagged, &['P', 'R']).and_then(number_pair) {
            self.corner = Some(Point::new(x, y));
        } else if let Some(rule) = tag::rule(tagged, 'r').or_else(borrowed_rule) {
            self.rule = Some((rule, line.number));
        } else {
            draft.add_tagged_beside('r', tagged);
        }
        Ok(())
    }
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let header = find_header(text);
    let is_above_data = |line: &Line<'_>| match &header {
        Some(header) => line.number < header.line.number,
        None => line.text.starts_with('#'),
    };
    let mut preamble = Preamble::default();
    for line in filled_lines(text).take_while(is_above_data) {
        preamble.add(line, draft).map_err(|cause| ReadError::at(line.number, cause))?;
    }
    let Preamble { mut rule, mut corner, extension } = preamble;
    draft.document.generation = extension.generation.unwrap_or_default();

    let mut data_start = filled_lines(text).find(|line| !is_above_data(line)).map_or(text.len(), |line| line.start);
    if let Some(header) = &header {
        let line = header.line;
        let (stated, runs) = header.rule_and_runs().map_err(|cause| ReadError::at(line.number, cause))?;
        rule = stated.map(|text| (text, line.number)).or(rule);
        corner = corner.or(header.corner.map(|(x, y)| Point::new(x, y)));
        let indentation = text[line.start..].len() - text[line.start..].trim_start().len();
        data_start = line.start + indentation + line.text.len() - runs.len();
    }
    if let Some((rule, line)) = rule {
        draft.set_rule(rule, line)?;
    }

    let (width, height) = header.map_or((0, 0), |header| (header.width, header.height));
    let pattern = body::read(text, data_start, (width, height), draft)?;
    if let Some(bounds) = pattern.bounds()
        && (width, height) != (0, 0)
        && (bounds.width() > width.into() || bounds.height() > height.into())
    {
        let last = bounds.bottom_right() + &Point::new(1, 1);
        draft.warn(format!(
            "the header says {width}x{height}, but the cells reach to {}x{}; all were kept",
            last.x, last.y
        ));
    }
    let corner = extension.corner.or(corner).unwrap_or_else(|| default_corner(draft, width, height));
    draft.document.pattern = pattern.translated(&corner);
    Ok(())
}

impl Extension {
    fn add(&mut self, fields: &str, line: usize) -> Result<(), String> {
        if self.last_line.is_some_and(|last| last + 1 != line) {
            return Ok(());
        }
        self.last_line = Some(line);
        let lower_case = fields.to_ascii_lowercase();
        let value = |key: &str| after_key(&fields[lower_case.find(key)?..], key);
        let first_word = |text: &str| text.split_whitespace().next().unwrap_or_default().to_owned();
        if let Some(text) = value("pos") {
            let coordinate = |text: &str| {
                let text = Some(first_word(text)).filter(|text| text.len() <= MAX_LEVEL as usize)?;
                text.parse::<BigInt>().ok().filter(|number| number.bits() <= u64::from(MAX_LEVEL))
            };
            let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(coordinate(x)?, coordinate(y)?)));
            let point = point.ok_or_else(|| format!("Pos={} is not a position within range", excerpt(text)))?;
            self.corner.get_or_insert(point);
        }
        if let Some(text) = value("gen") {
            let generation = first_word(text).parse().map_err(|error| format!("Gen: {error}"))?;
            self.generation.get_or_insert(generation);
        }
        Ok(())
    }
}

/// On a bounded grid a pattern is centred if it fits, and otherwise starts in the grid's corner.
fn default_corner(draft: &Draft, width: u64, height: u64) -> Point {
    let Some(grid) = draft.document.rule.grid() else { return Point::default() };
    let fits = |side: u64, room: Option<u32>| side > 0 && room.is_none_or(|room| side <= u64::from(room));
    if fits(width, grid.width()) && fits(height, grid.height()) {
        Point::new(-BigInt::from(width / 2), -BigInt::from(height / 2))
    } else {
        Point::new(grid.corner().0, grid.corner().1)
    }
}
