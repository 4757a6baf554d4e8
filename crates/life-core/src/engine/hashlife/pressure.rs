//! Detects when garbage collection frees too little to be worth its time. Without this, HashLife near its memory limit
//! would neither fail nor make progress.

use crate::engine::OutOfMemory;

/// A step is given up at once if a collection leaves more than this fraction in use, since the engine would do nothing
/// but collect.
const HOPELESSLY_FULL: f64 = 7.0 / 8.0;
/// Above this fraction in use, a collection takes longer than filling the memory that it frees. That is tolerated only
/// for a few collections in a row.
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
    /// Records a collection that left the fraction `fullness` of the store in use. Fails if the step should be given
    /// up.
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
