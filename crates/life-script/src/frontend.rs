//! How a script interacts with the user. The trait's default methods are for a run without a window.

use std::io::Write;
use std::path::PathBuf;

use life_core::{Point, Viewport, printable};

use crate::layer::LayerState;

#[derive(Clone)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub kind: QuestionKind,
    /// The answer that is suggested.
    pub default: String,
}

#[derive(Clone)]
pub enum QuestionKind {
    Text,
    /// The answer is the label of a button.
    Buttons(Vec<String>),
    /// This and the next two kinds open a file dialog in the given folder, and the answer is a path.
    FileToOpen(PathBuf),
    FileToSave(PathBuf),
    Folder(PathBuf),
}

pub trait Frontend: Send {
    /// Replaces the last message of the script.
    fn show(&mut self, text: &str, is_error: bool);

    /// Asks the user, and returns the answer. `None` if the user has cancelled.
    fn ask(&mut self, question: Question) -> Option<String>;

    /// Shows the layers, of which the one at `current` is in front.
    fn update(&mut self, _layers: &mut dyn Iterator<Item = LayerState>, _current: usize) {}

    /// The next key press or click, as the text that `getevent` returns. With `listens` false, the script wants no more
    /// events.
    fn event(&mut self, _listens: bool) -> Option<String> {
        None
    }

    /// The cell under the pointer.
    fn pointer(&self) -> Option<Point> {
        None
    }

    /// The layer's viewport in the window, which the user may have panned or zoomed.
    fn viewport(&self, _layer: u64) -> Option<Viewport> {
        None
    }

    fn drawing_state(&self) -> Option<u8> {
        None
    }

    fn clipboard(&mut self) -> String {
        String::new()
    }

    fn set_clipboard(&mut self, _text: &str) {}
}

/// Writes messages to standard error, and answers every question with its default.
#[derive(Default)]
pub struct Console {
    /// Kept so that a message that a waiting script shows again and again is written only once.
    last_message: String,
}

impl Frontend for Console {
    fn show(&mut self, text: &str, is_error: bool) {
        let lines: String = text.trim().lines().map(|line| printable(line) + "\n").collect();
        if !lines.is_empty() && lines != self.last_message {
            write!(std::io::stderr(), "{}{lines}", if is_error { "warning: " } else { "" }).ok();
        }
        self.last_message = lines;
    }

    fn ask(&mut self, question: Question) -> Option<String> {
        if matches!(question.kind, QuestionKind::Buttons(_)) {
            self.show(&question.text, false);
        }
        Some(question.default)
    }
}
