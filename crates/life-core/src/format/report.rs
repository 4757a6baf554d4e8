//! The warnings and errors of reading and writing.

use std::{fmt, io};

use super::Format;

/// Something was guessed, or may have been lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Warning {
    message: String,
    alternative: Option<Format>,
}

impl Warning {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), alternative: None }
    }

    pub(super) fn with_alternative(message: &str, format: Format) -> Self {
        Self { message: message.into(), alternative: Some(format) }
    }

    /// The format to read the file as, if the guess was wrong.
    pub fn alternative(&self) -> Option<Format> {
        self.alternative
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// The line with the fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The pattern is too large for the first format. The second is a format that can hold the pattern, if there is
    /// one.
    #[error("the pattern is too large for {}{}", .0, .1.map_or(", and for every other format".into(), |other| format!("; save it as {other}")))]
    TooLarge(Format, Option<Format>),
    /// The format is only ever read.
    #[error("{0} can be read but not written")]
    ReadOnly(Format),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    /// A `TooLarge` error that suggests no other format yet. `Document::write` looks for one afterwards.
    pub(super) fn too_large(format: Format) -> Self {
        Self::TooLarge(format, None)
    }
}
