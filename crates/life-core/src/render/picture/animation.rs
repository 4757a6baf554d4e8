//! Looping GIF files.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use rayon::prelude::*;

use super::{Frame, Framing, Picture, PictureError};
use crate::analysis::Investigation;
use crate::cancel::Cancel;
use crate::document::Document;
use crate::engine::pool;
use crate::generation::Generation;
use crate::motion::Kind;
use crate::pattern::{Pattern, Point, Rect};
use crate::render::viewport::TRIANGLE_QUARTERS;
use crate::render::{Raster, Trails, Viewport};
use crate::rule::Tiling;

const DEFAULT_FRAMES: u32 = 100;
const MAX_FRAMES: u32 = 10_000;
/// The most pixels in all frames together.
const MAX_PIXELS: u64 = 1 << 31;

const MAX_WAITING_PIXELS: usize = 64 << 20;

/// What an animation shows.
struct Scene {
    /// The document of the first frame, with its marks merged in as states.
    first: Document,
    frames: u32,
    /// How many columns and rows of cells the view moves over all frames.
    shift: (i64, i64),
    /// The kind of the pattern, or `None` if the animation is not known to loop.
    kind: Option<Kind>,
}

impl Scene {
    fn travelled(&self, frame: u32, cell_pixels: u32) -> [i64; 2] {
        let share = |cells: i64| cells * i64::from(cell_pixels) * i64::from(frame) / i64::from(self.frames);
        [share(self.shift.0), share(self.shift.1)]
    }
}

