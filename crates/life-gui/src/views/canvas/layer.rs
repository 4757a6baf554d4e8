//! Cells as a texture.

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions};
use life_core::{Frame, Raster, Tiling, Viewport};

use super::screen::Screen;
use crate::widgets::{WHOLE_TEXTURE, image_of, style};

/// Square cells have a texel each, which the graphics card enlarges. Other shapes, and icons, have a texel for each pixel.
#[derive(Default)]
pub struct Layer {
    texture: Option<TextureHandle>,
    offset: [i64; 2],
    /// The side of a texel in pixels.
    texel: u32,
}

impl Layer {
    /// `line` is the sample for the lines between hexagons or triangles.
    pub fn set(&mut self, painter: &Painter, raster: Raster, viewport: &Viewport, palette: &[Color32; 256], line: u8) {
        let (raster, texel) = match viewport.tiling() {
            Tiling::Square => (raster, viewport.scale().cell_pixels()),
            _ => (raster.in_shapes(viewport, line), 1),
        };
        self.set_image(painter, image_of(&raster, palette), raster.offset(), texel);
    }

    pub fn set_frame(&mut self, painter: &Painter, frame: &Frame) {
        let palette = frame.palette.map(style::colour);
        let pixels = frame.pixels.iter().map(|&index| palette[usize::from(index)]).collect();
        self.set_image(painter, ColorImage::new(frame.size.map(|side| side as usize), pixels), [0, 0], 1);
    }

    fn set_image(&mut self, painter: &Painter, image: ColorImage, offset: [i64; 2], texel: u32) {
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(painter.ctx().load_texture("cells", image, TextureOptions::NEAREST)),
        }
        (self.offset, self.texel) = (offset, texel);
    }

    pub fn paint(&self, painter: &Painter, screen: Screen) {
        if let Some(texture) = &self.texture {
            let size = texture.resolution_vec2() * self.texel as f32 / screen.pixels_per_point;
            let place = Rect::from_min_size(screen.position_of(self.offset), size);
            painter.image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}
