//! Every generation that a tab has shown. Only edits, random recipes and opened patterns are kept, and any position is
//! computed again from them.

mod chapter;
mod checkpoints;
mod graph;
mod route;
mod stored;
mod thumbnail;
mod tree;

pub use self::chapter::{Chapter, ChapterId, Position};
pub(crate) use self::chapter::{Notes, Origin, Selections};
pub use self::graph::{Graph, Sample};
pub(crate) use self::route::{Purpose, Replayer, Route};
pub(crate) use self::stored::{Stored, write_cells};
pub use self::thumbnail::Thumbnail;
pub(crate) use self::tree::title_of;
pub use self::tree::{Entry, FileLink, History, Version};
