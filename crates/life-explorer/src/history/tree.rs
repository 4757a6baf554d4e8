//! The tree of chapters, and the ways to move through it.

use std::cmp::Ordering;
use std::sync::Arc;

use anyhow::Result;
use life_core::{Analysis, Document, Generation, Pattern};
use serde::{Deserialize, Serialize};

use super::chapter::{Chapter, ChapterId, Notes, Origin, Position};
use super::graph::Graph;
use super::stored::Stored;
use super::thumbnail::Thumbnail;

/// A chapter, with what has been learnt about it since it began.
#[derive(Clone)]
pub struct Entry {
    pub chapter: Arc<Chapter>,
    pub furthest: Generation,
    /// The child chapter that was visited last. Forward and Redo lead into it.
    pub last_child: Option<ChapterId>,
    /// The generation that a run had reached when Undo or Reset took the run back.
    pub redo_to: Option<Generation>,
    pub analysis: Option<Arc<Analysis>>,
    pub graph: Graph,
    /// Only a chapter that starts a universe has a file, a thumbnail and `is_unsaved`.
    pub file: Option<FileLink>,
    pub thumbnail: Option<Thumbnail>,
    /// Whether the first cells already hold edits that are in no file, because the history was cleared after them.
    pub is_unsaved: bool,
}

/// A universe's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileLink {
    pub name: String,
    /// The chapter that the cells in the file belong to.
    pub chapter: ChapterId,
}

/// Identifies the chapter that is being saved. Clearing the history renumbers the chapters, so `clearings` must match
/// too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub(crate) clearings: u64,
    pub(crate) chapter: ChapterId,
}

/// A clone shares the entries until one of them changes.
#[derive(Clone, Default)]
pub struct History {
    pub entries: Vec<Arc<Entry>>,
    /// How often the history has been cleared since the program started.
    pub(crate) clearings: u64,
    /// The bytes of memory taken by the chapters' opened patterns and edits.
    pub(crate) stored_bytes: usize,
}

pub(crate) fn title_of(document: &Document) -> String {
    document.name.clone().unwrap_or_else(|| "Untitled".into())
}

impl History {
    /// A history of one chapter.
    pub(crate) fn of(document: Document, notes: Notes) -> (Self, ChapterId) {
        let (mut history, origin) = (Self::default(), Origin::Opened(Stored::new(document.pattern.clone())));
        let first = history.add(title_of(&document), origin, document, notes, None).id;
        (history, first)
    }

    /// Adds a chapter. The pattern of `about` is not kept: `origin` says where the cells come from.
    pub(crate) fn add(
        &mut self,
        title: String,
        origin: Origin,
        mut about: Document,
        notes: Notes,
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
        let chapter = Arc::new(Chapter { id, title, parent, universe, about, notes, origin });
        self.stored_bytes += chapter.stored().iter().map(|(_, stored)| stored.memory_bytes()).sum::<usize>();
        self.entries.push(Arc::new(Entry {
            chapter: chapter.clone(),
            furthest: chapter.start().clone(),
            last_child: None,
            redo_to: None,
            analysis: None,
            graph: Graph::default(),
            file: None,
            thumbnail: None,
            is_unsaved: false,
        }));
        chapter
    }

    pub(crate) fn has(&self, position: &Position) -> bool {
        self.entries.get(position.chapter.index()).is_some_and(|entry| *entry.chapter.start() <= position.generation)
    }

    /// Notes that a position is on show: its chapter has got that far, and Forward leads there from earlier chapters.
    pub(crate) fn visit(&mut self, position: &Position) {
        let entry = &mut self[position.chapter];
        entry.furthest = entry.furthest.clone().max(position.generation.clone());
        let mut child = position.chapter;
        while let Some(parent) = self[child].chapter.parent.as_ref().map(|parent| parent.chapter) {
            if self[parent].last_child != Some(child) {
                self[parent].last_child = Some(child);
            }
            child = parent;
        }
    }

    /// The chapters of the timeline that ends in a chapter, from that chapter back through the edits that led to it.
    pub fn timeline(&self, end: ChapterId) -> impl Iterator<Item = &Entry> {
        std::iter::successors(Some(&self[end]), |entry| Some(&self[entry.chapter.continued_position()?.chapter]))
    }

