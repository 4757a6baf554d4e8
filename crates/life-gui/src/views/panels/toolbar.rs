//! The row of icons at the top.

use eframe::egui::{Align, Label, Layout, Popup, RichText, Ui, vec2};
use life_explorer::words::clipped;
use lucide_icons::Icon;

use crate::state::Action;
use crate::state::{Intent, Intents, Workbench};
use crate::views::buttons::{action_button, action_buttons, action_row, face};
use crate::widgets::style::BUTTON;
use crate::widgets::{Face, divider};

const MENU: &[&[Action]] = &[
    &[Action::NewTab, Action::OpenInNewTab],
    &[Action::GoTo, Action::ChooseRule, Action::ToggleStopWhenStable],
    &[Action::Copy, Action::Paste, Action::OpenClipboard, Action::Export],
    &[Action::NextColours, Action::Settings],
    &[Action::Palette, Action::Help],
];

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        action_buttons(ui, bench, intents, &[Action::Library]);
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::New, Action::Open, Action::Save, Action::Reload, Action::Random]);
        let options = Face { size: vec2(16.0, BUTTON), ..face(ui, bench, Action::RandomOptions) };
        action_button(ui, bench, intents, Action::RandomOptions, &options);
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::PanTool, Action::DrawTool, Action::LineTool, Action::SelectTool]);
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::Undo, Action::Redo]);

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            menu(ui, bench, intents);
            action_buttons(ui, bench, intents, &[Action::Inspector, Action::Identify]);
            divider(ui);
            action_buttons(ui, bench, intents, &[Action::Follow, Action::Fit, Action::ZoomIn]);
            let scale = bench.tab().camera.viewport.scale();
            let meaning =
                if scale.shrink_exponent() == 0 { "The size of a cell" } else { "Cells along the side of one pixel" };
            ui.add_sized([54.0, BUTTON], Label::new(scale.to_string())).on_hover_text(meaning);
            action_buttons(ui, bench, intents, &[Action::ZoomOut]);
            name(ui, bench);
        });
    });
}

/// The universe's name, which for a random one holds the seed, in whatever room is left.
fn name(ui: &mut Ui, bench: &Workbench) {
    if let Some(name) = bench.tab().snapshot.chapter().about.name.as_ref().filter(|_| ui.available_width() > 60.0) {
        ui.add_sized(
            [ui.available_width() - 8.0, BUTTON],
            Label::new(RichText::new(clipped(name, 100)).weak()).truncate(),
        );
    }
}

fn menu(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let button = Face::new(Icon::Ellipsis, "More").show(ui);
    Popup::menu(&button).show(|ui| {
        ui.set_width(260.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        for (number, group) in MENU.iter().enumerate() {
            if number > 0 {
                ui.separator();
            }
            for &action in *group {
                if action_row(ui, bench, action, false).clicked() {
                    intents.push(Intent::Do(action));
                }
            }
        }
    });
}
