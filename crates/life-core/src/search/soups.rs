//! Catagolue's soups: 16x16 cells from a SHA-256 hash, with their mirror images.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::SearchError;
use crate::document::Document;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::text::{excerpt, listed};

/// How one 16x16 quarter of a soup is made from the hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Plain,
    Transposed,
    /// The triangle on and above the diagonal, and its mirror image.
    Upper,
    Lower,
}

/// One of Catagolue's symmetries, such as `C1` or `D2_+1`. The last digit says whether its centre is in a cell (1), on
/// an edge (2) or at a corner (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    /// The squares at the bottom right, bottom left, top right and top left.
    parts: [Option<Part>; 4],
    /// For x and y, whether the mirror axis runs between two columns or rows. Otherwise it runs through column or row
    /// 0.
    is_even: [bool; 2],
}

impl SoupSymmetry {
    /// Every symmetry, with `C1` first.
    pub const ALL: &[Self] = &{
        const fn of(name: &'static str, parts: [Option<Part>; 4], is_even: [bool; 2]) -> SoupSymmetry {
            SoupSymmetry { name, parts, is_even }
        }
        let [plain, transposed] = [Some(Part::Plain), Some(Part::Transposed)];
        let [upper, lower] = [Some(Part::Upper), Some(Part::Lower)];
        let [in_cell, on_edge, at_corner] = [[false; 2], [true, false], [true; 2]];
        [
            of("C1", [plain, None, None, None], in_cell),
            of("C2_1", [plain, None, None, plain], in_cell),
            of("C2_2", [transposed, None, None, transposed], on_edge),
            of("C2_4", [plain, None, None, plain], at_corner),
            of("C4_1", [plain, transposed, transposed, plain], in_cell),
            of("C4_4", [plain, transposed, transposed, plain], at_corner),
            of("D2_+1", [plain, None, plain, None], in_cell),
            of("D2_+2", [plain, None, plain, None], at_corner),
            of("D2_x", [upper, None, None, None], in_cell),
            of("D4_+1", [plain; 4], in_cell),
            of("D4_+2", [plain; 4], on_edge),
            of("D4_+4", [plain; 4], at_corner),
            of("D4_x1", [upper, lower, lower, upper], in_cell),
            of("D4_x4", [upper, lower, lower, upper], at_corner),
            of("D8_1", [upper; 4], in_cell),
            of("D8_4", [upper; 4], at_corner),
        ]
    };
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        let known = Self::ALL.iter().find(|symmetry| symmetry.name.eq_ignore_ascii_case(text.trim()));
        known.copied().ok_or_else(|| SearchError::Symmetry(excerpt(text), listed(Self::ALL)))
    }
}

/// The numbered soups of a seed. They are the same as Catagolue's, so a discovery can be checked there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoupSeries {
    /// Any text.
    pub seed: String,
    /// Their symmetry.
    pub symmetry: SoupSymmetry,
    /// The rule that they run under.
    pub rule: Rule,
}

/// 32 rows from y = -16 on, each with x = -16 in its lowest bit.
pub(super) type SoupRows = [u32; 32];

impl SoupSeries {
    /// One soup.
    pub fn soup(&self, number: u64) -> Document {
        let rows = self.rows(number);
        let cells = (0..32 * 32)
            .filter(|at| rows[at / 32] >> (at % 32) & 1 == 1)
            .map(|at| (at as i64 % 32 - 16, at as i64 / 32 - 16));
        let mut document = Document::new(Pattern::from_cells(cells).fitted_to(&self.rule), self.rule.clone());
        document.name = Some(format!("Soup {number} of {}, {}", excerpt(&self.seed), self.symmetry));
        document
    }

    pub(super) fn rows(&self, number: u64) -> SoupRows {
        let hash = Sha256::new().chain_update(&self.seed).chain_update(number.to_string()).finalize();
        let plain: [u16; 16] =
            std::array::from_fn(|y| u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits());
        let column = |x: usize| (0..16).map(|y| (plain[y] >> x & 1) << y).sum::<u16>();
        // For Catagolue's older seeds, which start with `l_`, the `C2_2` soups are not transposed.
        let is_turned_back = self.symmetry.name == "C2_2" && self.seed.starts_with("l_");
        let row_of = |part: Part, y: usize| match part {
            Part::Plain => plain[y],
            Part::Transposed if is_turned_back => plain[y],
            Part::Transposed => column(y),
            Part::Upper => plain[y] & u16::MAX << y | column(y) & !(u16::MAX << y),
            Part::Lower => column(y) & u16::MAX << y | plain[y] & !(u16::MAX << y),
        };
        let [gap_x, gap_y] = self.symmetry.is_even.map(usize::from);
        let mut rows = [0; 32];
        for (quarter, part) in self.symmetry.parts.into_iter().enumerate().filter_map(|(at, part)| Some((at, part?))) {
            for y in 0..16 {
                let row = row_of(part, y);
                let placed =
                    if quarter % 2 == 0 { u32::from(row) << 16 } else { u32::from(row.reverse_bits()) << (1 - gap_x) };
                rows[if quarter < 2 { 16 + y } else { 16 - y - gap_y }] |= placed;
            }
        }
        rows
    }
}
