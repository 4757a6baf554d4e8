//! Dialogs. At most one is open, and the universe plays on behind it.

mod chooser;
mod export;
mod help;
mod palette;
mod questions;
mod random;
mod rule;
mod settings;

use eframe::egui::{
    Align, Context, Frame, Id, Key, Layout, Margin, Modal, Response, RichText, TextEdit, Ui, text::CCursor,
    text::CCursorRange,
};
use life_core::Document;
use lucide_icons::Icon;

pub use self::chooser::Chooser;
use super::action::Action;
use super::app::App;
use super::widgets;

pub enum Dialog {
    GoTo(String),
    Rule(String),
    Random(random::Form),
    Export(export::Form),
    Palette(palette::Palette),
    Chooser(Box<Chooser>),
    /// A paste in another rule.
    SwitchRule(Box<Document>),
    ClearHistory,
    Settings,
    Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Open,
    Closed,
}

impl Dialog {
    pub fn for_action(action: Action, app: &App) -> Option<Self> {
        Some(match action {
            Action::GoTo => Self::GoTo(String::new()),
            Action::ChooseRule => Self::Rule(app.snapshot.rule().to_string()),
            Action::RandomOptions => Self::Random(random::Form::new(app)),
            Action::Export => Self::Export(export::Form::new(app)),
            Action::Palette => Self::Palette(palette::Palette::default()),
            Action::ClearHistory => Self::ClearHistory,
            Action::Settings => Self::Settings,
            Action::Help => Self::Help,
            _ => return None,
        })
    }

    fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::GoTo(_) => ("Go to generation", 340.0),
            Self::Rule(_) => ("Rule", 480.0),
            Self::Random(_) => ("Random universe", 380.0),
            Self::Export(_) => ("Export a picture", 380.0),
            Self::Palette(_) => ("Find a command", 420.0),
            Self::Chooser(chooser) => (chooser.title(), 540.0),
            Self::SwitchRule(_) => ("Another rule", 400.0),
            Self::ClearHistory => ("Clear the history", 380.0),
            Self::Settings => ("Settings", 480.0),
            Self::Help => ("Life, and how to explore it", 920.0),
        }
    }
}

pub fn show(app: &mut App, context: &Context) {
    let Some(mut dialog) = app.dialog.take() else { return };
    let (title, width) = dialog.title_and_width();
    let modal = Modal::new(Id::unique(title)).frame(Frame::window(&context.global_style())).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 64.0).max(100.0));
        let is_dismissed = ui.horizontal(|ui| {
            ui.label(RichText::new(title).heading().strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::small_icon_button(ui, Icon::X, "Close").clicked()
            })
            .inner
        });
        ui.add_space(6.0);
        let outcome = match &mut dialog {
            Dialog::GoTo(text) => questions::go_to(app, ui, text),
            Dialog::Rule(text) => rule::show(app, ui, text),
            Dialog::Random(form) => form.show(app, ui),
            Dialog::Export(form) => form.show(app, ui),
            Dialog::Palette(palette) => palette.show(app, ui),
            Dialog::Chooser(chooser) => chooser.show(app, ui),
            Dialog::SwitchRule(document) => questions::switch_rule(app, ui, document),
            Dialog::ClearHistory => questions::clear_history(app, ui),
            Dialog::Settings => settings::show(app, ui),
            Dialog::Help => help::show(ui),
        };
        if is_dismissed.inner { Outcome::Closed } else { outcome }
    });
    if modal.inner == Outcome::Open && !modal.should_close() {
        app.dialog.get_or_insert(dialog);
    } else {
        context.memory_mut(|memory| memory.stop_text_input());
    }
}

/// The dialog's main text box. It has the keyboard unless something else does, with its text selected at first.
fn text_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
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

/// The line under a text box: what is wrong, or else what it means.
fn feedback(ui: &mut Ui, outcome: Result<String, String>) {
    match outcome {
        Ok(meaning) => ui.weak(meaning),
        Err(fault) => ui.colored_label(ui.visuals().error_fg_color, fault),
    };
}

/// The last row. Says whether its main button was pressed, or Enter; `others` adds buttons to the left of it.
fn confirm(ui: &mut Ui, label: &str, is_enabled: bool, others: impl FnOnce(&mut Ui)) -> bool {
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
fn list_height(ui: &Ui, rest: f32, most: f32) -> f32 {
    (ui.ctx().content_rect().height() - rest - 110.0).clamp(40.0, most)
}
