//! Cells as textures.

use eframe::egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2};
use life_core::{Pattern, Raster, Rule, Scale, Theme, Viewport};

use super::style;

pub const THUMBNAIL: f32 = 44.0;
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub fn image_of(raster: &Raster, palette: &[Color32; 256]) -> ColorImage {
    ColorImage::new(raster.size(), raster.samples().iter().map(|&sample| palette[usize::from(sample)]).collect())
}

/// A small picture of a pattern, with a cell or more to each texel.
pub fn thumbnail(context: &Context, pattern: &Pattern, rule: &Rule, theme: Theme) -> Option<TextureHandle> {
    let (bounds, room) = (pattern.bounds()?, ((THUMBNAIL - 4.0) * context.pixels_per_point()) as u32);
    let scale = Scale::fitting(bounds, room, room).min(Scale::pixels(1));
    let size = [bounds.width(), bounds.height()].map(|cells| {
        u32::try_from(cells >> scale.shrink_exponent()).unwrap_or(room) + u32::from(scale.shrink_exponent() > 0)
    });
    let raster = Raster::under(rule, pattern, &Viewport::centred_on(bounds, scale, size));
    let image = image_of(&raster, &raster.palette(theme, rule).map(style::colour));
    Some(context.load_texture("thumbnail", image, TextureOptions::NEAREST))
}
