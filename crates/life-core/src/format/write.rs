//! Writing a document: the choice of writer, the size limit, and the text that all formats share.

use std::io::{self, BufWriter, Write};

use flate2::write::GzEncoder;

use super::caveats::{self, GOLLY_LINE_BYTES};
use super::kind::MAX_BYTES;
use super::{Format, Warning, WriteError, grid_text, life10x, macrocell, rle};
use crate::document::Document;
use crate::pattern::Point;
use crate::text::printable;

impl Document {
    /// Writes a file, and returns what the format could not keep and what other programs would misread.
    pub fn write(&self, mut sink: impl Write, format: Format) -> Result<Vec<Warning>, WriteError> {
        let document = self.in_form_for(format);
        match document.write_within(MAX_BYTES, &mut sink, format) {
            Ok(()) => Ok(caveats::of(&document, format)),
            Err(WriteError::TooLarge(..)) => Err(WriteError::TooLarge(format, self.roomier_than(format, MAX_BYTES))),
            Err(error) => Err(error),
        }
    }

    /// Like [`write`](Self::write), with gzip around it.
    pub fn write_gzipped(&self, sink: impl Write, format: Format) -> Result<Vec<Warning>, WriteError> {
        let mut gzip = GzEncoder::new(sink, flate2::Compression::default());
        let warnings = self.write(&mut gzip, format)?;
        gzip.finish()?;
        Ok(warnings)
    }

    /// The text to paste into another program or a forum post, and its format.
    ///
    /// The text is normally RLE without a position, because LifeViewer refuses positions far from the origin. The
    /// position is included only where the evolution depends on it. The text is macrocell where that is far smaller, or
    /// where Golly would misread RLE.
    pub fn to_shared_text(&self) -> Result<(String, Format), WriteError> {
        const MOST_CELLS_AS_RLE: u64 = 2_000_000;
        let document = self.in_form_for(Format::Rle);
        let is_listable = document.pattern.tree().population() <= MOST_CELLS_AS_RLE
            && document.pattern.bounds().is_none_or(caveats::size_fits_golly);
        let mut bytes = Vec::new();
        let format = if is_listable {
            rle::write(&document, rle::Placement::WhereNeeded, &mut bytes)?;
            Format::Rle
        } else {
            self.write(&mut bytes, Format::Macrocell)?;
            Format::Macrocell
        };
        Ok((String::from_utf8(bytes).map_err(io::Error::other)?, format))
    }

    /// The cell that a reader of [the shared text](Self::to_shared_text) takes for (0, 0), if that text is RLE.
    pub fn corner_in_shared_text(&self) -> Point {
        if self.rule.grid().is_some() {
            Point::default()
        } else {
            rle::corner_and_margins(&self.in_form_for(Format::Rle)).0
        }
    }

    /// The document as `format` stores it: with marks merged in as states for RLE and macrocell, and with only the live
    /// cells in `pattern` for the other formats.
    fn in_form_for(&self, format: Format) -> Self {
        match format {
            Format::Rle | Format::Macrocell => self.clone().with_marks_as_states(),
            _ => self.clone().with_marks_apart(),
        }
    }

    fn write_within(&self, max_bytes: u64, sink: &mut dyn Write, format: Format) -> Result<(), WriteError> {
        let mut sink = BufWriter::with_capacity(1 << 16, Limited { sink, left: max_bytes });
        let written = match format {
            Format::Rle => rle::write(self, rle::Placement::Always, &mut sink),
            Format::Txt | Format::Cells => grid_text::write(self, format, &mut sink),
            Format::Macrocell => macrocell::write(self, &mut sink),
            Format::Life106 => life10x::write(self, &mut sink),
            Format::Life105 | Format::Apgcode | Format::DbLife | Format::MCell => Err(WriteError::ReadOnly(format)),
        };
        match written.and_then(|()| Ok(sink.flush()?)) {
            Err(_) if sink.get_ref().left == 0 => Err(WriteError::too_large(format)),
            outcome => outcome,
        }
    }

    /// A format other than `refused` that holds the pattern within `max_bytes`. Each is tried by writing it, since
    /// either RLE or macrocell can be the more compact.
    pub(super) fn roomier_than(&self, refused: Format, max_bytes: u64) -> Option<Format> {
        let mut others = [Format::Rle, Format::Macrocell].into_iter().filter(|&format| format != refused);
        others.find(|&format| self.in_form_for(format).write_within(max_bytes, &mut io::sink(), format).is_ok())
    }

    /// Writes name, author and comments, each line after its own prefix.
    pub(super) fn write_text(&self, [name, author, comment]: [&str; 3], sink: &mut impl Write) -> io::Result<()> {
        for (prefix, text) in [(name, &self.name), (author, &self.author)] {
            if let Some(text) = text.as_deref().filter(|text| !printable(text).trim().is_empty()) {
                write_line(prefix, text, sink)?;
            }
        }
        self.comments.lines().try_for_each(|line| write_line(comment, line, sink))
    }
}

/// Writes `text` after `prefix`, over several lines if it is too long for Golly, which would read the end of an
/// overlong line as cells.
fn write_line(prefix: &str, text: &str, sink: &mut impl Write) -> io::Result<()> {
    let text = printable(text);
    let mut rest = text.trim_end();
    loop {
        let (line, more) = rest.split_at(rest.floor_char_boundary(GOLLY_LINE_BYTES - 1 - prefix.len()));
        writeln!(sink, "{}", format!("{prefix}{line}").trim_end())?;
        if more.is_empty() {
            return Ok(());
        }
        rest = more;
    }
}

/// A writer that fails at the size limit, since a larger file could not be read again.
struct Limited<'a> {
    sink: &'a mut dyn Write,
    left: u64,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 >= self.left {
            self.left = 0;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.sink.write(bytes)?;
        self.left -= count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
