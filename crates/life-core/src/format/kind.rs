//! The formats, and their names.

use std::fmt;

/// The most bytes of text that are read or written: 384 MiB.
pub(super) const MAX_BYTES: u64 = 384 << 20;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// The short name that [`str::parse`] reads, such as `rle` or `life106`.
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
