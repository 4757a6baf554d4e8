//! Cell age and trails, worked out from the frames that are shown, so that they cost the engines nothing.

use std::collections::VecDeque;

use super::raster::Meaning;
use super::{Raster, Viewport};
use crate::generation::Generation;
use crate::pattern::Pattern;

/// Samples below this are the ages of live cells; from it on they count the generations since a death.
pub(super) const FIRST_FADE: u8 = 128;
pub(super) const FADE_STEPS: u8 = 24;
const OLDEST: u8 = FIRST_FADE - 1;
/// How many frames are kept for working out ages after the view changes. Few cells live through this many frames unless
/// they are part of a still life.
const RECENT_FRAMES: usize = 6;

/// What [`Theme::Age`](super::Theme::Age) must remember of earlier frames to colour cells by age.
#[derive(Default)]
pub struct Trails {
    last: Option<(Raster, Generation)>,
    /// The last few patterns that [`draw`](Self::draw) was given, the oldest first. `viewport` is the view of the last
    /// call.
    recent: VecDeque<(Pattern, Generation)>,
    viewport: Option<Viewport>,
    /// The earliest generation that `draw` was given.
    start: Option<Generation>,
}

impl Trails {
    /// Replaces the states in a frame of a two-state rule by ages. A cell that the last frame did not show counts as
    /// newborn. A frame with several cells to a pixel stays as it is.
    pub fn apply(&mut self, raster: &mut Raster, generation: &Generation) {
        if raster.meaning != Meaning::State {
            self.last = None;
            return;
        }
        raster.meaning = Meaning::Age;
        if let Some((last, then)) = &self.last {
            let elapsed = (generation - then).to_f64().min(OLDEST.into()) as u8;
            let leaves_trails = generation >= then && elapsed <= FADE_STEPS;
            combine(raster, last, |state, before| match (state != 0, before) {
                (true, age @ 1..FIRST_FADE) => (age + elapsed).min(OLDEST),
                (true, _) => 1,
                (false, _) if !leaves_trails => 0,
                (false, 1..FIRST_FADE) => FIRST_FADE,
                (false, fade @ FIRST_FADE..) if fade + elapsed < FIRST_FADE + FADE_STEPS => fade + elapsed,
                (false, _) => 0,
            });
        }
        self.last = Some((raster.clone(), generation.clone()));
    }

    /// Samples the next frame, with ages in place of states. Unlike [`apply`](Self::apply), it also estimates the ages
    /// of cells that were out of view.
    pub fn draw(&mut self, pattern: &Pattern, viewport: &Viewport, generation: &Generation) -> Raster {
        if self.viewport.replace(viewport.clone()).is_some_and(|last| last != *viewport) {
            self.replay(viewport);
        }
        let mut raster = Raster::new(pattern, viewport);
        self.apply(&mut raster, generation);

        self.recent.retain(|(_, then)| then < generation);
        if self.start.as_ref().is_none_or(|start| start > generation) {
            self.start = Some(generation.clone());
        }
        if self.recent.len() == RECENT_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back((pattern.clone(), generation.clone()));
        raster
    }

    /// Recomputes the last frame for another view from the recent patterns. A cell that lived through all of them
    /// counts as alive since `start`. A cell that was in the old view keeps its exact age.
    fn replay(&mut self, viewport: &Viewport) {
        let seen = self.last.take();
        if viewport.scale().shrink_exponent() > 0 {
            return;
        }
        let (Some((oldest, _)), Some(start)) = (self.recent.front(), &self.start) else { return };
        let frames = [(oldest.clone(), start.clone())].into_iter().chain(self.recent.clone());
        for (pattern, generation) in frames {
            self.apply(&mut Raster::new(&pattern, viewport), &generation);
        }
        if let (Some((replayed, _)), Some((seen, _))) = (&mut self.last, seen) {
            combine(replayed, &seen, |_, exact| exact);
        }
    }
}

/// Where the two rasters overlap, replaces each sample of `raster` by `combined` of that sample and the one in `other`.
fn combine(raster: &mut Raster, other: &Raster, combined: impl Fn(u8, u8) -> u8) {
    let Some((dx, dy)) = (&raster.corner - &other.corner).to_i64() else { return };
    let shared = |shift: i64, own: usize, other: usize| {
        shift.saturating_neg().max(0)..(other as i64).saturating_sub(shift).min(own as i64)
    };
    for y in shared(dy, raster.rows, other.rows) {
        for x in shared(dx, raster.columns, other.columns) {
            let sample = &mut raster.samples[y as usize * raster.columns + x as usize];
            *sample = combined(*sample, other.samples[(y + dy) as usize * other.columns + (x + dx) as usize]);
        }
    }
}
