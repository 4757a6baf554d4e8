//! Framing a document as a picture.

mod animation;
mod png_file;

use std::io::{self, Write};

use num_bigint::BigInt;

use super::{Colour, Raster, Scale, Theme, Viewport};
use crate::document::Document;
use crate::engine::{EngineError, EngineSettings};
use crate::generation::Generation;
use crate::pattern::{Point, Rect};
use crate::rule::{Rule, Tiling};
use crate::text::listed;

const MAX_SIDE: u32 = 16_384;
/// Cells of at least this many pixels a side are separated by a line of background.
const SMALLEST_SPACED_CELL: u32 = 5;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The width and height, in pixels, that it would have.
    #[error("a picture of {0} x {1} pixels cannot be made; each side must be 1 to {MAX_SIDE}")]
    Size(BigInt, BigInt),
    /// The number of frames that was asked for, and the most there can be at this size.
    #[error("an animation of this size can have 1 to {1} frames, not {0}")]
    Frames(u32, u32),
    /// The text that names no theme.
    #[error("\"{0}\" is not a theme; use {themes}", themes = listed(Theme::ALL))]
    Theme(String),
    /// The frames could not be computed.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The writer failed, or the work was cancelled.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// How large a picture is.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Framing {
    /// Just large enough for the pattern, at a scale chosen to suit a screen.
    #[default]
    Automatic,
    /// Just large enough for the pattern at this scale.
    Scale(Scale),
    /// This width and height in pixels, with the cells as large as fits.
    Size(u32, u32),
    /// Just what this view shows.
    View(Viewport),
    /// For an animation, the generation and the view of each frame. No generation is before the document's, and all views
    /// have one size.
    Path(Vec<(Generation, Viewport)>),
}

/// The pixels of a picture, or of one moment of an animation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Width and height.
    pub size: [u32; 2],
    /// An index into the palette for each pixel, in reading order.
    pub pixels: Vec<u8>,
    /// The colours.
    pub palette: [Colour; 256],
}

/// A picture of a document, to be written as PNG or GIF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// The first or only frame.
    pub document: Document,
    /// The cells to show. With `None`, the picture covers the pattern in all frames.
    pub region: Option<Rect>,
    /// Its size.
    pub framing: Framing,
    /// Its colours.
    pub theme: Theme,
    /// How later frames are computed.
    pub settings: EngineSettings,
    /// An animation's frames per second, from 1 to 50. With `None`, the rate is chosen from the number of frames.
    pub frame_rate: Option<u32>,
}

impl Picture {
    /// A picture of all of a document, in the dark theme.
    pub fn new(document: Document) -> Self {
        Self {
            document,
            region: None,
            framing: Framing::Automatic,
            theme: Theme::Dark,
            settings: EngineSettings::default(),
            frame_rate: None,
        }
    }

    /// Writes the document's cells as a PNG file.
    pub fn write_png(&self, sink: impl Write) -> Result<(), PictureError> {
        let Frame { size, pixels, palette } = self.still()?;
        Ok(png_file::write(sink, size, &pixels, &palette)?)
    }

    /// What [`write_png`](Self::write_png) writes.
    pub fn still(&self) -> Result<Frame, PictureError> {
        let Document { pattern, rule, .. } = self.document.clone().with_marks_as_states();
        let viewport = self.viewport(pattern.bounds().cloned())?;
        Ok(self.frame(&Raster::under(&rule, &pattern, &viewport), &viewport, &rule))
    }

    fn frame(&self, raster: &Raster, viewport: &Viewport, rule: &Rule) -> Frame {
        raster.with_icons(viewport, self.theme, rule).unwrap_or_else(|| Frame {
            size: viewport.size(),
            pixels: pixels(raster, viewport),
            palette: raster.palette(self.theme, rule),
        })
    }

    fn viewport(&self, bounds: Option<Rect>) -> Result<Viewport, PictureError> {
        const MARGIN: i64 = 2;
        let bounds = bounds.unwrap_or_else(|| Rect::spanning(&Point::default(), &Point::default()));
        let margin = Point::new(MARGIN, MARGIN);
        let region = self
            .region
            .clone()
            .unwrap_or_else(|| Rect::spanning(&(bounds.top_left() - &margin), &(bounds.bottom_right() + &margin)));
        let region = Viewport::extent(&region, self.document.rule.tiling());
        let needed = |scale: Scale| {
            (
                scale,
                [region.width(), region.height()]
                    .map(|cells| ((cells * scale.cell_pixels() - 1u8) >> scale.shrink) + 1u8),
            )
        };
        let given = match &self.framing {
            Framing::View(view) => Some(view),
            Framing::Path(path) => path.first().map(|(_, view)| view),
            _ => None,
        };
        let (scale, [width, height]) = match &self.framing {
            _ if let Some(view) = given => (view.scale(), view.size().map(BigInt::from)),
            Framing::Scale(scale) => needed(*scale),
            Framing::Size(width, height) => {
                (Scale::fitting(&region, *width, *height), [(*width).into(), (*height).into()])
            }
            _ => needed(Scale::fitting(&region, 1600, 1200).min(Scale::pixels(16))),
        };
        let side = |side: &BigInt| u32::try_from(side).ok().filter(|side| (1..=MAX_SIDE).contains(side));
        match (side(&width).zip(side(&height)), given) {
            (None, _) => Err(PictureError::Size(width, height)),
            (_, Some(view)) => Ok(view.clone()),
            (Some(size), _) => Ok(Viewport::centred_on(&region, scale, size.into()).under(&self.document.rule)),
        }
    }
}

/// A palette index for each pixel of the view.
fn pixels(raster: &Raster, viewport: &Viewport) -> Vec<u8> {
    if viewport.tiling() != Tiling::Square {
        return raster.in_shapes(viewport, 0).samples;
    }
    let cell = viewport.scale().cell_pixels();
    if cell == 1 {
        return raster.samples.clone();
    }
    let [columns, rows] = [0, 1].map(|axis| {
        let sample_at = move |pixel: u32| {
            let along = (i64::from(pixel) - raster.offset()[axis]) as u32;
            (cell < SMALLEST_SPACED_CELL || !along.is_multiple_of(cell)).then_some((along / cell) as usize)
        };
        (0..viewport.size()[axis]).map(sample_at).collect::<Vec<_>>()
    });
    let line = |row: &Option<usize>| {
        let row = *row;
        columns.iter().map(move |&column| {
            row.zip(column).map_or(0, |(row, column)| raster.samples[row * raster.columns + column])
        })
    };
    rows.iter().flat_map(line).collect()
}
