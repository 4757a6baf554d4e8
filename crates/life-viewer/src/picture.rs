//! The pixels of a frame, and what the page draws over them.

use life_core::{Colour, Raster, Rule, Theme, Tiling, Trails};
use life_host::viewer::{Commands, Stage, pixels_of};
use serde::Serialize;

use crate::camera::Camera;
use crate::playing::Playing;

#[derive(Default)]
pub struct Painter {
    trails: Trails,
    pub pixels: Vec<u8>,
}

/// All lengths are in pixels of the canvas.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout<'a> {
    /// The painter's pixels are so many across, start at `offset`, and are each enlarged to the side `texel`.
    columns: usize,
    offset: [i64; 2],
    texel: u32,
    background: Colour,
    is_light: bool,
    has_grid: bool,
    labels: Vec<Label<'a>>,
}

#[derive(Serialize)]
struct Label<'a> {
    text: &'a str,
    middle: [f64; 2],
    size: f64,
    degrees: f64,
    opacity: f64,
    colour: Option<Colour>,
}

impl Painter {
    pub fn paint<'a>(
        &mut self,
        playing: &Playing,
        camera: &Camera,
        commands: &'a Commands,
        theme: Theme,
        rule: &Rule,
    ) -> Layout<'a> {
        let (viewport, generation) = (&camera.viewport, playing.generation());
        let mut raster = if theme.shows_age(rule) {
            self.trails.draw(playing.cells(), viewport, &generation.into())
        } else {
            Raster::under(rule, playing.cells(), viewport)
        };
        raster.thicken_if_sparse();
        let opaque = |samples: &[u8], palette: [Colour; 256]| {
            let palette = palette.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
            samples.iter().map(|&sample| palette[usize::from(sample)]).collect::<Vec<_>>().into_flattened()
        };
        let (columns, offset, texel) = if let Some(frame) = raster.with_icons(viewport, theme, rule) {
            self.pixels = opaque(&frame.pixels, frame.palette);
            (frame.size[0] as usize, [0, 0], 1)
        } else {
            let is_square = viewport.tiling() == Tiling::Square;
            let raster = if is_square { raster } else { raster.in_shapes(viewport, 0) };
            self.pixels = opaque(raster.samples(), raster.palette(theme, rule));
            (raster.size()[0], raster.offset(), if is_square { viewport.scale().cell_pixels() } else { 1 })
        };

        let unit = Stage::unit(viewport.size(), camera.stage.pixels_per_point);
        let labels = commands.labels.iter().filter_map(|label| {
            let look = label.appearance(pixels_of(viewport.scale()) / unit, generation as f64, commands.tracking)?;
            let (middle, size) = (look.pixel_in(viewport), look.size * unit);
            Some(Label {
                text: &label.text,
                middle,
                size,
                degrees: label.degrees,
                opacity: look.opacity,
                colour: label.colour,
            })
        });
        let (background, has_grid) = (theme.state_colour(0, rule), commands.has_grid == Some(true));
        Layout { columns, offset, texel, background, is_light: theme.is_light(), has_grid, labels: labels.collect() }
    }
}
