//! What each call does.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use life_core::{Cancel, Document, Pattern, Rect};
use life_host::recipe::{LARGEST_SQUARE_IN_A_PAGE, check_area};

use super::call::{Call, Effect, Reply};
use super::contents::Contents;
use super::state::{Workspace, as_first_generation};
use crate::editing::Edit;
use crate::history::{FileLink, History, Notes, Origin, Purpose, Replayer, Stored, Version, title_of};

impl Workspace {
    /// Performs a call to its end. If the call is refused or cancelled, the cells and the selection are as before.
    pub fn apply(&mut self, call: Call, cancel: &Cancel) -> Result<Reply> {
        if self.transaction.is_some() {
            if !matches!(call, Call::SetCell(..) | Call::GetCell(..)) {
                self.set_gathered_cells();
            }
            return match call {
                Call::Advance(count) => {
                    self.put_down();
                    self.advance_in_transaction(&count, cancel)
                }
                _ if call.effect() == Effect::Travels
                    || matches!(call, Call::Reload | Call::ClearHistory | Call::LinkFile(..)) =>
                {
                    bail!("the history cannot be used during a transaction")
                }
                _ => self.begin(call),
            };
        }
        self.finish_route(cancel)?;
        let reply = self.begin(call)?;
        self.finish_route(cancel).inspect_err(|_| self.abandon_route())?;
        self.keep_checkpoint();
        self.limit_history()?;
        Ok(reply)
    }

    fn finish_route(&mut self, cancel: &Cancel) -> Result<()> {
        while !self.work(Duration::MAX, cancel)? {
            ensure!(!cancel.is_cancelled(), "cancelled");
        }
        Ok(())
    }

    /// Performs a call, except for computing generations. A call that moves through the history only plans a route,
    /// which [`work`](Self::work) then computes.
    pub(crate) fn begin(&mut self, call: Call) -> Result<Reply> {
        if self.contents.lifted.is_some() && !call.leaves_cells_lifted() {
            self.put_down();
        }
        Ok(match call {
            Call::Open(document) => {
                let document = as_first_generation(document);
                let cells = document.pattern.clone();
                self.begin_universe(title_of(&document), || Origin::Opened(Stored::new(cells)), document)
            }
            Call::Random(recipe) => {
                if cfg!(target_family = "wasm") {
                    check_area(&recipe.width.into(), &recipe.height.into(), LARGEST_SQUARE_IN_A_PAGE)?;
                }
                self.begin_universe(recipe.name(), || Origin::Random(recipe), recipe.document(self.contents.rule())?)
            }
            Call::New => {
                let empty = Document::new(Pattern::empty(), self.contents.rule().clone());
                self.begin_universe("Empty universe".into(), || Origin::Blank, empty)
            }
            Call::Reload => self.reload()?,
            Call::ClearHistory => self.clear_history(),

            Call::Advance(count) => self.go(Some(self.run_to(&self.intended().generation + &count)), Purpose::Step),
            Call::GoToGeneration(generation) => self.go(Some(self.on_timeline(&generation)?), Purpose::Jump),
            Call::GoTo(goal) => {
                ensure!(self.contents.history.has(&goal), "that position is not in the history");
                self.go_and_end_timeline(Some(goal), Purpose::Jump)
            }
            Call::Back => self.go(self.contents.history.back_from(&self.intended()), Purpose::Step),
            Call::Forward => self.go(Some(self.contents.history.forward_from(&self.intended())), Purpose::Step),
            Call::Redo => self.go(self.contents.history.redo_from(&self.intended()), Purpose::Step),
            Call::Undo | Call::Reset => {
                let here = self.intended();
                // For Reset too, this notes how far the run had got, so that Redo can return there.
                let undone = self.contents.history.undo_from(&here);
                let goal = if matches!(call, Call::Undo) {
                    undone
                } else {
                    Some(self.contents.history.construction(here.chapter))
                };
                self.go_and_end_timeline(goal, Purpose::Step)
            }

            Call::SetCell(x, y, state) => self.set_cell(x, y, state)?,
            Call::GetCell(x, y) => Reply::State(self.get_cell(x, y)),
            Call::Edit(edit) => self.edit_cells(edit),
            Call::SetRule(rule) => self.set_rule(rule),
            Call::Replace { title, document, selection, is_new_universe } => {
                self.replace(title, document, selection, is_new_universe)
            }
            Call::ClearEnvelope => self.clear_envelope(),
            Call::StartHere => self.start_here(),
            Call::Describe(about) => self.describe(about),

            Call::Select(selection) => self.select(selection),
            Call::SelectAll => self.select(self.contents.cells().bounds().cloned()),
            Call::Shrink if self.contents.selection.is_none() => Reply::Done,
            Call::Shrink => match self.selected().pattern.bounds() {
                Some(bounds) => self.select(Some(bounds.clone())),
                None => Reply::SelectionIsEmpty,
            },
            Call::Copy => Reply::Copied(self.selected()),
            Call::CopyWithoutMarks => {
                let mut copy = self.selected().with_marks_apart();
                copy.marks = None;
                Reply::Copied(copy)
            }
            Call::Clear(title) => self.edit_selection(|_, selection| Ok(Edit::clear(&title, selection)))?,
            Call::Crop => self.edit_selection(|present, selection| Ok(Edit::crop(&present.pattern, selection)))?,
            Call::Fill { density, seed } => self.edit_selection(|present, selection| {
                let on_grid = present.rule.grid().and_then(|grid| grid.clip(selection));
                Edit::random_fill(on_grid.as_ref().unwrap_or(selection), density, seed)
            })?,
            Call::AdvanceOutside => {
                self.edit_selection(|present, selection| Ok(Edit::advance_outside(present, selection)?))?
            }
            Call::Move(change) => self.move_selection(change)?,
            Call::PutDown => self.put_down(),

            Call::Float(floating) => {
                self.contents.floating = floating.map(Arc::from);
                Reply::Done
            }
            Call::MoveStamp(change) => {
                self.contents.floating.as_mut().map(|floating| Arc::make_mut(floating).apply(change)).transpose()?;
                Reply::Done
            }
            Call::Stamp { pointer, mode, keeps_floating, selects } => {
                self.stamp(&pointer, mode, keeps_floating, selects)
            }

            Call::PrepareSave => Reply::ToSave(self.contents.document(), self.version()),
            Call::LinkFile(name, version) => self.link_file(name, version.unwrap_or(self.version())),
        })
    }

