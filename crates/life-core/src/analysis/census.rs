//! Counting and naming the objects of a settled universe.

use std::sync::{Arc, LazyLock};

use num_bigint::BigInt;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::budget::MAX_CELLS;
use super::cells::{Cell, Extent, Offset, Stepper, moved, sorted};
use super::orbit::{Body, Orbit, Orbits};
use super::split;
use crate::catalog::{CatalogEntry, Category};
use crate::format::apgcode;
use crate::generation::Generation;
use crate::motion::Motion;
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::Rule;

/// An object with more cells than this, summed over all its phases, gets no apgcode.
const MAX_CODED_CELLS: usize = 200_000;

/// All the objects of one kind in a settled universe.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    species: Species,
    motion: Motion,
    picture: Pattern,
    /// For each object, its bounds over the period that starts at `seen_at`, and how far it moves in one period.
    objects: Vec<(Rect, Offset)>,
    seen_at: Generation,
}

impl Tally {
    /// A tally that counts the whole pattern as one object, for a pattern that is too large to split.
    pub(super) fn whole(pattern: &Pattern, motion: Motion, seen_at: Generation) -> Self {
        let objects = pattern.bounds().map(|bounds| (bounds.clone(), motion.shift())).into_iter().collect();
        Self { species: Species::Uncoded(Vec::new()), motion, picture: pattern.clone(), objects, seen_at }
    }

    /// The name in the catalog, such as `Block`, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        name_of(self.apgcode()?)
    }

    /// The code that Catagolue uses for this kind of object, such as `xs4_33`. Only isotropic two-state rules have
    /// codes.
    pub fn apgcode(&self) -> Option<&str> {
        self.species.code()
    }

    /// The number of objects of this kind.
    pub fn count(&self) -> usize {
        self.objects.len()
    }

    /// The period and shift of one of the objects. The others may move in other directions.
    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// The cells of one of the objects.
    pub fn picture(&self) -> &Pattern {
        &self.picture
    }

    /// A rectangle around each object at `generation`, which may be any generation since settling. The positions assume
    /// an unbounded plane.
    pub fn places_at<'a>(&'a self, generation: &Generation) -> impl Iterator<Item = Rect> + use<'a> {
        let elapsed = BigInt::from(generation.as_big().clone()) - BigInt::from(self.seen_at.as_big().clone());
        let laps = elapsed.div_floor(&self.motion.period().as_big().clone().into());
        self.objects.iter().map(move |(rect, (dx, dy))| rect.translated(&Point::new(&laps * dx, &laps * dy)))
    }
}

/// The key that identifies a kind of object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Species {
    Coded(String),
    /// For an object without an apgcode: the cells of the phase that sorts first, with the first cell at (0, 0).
    Uncoded(Vec<Cell>),
}

impl Species {
    fn code(&self) -> Option<&str> {
        if let Self::Coded(code) = self { Some(code) } else { None }
    }
}

/// Which phases of an orbit are used to identify its species: every `step`th one, starting at `first`.
#[derive(Clone, Copy)]
struct Phases {
    first: usize,
    step: usize,
}

impl Phases {
    const ALL: Self = Self { first: 0, step: 1 };
}

/// An object within a body's orbit.
struct Part {
    body: Body,
    species: Species,
    extent: Extent,
}

/// Splits the bodies into objects and counts each kind, the commonest first. Time 0 of the bodies is generation
/// `seen_at`, and their (0, 0) is `origin`.
pub(super) fn take(
    bodies: &[Body],
    rule: &Rule,
    origin: &Point,
    seen_at: &Generation,
    orbits: &mut Orbits,
) -> Vec<Tally> {
    let odd = seen_at.is_odd();
    let has_codes = rule.has_apgcodes();
    // Under a rule whose background flashes, odd generations are stored inverted, so only even generations show the
    // true object.
    let true_phases = if rule.alternates() { Phases { first: odd.into(), step: 2 } } else { Phases::ALL };
    let mut parts_of: FxHashMap<*const Orbit, Vec<Part>> = FxHashMap::default();
    let mut tallies: FxHashMap<Species, Tally> = FxHashMap::default();
    for Body { orbit, place } in bodies {
        if orbits.stepper.cancel.is_cancelled() {
            break;
        }
        let parts = parts_of.entry(Arc::as_ptr(orbit)).or_insert_with(|| {
            let objects = split::objects(orbit, odd, &mut orbits.stepper);
            let part = |cells: &Vec<Cell>| {
                let alone = if objects.len() > 1 { orbits.body(cells, odd, u64::MAX / 2) } else { None };
                let body = alone.unwrap_or_else(|| Body {
                    orbit: Arc::new(phases_of(cells, orbit, odd, &mut orbits.stepper)),
                    place: (0, 0),
                });
                let extent = Extent::of((0..body.orbit.period()).flat_map(|time| body.cells_at(time as i64)))?;
                Some(Part { species: species(&body.orbit, true_phases, has_codes), body, extent })
            };
            objects.iter().filter_map(part).collect()
        });
        for Part { body, species, extent } in parts {
            if !tallies.contains_key(species) {
                let motion = Motion::new((body.orbit.period() as u64).into(), body.orbit.shift);
                let picture = Pattern::from_states(body.cells_at(true_phases.first as i64));
                let seen_at = seen_at.clone();
                tallies.insert(
                    species.clone(),
                    Tally { species: species.clone(), motion, picture, objects: Vec::new(), seen_at },
                );
            }
            let corner = |[x, y]: [i64; 2]| origin + &Point::new(x + place.0, y + place.1);
            if let Some(tally) = tallies.get_mut(species) {
                tally.objects.push((Rect::spanning(&corner(extent.low), &corner(extent.high)), body.orbit.shift));
            }
        }
    }
    merged(tallies.into_values().collect())
}