    /// The position of a generation on the timeline that ends in `end`, after any edits at that generation. `None` if
    /// the timeline begins later.
    pub fn position_on(&self, end: ChapterId, generation: &Generation) -> Option<Position> {
        let entry = self.timeline(end).find(|entry| entry.chapter.start() <= generation)?;
        Some(entry.chapter.at(generation.clone()))
    }

    /// If a position lies on a timeline but not in its last chapter, the next edit on that timeline.
    pub(crate) fn next_edit(&self, end: ChapterId, position: &Position) -> Option<&Chapter> {
        let follows = |parent: &Position| parent.chapter == position.chapter && parent >= position;
        let later = self.timeline(end).map(|entry| &*entry.chapter);
        later.take_while(|edit| edit.id > position.chapter).find(|edit| edit.continued_position().is_some_and(follows))
    }

    /// The chapter that was last entered from exactly this position.
    pub(crate) fn child_at(&self, position: &Position) -> Option<&Chapter> {
        let child = &self[self[position.chapter].last_child?].chapter;
        (child.parent.as_ref() == Some(position)).then_some(child)
    }

    pub fn back_from(&self, position: &Position) -> Option<Position> {
        let chapter = &self[position.chapter].chapter;
        if position.generation > *chapter.start() {
            Some(chapter.at(&position.generation - 1))
        } else {
            chapter.parent.clone()
        }
    }

    pub(crate) fn forward_from(&self, position: &Position) -> Position {
        let next_generation = || Position { generation: &position.generation + 1, ..*position };
        self.child_at(position).map_or_else(next_generation, Chapter::opening)
    }

    /// The position that Undo leads to: the chapter's start if generations have been run since, or else the position
    /// before the chapter. Notes the generation for Redo.
    pub(crate) fn undo_from(&mut self, position: &Position) -> Option<Position> {
        let chapter = self[position.chapter].chapter.clone();
        if position.generation == *chapter.start() {
            return chapter.parent.clone();
        }
        self[position.chapter].redo_to = Some(position.generation.clone());
        Some(chapter.opening())
    }

    /// The position that Redo leads to: first the end of the run that was undone, and then the start of the next
    /// chapter.
    pub fn redo_from(&self, position: &Position) -> Option<Position> {
        let entry = &self[position.chapter];
        if let Some(end) = entry.redo_to.as_ref().filter(|&end| *end > position.generation) {
            return Some(entry.chapter.at(end.clone()));
        }
        let child = &self[entry.last_child?].chapter;
        let branch = child.parent.as_ref()?;
        match branch.generation.cmp(&position.generation) {
            Ordering::Greater => Some(branch.clone()),
            Ordering::Equal => Some(child.opening()),
            Ordering::Less => None,
        }
    }

    /// Where Reset leads from a chapter: to the last edit that was made before any run, or else to the universe's start.
    pub fn construction(&self, from: ChapterId) -> Position {
        let mut chapter = &self[from].chapter;
        let start = self[chapter.universe].chapter.start();
        while let Some(parent) = chapter.continued_position().filter(|_| chapter.start() > start) {
            chapter = &self[parent.chapter].chapter;
        }
        chapter.opening()
    }

    /// Moves the oldest of the chapters' patterns to disk, until the rest take at most `max_bytes`.
    pub(crate) fn move_to_disk(&mut self, max_bytes: usize) -> Result<()> {
        const WORTH_A_FILE: usize = 256 << 10;
        for chapter in self.entries.iter().map(|entry| &entry.chapter) {
            if self.stored_bytes <= max_bytes {
                break;
            }
            for (_, stored) in chapter.stored().into_iter().filter(|(_, stored)| stored.memory_bytes() >= WORTH_A_FILE)
            {
                // The bytes are subtracted first, so that a full disk is reported once and not at every step.
                self.stored_bytes = self.stored_bytes.saturating_sub(stored.memory_bytes());
                stored.move_to_disk(&chapter.about.rule)?;
            }
        }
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
        Arc::make_mut(&mut self.entries[id.index()])
    }
}
