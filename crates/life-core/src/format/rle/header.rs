//! Finding the header line `x = 3, y = 3, rule = B3/S23`, and recognising RLE that has no header.

use crate::rule::Rule;
use crate::text::{Line, excerpt, filled_lines};

pub(in crate::format) struct Header<'a> {
    pub(super) line: Line<'a>,
    /// The declared width, or 0 if none is stated. It is never used to clip the pattern or to size an allocation.
    pub(super) width: u64,
    pub(super) height: u64,
    /// From `h` and `v`, with which old files place the pattern.
    pub(super) corner: Option<(i64, i64)>,
    /// The rest of the line, after the size and the corner.
    rest: &'a str,
}

impl<'a> Header<'a> {
    /// The rule, if one is stated, and the runs that follow on the same line.
    pub(super) fn rule_and_runs(&self) -> Result<(Option<&'a str>, &'a str), String> {
        let rest = self.rest.trim_start_matches(',').trim_start();
        let Some(text) = after_key(rest, "rule") else {
            if rest.is_empty() || starts_with_runs(rest) {
                return Ok((None, rest));
            }
            return Err(format!("expected \"rule =\" in the header, found \"{}\"", excerpt(rest)));
        };
        let rule_before = |end: usize| text[..end].trim_end_matches(',').trim();
        // A rule may itself contain blanks. So choose the longest prefix that parses as a rule and is followed by runs
        // or by nothing.
        const MOST_BLANKS: usize = 20;
        let mut ends: Vec<usize> =
            text.match_indices(char::is_whitespace).map(|(at, _)| at).take(MOST_BLANKS).collect();
        ends.push(text.len());
        let is_end = |&end: &usize| {
            rule_before(end).parse::<Rule>().is_ok() && (end == text.len() || starts_with_runs(&text[end..]))
        };
        let end = ends.into_iter().rfind(is_end).unwrap_or(text.len());
        Ok((Some(rule_before(end)).filter(|rule| !rule.is_empty()), &text[end..]))
    }
}

/// What follows `key =`, with blanks anywhere and the key in any case.
pub(super) fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (found, rest) = text.trim_start().split_at_checked(key.len())?;
    if !found.eq_ignore_ascii_case(key) {
        return None;
    }
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// A declared size, and what follows it.
fn size(text: &str) -> Option<(u64, &str)> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&unsigned[..unsigned.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    Some((if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) }, rest.trim_start()))
}

/// Width, height, and what follows them.
fn sizes(text: &str) -> Option<(u64, u64, &str)> {
    let (width, rest) = size(after_key(text, "x")?)?;
    let (height, rest) = size(after_key(rest.strip_prefix(',').unwrap_or(rest), "y")?)?;
    Some((width, height, rest))
}

/// Parses a corner such as `, h = -1, v = -1`, and returns it with the text after it.
fn corner(text: &str) -> Option<((i64, i64), &str)> {
    fn number<'a>(text: &'a str, key: &str) -> Option<(i64, &'a str)> {
        let text = after_key(text.strip_prefix(',').unwrap_or(text), key)?;
        let (_, rest) = size(text)?;
        Some((text[..text.len() - rest.len()].trim().parse().ok()?, rest))
    }
    let (x, rest) = number(text, "h")?;
    let (y, rest) = number(rest, "v")?;
    Some(((x, y), rest))
}

pub(in crate::format) fn starts_with_header(text: &str) -> bool {
    sizes(text).is_some()
}

/// The header of the first pattern, if that has one.
pub(in crate::format) fn find_header(text: &str) -> Option<Header<'_>> {
    memchr::memchr(b'=', text.as_bytes())?;
    let header = filled_lines(text).find_map(|line| {
        let (width, height, rest) = sizes(line.text)?;
        let (corner, rest) = corner(rest).map_or((None, rest), |(corner, rest)| (Some(corner), rest));
        Some(Header { line, width, height, corner, rest })
    })?;
    let belongs_to_second_pattern = Runs::of(&text[..header.line.start]).is_some_and(|runs| runs.are_unmistakable());
    (!belongs_to_second_pattern).then_some(header)
}

pub(in crate::format) fn is_headerless(text: &str) -> bool {
    Runs::of(text).is_some_and(|runs| {
        runs.are_unmistakable() || (runs.has_live_cell && !runs.could_be_drawn && (runs.has_row_end || runs.has_end))
    })
}

/// Whether the text is certainly RLE data: it has a live cell, a `$` and a `!`, and only characters of RLE before the
/// `!`.
pub(super) fn is_unmistakable(text: &str) -> bool {
    Runs::of(text).is_some_and(|runs| runs.are_unmistakable())
}

fn starts_with_runs(text: &str) -> bool {
    Runs::of(text).is_some_and(|runs| runs.has_row_end || runs.has_end)
}

/// Which RLE symbols a text has up to its first `!`, ignoring `#` lines.
#[derive(Default)]
struct Runs {
    has_live_cell: bool,
    has_row_end: bool,
    has_end: bool,
    /// Whether the text has blanks inside a line, dots or capitals, as a plain-text drawing might.
    could_be_drawn: bool,
}

impl Runs {
    /// `None` if the text has a character that cannot occur in RLE data.
    fn of(text: &str) -> Option<Self> {
        let mut runs = Self::default();
        for line in filled_lines(text).filter(|line| !line.text.starts_with('#')) {
            let mut chars = line.text.chars();
            while let Some(c) = chars.next() {
                match c {
                    '0'..='9' | 'b' => {}
                    'o' => runs.has_live_cell = true,
                    '$' => runs.has_row_end = true,
                    '!' => return Some(Self { has_end: true, ..runs }),
                    'A'..='X' => runs = Self { has_live_cell: true, could_be_drawn: true, ..runs },
                    'p'..='y' if chars.as_str().starts_with(|next| matches!(next, 'A'..='X')) => {}
                    _ if c == '.' || c.is_whitespace() => runs.could_be_drawn = true,
                    _ => return None,
                }
            }
        }
        Some(runs)
    }

    fn are_unmistakable(&self) -> bool {
        self.has_live_cell && self.has_row_end && self.has_end
    }
}
