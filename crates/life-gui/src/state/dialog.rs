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
    /// By its number among the labels.
    EditLabel(usize),
    /// At a cell.
    AddLabel(Point),
    /// A zip file, and the paths of the patterns in it.
    ChooseInZip(PathBuf, Vec<String>),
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
    /// For a page, which can only offer a file by a name.
    Download {
        purpose: Purpose,
        name: String,
    },
    /// A paste in another rule.
    SwitchRule(Box<Floating>),
    ClearHistory,
    DeleteSearch,
    CloseTab(TabId),
    Scripts,
    /// Whether to run a script that was opened like a pattern.
    RunScript(PathBuf),
    /// What a script asks.
    Question(Question),
    Settings,
    Help,
}
