//! Noticing when garbage collection has stopped paying. Without this, HashLife near its memory limit would neither
//! fail nor get anywhere.

use crate::engine::OutOfMemory;

/// With so little freed, the engine would do nothing but collect.
const HOPELESSLY_FULL: f64 = 7.0 / 8.0;
/// From here on, collecting takes longer than filling what it frees. A passing peak is borne, a lasting one is not.
const TOO_FULL: f64 = 5.0 / 8.0;
const MAX_TOO_FULL_IN_A_ROW: u32 = 3;
/// A step that fills the memory this often is mostly computing the same results again.
const MAX_COLLECTIONS_IN_A_STEP: u32 = 32;

#[derive(Default)]
pub(super) struct Pressure {
    pub has_collected: bool,
    too_full_in_a_row: u32,
    collections_in_this_step: u32,
}

impl Pressure {
    /// Notes the share of the room that a collection has left in use. Fails if the step should be given up.
    pub fn note(&mut self, fullness: f64) -> Result<(), OutOfMemory> {
        self.has_collected = true;
        self.too_full_in_a_row = if fullness > TOO_FULL { self.too_full_in_a_row + 1 } else { 0 };
        self.collections_in_this_step += 1;
        let pays = fullness <= HOPELESSLY_FULL
            && self.too_full_in_a_row <= MAX_TOO_FULL_IN_A_ROW
            && self.collections_in_this_step <= MAX_COLLECTIONS_IN_A_STEP;
        if pays { Ok(()) } else { Err(OutOfMemory) }
    }

    pub fn end_step(&mut self) {
        self.collections_in_this_step = 0;
    }
}
