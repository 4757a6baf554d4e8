//! Where results go.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life_core::{Cancel, Document, Format};

use super::{Usage, tell};
use crate::files::{self, Cancellable};
use crate::words::shown;

/// A file or standard output, with the format to write there.
pub struct Output<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Output<'a> {
    /// Checks the choice before any work is done.
    pub fn new(path: &'a Path, format: Option<Format>) -> Result<Self> {
        let by_name =
            if is_standard_output(path) { Some(Format::Rle) } else { Format::for_file_name(&files::file_name(path)) };
        match format.or(by_name) {
            Some(format) if format.extension().is_some() => Ok(Self { path, format }),
            Some(format) => Err(Usage(format!("{format} can be read but not written")).into()),
            None => {
                let message = "the name gives no format; end it in .rle, .txt, .cells, .mc or .lif, or use --to";
                Err(Usage(format!("{}: {message}", shown(path))).into())
            }
        }
    }

    pub fn write(&self, document: &Document) -> Result<()> {
        let losses = write_to(self.path, |sink, _| files::write_document(document, self.path, self.format, sink))?;
        losses.iter().for_each(|loss| tell("warning", loss));
        Ok(())
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes to standard output, or replaces a file whole. Ctrl+C leaves no part of a file behind.
pub fn write_to<T>(path: &Path, write: impl FnOnce(&mut dyn Write, &Cancel) -> Result<T>) -> Result<T> {
    if is_standard_output(path) {
        return write(&mut io::stdout().lock(), &Cancel::new());
    }
    let cancel = Cancel::new();
    let handler = cancel.clone();
    // Without the handler Ctrl+C leaves a hidden draft behind, but still never a damaged file.
    ctrlc::set_handler(move || handler.cancel()).ok();
    files::save(path, |file| write(&mut Cancellable(file, &cancel), &cancel))
}
