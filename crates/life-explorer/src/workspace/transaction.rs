//! Many calls as one chapter and one Undo.

use anyhow::{Result, ensure};
use life_core::{Cancel, Document, Generation, Pattern, Point, Rect, Rule};

use super::call::Reply;
use super::contents::Contents;
use super::state::{Transaction, Workspace};
use crate::editing::Edit;
use crate::history::{Notes, Origin, Selections, Stored};

impl Workspace {
    /// Makes one chapter of all that `work` does. After an error nothing has changed.
    pub fn transaction(&mut self, title: &str, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        ensure!(self.transaction.is_none(), "a transaction is already under way");
        self.begin_transaction();
        let outcome = work(self);
        self.put_down();
        self.set_gathered_cells();
        let Some(Transaction { before, is_new_universe, .. }) = self.transaction.take() else { return outcome };
        let Contents { present, selection, .. } = std::mem::replace(&mut self.contents, before);
        outcome.map(|()| _ = self.replace(title.into(), present, selection, is_new_universe))
    }

    /// Starts a transaction: calls now change only the present cells, and the history cannot be used. Only
    /// [`transaction`](Self::transaction) ends one. A script never ends its own, and copies the result to another
    /// workspace.
    pub fn begin_transaction(&mut self) {
        self.put_down();
        let before = self.contents.clone();
        self.transaction = Some(Transaction { before, is_new_universe: false, cells_to_set: Default::default() });
    }

    /// Makes one chapter of a document that may differ from the present one in every way.
    pub(super) fn replace(
        &mut self,
        title: String,
        document: Document,
        selection: Option<Rect>,
        is_new_universe: bool,
    ) -> Reply {
        let before = self.contents.position.clone();
        let selections = Some(Selections { before: self.contents.selection.clone(), after: selection.clone() });
        let notes = Notes { selections, is_described: self.contents.chapter().notes.is_described && !is_new_universe };
        let (old, new) = (self.contents.present.pattern.clone(), document.pattern.clone());
        let origin = || match old.bounds().map(Pattern::filled).unwrap_or_default() {
            _ if is_new_universe => Origin::Opened(Stored::new(new)),
            everything => Origin::Edit { erased: Stored::new(everything), added: Stored::new(new) },
        };
        let is_changed = document != self.contents.present;
        if is_changed {
            self.begin_chapter(title, origin, document, notes);
        }
        self.contents.selection = selection;
        if is_changed { Reply::Edited { before, loss: None } } else { Reply::Done }
    }

    /// The present rule. Unlike [`contents`](Self::contents), this does not first apply the pending `SetCell` calls.
    pub fn rule(&self) -> &Rule {
        self.contents.rule()
    }

    /// The contents, after applying any pending `SetCell` calls.
    pub fn contents(&mut self) -> &Contents {
        self.set_gathered_cells();
        &self.contents
    }

    pub(super) fn set_cell(&mut self, x: i64, y: i64, state: u8) -> Result<Reply> {
        /// Gathered cells are applied in batches of this size, which keeps the cost for each cell constant.
        const MOST_GATHERED: usize = 8192;

        let rule = self.contents.rule();
        ensure!(u16::from(state) < rule.states(), "{rule} has no state {state}");
        let cell = || Rect::spanning(&Point::new(x, y), &Point::new(x, y));
        ensure!(rule.grid().is_none_or(|grid| grid.clip(&cell()).is_some()), "the cell {x}, {y} is outside the grid");
        let Some(transaction) = &mut self.transaction else { return Ok(self.edit_cells(setting(&[(x, y, state)]))) };
        transaction.cells_to_set.insert((x, y), state);
        if transaction.cells_to_set.len() >= MOST_GATHERED {
            self.set_gathered_cells();
        }
        Ok(Reply::Done)
    }

    pub(super) fn get_cell(&self, x: i64, y: i64) -> u8 {
        let gathered = self.transaction.as_ref().and_then(|transaction| transaction.cells_to_set.get(&(x, y)));
        gathered.copied().unwrap_or_else(|| self.contents.cells().state_at(&Point::new(x, y)))
    }

    pub(super) fn set_gathered_cells(&mut self) {
        if let Some(transaction) = self.transaction.as_mut().filter(|transaction| !transaction.cells_to_set.is_empty())
        {
            let cells: Vec<_> = transaction.cells_to_set.drain().map(|((x, y), state)| (x, y, state)).collect();
            self.edit_cells(setting(&cells));
        }
    }

    /// Advances the present cells. The generations in between do not enter the history.
    pub(super) fn advance_in_transaction(&mut self, count: &Generation, cancel: &Cancel) -> Result<Reply> {
        let present = &mut self.contents.present;
        let goal = &present.generation + count;
        let universe = self.replayer.universe_with(present.pattern.clone(), &present.rule, present.generation.clone());
        ensure!(universe.advance_towards(&goal, std::time::Duration::MAX, cancel)?, "cancelled");
        (present.pattern, present.generation) = (universe.pattern(), goal);
        self.contents.note_new_cells();
        Ok(Reply::Done)
    }
}

fn setting(cells: &[(i64, i64, u8)]) -> Edit {
    let dead = cells.iter().filter(|(.., state)| *state == 0).map(|&(x, y, _)| (x, y));
    let others = cells.iter().filter(|(.., state)| *state != 0).copied();
    Edit::new("Set a cell", Pattern::from_cells(dead), Pattern::from_states(others))
}
