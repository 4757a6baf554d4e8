//! The page about the pattern: its name, rule, size and comments.

use eframe::egui::{Grid, Label, RichText, ScrollArea, Ui};
use life_host::words::{clipped, reflowed, shortened};

use crate::state::{Action, Intent, Intents, Workbench};

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        about(ui, bench);
        ui.add_space(6.0);
        if ui.button(Action::Describe.label()).clicked() {
            intents.push(Intent::Do(Action::Describe));
        }
    });
}

fn about(ui: &mut Ui, bench: &Workbench) {
    /// Laying out more would slow every frame. A saved file still has all of it.
    const MAX_COMMENT_CHARS: usize = 20_000;
    let document = &bench.tab().snapshot.chapter().about;
    ui.add(
        Label::new(RichText::new(clipped(document.name.as_deref().unwrap_or("Untitled"), 200)).heading().strong())
            .selectable(true),
    );
    if let Some(author) = &document.author {
        ui.add(Label::new(RichText::new(clipped(author, 200)).weak()).selectable(true));
    }
    ui.add_space(4.0);
    let spelling = document.rule.to_string();
    let name = document.rule.name().filter(|name| !spelling.starts_with(name));
    let rule = name.map_or(spelling.clone(), |name| format!("{name}, {spelling}"));
    let size =
        bench.tab().cells().bounds().map_or("No cells".into(), |bounds| {
            format!("{} × {}", shortened(bounds.width()), shortened(bounds.height()))
        });
    Grid::new("facts").num_columns(2).min_row_height(18.0).show(ui, |ui| {
        for (name, value) in [("Rule", rule), ("Size now", size)] {
            ui.weak(name);
            ui.add(Label::new(value).wrap().selectable(true));
            ui.end_row();
        }
    });
    if !document.comments.is_empty() {
        ui.separator();
        ui.add(Label::new(reflowed(&clipped(&document.comments, MAX_COMMENT_CHARS))).selectable(true));
    }
}
