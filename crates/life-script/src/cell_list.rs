//! Golly's cell lists. Under a two-state rule a list is a flat run of `x, y` pairs. Otherwise it is a run of `x, y,
//! state` triples, padded to an odd length.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use life_core::{Pattern, Point, Rect, Rule};
use life_host::words::grouped;

use crate::value::{Arguments, Value};

/// The most cells in a list. A longer list would take gigabytes in Lua or Python.
const MAX_CELLS: usize = 100_000_000;

#[derive(Default)]
pub struct CellList {
    /// Column, row and state. The state may be 0, or one that no rule has.
    pub cells: Vec<[i64; 3]>,
    pub has_states: bool,
}

impl CellList {
    pub fn from_flat(numbers: &[i64]) -> Self {
        let has_states = numbers.len() % 2 == 1;
        let cells = numbers
            .chunks_exact(2 + usize::from(has_states))
            .map(|cell| [cell[0], cell[1], *cell.get(2).unwrap_or(&1)]);
        Self { cells: cells.collect(), has_states }
    }

    /// Lists a pattern's cells row by row, from left to right.
    pub fn of(pattern: &Pattern, rule: &Rule) -> Result<Self> {
        let too_large = || format!("a cell list holds at most {} cells, within 2^63 of the centre", grouped(MAX_CELLS));
        let cells = pattern.cells(MAX_CELLS).with_context(too_large)?;
        Ok(Self {
            cells: cells.into_iter().map(|(x, y, state)| [x, y, state.into()]).collect(),
            has_states: rule.states() > 2,
        })
    }

    /// Converts the list to a pattern. If a cell is listed twice, the later state counts.
    pub fn pattern(mut self, rule: &Rule) -> Result<Pattern> {
        self.cells.reverse();
        self.cells.sort_by_key(|&[x, y, _]| (y, x));
        self.cells.dedup_by_key(|&mut [x, y, _]| (x, y));
        let cells = self
            .cells
            .into_iter()
            .filter(|&[.., state]| state != 0)
            .map(|[x, y, state]| Ok((x, y, checked_state(state, rule)?)));
        let pattern = Pattern::from_states(cells.collect::<Result<Vec<_>>>()?);
        pattern.bounds().map(|bounds| check_on_grid(bounds, rule)).transpose()?;
        Ok(pattern)
    }

    /// Applies Golly's optional arguments `x, y, axx, axy, ayx, ayy`, an offset and a matrix, which start at the index
    /// `first`.
    pub fn transformed(mut self, arguments: Arguments<'_>, first: usize) -> Result<Self> {
        let mut numbers = [0, 0, 1, 0, 0, 1];
        for (at, number) in numbers.iter_mut().enumerate() {
            *number = arguments.whole_or(first + at, *number)?;
        }
        let [dx, dy, xx, xy, yx, yy] = numbers;
        for [x, y, _] in &mut self.cells {
            let sum = |shift: i64, by_x: i64, by_y: i64| {
                shift.checked_add(x.checked_mul(by_x)?)?.checked_add(y.checked_mul(by_y)?)
            };
            (*x, *y) = sum(dx, xx, xy).zip(sum(dy, yx, yy)).context("a cell would lie beyond 2^63")?;
        }
        Ok(self)
    }

    /// Reads rows of `.` and `*`, or else the runs of RLE without a header. As in Golly, any other character is skipped.
    pub fn parse(text: &str) -> Result<Self> {
        let is_picture = text.contains('*');
        let has_states = !is_picture && text.contains(|c| matches!(c, '.' | 'A'..='X' | 'p'..='y'));
        let (mut cells, mut x, mut y, mut digits) = (Vec::new(), 0i64, 0i64, 0i64);
        let mut chars = text.chars().filter(|c| !is_picture || matches!(c, '.' | '*' | '\n')).peekable();
        while let Some(c) = chars.next().filter(|&c| c != '!') {
            if let Some(digit) = c.to_digit(10) {
                digits = 10 * digits + i64::from(digit);
                ensure!(digits < 1 << 40, "a count is too large");
                continue;
            }
            let count = std::mem::take(&mut digits).max(1);
            let letter = |c: char| i64::from(c as u8 - b'A' + 1);
            let state = match c {
                '$' => {
                    (x, y) = (0, y.saturating_add(count));
                    continue;
                }
                '\n' if is_picture && x > 0 => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                'b' | '.' => 0,
                'o' | '*' => 1,
                'A'..='X' => letter(c),
                'p'..='y' => chars
                    .next_if(|c| matches!(c, 'A'..='X'))
                    .map_or(1, |last| 24 * i64::from(c as u8 - b'o') + letter(last)),
                _ => continue,
            };
            let start = x;
            x = start.saturating_add(count);
            if state != 0 {
                ensure!(
                    cells.len() as i64 + count <= MAX_CELLS as i64,
                    "a cell list holds at most {} cells",
                    grouped(MAX_CELLS)
                );
                cells.extend((start..x).map(|x| [x, y, state]));
            }
        }
        Ok(Self { cells, has_states })
    }

