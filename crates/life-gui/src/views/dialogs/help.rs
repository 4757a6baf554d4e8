//! The help sheet: the rules of Life, the mouse, and every key.

use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::parts::{Outcome, list_height};
use crate::state::{Action, Intent, Intents, Workbench};
use crate::widgets::style;

const RULES: &str = "Every cell is alive or dead, and has eight neighbours. From one generation to the next, a live cell \
    with two or three live neighbours survives, a dead cell with exactly three is born, and every other cell is dead. \
    That is all: everything you see follows from it.";

const MOUSE: &[(&str, &str)] = &[
    ("Pan", "Drag"),
    ("Pan with any tool", "Middle or right drag"),
    ("Zoom", "Wheel or pinch"),
    ("Toggle a cell", "Shift+click"),
    ("Paint cells", "Shift+drag"),
    ("Stamp more than once", "Shift+click"),
    ("Move the selection", "Drag it"),
    ("Resize the selection", "Drag a handle"),
];

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Outcome {
    let keys = |action: &Action| {
        let shortcuts: Vec<_> = action.shortcuts().map(|shortcut| shortcut.text(ui.ctx())).collect();
        (!shortcuts.is_empty()).then(|| (action.label().trim_end_matches('…'), shortcuts.join(" or ")))
    };
    let dropping = bench.abilities.takes_drops.then_some(&("Open a file", "Drop it here"));
    let mut sections =
        vec![("Mouse", MOUSE.iter().chain(dropping).map(|&(what, how)| (what, how.to_owned())).collect::<Vec<_>>())];
    sections.extend(Action::GROUPS.iter().map(|(group, actions)| (*group, actions.iter().filter_map(keys).collect())));

    sections.retain(|(_, rows)| !rows.is_empty());

    let mut outcome = Outcome::Open;
    let height = list_height(ui, 0.0, 600.0);
    ui.spacing_mut().scroll = eframe::egui::style::ScrollStyle::solid();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.label(RULES);
        if ui.button(Action::Tour.label()).clicked() {
            intents.push(Intent::Do(Action::Tour));
            outcome = Outcome::Closed;
        }
        ui.spacing_mut().item_spacing = [28.0, 2.0].into();
        ui.spacing_mut().interact_size.y = 17.0;
        let count = ((ui.available_width() / 290.0) as usize).max(1);

        ui.set_max_width(ui.available_width() - 8.0);
        ui.columns(count, |columns| {
            // Each section goes to the column in which its middle would fall.
            let (total, mut before) = (sections.iter().map(|(_, rows)| rows.len() + 2).sum::<usize>(), 0);
            for (title, rows) in &sections {
                section(&mut columns[(before + rows.len() / 2) * count / total], title, rows);
                before += rows.len() + 2;
            }
        });
    });
    outcome
}

fn section(ui: &mut Ui, title: &str, rows: &[(&str, String)]) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).color(style::accent(ui)));
    for (what, how) in rows {
        ui.horizontal(|ui| {
            ui.label(*what);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(how));
        });
    }
}
