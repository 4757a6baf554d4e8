//! A snapshot, as its difference from the snapshot that the page already has.

use std::sync::Arc;
use std::time::Duration;

use life_core::{Analysis, BigUint, Engine, Generation, Pattern, Rect};
use serde::{Deserialize, Serialize};

use crate::editing::{Floating, Lifted};
use crate::history::{Chapter, ChapterId, Entry, FileLink, Graph, History, Origin, Position, Stored, Thumbnail};
use crate::{Contents, Snapshot};

#[derive(Serialize, Deserialize)]
pub struct Update {
    /// `None` for an entry that has not changed.
    entries: Vec<Option<EntryUpdate>>,
    clearings: u64,
    position: Position,
    cells: Pattern,
    has_new_cells: bool,
    timeline_end: ChapterId,
    selection: Option<Rect>,
    lifted: Option<Lifted>,
    floating: Change<Floating>,
    framing: u64,
    population: BigUint,
    intended: Position,
    is_playing: bool,
    jump: Option<(Generation, f32)>,
    time_left: Option<Duration>,
    is_travelling: bool,
    is_identifying: bool,
    engine: Option<Engine>,
    rate: f64,
    commands_done: u64,
}

#[derive(Serialize, Deserialize)]
struct EntryUpdate {
    chapter: Change<Chapter>,
    /// The first cells of a new chapter, if the page needs them for the pattern's viewer commands.
    first_cells: Option<Pattern>,
    analysis: Change<Analysis>,
    furthest: Generation,
    last_child: Option<ChapterId>,
    redo_to: Option<Generation>,
    graph: Graph,
    file: Option<FileLink>,
    thumbnail: Option<Thumbnail>,
    is_unsaved: bool,
}

/// The window tells by the address of such a value whether it is still the same, so an unchanged one is not replaced.
#[derive(Serialize, Deserialize)]
enum Change<T> {
    Same,
    To(Option<Arc<T>>),
}

impl<T> Change<T> {
    fn between(before: Option<&Arc<T>>, now: Option<&Arc<T>>) -> Self {
        if before.zip(now).is_some_and(|(before, now)| Arc::ptr_eq(before, now)) {
            Self::Same
        } else {
            Self::To(now.cloned())
        }
    }

    fn applied_to(self, before: Option<&Arc<T>>) -> Option<Arc<T>> {
        if let Self::To(now) = self { now } else { before.cloned() }
    }
}

impl EntryUpdate {
    fn between(before: Option<&Arc<Entry>>, now: &Entry) -> Self {
        let chapter = Change::between(before.map(|entry| &entry.chapter), Some(&now.chapter));
        let has_commands = matches!(chapter, Change::To(_)) && now.chapter.about.comments.contains("[[");
        let first_cells = match &now.chapter.origin {
            Origin::Opened(cells) if has_commands => cells.get().ok(),
            _ => None,
        };
        let analysis = Change::between(before.and_then(|entry| entry.analysis.as_ref()), now.analysis.as_ref());
        let Entry { furthest, last_child, redo_to, graph, file, thumbnail, is_unsaved, chapter: _, analysis: _ } =
            now.clone();
        Self { chapter, first_cells, analysis, furthest, last_child, redo_to, graph, file, thumbnail, is_unsaved }
    }

    fn applied_to(self, before: Option<&Arc<Entry>>) -> Option<Arc<Entry>> {
        let Self { chapter, first_cells, analysis, furthest, last_child, redo_to, graph, file, thumbnail, is_unsaved } =
            self;
        let mut chapter = chapter.applied_to(before.map(|entry| &entry.chapter))?;
        if let Some(cells) = first_cells {
            Arc::get_mut(&mut chapter)?.origin = Origin::Opened(Stored::new(cells));
        }
        let analysis = analysis.applied_to(before.and_then(|entry| entry.analysis.as_ref()));
        Some(Arc::new(Entry { chapter, furthest, last_child, redo_to, analysis, graph, file, thumbnail, is_unsaved }))
    }
}

fn entry_of(snapshot: Option<&Snapshot>, index: usize) -> Option<&Arc<Entry>> {
    snapshot?.history.entries.get(index)
}

impl Update {
    pub fn between(before: Option<&Snapshot>, now: &Snapshot) -> Self {
        let entry = |(index, entry): (usize, &Arc<Entry>)| {
            let before = entry_of(before, index);
            before.is_none_or(|before| !Arc::ptr_eq(before, entry)).then(|| EntryUpdate::between(before, entry))
        };
        Self {
            entries: now.history.entries.iter().enumerate().map(entry).collect(),
            clearings: now.history.clearings,
            position: now.position.clone(),
            cells: now.present.pattern.clone(),
            has_new_cells: before.is_none_or(|before| before.serial != now.serial),
            timeline_end: now.timeline_end,
            selection: now.selection.clone(),
            lifted: now.lifted.clone(),
            floating: Change::between(before.and_then(|before| before.floating.as_ref()), now.floating.as_ref()),
            framing: now.framing,
            population: now.population.clone(),
            intended: now.intended.clone(),
            is_playing: now.is_playing,
            jump: now.jump.clone(),
            time_left: now.time_left,
            is_travelling: now.is_travelling,
            is_identifying: now.is_identifying,
            engine: now.engine,
            rate: now.rate,
            commands_done: now.commands_done,
        }
    }

    pub fn applied_to(self, before: Option<&Snapshot>) -> Snapshot {
        let entry = |(index, update): (usize, Option<EntryUpdate>)| {
            let before = entry_of(before, index);
            update
                .map_or(before.cloned(), |update| update.applied_to(before))
                .expect("the page has what did not change")
        };
        let entries = self.entries.into_iter().enumerate().map(entry).collect();
        let history = History { entries, clearings: self.clearings, stored_bytes: 0 };
        let mut contents = Contents {
            timeline_end: self.timeline_end,
            selection: self.selection,
            lifted: self.lifted,
            floating: self.floating.applied_to(before.and_then(|before| before.floating.as_ref())),
            serial: before.map_or(0, |before| before.serial),
            framing: self.framing,
            ..Contents::at(history, self.position, self.cells)
        };
        if self.has_new_cells {
            contents.note_new_cells();
        }
        let Self {
            population,
            intended,
            is_playing,
            jump,
            time_left,
            is_travelling,
            is_identifying,
            engine,
            rate,
            commands_done,
            ..
        } = self;
        Snapshot {
            contents,
            population,
            intended,
            is_playing,
            jump,
            time_left,
            is_travelling,
            is_identifying,
            engine,
            rate,
            commands_done,
        }
    }
}
