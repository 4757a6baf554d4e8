//! Rectangles of cells with `i64` coordinates.

/// A rectangle. `left` and `top` are inclusive; `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub fn square((left, top): (i64, i64), side: i64) -> Self {
        Self { left, top, right: left + side, bottom: top + side }
    }

    pub fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// Where a cell is in a buffer that holds this area in reading order.
    pub fn index_of(self, x: i64, y: i64) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }

    pub fn grown(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn moved(self, (dx, dy): (i64, i64)) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    /// Cuts the area along a grid of squares of side 2^`level`, and calls `visit` with each square's position and the
    /// part of the area in that square.
    #[inline(always)]
    pub fn for_each_part(self, level: u32, mut visit: impl FnMut((i64, i64), Self)) {
        for row in self.top >> level..((self.bottom - 1) >> level) + 1 {
            for column in self.left >> level..((self.right - 1) >> level) + 1 {
                if let Some(part) = self.intersection(Self::square((column << level, row << level), 1 << level)) {
                    visit((column, row), part);
                }
            }
        }
    }
}
