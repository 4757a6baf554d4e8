//! The files of one tab. A change to a record here needs a new version, and a migration from the old one.
//!
//! Versions 2 and 3 only add fields, so what is missing in an earlier version takes its default.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use life_core::{Document, Generation, Pattern, Rect};
use life_host::files::file_name;
use life_host::link::View;
use life_host::recipe::Recipe;
use life_host::store::store;
use serde::{Deserialize, Serialize};

use super::kept_rules;
use super::state::{Setup, Work};
use super::versioned::{Record, read, write};
use crate::editing::Lift;
use crate::history::{
    Chapter, ChapterId, Entry, FileLink, History, Notes, Origin, Position, Purpose, Selections, Stored, Thumbnail,
    write_cells,
};
use crate::player::{Snapshot, Speed};
use crate::workspace::{Contents, Workspace};

pub(super) const STATE: &str = "state.json";

/// If the present cells take more memory than this, they are recomputed after a restart instead of being written at
/// every save.
const MAX_PRESENT_BYTES: usize = 32 << 20;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StateRecord {
    /// Part of every other file's name. Clearing the history increments the number, so the old files stay valid until
    /// the new state is written.
    series: u64,
    chapters: Vec<ProgressRecord>,
    position: Position,
    view: Option<View>,
    speed: Option<Speed>,
    step: Option<Generation>,
    selection: Option<Rect>,
    /// The selection's moves, if it is lifted.
    lift: Option<Lift>,
    timeline_end: Option<ChapterId>,
    /// A recent position whose cells are saved in a file of their own, and the number in that file's name.
    present: Option<(Position, u64)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct ProgressRecord {
    furthest: Generation,
    last_child: Option<ChapterId>,
    redo_to: Option<Generation>,
    file: Option<FileLink>,
    thumbnail: Option<Thumbnail>,
    #[serde(default)]
    is_unsaved: bool,
}

#[derive(Serialize, Deserialize)]
struct ChapterRecord {
    title: String,
    parent: Option<Position>,
    origin: OriginRecord,
    rule: String,
    /// The number of the rule's file, if it has one.
    rule_file: Option<u64>,
    generation: Generation,
    name: Option<String>,
    author: Option<String>,
    comments: String,
    /// The selection before the edit, and after it.
    selections: Option<[Option<Rect>; 2]>,
    #[serde(default)]
    is_described: bool,
}

#[derive(Serialize, Deserialize)]
enum OriginRecord {
    #[serde(rename = "opened")]
    Opened,
    #[serde(rename = "random")]
    Random(Recipe),
    #[serde(rename = "blank")]
    Blank,
    #[serde(rename = "reloaded")]
    Reloaded(ChapterId),
    #[serde(rename = "edit")]
    Edit,
}

impl Record for StateRecord {
    const VERSION: u32 = 3;
}

impl Record for ChapterRecord {
    const VERSION: u32 = 2;
}

/// Builds the paths of a tab's files from its folder and its `StateRecord::series`.
struct Names<'a>(&'a Path, u64);

impl Names<'_> {
    fn chapter(&self, index: usize) -> PathBuf {
        self.0.join(format!("{}-{index}.json", self.1))
    }

    fn cells(&self, index: usize, part: &str) -> PathBuf {
        self.0.join(format!("{}-{index}-{part}.mc.gz", self.1))
    }

    fn rule(&self, number: u64) -> PathBuf {
        self.0.join(format!("{}-rule-{number}.rule", self.1))
    }

    fn present(&self, number: u64) -> PathBuf {
        self.0.join(format!("{}-present-{number}.mc.gz", self.1))
    }
}

