//! Turning and mirroring, on the square and on the hexagonal grid.

use crate::Rule;

/// A cell's column and row.
pub(crate) type Place = (i64, i64);
/// Cells that are not dead, with their states.
pub(crate) type Cells = Vec<(i64, i64, u8)>;

/// The matrix that takes (x, y) to (ax + by, cx + dy), as [a, b, c, d].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Isometry([i64; 4]);

impl Isometry {
    pub const IDENTITY: Self = Self([1, 0, 0, 1]);
    pub const HALF_TURN: Self = Self([-1, 0, 0, -1]);
    pub const QUARTER_TURN: Self = Self([0, -1, 1, 0]);
    pub const LEFT_RIGHT: Self = Self([-1, 0, 0, 1]);
    pub const TOP_BOTTOM: Self = Self([1, 0, 0, -1]);
    pub const DIAGONAL: Self = Self([0, 1, 1, 0]);
    pub const OTHER_DIAGONAL: Self = Self([0, -1, -1, 0]);

    pub fn of(self, (x, y): Place) -> Place {
        let [a, b, c, d] = self.0;
        (a * x + b * y, c * x + d * y)
    }

    pub fn swaps_axes(self) -> bool {
        self.0[0] == 0
    }

    /// Turns or mirrors about the middle of a box.
    pub fn in_box(self, (x, y): Place, (width, height): Place) -> Place {
        let (doubled_x, doubled_y) = self.of((2 * x + 1 - width, 2 * y + 1 - height));
        ((doubled_x + width - 1) / 2, (doubled_y + height - 1) / 2)
    }

    /// The isometries after which every pattern evolves as before: eight for an isotropic rule, twelve for one on hexagons.
    pub fn kept_by(rule: &Rule) -> Vec<Self> {
        const CENTRE: usize = 1 << 4;
        let ([table, _], counted) = (rule.tables(), rule.neighbours() | CENTRE);
        let is_kept = |isometry: &Self| {
            let image_of_bit = |bit: i64| {
                let (x, y) = isometry.of((1 - bit % 3, 1 - bit / 3));
                if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (1 - x + 3 * (1 - y)) }
            };
            let image = |cells: usize| {
                (0..9).filter(|bit| cells >> bit & 1 == 1).fold(0, |image, bit| image | image_of_bit(bit))
            };
            image(counted) == counted && (0..512).all(|cells| table.get(cells) == table.get(image(cells & counted)))
        };
        (0..81).map(|number| Self([1, 3, 9, 27].map(|weight| number / weight % 3 - 1))).filter(is_kept).collect()
    }

    /// The image of the cells in sorted order, moved so that the first is at (0, 0).
    pub fn standard_image(self, cells: &Cells) -> Cells {
        let mut image: Vec<_> = cells.iter().map(|&(x, y, state)| (self.of((x, y)), state)).collect();
        image.sort_unstable();
        let (left, top) = image.first().map_or((0, 0), |(place, _)| *place);
        image.into_iter().map(|((x, y), state)| (x - left, y - top, state)).collect()
    }
}
