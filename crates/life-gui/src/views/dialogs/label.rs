//! Adding a label, and changing or removing one.

use eframe::egui::Ui;
use life_core::Point;
use life_host::viewer::{Stage, labels, pixels_of};

use super::parts::{Outcome, confirm, feedback, text_box};
use crate::state::{Intent, Intents, Workbench};

/// What the text box shows for a line break, as the command itself does.
const LINE_BREAK: &str = "\\n";

pub fn text_of(bench: &Workbench, number: usize) -> String {
    bench.tab().viewer.commands.labels.get(number).map(|label| label.text.replace('\n', LINE_BREAK)).unwrap_or_default()
}

pub fn add(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, text: &mut String, cell: &Point) -> Outcome {
    text_box(ui, "Text of the label", text, "");
    let (tab, place) = (bench.tab(), cell.to_i64().map(|(x, y)| [x as f64, y as f64]));
    let meaning = "It shows at about this zoom. The select tool moves and edits it.";
    feedback(ui, place.map(|_| meaning.into()).ok_or("A label must be within 2^63 of the centre.".into()));
    let is_confirmed = confirm(ui, "Add the label", place.is_some() && !text.trim().is_empty(), |_| {});
    let Some(place) = place.filter(|_| is_confirmed) else { return Outcome::Open };
    let viewport = &tab.camera.viewport;
    let zoom = pixels_of(viewport.scale()) / Stage::unit(viewport.size(), tab.camera.pixels_per_point.into());
    let comments = labels::added(tab.viewer.comments(), place, zoom, &text.replace(LINE_BREAK, "\n"));
    intents.push(Intent::Describe(tab.with_comments(comments)));
    Outcome::Closed
}

pub fn edit(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, text: &mut String, number: usize) -> Outcome {
    let tab = bench.tab();
    let Some(label) = tab.viewer.commands.labels.get(number) else { return Outcome::Closed };
    text_box(ui, "Text of the label", text, "");
    let mut removes = false;
    if !confirm(ui, "Keep this text", true, |ui| removes = ui.button("Remove the label").clicked()) && !removes {
        return Outcome::Open;
    }
    let text = if removes { String::new() } else { text.replace(LINE_BREAK, "\n") };
    intents.push(Intent::Describe(tab.with_comments(label.reworded(tab.viewer.comments(), &text))));
    Outcome::Closed
}
