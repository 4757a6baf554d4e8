//! Catagolue's codes, such as `xq4_153`: a kind, then strips five rows high with a character for each column.

use super::ReadError;
use super::draft::{Draft, built};
use crate::pattern::{Pattern, PatternBuilder, set_bits};
use crate::text::{excerpt, filled_lines};

const STRIP_HEIGHT: i64 = 5;
const RADIX: u32 = 36;

/// The part of a code after the `_`, which encodes the cells. `None` unless the text is an `xs`, `xp` or `xq` code.
fn strips(text: &str) -> Option<&str> {
    let (number, strips) = ["xs", "xp", "xq"].iter().find_map(|kind| text.strip_prefix(kind))?.split_once('_')?;
    let is_made_of = |text: &str, test: fn(&u8) -> bool| !text.is_empty() && text.as_bytes().iter().all(test);
    let is_code =
        is_made_of(number, u8::is_ascii_digit) && is_made_of(strips, |c| c.is_ascii_digit() || c.is_ascii_lowercase());
    is_code.then_some(strips)
}

/// Whether a text is an apgcode, including the codes without cells that only name a kind of growth or an oversized
/// object.
fn is_code(text: &str) -> bool {
    let is_word = || text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') && text.contains('_');
    let is_linear_growth = text.strip_prefix("yl").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    strips(text).is_some() || ((is_linear_growth || text.starts_with("zz_") || text.starts_with("ov_")) && is_word())
}

/// The code of a line, and its rule if one follows: `xq4_153`, `xq4_153/b3s23`, or the address of that on Catagolue.
fn code_and_rule(line: &str) -> (&str, Option<&str>) {
    let is_address = line.starts_with("http") || line.starts_with("catagolue.");
    let object = line.split_once("/object/").filter(|_| is_address).map_or(line, |(_, object)| object);
    let mut parts = object.split(['/', '?', '#']);
    let code = parts.next().unwrap_or_default();
    (code, parts.next().filter(|rule| !rule.is_empty() && object[code.len()..].starts_with('/')))
}

/// Whether a text is one code, or a list of them.
pub(super) fn is_list(text: &str) -> bool {
    filled_lines(text).all(|line| is_code(code_and_rule(line.text).0))
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut lines = filled_lines(text);
    let first = lines.next();
    let (code, rule) = code_and_rule(first.map_or("", |line| line.text));
    draft.document.pattern = decode(code)?;
    draft.apgcode = Some(code.into());
    if let Some((rule, line)) = rule.zip(first) {
        draft.set_rule(rule, line.number)?;
    }
    if lines.next().is_some() {
        draft.warn_of_another_pattern();
    }
    Ok(())
}

fn decode(text: &str) -> Result<Pattern, ReadError> {
    let no_cells = || {
        ReadError::new(format!(
            "\"{}\" is not an apgcode that holds cells; those start with xs, xp or xq",
            excerpt(text)
        ))
    };
    let mut digits = strips(text).ok_or_else(no_cells)?.chars().filter_map(|c| Some((c, c.to_digit(RADIX)?)));
    let (mut builder, mut x, mut top) = (PatternBuilder::default(), 0, 0);
    while let Some((c, value)) = digits.next().filter(|_| !builder.is_full()) {
        match c {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(digits.next().ok_or_else(|| ReadError::new("the apgcode ends after a y"))?.1),
            'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                set_bits(value.into()).for_each(|row| builder.add_cell(x, top + row as i64, 1));
                x += 1;
            }
        }
    }
    built(builder)
}

/// Encodes the cells as the part of an apgcode after the `_`, in the given phase and orientation. Their position does
/// not matter.
pub(crate) fn encode(cells: &[(i64, i64)]) -> String {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut columns = std::collections::BTreeMap::new();
    for &(x, y) in cells {
        *columns.entry(((y - top) / STRIP_HEIGHT, x - left)).or_insert(0) |= 1 << ((y - top) % STRIP_HEIGHT);
    }
    let digit = |value: i64| char::from_digit(value as u32, RADIX).unwrap_or('0');
    let (mut code, mut strip, mut x) = (String::new(), 0, 0);
    for ((next_strip, column), value) in columns {
        while strip < next_strip {
            code.push('z');
            (strip, x) = (strip + 1, 0);
        }
        while x < column {
            let gap = (column - x).min(4 + i64::from(RADIX) - 1);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            x += gap;
        }
        code.push(digit(value));
        x += 1;
    }
    code
}
