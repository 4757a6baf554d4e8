//! The row of icons at the top.

use eframe::egui::{Align, Label, Layout, Popup, RichText, Ui, vec2};
use life_explorer::words::clipped;
use lucide_icons::Icon;

use crate::action::Action;
use crate::app::App;
use crate::style::BUTTON;
use crate::widgets::{Face, action_buttons, action_row, divider};

const MENU: &[&[Action]] = &[
    &[Action::GoTo, Action::ChooseRule, Action::ToggleStopWhenStable],
    &[Action::Copy, Action::Paste, Action::OpenClipboard, Action::Export],
    &[Action::NextColours, Action::Settings],
    &[Action::Palette, Action::Help],
];

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        action_buttons(app, ui, &[Action::Library]);
        divider(ui);
        action_buttons(app, ui, &[Action::New, Action::Open, Action::Save, Action::Reload, Action::Random]);
        Face { size: vec2(16.0, BUTTON), ..Face::of(Action::RandomOptions, app) }.perform(
            Action::RandomOptions,
            app,
            ui,
        );
        divider(ui);
        action_buttons(app, ui, &[Action::PanTool, Action::DrawTool, Action::LineTool, Action::SelectTool]);
        divider(ui);
        action_buttons(app, ui, &[Action::Undo, Action::Redo]);

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            menu(app, ui);
            action_buttons(app, ui, &[Action::Inspector, Action::Identify]);
            divider(ui);
            action_buttons(app, ui, &[Action::Follow, Action::Fit, Action::ZoomIn]);
            let scale = app.camera.viewport.scale();
            let meaning =
                if scale.shrink_exponent() == 0 { "The size of a cell" } else { "Cells along the side of one pixel" };
            ui.add_sized([54.0, BUTTON], Label::new(scale.to_string())).on_hover_text(meaning);
            action_buttons(app, ui, &[Action::ZoomOut]);
            name(app, ui);
        });
    });
}

/// The universe's name, which for a random one holds the seed, in whatever room is left.
fn name(app: &App, ui: &mut Ui) {
    if let Some(name) = app.snapshot.entry().chapter.about.name.as_ref().filter(|_| ui.available_width() > 60.0) {
        ui.add_sized(
            [ui.available_width() - 8.0, BUTTON],
            Label::new(RichText::new(clipped(name, 100)).weak()).truncate(),
        );
    }
}

fn menu(app: &mut App, ui: &mut Ui) {
    let button =
        Face { icon: Icon::Ellipsis, label: "More", shortcut: String::new(), ..Face::of(Action::Help, app) }.show(ui);
    Popup::menu(&button).show(|ui| {
        ui.set_width(260.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        for (number, group) in MENU.iter().enumerate() {
            if number > 0 {
                ui.separator();
            }
            for &action in *group {
                if action_row(app, ui, action, false).clicked() {
                    app.perform(action);
                }
            }
        }
    });
}
