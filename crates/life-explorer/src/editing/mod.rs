//! Edits, and the gestures that lead to them.

mod edit;
mod floating;
mod lifted;
mod loss;
mod stroke;

pub use self::edit::Edit;
pub use self::floating::{Floating, StampMode, StampMove};
pub use self::lifted::{Lift, Lifted, Move};
pub use self::loss::Loss;
pub use self::stroke::Stroke;
