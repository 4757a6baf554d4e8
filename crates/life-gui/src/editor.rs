//! The tools: what a press, a drag and a release on the canvas do to the cells.

use anyhow::Result;
use life_core::{Document, Pattern, Point, Rect, Transform};
use life_explorer::editing::{Floating, StampMode, Stroke};
use life_explorer::{Command, Edit};

use super::app::App;
use super::dialogs::Dialog;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pan,
    Draw,
    Line,
    Select,
}

/// What the pressed pointer is doing.
pub enum Gesture {
    Pan,
    Stroke(Stroke),
    Select {
        from: Point,
    },
    /// Dragging the selection, as it was, from a cell.
    Move {
        from: Point,
        selection: Rect,
        cells: Pattern,
    },
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Option<Rect>,
    pub floating: Option<Floating>,
    pub stamp_mode: StampMode,
    pub gesture: Option<Gesture>,
    /// The cells with an edit that the explorer has not yet shown.
    pub preview: Option<Pattern>,
    /// The cell that the pointer is on.
    pub pointer: Option<Point>,
}

impl Editor {
    /// Whether a gesture that changes cells is under way.
    pub fn is_editing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke(..) | Gesture::Move { .. }))
    }
}

impl App {
    pub fn apply(&mut self, edit: Edit) {
        self.show_preview(&edit, &self.cells().clone());
        self.send(Command::Edit(self.snapshot.clone(), edit));
    }

    fn show_preview(&mut self, edit: &Edit, before: &Pattern) {
        self.editor.preview = Some(edit.applied_to(before).fitted_to(self.snapshot.rule()));
    }

    /// `edit` also says where the selection is afterwards.
    pub fn edit_selection(&mut self, edit: impl FnOnce(&Pattern, &Rect) -> Result<(Edit, Rect)>) {
        match self.editor.selection.as_ref().map(|selection| edit(self.cells(), selection)) {
            Some(Ok((edit, selection))) => {
                self.editor.selection = Some(selection);
                self.apply(edit);
            }
            Some(Err(error)) => self.notices.error(format!("{error:#}")),
            None => {}
        }
    }

    /// Turns or flips what floats, or else the selection.
    pub fn transform(&mut self, transform: Transform) {
        match &mut self.editor.floating {
            Some(floating) => floating.transform(transform),
            None => self.edit_selection(|cells, selection| Ok(Edit::transform(cells, selection, transform))),
        }
    }

    pub fn shares_rule_with(&self, document: &Document) -> bool {
        document.rule.without_grid() == self.snapshot.rule().without_grid()
    }

    /// Lets a document follow the pointer, after asking what to do if it has another rule.
    pub fn offer_to_float(&mut self, document: Document) {
        if self.shares_rule_with(&document) {
            self.float(document);
        } else {
            self.dialog = Some(Dialog::SwitchRule(Box::new(document)));
        }
    }

    pub fn float(&mut self, document: Document) {
        self.editor.floating = Floating::new(document);
        if self.editor.floating.is_none() {
            self.notices.info("There are no cells to paste");
        }
    }

    pub fn advance_floating(&mut self) {
        if let Some(Err(error)) = self.editor.floating.as_mut().map(Floating::advance) {
            self.notices.error(error.to_string());
        }
    }

    /// The cell under the pointer, or without one the middle of the view.
    pub fn cursor(&self) -> Point {
        self.editor.pointer.clone().unwrap_or_else(|| self.camera.middle_cell())
    }

    pub fn stamp(&mut self, at: &Point, keep_floating: bool) {
        if let Some(edit) =
            self.editor.floating.as_ref().map(|floating| floating.stamp(self.cells(), at, self.editor.stamp_mode))
        {
            self.apply(edit);
        }
        self.editor.floating.take_if(|_| !keep_floating);
    }

    /// A Shift+click, by keyboard.
    pub fn toggle_or_stamp(&mut self) {
        let cursor = self.cursor();
        if self.editor.floating.is_some() {
            self.stamp(&cursor, false);
        } else {
            self.begin_gesture(&cursor, true);
            self.end_gesture();
        }
    }

    pub fn begin_gesture(&mut self, at: &Point, with_shift: bool) {
        let selection = self.editor.selection.clone().filter(|selection| selection.contains(at));
        self.editor.gesture = match (self.editor.tool, selection) {
            _ if self.editor.floating.is_some() => return self.stamp(at, with_shift),
            _ if with_shift => self.begin_stroke(at, false),
            (Tool::Pan, _) => Some(Gesture::Pan),
            (Tool::Draw, _) => self.begin_stroke(at, false),
            (Tool::Line, _) => self.begin_stroke(at, true),
            (Tool::Select, Some(selection)) => {
                Some(Gesture::Move { from: at.clone(), selection, cells: self.cells().clone() })
            }
            (Tool::Select, None) => {
                self.editor.selection = None;
                Some(Gesture::Select { from: at.clone() })
            }
        };
        if self.editor.is_editing() {
            self.send(Command::Hold(true));
            self.continue_gesture(at);
        }
    }

    fn begin_stroke(&mut self, at: &Point, is_straight: bool) -> Option<Gesture> {
        let stroke = Stroke::begin(self.cells(), at, is_straight);
        let obstacle = if self.camera.viewport.scale().shrink_exponent() > 0 {
            "Zoom in to edit single cells"
        } else if self.snapshot.rule().grid().is_some_and(|grid| grid.clip(&Rect::spanning(at, at)).is_none()) {
            "That cell is outside the grid"
        } else if let Some(stroke) = stroke {
            return Some(Gesture::Stroke(stroke));
        } else {
            "Single cells can be edited within 2^62 of the centre"
        };
        self.notices.info(obstacle);
        None
    }

    pub fn continue_gesture(&mut self, at: &Point) {
        let (edit, before) = match &mut self.editor.gesture {
            None | Some(Gesture::Pan) => return,
            Some(Gesture::Select { from }) => {
                if from != at || self.editor.selection.is_some() {
                    self.editor.selection = Some(Rect::spanning(from, at));
                }
                return;
            }
            Some(Gesture::Stroke(stroke)) => {
                stroke.extend(at);
                (stroke.edit(), stroke.before.clone())
            }
            Some(Gesture::Move { from, selection, cells }) => {
                let (edit, moved) = Edit::shift(cells, selection, &(at - from));
                self.editor.selection = Some(moved);
                (edit, cells.clone())
            }
        };
        self.show_preview(&edit, &before);
    }

    pub fn end_gesture(&mut self) {
        let edit = match self.editor.gesture.take() {
            Some(Gesture::Stroke(stroke)) => Some(stroke.edit()),
            Some(Gesture::Move { selection, cells, .. }) => {
                let moved = self.editor.selection.as_ref().filter(|moved| **moved != selection);
                moved.map(|moved| Edit::shift(&cells, &selection, &(moved.top_left() - selection.top_left())).0)
            }
            _ => return,
        };
        edit.into_iter().for_each(|edit| self.send(Command::Edit(self.snapshot.clone(), edit)));
        self.send(Command::Hold(false));
    }

    pub fn abandon_gesture(&mut self) {
        if let Some(Gesture::Move { selection, .. }) = self.editor.gesture.take() {
            self.editor.selection = Some(selection);
        }
        self.editor.preview = None;
        self.send(Command::Hold(false));
    }
}
