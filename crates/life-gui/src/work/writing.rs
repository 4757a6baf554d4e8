//! Tasks that make files, pictures and texts.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use life_core::{Cancel, Census, Document, Format, Picture, Warning, WriteError};
use life_explorer::task::Task;
use life_host::files::{self, Cancellable, PictureFormat};
use life_host::link::Link;
use life_host::store::store;
use life_host::words::shortened;
use life_host::{census_file, looping};
use serde::{Deserialize, Serialize};

use crate::state::preview::Film;

#[derive(Serialize, Deserialize)]
pub struct SavePattern(pub Document, pub Format, pub PathBuf);

#[derive(Serialize, Deserialize)]
pub enum Saved {
    /// The file was saved. The warnings say what the format has dropped.
    Done(Vec<Warning>),
    /// The pattern is too large for the format, so nothing was saved. The fields are the error message, and a format
    /// that can hold the pattern.
    TooLarge(String, Format),
}

impl Task for SavePattern {
    type Output = Saved;

    fn run(self, cancel: &Cancel) -> Result<Saved> {
        let Self(document, format, path) = self;
        let write = |file: &mut dyn Write| files::write_document(&document, &path, format, Cancellable(file, cancel));
        store().save(&path, write).map(Saved::Done).or_else(|error| match error.downcast_ref() {
            Some(&WriteError::TooLarge(_, Some(other))) => Ok(Saved::TooLarge(format!("{error:#}"), other)),
            _ => Err(error),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SaveCensus(pub Arc<Census>, pub PathBuf);

impl Task for SaveCensus {
    type Output = ();

    fn run(self, _: &Cancel) -> Result<()> {
        store().save(&self.1, |file| census_file::write(&self.0, file))
    }
}

/// Writes a PNG or GIF file. The third field is the number of frames, if the user has given one.
#[derive(Serialize, Deserialize)]
pub struct DrawPicture(pub Box<Picture>, pub PictureFormat, pub Option<u32>, pub PathBuf);

impl Task for DrawPicture {
    type Output = ();

    fn run(self, cancel: &Cancel) -> Result<()> {
        let Self(picture, format, frames, path) = self;
        let picture = looping::prepared(*picture, format, frames, cancel)?;
        store().save(&path, |file| format.write(&picture, frames, Cancellable(file, cancel), cancel))
    }
}

/// Like [`DrawPicture`], but draws a small preview for the export dialog. An error is a part of the output, so that the
/// dialog can show it.
#[derive(Serialize, Deserialize)]
pub struct Preview(pub Box<Picture>, pub PictureFormat, pub Option<u32>);

impl Task for Preview {
    type Output = Result<Film, String>;

    fn run(self, cancel: &Cancel) -> Result<Self::Output> {
        Ok(Film::of(*self.0, self.1, self.2, cancel).map_err(|error| error.to_string()))
    }
}

/// Writes a pattern as text for the clipboard. The output is that text, and a description such as `5 cells as RLE`.
#[derive(Serialize, Deserialize)]
pub struct MakeText(pub Document);

impl Task for MakeText {
    type Output = (String, String);

    fn run(self, _: &Cancel) -> Result<Self::Output> {
        let (text, format) = self.0.to_shared_text()?;
        Ok((text, format!("{} cells as {format}", shortened(self.0.pattern.population_under(&self.0.rule)))))
    }
}

/// Encodes a link. The output is its fragment, which is the part after `#`.
#[derive(Serialize, Deserialize)]
pub struct MakeLink(pub Link);

impl Task for MakeLink {
    type Output = String;

    fn run(self, _: &Cancel) -> Result<String> {
        self.0.fragment()
    }
}