    fn select(&mut self, selection: Option<Rect>) -> Reply {
        (self.contents.selection, self.selection_before_route) = (selection, None);
        Reply::Done
    }

    /// The selected cells as an unnamed document, or the whole document if nothing is selected.
    fn selected(&self) -> Document {
        let present = &self.contents.present;
        let Some(selection) = &self.contents.selection else { return present.clone() };
        let mut part = Document::new(present.pattern.cropped(selection), present.rule.clone());
        part.generation = present.generation.clone();
        part
    }

    fn begin_universe(&mut self, title: String, origin: impl FnOnce() -> Origin, first: Document) -> Reply {
        if let Some(transaction) = &mut self.transaction {
            transaction.is_new_universe = true;
        }
        self.begin_chapter(title, origin, first, Notes::default());
        self.select(None)
    }

    /// A reload is a chapter of its own, so that it can be undone.
    fn reload(&mut self) -> Result<Reply> {
        let chapter = self.contents.chapter().clone();
        let source = self.contents.history[chapter.universe].chapter.clone();
        if !source.can_be_reloaded() {
            return Ok(Reply::Done);
        }
        if self.contents.history[self.contents.timeline_end].chapter.source() != source.id
            || self.contents.position != chapter.opening()
        {
            let mut first = source.about.clone();
            first.pattern = source.first_cells(&Pattern::empty(), &first.rule)?;
            self.begin_chapter("Reloaded".into(), || Origin::Reloaded(source.clone()), first, Notes::default());
            let Contents { history, position, .. } = &mut self.contents;
            history[position.chapter].analysis = history[source.id].analysis.clone();
        }
        self.contents.framing += 1;
        Ok(self.select(None))
    }

    fn clear_history(&mut self) -> Reply {
        let old = self.contents.clone();
        let (mut history, chapter) = History::of(old.present.clone(), self.notes_without_selections());
        history.clearings = old.history.clearings + 1;
        history[chapter].is_unsaved = old.is_changed();
        history[chapter].file = old.file().map(|file| FileLink { name: file.name.clone(), chapter });
        let position = history[chapter].chapter.opening();
        self.replayer = Replayer::new(self.replayer.settings());
        self.contents = Contents { history, position: position.clone(), timeline_end: chapter, ..old };
        self.place(position, self.contents.present.pattern.clone());
        Reply::Done
    }

    fn version(&self) -> Version {
        Version { clearings: self.contents.history.clearings, chapter: self.contents.position.chapter }
    }

    fn link_file(&mut self, name: String, Version { clearings, chapter }: Version) -> Reply {
        let history = &mut self.contents.history;
        if let Some(entry) = history.entries.get(chapter.index()).filter(|_| clearings == history.clearings) {
            let universe = entry.chapter.universe;
            history[universe].file = Some(FileLink { name, chapter });
            history[universe].is_unsaved = false;
        }
        Reply::Done
    }
}
