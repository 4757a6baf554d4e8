//! Patterns drawn with characters: TXT, where every character but a blank is alive, and the cells format, where dots
//! are dead too.

use std::io::{self, Read, Write};

use unicode_width::UnicodeWidthChar;

use super::draft::{Draft, built};
use super::kind::MAX_BYTES;
use super::runs::Rows;
use super::tag::number_pair;
use super::{Format, ReadError, Warning, WriteError};
use crate::document::Document;
use crate::pattern::{PatternBuilder, Tile};
use crate::text::{filled_lines, lines};

const TAB_WIDTH: i64 = 8;

fn takes_no_column(c: char) -> bool {
    !c.is_ascii() && !c.is_whitespace() && c.width() == Some(0)
}

/// The first few distinct non-blank characters of a text. Knowing more would not change how the text is read.
#[derive(Default)]
pub(super) struct Marks(Vec<char>);

impl Marks {
    const ENOUGH: usize = 6;

    fn add(&mut self, mark: char) {
        if !self.0.contains(&mark) && (self.0.len() < Self::ENOUGH || mark == '.') {
            self.0.push(mark);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has_dots(&self) -> bool {
        self.0.contains(&'.')
    }

    /// The number of distinct characters other than `.`, where `O`, `o` and `*` count as one.
    pub fn kinds_besides_dots(&self) -> usize {
        let usual = self.0.iter().filter(|mark| matches!(mark, 'O' | 'o' | '*')).count();
        self.count() - usize::from(self.has_dots()) - usual.saturating_sub(1)
    }
}

/// Which characters occur in some lines of a text, ignoring trailing blanks and the indentation that all those lines
/// share.
#[derive(Default)]
pub(super) struct Makeup {
    pub marks: Marks,
    pub has_inner_blanks: bool,
    has_inner_tab: bool,
}

impl Makeup {
    /// Examines the lines for which `counts` returns true. It is given each line without the blanks around it.
    pub fn of(text: &str, counts: impl Fn(&str) -> bool) -> Self {
        let rows =
            || lines(text).map(|line| line.text.trim_end()).filter(|row| !row.is_empty() && counts(row.trim_start()));
        let indentation = |row: &str| row.len() - row.trim_start().len();
        let shared = rows().map(|row| &row[..indentation(row)]).reduce(|shared, next| {
            let length = shared.chars().zip(next.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
            &shared[..length]
        });
        let mut makeup = Self::default();
        let mut seen_ascii = [false; 128];
        for c in rows().flat_map(|row| row[shared.map_or(0, str::len)..].chars()) {
            if seen_ascii.get_mut(c as usize).is_some_and(|seen| std::mem::replace(seen, true)) || takes_no_column(c) {
                continue;
            }
            makeup.has_inner_blanks |= c.is_whitespace();
            makeup.has_inner_tab |= c == '\t';
            if !c.is_whitespace() {
                makeup.marks.add(c);
            }
        }
        makeup
    }
}

/// Adds the cells of one line of characters, starting at column `x`.
pub(super) fn add_row(builder: &mut PatternBuilder, row: &str, mut x: i64, y: i64, is_alive: impl Fn(char) -> bool) {
    let (mut column, mut bits) = (x >> Tile::LEVEL, 0);
    for c in row.chars().filter(|&c| !takes_no_column(c)) {
        if x >> Tile::LEVEL != column {
            builder.add_bits(column, y, std::mem::take(&mut bits), 1);
            column = x >> Tile::LEVEL;
            if builder.is_full() {
                return;
            }
        }
        bits |= u32::from(is_alive(c)) << (x as usize % Tile::SIDE);
        x += if c == '\t' { TAB_WIDTH - x.rem_euclid(TAB_WIDTH) } else { 1 };
    }
    if !builder.is_full() {
        builder.add_bits(column, y, bits, 1);
    }
}

/// Reads TXT. `is_guess` says that the format was detected and not given, which adds warnings if the text may have been
/// meant as another format.
pub(super) fn read_txt(text: &str, is_guess: bool, draft: &mut Draft) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    for (y, line) in (0..).zip(lines(text)) {
        add_row(&mut builder, line.text, 0, y, |c| !c.is_whitespace());
    }
    draft.document.pattern = built(builder)?;

    let makeup = Makeup::of(text, |_| true);
    let starts_with_word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphabetic()).count() > 1;
    let starts_with_comment =
        filled_lines(text).next().is_some_and(|line| line.text.strip_prefix('!').is_some_and(starts_with_word));
    let is_coordinate_list =
        || makeup.marks.count() > 2 && filled_lines(text).all(|line| number_pair(line.text).is_some());
    if is_guess && is_coordinate_list() {
        let doubt = "each line looks like two coordinates, but its digits were read as live cells";
        draft.warnings.push(Warning::with_alternative(doubt, Format::Life106));
    } else if is_guess && makeup.marks.has_dots() && makeup.marks.count() > 1 {
        draft
            .warnings
            .push(Warning::with_alternative("dots were read as live cells, like every other mark", Format::Cells));
    } else if is_guess && starts_with_comment {
        draft.warnings.push(Warning::with_alternative(
            "the first line looks like a comment, but was read as live cells",
            Format::Cells,
        ));
    } else if is_guess
        && !makeup.has_inner_blanks
        && let [a, b] = makeup.marks.0[..]
    {
        draft.warn(format!("both {a:?} and {b:?} were read as live cells; only blanks are dead"));
    }
    if makeup.has_inner_tab {
        draft.warn(format!(
            "tabs stand before cells; each was read as moving to the next multiple of {TAB_WIDTH} columns"
        ));
    }
    Ok(())
}

pub(super) fn read_cells(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let (mut builder, mut y) = (PatternBuilder::default(), 0);
    let mut marks = Marks::default();
    for line in lines(text) {
        if let Some(comment) = line.text.trim_start().strip_prefix('!') {
            match (comment.strip_prefix("Name:"), comment.strip_prefix("Author:")) {
                (Some(_), _) if y > 0 && draft.document.name.is_some() => {
                    draft.warn_of_another_pattern();
                    break;
                }
                (Some(name), _) => draft.add_name(name),
                (_, Some(author)) => draft.add_author(author),
                _ => draft.add_comment(comment.strip_prefix(' ').unwrap_or(comment)),
            }
            continue;
        }
        let is_mark = |c: char| c != '.' && !c.is_whitespace();
        line.text
            .chars()
            .filter(|&c| is_mark(c) && !matches!(c, 'O' | 'o' | '*') && !takes_no_column(c))
            .for_each(|c| marks.add(c));
        if let [a, b, ..] = marks.0[..] {
            return Err(ReadError::at(
                line.number,
                format!("both {a:?} and {b:?} appear as cells, so it is unclear which are alive"),
            ));
        }
        add_row(&mut builder, line.text, 0, y, is_mark);
        y += 1;
    }
    draft.document.pattern = built(builder)?;
    Ok(())
}

pub(super) fn write(document: &Document, format: Format, sink: &mut impl Write) -> Result<(), WriteError> {
    let rows = Rows::of(&document.pattern, format)?;
    let (mut bytes, mut row_end) = (u128::from(rows.height) * 2, (0, 0));
    rows.for_each_run(|run| {
        bytes += u128::from(run.x + run.length - if row_end.1 == run.y { row_end.0 } else { 0 });
        row_end = (run.x + run.length, run.y);
        Ok(())
    })?;
    if bytes > MAX_BYTES.into() {
        return Err(WriteError::too_large(format));
    }

    let (dead, empty_row): (u8, &[u8]) = if format == Format::Cells { (b'.', b".\n") } else { (b' ', b"\n") };
    if format == Format::Cells {
        document.write_text(["!Name: ", "!Author: ", "! "], sink)?;
    }
    let (mut x, mut y) = (0, 0);
    rows.for_each_run(|run| {
        if run.y > y {
            sink.write_all(b"\n")?;
            (y + 1..run.y).try_for_each(|_| sink.write_all(empty_row))?;
            x = 0;
        }
        repeat(dead, run.x - x, sink)?;
        (x, y) = (run.x + run.length, run.y);
        repeat(b'O', run.length, sink)
    })?;
    Ok(sink.write_all(b"\n")?)
}

fn repeat(byte: u8, count: u64, sink: &mut impl Write) -> io::Result<()> {
    const SHORT: usize = 64;
    match usize::try_from(count) {
        Ok(count @ ..=SHORT) => sink.write_all(&[byte; SHORT][..count]),
        _ => io::copy(&mut io::repeat(byte).take(count), sink).map(|_| ()),
    }
}