    /// The cells as the body of an RLE file, counted from (0, 0). Unlike a saved file, it keeps empty rows and columns
    /// before the first cell.
    pub fn runs(&self) -> String {
        const LONGEST_LINE: usize = 70;
        let (mut text, mut line_start, mut x, mut y) = (String::new(), 0, 0, 0);
        let mut add = |count: i64, tag: &str| {
            let before = text.len();
            _ = if count > 1 { write!(text, "{count}{tag}") } else { write!(text, "{}", tag.repeat(count as usize)) };
            if text.len() - line_start > LONGEST_LINE {
                text.insert(before, '\n');
                line_start = before + 1;
            }
        };
        let tag = |state: i64| match (self.has_states, state as u8) {
            (false, state) => ["b", "o"][usize::from(state)].into(),
            (_, 0) => ".".into(),
            (_, state @ ..=24) => char::from(b'@' + state).to_string(),
            (_, state) => [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24].map(char::from).iter().collect::<String>(),
        };
        for run in self.cells.chunk_by(|a, b| [a[0] + 1, a[1], a[2]] == *b) {
            let [left, row, state] = run[0];
            add(row - y, "$");
            add(left - if row == y { x } else { 0 }, &tag(0));
            add(run.len() as i64, &tag(state));
            (x, y) = (left + run.len() as i64, row);
        }
        add(1, "!");
        text
    }
}

impl From<CellList> for Value {
    fn from(list: CellList) -> Self {
        let length = 2 + usize::from(list.has_states);
        let mut numbers: Vec<i64> = list.cells.iter().flat_map(|cell| &cell[..length]).copied().collect();
        if list.has_states && !numbers.is_empty() && numbers.len().is_multiple_of(2) {
            numbers.push(0);
        }
        Self::Numbers(numbers)
    }
}

pub fn checked_state(state: i64, rule: &Rule) -> Result<u8> {
    ensure!((0..rule.states().into()).contains(&state), "{rule} has no state {state}");
    Ok(state as u8)
}

pub fn check_on_grid(rect: &Rect, rule: &Rule) -> Result<()> {
    ensure!(
        rule.grid().is_none_or(|grid| grid.clip(rect).as_ref() == Some(rect)),
        "that is outside the grid of {rule}"
    );
    Ok(())
}

/// A rectangle on the rule's grid, from `x, y, width, height`. `None` for an empty list.
pub fn rect_from(numbers: &[i64], rule: &Rule) -> Result<Option<Rect>> {
    let &[x, y, width @ (1..), height @ (1..)] = numbers else {
        ensure!(numbers.is_empty(), "a rectangle is x, y, width and height, and its sides are at least 1");
        return Ok(None);
    };
    let corner = Point::new(x, y);
    let rect = Rect::spanning(&corner, &(&corner + &Point::new(width - 1, height - 1)));
    check_on_grid(&rect, rule).map(|()| Some(rect))
}

/// A rectangle as `x, y, width, height`, or an empty list for `None`.
pub fn rect_numbers(rect: Option<&Rect>) -> Result<Vec<i64>> {
    let numbers = rect
        .iter()
        .flat_map(|rect| [rect.top_left().x.clone(), rect.top_left().y.clone(), rect.width(), rect.height()]);
    numbers.map(i64::try_from).collect::<Result<_, _>>().ok().context("the rectangle reaches beyond 2^63")
}
