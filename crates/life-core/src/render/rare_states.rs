//! Which state a pixel shows when it covers many cells.
//!
//! A machine's few signals matter more than its many wires, so a rare state wins. States are bit planes, and each plane
//! has a rare side: the cells that have its bit, or those that lack it, whichever are fewer in the whole pattern. Plane
//! by plane, a pixel keeps only its cells on the rare side, if it has any. The cells that are left all have one state.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::raster::Meaning;
use super::{Raster, Viewport};
use crate::pattern::{Level, MAX_PLANES, Pattern, Tile, Tree, set_bits};

type Planes<'a> = [&'a Tree; MAX_PLANES];

struct Rarity {
    /// The planes from 1 on, the one with the rarest side first. The flag is true if the rare side is the cells that
    /// have the plane's bit.
    order: Vec<(usize, bool)>,
    /// A cache of the state shown for each shared subtree, by a hash of its planes' identities. Used only when a sample
    /// covers at least a tile.
    known: FxHashMap<u64, u8>,
}

impl Raster {
    pub(super) fn of_rare_states(pattern: &Pattern, viewport: &Viewport) -> Self {
        static EMPTY: Tree = Tree::Empty;
        let planes: Planes<'_> = std::array::from_fn(|plane| pattern.planes().get(plane).unwrap_or(&EMPTY));
        let sides = |plane: usize| [planes[0].population() - planes[plane].population(), planes[plane].population()];
        let mut order: Vec<_> =
            (1..pattern.planes().len()).map(|plane| (plane, sides(plane)[1] < sides(plane)[0])).collect();
        order.sort_by_key(|&(plane, has_bit)| sides(plane)[usize::from(has_bit)]);
        let mut rarity = Rarity { order, known: FxHashMap::default() };

        let (mut raster, shrink) = (Self { meaning: Meaning::State, ..Self::empty(viewport) }, viewport.scale().shrink);
        raster.visit_squares(pattern, planes, shrink, |raster, planes, x, y| {
            if shrink >= Tile::LEVEL {
                raster.samples[y as usize * raster.columns + x as usize] = rarity.state_of(planes);
                return;
            }
            // The tile's squares need not line up with the samples. Each square goes to the sample that holds the point
            // 3/8 of the way into the square.
            let [left, top] = [x, y].map(|start| (start + (3 << shrink >> 3)) >> shrink);
            let mut states = [0; Tile::SIDE];
            for row in (-top).max(0)..(raster.rows as i64 - top).min((Tile::SIDE >> shrink) as i64) {
                let occupied = rarity.states_in_row(planes, row as usize, shrink, &mut states);
                let samples = &mut raster.samples[(top + row) as usize * raster.columns..][..raster.columns];
                for column in set_bits(occupied.into()) {
                    if let Some(sample) = samples.get_mut((left + (column >> shrink) as i64) as usize) {
                        *sample = states[column];
                    }
                }
            }
        });
        raster
    }
}

impl Rarity {
    /// The state to show for a square of any size. The search descends into the quarter with the rarest cells, down to
    /// a tile.
    fn state_of(&mut self, planes: Planes<'_>) -> u8 {
        let key = planes[0].is_shared().then(|| FxBuildHasher.hash_one(planes.map(Tree::identity)));
        if let Some(&state) = key.and_then(|key| self.known.get(&key)) {
            return state;
        }
        let state = if let Tree::Branch(_) = planes[0] {
            let rare_sides = |quarter: &Planes<'_>| {
                let has_rare_side = |&(plane, has_bit): &(usize, bool)| {
                    quarter[plane].population() != if has_bit { 0 } else { quarter[0].population() }
                };
                self.order
                    .iter()
                    .fold(u32::from(!quarter[0].is_empty()), |bits, side| 2 * bits + u32::from(has_rare_side(side)))
            };
            let quarters = (0..4).map(|quarter| planes.map(|tree| &tree.children()[quarter]));
            quarters.max_by_key(rare_sides).map_or(0, |quarter| self.state_of(quarter))
        } else {
            let mut states = [0; Tile::SIDE];
            self.states_in_row(planes, 0, Tile::LEVEL, &mut states);
            states[0]
        };
        self.known.extend(key.map(|key| (key, state)));
        state
    }

    /// Finds the state to show for each square of side 2^`shrink` in one row of such squares in a tile. For each square
    /// that has cells, it sets the bit of the square's first column in the result, and writes the state at that column
    /// of `states`.
    #[inline(always)]
    fn states_in_row(&self, planes: Planes<'_>, row: usize, shrink: Level, states: &mut [u8; Tile::SIDE]) -> u32 {
        let (side, top) = (1 << shrink, row << shrink);
        let square = u32::MAX >> (Tile::SIDE - side);
        let first_columns = u32::MAX / square;
        let squares_with =
            |cells: u32| (0..shrink).fold(cells, |cells, step| cells | cells >> (1 << step)) & first_columns;

        let mut candidates = [0; Tile::SIDE];
        let candidates = &mut candidates[..side];
        candidates.iter_mut().zip(top..).for_each(|(cells, y)| *cells = planes[0].tile().row(y));
        let occupied = squares_with(candidates.iter().fold(0, |any, cells| any | cells));
        *states = [1; Tile::SIDE];
        for &(plane, has_bit) in self.order.iter().filter(|_| occupied != 0) {
            let rare_side = |y: usize| planes[plane].tile().row(y) ^ if has_bit { 0 } else { u32::MAX };
            let with_rare =
                squares_with(candidates.iter().zip(top..).fold(0, |any, (cells, y)| any | cells & rare_side(y)));
            candidates.iter_mut().zip(top..).for_each(|(cells, y)| *cells &= rare_side(y) | !(with_rare * square));
            let with_bit = if has_bit { with_rare } else { occupied & !with_rare };
            set_bits(with_bit.into()).for_each(|column| states[column] += 1 << (plane - 1));
        }
        occupied
    }
}
