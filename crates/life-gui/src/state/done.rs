//! What a task brings back.

use std::path::PathBuf;
use std::sync::Arc;

use life_core::{Format, Pattern, Profile, Rect, Rule, Warning};
use life_explorer::{Snapshot, TabId};
use life_host::link::Link;
use life_host::sources::{Opened, Source};

use super::preview::Preview;
use super::purpose::{Draft, Purpose};

pub enum Done {
    /// A pattern has been read. If `tab` is `None`, it opens in a new tab. If `source` is `None`, it is from the
    /// clipboard.
    Loaded {
        tab: Option<TabId>,
        source: Option<Source>,
        opened: Box<Opened>,
    },
    Saved {
        format: Format,
        draft: Box<Draft>,
        path: PathBuf,
        caveats: Vec<Warning>,
    },
    /// The pattern is too large for the chosen format. `other` is a format that can hold it.
    TooLargeToSave {
        draft: Box<Draft>,
        message: String,
        other: Format,
    },
    LinkRead(Box<Link>),
    RuleInstalled {
        rule: Rule,
        /// The tab that switches to the rule. There is none for a rule file that comes with other files.
        tab: Option<TabId>,
    },
    /// A rule that was looked up for a tab.
    RuleFound(TabId, Rule),
    Exported(PathBuf),
    FileChosen(Purpose, PathBuf),
    NoSystemDialog(Purpose),
    /// Text for the clipboard, and a description of it for the "Copied" notice.
    ToCopy {
        text: String,
        what: String,
    },
    Pasted(Box<Opened>),
    ActionFound(TabId, Option<Rect>),
    /// A description of what the selected cells are, and their apgcode if they are one object.
    Identified(String, Option<String>),
    Profiled(Option<Box<Profile>>),
    /// A parent of the cells of this snapshot, or why there is none.
    ParentFound(Arc<Snapshot>, Result<Pattern, String>),
    Previewed(Preview),
    Failed(String),
    Nothing,
}

/// Where text from the clipboard goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Float,
    Open,
    /// The text is run as a script.
    Run,
    /// A running script has asked for the text.
    Script,
}
