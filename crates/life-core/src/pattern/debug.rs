//! A pattern in a failed test's message: a picture if it is small, and otherwise its figures and first cells.

use std::fmt;

use super::Pattern;

const LARGEST_DRAWN: usize = 80;
const MOST_LISTED: usize = 10_000;
const FIRST_CELLS: usize = 20;

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return formatter.write_str("no cells") };
        let (corner, width, height) = (bounds.top_left(), bounds.width(), bounds.height());
        write!(formatter, "{} cells in {width}x{height} at ({}, {})", self.population(), corner.x, corner.y)?;

        let Some(cells) = self.placed_at(&Default::default()).cells(MOST_LISTED) else { return Ok(()) };
        let (Ok(width @ ..=LARGEST_DRAWN), Ok(height @ ..=LARGEST_DRAWN)) = (width.try_into(), height.try_into())
        else {
            return write!(formatter, ", from there {:?}", &cells[..cells.len().min(FIRST_CELLS)]);
        };
        let mut rows = vec![vec!['.'; width]; height];
        for (x, y, state) in cells {
            rows[y as usize][x as usize] =
                if state == 1 { 'O' } else { char::from_digit(state.into(), 36).unwrap_or('#') };
        }
        rows.iter().try_for_each(|row| write!(formatter, "\n{}", String::from_iter(row)))
    }
}
