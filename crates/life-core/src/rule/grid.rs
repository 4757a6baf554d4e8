//! Bounded grids, and what lies beyond their edges.

use std::fmt;

/// A place counted from the grid's top-left cell.
type Place = (i64, i64);

const MAX_SIDE: i64 = 2_000_000_000;

/// A bounded grid: the part of a rule after the colon, such as `T100,80`.
///
/// Its top-left cell is at (-width/2, -height/2), rounded towards zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    surface: Surface,
    /// How the top and bottom edges are joined; they run along x.
    horizontal: Seam,
    /// How the left and right edges are joined; they run along y.
    vertical: Seam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Surface {
    Plane,
    Torus,
    KleinBottle,
    Cross,
    Sphere,
}

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Seam {
    /// 0 where the grid is unbounded along these edges.
    length: i64,
    twisted: bool,
    shift: i64,
}

impl Seam {
    fn parse(text: &str) -> Result<Self, String> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = size.strip_suffix('*').unwrap_or(size).parse().ok().filter(|side| (0..=MAX_SIDE).contains(side));
        let shift = if shift.is_empty() { Some(0) } else { shift.parse::<i32>().ok() };
        Ok(Self {
            length: length.ok_or_else(|| format!("a grid's side must be a number from 0 to {MAX_SIDE}"))?,
            twisted: size.ends_with('*'),
            shift: shift.ok_or("a grid's shift must be a whole number")?.into(),
        })
    }

    /// The position along the opposite edge at which something re-enters, after leaving the grid at position `along` in
    /// `direction` (1 or -1).
    fn cross(self, along: i64, direction: i64) -> i64 {
        if self.twisted { self.length - 1 - self.shift - along } else { along + direction * self.shift }
    }

    /// -1 before the edge's start, 1 past its end, and 0 on it.
    fn side_of(self, along: i64) -> i64 {
        if self.length == 0 { 0 } else { i64::from(along >= self.length) - i64::from(along < 0) }
    }

    fn wrap(self, along: i64) -> i64 {
        // Only a shift leads further than one length away, and then the slow division is needed.
        let nearer = along - self.side_of(along) * self.length;
        if self.side_of(nearer) == 0 { nearer } else { nearer.rem_euclid(self.length) }
    }
}

impl fmt::Display for Seam {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.length, if self.twisted { "*" } else { "" })?;
        if self.shift == 0 { Ok(()) } else { write!(formatter, "{:+}", self.shift) }
    }
}

