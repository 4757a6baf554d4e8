//! The files of one tab. A change to a record here needs a new version, and a migration from the old one.
//!
//! Version 2 only adds fields to version 1, so what is missing there takes its default.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use life_core::{BigInt, Document, Generation, Pattern, Point, Rect};
use serde::{Deserialize, Serialize};

use super::kept_rules;
use super::versioned::{Record, read, write};
use crate::chapter::{Chapter, Notes, Origin};
use crate::files::file_name;
use crate::recipe::Recipe;
use crate::store::store;
use crate::stored::{self, Stored};
use crate::{ChapterId, Entry, FileLink, History, Position, Selections, Snapshot, Speed, Thumbnail};

pub(super) const STATE: &str = "state.json";

/// Cells on show that take more memory than this are recomputed, not written again and again.
const MAX_PRESENT_BYTES: usize = 32 << 20;

/// Where the camera is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    #[serde(with = "crate::as_text")]
    pub x: BigInt,
    #[serde(with = "crate::as_text")]
    pub y: BigInt,
    pub cell_pixels: u32,
    pub shrink_exponent: u32,
}

/// What a tab has beside its history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub view: Option<View>,
    pub speed: Option<Speed>,
    pub step: Option<Generation>,
    pub selection: Option<Rect>,
}

/// A tab as it was saved, or as it starts.
pub struct Work {
    pub history: History,
    pub position: Position,
    pub setup: Setup,
}

