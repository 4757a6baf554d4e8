//! What a task brings back.

use std::path::PathBuf;

use life_core::{Format, Loaded, Rect, Rule, Warning};
use life_explorer::TabId;
use life_explorer::link::Link;

use super::preview::Preview;
use super::purpose::{Draft, Purpose};

pub enum Done {
    /// Without a tab, it gets a new one.
    Loaded {
        tab: Option<TabId>,
        path: PathBuf,
        loaded: Box<Loaded>,
    },
    Saved {
        format: Format,
        draft: Box<Draft>,
        path: PathBuf,
        caveats: Vec<Warning>,
    },
    /// `other` is a format that does hold the pattern.
    TooLargeToSave {
        draft: Box<Draft>,
        message: String,
        other: Format,
    },
    LinkRead(Box<Link>),
    RuleInstalled {
        rule: Rule,
        /// One that comes with other files leaves the tab on show alone.
        is_applied: bool,
    },
    /// One that had to be looked up.
    RuleFound(Rule),
    Exported(PathBuf),
    FileChosen(Purpose, PathBuf),
    NoSystemDialog(Purpose),
    /// Text for the clipboard, and what it is in words.
    ToCopy {
        text: String,
        what: String,
    },
    Pasted(Box<Loaded>, Destination),
    ActionFound(TabId, Option<Rect>),
    /// What a selection is, and its apgcode if it is one object.
    Identified(String, Option<String>),
    Previewed(Preview),
    Failed(String),
    Nothing,
}

/// Where text from the clipboard goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Float,
    Open,
}