impl Picture {
    /// Writes a looping animation with a generation in each frame, and returns the number of frames.
    ///
    /// Without `frames`, an oscillator or a gun gets one period, and a spaceship or puffer one with the view following it.
    /// A pattern that becomes one of these within 2,000 generations is shown from that generation on. Anything else
    /// gets 100 frames. A [path](Framing::Path) gives its own frames.
    pub fn write_gif(&self, sink: impl Write, frames: Option<u32>, cancel: &Cancel) -> Result<u32, PictureError> {
        let (scene, viewport) = self.stage(frames, cancel)?;
        let [width, height] = viewport.size().map(|side| side as u16);
        let delay = (self.frame_time(scene.frames).as_millis() / 10) as u16;
        let mut encoder = gif::Encoder::new(sink, width, height, &[]).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        // Compression takes most of the time, so frames are collected in batches and compressed in parallel.
        let threads = self.settings.threads();
        let batch = (MAX_WAITING_PIXELS / (usize::from(width) * usize::from(height))).clamp(1, 4 * threads);
        let mut write = |frames: &mut Vec<gif::Frame<'_>>| {
            match pool(threads) {
                Some(pool) => pool.install(|| frames.par_iter_mut().for_each(gif::Frame::make_lzw_pre_encoded)),
                None => frames.iter_mut().for_each(gif::Frame::make_lzw_pre_encoded),
            }
            frames.drain(..).try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(&frame).map_err(gif_error))
        };
        let mut waiting = Vec::new();
        self.shoot(&scene, &viewport, scene.frames, cancel, |frame| {
            let palette = Some(frame.palette.as_flattened().to_vec());
            waiting.push(gif::Frame {
                width,
                height,
                delay,
                palette,
                buffer: Cow::Owned(frame.pixels),
                ..gif::Frame::default()
            });
            if waiting.len() < batch { Ok(()) } else { write(&mut waiting) }
        })?;
        write(&mut waiting)?;
        encoder.into_inner().map_err(gif_error)?;
        Ok(scene.frames)
    }

    /// For a preview: passes the first `limit` frames that [`write_gif`](Self::write_gif) would write to `take`, and
    /// returns the number of frames in the whole animation.
    pub fn first_frames(
        &self,
        frames: Option<u32>,
        limit: u32,
        cancel: &Cancel,
        mut take: impl FnMut(Frame),
    ) -> Result<u32, PictureError> {
        let (scene, viewport) = self.stage(frames, cancel)?;
        self.shoot(&scene, &viewport, limit.min(scene.frames), cancel, |frame| {
            take(frame);
            Ok(())
        })?;
        Ok(scene.frames)
    }

    /// The first generation of the loop that [`write_gif`](Self::write_gif) makes when it is given no number of frames.
    /// `None` if no loop is found.
    pub fn loop_start(&self, cancel: &Cancel) -> Result<Option<Generation>, PictureError> {
        let first = self.document.clone().with_marks_as_states();
        let mut scene = Scene { first, frames: DEFAULT_FRAMES, shift: (0, 0), kind: None };
        self.find_loop(&mut scene, cancel)?;
        Ok(scene.kind.map(|_| scene.first.generation))
    }

    /// How long each frame is shown in an animation of `frames` frames. A GIF counts in hundredths of a second.
    pub fn frame_time(&self, frames: u32) -> Duration {
        let hundredths = match self.frame_rate {
            // Browsers slow down a GIF that asks for more than 50 frames a second.
            Some(rate) => (100.0 / f64::from(rate.clamp(1, 50))).round() as u32,
            None => (100 / frames.max(1)).clamp(6, 30),
        };
        Duration::from_millis(10) * hundredths
    }

    fn path(&self) -> Option<&[(Generation, Viewport)]> {
        if let Framing::Path(path) = &self.framing { Some(path) } else { None }
    }

    fn stage(&self, frames: Option<u32>, cancel: &Cancel) -> Result<(Scene, Viewport), PictureError> {
        let first = self.document.clone().with_marks_as_states();
        let frames = self.path().map(|path| path.len().try_into().unwrap_or(u32::MAX)).or(frames);
        let mut scene = Scene { first, frames: frames.unwrap_or(DEFAULT_FRAMES), shift: (0, 0), kind: None };
        if frames.is_none() {
            self.find_loop(&mut scene, cancel)?;
        }
        if !(1..=MAX_FRAMES).contains(&scene.frames) {
            return Err(PictureError::Frames(scene.frames, MAX_FRAMES));
        }

        let mut bounds: Option<Rect> = None;
        if self.region.is_none() && !matches!(self.framing, Framing::View(_) | Framing::Path(_)) {
            self.for_each_generation(&scene.first, scene.frames, cancel, |frame, pattern| {
                let [dx, dy] = scene.travelled(frame, 1);
                let seen = pattern.bounds().map(|bounds| bounds.translated(&Point::new(-dx, -dy)));
                bounds = bounds.take().into_iter().chain(seen).reduce(|a, b| a.union(&b));
                Ok(())
            })?;
        }
        let viewport = self.viewport(bounds)?;
        let [width, height] = viewport.size();
        let most = MAX_PIXELS / (u64::from(width) * u64::from(height));
        if u64::from(scene.frames) > most {
            return Err(PictureError::Frames(scene.frames, most as u32));
        }

        if scene.kind == Some(Kind::Gun) {
            // A gun's animation loops only once its streams reach out of the view. Run until a spaceship at c/16 would
            // have crossed the view, since few are slower.
            let side = viewport.cells().width().max(viewport.cells().height());
            let laps = side.magnitude() * 16u8 / scene.frames + 1u8;
            let goal = &scene.first.generation + &(laps * scene.frames).into();
            self.advance(&mut scene.first, &goal, cancel)?;
        }
        Ok((scene, viewport))
    }

    /// Moves a scene to where it starts to repeat, if it does, and cuts it to one period.
    fn find_loop(&self, scene: &mut Scene, cancel: &Cancel) -> Result<(), PictureError> {
        const LOOK_AHEAD: u64 = 2000;

        let analysis = Investigation::new(&scene.first, self.settings).conclude(&LOOK_AHEAD.into(), cancel);
        let (Some(settles_at), Some(motion)) = (analysis.settles_at, analysis.motion) else { return Ok(()) };
        let Some(period) = motion.period().to_u64().filter(|&period| period <= u64::from(MAX_FRAMES)) else {
            return Ok(());
        };
        // If the pattern ends as a still life or dies out, show how it gets there instead of the unchanging end.
        let comes_to_rest = period == 1 && analysis.kind != Kind::Spaceship && settles_at > scene.first.generation;
        if analysis.kind != Kind::Mixed && !comes_to_rest {
            self.advance(&mut scene.first, &settles_at, cancel)?;
            scene.frames = period as u32;
            scene.shift = motion.shift();
            scene.kind = Some(analysis.kind);
        }
        Ok(())
    }

    fn advance(&self, document: &mut Document, goal: &Generation, cancel: &Cancel) -> Result<(), PictureError> {
        let mut universe = document.universe().with_settings(self.settings);
        if !universe.advance_towards(goal, Duration::MAX, cancel)? {
            return Err(cancelled());
        }
        document.pattern = universe.pattern();
        document.generation = goal.clone();
        Ok(())
    }

    /// Draws the first `count` frames.
    fn shoot(
        &self,
        scene: &Scene,
        viewport: &Viewport,
        count: u32,
        cancel: &Cancel,
        mut take: impl FnMut(Frame) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let rule = &scene.first.rule;
        let has_trails = self.theme.shows_age(rule);
        let mut trails = Trails::default();
        // Before a loop, run some frames unseen so that the cells' ages build up. Otherwise the colours would jump when
        // the loop restarts.
        let warm_up = if has_trails && scene.kind.is_some() { 128u32.next_multiple_of(scene.frames) } else { 0 };
        self.for_each_generation(&scene.first, warm_up + count, cancel, |frame, pattern| {
            let scale = viewport.scale();
            let [dx, dy] = scene.travelled(frame, scale.cell_pixels()).map(|pixels| pixels >> scale.shrink.min(62));
            let size = viewport.size();
            let mut viewport = self.path().map_or(viewport, |path| &path[frame as usize].1).clone();
            viewport.resize(size);
            match viewport.tiling() {
                Tiling::Hexagonal => viewport.pan(dx - dy / 2, dy),
                Tiling::Triangular => viewport.pan(dx, dy * i64::from(TRIANGLE_QUARTERS) / 4),
                Tiling::Square => viewport.pan(dx, dy),
            }
            let mut raster = Raster::under(rule, pattern, &viewport);
            if has_trails {
                trails.apply(&mut raster, &self.generation_of(frame, &scene.first));
            }
            if frame < warm_up { Ok(()) } else { take(self.frame(&raster, &viewport, rule)) }
        })
    }

    fn generation_of(&self, frame: u32, first: &Document) -> Generation {
        self.path().map_or_else(|| &first.generation + u64::from(frame), |path| path[frame as usize].0.clone())
    }

    fn for_each_generation(
        &self,
        first: &Document,
        count: u32,
        cancel: &Cancel,
        mut visit: impl FnMut(u32, &Pattern) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let mut universe = first.universe().with_settings(self.settings);
        for frame in 0..count {
            if !universe.advance_towards(&self.generation_of(frame, first), Duration::MAX, cancel)?
                || cancel.is_cancelled()
            {
                return Err(cancelled());
            }
            visit(frame, &universe.pattern())?;
        }
        Ok(())
    }
}

fn cancelled() -> PictureError {
    io::Error::other("cancelled").into()
}

fn gif_error(error: gif::EncodingError) -> PictureError {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => io::Error::other(error).into(),
    }
}
