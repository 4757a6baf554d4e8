//! Messages, as strips over the canvas.

use std::time::Duration;

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::state::notices::{Notice, Severity};
use crate::state::{Intent, Intents};
use crate::widgets::{self, style};

pub fn show(ui: &mut Ui, notice: &Notice, intents: &mut Intents, max_width: f32) {
    let dismissal = Intent::Dismiss(notice.text.clone());
    match notice.time_left() {
        Some(Duration::ZERO) => return intents.push(dismissal),
        Some(left) => ui.ctx().request_repaint_after(left),
        None => {}
    }
    widgets::pill(ui, &notice.text, |ui| {
        let (icon, colour) = match notice.severity {
            Severity::Info | Severity::Answer => (Icon::Info, style::accent(ui)),
            Severity::Warning => (Icon::TriangleAlert, ui.visuals().warn_fg_color),
            Severity::Error => (Icon::CircleAlert, ui.visuals().error_fg_color),
        };
        ui.label(style::icon(icon).color(colour));
        let room = max_width.min(640.0) - if notice.remedy.is_some() { 290.0 } else { 100.0 };
        widgets::wrapped(ui, &notice.text, room);
        if let Some((label, remedy)) = &notice.remedy
            && ui.button(label).clicked()
        {
            intents.extend([dismissal.clone(), remedy.clone()]);
        }
        if widgets::small_icon_button(ui, Icon::X, "Dismiss").clicked() {
            intents.push(dismissal);
        }
    });
}
