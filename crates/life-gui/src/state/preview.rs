//! A small copy of the picture that would be exported.

use std::time::Duration;

use anyhow::Result;
use life_core::{Cancel, Colour, Frame, Framing, Picture};
use life_host::files::PictureFormat;
use life_host::looping;
use serde_bytes::ByteBuf;

/// The preview's frames, or a message that says why they could not be drawn.
pub type Preview = Result<Film, String>;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Film {
    /// The first frames of the picture. Each is an image of [`size`](Self::size) whose bytes index a palette, with that
    /// palette.
    pub frames: Vec<(ByteBuf, Vec<Colour>)>,
    pub size: [usize; 2],
    pub frame_time: Duration,
    /// The width and height of the exported picture, in pixels.
    pub full_size: [u32; 2],
    pub frame_count: u32,
    /// Whether one loop was asked for, and the cells are not known to repeat.
    pub lacks_loop: bool,
}

impl Film {
    const LARGEST: [u32; 2] = [720, 400];
    const MOST_FRAMES: u32 = 60;

    pub fn of(picture: Picture, format: PictureFormat, frames: Option<u32>, cancel: &Cancel) -> Result<Self> {
        let mut film = Self { frame_count: 1, ..Self::default() };
        let picture = looping::prepared(picture, format, frames, cancel)?;
        match format {
            PictureFormat::Png => film.add(&picture.still()?),
            PictureFormat::Gif => {
                let has_own_length = frames.is_some() || matches!(picture.framing, Framing::Path(_));
                film.lacks_loop = !has_own_length && picture.loop_start(cancel)?.is_none();
                film.frame_count = picture.first_frames(frames, Self::MOST_FRAMES, cancel, |frame| film.add(&frame))?;
            }
        }
        film.frame_time = picture.frame_time(film.frame_count);
        Ok(film)
    }

    /// Adds a shrunken copy of a frame. A square of pixels becomes background only if all of it is background, so that
    /// no cell is lost.
    fn add(&mut self, frame: &Frame) {
        let [width, height] = frame.size;
        let shrink = width.div_ceil(Self::LARGEST[0]).max(height.div_ceil(Self::LARGEST[1])) as usize;
        self.full_size = frame.size;
        self.size = frame.size.map(|side| (side as usize).div_ceil(shrink));
        let mut small = vec![0; self.size[0] * self.size[1]];
        for (y, row) in frame.pixels.chunks(width as usize).enumerate() {
            for (x, &pixel) in row.iter().enumerate().filter(|&(_, &pixel)| pixel != 0) {
                small[y / shrink * self.size[0] + x / shrink] = pixel;
            }
        }
        self.frames.push((small.into(), frame.palette.into()));
    }
}
