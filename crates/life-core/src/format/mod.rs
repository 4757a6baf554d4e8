//! Pattern files: from bytes to a [`Document`] and back.

pub(crate) mod apgcode;
mod decode;
mod detect;
mod draft;
mod grid_text;
mod life10x;
mod macrocell;
mod report;
mod rle;
mod runs;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, BufWriter, Read, Write};
use std::str::FromStr;

use flate2::write::GzEncoder;

use self::draft::Draft;
pub use self::report::{ReadError, Warning, WriteError};
use crate::text::{excerpt, printable};
use crate::{Generation, Pattern, Point, Rule, Universe};

/// The most bytes of text that are read or written: 384 MiB.
const MAX_BYTES: u64 = 384 << 20;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual format. It keeps everything.
    Rle,
    /// Plain text in which every character but a blank is a live cell.
    Txt,
    /// A grid of `.` and `O`, with `!` comments.
    Cells,
    /// Golly's tree format. It keeps everything, at any size.
    Macrocell,
    /// Blocks of `.` and `*`. Read only.
    Life105,
    /// A line for each cell.
    Life106,
    /// Catagolue's code for one object. Read only.
    Apgcode,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Rle, Self::Txt, Self::Cells, Self::Macrocell, Self::Life105, Self::Life106, Self::Apgcode];

    /// The short name that [`FromStr`] reads, such as `rle` or `life106`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Txt => "txt",
            Self::Cells => "cells",
            Self::Macrocell => "mc",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Apgcode => "apgcode",
        }
    }

    /// The extension of a written file, without the dot; `None` for a format that is only read.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Life105 | Self::Apgcode => None,
            Self::Life106 => Some("lif"),
            _ => Some(self.id()),
        }
    }

    /// The format that a file name asks for, in any case and with or without a final `.gz`.
    pub fn for_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "life" => Some(Self::Life106),
            extension => Self::ALL.iter().copied().find(|format| format.extension() == Some(extension)),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rle => "RLE",
            Self::Txt => "TXT",
            Self::Cells => "cells",
            Self::Macrocell => "macrocell",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Apgcode => "apgcode",
        })
    }
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let is_named =
            |format: &Self| [format.id(), &format.to_string()].iter().any(|name| name.eq_ignore_ascii_case(text));
        Self::ALL.iter().copied().find(is_named).or_else(|| Self::for_file_name(&format!(".{text}"))).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|format| format.id()).collect();
            ReadError::new(format!("\"{}\" is not a format; use {}", excerpt(text), known.join(", ")))
        })
    }
}

/// What a pattern file holds. Text that was read has no control characters, except line breaks in `comments`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The cells.
    pub pattern: Pattern,
    /// The rule that they run under.
    pub rule: Rule,
    /// Which generation they are.
    pub generation: Generation,
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Any further text, with a line break between lines.
    pub comments: String,
}

/// A file that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// Its content.
    pub document: Document,
    /// The format it was read as.
    pub format: Format,
    /// What had to be guessed, or may have been lost.
    pub warnings: Vec<Warning>,
}

