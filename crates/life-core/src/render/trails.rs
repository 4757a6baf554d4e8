//! Cell age and trails, worked out from the frames that are shown, so that they cost the engines nothing.

use super::Raster;
use super::raster::Meaning;
use crate::generation::Generation;

/// Samples below this are the ages of live cells; from it on they count the generations since a death.
pub(super) const FIRST_FADE: u8 = 128;
pub(super) const FADE_STEPS: u8 = 24;

/// The memory that [`Theme::Age`](super::Theme::Age) needs.
#[derive(Default)]
pub struct Trails {
    last: Option<(Raster, Generation)>,
}

impl Trails {
    /// Replaces the states in a frame of a two-state rule by ages. Where it does not closely follow the last frame,
    /// every cell counts as newborn. A frame with several cells to a pixel stays as it is.
    pub fn apply(&mut self, raster: &mut Raster, generation: &Generation) {
        if raster.meaning != Meaning::State {
            self.last = None;
            return;
        }
        raster.meaning = Meaning::Age;
        let follows = self.last.take().filter(|(_, last)| last <= generation).and_then(|(last, last_generation)| {
            let elapsed = (generation - &last_generation).to_u64().filter(|&elapsed| elapsed <= FADE_STEPS.into())?;
            Some(((&raster.corner - &last.corner).to_i64()?, elapsed as u8, last))
        });
        if let Some(((dx, dy), elapsed, last)) = follows {
            let shared = |shift: i64, new: usize, old: usize| {
                shift.saturating_neg().max(0)..(old as i64).saturating_sub(shift).min(new as i64)
            };
            for y in shared(dy, raster.rows, last.rows) {
                for x in shared(dx, raster.columns, last.columns) {
                    let sample = &mut raster.samples[y as usize * raster.columns + x as usize];
                    *sample = match (*sample != 0, last.samples[(y + dy) as usize * last.columns + (x + dx) as usize]) {
                        (true, age @ 1..FIRST_FADE) => (age + elapsed).min(FIRST_FADE - 1),
                        (true, _) => 1,
                        (false, 1..FIRST_FADE) => FIRST_FADE,
                        (false, fade @ FIRST_FADE..) if fade + elapsed < FIRST_FADE + FADE_STEPS => fade + elapsed,
                        (false, _) => 0,
                    };
                }
            }
        }
        self.last = Some((raster.clone(), generation.clone()));
    }
}
