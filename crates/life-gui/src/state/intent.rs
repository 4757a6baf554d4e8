//! What a view can ask for.

use std::path::PathBuf;

use life_core::{CatalogEntry, Document, Generation, Picture, Point, Rule, SoupSeries};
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
    /// By the name of its file, perhaps with a grid.
    FindRule(String),
    /// Turns transitions such as `B3a` on or off.
    SetTransitions(Vec<String>, bool),
    SetStep(Generation),
    /// Takes the document's name, author and comments.
    Describe(Box<Document>),
    /// By its number among the labels.
    EditLabel(usize),
    /// The page after the last ends the tour.
    ShowTourPage(usize),
    LookAt(Point),
    GoTo(Position),
    /// On the timeline.
    GoToGeneration(Generation),
    /// Goes there, and frames the action once that is on show.
    GoToAndFit(Position),
    /// Goes to the next object of a row of the census.
    VisitObject(usize),
    /// Selects the object of a row that was visited last, or else the first.
    SelectObject(usize),
    /// Cancels whatever the progress strip shows.
    CancelProgress,
    /// Starts a soup search, or goes on with a kept one.
    Search(SoupSeries),
    StopSearch,
    /// Shows the kept search with this index.
    ShowSearch(usize),
    AskToDeleteSearch,
    DeleteSearch,
    /// Opens a soup or an object in a new tab, and identifies it.
    Examine(Box<Document>, Option<Sought>),
    ForgetHistory,

    ShowTab(TabId),
    MoveTab(TabId, usize),
    /// Asks first if that would lose edits.
    CloseTab(TabId),
    DiscardTab(TabId),

    /// Text from the clipboard.
    Paste(String),
    /// The clipboard was asked, and had no text.
    NothingPasted,
    CopyText(String),
    CopyPattern(Box<Document>),
    /// In the user's browser.
    OpenAddress(String),
    /// Lets cells follow the pointer. If they have another rule, it asks what to do.
    PickUp(Box<Document>),
    /// The two answers to the question about the rule.
    FloatInItsRule(Box<Floating>),
    FloatInThisRule(Box<Floating>),
    DragFromLibrary(&'static CatalogEntry),
    SetStampMode(StampMode),
    SetDrawingState(u8),
    Drop,
    Deselect,

    /// Without a further question.
    RunScript(PathBuf),
    /// To a script's question.
    Answer(String),
    /// A key or a click, as `getevent` words it.
    ScriptEvent(String),

    ChooseFile(Purpose),
    UseFile(Purpose, PathBuf),

    /// With the number of frames, if the user has given one.
    Preview(Box<Picture>, PictureFormat, Option<u32>),
    ShowPage(Page),
    CloseDialog,
    Tell(&'static str),
    /// The notice with this text.
    Dismiss(String),
}

/// What happens on the canvas, in physical pixels from its corner.
#[derive(Clone, Copy)]
pub enum CanvasInput {
    /// Comes once a frame.
    Layout {
        size: [u32; 2],
        pixels_per_point: f32,
        /// In seconds.
        time: f64,
    },
    /// The pointer has gone into the second view, which becomes the first.
    SwapViews,
    /// Comes once a frame; `None` while the pointer is elsewhere.
    Hover(Option<[i64; 2]>),
    Press {
        pixel: [i64; 2],
        with_shift: bool,
    },
    /// A press that pans, whatever the tool.
    Grab([i64; 2]),
    Drag([i64; 2]),
    Release,
    /// A second finger has come down, so the first was not meant to draw.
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
    Rule,
}
