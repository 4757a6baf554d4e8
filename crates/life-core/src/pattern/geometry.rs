//! Places and rectangles on the plane. x grows rightwards and y downwards.

use std::ops::{Add, Sub};

use num_bigint::BigInt;

/// The place of a cell, or the offset between two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: BigInt,
    /// The row.
    pub y: BigInt,
}

impl Point {
    /// The point (x, y).
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The coordinates, if both fit a machine word.
    pub fn to_i64(&self) -> Option<(i64, i64)> {
        Some(((&self.x).try_into().ok()?, (&self.y).try_into().ok()?))
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::new(&self.x - &other.x, &self.y - &other.y)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rect {
    first: Point,
    last: Point,
}

impl Rect {
    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        Self {
            first: Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone()),
            last: Point::new((&a.x).max(&b.x).clone(), (&a.y).max(&b.y).clone()),
        }
    }

    /// The top-left cell.
    pub fn top_left(&self) -> &Point {
        &self.first
    }

    /// The bottom-right cell.
    pub fn bottom_right(&self) -> &Point {
        &self.last
    }

    /// The number of columns.
    pub fn width(&self) -> BigInt {
        &self.last.x - &self.first.x + 1
    }

    /// The number of rows.
    pub fn height(&self) -> BigInt {
        &self.last.y - &self.first.y + 1
    }

    /// The middle cell, or the one right of and below the middle.
    pub fn centre(&self) -> Point {
        &self.first + &Point::new(self.width() / 2, self.height() / 2)
    }

    /// Whether the cell lies inside.
    pub fn contains(&self, cell: &Point) -> bool {
        (&self.first.x..=&self.last.x).contains(&&cell.x) && (&self.first.y..=&self.last.y).contains(&&cell.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            first: Self::spanning(&self.first, &other.first).first,
            last: Self::spanning(&self.last, &other.last).last,
        }
    }

    /// The cells that both hold, if any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let first = Self::spanning(&self.first, &other.first).last;
        let last = Self::spanning(&self.last, &other.last).first;
        (first.x <= last.x && first.y <= last.y).then_some(Self { first, last })
    }

    /// The same rectangle, moved.
    pub fn translated(&self, offset: &Point) -> Self {
        Self { first: &self.first + offset, last: &self.last + offset }
    }
}
