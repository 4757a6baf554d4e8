//! One universe, with its own history, camera, selection and speed.

use std::sync::Arc;

use life_core::{Analysis, Document, Generation, Pattern, Point, Tally};
use life_explorer::autosave::{Setup, Work};
use life_explorer::{Command, Player, Position, Settings, Snapshot, Speed, TabId, Wake};
use life_host::words::clipped;

use super::camera::Camera;
use super::editor::Editor;
use super::viewer::Viewer;

pub struct Tab {
    pub id: TabId,
    pub player: Player,
    /// What is on show. It is not replaced during a stroke.
    pub snapshot: Arc<Snapshot>,
    pub camera: Camera,
    pub second_view: Option<SecondView>,
    pub viewer: Viewer,
    pub editor: Editor,
    pub speed: Speed,
    /// Playing shows only multiples of this many generations.
    pub step: Generation,
    /// Whether the window already shows the result of a stroke or a pause that the player has not yet handled. Until it
    /// has, `snapshot` is not replaced.
    pub is_ahead: bool,
    /// The name of the tab's layer while `snapshot` comes from a running script, and otherwise `None`.
    pub script_title: Option<String>,
    pub highlight: Option<Highlight>,
    pub sought: Option<Sought>,
    /// Once this position is on show, the camera frames its cells.
    pub fits_at: Option<Position>,
}

/// The inactive one of two views side by side. The view that the pointer was in last uses `Tab::camera`.
pub struct SecondView {
    pub camera: Camera,
    pub is_left: bool,
}

/// An object to go to, once the census is known.
#[derive(Clone)]
pub struct Sought {
    pub apgcode: String,
    pub selects: bool,
}

const LONGEST_TITLE: usize = 80;

/// The name of the universe's file, or else the pattern's own.
pub fn title_of(snapshot: &Snapshot) -> String {
    let file = snapshot.file().map(|file| file.name.as_str());
    clipped(file.or(snapshot.present.name.as_deref()).unwrap_or("Untitled"), LONGEST_TITLE)
}

/// A row of the census whose objects are ringed on the canvas.
pub struct Highlight {
    pub analysis: Arc<Analysis>,
    pub row: usize,
    /// The object that the view was last moved to.
    pub object: usize,
}

impl Highlight {
    pub fn is_of(&self, analysis: &Arc<Analysis>, row: usize) -> bool {
        Arc::ptr_eq(&self.analysis, analysis) && self.row == row
    }
}

impl Tab {
    pub fn new(id: TabId, work: Work, settings: Settings, wake: Wake) -> Self {
        let Work { workspace, setup } = work;
        let speed = setup.speed.unwrap_or(settings.speed);
        let mut player = Player::for_tab(id, workspace, Settings { speed, ..settings }, wake);
        let step = setup.step.unwrap_or(1.into());
        player.send(Command::SetStep(step.clone()));
        Self {
            id,
            snapshot: player.snapshot(),
            player,
            camera: Camera::new(setup.view),
            second_view: None,
            viewer: Viewer::default(),
            editor: Editor::default(),
            speed,
            step,
            is_ahead: false,
            script_title: None,
            highlight: None,
            sought: None,
            fits_at: None,
        }
    }

    /// What the autosave keeps beside the workspace.
    pub fn setup(&self) -> Setup {
        Setup { view: self.camera.view(), speed: Some(self.speed), step: Some(self.step.clone()) }
    }

    /// The cells on show, with the stroke that is under way.
    pub fn cells(&self) -> &Pattern {
        self.editor.preview.as_ref().unwrap_or_else(|| self.snapshot.cells())
    }

    pub fn document(&self) -> Document {
        let mut document = self.snapshot.document();
        document.pattern = self.cells().clone();
        document
    }

    /// The chapter's name and author with `comments` in place of its own, as a document for `Call::Describe`.
    pub fn with_comments(&self, comments: String) -> Box<Document> {
        let mut about = self.snapshot.chapter().about.clone();
        about.comments = comments;
        Box::new(about)
    }

    pub fn title(&self) -> String {
        self.script_title.as_ref().map_or_else(|| title_of(&self.snapshot), |title| clipped(title, LONGEST_TITLE))
    }

    /// The snapshot for the autosave. It is always of the tab's own workspace, never of a running script's copy.
    pub fn own_snapshot(&self) -> Arc<Snapshot> {
        if self.script_title.is_some() { self.player.snapshot() } else { self.snapshot.clone() }
    }

    /// The generations that the Tab key advances by: the chosen step, or else one beat at the present speed.
    pub fn stride(&self) -> Generation {
        if self.step > 1.into() { self.step.clone() } else { self.speed.beat(&self.step, &Generation::ZERO).0 }
    }

    /// The cell under the pointer, or the middle of the view if the pointer is off the canvas.
    pub fn cursor(&self) -> Point {
        self.editor.pointer.clone().unwrap_or_else(|| self.camera.middle_cell())
    }

    /// The highlighted row of the census. `None` unless the census describes the generation on show.
    pub fn highlighted_tally(&self) -> Option<&Tally> {
        let Highlight { analysis, row, .. } = self.highlight.as_ref()?;
        let is_settled = analysis.settles_at.as_ref()? <= self.snapshot.generation();
        if is_settled && Arc::ptr_eq(analysis, self.snapshot.analysis()?) { analysis.census.get(*row) } else { None }
    }
}
