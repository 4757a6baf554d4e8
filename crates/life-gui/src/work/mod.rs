//! The window's tasks. Each is plain data with one output, and knows nothing of the window's state.

mod finding;
mod looking;
mod reading;
mod writing;

#[cfg(target_family = "wasm")]
use life_explorer::remote::TaskKind;

pub use self::finding::{FindParent, FindPatterns};
pub use self::looking::{FindAction, IdentifyCells, TakeProfile};
pub use self::reading::{FindRule, Found, ReadClipboard, ReadLink, ReadSource};
pub use self::writing::{DrawPicture, MakeLink, MakeText, Preview, SaveCensus, SavePattern, Saved};

/// Every kind of task, so that a browser's worker can find a task by its name.
#[cfg(target_family = "wasm")]
pub fn task_kinds() -> Vec<TaskKind> {
    vec![
        TaskKind::of::<FindAction>(),
        TaskKind::of::<IdentifyCells>(),
        TaskKind::of::<TakeProfile>(),
        TaskKind::of::<FindPatterns>(),
        TaskKind::of::<FindParent>(),
        TaskKind::of::<FindRule>(),
        TaskKind::of::<ReadClipboard>(),
        TaskKind::of::<ReadLink>(),
        TaskKind::of::<ReadSource>(),
        TaskKind::of::<DrawPicture>(),
        TaskKind::of::<MakeLink>(),
        TaskKind::of::<MakeText>(),
        TaskKind::of::<Preview>(),
        TaskKind::of::<SaveCensus>(),
        TaskKind::of::<SavePattern>(),
    ]
}
