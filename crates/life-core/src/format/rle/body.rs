//! The runs of an RLE file.

use super::header::is_unmistakable;
use crate::format::decode::line_and_column;
use crate::format::draft::{Draft, built};
use crate::format::runs::MAX_SIDE;
use crate::format::{ReadError, signature};
use crate::pattern::{Pattern, PatternBuilder, Point, Rect, Tile};
use crate::text::{filled_lines, lines};

/// The builder's x and y for the pattern's top-left corner. Starting this far below zero lets the widest pattern fit an
/// `i64`.
const ORIGIN: i64 = -(1 << 62);

const LONG_RUN: u64 = 1 << 16;
const MAX_LONG_RUNS: usize = 1000;

/// The cells from byte `start` on, with the top-left corner of the declared box at (0, 0).
pub(super) fn read(
    text: &str,
    start: usize,
    (width, height): (u64, u64),
    draft: &mut Draft,
) -> Result<Pattern, ReadError> {
    let comments_before = draft.document.comments.len();
    let mut body = Body::parse(text, start, width, false, draft)?;
    if body.fills_whole_rows && body.has_long_row && body.cells_listed == u128::from(width) * u128::from(height) {
        draft.document.comments.truncate(comments_before);
        body = Body::parse(text, start, width, true, draft)?;
        draft.warn(format!("some rows end without a $, so rows were wrapped at the stated width of {width}"));
    }
    if !body.is_closed && !body.has_runs {
        return Err(ReadError::at(line_and_column(text, text.len()).0, "no pattern data follows the header"));
    }
    if !body.is_closed {
        draft.warn("the final ! is missing, so the file may be cut short");
    }
    if body.has_pattern_after {
        draft.warn_of_another_pattern();
    }
    if body.has_split_count {
        draft.warn("a run's count is cut by a blank or a line break; it was joined");
    }
    if !body.odd_letters.is_empty() {
        draft.warn(format!(
            "the letters {} are not usual under a two-state rule; B was read as dead, others as alive",
            body.odd_letters
        ));
    }
    Ok(body
        .long_runs
        .iter()
        .fold(built(body.builder)?, |cells, run| cells.union(run))
        .translated(&Point::new(-ORIGIN, -ORIGIN)))
}

#[derive(Default)]
struct Body {
    builder: PatternBuilder,
    /// Runs of at least `LONG_RUN` cells. Each is a tree of a few shared nodes, whereas the builder would need a tile
    /// for every 32 cells.
    long_runs: Vec<Pattern>,
    x: u64,
    y: u64,
    width: u64,
    /// Whether a row also ends after `width` cells without a `$`. One program writes RLE in that way.
    wraps: bool,
    /// Whether every stretch between two `$` is a multiple of `width` cells long. This and the next two fields show
    /// whether the file must be read again with `wraps`.
    fills_whole_rows: bool,
    has_long_row: bool,
    cells_listed: u128,
    has_runs: bool,
    is_closed: bool,
    has_pattern_after: bool,
    has_split_count: bool,
    odd_letters: String,
}

/// What one byte of RLE means to the fast path, `Body::short_runs`.
#[derive(Clone, Copy)]
struct Class {
    /// The run length that this byte gives to a symbol right after it: a digit's value, and otherwise 1.
    next_length: u8,
    /// All ones for `b` and `o`.
    symbol_mask: u8,
    /// All ones for `o`.
    alive_mask: u16,
    /// The fast path ends at a byte whose `conflicts` share a bit with the last byte's `kind`.
    kind: u8,
    conflicts: u8,
}

const DIGIT: u8 = 1;
const OTHER: u8 = 2;