impl Work {
    pub fn of(document: Document) -> Self {
        let (history, position) = History::of(document);
        Self { history, position, setup: Setup::default() }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct GenerationRecord(#[serde(with = "crate::as_text")] Generation);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct PointRecord(#[serde(with = "crate::as_text")] BigInt, #[serde(with = "crate::as_text")] BigInt);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct RectRecord([PointRecord; 2]);

impl RectRecord {
    fn of(rect: &Rect) -> Self {
        Self([rect.top_left(), rect.bottom_right()].map(|corner| PointRecord(corner.x.clone(), corner.y.clone())))
    }

    fn rect(self) -> Rect {
        let [first, last] = self.0.map(|PointRecord(x, y)| Point { x, y });
        Rect::spanning(&first, &last)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StateRecord {
    /// Part of every other file's name. It goes up when the history is cleared, so old files stay whole until then.
    series: u64,
    chapters: Vec<ProgressRecord>,
    position: Position,
    view: Option<View>,
    speed: Option<Speed>,
    step: Option<GenerationRecord>,
    selection: Option<RectRecord>,
    /// A recent generation that has a file of its own, with that file's number.
    present: Option<(Position, u64)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct ProgressRecord {
    #[serde(with = "crate::as_text")]
    furthest: Generation,
    last_child: Option<ChapterId>,
    redo_to: Option<GenerationRecord>,
    file: Option<FileLink>,
    thumbnail: Option<Thumbnail>,
}

#[derive(Serialize, Deserialize)]
struct ChapterRecord {
    title: String,
    parent: Option<Position>,
    origin: OriginRecord,
    rule: String,
    /// The number of the rule's file, if it has one.
    rule_file: Option<u64>,
    #[serde(with = "crate::as_text")]
    generation: Generation,
    name: Option<String>,
    author: Option<String>,
    comments: String,
    /// Before and after.
    selections: Option<[Option<RectRecord>; 2]>,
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
    const VERSION: u32 = 2;
}

impl Record for ChapterRecord {
    const VERSION: u32 = 2;
}

/// The names of one series' files.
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

/// `None` if nothing has been saved there.
pub(super) fn read_workspace(folder: &Path) -> Result<Option<(Work, Written)>> {
    let Some(state) = read::<StateRecord>(&folder.join(STATE))? else { return Ok(None) };
    let names = Names(folder, state.series);
    let mut history = History::default();
    let mut rules = kept_rules::Reader::default();
    let exists = |history: &History, position: &Position| {
        history.entries.get(position.chapter.index()).is_some_and(|entry| *entry.chapter.start() <= position.generation)
    };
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
            record.parent.as_ref().map_or(!matches!(origin, Origin::Edit { .. }), |parent| exists(&history, parent));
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
        let selections = record.selections.map(|[before, after]| Selections {
            before: before.map(RectRecord::rect),
            after: after.map(RectRecord::rect),
        });
        let notes = Notes { selections, is_described: record.is_described, ..Notes::default() };
        let id = history.add_with(notes, record.title, origin, about, record.parent).id;
        history[id].furthest = progress.furthest.clone();
    }
    for (entry, progress) in history.entries.iter_mut().zip(state.chapters.clone()) {
        entry.last_child = progress.last_child;
        entry.redo_to = progress.redo_to.map(|record| record.0);
        entry.file = progress.file.filter(|file| file.chapter.index() < state.chapters.len());
        entry.thumbnail = progress.thumbnail;
    }
    ensure!(exists(&history, &state.position), "its chapters do not fit together");
    let universe = history[history[state.position.chapter].chapter.universe].chapter.clone();
    history.checkpoints.insert(universe.opening(), universe.first_cells(&Pattern::empty(), &universe.about.rule)?);
    if let Some((position, number)) = &state.present {
        ensure!(exists(&history, position), "its chapters do not fit together");
        // These cells can be computed again.
        if let Ok(cells) = Stored::in_file(names.present(*number)).get() {
            history.checkpoints.insert(position.clone(), cells);
        }
    }
    let first = history.entries.first().map(|entry| entry.chapter.clone());
    let written = Written { first, series: state.series, chapters: state.chapters.len(), state: Some(state.clone()) };
    let setup = Setup {
        view: state.view,
        speed: state.speed,
        step: state.step.map(|record| record.0).filter(|step| !step.is_zero()),
        selection: state.selection.map(RectRecord::rect),
    };
    Ok(Some((Work { history, position: state.position, setup }, written)))
}

/// What a workspace holds already.
#[derive(Default)]
pub(super) struct Written {
    /// The first chapter, by which a cleared history is told from the old one.
    first: Option<Arc<Chapter>>,
    series: u64,
    chapters: usize,
    state: Option<StateRecord>,
}

impl Written {
    /// Writes what is new, and then removes what is no longer used.
    pub fn update(&mut self, folder: &Path, snapshot: &Snapshot, setup: &Setup) -> Result<()> {
        let first = &snapshot.chapters[0].chapter;
        if self.first.replace(first.clone()).is_none_or(|old| !Arc::ptr_eq(&old, first)) {
            self.series += 1;
            self.chapters = 0;
        }
        let names = Names(folder, self.series);
        for entry in &snapshot.chapters[self.chapters..] {
            write_chapter(&entry.chapter, &names)?;
            self.chapters += 1;
        }

        let old_present =
            self.state.as_ref().filter(|state| state.series == self.series).and_then(|state| state.present.clone());
        let is_new = old_present.as_ref().is_none_or(|(position, _)| *position != snapshot.position);
        let is_at_hand = snapshot.chapter().opening() == snapshot.position && !snapshot.chapter().is_edit();
        let is_at_rest = !snapshot.is_playing && !snapshot.is_travelling;
        let mut present = old_present.clone();
        if is_new && is_at_rest && !is_at_hand && snapshot.pattern.memory_bytes() <= MAX_PRESENT_BYTES {
            let number = old_present.as_ref().map_or(0, |(_, number)| number + 1);
            store().save(&names.present(number), |file| stored::write(&snapshot.pattern, snapshot.rule(), file))?;
            present = Some((snapshot.position.clone(), number));
        }

        let progress = |entry: &Entry| ProgressRecord {
            furthest: entry.furthest.clone(),
            last_child: entry.last_child,
            redo_to: entry.redo_to.clone().map(GenerationRecord),
            file: entry.file.clone(),
            thumbnail: entry.thumbnail.clone(),
        };
        let chapters = snapshot.chapters.iter().map(progress).collect();
        let state = StateRecord {
            series: self.series,
            chapters,
            position: snapshot.intended.clone(),
            view: setup.view.clone(),
            speed: setup.speed,
            step: setup.step.clone().map(GenerationRecord),
            selection: setup.selection.as_ref().map(RectRecord::of),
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
        store().save(&names.cells(chapter.id.index(), part), |file| stored::write(&cells.get()?, &rule, file))?;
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
        selections: chapter
            .notes
            .selections
            .as_ref()
            .map(|Selections { before, after }| [before, after].map(|rect| rect.as_ref().map(RectRecord::of))),
        is_described: chapter.notes.is_described,
    };
    write(&names.chapter(chapter.id.index()), &record)
}
