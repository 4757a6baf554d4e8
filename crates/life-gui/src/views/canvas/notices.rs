//! Messages, as strips over the canvas.

use std::time::Duration;

use eframe::egui::Ui;
use life_host::words::counted;
use lucide_icons::Icon;

use crate::state::notices::{Notice, Severity};
use crate::state::{Intent, Intents};
use crate::widgets::{self, style};

/// Shows the latest notices. Dismissing one brings an earlier one into view.
pub fn show(ui: &mut Ui, notices: &[Notice], intents: &mut Intents, max_width: f32) {
    const MOST_SHOWN: usize = 3;

    let (earlier, latest) = notices.split_at(notices.len().saturating_sub(MOST_SHOWN));
    if !earlier.is_empty() {
        widgets::pill(ui, "earlier", |ui| _ = ui.weak(counted(earlier.len(), "earlier message")));
    }
    for notice in latest {
        strip(ui, notice, intents, max_width);
    }
}

fn strip(ui: &mut Ui, notice: &Notice, intents: &mut Intents, max_width: f32) {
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
        let button_width = notice.remedy.as_ref().map_or(0.0, |(label, _)| 30.0 + 7.0 * label.chars().count() as f32);
        let room = max_width.min(640.0) - 100.0 - button_width;
        widgets::wrapped(ui, &notice.text, room);
        if let Some((label, remedy)) = &notice.remedy
            && ui.button(label).clicked()
        {
            intents.extend(notice.topic.tab().map(Intent::ShowTab));
            intents.extend([dismissal.clone(), remedy.clone()]);
        }
        if widgets::small_icon_button(ui, Icon::X, "Dismiss").clicked() {
            intents.push(dismissal);
        }
    });
}
