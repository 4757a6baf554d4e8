//! Icon buttons.

use eframe::egui::{Align2, Color32, Response, Role, Sense, TextStyle, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use super::style::{self, BUTTON};
use super::two_tone;

/// How an icon button looks.
pub struct Face<'a> {
    pub icon: Icon,
    pub label: &'a str,
    /// Written beside the icon, or with no room for both in its place.
    pub word: Option<&'a str>,
    pub shortcut: String,
    pub explanation: Option<&'a str>,
    pub size: Vec2,
    pub is_on: Option<bool>,
    /// Filled with the accent colour.
    pub is_primary: bool,
}

impl<'a> Face<'a> {
    pub fn new(icon: Icon, label: &'a str) -> Self {
        let size = Vec2::splat(BUTTON);
        Self {
            icon,
            label,
            word: None,
            shortcut: String::new(),
            explanation: None,
            size,
            is_on: None,
            is_primary: false,
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size, Sense::click());
        response.widget_info(|| match self.is_on {
            Some(is_on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, self.label),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });
        let (visuals, is_lit) = (ui.style().interact(&response), response.hovered() || response.has_focus());
        let (fill, ink) = match (self.is_primary, self.is_on) {
            (true, _) => (style::accent(ui).gamma_multiply(if is_lit { 0.85 } else { 1.0 }), ui.visuals().panel_fill),
            (_, Some(true)) => (ui.visuals().selection.bg_fill, style::accent(ui)),
            _ => (if is_lit { visuals.weak_bg_fill } else { Color32::TRANSPARENT }, visuals.text_color()),
        };
        ui.painter().rect_filled(rect, visuals.corner_radius, fill);
        let font = style::icon_font((self.size.min_elem() * 0.6).clamp(13.0, 18.0));
        let word_font = TextStyle::Button.resolve(ui.style());
        match self.word {
            None => ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.icon.unicode(), font, ink),
            Some(word) if self.size.x < 2.0 * BUTTON => {
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, word, word_font, ink)
            }
            Some(word) => {
                let start = rect.left_center() + Vec2::X * BUTTON;
                ui.painter().text(
                    start.lerp(rect.left_center(), 0.5),
                    Align2::CENTER_CENTER,
                    self.icon.unicode(),
                    font,
                    ink,
                );
                ui.painter().text(start, Align2::LEFT_CENTER, word, word_font, ink)
            }
        };
        let tooltip = |ui: &mut Ui| {
            ui.label(two_tone(ui, self.label.trim_end_matches('…'), &self.shortcut, false));
            if let Some(explanation) = self.explanation {
                ui.small(explanation);
            }
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }
}

pub fn small_icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    Face { size: Vec2::splat(24.0), ..Face::new(icon, label) }.show(ui)
}
