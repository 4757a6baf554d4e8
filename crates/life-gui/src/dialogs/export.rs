//! What picture to make.

use eframe::egui::{DragValue, Grid, Ui};
use life_core::{Framing, Picture, Scale};
use life_explorer::files::PictureFormat;

use super::{Outcome, confirm};
use crate::app::App;
use crate::disk::{self, Purpose};
use crate::widgets::choice;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Whole,
    View,
    Selection,
}

pub struct Form {
    format: PictureFormat,
    part: Part,
    /// `None` leaves it to the library.
    cell_pixels: Option<u32>,
    frames: Option<u32>,
}

impl Form {
    pub fn new(app: &App) -> Self {
        let part = if app.editor.selection.is_some() { Part::Selection } else { Part::Whole };
        Self { format: PictureFormat::Png, part, cell_pixels: None, frames: None }
    }

    pub(super) fn show(&mut self, app: &mut App, ui: &mut Ui) -> Outcome {
        Grid::new("picture").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
            ui.label("Kind");
            choice(ui, &mut self.format, &[(PictureFormat::Png, "PNG picture"), (PictureFormat::Gif, "Looping GIF")]);
            ui.end_row();
            ui.label("Of");
            let parts = [(Part::Whole, "Everything"), (Part::View, "The view"), (Part::Selection, "The selection")];
            choice(ui, &mut self.part, &parts[..if app.editor.selection.is_some() { 3 } else { 2 }]);
            ui.end_row();
            ui.label("Cell size");
            ui.add_enabled_ui(self.part != Part::View, |ui| {
                number_or_automatic(ui, &mut self.cell_pixels, "Automatic", 8, 1..=64, " px")
            });
            ui.end_row();
            ui.label("Frames");
            ui.add_enabled_ui(self.format == PictureFormat::Gif, |ui| {
                number_or_automatic(ui, &mut self.frames, "As many as loop, or else 100", 100, 1..=10_000, "")
            });
            ui.end_row();
        });
        if !confirm(ui, "Choose a file…", true, |_| {}) {
            return Outcome::Open;
        }
        let mut picture = Picture::new(app.document());
        (picture.theme, picture.settings) = (app.theme(), app.preferences.settings().engine);
        picture.region = app.editor.selection.clone().filter(|_| self.part == Part::Selection);
        picture.framing = match (self.part, self.cell_pixels) {
            (Part::View, _) => Framing::View(app.camera.viewport.clone()),
            (_, Some(pixels)) => Framing::Scale(Scale::pixels(pixels)),
            _ => Framing::Automatic,
        };
        disk::choose(app, Purpose::Export(Box::new(picture), self.format, self.frames));
        Outcome::Closed
    }
}

/// A tick box for "automatic", and a number for when it is not ticked.
pub(super) fn number_or_automatic<T: eframe::egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut Option<T>,
    label: &str,
    first: T,
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) {
    ui.horizontal(|ui| {
        let mut is_automatic = value.is_none();
        ui.checkbox(&mut is_automatic, label);
        *value = (!is_automatic).then(|| value.unwrap_or(first));
        if let Some(number) = value {
            ui.add(DragValue::new(number).range(range).suffix(unit).update_while_editing(false))
                .accessible_name(format!("Instead of {label}"));
        }
    });
}