impl Document {
    /// Cells under a rule, at generation 0 and without a name.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, ..Self::default() }
    }

    /// Reads a file of any format, gzipped or not, in UTF-8, UTF-16 or Windows-1252.
    ///
    /// The content decides on the format unless one is given. The file's name, which may be empty, only settles doubts.
    pub fn read(source: impl Read, file_name: &str, format: Option<Format>) -> Result<Loaded, ReadError> {
        let text = decode::text(source)?;
        let mut draft = Draft::default();
        if text.trim_start().is_empty() {
            draft.warn("the file holds no cells");
            return Ok(draft.finish(format.unwrap_or(Format::Txt)));
        }
        let is_guess = format.is_none();
        let format = format.map_or_else(|| detect::format(&text, file_name, &mut draft), Ok)?;
        match format {
            Format::Rle => rle::read(&text, &mut draft),
            Format::Txt => grid_text::read_txt(&text, is_guess, &mut draft),
            Format::Cells => grid_text::read_cells(&text, &mut draft),
            Format::Macrocell => macrocell::read(&text, &mut draft),
            Format::Life105 | Format::Life106 => life10x::read(&text, format, &mut draft),
            Format::Apgcode => apgcode::decode(text.trim()).map(|pattern| draft.document.pattern = pattern),
        }?;
        Ok(draft.finish(format))
    }

    /// Writes a file, and returns what the format could not keep.
    pub fn write(&self, sink: impl Write, format: Format) -> Result<Vec<Warning>, WriteError> {
        let mut sink = BufWriter::with_capacity(1 << 16, Limited { sink, left: MAX_BYTES });
        let written = match format {
            Format::Rle => rle::write(self, &mut sink),
            Format::Txt | Format::Cells => grid_text::write(self, format, &mut sink),
            Format::Macrocell => macrocell::write(self, &mut sink),
            Format::Life106 => life10x::write(self, &mut sink),
            Format::Life105 | Format::Apgcode => Err(WriteError::ReadOnly(format)),
        };
        match written.and_then(|()| Ok(sink.flush()?)) {
            Err(_) if sink.get_ref().left == 0 => Err(WriteError::too_large(format)),
            outcome => outcome.map(|()| self.losses(format)),
        }
    }

    /// Like [`write`](Self::write), with gzip around it.
    pub fn write_gzipped(&self, sink: impl Write, format: Format) -> Result<Vec<Warning>, WriteError> {
        let mut gzip = GzEncoder::new(sink, flate2::Compression::default());
        let losses = self.write(&mut gzip, format)?;
        gzip.finish()?;
        Ok(losses)
    }

    /// A universe that starts with these cells.
    pub fn universe(&self) -> Universe {
        Universe::new(self.pattern.clone(), self.rule.clone()).starting_at(self.generation.clone())
    }

    fn losses(&self, format: Format) -> Vec<Warning> {
        let is_picture = matches!(format, Format::Txt | Format::Cells);
        let is_plain = is_picture || format == Format::Life106;
        let is_placed = self.pattern.bounds().is_some_and(|bounds| *bounds.top_left() != Point::default());
        let has_text = self.name.is_some() || self.author.is_some() || !self.comments.is_empty();
        let candidates = [
            (is_picture && self.rule != Rule::life(), "the rule"),
            (is_plain && self.pattern.planes().len() > 1, "the states of dying cells"),
            (is_picture && is_placed, "the position"),
            (is_plain && !self.generation.is_zero(), "the generation"),
            (format == Format::Txt && has_text, "names and comments"),
        ];
        let lost: Vec<_> = candidates.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| what).collect();
        let list = match lost.split_last() {
            None => return Vec::new(),
            Some((only, [])) => only.to_string(),
            Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        };
        vec![Warning::new(format!("{format} does not keep {list}; RLE does"))]
    }

    /// Writes name, author and comments, each line after its own prefix.
    fn write_text(&self, [name, author, comment]: [&str; 3], sink: &mut impl Write) -> io::Result<()> {
        for (prefix, text) in [(name, &self.name), (author, &self.author)] {
            if let Some(text) = text.as_deref().map(printable).filter(|text| !text.trim().is_empty()) {
                writeln!(sink, "{prefix}{text}")?;
            }
        }
        self.comments
            .lines()
            .try_for_each(|line| writeln!(sink, "{}", format!("{comment}{}", printable(line)).trim_end()))
    }
}

impl FromStr for Document {
    type Err = ReadError;

    /// Reads a text of any format, and leaves out the warnings.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), "", None).map(|loaded| loaded.document)
    }
}

/// Fails rather than write a file that could not be read again.
struct Limited<W> {
    sink: W,
    left: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 >= self.left {
            self.left = 0;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.sink.write(bytes).inspect(|&count| self.left -= count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
