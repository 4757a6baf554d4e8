//! One generation of the awake tiles.

use fearless_simd::{Simd, prelude::*};

use super::blocks::{BlockId, Cells, Changes, Phase, TileSet};
use crate::engine::kernel::{Kernel, Logic, Triple, Word, age, load, specialised, store};
use crate::pattern::{MAX_PLANES, Tile, set_bits};

/// The work in one block, and what came of it.
pub(super) struct Job {
    pub block: BlockId,
    pub awake: TileSet,
    /// Beside, above or below, and diagonal.
    pub neighbours: [BlockId; 3],
    pub changes: Changes,
}

pub(super) struct Pass<'a> {
    pub kernel: &'a Kernel,
    pub source: &'a [Cells],
    pub into: Phase,
    pub odd_generation: bool,
}

/// A tile and the three that it reads: beside, above or below, and diagonal.
type Quad<S> = [[Word<S>; 2]; 4];

impl Pass<'_> {
    /// Does the jobs, which are in memory order. `target` starts at block number `first`.
    pub fn run(&self, jobs: &mut [Job], target: &mut [Cells], first: usize, threads: usize) {
        if threads < 2 || jobs.len() < 2 {
            return match self.into {
                Phase::Odd => {
                    specialised!(self.kernel, |simd, logic| self.step::<_, true>(simd, logic, jobs, target, first))
                }
                Phase::Even => {
                    specialised!(self.kernel, |simd, logic| self.step::<_, false>(simd, logic, jobs, target, first))
                }
            };
        }
        // Splitting at the same place each time keeps each thread's blocks in its own cache.
        let weight = |job: &Job| job.awake.count_ones() as usize + super::BLOCK_OVERHEAD;
        let mut share = jobs.iter().map(weight).sum::<usize>() * (threads / 2) / threads;
        let within_share = jobs.iter().take_while(|job| {
            share = share.saturating_sub(weight(job));
            share > 0
        });
        let count = within_share.count().clamp(1, jobs.len() - 1);
        let (early_jobs, late_jobs) = jobs.split_at_mut(count);
        let split = late_jobs[0].block.index();
        let (early, late) = target.split_at_mut((split - first) * self.kernel.planes);
        rayon::join(
            || self.run(early_jobs, early, first, threads / 2),
            || self.run(late_jobs, late, split, threads - threads / 2),
        );
    }

    /// `FORWARD` is a step into the odd buffer, which reads rightwards and downwards.
    #[inline(always)]
    fn step<S: Simd, const FORWARD: bool>(
        &self,
        simd: S,
        logic: &mut impl Logic,
        jobs: &mut [Job],
        target: &mut [Cells],
        first: usize,
    ) {
        let planes = logic.planes();
        let edge_columns = Word::splat(simd, if FORWARD { 0b11 << 30 } else { 0b11 });
        let edge_rows = Word::from_fn(simd, |lane| if lane % 8 == if FORWARD { 7 } else { 0 } { u32::MAX } else { 0 });
        let mut states = [[Word::splat(simd, 0); MAX_PLANES]; 2];

        for job in jobs {
            let [beside, vertical, diagonal] = job.neighbours;
            let sources = |plane: usize| {
                let source = |block: BlockId| &self.source[block.index() * planes + plane];
                [source(job.block), source(beside), source(vertical), source(diagonal)]
            };
            let first_plane = sources(0);
            let target = &mut target[(job.block.index() - first) * planes..][..planes];
            let mut changes = Changes::default();

            for tile in set_bits(job.awake) {
                let places = places::<FORWARD>(tile);
                let mut live = load_quad(simd, &first_plane, places);
                if planes > 1 {
                    let [first_states, second_states] = &mut states;
                    for (plane, (first, second)) in first_states.iter_mut().zip(second_states).take(planes).enumerate()
                    {
                        let quad = load_quad(simd, &sources(plane), places);
                        let [first_half, second_half] = neighbourhoods::<S, FORWARD>(&quad);
                        (*first, *second) = (first_half[1].centre, second_half[1].centre);
                        for word in (0..8).filter(|_| plane > 0) {
                            live[word / 2][word % 2] &= !quad[word / 2][word % 2];
                        }
                    }
                }
                let next = logic.next(self.odd_generation, neighbourhoods::<S, FORWARD>(&live));

                let mut difference = [Word::splat(simd, 0); 2];
                if planes == 1 {
                    overwrite(&mut target[0][tile % 64], next, &mut difference);
                } else {
                    age(&mut states[0][..planes], next[0], logic.states());
                    age(&mut states[1][..planes], next[1], logic.states());
                    for plane in 0..planes {
                        overwrite(&mut target[plane][tile % 64], [states[0][plane], states[1][plane]], &mut difference);
                    }
                }
                let anywhere = difference[0] | difference[1];
                changes.anywhere |= any_bit(anywhere) << tile;
                changes.in_columns |= any_bit(anywhere & edge_columns) << tile;
                changes.in_rows |= any_bit(difference[usize::from(FORWARD)] & edge_rows) << tile;
            }
            job.changes = changes;
        }
    }
}

