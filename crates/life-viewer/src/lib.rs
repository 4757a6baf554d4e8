//! The viewer for other people's pages: one pattern, its `[[ ]]` commands and a camera. It runs in `js/worker.js`, and
//! `js/element.js` shows its frames. It has no editing and no history.

#![cfg(target_family = "wasm")]

mod camera;
mod picture;
mod playing;

use life_core::{Document, Theme};
use life_host::viewer::{Commands, Progress};
use life_host::words::shortened;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use self::camera::Camera;
use self::picture::{Layout, Painter};
use self::playing::Playing;

/// One pattern on a page.
#[wasm_bindgen]
pub struct Viewer {
    commands: Commands,
    progress: Progress,
    /// The point of interest that was last visited, until playing starts.
    place: Option<usize>,
    playing: Playing,
    camera: Camera,
    painter: Painter,
}

/// What a frame shows beside its pixels.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status<'a> {
    generation: String,
    population: String,
    speed: String,
    caption: &'a str,
    is_playing: bool,
    /// Whether the next frame will differ, even without a command.
    is_busy: bool,
    has_places: bool,
    layout: Layout<'a>,
}

#[wasm_bindgen]
impl Viewer {
    /// Reads a pattern file. Without `may_start`, the command `AUTOSTART` is not obeyed.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, may_start: bool) -> Result<Self, JsError> {
        let document = text.parse::<Document>()?.with_marks_as_states();
        let commands = Commands::of(&document.comments);
        let (camera, mut playing) = (Camera::new(&document, &commands), Playing::new(document));
        playing.go_to(commands.starts_from.unwrap_or(0));
        playing.is_playing = may_start && commands.starts_playing;
        Ok(Self { commands, progress: Progress::default(), place: None, playing, camera, painter: Painter::default() })
    }

    /// `x` and `y` are pixels: how far to pan, or about which pixel to zoom.
    pub fn act(&mut self, action: &str, x: f64, y: f64) {
        let (playing, pixel) = (&mut self.playing, [x as i64, y as i64]);
        match action {
            "play" => {
                (playing.is_playing, self.place) = (!playing.is_playing, None);
                self.camera.is_steered |= playing.is_playing && self.commands.moves_the_camera();
            }
            "step" => playing.pause_at(playing.intended().saturating_add(1)),
            "back" => playing.pause_at(playing.intended().saturating_sub(1)),
            "reset" => {
                playing.pause_at(0);
                (self.progress, self.place) = Default::default();
                self.camera.reset();
            }
            "faster" => playing.change_speed(2.0),
            "slower" => playing.change_speed(0.5),
            "pan" => self.camera.taken().pan(pixel[0], pixel[1]),
            "zoom-in" | "zoom-out" => self.camera.zoom(action == "zoom-in", pixel),
            "fit" => self.camera.fit(playing.cells()),
            "place" if !self.commands.places.is_empty() => {
                let index = self.place.map_or(0, |last| (last + 1) % self.commands.places.len());
                let place = &self.commands.places[*self.place.insert(index)];
                self.camera.visit(place.camera);
                if place.generation > 0 {
                    playing.pause_at(place.generation);
                }
            }
            _ => {}
        }
    }

    /// Plays for so many seconds, and draws. Returns the `Status` as JSON.
    pub fn frame(
        &mut self,
        seconds: f64,
        width: u32,
        height: u32,
        pixel_ratio: f64,
        is_light: bool,
    ) -> Result<String, JsError> {
        let Self { commands, progress, playing, camera, painter, place } = self;
        playing.play(seconds, commands, progress)?;
        camera.update([width, height], pixel_ratio, playing, commands, progress);
        let plain = (if is_light { Theme::Light } else { Theme::Dark }, playing.rule().clone());
        let (theme, rule) = commands.look(playing.rule()).unwrap_or(plain);
        let status = Status {
            generation: shortened(playing.absolute(playing.generation())),
            population: shortened(playing.cells().population_under(&rule)),
            speed: shortened(format_args!("{:.0}", playing.generations_per_second())),
            caption: place.map_or_else(|| progress.caption(commands), |place| &commands.places[place].caption),
            is_playing: playing.is_playing,
            is_busy: playing.is_playing || playing.intended() != playing.generation(),
            has_places: !commands.places.is_empty(),
            layout: painter.paint(playing, camera, commands, theme, &rule),
        };
        Ok(serde_json::to_string(&status)?)
    }

    /// The cells of the last frame, as red, green, blue and opacity.
    pub fn pixels(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.painter.pixels)
    }
}