/// Reads the tab that is saved in `folder`. `None` if nothing has been saved there.
pub(super) fn read_workspace(folder: &Path) -> Result<Option<(Work, Written)>> {
    let Some(state) = read::<StateRecord>(&folder.join(STATE))? else { return Ok(None) };
    let names = Names(folder, state.series);
    let mut history = History::default();
    let mut rules = kept_rules::Reader::default();
    for (index, progress) in state.chapters.iter().enumerate() {
        let record: ChapterRecord = read(&names.chapter(index))?.context("a chapter is missing")?;
        let stored = |part| {
            Some(names.cells(index, part))
                .filter(|path| store().has(path))
                .map(Stored::in_file)
                .context("a pattern is missing")
        };
        let origin = match record.origin {
            OriginRecord::Opened => Origin::Opened(stored("cells")?),
            OriginRecord::Random(recipe) => Origin::Random(recipe),
            OriginRecord::Blank => Origin::Blank,
            OriginRecord::Reloaded(source) => {
                let source = history.entries.get(source.index()).filter(|entry| entry.chapter.can_be_reloaded());
                Origin::Reloaded(source.context("its chapters do not fit together")?.chapter.clone())
            }
            OriginRecord::Edit => Origin::Edit { erased: stored("erased")?, added: stored("added")? },
        };
        let has_sound_parent =
            record.parent.as_ref().map_or(!matches!(origin, Origin::Edit { .. }), |parent| history.has(parent));
        let has_sound_child =
            progress.last_child.is_none_or(|child| (index + 1..state.chapters.len()).contains(&child.index()));
        ensure!(
            has_sound_parent && has_sound_child && progress.furthest >= record.generation,
            "its chapters do not fit together"
        );

        let mut about = Document::new(
            Pattern::empty(),
            rules.read(record.rule, record.rule_file.map(|number| names.rule(number)))?,
        );
        about.generation = record.generation;
        about.name = record.name;
        about.author = record.author;
        about.comments = record.comments;
        let selections = record.selections.map(|[before, after]| Selections { before, after });
        let notes = Notes { selections, is_described: record.is_described };
        history.add(record.title, origin, about, notes, record.parent);
    }
    for (index, progress) in state.chapters.iter().cloned().enumerate() {
        let entry = &mut history[ChapterId(index)];
        (entry.furthest, entry.last_child, entry.redo_to) = (progress.furthest, progress.last_child, progress.redo_to);
        (entry.thumbnail, entry.is_unsaved) = (progress.thumbnail, progress.is_unsaved);
        entry.file = progress.file.filter(|file| file.chapter.index() < state.chapters.len());
    }
    let timeline_end = state.timeline_end.unwrap_or(state.position.chapter);
    let is_sound = history.has(&state.position)
        && state.present.iter().all(|(position, _)| history.has(position))
        && timeline_end.index() < state.chapters.len();
    ensure!(is_sound, "its chapters do not fit together");
    let first = history.entries.first().map(|entry| entry.chapter.clone());
    let written = Written { first, series: state.series, chapters: state.chapters.len(), state: Some(state.clone()) };

    // The nearest cells that are known are on show until the position has been computed. A file of present cells that
    // cannot be read is no loss, since those cells can be computed again.
    let present = state
        .present
        .and_then(|(position, number)| Some((position, Stored::in_file(names.present(number)).get().ok()?)));
    let is_on_the_way =
        |(known, _): &&(Position, Pattern)| known.chapter == state.position.chapter && *known <= state.position;
    let universe = history[history[state.position.chapter].chapter.universe].chapter.clone();
    let (known, cells) = match present.as_ref().filter(is_on_the_way) {
        Some(present) => present.clone(),
        None => (universe.opening(), universe.first_cells(&Pattern::empty(), &universe.about.rule)?),
    };
    let contents = Contents {
        timeline_end,
        selection: state.selection,
        saved_lift: state.lift,
        ..Contents::at(history, known, cells)
    };
    let mut workspace = Workspace::holding(contents);
    present.into_iter().for_each(|(position, cells)| workspace.replayer.checkpoints.insert(position, cells));
    workspace.start_route(state.position, Purpose::Step);
    let setup = Setup { view: state.view, speed: state.speed, step: state.step.filter(|step| !step.is_zero()) };
    Ok(Some((Work { workspace, setup }, written)))
}

/// What has already been written to a workspace's folder.
#[derive(Default)]
pub(super) struct Written {
    /// The first chapter that was written. If the history now starts with another chapter, it has been cleared.
    first: Option<Arc<Chapter>>,
    series: u64,
    chapters: usize,
    state: Option<StateRecord>,
}

