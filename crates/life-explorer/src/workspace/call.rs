//! What a workspace can be asked, and what it answers. Both are plain data, so they can be recorded or sent elsewhere.

use life_core::{Document, Generation, Point, Rect, Rule};
use life_host::recipe::Recipe;
use serde::{Deserialize, Serialize};

use crate::editing::{Edit, Floating, Move, StampMode, StampMove};
use crate::history::{Position, Version};

/// A call that needs a selection or a stamp does nothing without one. An edit that changes nothing makes no chapter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    Open(Document),
    Random(Recipe),
    /// An empty universe under the same rule.
    New,
    /// Starts over with the universe as it was opened or generated.
    Reload,
    /// Forgets everything but the present cells.
    ClearHistory,

    /// Advances by this many generations along the timeline.
    Advance(Generation),
    /// Goes to a generation of the timeline.
    GoToGeneration(Generation),
    /// Goes to any position. The timeline then ends in the chapter of that position.
    GoTo(Position),
    Back,
    Forward,
    Undo,
    Redo,
    /// Returns to the last edit that was made before any run.
    Reset,

    /// Sets one cell. The fields are x, y and the state.
    SetCell(i64, i64, u8),
    GetCell(i64, i64),
    Edit(Edit),
    SetRule(Rule),
    /// Takes the result of a script as one edit, or as the first chapter of a new universe.
    Replace {
        title: String,
        document: Document,
        selection: Option<Rect>,
        is_new_universe: bool,
    },
    ClearEnvelope,
    /// Makes the present cells generation 0, and so the place that Reset returns to.
    StartHere,
    /// Copies the name, author and comments from this document.
    Describe(Document),

    Select(Option<Rect>),
    SelectAll,
    /// Shrinks the selection to its cells.
    Shrink,
    /// Answers with the selected cells, or without a selection with all cells.
    Copy,
    CopyWithoutMarks,
    /// Empties the selection. The text is the title of the edit.
    Clear(String),
    Crop,
    /// The density is in percent.
    Fill {
        density: f64,
        seed: u64,
    },
    AdvanceOutside,
    /// Lifts the selected cells, unless they are lifted already, and moves them.
    Move(Move),
    /// Puts the lifted cells down, which makes one edit of all their moves. Most other calls do this first.
    PutDown,

    /// Picks a stamp up, or with `None` puts the stamp away.
    Float(Option<Box<Floating>>),
    MoveStamp(StampMove),
    /// Places the stamp at the cell `pointer`. With `selects`, the stamped cells become the selection.
    Stamp {
        pointer: Point,
        mode: StampMode,
        keeps_floating: bool,
        selects: bool,
    },

    /// Answers with the document to save.
    PrepareSave,
    /// Records the name of the file that a version was read from or saved to. `None` means the present version.
    LinkFile(String, Option<Version>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// The state of a cell.
    State(u8),
    /// An edit has been made at the position `before`. `loss` says in words what the edit has dropped.
    Edited {
        before: Position,
        loss: Option<String>,
    },
    /// A move through the history leads into another chapter. It ends before (`is_before`) or after the edit or load
    /// with this title.
    Crossed {
        title: String,
        is_before: bool,
        is_edit: bool,
    },
    SelectionIsEmpty,
    Copied(Document),
    ToSave(Document, Version),
}

/// What a call does to the present cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Replaces,
    Travels,
    /// The call reads or edits the present cells.
    Uses,
    None,
}

impl Call {
    pub(crate) fn effect(&self) -> Effect {
        use Call::*;
        match self {
            Open(_) | Random(_) | New | Reload | Replace { .. } => Effect::Replaces,
            Advance(_) | GoToGeneration(_) | GoTo(_) | Back | Forward | Undo | Redo | Reset => Effect::Travels,
            SetCell(..) | Edit(_) | SetRule(_) | ClearEnvelope | StartHere | Describe(_) => Effect::Uses,
            Clear(_) | Crop | Fill { .. } | AdvanceOutside | Move(_) | Stamp { .. } => Effect::Uses,
            ClearHistory | GetCell(..) | SelectAll | Shrink | Copy | CopyWithoutMarks | PrepareSave => Effect::Uses,
            Select(_) | PutDown | Float(_) | MoveStamp(_) | LinkFile(..) => Effect::None,
        }
    }

    pub(crate) fn leaves_cells_lifted(&self) -> bool {
        matches!(
            self,
            Self::Move(_)
                | Self::GetCell(..)
                | Self::PutDown
                | Self::Float(None)
                | Self::MoveStamp(_)
                | Self::LinkFile(..)
        )
    }
}
