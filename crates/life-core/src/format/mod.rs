//! Pattern files: from bytes to a [`Document`] and back.

pub(crate) mod apgcode;
mod archive;
mod caveats;
mod dblife;
mod decode;
mod detect;
mod draft;
mod grid_text;
mod inline_rule;
mod life10x;
mod macrocell;
mod mcell;
mod report;
mod rle;
#[cfg(test)]
mod rule_tests;
mod runs;
mod tag;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use self::draft::Draft;
pub use self::report::{ReadError, Warning, WriteError};
use crate::document::Document;
use crate::rule::RuleSource;
use crate::text::{excerpt, listed};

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
    /// Rows of `.` and `O` with counts, under a `!` comment. Read only.
    DbLife,
    /// The files of the program MCell. Read only.
    MCell,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Rle,
        Self::Txt,
        Self::Cells,
        Self::Macrocell,
        Self::Life105,
        Self::Life106,
        Self::Apgcode,
        Self::DbLife,
        Self::MCell,
    ];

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
            Self::DbLife => "dblife",
            Self::MCell => "mcell",
        }
    }

    /// The extension of a written file, without the dot; `None` for a format that is only read.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Life105 | Self::Apgcode | Self::DbLife | Self::MCell => None,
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
            Self::DbLife => "dbLife",
            Self::MCell => "MCell",
        })
    }
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let is_named =
            |format: &Self| [format.id(), &format.to_string()].iter().any(|name| name.eq_ignore_ascii_case(text));
        Self::ALL.iter().copied().find(is_named).or_else(|| Self::for_file_name(&format!(".{text}"))).ok_or_else(|| {
            let known = listed(Self::ALL.iter().map(|format| format.id()));
            ReadError::new(format!("\"{}\" is not a format; use {known}", excerpt(text)))
        })
    }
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
    /// Whether the file states a rule. If not, the document has Life, and a caller may prefer another rule.
    pub names_rule: bool,
    /// The code that the cells were read from, if the format is [`Format::Apgcode`].
    pub apgcode: Option<String>,
}

impl Document {
    /// Reads a file of any format, plain, gzipped or in a zip, in UTF-8, UTF-16 or Windows-1252.
    ///
    /// The content decides on the format unless one is given. The file's name, which may be empty, only settles doubts.
    pub fn read(source: impl Read, file_name: &str, format: Option<Format>) -> Result<Loaded, ReadError> {
        Self::read_with(source, file_name, format, &())
    }

    /// Like [`read`](Self::read), and looks in `rules` for a rule file that does not come with the pattern.
    pub fn read_with(
        mut source: impl Read,
        file_name: &str,
        format: Option<Format>,
        rules: &dyn RuleSource,
    ) -> Result<Loaded, ReadError> {
        let mut start = Vec::new();
        source.by_ref().take(archive::MAGIC.len() as u64).read_to_end(&mut start).map_err(ReadError::new)?;
        let source = start.as_slice().chain(source);
        if start == archive::MAGIC {
            return archive::read(source, format, rules);
        }
        let mut warnings = Vec::new();
        let text = decode::text(source, &mut warnings)?;
        read_text(&text, file_name, format, warnings, &(), rules)
    }
}

/// The text of a file, gzipped or not, in UTF-8, UTF-16 or Windows-1252. It is how a [`RuleSource`] reads one.
pub fn read_text_file(source: impl Read) -> Result<String, ReadError> {
    decode::text(source, &mut Vec::new())
}

fn read_text(
    text: &str,
    file_name: &str,
    format: Option<Format>,
    warnings: Vec<Warning>,
    inline_rules: &dyn RuleSource,
    rules: &dyn RuleSource,
) -> Result<Loaded, ReadError> {
    let split = inline_rule::split(text);
    let (text, inline_rules) =
        split.as_ref().map_or((text, inline_rules), |(pattern, rule)| (*pattern, rule as &dyn RuleSource));
    let mut draft =
        Draft { document: Document::default(), warnings, names_rule: false, apgcode: None, inline_rules, rules };
    if text.trim_start().is_empty() {
        draft.warn("the file holds no cells");
        return Ok(draft.finish(format.unwrap_or(Format::Txt)));
    }
    let is_guess = format.is_none();
    let format = format.map_or_else(|| detect::format(text, file_name, &mut draft), Ok)?;
    match format {
        Format::Rle => rle::read(text, &mut draft),
        Format::Txt => grid_text::read_txt(text, is_guess, &mut draft),
        Format::Cells => grid_text::read_cells(text, &mut draft),
        Format::Macrocell => macrocell::read(text, &mut draft),
        Format::Life105 | Format::Life106 => life10x::read(text, format, &mut draft),
        Format::Apgcode => apgcode::read(text, &mut draft),
        Format::DbLife => dblife::read(text, &mut draft),
        Format::MCell => mcell::read(text, &mut draft),
    }?;
    Ok(draft.finish(format))
}

impl FromStr for Document {
    type Err = ReadError;

    /// Reads a text of any format, and leaves out the warnings.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), "", None).map(|loaded| loaded.document)
    }
}