impl Written {
    /// Writes what is new, and then removes what is no longer used.
    pub fn update(&mut self, folder: &Path, snapshot: &Snapshot, setup: &Setup) -> Result<()> {
        let first = &snapshot.history.entries[0].chapter;
        if self.first.replace(first.clone()).is_none_or(|old| !Arc::ptr_eq(&old, first)) {
            self.series += 1;
            self.chapters = 0;
        }
        let names = Names(folder, self.series);
        for entry in &snapshot.history.entries[self.chapters..] {
            write_chapter(&entry.chapter, &names)?;
            self.chapters += 1;
        }

        let old_present =
            self.state.as_ref().filter(|state| state.series == self.series).and_then(|state| state.present.clone());
        let is_new = old_present.as_ref().is_none_or(|(position, _)| *position != snapshot.position);
        let is_at_hand = snapshot.chapter().opening() == snapshot.position && !snapshot.chapter().is_edit();
        let is_at_rest = !snapshot.is_playing && !snapshot.is_travelling;
        let mut present = old_present.clone();
        if is_new && is_at_rest && !is_at_hand && snapshot.present.pattern.memory_bytes() <= MAX_PRESENT_BYTES {
            let number = old_present.as_ref().map_or(0, |(_, number)| number + 1);
            store()
                .save(&names.present(number), |file| write_cells(&snapshot.present.pattern, snapshot.rule(), file))?;
            present = Some((snapshot.position.clone(), number));
        }

        let progress = |entry: &Arc<Entry>| ProgressRecord {
            furthest: entry.furthest.clone(),
            last_child: entry.last_child,
            redo_to: entry.redo_to.clone(),
            file: entry.file.clone(),
            thumbnail: entry.thumbnail.clone(),
            is_unsaved: entry.is_unsaved,
        };
        let chapters = snapshot.history.entries.iter().map(progress).collect();
        let state = StateRecord {
            series: self.series,
            chapters,
            position: snapshot.intended.clone(),
            view: setup.view.clone(),
            speed: setup.speed,
            step: setup.step.clone(),
            selection: snapshot.selection.clone(),
            lift: snapshot.lifted.as_ref().map(|lifted| &lifted.lift).or(snapshot.saved_lift.as_ref()).cloned(),
            timeline_end: Some(snapshot.timeline_end),
            present,
        };
        if self.state.as_ref() != Some(&state) {
            write(&folder.join(STATE), &state)?;
            if let Some((_, number)) = old_present.filter(|old| state.present.as_ref() != Some(old)) {
                store().remove(&names.present(number)).ok();
            }
            if let Some(old) = self.state.replace(state).filter(|old| old.series != self.series) {
                let is_old = |file: &&PathBuf| file_name(file).starts_with(&format!("{}-", old.series));
                store().list(folder).iter().filter(is_old).try_for_each(|file| store().remove(file))?;
            }
        }
        Ok(())
    }
}

fn write_chapter(chapter: &Chapter, names: &Names<'_>) -> Result<()> {
    let Document { rule, generation, name, author, comments, .. } = chapter.about.clone();
    for (part, cells) in chapter.stored() {
        store().save(&names.cells(chapter.id.index(), part), |file| write_cells(&cells.get()?, &rule, file))?;
    }
    let origin = match &chapter.origin {
        Origin::Opened(_) => OriginRecord::Opened,
        Origin::Random(recipe) => OriginRecord::Random(*recipe),
        Origin::Blank => OriginRecord::Blank,
        Origin::Reloaded(source) => OriginRecord::Reloaded(source.id),
        Origin::Edit { .. } => OriginRecord::Edit,
    };
    let record = ChapterRecord {
        title: chapter.title.clone(),
        parent: chapter.parent.clone(),
        origin,
        rule: rule.to_string(),
        rule_file: kept_rules::write(&rule, |number| names.rule(number))?,
        generation,
        name,
        author,
        comments,
        selections: chapter.notes.selections.clone().map(|Selections { before, after }| [before, after]),
        is_described: chapter.notes.is_described,
    };
    write(&names.chapter(chapter.id.index()), &record)
}
