//! Splitting a body into the objects that the Life community would count.
//!
//! Cells that touch, in space or from one generation to the next, form an *island*. A body splits wherever its islands
//! can be parted into two sets that each go through the same phases alone.

use rustc_hash::FxHashMap;

use super::cells::{Cell, Stepper, UnionFind, for_each_close_pair, moved, sorted, standard_form};
use super::orbit::Orbit;

/// How many cell steps may go into one body. What is not split by then counts as one object.
const EFFORT: u64 = 3_000_000;

/// An island's cells in each phase.
type Island = Vec<Vec<Cell>>;

/// The cells of each object in phase 0.
pub(super) fn objects(orbit: &Orbit, odd: bool, stepper: &mut Stepper) -> Vec<Vec<Cell>> {
    let mut islands = islands(orbit);
    if islands.len() > 2 {
        // The islands may split in several ways. Sort them in a canonical orientation, so that a turned or mirrored
        // body splits in the same way.
        let (_, orientation) = standard_form(&orbit.phases[0]);
        let first_cell = |cells: &Vec<Cell>| cells.iter().map(|&cell| orientation.of(cell)).min();
        islands.sort_by_cached_key(|island| island.iter().map(first_cell).collect::<Vec<_>>());
    }
    let mut splitter = Splitter { orbit, odd, most_work: stepper.work + EFFORT, stepper };
    let mut objects = Vec::new();
    let mut pending = vec![islands.iter().collect::<Vec<_>>()];
    while let Some(group) = pending.pop() {
        match (1..=group.len() / 2).find_map(|size| splitter.part(&group, &mut Vec::new(), size)) {
            Some(parts) => pending.extend(parts),
            None => objects.push(phase(&group, 0)),
        }
    }
    objects
}

fn phase(islands: &[&Island], phase: usize) -> Vec<Cell> {
    sorted(islands.iter().flat_map(|island| island[phase].iter().copied()).collect())
}

fn islands(orbit: &Orbit) -> Vec<Island> {
    let all =
        || orbit.phases.iter().enumerate().flat_map(|(phase, cells)| cells.iter().map(move |&cell| (phase, cell)));
    let numbers: FxHashMap<_, _> =
        all().enumerate().map(|(number, (phase, (x, y, _)))| ((phase, x, y), number)).collect();
    let mut groups = UnionFind::new(numbers.len());
    let mut first = 0;
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for_each_close_pair(cells, 1, |a, b| groups.join(first + a, first + b));
        let (before, (dx, dy)) = if phase == 0 { (orbit.period() - 1, orbit.shift) } else { (phase - 1, (0, 0)) };
        for (at, (x, y, _)) in moved(cells, (dx, dy)).enumerate() {
            let parents = (0..9).filter_map(|place| numbers.get(&(before, x + place % 3 - 1, y + place / 3 - 1)));
            parents.for_each(|&parent| groups.join(first + at, parent));
        }
        first += cells.len();
    }
    let by_phase = |cells: Vec<(usize, Cell)>| {
        let mut island = vec![Vec::new(); orbit.period()];
        cells.into_iter().for_each(|(phase, cell)| island[phase].push(cell));
        island
    };
    groups.collect(all()).into_iter().map(by_phase).collect()
}

struct Splitter<'a> {
    orbit: &'a Orbit,
    odd: bool,
    stepper: &'a mut Stepper,
    most_work: u64,
}

impl Splitter<'_> {
    /// Tries every way of extending `chosen`, which are indices in rising order, to `size` islands. Returns the first
    /// split, as the chosen islands and the rest, in which both sets evolve unchanged when alone.
    fn part<'i>(&mut self, group: &[&'i Island], chosen: &mut Vec<usize>, size: usize) -> Option<[Vec<&'i Island>; 2]> {
        if chosen.len() == size {
            let part: Vec<_> = chosen.iter().map(|&at| group[at]).collect();
            let rest = || (0..group.len()).filter(|at| !chosen.contains(at)).map(|at| group[at]).collect::<Vec<_>>();
            return (self.stands_alone(&part) && self.stands_alone(&rest())).then(|| [part, rest()]);
        }
        for next in chosen.last().map_or(0, |last| last + 1)..=group.len() - (size - chosen.len()) {
            if self.stepper.work > self.most_work || self.stepper.cancel.is_cancelled() {
                break;
            }
            chosen.push(next);
            let parts = self.part(group, chosen, size);
            chosen.pop();
            if parts.is_some() {
                return parts;
            }
        }
        None
    }

    fn stands_alone(&mut self, islands: &[&Island]) -> bool {
        let period = self.orbit.period();
        (0..period).all(|time| {
            let next = self.stepper.step(&phase(islands, time), self.odd ^ (time % 2 == 1));
            let shift = if time + 1 == period { self.orbit.shift } else { (0, 0) };
            moved(&phase(islands, (time + 1) % period), shift).eq(next)
        })
    }
}
