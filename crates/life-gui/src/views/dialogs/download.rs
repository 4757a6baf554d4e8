//! Saving from a page: the browser chooses the folder, so only the name is asked for.

use std::path::Path;

use eframe::egui::Ui;
use life_core::Format;

use super::parts::{Outcome, confirm, text_box};
use crate::platform::Abilities;
use crate::state::purpose::{Purpose, stem_of};
use crate::state::{Intent, Intents};
use crate::widgets;

pub fn show(ui: &mut Ui, intents: &mut Intents, purpose: &Purpose, name: &mut String) -> Outcome {
    text_box(ui, "File name", name, "");
    if matches!(purpose, Purpose::Save(..)) {
        ui.horizontal_wrapped(|ui| {
            for (format, extension) in Format::ALL.iter().filter_map(|format| Some((*format, format.extension()?))) {
                if widgets::option(ui, Format::for_file_name(name) == Some(format), &format.to_string()).clicked() {
                    *name = format!("{}.{extension}", stem_of(name));
                }
            }
        });
    }
    if !confirm(ui, "Download", !name.trim().is_empty(), |_| {}) {
        return Outcome::Open;
    }
    let path = Path::new(Abilities::DOWNLOADS).join(name.trim().replace('/', "-"));
    intents.push(Intent::UseFile(purpose.clone(), purpose.completed(path)));
    Outcome::Closed
}
