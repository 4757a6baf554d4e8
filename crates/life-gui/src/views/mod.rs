//! What is drawn. A view reads the workbench, pushes intents, and owns only what nothing else needs to know.

mod buttons;
mod canvas;
mod colours;
mod dialogs;
mod keys;
mod panels;
mod script_events;

use eframe::egui::{Context, ThemePreference};
use life_explorer::preferences::{Appearance, Preferences};

#[cfg(test)]
pub use self::colours::theme;
use crate::state::{Intent, Intents, Source, Workbench};

#[derive(Default)]
pub struct Views {
    keys: keys::Keys,
    pub panels: panels::Panels,
    pub canvas: canvas::Canvas,
    pub dialogs: dialogs::Dialogs,
}

impl Views {
    /// What comes to the window as a whole: keys, dropped files and its size.
    pub fn window_input(&mut self, context: &Context, bench: &Workbench, intents: &mut Intents) {
        context.set_theme(match bench.preferences.appearance {
            Appearance::System => ThemePreference::System,
            Appearance::Dark => ThemePreference::Dark,
            Appearance::Light => ThemePreference::Light,
        });
        if !bench.abilities.is_page() {
            // Wayland keeps a window's place secret, and with it `inner_rect`.
            let window = context.viewport_rect();
            let window_size = Some([window.width(), window.height()].map(|side| (side * context.zoom_factor()) as u16));
            if window_size != bench.preferences.window_size {
                intents.push(Intent::Configure(Box::new(Preferences { window_size, ..bench.preferences.clone() })));
            }
        }
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        for file in &dropped {
            let source = Source::File(file.path().into(), None);
            intents.push(if dropped.len() == 1 { Intent::Open(source) } else { Intent::OpenInNewTab(source) });
        }
        self.keys.take(context, bench, intents);
    }
}
