//! Drawing cells as pixels. The cost depends on the number of pixels, never on the number of cells.

mod icons;
mod picture;
mod rare_states;
mod raster;
mod shapes;
#[cfg(test)]
mod tests;
mod theme;
mod trails;
mod viewport;

pub use picture::{Frame, Framing, Picture, PictureError};
pub use raster::Raster;
pub use theme::{Colour, Theme};
pub use trails::Trails;
pub use viewport::{Scale, Viewport};
