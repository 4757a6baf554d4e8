//! The `[[ ]]` commands of the pattern in a tab, and how far they have been obeyed.

use life_core::{Generation, Point, Rule, Scale, Theme, Viewport};
use life_explorer::Snapshot;
use life_host::viewer::{Commands, Progress};

#[derive(Default)]
pub struct Viewer {
    pub commands: Commands,
    /// The comments and the rule that the commands were read for.
    read_for: (String, Rule),
    look: Option<(Theme, Rule)>,
    /// Whether the user has turned the commands off. Labels still show.
    pub is_off: bool,
    pub progress: Progress,
    /// The point of interest that was last visited, until playing starts.
    pub place: Option<usize>,
    /// The cell that the offsets in camera commands count from, and the scale to use if the commands give no zoom.
    pub origin: Option<(Point, Scale)>,
    /// Whether the commands control the camera. They lose control when the user moves the view, and regain it when
    /// playing starts.
    pub has_the_camera: bool,
    /// The generation at which the player has been told to wait.
    pub limit: Option<Generation>,
    /// The speed that the commands last set: steps per second, and generations per step.
    pub pace: Option<(f64, u64)>,
    pub last_frame: Option<Moment>,
}

/// What was on show in one frame.
pub struct Moment {
    /// The time of the frame, in seconds.
    pub time: f64,
    pub generation: u64,
    pub is_playing: bool,
    pub viewport: Viewport,
}

impl Viewer {
    /// Resets the viewer for a new universe, and reads its commands.
    pub fn start_over(&mut self, snapshot: &Snapshot) {
        *self = Self { limit: self.limit.take(), has_the_camera: true, ..Self::default() };
        self.read(snapshot);
    }

    /// Reads the commands again if the comments or the rule have changed.
    pub fn read(&mut self, snapshot: &Snapshot) {
        let (comments, rule) = (&snapshot.present.comments, snapshot.rule());
        if (comments, rule) == (&self.read_for.0, &self.read_for.1) {
            return;
        }
        let before = std::mem::replace(&mut self.commands, Commands::of(comments));
        if before.waypoints != self.commands.waypoints || before.places != self.commands.places {
            (self.progress, self.place, self.origin) = Default::default();
        }
        self.look = self.commands.look(rule);
        self.read_for = (comments.clone(), rule.clone());
    }

    /// The comments that the commands were read from. The labels' byte ranges refer to this text.
    pub fn comments(&self) -> &str {
        &self.read_for.0
    }

    /// The commands to obey. `None` while the user has turned them off.
    pub fn obeyed(&self) -> Option<&Commands> {
        (!self.is_off).then_some(&self.commands)
    }

    /// The theme, and the rule with the commands' colours.
    pub fn look(&self) -> Option<&(Theme, Rule)> {
        self.look.as_ref().filter(|_| !self.is_off)
    }

    pub fn caption(&self) -> &str {
        self.place.map_or_else(|| self.progress.caption(&self.commands), |place| &self.commands.places[place].caption)
    }
}

/// The generation on show, counted from the universe's first generation as the commands do.
pub fn generation_in(snapshot: &Snapshot) -> u64 {
    (snapshot.generation() - snapshot.first_chapter().start()).to_u64().unwrap_or(u64::MAX)
}

/// The reverse of [`generation_in`].
pub fn absolute(snapshot: &Snapshot, generation: u64) -> Generation {
    snapshot.first_chapter().start() + generation
}
