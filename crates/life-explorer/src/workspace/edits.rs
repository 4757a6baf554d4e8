//! The calls that change cells: edits, lifted selections and stamps.

use std::sync::Arc;

use anyhow::Result;
use life_core::{Document, Marking, Pattern, Point, Rect, Rule};

use super::call::Reply;
use super::state::Workspace;
use crate::editing::{Edit, Lifted, Loss, Move, StampMode};
use crate::history::{Notes, Origin, Selections, Stored};

impl Workspace {
    /// An edit of the cells under the present rule, which leaves the selection where it is.
    pub(super) fn edit_cells(&mut self, edit: Edit) -> Reply {
        let (rule, selection) = (self.contents.rule().clone(), self.contents.selection.clone());
        self.edit_as_user(edit, rule, Selections { before: selection.clone(), after: selection })
    }

    pub(super) fn edit_selection(&mut self, edit: impl FnOnce(&Document, &Rect) -> Result<Edit>) -> Result<Reply> {
        let Some(selection) = &self.contents.selection else { return Ok(Reply::Done) };
        Ok(self.edit_cells(edit(&self.contents.present, selection)?))
    }

    /// Applies an edit by the user. It moves the author's name into the comments, unless the user has confirmed the
    /// name and author. Undo and Redo restore `selections`.
    fn edit_as_user(&mut self, edit: Edit, rule: Rule, selections: Selections) -> Reply {
        self.contents.selection = selections.after.clone();
        let mut about = self.contents.present.clone();
        about.rule = rule;
        let notes = Notes { selections: Some(selections), ..self.contents.chapter().notes.clone() };
        self.edit(edit, about, notes)
    }

    /// Applies an edit as a new chapter, unless nothing changes. `about` is the present document, perhaps with another
    /// rule, name, author or comments.
    fn edit(&mut self, edit: Edit, mut about: Document, notes: Notes) -> Reply {
        let (present, before) = (&self.contents.present, self.contents.position.clone());
        let loss = edit.loss.plus(Loss::outside_grid_of(&edit.added, &about.rule)).in_words();
        let (erased, added) = (edit.erased.in_state(1), edit.added.fitted_to(&about.rule));
        about.pattern = present.pattern.converted(&present.rule, &about.rule).difference(&erased).union(&added);
        let confirms_credit =
            notes.is_described && !self.contents.chapter().notes.is_described && about.author.is_some();
        if about == *present && !confirms_credit {
            return if loss.is_some() { Reply::Edited { before, loss } } else { Reply::Done };
        }
        if notes.selections.is_some() && !notes.is_described {
            turn_credit_into_comment(&mut about);
        }
        self.begin_chapter(
            edit.title,
            || Origin::Edit { erased: Stored::new(erased), added: Stored::new(added) },
            about,
            notes,
        );
        Reply::Edited { before, loss }
    }

    pub(super) fn notes_without_selections(&self) -> Notes {
        Notes { selections: None, ..self.contents.chapter().notes }
    }

    pub(super) fn set_rule(&mut self, rule: Rule) -> Reply {
        let mut about = self.contents.present.clone();
        let edit = Edit::for_rule_change(&rule_change(&about.rule, &rule), &about.pattern, &about.rule, &rule);
        about.rule = rule;
        self.edit(edit, about, self.notes_without_selections())
    }

    pub(super) fn clear_envelope(&mut self) -> Reply {
        let about = self.contents.present.clone();
        let envelope = about.rule.marking().map(|_| about.pattern.only_state(Marking::ENVELOPE)).unwrap_or_default();
        self.edit(Edit::new("Cleared the envelope", envelope, Pattern::empty()), about, self.notes_without_selections())
    }

    /// Renumbers the present generation as 0. If the rule steps even and odd generations differently, an odd generation
    /// becomes 1 instead.
    pub(super) fn start_here(&mut self) -> Reply {
        let mut about = self.contents.present.clone();
        about.generation = u64::from(about.rule.alternates() && about.generation.as_big().bit(0)).into();
        self.edit(Edit::nothing("Started from here"), about, self.notes_without_selections())
    }

    pub(super) fn describe(&mut self, Document { name, author, comments, .. }: Document) -> Reply {
        let mut about = self.contents.present.clone();
        (about.name, about.author, about.comments) = (name, author, comments);
        self.edit(Edit::nothing("Changed the details"), about, Notes { selections: None, is_described: true })
    }

    pub(super) fn move_selection(&mut self, change: Move) -> Result<Reply> {
        let Some(selection) = &self.contents.selection else { return Ok(Reply::Done) };
        let mut lifted = self.contents.lifted.clone().unwrap_or_else(|| Lifted::new(&self.contents.present, selection));
        lifted.apply(change)?;
        self.abandon_route();
        self.contents.selection = Some(lifted.frame.clone());
        self.contents.lifted = Some(lifted);
        self.contents.note_new_cells();
        Ok(Reply::Done)
    }

    pub(super) fn put_down(&mut self) -> Reply {
        let Some(lifted) = self.contents.lifted.take() else { return Reply::Done };
        let selections = Selections { before: Some(lifted.lift.from.clone()), after: Some(lifted.frame.clone()) };
        self.edit_as_user(lifted.edit(), self.contents.rule().clone(), selections)
    }

    /// Places the stamp. If the stamp needs another rule, the change of rule is a part of the same edit.
    pub(super) fn stamp(&mut self, pointer: &Point, mode: StampMode, keeps_floating: bool, selects: bool) -> Reply {
        let Some(mut floating) = self.contents.floating.take() else { return Reply::Done };
        let Document { pattern, rule: rule_before, .. } = &self.contents.present;
        let rule = floating.rule_after(rule_before);
        let rule_change = Edit::for_rule_change("", pattern, rule_before, &rule);
        let under = rule_change.applied_to(&pattern.converted(rule_before, &rule));
        let edit = rule_change.then(floating.stamp(&under, &rule, pointer, mode));
        let before = self.contents.selection.clone();
        let after = if selects { floating.cells_at(pointer).bounds().cloned() } else { before.clone() };
        if keeps_floating {
            Arc::make_mut(&mut floating).follow_the_pointer();
            self.contents.floating = Some(floating);
        }
        self.edit_as_user(edit, rule, Selections { before, after })
    }
}

fn rule_change(from: &Rule, to: &Rule) -> String {
    let is_same_life = from.without_marking() == to.without_marking();
    match (to.name(), to.marking()) {
        (_, None) if is_same_life => "Dropped the marks".into(),
        (_, Some(Marking::History)) if is_same_life && from.marking().is_none() => "Turned the envelope on".into(),
        (Some(name), None) if to.grid().is_none() => format!("Rule {name}"),
        _ => format!("Rule {to}"),
    }
}

fn turn_credit_into_comment(about: &mut Document) {
    if let Some(author) = about.author.take() {
        let source = about.name.as_deref().unwrap_or("a pattern");
        about.comments = format!("Edited from {source} ({author}).\n\n{}", about.comments).trim_end().into();
        about.name = about.name.take().map(|name| format!("{name}, edited"));
    }
}
