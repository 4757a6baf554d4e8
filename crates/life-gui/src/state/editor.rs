//! The tools, and what one tab is in the middle of.

use life_core::{Pattern, Point, Rect};
use life_explorer::editing::{Lifted, Stroke};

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
    /// Dragging the selection, which was taken at one cell and was last under the pointer at another.
    Move {
        from: Point,
        at: Point,
    },
}

#[derive(Default)]
pub struct Editor {
    pub selection: Option<Rect>,
    /// The selected cells, from when they are first moved until they are dropped.
    pub lifted: Option<Lifted>,
    pub gesture: Option<Gesture>,
    /// The pixel at which the gesture last saw the pointer.
    pub dragged_to: [i64; 2],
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
