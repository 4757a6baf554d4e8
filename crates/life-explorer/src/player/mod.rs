//! A workspace that runs beside the window.
//!
//! The window holds a [`Player`] and sends it [`Command`]s. A job of its own, the worker, owns the workspace. The worker
//! makes the calls in order, plays, and publishes a [`Snapshot`] after every turn.

mod commands;
mod handle;
mod lookahead;
mod playback;
mod settings;
mod snapshot;
mod speed;
mod worker;

pub use self::commands::Command;
pub(crate) use self::handle::Connection;
pub use self::handle::Player;
pub use self::lookahead::LOOK_AHEAD;
pub use self::settings::Settings;
pub use self::snapshot::Snapshot;
pub use self::speed::Speed;
