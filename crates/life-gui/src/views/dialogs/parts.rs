//! What dialogs are made of.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Key, Layout, Margin, Response, TextEdit, Ui};

use crate::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Open,
    Closed,
}

/// The dialog's main text box. It has the keyboard unless something else does, with its text selected at first.
pub fn text_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let mut output = TextEdit::singleline(text)
        .hint_text(hint)
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 6))
        .return_key(None)
        .show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// A further text box, under its name.
pub fn labelled_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
    ui.label(name);
    let field = TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(Margin::symmetric(8, 6));
    ui.add(field.return_key(None)).accessible_name(name);
}

/// The line under a text box: what is wrong, or else what it means.
pub fn feedback(ui: &mut Ui, outcome: Result<String, String>) {
    match outcome {
        Ok(meaning) => ui.weak(meaning),
        Err(fault) => ui.colored_label(ui.visuals().error_fg_color, fault),
    };
}

/// The last row. Says whether its main button was pressed, or Enter; `others` adds buttons to the left of it.
pub fn confirm(ui: &mut Ui, label: &str, is_enabled: bool, others: impl FnOnce(&mut Ui)) -> bool {
    ui.add_space(8.0);
    let row =
        ui.allocate_ui_with_layout([ui.available_width(), 26.0].into(), Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = widgets::primary_button(ui, label, is_enabled).clicked();
            others(ui);
            is_clicked
        });
    // Enter on a button that was reached with Tab presses that button alone.
    let has_enter = ui.input(|input| input.key_pressed(Key::Enter))
        && (ui.ctx().text_edit_focused() || ui.memory(|memory| memory.focused().is_none()));
    row.inner || (is_enabled && has_enter)
}

/// The height that a list may take, given what the rest of its dialog needs.
pub fn list_height(ui: &Ui, rest: f32, most: f32) -> f32 {
    (ui.ctx().content_rect().height() - rest - 110.0).clamp(40.0, most)
}
