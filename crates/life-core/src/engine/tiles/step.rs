//! One generation of the awake tiles.

use fearless_simd::{Simd, prelude::*};

use super::blocks::{BlockId, Cells, Changes, Phase, TileSet};
use crate::engine::kernel::layers::{self, Layout};
use crate::engine::kernel::{BitKernel, Logic, Rows, Triple, Word, load, specialised, store};
use crate::pattern::{MAX_PLANES, Tile, set_bits};

/// The awake tiles of one block, and the changes that stepping them made.
pub(super) struct Job {
    pub block: BlockId,
    pub awake: TileSet,
    /// The three neighbouring blocks that the step reads: the one beside, the one above or below, and the diagonal one.
    pub neighbours: [BlockId; 3],
    pub changes: Changes,
}

pub(super) struct Pass<'a> {
    pub kernel: &'a BitKernel,
    pub source: &'a [Cells],
    pub into: Phase,
    pub odd_generation: bool,
}

/// A tile and the three neighbours that its step reads (beside, above or below, and diagonal), as two words each.
type Quad<S> = [Word<S>; 8];

/// Lines up the rows of a [`Quad`] for computing its tile in the other buffer, which is shifted diagonally by one cell.
struct Shifted<const FORWARD: bool>;

impl<const FORWARD: bool> Layout<8> for Shifted<FORWARD> {
    #[inline(always)]
    fn rows<S: Simd>(quad: &Quad<S>) -> Rows<S> {
        rows::<S, FORWARD>(quad)
    }
}

