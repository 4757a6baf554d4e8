//! Looping GIF files.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Framing, Picture, PictureError, pixels};
use crate::analysis::{Investigation, Kind};
use crate::cancel::Cancel;
use crate::pattern::{Pattern, Point, Rect};
use crate::render::{Raster, Theme, Trails};

const DEFAULT_FRAMES: u32 = 100;
const MAX_FRAMES: u32 = 10_000;
/// For all frames together.
const MAX_PIXELS: u64 = 1 << 31;

impl Picture {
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
}

fn gif_error(error: gif::EncodingError) -> PictureError {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => io::Error::other(error).into(),
    }
}
