//! Which dialog is open. What has been typed into it belongs to its view.

use std::path::PathBuf;

use life_core::Point;
use life_explorer::TabId;
use life_explorer::editing::Floating;
use life_script::Question;

use super::purpose::Purpose;

pub enum Dialog {
    GoTo,
    StepSize,
    Describe,
    /// Edits the label with this index.
    EditLabel(usize),
    /// Adds a label at this cell.
    AddLabel(Point),
    /// A zip file, and the paths of the patterns in it.
    ChooseInZip(PathBuf, Vec<String>),
    Lettering,
    Rule,
    Random,
    Export,
    Palette,
    /// For systems that have no file dialog of their own.
    FileChooser {
        purpose: Purpose,
        folder: PathBuf,
        name: String,
    },
    /// Asks for the name of a download, because a browser's page cannot choose a folder.
    Download {
        purpose: Purpose,
        name: String,
    },
    /// Asks which rule to use for pasted cells whose rule differs from the tab's.
    SwitchRule(Box<Floating>),
    ClearHistory,
    DeleteSearch,
    CloseTab(TabId),
    Scripts,
    /// Asks whether to run a script that was opened like a pattern.
    RunScript(PathBuf),
    /// A question from a running script.
    Question(Question),
    Settings,
    Help,
}
