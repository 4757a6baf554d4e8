//! Taking one generation apart into bodies that each repeat.

use super::cells::{Cell, Extent, REACH, UnionFind, clusters, for_each_close_pair, sorted};
use super::orbit::{Body, Orbits};
use crate::cancel::Cancel;

/// The cell steps for a first look at a small cluster: enough for the common objects, and cheap enough to spend on
/// every cluster of an active universe.
const GLANCE: u64 = 2_000;

/// The clusters of one generation, each with its body if a short run shows that the cluster repeats alone.
pub(super) struct Partition {
    pieces: Vec<Piece>,
    odd: bool,
}

pub(super) struct Piece {
    pub cells: Vec<Cell>,
    pub extent: Extent,
    pub body: Option<Body>,
}

impl Piece {
    fn new(cells: Vec<Cell>, body: Option<Body>) -> Option<Self> {
        Some(Self { extent: Extent::of(cells.iter().copied())?, cells, body })
    }

    pub fn ship(&self) -> Option<&Body> {
        self.body.as_ref().filter(|body| body.orbit.moves())
    }
}

impl Partition {
    /// Stops looking for orbits once `effort` cell steps have gone into clusters that have none.
    pub fn new(cells: &[Cell], odd: bool, orbits: &mut Orbits, effort: u64) -> Self {
        let mut wasted = 0;
        let mut pieces: Vec<_> = clusters(cells).into_iter().filter_map(|cells| Piece::new(cells, None)).collect();
        for piece in &mut pieces {
            let before = orbits.stepper.work;
            piece.body = orbits.body(
                &piece.cells,
                odd,
                GLANCE.max(8 * piece.cells.len() as u64).min(effort.saturating_sub(wasted)),
            );
            if piece.body.is_none() {
                wasted += orbits.stepper.work - before;
            }
        }
        Self { pieces, odd }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The extent of everything but spaceships.
    pub fn stationary_extent(&self) -> Option<Extent> {
        self.pieces.iter().filter(|piece| piece.ship().is_none()).map(|piece| piece.extent).reduce(Extent::union)
    }

    /// Groups all cells into bodies, such that no two stationary bodies are ever close enough to interact. `None` if
    /// some cells are not seen to repeat within `effort` cell steps.
    pub fn bodies(&self, orbits: &mut Orbits, effort: u64, cancel: &Cancel) -> Option<Vec<Body>> {
        let most_work = orbits.stepper.work + effort;
        let mut bodies = Vec::new();
        let mut taken = vec![false; self.pieces.len()];
        for loose in (0..self.pieces.len()).filter(|&at| self.pieces[at].body.is_none()) {
            if !taken[loose] {
                bodies.push(self.grow(loose, &mut taken, orbits, most_work, cancel)?);
            }
        }
        bodies.extend(
            self.pieces.iter().zip(taken).filter(|(_, taken)| !taken).filter_map(|(piece, _)| piece.body.clone()),
        );
        separated(bodies, self.odd, orbits, effort)
    }

    /// The bodies that can be found with `effort` cell steps for each, and the pieces for which no body was found.
    pub fn bodies_and_rest(&self, orbits: &mut Orbits, effort: u64, cancel: &Cancel) -> (Vec<Body>, Vec<&Piece>) {
        let mut bodies = Vec::new();
        let mut rest = Vec::new();
        let mut taken = vec![false; self.pieces.len()];
        for loose in (0..self.pieces.len()).filter(|&at| self.pieces[at].body.is_none()) {
            if !taken[loose] {
                match self.grow(loose, &mut taken, orbits, orbits.stepper.work + effort, cancel) {
                    Some(body) => bodies.push(body),
                    None => rest.push(&self.pieces[loose]),
                }
            }
        }
        bodies.extend(
            self.pieces.iter().zip(taken).filter(|(_, taken)| !taken).filter_map(|(piece, _)| piece.body.clone()),
        );
        (separated(bodies.clone(), self.odd, orbits, effort).unwrap_or(bodies), rest)
    }

    /// Adds ever more distant pieces to the piece `seed`, which does not repeat alone, until they repeat together.
    /// `None` if they are not seen to.
    fn grow(
        &self,
        seed: usize,
        taken: &mut [bool],
        orbits: &mut Orbits,
        most_work: u64,
        cancel: &Cancel,
    ) -> Option<Body> {
        const RADII: [i64; 11] = [0, 3, 3, 4, 4, 6, 8, 12, 16, 24, 32];
        let mut members = vec![seed];
        let mut extent = self.pieces[seed].extent;
        taken[seed] = true;
        for radius in RADII {
            let known = members.len();
            for (at, piece) in self.pieces.iter().enumerate() {
                if radius > 0 && !taken[at] && piece.extent.distance_to(extent) <= radius {
                    taken[at] = true;
                    members.push(at);
                }
            }
            if radius == 0 || members.len() > known {
                extent = members.iter().map(|&at| self.pieces[at].extent).fold(extent, Extent::union);
                let cells = sorted(members.iter().flat_map(|&at| self.pieces[at].cells.iter().copied()).collect());
                if cancel.is_cancelled() {
                    return None;
                }
                let effort = most_work.checked_sub(orbits.stepper.work)?;
                if let Some(body) = orbits.body(&cells, self.odd, effort) {
                    return Some(body);
                }
            }
        }
        None
    }
}

/// Merges stationary bodies whose cells are close enough to interact in any of their phases. `None` if a merged group
/// is not seen to repeat.
fn separated(mut bodies: Vec<Body>, odd: bool, orbits: &mut Orbits, effort: u64) -> Option<Vec<Body>> {
    loop {
        let mut visited = Vec::new();
        for (number, body) in bodies.iter().enumerate().filter(|(_, body)| !body.orbit.moves()) {
            let first = visited.len();
            let every_phase = (0..body.orbit.period()).flat_map(|time| body.cells_at(time as i64));
            visited.extend(every_phase.map(|(x, y, _)| (x, y, number as u32)));
            // The phases of an oscillator mostly cover the same places.
            if body.orbit.period() > 2 {
                let mut places = visited.split_off(first);
                places.sort_unstable();
                places.dedup();
                visited.extend(places);
            }
        }
        visited.sort_unstable_by_key(|&(x, y, number)| (y, x, number));
        visited.dedup();
        let mut groups = UnionFind::new(bodies.len());
        for_each_close_pair(&visited, REACH, |a, b| groups.join(visited[a].2 as usize, visited[b].2 as usize));

        let count = bodies.len();
        let merge = |mut group: Vec<Body>| match group.len() {
            1 => group.pop(),
            _ => orbits.body(&sorted(group.iter().flat_map(|body| body.cells_at(0)).collect()), odd, effort),
        };
        bodies = groups.collect(bodies).into_iter().map(merge).collect::<Option<_>>()?;
        if bodies.len() == count {
            return Some(bodies);
        }
    }
}
