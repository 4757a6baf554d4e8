//! The window's state, and one frame of it.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{self, Context, Ui};
use life_core::{CatalogEntry, Document, Format, Pattern, Theme};
use life_explorer::autosave::{Autosave, Restored, State, View};
use life_explorer::preferences::{Appearance, Colours, Preferences};
use life_explorer::{Command, Explorer, History, Snapshot, Wake};

use super::camera::Camera;
use super::canvas::{self, Canvas};
use super::dialogs::{self, Dialog};
use super::editor::Editor;
use super::notices::Notices;
use super::panels::{self, Inspector, Library};
use super::tasks::{Slot, Tasks};
use super::{clipboard, disk, keys, style};

const FIRST_PATTERN: &str = "gosper-glider-gun";

/// How the window starts.
#[derive(Default)]
pub struct Launch {
    pub pattern: Option<PathBuf>,
    pub format: Option<Format>,
    /// Where settings and history are kept; `None` for nowhere.
    pub data_folder: Option<PathBuf>,
    pub has_system_dialogs: bool,
}

pub struct App {
    pub context: Context,
    pub explorer: Explorer,
    /// What is on show. It stays as it is during a gesture that edits it.
    pub snapshot: Arc<Snapshot>,
    pub preferences: Preferences,
    pub camera: Camera,
    pub editor: Editor,
    pub canvas: Canvas,
    pub library: Library,
    pub inspector: Inspector,
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    pub tasks: Tasks,
    pub clipboard: clipboard::Destination,
    pub has_system_dialogs: bool,
    /// The framing number of the universe that was last saved, and the name it was given.
    pub saved_as: Option<(u64, String)>,
    autosave: Option<Autosave>,
    /// What the explorer and the autosave were last given.
    passed_on: Preferences,
    saved: Option<(Arc<Snapshot>, View)>,
    title: String,
}

impl App {
    pub fn new(context: &Context, launch: Launch) -> Self {
        style::install(context);
        let repainted = context.clone();
        let wake: Wake = Arc::new(move || repainted.request_repaint());
        let (autosave, Restored { preferences, work, complaints }) =
            launch.data_folder.map_or_else(Default::default, |folder| Autosave::open(&folder, wake.clone()));
        let (history, position, view) = work.unwrap_or_else(|| {
            let (history, position) =
                History::of(CatalogEntry::find(FIRST_PATTERN).map(CatalogEntry::document).unwrap_or_default());
            (history, position, None)
        });
        let explorer = Explorer::start(history, position, preferences.settings(), wake.clone());
        let mut app = Self {
            context: context.clone(),
            snapshot: explorer.snapshot(),
            explorer,
            passed_on: preferences.clone(),
            preferences,
            camera: Camera::new(view),
            editor: Editor::default(),
            canvas: Canvas::default(),
            library: Library::default(),
            inspector: Inspector::default(),
            dialog: None,
            notices: Notices::default(),
            tasks: Tasks::new(wake),
            clipboard: clipboard::Destination::default(),
            has_system_dialogs: launch.has_system_dialogs,
            saved_as: None,
            autosave,
            saved: None,
            title: String::new(),
        };
        complaints.into_iter().for_each(|complaint| app.notices.error(complaint));
        if let Some(size) = app.preferences.window_size {
            context.send_viewport_cmd(egui::ViewportCommand::InnerSize(
                size.map(|side| f32::from(side.clamp(500, 8000))).into(),
            ));
        }
        if let Some(path) = launch.pattern {
            match life_explorer::files::catalog_entry(&path) {
                Some(entry) => app.open(entry.document()),
                None => disk::open(&mut app, path, launch.format),
            }
        }
        app
    }

    /// The cells on show, with the edit that is under way.
    pub fn cells(&self) -> &Pattern {
        self.editor.preview.as_ref().unwrap_or(&self.snapshot.pattern)
    }

    pub fn document(&self) -> Document {
        let mut document = self.snapshot.document();
        document.pattern = self.cells().clone();
        document
    }

    pub fn theme(&self) -> Theme {
        match (self.preferences.colours, self.context.theme()) {
            (Colours::Plain, egui::Theme::Dark) => Theme::Dark,
            (Colours::Plain, egui::Theme::Light) => Theme::Light,
            (Colours::Age, _) => Theme::Age,
            (Colours::Contrast, _) => Theme::Contrast,
            (Colours::ColourBlind, _) => Theme::ColourBlind,
        }
    }

    pub fn open(&mut self, document: Document) {
        self.replace_universe(Command::Open(document));
    }

    /// Sends a command that shows another universe, in place of any file that is still loading.
    pub fn replace_universe(&mut self, command: Command) {
        self.tasks.cancel(Slot::Load);
        self.notices.move_on();
        self.send(command);
    }

    pub fn send(&mut self, command: Command) {
        self.configure();
        self.explorer.send(command);
    }

    fn configure(&mut self) {
        if self.preferences != self.passed_on {
            self.explorer.send(Command::Configure(self.preferences.settings()));
            (self.passed_on, self.saved) = (self.preferences.clone(), None);
        }
    }

    fn receive(&mut self) {
        let complaints = self.explorer.complaints().chain(self.autosave.iter().flat_map(Autosave::complaints));
        complaints.for_each(|complaint| self.notices.error(complaint));
        for follow_up in self.tasks.finished() {
            follow_up(self);
        }
        let latest = self.explorer.snapshot();
        // An edit's preview stays until its result has come, or the cells would flicker.
        if self.editor.is_editing() || (self.editor.preview.is_some() && !self.explorer.is_reflected_in(&latest)) {
            return;
        }
        self.editor.preview = None;
        if latest.framing != self.snapshot.framing {
            self.camera.frame_new_universe();
            self.tasks.cancel(Slot::Fit);
            self.editor.selection = None;
        }
        self.snapshot = latest;
    }

    fn pass_on(&mut self) {
        if let Some(window) = self.context.input(|input| input.viewport().inner_rect) {
            self.preferences.window_size =
                Some([window.width(), window.height()].map(|side| (side * self.context.zoom_factor()) as u16));
        }
        self.configure();
        let view = self.camera.view();
        let is_saved =
            self.saved.as_ref().is_some_and(|saved| Arc::ptr_eq(&saved.0, &self.snapshot) && saved.1 == view);
        if let Some(autosave) = self.autosave.as_ref().filter(|_| !is_saved) {
            self.saved = Some((self.snapshot.clone(), view.clone()));
            autosave.save_soon(State { preferences: self.preferences.clone(), snapshot: self.snapshot.clone(), view });
        }
        let title = self
            .snapshot
            .entry()
            .chapter
            .about
            .name
            .as_ref()
            .map_or("life".into(), |name| format!("{} – life", life_explorer::words::clipped(name, 80)));
        if title != self.title {
            self.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = self.context.clone();
        context.set_theme(match self.preferences.appearance {
            Appearance::System => egui::ThemePreference::System,
            Appearance::Dark => egui::ThemePreference::Dark,
            Appearance::Light => egui::ThemePreference::Light,
        });
        self.receive();
        if let Some(path) = context.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned())) {
            disk::open(self, path, None);
        }
        keys::handle(self, &context);
        panels::show(self, ui);
        egui::CentralPanel::no_frame().show(ui, |ui| canvas::show(self, ui));
        dialogs::show(self, &context);
        self.pass_on();
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Some(autosave) = &self.autosave {
            let (preferences, snapshot) = (self.preferences.clone(), self.explorer.snapshot());
            autosave.save_soon(State { preferences, snapshot, view: self.camera.view() });
        }
    }
}
