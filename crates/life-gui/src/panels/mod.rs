//! The panels around the canvas.

mod census;
mod inspector;
mod library;
mod scrubber;
mod toolbar;
mod transport;

use eframe::egui::{Frame, Margin, Panel, Ui};

pub use self::inspector::{Inspector, Tab};
pub use self::library::Library;
use super::app::App;

const SIDE_WIDTH: f32 = 264.0;
/// In a narrower window only one side panel is open at a time, so that the canvas stays the largest thing.
const ROOM_FOR_BOTH: f32 = 1000.0;

pub fn show(app: &mut App, ui: &mut Ui) {
    let fill = ui.visuals().panel_fill;
    let frame = |x: i8, y: i8| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
    Panel::top("toolbar").frame(frame(8, 6)).show(ui, |ui| toolbar::show(app, ui));
    Panel::bottom("transport").frame(frame(8, 6)).show(ui, |ui| transport::show(app, ui));

    let preferences = &mut app.preferences;
    if preferences.library_is_open && preferences.inspector_is_open && ui.available_width() < ROOM_FOR_BOTH {
        (preferences.library_is_open, preferences.inspector_is_open) =
            (app.library.wants_focus, !app.library.wants_focus);
    }
    if app.preferences.library_is_open {
        Panel::left("library")
            .resizable(false)
            .exact_size(SIDE_WIDTH)
            .frame(frame(8, 8))
            .show(ui, |ui| library::show(app, ui));
    }
    if app.preferences.inspector_is_open {
        Panel::right("inspector")
            .resizable(false)
            .exact_size(SIDE_WIDTH + 16.0)
            .frame(frame(10, 8))
            .show(ui, |ui| inspector::show(app, ui));
    }
}
