//! What the worker hands to the window.

use std::sync::Arc;

use life_core::{Analysis, BigUint, Document, Engine, Generation, Pattern, Rule};

use crate::chapter::{Chapter, Position};
use crate::history::{Entry, FileLink};

/// Everything there is to show at one moment.
#[derive(Clone)]
pub struct Snapshot {
    pub pattern: Pattern,
    /// Marks do not count.
    pub population: BigUint,
    pub position: Position,
    /// Where a step under way leads, or else the position on show.
    pub intended: Position,
    pub chapters: Vec<Entry>,
    /// Changes whenever the cells do.
    pub serial: u64,
    /// Changes whenever another universe or grid is shown, which the camera should frame.
    pub framing: u64,
    pub is_playing: bool,
    /// The generation that is being worked towards, and the share of the way that is done.
    pub jump: Option<(Generation, f32)>,
    /// Whether other cells are on their way, however soon.
    pub is_travelling: bool,
    pub is_identifying: bool,
    pub engine: Option<Engine>,
    /// Generations for each second, while playing.
    pub rate: f64,
    pub(crate) commands_done: u64,
}

impl Snapshot {
    pub fn entry(&self) -> &Entry {
        &self.chapters[self.position.chapter.index()]
    }

    pub fn chapter(&self) -> &Chapter {
        &self.entry().chapter
    }

    pub fn rule(&self) -> &Rule {
        &self.chapter().about.rule
    }

    pub fn generation(&self) -> &Generation {
        &self.position.generation
    }

    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.entry().analysis.as_ref()
    }

    /// The analysis and the generation at which the chapter settles, if that is known.
    pub fn settlement(&self) -> Option<(&Arc<Analysis>, &Generation)> {
        let analysis = self.analysis()?;
        Some((analysis, analysis.settles_at.as_ref()?))
    }

    /// The cells on show, with their name and comments.
    pub fn document(&self) -> Document {
        let mut document = self.chapter().about.clone();
        document.pattern = self.pattern.clone();
        document.generation = self.generation().clone();
        document
    }

    fn file_of(&self, chapter: &Chapter) -> Option<&FileLink> {
        self.chapters[chapter.universe.index()].file.as_ref()
    }

    /// The file that the universe on show was read from, or last saved to.
    pub fn file(&self) -> Option<&FileLink> {
        self.file_of(self.chapter())
    }

    /// Whether the universe on show has other edits than its file. Running it is no change.
    pub fn is_changed(&self) -> bool {
        let saved = self.file().map_or(self.chapter().universe, |file| file.chapter);
        self.chapter().source() != self.chapters[saved.index()].chapter.source()
    }

    /// Whether any universe of the history was edited after it was last saved.
    pub fn has_unsaved_edits(&self) -> bool {
        let mut edits = self.chapters.iter().map(|entry| &entry.chapter).filter(|chapter| chapter.is_edit());
        self.is_changed() || edits.any(|edit| self.file_of(edit).is_none_or(|file| file.chapter < edit.id))
    }
}
