//! Patterns that cannot be recomputed, and so must be kept: in memory, or in a file when memory is short.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use life_core::{Cancel, Document, Format, Pattern, Rule};

use life_host::files;
use life_host::store::{Scratch, store};

enum Place {
    Memory(Pattern, usize),
    Scratch(Box<dyn Scratch>),
    Autosave(PathBuf),
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Stored {
    #[serde(skip)]
    place: Mutex<Place>,
}

impl Default for Place {
    fn default() -> Self {
        Self::Memory(Pattern::empty(), 0)
    }
}

impl Stored {
    pub fn new(pattern: Pattern) -> Self {
        let bytes = pattern.memory_bytes();
        Self { place: Mutex::new(Place::Memory(pattern, bytes)) }
    }

    /// A pattern in an autosave file, which is read only when the pattern is needed.
    pub fn in_file(path: PathBuf) -> Self {
        Self { place: Mutex::new(Place::Autosave(path)) }
    }

    fn place(&self) -> MutexGuard<'_, Place> {
        self.place.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self) -> Result<Pattern> {
        let loaded = match &mut *self.place() {
            Place::Memory(pattern, _) => return Ok(pattern.clone()),
            Place::Autosave(path) => files::read(path, Some(Format::Macrocell), &Default::default(), &Cancel::new())?,
            Place::Scratch(file) => {
                file.rewind()?;
                Document::read(file, "", Some(Format::Macrocell))?
            }
        };
        Ok(loaded.document.pattern)
    }

    pub fn memory_bytes(&self) -> usize {
        if let Place::Memory(_, bytes) = *self.place() { bytes } else { 0 }
    }

    /// Moves the pattern from memory to a temporary file. `rule` says how many states the cells can have.
    pub fn move_to_disk(&self, rule: &Rule) -> Result<()> {
        let mut file = store().scratch().context("old history could not be moved to disk")?;
        write_cells(&self.get()?, rule, &mut file)?;
        *self.place() = Place::Scratch(file);
        Ok(())
    }
}

/// Writes cells so that all of them are read back, also those outside the rule's grid.
pub fn write_cells(pattern: &Pattern, rule: &Rule, sink: impl Write) -> Result<()> {
    let unbounded = if rule.states() == 2 { Rule::life() } else { format!("//{}", rule.states()).parse()? };
    Document::new(pattern.clone(), unbounded).write_gzipped(sink, Format::Macrocell)?;
    Ok(())
}