const CLASSES: [Class; 256] = {
    let plain = Class { next_length: 1, symbol_mask: 0, alive_mask: 0, kind: OTHER, conflicts: DIGIT };
    let mut classes = [Class { conflicts: DIGIT | OTHER, ..plain }; 256];
    (classes[b'\n' as usize], classes[b'\r' as usize]) = (plain, plain);
    classes[b'b' as usize] = Class { symbol_mask: u8::MAX, conflicts: 0, ..plain };
    classes[b'o' as usize] = Class { symbol_mask: u8::MAX, alive_mask: u16::MAX, conflicts: 0, ..plain };
    let mut digit = 1;
    while digit <= 9 {
        classes[(b'0' + digit) as usize] = Class { next_length: digit, kind: DIGIT, ..plain };
        digit += 1;
    }
    classes
};

impl Body {
    fn parse(text: &str, mut at: usize, width: u64, wraps: bool, draft: &mut Draft) -> Result<Self, ReadError> {
        let mut body = Self { width, wraps, fills_whole_rows: width > 0, ..Self::default() };
        while at < text.len() && !body.is_closed && !body.builder.is_full() {
            if !wraps {
                at += body.short_runs(&text.as_bytes()[at..]);
            }
            body.any_run(text, &mut at, draft).map_err(|cause| {
                let (line, column) = line_and_column(text, at);
                ReadError::at(line, format!("{cause} (column {column})"))
            })?;
        }
        body.end_stretch();
        if body.is_closed {
            let starts_pattern = |line: &str| signature::starts_pattern(line) || is_unmistakable(line);
            body.has_pattern_after =
                is_unmistakable(&text[at..]) || filled_lines(&text[at..]).any(|line| starts_pattern(line.text));
            filled_lines(&text[at..]).for_each(|line| match line.text.strip_prefix('#') {
                Some(tagged) => draft.add_tagged(tagged),
                None => draft.add_comment(line.text),
            });
        }
        Ok(body)
    }

    /// The fast path: reads runs of `b` and `o` with counts of one digit, without branching on the symbol or count, and
    /// returns the number of bytes read. Dense patterns consist of little else.
    fn short_runs(&mut self, bytes: &[u8]) -> usize {
        const MAX_BYTES: usize = 1 << 16;
        if self.x.max(self.y) > MAX_SIDE - 10 * MAX_BYTES as u64 {
            return 0;
        }
        let (y, start) = (ORIGIN.wrapping_add_unsigned(self.y), self.x);
        let (mut left, mut used, mut bits) = (self.x / 32 * 32, (self.x % 32) as u32, 0u64);
        let column = |left: u64| ORIGIN.wrapping_add_unsigned(left) >> Tile::LEVEL;
        let (mut last, mut taken) = (CLASSES[usize::from(b'\n')], 0);
        for &byte in &bytes[..bytes.len().min(MAX_BYTES)] {
            let class = CLASSES[usize::from(byte)];
            if class.conflicts & last.kind != 0 {
                break;
            }
            let length = u32::from(last.next_length & class.symbol_mask);
            bits |= (((1 << length) - 1) & u64::from(class.alive_mask)) << used;
            used += length;
            if used >= 32 {
                self.builder.add_bits(column(left), y, bits as u32, 1);
                (left, used, bits) = (left + 32, used - 32, bits >> 32);
            }
            (last, taken) = (class, taken + 1);
        }
        self.builder.add_bits(column(left), y, bits as u32, 1);
        self.x = left + u64::from(used);
        self.has_runs |= self.x > start;
        taken - usize::from(last.kind == DIGIT)
    }

