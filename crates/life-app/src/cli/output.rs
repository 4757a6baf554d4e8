//! Where results go.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life_core::{Document, Format, listed};
use life_host::words::shown;
use life_host::{files, saving};

use super::{Usage, tell};
use crate::signals;

/// A file or standard output, with the format to write there.
pub struct Output<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Output<'a> {
    /// Chooses the format, and checks that the path can be written, so that a mistake is reported before any work is
    /// done.
    pub fn new(path: &'a Path, format: Option<Format>) -> Result<Self> {
        let by_name = Format::for_file_name(&files::file_name(path));
        let for_stream = leads_to_standard_output(path).then_some(Format::Rle);
        match format.or(by_name).or(for_stream) {
            Some(format) if format.extension().is_some() || format == Format::Apgcode => {
                check(path).map(|()| Self { path, format })
            }
            Some(format) => Err(Usage(format!("{format} can be read but not written")).into()),
            None => {
                let extensions = Format::ALL.iter().filter_map(|format| Some(format!(".{}", format.extension()?)));
                let message = format!("the name gives no format; end it in {}, or use --to", listed(extensions));
                Err(Usage(format!("{}: {message}", shown(path))).into())
            }
        }
    }

    pub fn write(&self, document: &Document) -> Result<()> {
        let warnings = write_to(self.path, |sink| files::write_document(document, self.path, self.format, sink))?;
        warnings.iter().for_each(|warning| tell("warning", warning));
        Ok(())
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether the path is `-`, or a name for standard output such as `/dev/stdout`. Such a name must not be opened again,
/// because writing would then not continue at the position of the shell's `>>`.
pub fn leads_to_standard_output(path: &Path) -> bool {
    is_standard_output(path) || saving::descriptor(path) == Some(1)
}

/// Whether the path is a stream, such as a pipe or a device, where a second write appends to the first and does not
/// replace it.
pub fn is_stream(path: &Path) -> bool {
    leads_to_standard_output(path) || saving::descriptor(path).is_some() || (path.exists() && !path.is_file())
}

/// Fails if the path cannot be written to.
pub fn check(path: &Path) -> Result<()> {
    if leads_to_standard_output(path) {
        return Ok(());
    }
    signals::remove_drafts_first();
    saving::check(path)
}

/// Writes to standard output, or replaces a file whole. The path must have been [checked](check).
pub fn write_to<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    if leads_to_standard_output(path) {
        write(&mut io::stdout().lock())
    } else {
        saving::save(path, |file| write(file))
    }
}
