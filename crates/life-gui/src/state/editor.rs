//! The editing tools, and the state of the pointer and its gesture in one tab.

use life_core::{Pattern, Point, Rect};
use life_explorer::editing::Stroke;

use super::handles::Sides;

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
    /// Spanning a selection from one cell to the cell that was last under the pointer.
    Select {
        from: Point,
        at: Point,
    },
    /// Dragging a handle of the selection. The drag began at the cell `from`.
    Resize {
        before: Rect,
        sides: Sides,
        from: Point,
    },
    /// Dragging the selection. The drag began at the cell `from`, and the pointer was last on the cell `at`.
    Move {
        from: Point,
        at: Point,
    },
}

#[derive(Default)]
pub struct Editor {
    pub gesture: Option<Gesture>,
    /// The pixel at which the gesture last saw the pointer.
    pub dragged_to: [i64; 2],
    /// The cells with a stroke that is not yet in a snapshot.
    pub preview: Option<Pattern>,
    /// The cell that the pointer is on.
    pub pointer: Option<Point>,
    /// The handle of the selection that the pointer is on.
    pub handle: Option<Sides>,
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke(..)))
    }

    /// Whether a gesture that changes cells is under way.
    pub fn is_editing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke(..) | Gesture::Move { .. }))
    }
}