    /// Reads up to the end of the next run. After an error, `at` is where the fault is.
    fn any_run(&mut self, text: &str, at: &mut usize, draft: &mut Draft) -> Result<(), String> {
        let mut count: Option<u64> = None;
        while let Some(c) = text[*at..].chars().next() {
            let mut length = c.len_utf8();
            match c {
                '0'..='9' => {
                    let more =
                        count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(u64::from(c as u8 - b'0')));
                    count = Some(more.ok_or("a run's count is too large")?);
                }
                _ if c.is_whitespace() => self.has_split_count |= count.is_some(),
                '#' if starts_line(text, *at) => {
                    let comment = lines(&text[*at..]).next().map_or("#", |line| line.text);
                    draft.add_tagged(&comment[1..]);
                    length = comment.len();
                }
                '!' => self.is_closed = true,
                _ if count == Some(0) => return Err("a run's count is 0".into()),
                '$' => self.end_rows(count.unwrap_or(1))?,
                _ => {
                    let state;
                    (state, length) = self.symbol(c, &text[*at..], draft)?;
                    self.add_run(count.unwrap_or(1), state)?;
                }
            }
            *at += length;
            if !(c.is_ascii_digit() || c.is_whitespace() || c == '#') {
                self.has_runs |= c != '!';
                break;
            }
        }
        Ok(())
    }

    /// The state that a symbol stands for, and its length in bytes.
    fn symbol(&mut self, c: char, text: &str, draft: &mut Draft) -> Result<(u8, usize), String> {
        let letter = |c: u8| u64::from(c - b'A') + 1;
        match (c, text.as_bytes().get(1)) {
            ('b' | '.', _) => Ok((0, 1)),
            ('o' | 'A', _) => Ok((1, 1)),
            _ if draft.document.rule.states() == 2 && c.is_ascii_alphabetic() => {
                if !matches!(c, 'x' | 'y' | 'z') && !self.odd_letters.contains(c) {
                    self.odd_letters.push(c);
                }
                Ok(((c != 'B').into(), 1))
            }
            ('B'..='X', _) => Ok((draft.state(letter(c as u8))?, 1)),
            ('p'..='y', Some(&next @ b'A'..=b'X')) => {
                Ok((draft.state(24 * u64::from(c as u8 - b'o') + letter(next))?, 2))
            }
            _ => Err(format!("{c:?} has no meaning in RLE data")),
        }
    }

    fn add_run(&mut self, count: u64, state: u8) -> Result<(), String> {
        let end = self
            .x
            .checked_add(count)
            .filter(|&end| end <= MAX_SIDE)
            .ok_or("a run reaches beyond the coordinate range")?;
        let place = |offset: u64| ORIGIN.wrapping_add_unsigned(offset);
        while state != 0 && self.x < end && !self.builder.is_full() {
            let (x, rows_down, length) = match self.wraps {
                true => {
                    (self.x % self.width, self.x / self.width, (end - self.x).min(self.width - self.x % self.width))
                }
                false => (self.x, 0, count),
            };
            let y = self
                .y
                .checked_add(rows_down)
                .filter(|&y| y < MAX_SIDE)
                .ok_or("a row lies beyond the coordinate range")?;
            if length >= LONG_RUN && self.long_runs.len() < MAX_LONG_RUNS {
                let [first, last] = [x, x + length - 1].map(|x| Point::new(place(x), place(y)));
                self.long_runs.push(Pattern::filled(&Rect::spanning(&first, &last)).in_state(state));
            } else {
                self.builder.add_run(place(x), place(x + length), place(y), state);
            }
            self.x += length;
        }
        self.x = end;
        Ok(())
    }

    fn end_rows(&mut self, count: u64) -> Result<(), String> {
        let wrapped = if self.wraps { (self.x / self.width).saturating_sub(1) } else { 0 };
        self.y = self.y.saturating_add(count).saturating_add(wrapped);
        self.end_stretch();
        if self.y > MAX_SIDE { Err("a row lies beyond the coordinate range".into()) } else { Ok(()) }
    }

    fn end_stretch(&mut self) {
        let length = std::mem::take(&mut self.x);
        self.fills_whole_rows &= length.is_multiple_of(self.width);
        self.has_long_row |= length > self.width;
        self.cells_listed += u128::from(length);
    }
}

fn starts_line(text: &str, at: usize) -> bool {
    let is_break = |c: char| c == '\n' || c == '\r';
    text[..at].chars().rfind(|&c| is_break(c) || !c.is_whitespace()).is_none_or(is_break)
}
