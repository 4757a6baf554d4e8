//! One frame: receive, show, apply. This is the only file that holds the whole.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CentralPanel, Context, Ui};
use life_core::Format;
use life_explorer::Wake;

use crate::platform::Platform;
use crate::state::{Intent, Intents, Source, Workbench};
use crate::update::Updater;
use crate::views::Views;
use crate::widgets::style;

/// How the window starts.
#[derive(Default)]
pub struct Launch {
    pub pattern: Option<PathBuf>,
    pub format: Option<Format>,
    /// Where settings and history are kept; `None` for nowhere.
    pub data_folder: Option<PathBuf>,
}

pub struct App {
    pub(crate) bench: Workbench,
    views: Views,
    updater: Updater,
}

impl App {
    pub fn new(context: &Context, platform: Arc<dyn Platform>, launch: Launch) -> Self {
        style::install(context);
        let repainted = context.clone();
        let wake: Wake = Arc::new(move || repainted.request_repaint());
        let (updater, bench) = Updater::start(platform, launch.data_folder.as_deref(), wake);
        let mut app = Self { bench, views: Views::default(), updater };
        if let Some(path) = launch.pattern {
            app.apply([Intent::Open(Source::named(&path, launch.format))]);
        }
        app
    }

    pub(crate) fn apply(&mut self, intents: impl IntoIterator<Item = Intent>) {
        for intent in intents {
            self.updater.apply(&mut self.bench, intent);
        }
    }

    /// Shows some views and applies what they ask for, so that the next views see the result in the same frame.
    fn show<T>(&mut self, views: impl FnOnce(&mut Views, &Workbench, &mut Intents) -> T) -> T {
        let mut intents = Intents::new();
        let shown = views(&mut self.views, &self.bench, &mut intents);
        self.apply(intents);
        shown
    }
}

impl eframe::App for App {
    /// Runs before each frame, and also while the window is minimised and there are none.
    fn logic(&mut self, _context: &Context, _frame: &mut eframe::Frame) {
        self.updater.receive(&mut self.bench);
        self.updater.pass_on(&mut self.bench);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(|views, bench, intents| views.window_input(ui.ctx(), bench, intents));
        self.show(|views, bench, intents| views.panels.show(ui, bench, intents));
        CentralPanel::no_frame().show(ui, |ui| {
            if let Some(screen) = self.show(|views, bench, intents| views.canvas.interact(ui, bench, intents)) {
                self.show(|views, bench, intents| views.canvas.show(ui, screen, bench, intents));
            }
        });
        self.show(|views, bench, intents| views.dialogs.show(ui.ctx(), bench, intents));
        self.updater.pass_on(&mut self.bench);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.updater.finish(&mut self.bench);
    }
}
