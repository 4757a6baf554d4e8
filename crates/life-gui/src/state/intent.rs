//! What a view can ask for.

use std::path::PathBuf;

use life_core::{CatalogEntry, Document, Generation, Picture, Point, Query, Rule, SoupSeries};
use life_explorer::editing::{Floating, StampMode};
use life_explorer::preferences::Preferences;
use life_explorer::{Position, Speed, TabId};
use life_host::files::PictureFormat;
use life_host::recipe::Recipe;
use life_host::sources::Source;

use super::action::Action;
use super::purpose::Purpose;
use super::tab::Sought;

pub type Intents = Vec<Intent>;

#[derive(Clone)]
pub enum Intent {
    Do(Action),
    Canvas(CanvasInput),
    Configure(Box<Preferences>),
    SetSpeed(Speed),

    Open(Source),
    OpenInNewTab(Source),
    Generate(Recipe),
    SetRule(Rule),
    /// Switches to a rule by the name of its file, which may be followed by a grid.
    FindRule(String),
    /// Turns transitions such as `B3a` on or off.
    SetTransitions(Vec<String>, bool),
    SetStep(Generation),
    /// Copies this document's name, author and comments to the tab's universe.
    Describe(Box<Document>),
    /// Opens the dialog for the label with this index.
    EditLabel(usize),
    /// Shows the tour page with this index. The index after the last page ends the tour.
    ShowTourPage(usize),
    LookAt(Point),
    GoTo(Position),
    /// Goes to this generation of the timeline.
    GoToGeneration(Generation),
    /// Goes to a position, and then fits the view to its cells, leaving out escaped spaceships.
    GoToAndFit(Position),
    /// Goes to the next object of a row of the census.
    VisitObject(usize),
    /// Selects the last visited object in this row of the census, or else the row's first object.
    SelectObject(usize),
    /// Cancels whatever the progress strip shows.
    CancelProgress,
    /// Starts a soup search, or resumes the saved search of the same series.
    Search(SoupSeries),
    StopSearch,
    /// Shows the kept search with this index.
    ShowSearch(usize),
    AskToDeleteSearch,
    DeleteSearch,
    /// Starts the search of the Find page.
    Find(Box<Query>),
    StopFinding,
    ShowPeriods(bool),
    /// Opens a soup or an object in a new tab, and identifies it.
    Examine(Box<Document>, Option<Sought>),
    ForgetHistory,

    ShowTab(TabId),
    MoveTab(TabId, usize),
    /// Closes a tab, but asks first if that would lose edits.
    CloseTab(TabId),
    DiscardTab(TabId),

    /// Text from the clipboard.
    Paste(String),
    /// The clipboard was asked, and had no text.
    NothingPasted,
    CopyText(String),
    CopyPattern(Box<Document>),
    /// Opens a web address in the user's browser.
    OpenAddress(String),
    /// Makes cells a stamp that follows the pointer. If their rule differs from the tab's, the user is asked which to
    /// use.
    PickUp(Box<Document>),
    /// This and `FloatInThisRule` answer `Dialog::SwitchRule`: the stamp keeps its own rule, or is converted to the
    /// tab's.
    FloatInItsRule(Box<Floating>),
    FloatInThisRule(Box<Floating>),
    DragFromLibrary(&'static CatalogEntry),
    SetStampMode(StampMode),
    SetDrawingState(u8),
    Drop,
    Deselect,

    /// Runs a script without asking for confirmation.
    RunScript(PathBuf),
    /// The user's answer to a script's question.
    Answer(String),
    /// A key press or a click for the running script, as the text that `getevent` returns.
    ScriptEvent(String),

    ChooseFile(Purpose),
    UseFile(Purpose, PathBuf),

    /// Draws the preview of an export. The last field is the number of frames, if the user has given one.
    Preview(Box<Picture>, PictureFormat, Option<u32>),
    ShowPage(Page),
    CloseDialog,
    Tell(&'static str),
    /// Removes the notice with this text.
    Dismiss(String),
}

/// What happens on the canvas, in physical pixels from its corner.
#[derive(Clone, Copy)]
pub enum CanvasInput {
    /// The canvas's size and the time. It is sent once a frame.
    Layout {
        size: [u32; 2],
        pixels_per_point: f32,
        /// The time of this frame, in seconds.
        time: f64,
    },
    /// The pointer has entered the second of two views, so the views swap roles.
    SwapViews,
    /// The pixel under the pointer, or `None` while the pointer is off the canvas. It is sent once a frame.
    Hover(Option<[i64; 2]>),
    Press {
        pixel: [i64; 2],
        with_shift: bool,
    },
    /// A press that pans, whatever the tool.
    Grab([i64; 2]),
    Drag([i64; 2]),
    Release,
    /// Cancels the gesture: a second finger has touched the screen, so the first was not meant to draw.
    Abandon,
    Scroll([i64; 2]),
    Zoom {
        steps: i32,
        about: Option<[i64; 2]>,
    },
}

/// A page of the panel at the right.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    About,
    History,
    Census,
    Search,
    Find,
    Rule,
}