/// Merges the tallies into one for each species, the commonest first. All must be of the same generation.
pub(super) fn merged(mut tallies: Vec<Tally>) -> Vec<Tally> {
    tallies.sort_by(|a, b| a.species.cmp(&b.species));
    tallies.dedup_by(|next, kept| {
        let is_same = next.species == kept.species;
        if is_same {
            kept.objects.append(&mut next.objects);
        }
        is_same
    });
    tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count()));
    tallies
}

/// The orbit of cells that are known to repeat whenever `whole` does.
fn phases_of(cells: &[Cell], whole: &Orbit, odd: bool, stepper: &mut Stepper) -> Orbit {
    let mut phases = vec![cells.to_vec()];
    for time in 1..whole.period() {
        let next = stepper.step(&phases[time - 1], odd ^ time.is_multiple_of(2));
        if next == cells && (!stepper.alternates || time.is_multiple_of(2)) {
            break;
        }
        phases.push(next);
    }
    Orbit::new(phases, whole.shift)
}

fn species(orbit: &Orbit, Phases { first, step }: Phases, has_codes: bool) -> Species {
    let phases = orbit.phases.iter().skip(first).step_by(step);
    if !has_codes || orbit.phases.iter().map(Vec::len).sum::<usize>() > MAX_CODED_CELLS {
        let anchored = |cells: &Vec<Cell>| sorted(moved(cells, (-cells[0].0, -cells[0].1)).collect());
        return Species::Uncoded(phases.map(anchored).min().unwrap_or_default());
    }
    Species::Coded(apgcode_of(phases, orbit.phases.len(), orbit.moves()))
}

/// The apgcode of an object, given the phases from which the code may be taken.
pub(crate) fn apgcode_of<'a>(
    phases: impl Iterator<Item = &'a Vec<Cell>> + Clone,
    period: usize,
    moves: bool,
) -> String {
    let population = phases.clone().next().map_or(0, Vec::len);
    let images = phases.flat_map(|cells| {
        (0..8).map(move |orientation| {
            let sign = |bit: u8| if orientation >> bit & 1 == 1 { -1 } else { 1 };
            let image = |&(x, y, _): &Cell| {
                if orientation < 4 { (sign(0) * x, sign(1) * y) } else { (sign(0) * y, sign(1) * x) }
            };
            apgcode::encode(&cells.iter().map(image).collect::<Vec<_>>())
        })
    });
    let strips = images.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (moves, period) {
        (true, period) => format!("xq{period}_{strips}"),
        (false, 1) => format!("xs{population}_{strips}"),
        (false, period) => format!("xp{period}_{strips}"),
    }
}

/// The code of a whole orbit, whose first phase is an even generation.
pub(super) fn code_of(orbit: &Orbit, rule: &Rule) -> Option<String> {
    let phases = Phases { first: 0, step: if rule.alternates() { 2 } else { 1 } };
    if let Species::Coded(code) = species(orbit, phases, rule.has_apgcodes()) { Some(code) } else { None }
}

pub(crate) fn name_of(apgcode: &str) -> Option<&'static str> {
    NAMES.get(apgcode).copied()
}

/// The objects that `later` has in addition to `earlier`, with each count divided by `periods`.
pub(super) fn gain(earlier: &[Tally], mut later: Vec<Tally>, periods: usize) -> Vec<Tally> {
    let before: FxHashMap<_, _> = earlier.iter().map(|tally| (&tally.species, tally.count())).collect();
    for tally in &mut later {
        tally
            .objects
            .truncate(tally.count().saturating_sub(before.get(&tally.species).copied().unwrap_or(0)) / periods);
    }
    later.retain(|tally| tally.count() > 0);
    later.sort_by_key(|tally| std::cmp::Reverse(tally.count()));
    later
}

/// The names of the catalog's small objects, by apgcode.
static NAMES: LazyLock<FxHashMap<String, &'static str>> = LazyLock::new(|| {
    const EFFORT: u64 = 2_000;
    let mut orbits = Orbits::new(Stepper::new(&Rule::life()), MAX_CELLS);
    let is_object = |entry: &&CatalogEntry| {
        matches!(entry.category(), Category::StillLife | Category::Oscillator | Category::Spaceship)
    };
    let coded = |entry: &'static CatalogEntry| {
        let body = orbits.body(&entry.document().pattern.cells(usize::MAX)?, false, EFFORT)?;
        Some((code_of(&body.orbit, &Rule::life())?, entry.name()))
    };
    CatalogEntry::all().iter().filter(is_object).filter_map(coded).collect()
});
