//! The handles by which a selection is resized.

use life_core::{BigInt, Point, Rect};

use super::camera::Camera;

/// For x and for y, which side of the selection a handle moves: -1 the first, 1 the last, and 0 neither.
pub type Sides = [i8; 2];

/// The distance in points between the selection and its handles. They sit outside it, so that dragging inside always
/// moves the cells.
const OUTSET: f32 = 4.0;
const REACH: f32 = 7.0;

/// Each handle with its position in pixels. The handle of an edge is in the middle of the edge's visible part.
pub fn handles(selection: &Rect, camera: &Camera) -> Vec<(Sides, [i64; 2])> {
    let Some(seen) = selection.intersection(&camera.viewport.cells()) else { return Vec::new() };
    let [first, last] = [selection.top_left(), selection.bottom_right()];
    let handle = |sides: Sides| {
        // The middle of an edge may lie within a cell, so average the pixels of the edge's two ends.
        let corner = |end: usize| {
            let along = |side: i8, of: fn(&Point) -> &BigInt| match (side, end) {
                (-1, _) => of(first).clone(),
                (1, _) => of(last) + 1u8,
                (_, 0) => of(seen.top_left()).clone(),
                _ => of(seen.bottom_right()) + 1u8,
            };
            camera.viewport.pixel_at(&Point::new(along(sides[0], |point| &point.x), along(sides[1], |point| &point.y)))
        };
        let outset = (OUTSET * camera.pixels_per_point) as i64;
        (sides, [0, 1].map(|axis| (corner(0)[axis] + corner(1)[axis]) / 2 + outset * i64::from(sides[axis])))
    };
    [[-1, -1], [1, -1], [-1, 1], [1, 1], [0, -1], [-1, 0], [1, 0], [0, 1]].map(handle).into()
}

pub fn handle_at(pixel: [i64; 2], selection: &Rect, camera: &Camera) -> Option<Sides> {
    let distance = |(_, at): &(Sides, [i64; 2])| (at[0] - pixel[0]).abs().max((at[1] - pixel[1]).abs());
    let nearest = handles(selection, camera).into_iter().min_by_key(distance)?;
    let is_outside = !selection.contains(&camera.viewport.cell_at(pixel));
    (is_outside && distance(&nearest) as f32 <= REACH * camera.pixels_per_point).then_some(nearest.0)
}

/// The selection after a handle has been dragged `by` cells.
pub fn resized(selection: &Rect, sides: Sides, by: &Point) -> Rect {
    let moved = |corner: &Point, side: i8| {
        corner + &Point::new(&by.x * u8::from(sides[0] == side), &by.y * u8::from(sides[1] == side))
    };
    Rect::spanning(&moved(selection.top_left(), -1), &moved(selection.bottom_right(), 1))
}
