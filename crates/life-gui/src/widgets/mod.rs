//! The few widgets that the window is built from. They know nothing of its state.

mod face;
mod picture;
mod row;
pub mod style;
pub mod symmetries;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::emath::Numeric;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Button, Color32, DragValue, FontId, Frame, Galley, Label, Layout, Margin, Painter, Rect, RectAlign,
    Response, RichText, Sense, TextFormat, TextStyle, Tooltip, Ui, UiBuilder, Vec2, vec2,
};
use life_host::words::{clipped, grouped, shortened};
use lucide_icons::Icon;

pub use self::face::{Face, small_icon_button};
pub use self::picture::{WHOLE_TEXTURE, image_of, thumbnail};
pub use self::row::{Emblem, Row};
use self::style::BUTTON;

/// Whether the window is as narrow as a phone.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 700.0
}

/// Whether the window is as narrow as a phone that is held upright.
pub fn is_upright_phone(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 560.0
}

/// Whether hints should not speak of keys: the window is as small as a phone, also on its side, or has been touched.
pub fn may_lack_keyboard(ui: &Ui) -> bool {
    is_narrow(ui) || ui.ctx().content_rect().height() < 450.0 || ui.input(|input| input.has_touch_screen())
}

pub fn primary_button(ui: &mut Ui, label: &str, is_enabled: bool) -> Response {
    let filled = || Button::new(RichText::new(label).color(ui.visuals().panel_fill)).fill(style::accent(ui));
    ui.add_enabled(is_enabled, if is_enabled { filled() } else { Button::new(label) })
}

/// Buttons side by side of which one is chosen.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    // In a grid, a row that wraps gets its height only inside a column of its own.
    ui.vertical(|ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(candidate, label) in options {
                if option(ui, *value == candidate, label).clicked() {
                    *value = candidate;
                }
            }
        })
    });
}

/// One of several. It has a frame also while it is not chosen, so that it looks like something to click.
pub fn option(ui: &mut Ui, is_chosen: bool, label: &str) -> Response {
    ui.add(Button::selectable(is_chosen, label).frame_when_inactive(true))
}

/// A tooltip to the right of a row, where it hides no other row.
pub fn tooltip_beside(row: &Response, content: impl FnOnce(&mut Ui)) {
    let mut tooltip = Tooltip::for_enabled(row).width(260.0).gap(14.0);
    tooltip.popup = tooltip.popup.align(RectAlign::RIGHT_START).align_alternatives(&[RectAlign::LEFT_START]);
    tooltip.show(content);
}

/// A button at the right end of a row. Unless `is_always_shown`, it shows only while the pointer is on that row. Says
/// whether it was clicked.
pub fn row_button(ui: &mut Ui, row: &Response, icon: Icon, label: &str, is_always_shown: bool) -> bool {
    if !is_always_shown && !ui.rect_contains_pointer(row.rect) {
        return false;
    }
    let is_tile = row.rect.height() > row.rect.width();
    let middle =
        if is_tile { row.rect.right_top() + vec2(-17.0, 17.0) } else { row.rect.right_center() - vec2(24.0, 0.0) };
    let corner = Rect::from_center_size(middle, Vec2::splat(24.0));
    ui.painter().rect_filled(corner.expand(3.0), 6, ui.visuals().window_fill);
    small_icon_button(&mut ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(corner)), icon, label).clicked()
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
                .scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| {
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

/// A [`pill`] of several lines and of one outer width.
pub fn card(ui: &mut Ui, key: &str, width: f32, content: impl FnOnce(&mut Ui)) {
    pill(ui, key, |ui| {
        ui.vertical(|ui| {
            ui.set_width(width - 28.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            content(ui);
            ui.add_space(6.0);
        });
    });
}

/// A row that is filled from its right end.
pub fn row_from_the_right<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON), Layout::right_to_left(Align::Center), content).inner
}

/// Fills the rest of a [`row_from_the_right`].
pub fn title_at_the_left(ui: &mut Ui, title: &str) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(title).strong()).truncate())
    });
}

/// A text that ends in an ellipsis where it is wider than `width`.
pub fn one_line(painter: &Painter, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(clipped(text, 100), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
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

/// A tick box for "automatic", and a number for when it is not ticked.
pub fn number_or_automatic<T: Numeric>(
    ui: &mut Ui,
    value: &mut Option<T>,
    label: &str,
    first: T,
    range: RangeInclusive<T>,
    unit: &str,
) {
    ui.horizontal(|ui| {
        let mut is_automatic = value.is_none();
        ui.checkbox(&mut is_automatic, label);
        *value = (!is_automatic).then(|| value.unwrap_or(first));
        if let Some(number) = value {
            ui.add(DragValue::new(number).range(range).suffix(unit).update_while_editing(false))
                .accessible_name(format!("Instead of {label}"));
        }
    });
}
