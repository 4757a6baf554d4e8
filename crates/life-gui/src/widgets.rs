//! The few widgets that the window is built from.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Button, Color32, ColorImage, Context, Frame, Layout, Margin, Rect, Response, RichText, Role, Sense,
    TextFormat, TextStyle, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use life_core::{Pattern, Raster, Rule, Scale, Theme, Viewport};
use life_explorer::words::{grouped, shortened};
use lucide_icons::Icon;

use super::action::Action;
use super::app::App;
use super::style::{self, BUTTON};

pub const THUMBNAIL: f32 = 44.0;

/// How an icon button looks.
pub struct Face<'a> {
    pub icon: Icon,
    pub label: &'a str,
    pub shortcut: String,
    pub explanation: Option<&'a str>,
    pub size: Vec2,
    pub is_on: Option<bool>,
    /// Filled with the accent colour.
    pub is_primary: bool,
}

impl Face<'_> {
    pub fn of(action: Action, app: &App) -> Self {
        let (shortcut, is_on) = (action.shortcut_text(&app.context), app.is_on(action));
        Self {
            icon: action.icon(),
            label: action.label(),
            shortcut,
            explanation: action.explanation(),
            size: Vec2::splat(BUTTON),
            is_on,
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
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.icon.unicode(), font, ink);
        let tooltip = |ui: &mut Ui| {
            ui.label(two_tone(ui, self.label.trim_end_matches('…'), &self.shortcut, false));
            self.explanation.map(|explanation| ui.small(explanation));
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }

    /// Shows the button, and performs an action when it is clicked.
    pub fn perform(&self, action: Action, app: &mut App, ui: &mut Ui) {
        if ui.add_enabled(app.can(action), |ui: &mut Ui| self.show(ui)).clicked() {
            app.perform(action);
        }
    }
}

pub fn action_buttons(app: &mut App, ui: &mut Ui, actions: &[Action]) {
    for &action in actions {
        Face::of(action, app).perform(action, app, ui);
    }
}

pub fn small_icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    Face {
        icon,
        label,
        shortcut: String::new(),
        explanation: None,
        size: Vec2::splat(24.0),
        is_on: None,
        is_primary: false,
    }
    .show(ui)
}

/// A line of a menu or of the palette.
pub fn action_row(app: &App, ui: &mut Ui, action: Action, is_highlighted: bool) -> Response {
    let icon = match app.is_on(action).filter(|_| action == Action::ToggleStopWhenStable) {
        Some(true) => Icon::SquareCheck,
        Some(false) => Icon::Square,
        None => action.icon(),
    };
    let button = Button::selectable(is_highlighted, (style::icon(icon), action.label()))
        .gap(10.0)
        .shortcut_text(action.shortcut_text(ui.ctx()));
    ui.add_enabled(app.can(action), button.min_size(vec2(ui.available_width(), 28.0))).accessible_name(action.label())
}

pub fn primary_button(ui: &mut Ui, label: &str, is_enabled: bool) -> Response {
    let filled = || Button::new(RichText::new(label).color(ui.visuals().panel_fill)).fill(style::accent(ui));
    ui.add_enabled(is_enabled, if is_enabled { filled() } else { Button::new(label) })
}

/// Buttons side by side of which one is chosen.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        options.iter().for_each(|&(option, label)| _ = ui.selectable_value(value, option, label));
    });
}

pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 18.0), Sense::hover());
    ui.painter().vline(rect.center().x, rect.y_range(), ui.visuals().widgets.noninteractive.bg_stroke);
}

/// Two texts on one line, of which one is weak.
pub fn two_tone(ui: &Ui, first: &str, second: &str, first_is_weak: bool) -> LayoutJob {
    let format = |is_weak: bool| {
        let colour = if is_weak { ui.visuals().weak_text_color() } else { ui.visuals().strong_text_color() };
        TextFormat::simple(TextStyle::Body.resolve(ui.style()), colour)
    };
    let mut job = LayoutJob::single_section(first.into(), format(first_is_weak));
    if !second.is_empty() {
        job.append(&format!(" {second}"), 2.0, format(!first_is_weak));
    }
    job
}

/// A named count. A huge one is shortened, with the exact value on hover.
pub fn figure(ui: &mut Ui, name: &str, count: impl Display) {
    let (short, exact) = (shortened(&count), grouped(&count));
    let response = ui.label(two_tone(ui, name, &short, true));
    if short != exact {
        response.on_hover_text(exact);
    }
}

