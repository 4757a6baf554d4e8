//! A cache, kept from soup to soup, from the shape of a small cluster to the objects that it consists of.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::census::Sightings;
use crate::analysis::{Appraiser, Body, Tally, standard_form};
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

type Cells = Vec<(i64, i64, u8)>;

fn cells_of(shape: &Shape) -> Cells {
    (0..).zip(shape).flat_map(|(y, &row)| set_bits(row).map(move |x| (x as i64, y, 1))).collect()
}

/// Pairs of an object's number in the [`Ledger`] and a count of that object.
pub(super) type Objects = Arc<[(usize, u64)]>;

pub(super) struct Ship {
    /// The ship's body, placed so that the top-left corner of its shape is (0, 0).
    pub body: Body,
    pub objects: Objects,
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

    /// The ledger's number for a tally's object, and the tally's count. An object too large for an apgcode gets an
    /// `ov_` name, as on Catagolue.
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
    ships: FxHashMap<Box<Shape>, Option<Arc<Ship>>>,
    ash: FxHashMap<Box<Shape>, Option<Objects>>,
    /// Like `ash`, but keyed by the canonical orientation. Splitting a cluster into objects is slow, so it is done once
    /// for all eight orientations.
    standard_ash: FxHashMap<Cells, Option<Objects>>,
    pub ledger: Ledger,
}

/// Adds an entry to a cache, and returns the value. A full cache is cleared first, which bounds its memory. The common
/// shapes soon return.
fn remember<K: Hash + Eq, V: Clone>(memory: &mut FxHashMap<K, V>, key: K, value: V) -> V {
    const MAX_KNOWN: usize = 20_000;
    if memory.len() >= MAX_KNOWN {
        memory.clear();
    }
    memory.insert(key, value.clone());
    value
}

impl Shapes {
    pub fn new(rule: &Rule) -> Self {
        Self {
            appraiser: Appraiser::new(rule),
            ships: FxHashMap::default(),
            ash: FxHashMap::default(),
            standard_ash: FxHashMap::default(),
            ledger: Ledger::default(),
        }
    }

    /// The shape as a spaceship. `None` if it is not seen to repeat, or does not move.
    pub fn as_ship(&mut self, shape: &Shape) -> Option<Arc<Ship>> {
        if let Some(known) = self.ships.get(shape) {
            return known.clone();
        }
        let body = self.appraiser.body(&cells_of(shape)).filter(|body| body.orbit.moves());
        let ship = body.map(|body| Arc::new(Ship { objects: self.objects_of(&body), body }));
        remember(&mut self.ships, shape.into(), ship)
    }

    /// The still lifes and oscillators that the shape consists of. `None` if it is not seen to repeat, or if it moves.
    pub fn as_ash(&mut self, shape: &Shape) -> Option<Objects> {
        if let Some(known) = self.ash.get(shape) {
            return known.clone();
        }
        let cells = standard_form(&cells_of(shape)).0;
        let objects = self.standard_ash.get(&cells).cloned().unwrap_or_else(|| {
            let body = self.appraiser.body(&cells).filter(|body| !body.orbit.moves());
            let objects = body.map(|body| self.objects_of(&body));
            remember(&mut self.standard_ash, cells, objects)
        });
        remember(&mut self.ash, shape.into(), objects)
    }

    fn objects_of(&mut self, body: &Body) -> Objects {
        self.appraiser.objects(body).iter().map(|tally| self.ledger.entry_for(tally)).collect()
    }
}
