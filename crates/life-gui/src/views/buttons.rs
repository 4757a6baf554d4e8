//! Actions as buttons and menu rows.

use eframe::egui::{Button, Popup, Response, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::state::{Action, Intent, Intents, Workbench};
use crate::widgets::{Face, style};

/// How an action usually looks.
pub fn face(ui: &Ui, bench: &Workbench, action: Action) -> Face<'static> {
    Face {
        shortcut: action.shortcut_text(ui.ctx()),
        explanation: action.explanation(),
        is_on: bench.is_on(action),
        ..Face::new(action.icon(), action.label())
    }
}

pub fn action_button(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, action: Action, face: &Face<'_>) {
    if ui.add_enabled(bench.can(action), |ui: &mut Ui| face.show(ui)).clicked() {
        intents.push(Intent::Do(action));
    }
}

pub fn action_buttons(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, actions: &[Action]) {
    for &action in actions {
        let face = face(ui, bench, action);
        action_button(ui, bench, intents, action, &face);
    }
}

/// A button that opens groups of actions.
pub fn action_menu(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, label: &str, groups: &[&[Action]]) {
    let button = Face::new(Icon::Ellipsis, label).show(ui);
    Popup::menu(&button).show(|ui| {
        ui.set_width(310.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.ctx().content_rect().height() - 70.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (number, group) in groups.iter().enumerate() {
                if number > 0 {
                    ui.separator();
                }
                for &action in group.iter().filter(|&&action| bench.offers(action)) {
                    if action_row(ui, bench, action, false).clicked() {
                        intents.push(Intent::Do(action));
                    }
                }
            }
        });
    });
}

/// A line of a menu or of the palette.
pub fn action_row(ui: &mut Ui, bench: &Workbench, action: Action, is_highlighted: bool) -> Response {
    let icon = match (action, bench.is_on(action)) {
        (Action::ToggleStopWhenStable | Action::ObeyCommands | Action::TwoViews, Some(true)) => Icon::SquareCheck,
        (Action::ToggleStopWhenStable | Action::ObeyCommands, _) => Icon::Square,
        _ => action.icon(),
    };
    let button = Button::selectable(is_highlighted, (style::icon(icon), action.label()))
        .gap(10.0)
        .shortcut_text(action.shortcut_text(ui.ctx()))
        .min_size(vec2(ui.available_width(), 28.0));
    ui.add_enabled(bench.can(action), button).accessible_name(action.label())
}