/// A rounded strip that floats over the canvas, centred in its column.
pub fn pill(ui: &mut Ui, key: impl Hash + Debug, content: impl FnOnce(&mut Ui)) {
    // egui lays out in one pass, so the strip is centred by the width that it had in the last.
    let id = ui.scope_id().with(key);
    let width = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0);
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(((ui.available_width() - width) / 2.0).max(0.0).round());
            let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(12, 4)).corner_radius(10);
            let strip = ui
                .scope_builder(eframe::egui::UiBuilder::new().sense(Sense::click_and_drag()), |ui| {
                    // A row centres its items on its first height, so that is the height of the tallest.
                    let row = |ui: &mut Ui| {
                        ui.allocate_ui_with_layout(
                            vec2(ui.available_width(), BUTTON),
                            Layout::left_to_right(Align::Center),
                            content,
                        )
                    };
                    ui.vertical(|ui| frame.show(ui, row))
                })
                .response
                .rect;
            if (strip.width() - width).abs() > 0.5 {
                ui.data_mut(|data| data.insert_temp(id, strip.width()));
                ui.ctx().request_discard("a strip over the canvas has changed its width");
            }
        });
    });
}

/// A label that wraps at a width, also in a row.
pub fn wrapped(ui: &mut Ui, text: &str, width: f32) {
    let galley = ui.painter().layout(
        text.into(),
        TextStyle::Body.resolve(ui.style()),
        ui.visuals().text_color(),
        width.max(120.0),
    );
    ui.label(galley);
}

pub fn image_of(raster: &Raster, palette: &[Color32; 256]) -> ColorImage {
    ColorImage::new(raster.size(), raster.samples().iter().map(|&sample| palette[usize::from(sample)]).collect())
}

/// A small picture of a pattern, with a cell or more to each texel.
pub fn thumbnail(context: &Context, pattern: &Pattern, rule: &Rule, theme: Theme) -> Option<TextureHandle> {
    let (bounds, room) = (pattern.bounds()?, ((THUMBNAIL - 4.0) * context.pixels_per_point()) as u32);
    let scale = Scale::fitting(bounds, room, room).min(Scale::pixels(1));
    let size = [bounds.width(), bounds.height()].map(|cells| {
        u32::try_from(cells >> scale.shrink_exponent()).unwrap_or(room) + u32::from(scale.shrink_exponent() > 0)
    });
    let raster = Raster::new(pattern, &Viewport::centred_on(bounds, scale, size));
    let image = image_of(&raster, &raster.palette(theme, rule).map(style::colour));
    Some(context.load_texture("thumbnail", image, TextureOptions::NEAREST))
}

/// A line of a list.
pub struct Row<'a> {
    pub title: &'a str,
    pub detail: &'a str,
    /// Shown at the right.
    pub badge: &'a str,
    pub is_selected: bool,
}

/// What stands at the left of a [`Row`].
pub enum Emblem<'a> {
    None,
    Icon(Icon),
    /// It is only asked for when the row can be seen.
    Thumbnail(Theme, &'a mut dyn FnMut() -> Option<TextureHandle>),
}

impl Row<'_> {
    pub const HEIGHT: f32 = THUMBNAIL + 6.0;

    pub fn show(&self, ui: &mut Ui, emblem: Emblem<'_>, sense: Sense) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), Self::HEIGHT), sense);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, self.title));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (painter, visuals) = (ui.painter(), ui.visuals());
        if self.is_selected || response.hovered() || response.has_focus() {
            painter.rect_filled(
                rect,
                6,
                if self.is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
            );
        }
        let mut square = Rect::from_min_size(rect.min + Vec2::splat(3.0), Vec2::splat(THUMBNAIL));
        match emblem {
            Emblem::None => square.set_width(0.0),
            Emblem::Icon(icon) => {
                square.set_width(24.0);
                painter.text(
                    square.center(),
                    Align2::CENTER_CENTER,
                    icon.unicode(),
                    style::icon_font(16.0),
                    visuals.weak_text_color(),
                );
            }
            Emblem::Thumbnail(theme, texture) => {
                painter.rect_filled(square, 5, style::colour(theme.background()));
                if let Some(texture) = texture() {
                    let density = ui.pixels_per_point();
                    let zoom = ((THUMBNAIL - 8.0) * density / texture.resolution_vec2().max_elem())
                        .floor()
                        .clamp(1.0, (6.0 * density).round());
                    let size = texture.resolution_vec2() * zoom / density;
                    let corner = ((square.center() - size / 2.0) * density).round() / density;
                    painter.image(texture.id(), Rect::from_min_size(corner, size), WHOLE_TEXTURE, Color32::WHITE);
                }
            }
        }

        let body = TextStyle::Body.resolve(ui.style());
        let badge = painter.text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            self.badge,
            body.clone(),
            visuals.strong_text_color(),
        );
        let (left, middle) = (square.right() + 10.0, rect.center().y);
        let line = |text: &str, font, colour, y: f32| {
            let mut job = LayoutJob::simple_singleline(life_explorer::words::clipped(text, 100), font, colour);
            job.wrap = eframe::egui::text::TextWrapping::truncate_at_width((badge.left() - left - 2.0).max(1.0));
            let galley = painter.layout_job(job);
            painter.galley(pos2(left, y - galley.size().y / 2.0), galley, colour);
        };
        line(self.title, body, visuals.text_color(), if self.detail.is_empty() { middle } else { middle - 8.0 });
        line(self.detail, TextStyle::Small.resolve(ui.style()), visuals.weak_text_color(), middle + 9.0);
        response
    }
}

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
