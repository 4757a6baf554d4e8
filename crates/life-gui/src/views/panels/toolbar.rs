//! The row of icons at the top.

use eframe::egui::{Align, Label, Layout, Popup, RichText, ScrollArea, Ui, vec2};
use life_host::words::clipped;
use lucide_icons::Icon;

use super::folders::file_rows;
use super::state_picker;
use crate::state::{Action, Intents, Workbench};
use crate::views::buttons::{action_button, action_buttons, action_menu, face};
use crate::widgets::style::BUTTON;
use crate::widgets::{Face, divider};

const MENU: &[&[Action]] = &[
    &[Action::NewTab, Action::OpenInNewTab, Action::Reload, Action::TwoViews],
    &[Action::GoTo, Action::StartHere, Action::ChooseRule, Action::ToggleStopWhenStable],
    &[Action::SearchSoups, Action::FindPatterns, Action::Lettering],
    &[Action::AddLabel, Action::ShowEnvelope, Action::ClearEnvelope, Action::DropMarks],
    &[Action::Copy, Action::Paste, Action::OpenClipboard, Action::CopyLink, Action::Export],
    &[
        Action::DownloadEverything,
        Action::RestoreDownload,
        Action::GatherWork,
        Action::Scripts,
        Action::NextColours,
        Action::Settings,
    ],
    &[Action::Palette, Action::Help],
];

/// What has no room in the row of a narrow window.
const NARROW_MENU: &[&[Action]] = &[
    &[Action::New, Action::Open, Action::Save, Action::RandomOptions],
    &[Action::Identify, Action::Follow, Action::LineTool, Action::Redo, Action::Reset],
];

/// The widths of window in which every button fits, the state picker too: without words, and with them.
const ROOM_FOR_ALL_BUTTONS: f32 = 780.0;
const ROOM_FOR_WORDS: f32 = 900.0;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let width = ui.ctx().content_rect().width();
        if width < ROOM_FOR_ALL_BUTTONS {
            return narrow(ui, bench, intents);
        }
        action_buttons(ui, bench, intents, &[Action::Library]);
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::New, Action::Open]);
        recent_files(ui, bench, intents);
        action_buttons(ui, bench, intents, &[Action::Save, Action::Random]);
        let options = Face { size: vec2(16.0, BUTTON), ..face(ui, bench, Action::RandomOptions) };
        action_button(ui, bench, intents, Action::RandomOptions, &options);
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::PanTool, Action::DrawTool, Action::LineTool, Action::SelectTool]);
        if bench.tab().snapshot.rule().states() > 2 {
            state_picker::show(ui, bench, intents);
        }
        divider(ui);
        action_buttons(ui, bench, intents, &[Action::Undo, Action::Redo, Action::Reset]);

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            action_menu(ui, bench, intents, "More", MENU);
            action_buttons(ui, bench, intents, &[Action::Inspector]);
            let mut identify = face(ui, bench, Action::Identify);
            if width >= ROOM_FOR_WORDS {
                (identify.word, identify.size.x) = (Some("Identify"), 86.0);
            }
            action_button(ui, bench, intents, Action::Identify, &identify);
            divider(ui);
            action_buttons(ui, bench, intents, &[Action::Follow, Action::Fit, Action::ZoomIn]);
            if width >= ROOM_FOR_WORDS {
                scale(ui, bench);
            }
            action_buttons(ui, bench, intents, &[Action::ZoomOut]);
            name(ui, bench);
        });
    });
}

fn narrow(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let has_states = bench.tab().snapshot.rule().states() > 2;
    action_buttons(
        ui,
        bench,
        intents,
        if has_states { &[Action::Library] } else { &[Action::Library, Action::Random] },
    );
    divider(ui);
    action_buttons(ui, bench, intents, &[Action::PanTool, Action::DrawTool, Action::SelectTool]);
    if has_states {
        state_picker::show(ui, bench, intents);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        action_menu(ui, bench, intents, "More", &[NARROW_MENU, MENU].concat());
        action_buttons(ui, bench, intents, &[Action::Inspector, Action::Fit, Action::Undo]);
    });
}

/// An arrow beside Open, once there are any.
fn recent_files(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    if !bench.preferences.recent_files.is_empty() {
        let button = Face { size: vec2(16.0, BUTTON), ..Face::new(Icon::ChevronDown, "Recent files") }.show(ui);
        Popup::menu(&button).width(320.0).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical()
                .max_height(520.0)
                .show(ui, |ui| file_rows(ui, intents, &bench.preferences.recent_files));
        });
    }
}

fn scale(ui: &mut Ui, bench: &Workbench) {
    let scale = bench.tab().camera.viewport.scale();
    let meaning = if scale.shrink_exponent() == 0 { "The size of a cell" } else { "Cells along the side of one pixel" };
    ui.add_sized([54.0, BUTTON], Label::new(scale.to_string())).on_hover_text(meaning);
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
