//! Patterns on disk.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::read::GzEncoder;
use life_core::{Cancel, Document, Format, Loaded, Picture, Warning};

use crate::rules::RuleFolders;
use crate::store::store;
use crate::words::shown;

pub fn file_name(path: &Path) -> String {
    shown(Path::new(path.file_name().unwrap_or(path.as_os_str())))
}

/// Whether a file's name says that it is a Lua or Python script.
pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["lua", "py"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// A reader or writer that fails once its work has been cancelled.
pub struct Cancellable<'a, T>(pub T, pub &'a Cancel);

impl<T> Cancellable<'_, T> {
    fn unless_cancelled(&mut self) -> io::Result<&mut T> {
        if self.1.is_cancelled() { Err(io::Error::other("cancelled")) } else { Ok(&mut self.0) }
    }
}

impl<R: Read> Read for Cancellable<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.unless_cancelled()?.read(bytes)
    }
}

impl<W: Write> Write for Cancellable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_cancelled()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn read(path: &Path, format: Option<Format>, rules: &RuleFolders, cancel: &Cancel) -> Result<Loaded> {
    let read = || match store().open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("there is no such file"),
        _ if path.is_dir() => bail!("it is a folder, not a pattern file"),
        file => Ok(Document::read_with(Cancellable(file?, cancel), &file_name(path), format, &rules.beside(path))?),
    };
    read().with_context(|| shown(path))
}

/// Writes a document as its file name asks: gzipped if that ends in `.gz`.
pub fn write_document(document: &Document, path: &Path, format: Format, mut sink: impl Write) -> Result<Vec<Warning>> {
    let is_gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    if format == Format::Apgcode {
        let code = document.apgcode().context("only a still life, oscillator or spaceship has an apgcode, and only under an isotropic two-state rule on the infinite plane")?;
        let line = code + "\n";
        if is_gzipped {
            io::copy(&mut GzEncoder::new(line.as_bytes(), Compression::default()), &mut sink)?;
        } else {
            sink.write_all(line.as_bytes())?;
        }
        return Ok(Vec::new());
    }
    Ok(if is_gzipped { document.write_gzipped(sink, format) } else { document.write(sink, format) }?)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PictureFormat {
    #[default]
    Png,
    Gif,
}

impl PictureFormat {
    pub fn for_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    pub fn write(self, picture: &Picture, frames: Option<u32>, sink: impl Write, cancel: &Cancel) -> Result<()> {
        let mut sink = io::BufWriter::new(sink);
        match self {
            Self::Png => picture.write_png(&mut sink)?,
            Self::Gif => _ = picture.write_gif(&mut sink, frames, cancel)?,
        }
        Ok(sink.flush()?)
    }
}