impl Pass<'_> {
    /// Runs the jobs, which must be in the memory order of their blocks. `target` starts at block number `first`.
    pub fn run(&self, jobs: &mut [Job], target: &mut [Cells], first: usize, threads: usize) {
        if threads < 2 || jobs.len() < 2 {
            return match self.into {
                Phase::Odd => {
                    specialised!(self.kernel, |simd, logic| self.step::<_, _, true>(simd, logic, jobs, target, first))
                }
                Phase::Even => {
                    specialised!(self.kernel, |simd, logic| self.step::<_, _, false>(simd, logic, jobs, target, first))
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

    /// `FORWARD` is true for a step into the odd buffer, which reads the neighbours to the right and below.
    #[inline(always)]
    fn step<S: Simd, R: Logic, const FORWARD: bool>(
        &self,
        simd: S,
        logic: &mut R,
        jobs: &mut [Job],
        target: &mut [Cells],
        first: usize,
    ) {
        let planes = logic.planes();
        let edge_columns = Word::splat(simd, if FORWARD { 0b11 << 30 } else { 0b11 });

        // The buffers are made only when first needed, since clearing them takes as long as a small pattern's
        // generation.
        let mut buffers = None;
        let zero = Word::splat(simd, 0);
        let cleared_buffers = || ([[zero; 8]; MAX_PLANES], [[zero; 2]; MAX_PLANES]);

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
                let mut difference = [Word::splat(simd, 0); 2];
                if const { R::PLANES == 1 } || (const { R::PLANES == 0 } && planes == 1) {
                    let quad = load_quad::<S, FORWARD>(simd, &first_plane, tile);
                    let next = logic.next(self.odd_generation, rows::<S, FORWARD>(&quad));
                    overwrite(&mut target[0][tile % 64], next, &mut difference);
                } else {
                    let (quads, next) = buffers.get_or_insert_with(cleared_buffers);
                    for (plane, quad) in quads[..planes].iter_mut().enumerate() {
                        *quad = load_quad::<S, FORWARD>(simd, &sources(plane), tile);
                    }
                    layers::step::<S, R, Shifted<FORWARD>, 8>(
                        logic,
                        self.odd_generation,
                        &quads[..planes],
                        &mut next[..planes],
                    );
                    for (cells, &next) in target.iter_mut().zip(&*next) {
                        overwrite(&mut cells[tile % 64], next, &mut difference);
                    }
                }
                let anywhere = difference[0] | difference[1];
                let changed_lanes = anywhere.simd_eq(0).to_bitmask() ^ 0xffff;
                // The addition carries into bit 16 if any lane changed. A second comparison would make the compiler
                // emit far slower vector code.
                changes.anywhere |= (changed_lanes + 0xffff) >> 16 << tile;
                changes.in_rows |= (if FORWARD { changed_lanes >> 15 } else { changed_lanes & 1 }) << tile;
                changes.in_columns |= any_bit(anywhere & edge_columns) << tile;
            }
            job.changes = changes;
        }
    }
}

/// For each of the three neighbours in a [`Quad`]: which of the four source blocks holds that tile, and its index in
/// the block.
type Places = [(u8, u8); 3];

/// The table of `Places` for each tile of a block. Looking them up is quicker than computing them, which would delay
/// every load.
const fn places(forward: bool) -> [Places; 64] {
    let (last, step) = if forward { (7, 1) } else { (0, 7) };
    let mut places = [[(0, 0); 3]; 64];
    let mut tile = 0;
    while tile < 64 {
        let (across, down) = ((tile % 8 == last) as u8, 2 * (tile / 8 == last) as u8);
        let beside = tile / 8 * 8 + (tile + step) % 8;
        places[tile as usize] =
            [(across, beside), (down, (tile + 8 * step) % 64), (across + down, (beside + 8 * step) % 64)];
        tile += 1;
    }
    places
}

#[inline(always)]
fn load_quad<S: Simd, const FORWARD: bool>(simd: S, sources: &[&Cells; 4], tile: usize) -> Quad<S> {
    let places = &(const { &places(FORWARD) })[tile % 64];
    let near = |at: usize| &sources[usize::from(places[at].0 % 4)][usize::from(places[at].1 % 64)];
    let [own, beside] = [load(simd, &sources[0][tile % 64]), load(simd, near(0))];
    let [vertical, diagonal] = [load(simd, near(1)), load(simd, near(2))];
    [own[0], own[1], beside[0], beside[1], vertical[0], vertical[1], diagonal[0], diagonal[1]]
}

/// Lines up the nine cells around each cell of the next buffer's tile.
#[inline(always)]
fn rows<S: Simd, const FORWARD: bool>(quad: &Quad<S>) -> Rows<S> {
    let (own, beside, vertical, diagonal) = (&quad[..2], &quad[2..4], &quad[4..6], &quad[6..]);
    let (even, odd) = (triple::<S, FORWARD>(own[0], beside[0]), triple::<S, FORWARD>(own[1], beside[1]));
    let even_moved =
        triple::<S, FORWARD>(moved::<S, FORWARD>(own[0], vertical[0]), moved::<S, FORWARD>(beside[0], diagonal[0]));
    let odd_moved =
        triple::<S, FORWARD>(moved::<S, FORWARD>(own[1], vertical[1]), moved::<S, FORWARD>(beside[1], diagonal[1]));
    if FORWARD { [even, odd, even_moved, odd_moved] } else { [even_moved, odd_moved, even, odd] }
}

#[inline(always)]
fn triple<S: Simd, const FORWARD: bool>(own: Word<S>, beside: Word<S>) -> Triple<S> {
    if FORWARD {
        Triple::new(own, own >> 1 | beside << 31, own >> 2 | beside << 30)
    } else {
        Triple::new(own << 2 | beside >> 30, own << 1 | beside >> 31, own)
    }
}

/// Replaces each row by the row two below it if `FORWARD`, and otherwise two above it. The row that lies outside `own`
/// comes from `next`, the adjacent tile.
#[inline(always)]
fn moved<S: Simd, const FORWARD: bool>(own: Word<S>, next: Word<S>) -> Word<S> {
    let (own, next) = (own.split(), next.split());
    if FORWARD { own.1.combine(own.0.slide::<1>(next.0)) } else { next.1.slide::<7>(own.1).combine(own.0) }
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