/// For each tile of a [`Quad`], which of the four source blocks holds it, and where.
#[inline(always)]
fn places<const FORWARD: bool>(tile: usize) -> [(usize, usize); 4] {
    let (last, step) = if FORWARD { (7, 1) } else { (0, 7) };
    let (across, down) = (usize::from(tile % 8 == last), 2 * usize::from(tile / 8 == last));
    let beside = tile / 8 * 8 + (tile + step) % 8;
    [(0, tile), (across, beside), (down, tile + 8 * step), (across + down, beside + 8 * step)]
}

#[inline(always)]
fn load_quad<S: Simd>(simd: S, sources: &[&Cells; 4], places: [(usize, usize); 4]) -> Quad<S> {
    let tile = |at: usize| &sources[places[at].0][places[at].1 % 64];
    [load(simd, tile(0)), load(simd, tile(1)), load(simd, tile(2)), load(simd, tile(3))]
}

/// Lines up the nine cells around each cell of the next buffer's tile.
#[inline(always)]
fn neighbourhoods<S: Simd, const FORWARD: bool>([own, beside, vertical, diagonal]: &Quad<S>) -> [[Triple<S>; 3]; 2] {
    let (first, second) = (triple::<S, FORWARD>(own[0], beside[0]), triple::<S, FORWARD>(own[1], beside[1]));
    // Three bands of rows, each two rows below the last. One is a band of the tile, moved on by four rows.
    let half = usize::from(!FORWARD);
    let moved = triple::<S, FORWARD>(
        next_lane::<S, FORWARD>(own[half], vertical[half]),
        next_lane::<S, FORWARD>(beside[half], diagonal[half]),
    );
    let [upper, middle, lower] = if FORWARD { [first, second, moved] } else { [moved, first, second] };
    [[upper, upper.shuffled(middle, between), middle], [middle, middle.shuffled(lower, between), lower]]
}

#[inline(always)]
fn triple<S: Simd, const FORWARD: bool>(own: Word<S>, beside: Word<S>) -> Triple<S> {
    if FORWARD {
        Triple::new(own, own >> 1 | beside << 31, own >> 2 | beside << 30)
    } else {
        Triple::new(own << 2 | beside >> 30, own << 1 | beside >> 31, own)
    }
}

/// The band of rows that lies between two bands.
#[inline(always)]
fn between<S: Simd>(upper: Word<S>, lower: Word<S>) -> Word<S> {
    upper.slide::<8>(lower)
}

/// Each row replaced by the one four further on, taking the last from the next tile.
#[inline(always)]
fn next_lane<S: Simd, const FORWARD: bool>(own: Word<S>, next: Word<S>) -> Word<S> {
    let (own, next) = (own.split(), next.split());
    if FORWARD {
        own.0.slide::<1>(next.0).combine(own.1.slide::<1>(next.1))
    } else {
        next.0.slide::<7>(own.0).combine(next.1.slide::<7>(own.1))
    }
}

#[inline(always)]
fn overwrite<S: Simd>(tile: &mut Tile, next: [Word<S>; 2], difference: &mut [Word<S>; 2]) {
    let old = load(next[0].simd, tile);
    difference[0] |= old[0] ^ next[0];
    difference[1] |= old[1] ^ next[1];
    store(next, tile);
}

#[inline(always)]
fn any_bit<S: Simd>(word: Word<S>) -> TileSet {
    if S::u32s::LEN == Word::<S>::LEN {
        word.simd_eq(0).any_false().into()
    } else {
        let (low, high) = word.split();
        (low | high).simd_eq(0).any_false().into()
    }
}
