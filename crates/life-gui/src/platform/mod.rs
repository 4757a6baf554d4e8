//! What the window needs of the system around it.

#[cfg(not(target_family = "wasm"))]
pub mod desktop;

use std::path::PathBuf;

pub trait Platform: Send + Sync {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    /// The files, links and other events that have arrived from the system since the last call.
    fn arrivals(&self) -> Vec<Arrival> {
        Vec::new()
    }

    /// Gives screen readers a description of what is on show, on platforms where they cannot read the widgets.
    fn announce(&self, _status: &dyn Fn() -> String) {}

    /// Puts text on the clipboard. A browser's page does so asynchronously, and sends [`Arrival::Copied`] if the
    /// browser has allowed it.
    fn copy_text(&self, text: String);

    /// Asks for the clipboard's text, which arrives later as an event if there is any.
    fn request_paste(&self);

    /// Shows a web page in the user's browser.
    fn open_address(&self, address: &str) -> std::io::Result<()>;

    /// Runs one of the commands in the web page's `storage.js`. It does nothing on a desktop.
    fn manage_storage(&self, _command: &str) {}

    fn set_title(&self, title: String);

    fn set_size(&self, size: [f32; 2]);

    fn close(&self);

    /// Shows the system's file dialog, and blocks until it is closed if the system lets it.
    fn choose_file(&self, request: &FileRequest) -> FileChoice;
}

/// What the platform can do. The default describes a desktop.
#[derive(Clone)]
pub struct Abilities {
    pub takes_drops: bool,
    /// The address of the web page, if the window runs in a browser. A page has no folders, and saves by downloading.
    pub page: Option<String>,
}

impl Abilities {
    /// What is saved in this folder of a page's store becomes a download.
    pub const DOWNLOADS: &str = "downloads";

    pub fn is_page(&self) -> bool {
        self.page.is_some()
    }
}

impl Default for Abilities {
    fn default() -> Self {
        Self { takes_drops: true, page: None }
    }
}

pub enum Arrival {
    /// A file to open, which has already been put into the `Store` at `path`.
    File { path: PathBuf, wants_new_tab: bool },
    /// The fragment of a link to open.
    Link(String),
    /// Text from the clipboard, or `None` if the clipboard could not be read.
    Text(Option<String>),
    /// The text that was last copied is on the clipboard.
    Copied,
    /// Why a file could not be read.
    Error(String),
    /// Why the work is not being saved, or `None` once saving works again.
    AutosaveFailure(Option<String>),
}

pub struct FileRequest {
    pub title: String,
    pub mode: FileMode,
    pub folder: PathBuf,
    pub name: String,
    pub wants_new_tab: bool,
    /// Kinds of file with their extensions. The first is chosen at the start.
    pub filters: Vec<(String, Vec<&'static str>)>,
}

#[derive(Clone, Copy)]
pub enum FileMode {
    Open,
    Save,
    Folder,
}

pub enum FileChoice {
    Chosen(PathBuf),
    /// The user has cancelled, or the chosen file will come later as an [`Arrival`].
    Cancelled,
    /// This system has no file dialog.
    NoDialog,
}
