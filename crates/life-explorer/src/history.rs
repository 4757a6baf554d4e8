//! The tree of chapters, and the ways to move through it.

use std::cmp::Ordering;
use std::sync::Arc;

use anyhow::Result;
use life_core::{Analysis, Document, Generation, Pattern};
use serde::{Deserialize, Serialize};

use super::chapter::{Chapter, ChapterId, Notes, Origin, Position};
use super::checkpoints::Checkpoints;
use super::graph::Graph;
use super::stored::Stored;
use super::thumbnail::Thumbnail;

/// A chapter, with what has been learnt about it since it began.
#[derive(Clone)]
pub struct Entry {
    pub chapter: Arc<Chapter>,
    pub furthest: Generation,
    /// Where Forward and Redo lead.
    pub last_child: Option<ChapterId>,
    /// Where a run had got that Undo or Reset took back.
    pub redo_to: Option<Generation>,
    pub analysis: Option<Arc<Analysis>>,
    pub graph: Arc<Graph>,
    /// Only a chapter that starts a universe has a file and a thumbnail.
    pub file: Option<FileLink>,
    pub thumbnail: Option<Thumbnail>,
}

/// A universe's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileLink {
    pub name: String,
    /// The chapter that it holds a generation of.
    pub chapter: ChapterId,
}

impl Entry {
    pub(super) fn new(chapter: Chapter) -> Self {
        Self {
            furthest: chapter.start().clone(),
            chapter: Arc::new(chapter),
            last_child: None,
            redo_to: None,
            analysis: None,
            graph: Arc::default(),
            file: None,
            thumbnail: None,
        }
    }

    /// Where Redo leads from a generation of this chapter. It retraces Undo: first the run, and then the next chapter.
    pub fn redo_from(&self, generation: &Generation, entries: &[Self]) -> Option<Position> {
        if let Some(end) = self.redo_to.as_ref().filter(|&end| end > generation) {
            return Some(self.chapter.at(end.clone()));
        }
        let child = &entries[self.last_child?.index()].chapter;
        let branch = child.parent.as_ref()?;
        match branch.generation.cmp(generation) {
            Ordering::Greater => Some(branch.clone()),
            Ordering::Equal => Some(child.opening()),
            Ordering::Less => None,
        }
    }

    /// The chapter that Reset leads to.
    pub fn construction<'a>(&'a self, entries: &'a [Self]) -> &'a Chapter {
        let start = entries[self.chapter.universe.index()].chapter.start();
        let mut chapter = &self.chapter;
        while let Some(parent) = chapter.edited_position().filter(|_| chapter.start() > start) {
            chapter = &entries[parent.chapter.index()].chapter;
        }
        chapter
    }
}

#[derive(Default)]
pub struct History {
    pub(super) entries: Vec<Entry>,
    pub(super) checkpoints: Checkpoints,
    /// The memory that chapters take for what they must keep.
    stored_bytes: usize,
}

impl History {
    /// A history of one chapter, and its first generation.
    pub fn of(document: Document) -> (Self, Position) {
        let mut history = Self::default();
        let document = document.with_marks_as_states();
        let pattern = document.pattern.clone();
        let opening = history.add_opened(document, None).opening();
        history.checkpoints.insert(opening.clone(), pattern);
        (history, opening)
    }

    pub(super) fn add_opened(&mut self, document: Document, parent: Option<Position>) -> Arc<Chapter> {
        let document = document.with_marks_as_states();
        let title = document.name.clone().unwrap_or_else(|| "Untitled".into());
        self.add(title, Origin::Opened(Stored::new(document.pattern.clone())), document, parent)
    }

    pub(super) fn add(
        &mut self,
        title: String,
        origin: Origin,
        about: Document,
        parent: Option<Position>,
    ) -> Arc<Chapter> {
        self.add_with(Notes::default(), title, origin, about, parent)
    }