impl Grid {
    /// `None` for a grid that is unbounded both ways.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, String> {
        let mut chars = text.chars();
        let surface = match chars.next().map(|letter| letter.to_ascii_uppercase()) {
            Some('P') => Surface::Plane,
            Some('T') => Surface::Torus,
            Some('K') => Surface::KleinBottle,
            Some('C') => Surface::Cross,
            Some('S') => Surface::Sphere,
            Some(other) => return Err(format!("'{other}' is not a grid type; use P, T, K, C or S")),
            None => return Err("a grid such as T100,80 must follow the colon".into()),
        };
        let (mut horizontal, mut vertical) = match chars.as_str().split_once(',') {
            Some((width, height)) => (Seam::parse(width)?, Seam::parse(height)?),
            None => Seam::parse(chars.as_str()).map(|seam| (seam, Seam { twisted: false, shift: 0, ..seam }))?,
        };
        let count = |test: fn(&Seam) -> bool| [horizontal, vertical].into_iter().filter(test).count();
        let (twists, shifts) = (count(|seam| seam.twisted), count(|seam| seam.shift != 0));
        let unbounded = count(|seam| seam.length == 0);
        let fault = match surface {
            _ if twists > usize::from(surface == Surface::KleinBottle) => "only one side of a Klein bottle takes a *",
            _ if shifts > 1 => "only one pair of edges can be shifted",
            Surface::Plane | Surface::Cross | Surface::Sphere if shifts > 0 => "this grid takes no shift",
            Surface::Plane | Surface::Torus if shifts == 0 && unbounded == 2 => return Ok(None),
            Surface::Plane | Surface::Torus if shifts == 0 => "",
            _ if unbounded > 0 => "only a plane or an unshifted torus can have a side of 0",
            Surface::Sphere if horizontal.length != vertical.length => "a sphere has one size",
            _ => "",
        };
        if !fault.is_empty() {
            return Err(fault.into());
        }
        if surface == Surface::Cross {
            (horizontal.twisted, vertical.twisted) = (true, true);
        } else if surface == Surface::KleinBottle {
            vertical.twisted = !horizontal.twisted;
            for seam in [&mut horizontal, &mut vertical] {
                if seam.shift != 0 && !seam.twisted {
                    return Err("a Klein bottle can be shifted only on its twisted side".into());
                }
                seam.shift = i64::from(seam.shift != 0 && seam.length % 2 == 0);
            }
        }
        Ok(Some(Self { surface, horizontal, vertical }))
    }

    /// Fits the grid to a rule whose neighbourhood extends `reach` cells, as Golly does for Larger than Life. The grid
    /// must be a plane or a plain torus, and each bounded side is enlarged to at least twice `reach`.
    pub(super) fn for_reach(mut self, reach: usize) -> Result<Self, String> {
        if self.surface != Surface::Plane && !self.is_plain_torus() {
            return Err("this rule runs only on a plane or a torus without a shift".into());
        }
        for seam in [&mut self.horizontal, &mut self.vertical].into_iter().filter(|seam| seam.length > 0) {
            seam.length = seam.length.max(2 * reach as i64);
        }
        Ok(self)
    }

    /// Whether the grid's edges are joined, as on every surface but the plane.
    pub(crate) fn wraps(&self) -> bool {
        self.surface != Surface::Plane
    }

    /// The number of columns, or `None` if the grid is unbounded from left to right.
    pub fn width(&self) -> Option<u32> {
        Some(self.horizontal.length as u32).filter(|&width| width > 0)
    }

    /// The number of rows, or `None` if the grid is unbounded from top to bottom.
    pub fn height(&self) -> Option<u32> {
        Some(self.vertical.length as u32).filter(|&height| height > 0)
    }

    /// The top-left cell; 0 in a direction that is unbounded.
    pub(crate) fn corner(&self) -> (i64, i64) {
        (-(self.horizontal.length / 2), -(self.vertical.length / 2))
    }

    /// Whether the grid is a torus without a shift, so that a pattern evolves alike wherever it is placed.
    pub(crate) fn is_plain_torus(&self) -> bool {
        self.surface == Surface::Torus && self.horizontal.shift == 0 && self.vertical.shift == 0
    }

    #[inline]
    pub(crate) fn contains(&self, (x, y): Place) -> bool {
        self.horizontal.side_of(x) == 0 && self.vertical.side_of(y) == 0
    }

    /// Whether a cell of the grid is next to a place outside the grid.
    pub(crate) fn is_on_border(&self, (x, y): Place) -> bool {
        !self.contains((x - 1, y - 1)) || !self.contains((x + 1, y + 1))
    }

    /// The cell of the grid that a place at most one step outside it wraps around to. `None` beyond the edge of a
    /// plane, where cells are always dead.
    #[inline]
    pub(crate) fn seen_at(&self, (x, y): Place) -> Option<Place> {
        let (beyond_x, beyond_y) = (self.horizontal.side_of(x), self.vertical.side_of(y));
        match (self.surface, beyond_x, beyond_y) {
            (_, 0, 0) => Some((x, y)),
            (Surface::Plane, ..) => None,
            (Surface::Sphere, ..) => Some((y - beyond_y, x - beyond_x))
                .map(|swapped| if beyond_x == -beyond_y { (swapped.1, swapped.0) } else { swapped }),
            _ => {
                let x_inside = if beyond_y == 0 { x } else { self.horizontal.cross(x, beyond_y) };
                let y_inside = if beyond_x == 0 { y } else { self.vertical.cross(y, beyond_x) };
                Some((self.horizontal.wrap(x_inside), self.vertical.wrap(y_inside)))
            }
        }
    }

    /// The inverse of [`seen_at`](Self::seen_at): visits each place just outside the grid at which a cell is seen.
    pub(crate) fn for_each_mirror(&self, cell: Place, mut visit: impl FnMut(Place)) {
        for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let outside = (cell.0 + dx, cell.1 + dy);
            if !self.contains(outside)
                && let Some((x, y)) = self.seen_at(outside)
            {
                visit(if self.surface == Surface::Sphere { (x + dy, y + dx) } else { (x - dx, y - dy) });
            }
        }
        let (width, height) = (self.horizontal.length, self.vertical.length);
        // A place beyond a corner shows a corner of the grid, unless a shift moves the place along an edge.
        let is_at_end = |along: i64, seam: Seam| along == 0 || along == seam.length - 1 || seam.shift != 0;
        if width > 0 && height > 0 && is_at_end(cell.0, self.horizontal) && is_at_end(cell.1, self.vertical) {
            let corners = [(-1, -1), (width, -1), (-1, height), (width, height)];
            corners.into_iter().filter(|&corner| self.seen_at(corner) == Some(cell)).for_each(visit);
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { horizontal, vertical, .. } = self;
        match self.surface {
            Surface::Plane => write!(formatter, "P{horizontal},{vertical}"),
            Surface::Torus => write!(formatter, "T{horizontal},{vertical}"),
            Surface::KleinBottle => write!(formatter, "K{horizontal},{vertical}"),
            Surface::Cross => write!(formatter, "C{},{}", horizontal.length, vertical.length),
            Surface::Sphere => write!(formatter, "S{}", horizontal.length),
        }
    }
}
