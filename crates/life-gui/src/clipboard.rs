//! Patterns on the system clipboard.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use eframe::egui::ViewportCommand;
use life_core::{Document, Format, Loaded};
use life_explorer::Edit;
use life_explorer::words::shortened;

use super::app::App;
use super::tasks::Slot;

/// Where the next text from the clipboard goes.
#[derive(Clone, Copy, Default)]
pub enum Destination {
    #[default]
    Float,
    Open,
}

/// Copies the selection, or without one everything.
pub fn copy(app: &mut App, cut: bool) {
    let mut document = app.document();
    if let Some(selection) = &app.editor.selection {
        document = Document::new(document.pattern.cropped(selection), document.rule);
        document.generation = app.snapshot.generation().clone();
    }
    if cut {
        app.edit_selection(|_, selection| Ok((Edit::clear("Cut", selection), selection.clone())));
    }
    app.tasks.start(Slot::Clipboard, "Copying", move |_| {
        let population = document.pattern.population();
        let (text, format) = document.to_shared_text()?;
        Ok(move |app: &mut App| {
            app.context.copy_text(text);
            app.notices.info(format!("Copied {} cells as {format}", shortened(population)));
        })
    });
}

/// The text arrives as an event, if there is any.
pub fn request(app: &mut App, destination: Destination) {
    app.clipboard = destination;
    app.context.send_viewport_cmd(ViewportCommand::RequestPaste);
}

pub fn receive(app: &mut App, text: String) {
    let destination = std::mem::take(&mut app.clipboard);
    app.tasks.start(Slot::Clipboard, "Reading the clipboard", move |_| {
        let Loaded { mut document, format, warnings, .. } =
            Document::read(text.as_bytes(), "", None).context("The clipboard")?;
        if format == Format::Txt && is_prose(&text) {
            bail!("The clipboard holds text, but no pattern");
        }
        Ok(move |app: &mut App| {
            // A picture states no rule, so it is taken to be in the one on show.
            if matches!((format, destination), (Format::Txt | Format::Cells | Format::Apgcode, Destination::Float)) {
                document.rule = app.snapshot.rule().clone();
            }
            match destination {
                Destination::Float => app.offer_to_float(document),
                Destination::Open => app.open(document),
            }
            warnings.iter().for_each(|warning| app.notices.warning(format!("The clipboard: {warning}")));
        })
    });
}

/// Any text is a TXT pattern, but nobody draws one with more than a few different marks.
fn is_prose(text: &str) -> bool {
    let mut marks = BTreeSet::new();
    text.chars().filter(|c| !c.is_whitespace()).any(|mark| marks.insert(mark) && marks.len() > 3)
}