    pub(super) fn add_with(
        &mut self,
        notes: Notes,
        title: String,
        origin: Origin,
        mut about: Document,
        parent: Option<Position>,
    ) -> Arc<Chapter> {
        let id = ChapterId(self.entries.len());
        let universe = match (&origin, &parent) {
            (Origin::Edit { .. }, Some(parent)) => self[parent.chapter].chapter.universe,
            (Origin::Reloaded(source), _) => source.id,
            _ => id,
        };
        if let Some(parent) = &parent {
            self[parent.chapter].redo_to = None;
        }
        about.pattern = Pattern::empty();
        let entry = Entry::new(Chapter { id, title, parent, universe, about, notes, origin });
        self.stored_bytes += entry.chapter.stored().iter().map(|(_, stored)| stored.memory_bytes()).sum::<usize>();
        self.entries.push(entry);
        self[id].chapter.clone()
    }

    /// Notes that a position is on show: it is within its chapter, and Forward leads to it.
    pub(super) fn visit(&mut self, position: &Position) {
        let entry = &mut self[position.chapter];
        entry.furthest = entry.furthest.clone().max(position.generation.clone());
        let mut child = position.chapter;
        while let Some(parent) = self[child].chapter.parent.as_ref().map(|parent| parent.chapter) {
            self[parent].last_child = Some(child);
            child = parent;
        }
    }

    pub(super) fn link_file(&mut self, file: FileLink) {
        // The history may have been cleared while the file was being written.
        if let Some(universe) = self.entries.get(file.chapter.index()).map(|entry| entry.chapter.universe) {
            self[universe].file = Some(file);
        }
    }

    pub(super) fn back_from(&self, position: &Position) -> Option<Position> {
        let chapter = &self[position.chapter].chapter;
        if position.generation > *chapter.start() {
            Some(chapter.at(&position.generation - 1))
        } else {
            chapter.parent.clone()
        }
    }

    pub(super) fn forward_from(&self, position: &Position) -> Position {
        let child = self.last_child_of(position.chapter).filter(|child| child.parent.as_ref() == Some(position));
        child.map_or_else(|| self[position.chapter].chapter.at(&position.generation + 1), |child| child.opening())
    }

    /// Takes back the last thing done: the run, or without one the chapter.
    pub(super) fn undo_from(&mut self, position: &Position) -> Option<Position> {
        let chapter = self[position.chapter].chapter.clone();
        if position.generation == *chapter.start() {
            return chapter.parent.clone();
        }
        self[position.chapter].redo_to = Some(position.generation.clone());
        Some(chapter.opening())
    }

    /// The last edit that was made before any run, or else the start of the universe.
    pub(super) fn reset_from(&mut self, position: &Position) -> Position {
        self.undo_from(position);
        self[position.chapter].construction(&self.entries).opening()
    }

    fn last_child_of(&self, chapter: ChapterId) -> Option<&Chapter> {
        self[chapter].last_child.map(|child| &*self[child].chapter)
    }

    /// Stays within a budget: first by dropping checkpoints, and once what must be kept takes half of it, by moving
    /// the oldest of that to disk.
    pub(super) fn keep_within(&mut self, max_bytes: usize, present: &Position) -> Result<()> {
        const WORTH_A_FILE: usize = 256 << 10;
        self.checkpoints.thin_out(max_bytes.saturating_sub(self.stored_bytes.min(max_bytes / 2)), present);
        for Entry { chapter, .. } in &self.entries {
            if self.stored_bytes <= max_bytes / 2 {
                break;
            }
            for (_, stored) in chapter.stored().into_iter().filter(|(_, stored)| stored.memory_bytes() >= WORTH_A_FILE)
            {
                // Counted off first, so that a full disk is reported once and not at every step.
                self.stored_bytes = self.stored_bytes.saturating_sub(stored.memory_bytes());
                stored.move_to_disk(&chapter.about.rule)?;
            }
        }
        debug_assert!(self.checkpoints.bytes() <= max_bytes);
        Ok(())
    }
}

impl std::ops::Index<ChapterId> for History {
    type Output = Entry;

    fn index(&self, id: ChapterId) -> &Entry {
        &self.entries[id.index()]
    }
}

impl std::ops::IndexMut<ChapterId> for History {
    fn index_mut(&mut self, id: ChapterId) -> &mut Entry {
        &mut self.entries[id.index()]
    }
}
