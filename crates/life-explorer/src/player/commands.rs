//! What each command does.

use anyhow::Result;
use life_core::{Generation, Pattern};

use super::lookahead::{LOOK_AHEAD, Lookahead};
use super::playback::Playback;
use super::settings::Settings;
use super::snapshot::Snapshot;
use super::worker::Worker;
use crate::history::{Position, Purpose, Version};
use crate::workspace::{Call, Contents, Effect, Reply};

#[derive(serde::Serialize, serde::Deserialize)]
pub enum Command {
    Call(Box<Call>, Seen),
    PlayOrPause,
    /// Does nothing if the universe is playing.
    Play,
    /// Stops playing, and also cancels a jump that is under way.
    Pause,
    /// Pauses at the cells of a snapshot, however far playing has got since.
    PauseAt(Seen),
    /// `true` suspends a playing universe, as during a stroke, and `false` resumes it.
    Hold(bool),
    /// Playing shows only multiples of this many generations.
    SetStep(Generation),
    /// Playing waits at this generation until the limit is changed. While a limit is set, playing does not stop when
    /// the universe settles.
    SetLimit(Option<Generation>),
    Identify,
    CancelIdentify,
    Configure(Settings),
}

/// What the user was looking at when giving a command.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Seen {
    is_progress_bar: bool,
    /// If the universe was playing, the cells that the user saw. The command applies to these cells, however far
    /// playing has got since.
    playing: Option<(Version, Position, Pattern)>,
}

impl Seen {
    pub(super) fn of(snapshot: &Snapshot, needs_cells: bool) -> Self {
        let cells = || (version_of(snapshot), snapshot.position.clone(), snapshot.present.pattern.clone());
        Self { is_progress_bar: snapshot.jump.is_some(), playing: (snapshot.is_playing && needs_cells).then(cells) }
    }
}

fn version_of(contents: &Contents) -> Version {
    Version { clearings: contents.history.clearings, chapter: contents.position.chapter }
}

impl Command {
    /// A call, with the snapshot that the user was looking at.
    pub fn call(call: Call, seen: &Snapshot) -> Self {
        let seen = Seen::of(seen, call.effect() == Effect::Uses);
        Self::Call(Box::new(call), seen)
    }

    pub(super) fn puts_cells_down(&self) -> bool {
        match self {
            Self::Call(call, _) => !call.leaves_cells_lifted(),
            Self::PlayOrPause | Self::Play | Self::Identify => true,
            _ => false,
        }
    }
}

impl Worker {
    /// A command that needs the cells waits for the step before it, so that Undo and then an edit happen in that order.
    /// It does not wait if the user gave it while looking at a progress bar: then the cells on show are meant.
    pub(super) fn must_wait(&self, command: &Command) -> bool {
        let needs_cells = match command {
            Command::Call(call, seen) => call.effect() == Effect::Uses && !seen.is_progress_bar,
            Command::Identify => self.purpose() == Some(Purpose::Step),
            _ => false,
        };
        let needs_lift = command.puts_cells_down() && self.workspace.contents.saved_lift.is_some();
        (needs_cells || needs_lift) && self.purpose().is_some_and(|purpose| purpose != Purpose::Play)
    }

    pub(super) fn handle(&mut self, command: Command) -> Result<Reply> {
        match command {
            Command::Call(call, seen) => return self.call(*call, seen),
            Command::PlayOrPause | Command::Play if self.playback.is_none() => {
                self.playback = Some(Playback::new(&self.workspace))
            }
            Command::Play => {}
            Command::PlayOrPause | Command::Pause => self.halt(),
            Command::PauseAt(seen) => {
                self.playback = None;
                self.workspace.abandon_route();
                self.return_to(seen);
            }
            Command::Hold(is_held) => self.is_held = is_held,
            Command::SetStep(step) => {
                self.step = step.max(1.into());
                self.change_pace();
            }
            Command::SetLimit(limit) => self.limit = limit,
            Command::Identify => {
                self.look_ahead();
                let contents = &self.workspace.contents;
                if let Some(lookahead) = self.lookahead.as_mut().filter(|_| contents.settlement().is_none()) {
                    lookahead.identify(&(contents.generation() - contents.chapter().start()) + LOOK_AHEAD);
                }
            }
            Command::CancelIdentify => self.lookahead.iter_mut().for_each(Lookahead::stop_identifying),
            Command::Configure(settings) => self.configure(settings),
        }
        Ok(Reply::Done)
    }

    fn call(&mut self, call: Call, seen: Seen) -> Result<Reply> {
        let effect = call.effect();
        match effect {
            Effect::Replaces => self.halt(),
            Effect::Travels => self.playback = None,
            Effect::Uses if self.playback.is_some() => self.return_to(seen),
            Effect::Uses | Effect::None => {}
        }
        if matches!(call, Call::ClearHistory) {
            (self.playback, self.lookahead) = (None, None);
        }
        let reply = self.workspace.begin(call);
        if effect == Effect::Travels {
            self.note_new_route();
        } else if self.workspace.contents.lifted.is_some() {
            self.playback = None;
        } else if self.playback.is_some() && matches!(reply, Ok(Reply::Edited { .. })) {
            // After an edit, playing continues in the new chapter.
            self.playback = Some(Playback::new(&self.workspace));
        }
        reply
    }

    /// Shows the cells of a snapshot again, if they are of the present chapter.
    fn return_to(&mut self, seen: Seen) {
        let contents = &self.workspace.contents;
        if let Some((version, position, cells)) = seen.playing
            && version == version_of(contents)
            && position != contents.position
            && contents.lifted.is_none()
        {
            self.workspace.place(position, cells);
        }
    }

    fn configure(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.settings, settings);
        if settings.speed != before.speed || settings.is_hidden {
            self.change_pace();
        }
        self.workspace.set_limits(settings.for_player(), settings.for_history());
        if settings.is_hidden && !before.is_hidden {
            self.playback = None;
            self.workspace.replayer.drop_engines();
        }
        if settings.is_hidden || settings.for_lookahead() != before.for_lookahead() {
            self.lookahead = None;
        }
    }
}
