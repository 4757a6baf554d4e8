//! Random universes.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Pattern, PatternBuilder, Point, Tile, Transform, bit_range};
use crate::rule::Rule;
use crate::text::{excerpt, listed};

/// The symmetry of a [`Soup`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// None.
    #[default]
    C1,
    /// The same after a half turn.
    C2,
    /// The same after a quarter turn. The soup is square.
    C4,
    /// Left mirrors right.
    D2,
    /// Left mirrors right, and top mirrors bottom.
    D4,
    /// Every symmetry of the square. The soup is square.
    D8,
    /// The diagonal from the top left to the bottom right is a mirror. The soup is square. It is written `D2x`.
    D2Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::C1, Self::C2, Self::C4, Self::D2, Self::D4, Self::D8, Self::D2Diagonal];

    /// The columns of row `y` whose cells are chosen at random. All other cells are turned or mirrored copies of such
    /// cells.
    fn free_columns(self, width: i64, height: i64, y: i64) -> Range<i64> {
        let half = (width + 1) / 2;
        match (self, (2 * y + 1).cmp(&height)) {
            (Self::C1, _) | (Self::C2, std::cmp::Ordering::Less) => 0..width,
            (Self::D2, _) => 0..half,
            (Self::D2Diagonal, _) => 0..y + 1,
            (_, std::cmp::Ordering::Greater) => 0..0,
            (Self::C4, std::cmp::Ordering::Equal) => y..y + 1,
            (Self::D8, _) => 0..y + 1,
            _ => 0..half,
        }
    }

    fn generators(self) -> &'static [Transform] {
        match self {
            Self::C1 => &[],
            Self::C2 => &[Transform::RotateHalf],
            Self::C4 => &[Transform::RotateClockwise, Transform::RotateHalf],
            Self::D2 => &[Transform::FlipLeftRight],
            Self::D2Diagonal => &[Transform::Transpose],
            Self::D4 => &[Transform::FlipLeftRight, Transform::FlipTopBottom],
            Self::D8 => &[Transform::Transpose, Transform::FlipLeftRight, Transform::FlipTopBottom],
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::C1 => "C1",
            Self::C2 => "C2",
            Self::C4 => "C4",
            Self::D2 => "D2",
            Self::D2Diagonal => "D2x",
            Self::D4 => "D4",
            Self::D8 => "D8",
        })
    }
}

impl FromStr for Symmetry {
    type Err = SoupError;

    fn from_str(text: &str) -> Result<Self, SoupError> {
        let known = Self::ALL.iter().find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text));
        known.copied().ok_or_else(|| SoupError::Symmetry(excerpt(text)))
    }
}

/// Why a [`Soup`] cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SoupError {
    /// The width and height that were asked for.
    #[error("a random universe of {0}x{1} cannot be made; each side must be 1 to {max}", max = Soup::MAX_SIDE)]
    Size(u32, u32),
    /// The density that was asked for.
    #[error("a density of {0}% is not between 0 and 100")]
    Density(f64),
    /// The text that names no symmetry.
    #[error("\"{0}\" is not a symmetry; use {known}", known = listed(Symmetry::ALL))]
    Symmetry(String),
}

/// The recipe for a random universe. The same recipe gives the same cells on every machine and in every version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    width: u32,
    height: u32,
    percent_alive: f64,
    seed: u64,
    symmetry: Symmetry,
}

impl Soup {
    /// The longest side of a soup.
    pub const MAX_SIDE: u32 = 32_768;

    /// A rectangle in which each cell is alive with a chance of `percent_alive` in 100.
    pub fn new(width: u32, height: u32, percent_alive: f64, seed: u64) -> Result<Self, SoupError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(SoupError::Size(width, height));
        }
        if !(0.0..=100.0).contains(&percent_alive) {
            return Err(SoupError::Density(percent_alive));
        }
        Ok(Self { width, height, percent_alive, seed, symmetry: Symmetry::C1 })
    }

    /// The same recipe with a symmetry. A symmetry that needs a square uses the shorter side.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The cells, centred on (0, 0), and no larger than the rule's grid.
    pub fn pattern(&self, rule: &Rule) -> Pattern {
        let fit = |side: u32, grid_side: Option<u32>| i64::from(side.min(grid_side.unwrap_or(side)));
        let mut width = fit(self.width, rule.grid().and_then(|grid| grid.width()));
        let mut height = fit(self.height, rule.grid().and_then(|grid| grid.height()));
        if matches!(self.symmetry, Symmetry::C4 | Symmetry::D8 | Symmetry::D2Diagonal) {
            (width, height) = (width.min(height), width.min(height));
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut builder = PatternBuilder::default();
        for y in 0..height {
            let columns = self.symmetry.free_columns(width, height, y);
            for left in (0..columns.end).step_by(Tile::SIDE) {
                let bits = self.random_bits(&mut random) & bit_range(columns.start - left, columns.end - left);
                builder.add_bits(left >> Tile::LEVEL, y, bits, 1);
            }
        }
        let frame = super::Rect::spanning(&Point::default(), &Point::new(width - 1, height - 1));
        let whole = self.symmetry.generators().iter().fold(builder.finish(), |cells, &transform| {
            let back_into_frame = frame.top_left() - transform.of_rect(&frame).top_left();
            cells.union(&cells.transformed(transform).translated(&back_into_frame))
        });
        whole.translated(&Point::new(-(width / 2), -(height / 2)))
    }

    /// 32 random bits, each set with a chance of `percent_alive` in 100. For each binary digit of the chance, lowest
    /// first, a uniformly random word is combined in: with OR for a 1, and with AND for a 0.
    fn random_bits(&self, random: &mut ChaCha8Rng) -> u32 {
        const DIGITS: u32 = 16;
        let chance = (self.percent_alive / 100.0 * f64::from(1 << DIGITS)).round() as u32;
        if chance >> DIGITS == 1 {
            return u32::MAX;
        }
        (chance.trailing_zeros()..DIGITS).fold(0, |bits, digit| {
            if chance >> digit & 1 == 1 { bits | random.next_u32() } else { bits & random.next_u32() }
        })
    }
}
