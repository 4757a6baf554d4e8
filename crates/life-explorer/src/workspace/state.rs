//! What a workspace holds, and the two ways in which its cells change: by showing a position, and by a new chapter.

use anyhow::Result;
use life_core::{Document, EngineSettings, Pattern, Rect};
use rustc_hash::FxHashMap;

use super::contents::{Contents, document_at};
use crate::history::{Chapter, History, Notes, Origin, Position, Replayer, Route, Sample, Thumbnail};

pub struct Workspace {
    pub(crate) contents: Contents,
    pub(crate) replayer: Replayer,
    /// The route to a position that has been asked for and is not yet computed.
    pub(crate) route: Option<Route>,
    /// The selection to restore if the route is abandoned. It is set when a route into another chapter begins, because
    /// that changes the selection at once.
    pub(super) selection_before_route: Option<Option<Rect>>,
    /// The budget in bytes for checkpoints and for the patterns that chapters keep.
    history_bytes: usize,
    pub(super) transaction: Option<Transaction>,
}

pub(super) struct Transaction {
    pub before: Contents,
    /// Whether another universe has been opened, generated or begun.
    pub is_new_universe: bool,
    /// Single cells are gathered here, because changing a pattern takes far longer than noting a cell.
    pub cells_to_set: FxHashMap<(i64, i64), u8>,
}

impl Workspace {
    pub const DEFAULT_HISTORY_BYTES: usize = 256 << 20;

    /// A workspace whose history is one chapter.
    pub fn new(document: Document) -> Self {
        let document = as_first_generation(document);
        let cells = document.pattern.clone();
        let (history, chapter) = History::of(document, Notes::default());
        let position = history[chapter].chapter.opening();
        let mut workspace = Self::holding(Contents::at(history, position.clone(), cells.clone()));
        workspace.show(position, cells);
        workspace
    }

    /// A workspace that goes on from the contents of another, without its checkpoints.
    pub fn holding(contents: Contents) -> Self {
        let mut replayer = Replayer::new(EngineSettings::default());
        replayer.checkpoints.insert(contents.position.clone(), contents.present.pattern.clone());
        Self {
            contents,
            replayer,
            route: None,
            selection_before_route: None,
            history_bytes: Self::DEFAULT_HISTORY_BYTES,
            transaction: None,
        }
    }

    pub fn set_limits(&mut self, engine: EngineSettings, history_bytes: usize) {
        self.replayer.set_settings(engine);
        self.history_bytes = history_bytes;
    }

    /// Makes a position the present one. `cells` are the cells at that position.
    pub(super) fn show(&mut self, position: Position, cells: Pattern) {
        let contents = &mut self.contents;
        let chapter = contents.history[position.chapter].chapter.clone();
        contents.framing += u64::from(needs_new_framing(contents.chapter(), &chapter));
        contents.note_new_cells();
        contents.lead_timeline_through(&position);
        if position == chapter.opening() {
            contents.history[chapter.universe].thumbnail = Thumbnail::of(&cells, &chapter.about.rule);
        }
        contents.history.visit(&position);
        let population = cells.population_under(&chapter.about.rule);
        contents.history[position.chapter].graph.insert(Sample { generation: position.generation.clone(), population });
        contents.present = document_at(&contents.history, &position, cells);
        contents.position = position;
    }

    /// Like [`show`](Self::show), for cells that the replayer does not have. A route under way is dropped.
    pub(crate) fn place(&mut self, position: Position, cells: Pattern) {
        self.drop_route();
        self.replayer.checkpoints.insert(position.clone(), cells.clone());
        self.replayer.place(&position, cells.clone(), &self.contents.history);
        self.show(position, cells);
    }

    pub(crate) fn drop_route(&mut self) {
        (self.route, self.selection_before_route, self.contents.saved_lift) = (None, None, None);
    }

    /// Keeps the present cells as a checkpoint, so that returning to them is quick.
    pub(crate) fn keep_checkpoint(&mut self) {
        self.replayer.checkpoints.insert(self.contents.position.clone(), self.contents.present.pattern.clone());
    }

    /// Starts a chapter at the present position, with `first` as its first generation. In a transaction only the
    /// present cells change, and `origin` is not asked for.
    pub(super) fn begin_chapter(
        &mut self,
        title: String,
        origin: impl FnOnce() -> Origin,
        first: Document,
        notes: Notes,
    ) {
        if self.transaction.is_some() {
            self.contents.present = first;
            self.contents.note_new_cells();
            return;
        }
        self.keep_checkpoint();
        let (cells, parent) = (first.pattern.clone(), self.contents.chapter().clone());
        let chapter = self.contents.history.add(title, origin(), first, notes, Some(self.contents.position.clone()));
        if needs_new_framing(&parent, &chapter) {
            self.contents.selection = None;
        }
        self.place(chapter.opening(), cells);
    }

    /// Stays within the history's budget. Checkpoints get what the stored patterns leave, and at least half. Stored
    /// patterns beyond half move to disk.
    pub(crate) fn limit_history(&mut self) -> Result<()> {
        if self.route.as_ref().is_some_and(|route| !self.replayer.is_on_last_leg(route)) {
            return Ok(());
        }
        let (half, history) = (self.history_bytes / 2, &mut self.contents.history);
        let centre = self.route.as_ref().map_or(&self.contents.position, Route::goal);
        self.replayer.checkpoints.thin_out(self.history_bytes - history.stored_bytes.min(half), centre);
        history.move_to_disk(half)
    }
}

pub(super) fn as_first_generation(document: Document) -> Document {
    let mut document = document.with_marks_as_states();
    document.pattern = document.pattern.fitted_to(&document.rule);
    document
}

/// Whether the camera should fit the view again on going between two chapters: they differ in their universe or their
/// grid. A new grid counts because the cells may have been moved to its centre.
pub(super) fn needs_new_framing(from: &Chapter, to: &Chapter) -> bool {
    from.universe != to.universe || from.about.rule.grid() != to.about.rule.grid()
}
