//! The neighbourhoods of Larger than Life, as squares of weights.

use crate::rule::Tiling;

pub(super) const MAX_RANGE: usize = 500;
const MAX_GAUSSIAN_RANGE: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// How far the square reaches from its centre.
    pub reach: usize,
    /// In reading order. On a triangular tiling they are upside down for cells whose x + y is odd.
    weights: Vec<i32>,
    pub tiling: Tiling,
}

impl Shape {
    pub fn weight(&self, dx: i64, dy: i64) -> i32 {
        let reach = self.reach as i64;
        if dx.abs().max(dy.abs()) > reach {
            0
        } else {
            self.weights[((dy + reach) * (2 * reach + 1) + dx + reach) as usize]
        }
    }

    pub fn weights(&self) -> impl Iterator<Item = i64> + '_ {
        self.weights.iter().map(|&weight| weight.into())
    }

    fn from_fn(reach: usize, tiling: Tiling, weight: impl Fn(i64, i64) -> i64) -> Self {
        let offsets = || -(reach as i64)..=reach as i64;
        let weights = offsets().flat_map(|y| offsets().map(move |x| (x, y))).map(|(x, y)| weight(x, y) as i32);
        Self { reach, weights: weights.collect(), tiling }
    }

    /// A neighbourhood that is named by a single character, such as `M` for Moore.
    pub(super) fn lettered(letter: char, range: usize) -> Result<Self, String> {
        let r = range as i64;
        let (tiling, holds): (Tiling, fn(i64, i64, i64) -> bool) = match letter {
            'M' => (Tiling::Square, |_, _, _| true),
            'N' => (Tiling::Square, |x, y, r| x.abs() + y.abs() <= r),
            'C' => (Tiling::Square, |x, y, r| x * x + y * y <= r * r + r),
            '2' => (Tiling::Square, |x, y, r| x * x + y * y <= r * r),
            'B' => (Tiling::Square, |x, y, _| (x + y) % 2 != 0),
            'D' => (Tiling::Square, |x, y, _| (x + y) % 2 == 0),
            '+' => (Tiling::Square, |x, y, _| x * y == 0),
            'X' => (Tiling::Square, |x, y, _| x.abs() == y.abs()),
            '*' => (Tiling::Square, |x, y, _| x * y == 0 || x.abs() == y.abs()),
            '#' => (Tiling::Square, |x, y, _| x.abs() == 1 || y.abs() == 1),
            'H' => (Tiling::Hexagonal, |x, y, r| (x - y).abs() <= r),
            'A' => (Tiling::Hexagonal, |x, y, _| x * y == 0 || x == y),
            '3' => (Tiling::Hexagonal, |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
            'L' if 2 * range > MAX_RANGE => return Err(format!("a triangular range is at most {}", MAX_RANGE / 2)),
            'L' => {
                let half_width = |y: i64| if y < 0 { 2 * r + 1 + y } else { 2 * r - y };
                return Ok(Self::from_fn(2 * range, Tiling::Triangular, |x, y| {
                    (y.abs() <= r && x.abs() <= half_width(y)).into()
                }));
            }
            'G' if range > MAX_GAUSSIAN_RANGE => {
                return Err(format!("a Gaussian range is at most {MAX_GAUSSIAN_RANGE}"));
            }
            'G' => return Ok(Self::from_fn(range, Tiling::Square, |x, y| (r + 1 - x.abs()) * (r + 1 - y.abs()))),
            _ => return Err(format!("'{letter}' is not a neighbourhood")),
        };
        Ok(Self::from_fn(range, tiling, |x, y| ((x, y) == (0, 0) || holds(x, y, r)).into()))
    }

    /// A neighbourhood given as `N@` and hexadecimal digits, with a bit for each cell but the centre.
    pub(super) fn custom(digits: &[u8], range: usize, tiling: Tiling) -> Result<Self, String> {
        let cells = (2 * range + 1).pow(2);
        if digits.len() != cells / 4 {
            return Err(format!("N@ takes {} hexadecimal digits at this range", cells / 4));
        }
        let mut weights: Vec<i32> =
            digits.iter().flat_map(|digit| (0..4).rev().map(move |bit| i32::from(digit >> bit & 1))).collect();
        weights.insert(cells / 2, 1);
        Ok(Self { reach: range, weights, tiling })
    }

    /// A neighbourhood given as `NW` and hexadecimal digits, one or two for each cell's weight. A weight's highest bit
    /// is its sign.
    pub(super) fn weighted(digits: &[u8], range: usize, tiling: Tiling) -> Result<Self, String> {
        let cells = (2 * range + 1).pow(2);
        if ![cells, 2 * cells].contains(&digits.len()) {
            return Err(format!("NW takes {cells} or {} hexadecimal digits at this range", 2 * cells));
        }
        let weight = |digits: &[u8]| {
            let size = digits[1..].iter().fold(i32::from(digits[0] & 7), |size, &digit| 16 * size + i32::from(digit));
            if digits[0] < 8 { size } else { -size }
        };
        Ok(Self { reach: range, weights: digits.chunks(digits.len() / cells).map(weight).collect(), tiling })
    }
}
