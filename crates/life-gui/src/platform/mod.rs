//! What the window needs of the system around it.

mod desktop;

use std::path::PathBuf;

pub use self::desktop::Desktop;

pub trait Platform: Send + Sync {
    fn copy_text(&self, text: String);

    /// The clipboard's text arrives as an event, if there is any.
    fn request_paste(&self);

    fn set_title(&self, title: String);

    fn set_size(&self, size: [f32; 2]);

    fn close(&self);

    /// Shows the system's file dialog, and blocks until it is closed.
    fn choose_file(&self, request: &FileRequest) -> FileChoice;
}

pub struct FileRequest {
    pub title: &'static str,
    pub mode: FileMode,
    pub folder: PathBuf,
    pub name: String,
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
    Cancelled,
    /// This system has no file dialog.
    NoDialog,
}
