//! What picture to make, with a preview of it.

use std::rc::Rc;

use eframe::egui::{
    Align2, Color32, ColorImage, Grid, Rect, Sense, TextStyle, TextureHandle, TextureOptions, Ui, vec2,
};
use life_core::{Framing, Picture, Scale};
use life_host::files::PictureFormat;
use life_host::words::{counted, grouped};

use super::parts::{Outcome, confirm, feedback, list_height};
use crate::state::preview::{Film, Preview};
use crate::state::purpose::Purpose;
use crate::state::{Intent, Intents, Tab, Workbench};
use crate::views::colours::canvas_look;
use crate::widgets::{WHOLE_TEXTURE, choice, number_or_automatic, style};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Whole,
    View,
    Selection,
    /// What the waypoints of the pattern's commands show.
    Waypoints,
}

/// `None` leaves a figure to the library.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Choices {
    format: PictureFormat,
    part: Part,
    cell_pixels: Option<u32>,
    frames: Option<u32>,
    frame_rate: Option<u32>,
}

/// The choices stay from one export to the next.
#[derive(Default)]
pub struct Form {
    choices: Choices,
    /// The choices that a preview was last asked for.
    previewed: Option<Choices>,
    /// The frame on show, with its film and its number.
    shown: Option<(Rc<Preview>, usize, TextureHandle)>,
}

impl Form {
    pub fn reopen(&mut self, bench: &Workbench) {
        self.previewed = None;
        if bench.tab().snapshot.selection.is_some() {
            self.choices.part = Part::Selection;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Outcome {
        self.preview(ui, bench);
        self.choices.show(ui, bench.tab());
        let Choices { format, frames, .. } = self.choices;
        if self.previewed.replace(self.choices) != Some(self.choices) {
            intents.push(Intent::Preview(self.choices.picture(ui, bench), format, frames));
        }
        let preview = bench.preview.as_deref();
        match preview {
            Some(Err(fault)) => feedback(ui, Err(fault.clone())),
            Some(Ok(Film { lacks_loop: true, frame_count, .. })) => {
                let text = format!("No loop was found, so the GIF has the next {frame_count} generations.");
                ui.colored_label(ui.visuals().warn_fg_color, text);
            }
            _ => {}
        }
        let figures = |ui: &mut Ui| {
            if let Some(Ok(Film { full_size: [width, height], frame_count, .. })) = preview {
                let frames =
                    if *frame_count > 1 { format!(", {}", counted(frame_count, "frame")) } else { String::new() };
                ui.weak(format!("{} × {} pixels{frames}", grouped(width), grouped(height)));
            }
        };
        if !confirm(ui, "Choose a file…", !matches!(preview, Some(Err(_))), figures) {
            return Outcome::Open;
        }
        intents.push(Intent::ChooseFile(Purpose::Export(self.choices.picture(ui, bench), format, frames)));
        Outcome::Closed
    }

    fn preview(&mut self, ui: &mut Ui, bench: &Workbench) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), list_height(ui, 250.0, 200.0)), Sense::hover());
        response.accessible_name("Preview");
        ui.painter().rect_filled(rect, 6, ui.visuals().panel_fill);
        let Some(preview) = &bench.preview else {
            let font = TextStyle::Small.resolve(ui.style());
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, "Drawing…", font, ui.visuals().weak_text_color());
            return;
        };
        let Ok(film) = &**preview else { return };
        let number = (ui.input(|input| input.time) / film.frame_time.as_secs_f64()) as usize % film.frames.len();
        if film.frames.len() > 1 {
            ui.ctx().request_repaint_after(film.frame_time / 2);
        }
        self.shown.take_if(|(shown, shown_number, _)| !Rc::ptr_eq(shown, preview) || *shown_number != number);
        let (.., texture) = self.shown.get_or_insert_with(|| {
            let (pixels, palette) = &film.frames[number];
            let image = ColorImage::new(
                film.size,
                pixels.iter().map(|&index| style::colour(palette[usize::from(index)])).collect(),
            );
            (preview.clone(), number, ui.ctx().load_texture("preview", image, TextureOptions::LINEAR))
        });
        let size = texture.resolution_vec2();
        let zoom = (rect.shrink(6.0).size() / size).min_elem().min(1.0);
        ui.painter().image(
            texture.id(),
            Rect::from_center_size(rect.center(), size * zoom),
            WHOLE_TEXTURE,
            Color32::WHITE,
        );
    }
}

impl Choices {
    fn show(&mut self, ui: &mut Ui, tab: &Tab) {
        Grid::new("picture").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
            ui.label("Kind");
            choice(ui, &mut self.format, &[(PictureFormat::Png, "PNG picture"), (PictureFormat::Gif, "Looping GIF")]);
            ui.end_row();
            ui.label("Of");
            let is_gif = self.format == PictureFormat::Gif;
            let mut parts = vec![(Part::Whole, "Everything"), (Part::View, "The view")];
            parts.extend(tab.snapshot.selection.is_some().then_some((Part::Selection, "The selection")));
            parts.extend(
                (is_gif && tab.viewer.commands.moves_the_camera()).then_some((Part::Waypoints, "The waypoints")),
            );
            if parts.iter().all(|(part, _)| *part != self.part) {
                self.part = Part::Whole;
            }
            choice(ui, &mut self.part, &parts);
            ui.end_row();
            ui.label("Cell size");
            ui.add_enabled_ui(!matches!(self.part, Part::View | Part::Waypoints), |ui| {
                number_or_automatic(ui, &mut self.cell_pixels, "Automatic", 8, 1..=64, " px")
            });
            ui.end_row();
            ui.label("Length");
            ui.add_enabled_ui(is_gif && self.part != Part::Waypoints, |ui| {
                number_or_automatic(ui, &mut self.frames, "One loop", 100, 1..=10_000, " frames")
            });
            ui.end_row();
            ui.label("Frame rate");
            ui.add_enabled_ui(is_gif, |ui| {
                number_or_automatic(ui, &mut self.frame_rate, "To suit the length", 15, 1..=50, " a second")
            });
            ui.end_row();
        });
    }

    fn picture(&self, ui: &Ui, bench: &Workbench) -> Box<Picture> {
        let (tab, (theme, rule)) = (bench.tab(), canvas_look(ui.ctx(), bench));
        let settings = bench.settings_of(bench.active).for_lookahead();
        if self.part == Part::Waypoints
            && let Ok(mut film) = tab.viewer.commands.film(tab.snapshot.first_document(), theme, None, self.frame_rate)
        {
            film.settings = settings;
            return Box::new(film);
        }
        let mut picture = Picture::new(tab.document());
        (picture.theme, picture.document.rule, picture.settings) = (theme, rule.clone(), settings);
        picture.frame_rate = self.frame_rate;
        picture.region = bench.tab().snapshot.selection.clone().filter(|_| self.part == Part::Selection);
        picture.framing = match (self.part, self.cell_pixels) {
            (Part::View, _) => Framing::View(bench.tab().camera.viewport.clone()),
            (_, Some(pixels)) => Framing::Scale(Scale::pixels(pixels)),
            _ => Framing::Automatic,
        };
        Box::new(picture)
    }
}
