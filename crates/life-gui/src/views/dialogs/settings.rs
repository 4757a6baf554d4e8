//! The settings. Each takes effect at once.

use std::path::PathBuf;

use eframe::egui::{DragValue, Grid, Label, Ui};
use life_explorer::preferences::{Appearance, Colours};
use life_host::machine::{self, EngineChoice};
use life_host::words::shown;
use lucide_icons::Icon;

use super::parts::Outcome;
use crate::state::purpose::Purpose;
use crate::state::{Intent, Intents, Workbench};
use crate::widgets::{choice, number_or_automatic, small_icon_button};

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Outcome {
    let mut preferences = bench.preferences.clone();
    Grid::new("settings").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
        let mut row = |label: &str, content: &mut dyn FnMut(&mut Ui)| {
            ui.label(label);
            content(ui);
            ui.end_row();
        };
        row("Window", &mut |ui| {
            choice(
                ui,
                &mut preferences.appearance,
                &[(Appearance::System, "Like the system"), (Appearance::Dark, "Dark"), (Appearance::Light, "Light")],
            );
        });
        row("Cells", &mut |ui| {
            let themes = Colours::ALL.map(|colours| (colours, colours.description().0));
            choice(ui, &mut preferences.colours, &themes);
        });
        row("", &mut |ui| _ = ui.checkbox(&mut preferences.grid_lines, "Grid lines"));
        row("Playing", &mut |ui| _ = ui.checkbox(&mut preferences.stop_when_stable, "Stop when stable"));
        if !bench.abilities.is_page() {
            row("Rule folders", &mut |ui| {
                _ = ui.vertical(|ui| rule_folders(ui, intents, &mut preferences.rule_folders))
            });
        }
        row("Engine", &mut |ui| {
            choice(
                ui,
                &mut preferences.engine,
                &[
                    (EngineChoice::Auto, "Automatic"),
                    (EngineChoice::Tiles, "Tiles"),
                    (EngineChoice::Hashlife, "HashLife"),
                ],
            );
        });
        if !bench.abilities.is_page() {
            row("Threads", &mut |ui| {
                number_or_automatic(ui, &mut preferences.threads, "One for each core", 1, 1..=256, "")
            });
        }
        row("Memory", &mut |ui| {
            let first = machine::default_memory_limit() >> 20;
            number_or_automatic(
                ui,
                &mut preferences.max_memory_mib,
                if bench.abilities.is_page() { "What a page may have" } else { "Half of the machine's" },
                first,
                16..=1 << 24,
                " MiB",
            );
        });
        row("For the history", &mut |ui| {
            let budget = DragValue::new(&mut preferences.history_mib)
                .range(1..=1 << 20)
                .suffix(" MiB")
                .update_while_editing(false);
            ui.add(budget).accessible_name("History memory in MiB");
        });
    });
    if preferences != bench.preferences {
        intents.push(Intent::Configure(Box::new(preferences)));
    }
    Outcome::Open
}

fn rule_folders(ui: &mut Ui, intents: &mut Intents, folders: &mut Vec<PathBuf>) {
    folders.retain(|folder| {
        let row = ui.horizontal(|ui| {
            let is_removed = small_icon_button(ui, Icon::X, "Stop looking in this folder").clicked();
            ui.add(Label::new(shown(folder)).truncate());
            is_removed
        });
        !row.inner
    });
    if ui.button("Add a folder…").on_hover_text("Rule files are looked for there first").clicked() {
        intents.push(Intent::ChooseFile(Purpose::RuleFolder));
    }
}
