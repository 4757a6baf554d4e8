//! PNG and GIF files.

use std::borrow::Cow;
use std::io::{self, Write};

use num_bigint::BigInt;

use super::{Raster, Scale, Theme, Trails, Viewport};
use crate::{Cancel, Document, EngineError, EngineSettings, Investigation, Kind, Pattern, Point, Rect};

const MAX_SIDE: u32 = 16_384;
const DEFAULT_FRAMES: u32 = 100;
const MAX_FRAMES: u32 = 10_000;
/// For all frames together.
const MAX_PIXELS: u64 = 1 << 31;
/// From this size on, a line of background parts the cells.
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
    #[error("\"{0}\" is not a theme; use dark, light, age, contrast or colour-blind")]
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
#[non_exhaustive]
pub enum Framing {
    /// As large as the cells need at a size that suits a screen.
    #[default]
    Automatic,
    /// As large as the cells need at this scale.
    Scale(Scale),
    /// This width and height in pixels, with the cells as large as fits.
    Size(u32, u32),
    /// Just what this view shows.
    View(Viewport),
}

/// A picture of a document, to be written as PNG or GIF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// The first or only frame.
    pub document: Document,
    /// The part to show; `None` for everywhere that the cells get to.
    pub region: Option<Rect>,
    /// Its size.
    pub framing: Framing,
    /// Its colours.
    pub theme: Theme,
    /// How later frames are computed.
    pub settings: EngineSettings,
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
        }
    }

    /// Writes the document's generation.
    pub fn write_png(&self, sink: impl Write) -> Result<(), PictureError> {
        let viewport = self.viewport(self.document.pattern.bounds().cloned())?;
        let raster = Raster::new(&self.document.pattern, &viewport);
        let mut encoder = png::Encoder::new(sink, viewport.size()[0], viewport.size()[1]);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_palette(raster.palette(self.theme, &self.document.rule).as_flattened().to_vec());
        let mut writer = encoder.write_header().map_err(png_error)?;
        writer.write_image_data(&pixels(&raster, &viewport)).and_then(|()| writer.finish()).map_err(png_error)
    }

    /// Writes a looping animation with a generation in each frame, and returns the number of frames.
    ///
    /// Without `frames`, an oscillator or a gun gets one period, a spaceship one period with the view following it,
    /// and anything else 100 frames.
    pub fn write_gif(&self, sink: impl Write, frames: Option<u32>, cancel: &Cancel) -> Result<u32, PictureError> {
        let one_loop = if frames.is_none() { self.one_loop(cancel) } else { None };
        let (frames, shift) = one_loop.unwrap_or((frames.unwrap_or(DEFAULT_FRAMES), (0, 0)));
        if !(1..=MAX_FRAMES).contains(&frames) {
            return Err(PictureError::Frames(frames, MAX_FRAMES));
        }
        let travelled = |frame: u32, cell: u32| {
            [shift.0, shift.1].map(|cells| cells * i64::from(cell) * i64::from(frame) / i64::from(frames))
        };
        let mut bounds: Option<Rect> = None;
        if self.region.is_none() && !matches!(self.framing, Framing::View(_)) {
            self.for_each_frame(frames, cancel, |frame, pattern| {
                let [dx, dy] = travelled(frame, 1);
                let seen = pattern.bounds().map(|bounds| bounds.translated(&Point::new(-dx, -dy)));
                bounds = bounds.take().into_iter().chain(seen).reduce(|a, b| a.union(&b));
                Ok(())
            })?;
        }
        let viewport = self.viewport(bounds)?;
        let [width, height] = viewport.size();
        let most = MAX_PIXELS / (u64::from(width) * u64::from(height));
        if u64::from(frames) > most {
            return Err(PictureError::Frames(frames, most as u32));
        }

        let has_trails = self.theme == Theme::Age && self.document.rule.states() == 2;
        let mut trails = Trails::default();
        // Ages need time to build up, or a loop would show its seam.
        let warm_up = if has_trails && one_loop.is_some() { 128u32.next_multiple_of(frames) } else { 0 };
        let mut encoder = gif::Encoder::new(sink, width as u16, height as u16, &[]).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        self.for_each_frame(warm_up + frames, cancel, |frame, pattern| {
            let (mut viewport, scale) = (viewport.clone(), viewport.scale());
            let [dx, dy] = travelled(frame, scale.cell_pixels()).map(|pixels| pixels >> scale.shrink.min(62));
            viewport.pan(dx, dy);
            let mut raster = Raster::new(pattern, &viewport);
            if has_trails {
                trails.apply(&mut raster, &u64::from(frame).into());
            }
            if frame < warm_up {
                return Ok(());
            }
            let frame = gif::Frame {
                width: width as u16,
                height: height as u16,
                // Hundredths of a second. A short period is shown more slowly.
                delay: (100 / frames).clamp(6, 30) as u16,
                palette: Some(raster.palette(self.theme, &self.document.rule).as_flattened().to_vec()),
                buffer: Cow::Owned(pixels(&raster, &viewport)),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(gif_error)
        })?;
        encoder.into_inner().map_err(gif_error)?;
        Ok(frames)
    }

    /// The number of frames after which the document is back, and how far it has moved.
    fn one_loop(&self, cancel: &Cancel) -> Option<(u32, (i64, i64))> {
        const LOOK_AHEAD: u64 = 500;

        let analysis = Investigation::new(&self.document, self.settings).conclude(&LOOK_AHEAD.into(), cancel);
        let repeats = analysis.settles_at.as_ref() == Some(&self.document.generation) && analysis.kind != Kind::Mixed;
        let motion = analysis.motion.filter(|_| repeats)?;
        Some((motion.period().to_u64().filter(|&period| period <= MAX_FRAMES.into())? as u32, motion.shift()))
    }

    fn for_each_frame(
        &self,
        frames: u32,
        cancel: &Cancel,
        mut visit: impl FnMut(u32, &Pattern) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let mut universe = self.document.universe().with_settings(self.settings);
        for frame in 0..frames {
            if cancel.is_cancelled() {
                return Err(io::Error::other("cancelled").into());
            }
            universe.advance(u64::from(frame > 0))?;
            visit(frame, &universe.pattern())?;
        }
        Ok(())
    }

    fn viewport(&self, bounds: Option<Rect>) -> Result<Viewport, PictureError> {
        const MARGIN: i64 = 2;
        let bounds = bounds.unwrap_or_else(|| Rect::spanning(&Point::default(), &Point::default()));
        let margin = Point::new(MARGIN, MARGIN);
        let region = self
            .region
            .clone()
            .unwrap_or_else(|| Rect::spanning(&(bounds.top_left() - &margin), &(bounds.bottom_right() + &margin)));
        let needed = |scale: Scale| {
            (
                scale,
                [region.width(), region.height()]
                    .map(|cells| ((cells * scale.cell_pixels() - 1u8) >> scale.shrink) + 1u8),
            )
        };
        let (scale, [width, height]) = match &self.framing {
            Framing::Automatic => needed(Scale::fitting(&region, 1600, 1200).min(Scale::pixels(16))),
            Framing::Scale(scale) => needed(*scale),
            Framing::Size(width, height) => {
                (Scale::fitting(&region, *width, *height), [(*width).into(), (*height).into()])
            }
            Framing::View(view) => (view.scale(), view.size().map(BigInt::from)),
        };
        let side = |side: &BigInt| u32::try_from(side).ok().filter(|side| (1..=MAX_SIDE).contains(side));
        match (side(&width).zip(side(&height)), &self.framing) {
            (None, _) => Err(PictureError::Size(width, height)),
            (_, Framing::View(view)) => Ok(view.clone()),
            (Some(size), _) => Ok(Viewport::centred_on(&region, scale, size.into())),
        }
    }
}

/// A palette index for each pixel of the view.
fn pixels(raster: &Raster, viewport: &Viewport) -> Vec<u8> {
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

fn png_error(error: png::EncodingError) -> PictureError {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        error => io::Error::other(error).into(),
    }
}

fn gif_error(error: gif::EncodingError) -> PictureError {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => io::Error::other(error).into(),
    }
}
