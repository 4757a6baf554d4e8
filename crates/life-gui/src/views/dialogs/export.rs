//! What picture to make.

use eframe::egui::{Grid, Ui};
use life_core::{Framing, Picture, Scale};
use life_explorer::files::PictureFormat;

use super::parts::{Outcome, confirm};
use crate::state::purpose::Purpose;
use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::theme;
use crate::widgets::{choice, number_or_automatic};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Whole,
    View,
    Selection,
}

#[derive(Default)]
pub struct Form {
    format: PictureFormat,
    part: Part,
    /// `None` leaves it to the library.
    cell_pixels: Option<u32>,
    frames: Option<u32>,
}

impl Form {
    pub fn new(bench: &Workbench) -> Self {
        let part = if bench.tab().editor.selection.is_some() { Part::Selection } else { Part::Whole };
        Self { format: PictureFormat::Png, part, cell_pixels: None, frames: None }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Outcome {
        Grid::new("picture").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
            ui.label("Kind");
            choice(ui, &mut self.format, &[(PictureFormat::Png, "PNG picture"), (PictureFormat::Gif, "Looping GIF")]);
            ui.end_row();
            ui.label("Of");
            let parts = [(Part::Whole, "Everything"), (Part::View, "The view"), (Part::Selection, "The selection")];
            choice(ui, &mut self.part, &parts[..if bench.tab().editor.selection.is_some() { 3 } else { 2 }]);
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
        let mut picture = Picture::new(bench.tab().document());
        picture.theme = theme(ui.ctx(), bench);
        picture.settings = bench.preferences.settings().engine;
        picture.region = bench.tab().editor.selection.clone().filter(|_| self.part == Part::Selection);
        picture.framing = match (self.part, self.cell_pixels) {
            (Part::View, _) => Framing::View(bench.tab().camera.viewport.clone()),
            (_, Some(pixels)) => Framing::Scale(Scale::pixels(pixels)),
            _ => Framing::Automatic,
        };
        intents.push(Intent::ChooseFile(Purpose::Export(Box::new(picture), self.format, self.frames)));
        Outcome::Closed
    }
}
