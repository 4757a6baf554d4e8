//! Everything in a workspace that can be shown or saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use life_core::{Analysis, Document, Generation, Pattern, Rect, Rule};

use crate::editing::{Floating, Lift, Lifted};
use crate::history::{Chapter, ChapterId, Entry, FileLink, History, Position};

/// A clone is cheap, and shares the cells and the chapters.
#[derive(Clone)]
pub struct Contents {
    pub history: History,
    pub position: Position,
    /// The cells at the position, with their rule, name and comments. A transaction changes only these.
    pub present: Document,
    /// The last chapter of the timeline. It differs from the position's chapter after going back over an edit.
    pub timeline_end: ChapterId,
    pub selection: Option<Rect>,
    /// The selected cells, from when they are first moved until they are put down.
    pub lifted: Option<Lifted>,
    /// What was lifted before a restart. It is lifted again once the position has been computed.
    pub(crate) saved_lift: Option<Lift>,
    pub floating: Option<Arc<Floating>>,
    /// Changes whenever the cells do, to a number that no workspace has had before.
    pub serial: u64,
    /// A counter that changes whenever another universe or grid is shown. The camera should then fit the view to the
    /// cells.
    pub framing: u64,
}

impl Contents {
    /// `cells` are the cells at the position.
    pub(crate) fn at(history: History, position: Position, cells: Pattern) -> Self {
        Self {
            present: document_at(&history, &position, cells),
            timeline_end: position.chapter,
            history,
            position,
            selection: None,
            lifted: None,
            saved_lift: None,
            floating: None,
            serial: 0,
            framing: 0,
        }
    }

    /// Makes sure that `position` is on the timeline. If it is not, the timeline now ends in the chapter of that
    /// position.
    pub(super) fn lead_timeline_through(&mut self, position: &Position) {
        if self.history.next_edit(self.timeline_end, position).is_none() {
            self.timeline_end = position.chapter;
        }
    }

    pub(crate) fn note_new_cells(&mut self) {
        static LAST: AtomicU64 = AtomicU64::new(0);
        self.serial = LAST.fetch_add(1, Ordering::Relaxed) + 1;
    }

    pub fn entry(&self) -> &Entry {
        &self.history[self.position.chapter]
    }

    pub fn chapter(&self) -> &Arc<Chapter> {
        &self.entry().chapter
    }

    pub fn rule(&self) -> &Rule {
        &self.present.rule
    }

    pub fn generation(&self) -> &Generation {
        &self.present.generation
    }

    /// The cells to show. Lifted cells are where they have been moved to.
    pub fn cells(&self) -> &Pattern {
        self.lifted.as_ref().and_then(Lifted::result).unwrap_or(&self.present.pattern)
    }

    /// The [cells](Self::cells) with their rule, name and comments.
    pub fn document(&self) -> Document {
        let mut document = self.present.clone();
        document.pattern = self.cells().clone();
        document
    }

    /// The first chapter of the present universe.
    pub fn first_chapter(&self) -> &Arc<Chapter> {
        &self.history[self.chapter().universe].chapter
    }

    /// The present universe at its first generation. If that generation is on show, this is the document on show.
    /// Otherwise it is the cells before any edit, which may have to be read from a file.
    pub fn first_document(&self) -> Document {
        let first = self.first_chapter();
        if self.generation() == first.start() {
            return self.document();
        }
        document_at(
            &self.history,
            &first.opening(),
            first.first_cells(&Pattern::empty(), self.rule()).unwrap_or_default(),
        )
    }

    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.entry().analysis.as_ref()
    }

    /// The analysis and the generation at which the chapter settles, if that is known.
    pub fn settlement(&self) -> Option<(&Arc<Analysis>, &Generation)> {
        let analysis = self.analysis()?;
        Some((analysis, analysis.settles_at.as_ref()?))
    }

    /// The file that the present universe was read from, or last saved to.
    pub fn file(&self) -> Option<&FileLink> {
        self.history[self.chapter().universe].file.as_ref()
    }

    /// Whether the edits on the timeline differ from those in the universe's file. Running generations does not count
    /// as a change.
    pub fn is_changed(&self) -> bool {
        let universe = self.chapter().universe;
        let saved = self.file().map_or(universe, |file| file.chapter);
        self.history[self.timeline_end].chapter.source() != self.history[saved].chapter.source()
            || self.history[universe].is_unsaved
            || self.lifted.as_ref().and_then(Lifted::result).is_some()
    }

    /// Whether any universe of the history was edited after it was last saved.
    pub fn has_unsaved_edits(&self) -> bool {
        let is_after_saving =
            |edit: &Chapter| self.history[edit.universe].file.as_ref().is_none_or(|file| file.chapter < edit.id);
        let is_unsaved =
            |entry: &Arc<Entry>| entry.is_unsaved || (entry.chapter.is_edit() && is_after_saving(&entry.chapter));
        self.is_changed() || self.history.entries.iter().any(is_unsaved)
    }
}

pub(super) fn document_at(history: &History, position: &Position, cells: Pattern) -> Document {
    let mut document = history[position.chapter].chapter.about.clone();
    document.pattern = cells;
    document.generation = position.generation.clone();
    document
}
