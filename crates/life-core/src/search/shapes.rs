//! A lasting memory from the bits of a few cells to the objects that they are.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::census::Sightings;
use crate::analysis::{Appraisal, Appraiser, Body, Tally};
use crate::pattern::set_bits;
use crate::rule::Rule;

/// Rows of cells from the top, with no empty row or column around them.
pub(super) type Shape = [u64];

/// Cuts the empty rows and columns off, and returns the column and row of the corner. There must be a cell.
pub(super) fn trim(rows: &mut Vec<u64>) -> (i64, i64) {
    let left = rows.iter().fold(0, |any, row| any | row).trailing_zeros();
    let top = rows.iter().take_while(|&&row| row == 0).count();
    rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1));
    rows.drain(..top);
    rows.iter_mut().for_each(|row| *row >>= left);
    (left.into(), top as i64)
}

/// A shape that repeats.
pub(super) struct Known {
    /// With the shape's corner at (0, 0).
    pub body: Body,
    /// Each as its number in the [`Ledger`], and how many there are.
    pub objects: Vec<(usize, u64)>,
}

/// The objects of the soups so far.
#[derive(Default)]
pub(super) struct Ledger {
    numbers: FxHashMap<String, usize>,
    pub sightings: Vec<Sightings>,
}

impl Ledger {
    pub fn number_of(&mut self, code: &str) -> usize {
        *self.numbers.entry(code.into()).or_insert_with(|| {
            self.sightings.push(Sightings::default());
            self.sightings.len() - 1
        })
    }

    /// Catagolue's way of naming what is too large for a code.
    pub fn entry_for(&mut self, tally: &Tally) -> (usize, u64) {
        let oversized = || match (tally.motion().shift(), tally.motion().period()) {
            ((0, 0), period) if *period == 1.into() => format!("ov_s{}", tally.picture().population()),
            ((0, 0), period) => format!("ov_p{period}"),
            (_, period) => format!("ov_q{period}"),
        };
        (self.number_of(&tally.apgcode().map_or_else(oversized, String::from)), tally.count() as u64)
    }

    /// Hands over what has been seen since the last call.
    pub fn drain(&mut self) -> impl Iterator<Item = (&str, Sightings)> {
        let taken =
            self.numbers.iter().map(|(code, &number)| (code.as_str(), std::mem::take(&mut self.sightings[number])));
        taken.filter(|(_, seen)| seen.count > 0)
    }
}

pub(super) struct Shapes {
    appraiser: Appraiser,
    known: FxHashMap<Box<Shape>, Option<Arc<Known>>>,
    pub ledger: Ledger,
}

impl Shapes {
    /// Beyond this all are forgotten, so that memory stays flat. The common ones are soon back.
    const MAX_KNOWN: usize = 20_000;

    pub fn new(rule: &Rule) -> Self {
        Self { appraiser: Appraiser::new(rule), known: FxHashMap::default(), ledger: Ledger::default() }
    }

    /// `None` if it is not seen to repeat.
    pub fn look_up(&mut self, shape: &Shape) -> Option<Arc<Known>> {
        if let Some(known) = self.known.get(shape) {
            return known.clone();
        }
        if self.known.len() >= Self::MAX_KNOWN {
            self.known.clear();
        }
        let cells: Vec<_> =
            (0..).zip(shape).flat_map(|(y, &row)| set_bits(row).map(move |x| (x as i64, y, 1))).collect();
        let known = self.appraiser.appraise(&cells).map(|Appraisal { body, objects }| {
            Arc::new(Known { body, objects: objects.iter().map(|tally| self.ledger.entry_for(tally)).collect() })
        });
        self.known.insert(shape.into(), known.clone());
        known
    }
}
