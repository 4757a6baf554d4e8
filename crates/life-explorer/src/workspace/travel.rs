//! Moving through the history.

use std::time::Duration;

use anyhow::{Context, Result};
use life_core::{Cancel, Generation};
use life_host::words::shortened;

use super::call::Reply;
use super::state::{Workspace, needs_new_framing};
use crate::editing::Lifted;
use crate::history::{Chapter, Position, Purpose};

impl Workspace {
    /// The present position, or the goal of a step that is under way.
    pub(crate) fn intended(&self) -> Position {
        let step = self.route.as_ref().filter(|route| route.purpose == Purpose::Step);
        step.map_or(&self.contents.position, |route| route.goal()).clone()
    }

    /// The next edit of the timeline, which running will repeat. An edit at the present generation does not count: the
    /// user is looking at the cells without that edit, and runs those.
    pub(crate) fn edit_ahead(&self) -> Option<&Chapter> {
        let here = self.intended();
        self.contents
            .history
            .next_edit(self.contents.timeline_end, &here)
            .filter(|edit| *edit.start() > here.generation)
    }

    /// The position reached by running to a later generation: on the timeline if an edit lies ahead, or else in the
    /// present chapter.
    pub(crate) fn run_to(&self, generation: Generation) -> Position {
        let on_timeline = self.edit_ahead().and_then(|_| self.on_timeline(&generation).ok());
        on_timeline.unwrap_or_else(|| Position { generation, ..self.intended() })
    }

    pub(super) fn on_timeline(&self, generation: &Generation) -> Result<Position> {
        let (history, end) = (&self.contents.history, self.contents.timeline_end);
        history.position_on(end, generation).with_context(|| {
            let start = history.timeline(end).last().map(|first| shortened(first.chapter.start())).unwrap_or_default();
            format!("these cells begin at generation {start}; earlier universes are in the History panel")
        })
    }

    pub(crate) fn start_route(&mut self, goal: Position, purpose: Purpose) {
        self.route = Some(self.replayer.route_to(goal, purpose, &self.contents.history));
    }

    /// Like [`go`](Self::go), and takes the edits after the goal off the timeline.
    pub(super) fn go_and_end_timeline(&mut self, goal: Option<Position>, purpose: Purpose) -> Reply {
        self.contents.timeline_end = goal.as_ref().map_or(self.contents.timeline_end, |goal| goal.chapter);
        self.go(goal, purpose)
    }

    /// Starts the route to a position. If the position is in another chapter, the selection becomes what it was there.
    pub(super) fn go(&mut self, goal: Option<Position>, purpose: Purpose) -> Reply {
        let Some(goal) = goal else {
            if self.route.as_ref().is_some_and(|route| route.purpose != Purpose::Step) {
                self.abandon_route();
            }
            return Reply::Done;
        };
        let from = self.intended().chapter;
        self.start_route(goal.clone(), purpose);
        let contents = &mut self.contents;
        contents.saved_lift = None;
        contents.lead_timeline_through(&goal);
        if from == goal.chapter {
            return Reply::Done;
        }
        self.selection_before_route.get_or_insert(contents.selection.clone());
        let (history, chapter) = (&contents.history, &contents.history[goal.chapter].chapter);
        let passed =
            history.child_at(&goal).or(history.next_edit(contents.timeline_end, &goal)).filter(|_| goal.chapter < from);
        match (&passed.unwrap_or(chapter).notes.selections, passed) {
            (Some(selections), Some(_)) => contents.selection = selections.before.clone(),
            (Some(selections), None) => contents.selection = selections.after.clone(),
            (None, _) if needs_new_framing(&history[from].chapter, chapter) => contents.selection = None,
            (None, _) => {}
        }
        let crossed = passed.unwrap_or(chapter);
        Reply::Crossed { title: crossed.title.clone(), is_before: passed.is_some(), is_edit: crossed.is_edit() }
    }

    /// Computes the next part of the route, for no more than about `slice`. Returns whether the route has ended.
    pub(crate) fn work(&mut self, slice: Duration, cancel: &Cancel) -> Result<bool> {
        let Some(route) = &mut self.route else { return Ok(true) };
        if !self.replayer.travel(route, slice, cancel, &self.contents.history)? {
            return Ok(false);
        }
        let (goal, cells) = (route.goal().clone(), self.replayer.cells());
        (self.route, self.selection_before_route) = (None, None);
        self.show(goal, cells);
        if let Some(lift) = self.contents.saved_lift.take() {
            let mut lifted = Lifted::new(&self.contents.present, &lift.from);
            lift.moves.into_iter().try_for_each(|change| lifted.apply(change))?;
            self.contents.selection = Some(lifted.frame.clone());
            self.contents.lifted = Some(lifted);
        }
        Ok(true)
    }

    /// Shows how far the route has got, if that lies between the present position and the goal.
    pub(crate) fn show_progress(&mut self) {
        if let (Some(route), Some(here)) = (&self.route, self.replayer.position())
            && (here.chapter, here.chapter) == (self.contents.position.chapter, route.goal().chapter)
            && self.contents.position < here
            && here <= *route.goal()
        {
            let cells = self.replayer.cells();
            self.show(here, cells);
        }
    }

    /// Gives the route up. The selection and the timeline are then those of the present position again.
    pub(crate) fn abandon_route(&mut self) {
        if let Some(selection) = self.selection_before_route.take() {
            self.contents.selection = selection;
        }
        self.drop_route();
        self.contents.lead_timeline_through(&self.contents.position.clone());
    }

    /// A copy of this workspace, with a route to the first cells of the present chapter.
    pub(crate) fn copy_at_opening(&self) -> Self {
        let mut copy = Self::holding(self.contents.clone());
        copy.replayer.checkpoints = self.replayer.checkpoints.clone();
        copy.keep_checkpoint();
        copy.drop_route();
        if self.contents.position != self.contents.chapter().opening() {
            copy.start_route(self.contents.chapter().opening(), Purpose::Play);
        }
        copy
    }
}
