//! Everything that the window knows. It draws nothing, and only `update` changes it.

pub mod action;
mod availability;
pub mod camera;
pub mod dialog;
pub mod done;
pub mod editor;
pub mod finding;
pub mod handles;
mod intent;
pub mod notices;
pub mod preview;
pub mod purpose;
pub mod script;
mod tab;
pub mod tasks;
pub mod tour;
pub mod viewer;
mod workbench;

pub use life_host::sources::Source;

pub use self::action::Action;
pub use self::intent::{CanvasInput, Intent, Intents, Page};
pub use self::notices::Topic;
pub use self::tab::{Highlight, SecondView, Sought, Tab, title_of};
pub use self::workbench::Workbench;
