//! Animations that follow the waypoints.

use anyhow::{Result, ensure};
use life_core::{Document, Framing, Generation, Picture, Scale, Theme, Viewport};

use super::{Commands, Stage, Waypoint};

impl Commands {
    /// A GIF of a pattern from its first generation on, with the camera and the colours of its commands.
    pub fn film(
        &self,
        first: Document,
        theme: Theme,
        size: Option<[u32; 2]>,
        frame_rate: Option<u32>,
    ) -> Result<Picture> {
        ensure!(self.moves_the_camera(), "the pattern has no waypoints or tracking that move the camera");
        let (size @ [width, height], frame_rate) = (size.unwrap_or([640, 480]), frame_rate.unwrap_or(20));
        let bounds = first.pattern.bounds();
        let scale =
            bounds.map_or(Scale::pixels(8), |bounds| Scale::fitting(bounds, width, height).min(Scale::pixels(16)));
        let middle = self.middle(bounds, &first.rule);
        let stage = Stage { middle, scale, size, pixels_per_point: f64::INFINITY, rule: first.rule.clone() };
        let mut picture = Picture::new(first);
        picture.framing = Framing::Path(self.path(&stage, &picture.document.generation, frame_rate));
        picture.frame_rate = Some(frame_rate);
        (picture.theme, picture.document.rule) = self.look(&stage.rule).unwrap_or((theme, stage.rule));
        Ok(picture)
    }

    /// The generation and the view of each frame.
    pub(super) fn path(&self, stage: &Stage, first: &Generation, frame_rate: u32) -> Vec<(Generation, Viewport)> {
        /// One more than a GIF may have, so that a longer path is refused and not cut.
        const MOST_FRAMES: usize = 10_001;
        /// The generations to film if the camera tracks for ever, with no `STOP`, `LOOP` or further waypoint.
        const ENDLESS: u64 = 200;

        let last = &self.waypoints[self.waypoints.len() - 1];
        let end = self.loop_length.or(self.stop).or((self.waypoints.len() == 1).then_some(ENDLESS));
        let rest = end.filter(|&end| end > last.generation).map(|generation| Waypoint {
            generation,
            pause: None,
            ..last.clone()
        });
        let ends = self.waypoints[1..].iter().chain(&rest);
        let frames = self.waypoints.iter().zip(ends).zip(1..).flat_map(|((from, to), number)| {
            let generations = to.generation - from.generation;
            let (steps_per_second, step) = to.pace().unwrap_or((Waypoint::USUAL_RATE, 1));
            let seconds = to.pause.unwrap_or(generations as f64 / (steps_per_second * step as f64));
            let count = (seconds * f64::from(frame_rate)).ceil() as u64;
            (0..count).map(move |frame| {
                let share = frame as f64 / count as f64;
                let generation = from.generation.saturating_add((share * generations as f64) as u64);
                (first + generation, stage.viewport(self.camera_towards(number, share, generation as f64)))
            })
        });
        frames.take(MOST_FRAMES).collect()
    }
}
