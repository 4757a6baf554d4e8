//! Text to stamp as cells.

use eframe::egui::Ui;
use life_core::{Document, Pattern};
use life_host::words::clipped;

use super::parts::{Outcome, confirm, feedback, text_box};
use crate::state::{Intent, Intents, Workbench};

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, text: &mut String) -> Outcome {
    const MOST_LETTERS: usize = 1000;
    text_box(ui, "Text to stamp", text, "Your name");
    let cells = match text.chars().count() {
        ..=MOST_LETTERS => Pattern::lettering(text).map_err(|letter| format!("The font has no {letter:?}.")),
        _ => Err(format!("A stamp takes {MOST_LETTERS} letters at most.")),
    };
    feedback(ui, cells.clone().map(|_| "Once the text is stamped, Back finds cells that become it.".into()));
    let cells = cells.unwrap_or_default();
    if !confirm(ui, "Pick it up", !cells.is_empty(), |_| {}) {
        return Outcome::Open;
    }
    let mut document = Document::new(cells, bench.tab().snapshot.rule().without_grid().without_marking());
    document.name = Some(clipped(text, 40));
    intents.push(Intent::PickUp(Box::new(document)));
    Outcome::Closed
}
