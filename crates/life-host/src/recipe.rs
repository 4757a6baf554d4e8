//! Random universes as users describe them.

use std::hash::{BuildHasher, RandomState};

use anyhow::ensure;
use life_core::{BigInt, Document, Rule, Soup, SoupError, Symmetry};
use serde::{Deserialize, Serialize};

use crate::words::{grouped, shortened};

/// A browser page freezes while it generates and saves random cells, so their area is limited to this number squared.
pub const LARGEST_SQUARE_IN_A_PAGE: u32 = 4096;

/// Refuses a random area with more cells than a square of side `largest_square`.
pub fn check_area(width: &BigInt, height: &BigInt, largest_square: u32) -> anyhow::Result<()> {
    let [width_text, height_text, side] = [shortened(width), shortened(height), grouped(largest_square)];
    ensure!(
        width * height <= BigInt::from(largest_square).pow(2),
        "{width_text} × {height_text} cells are too many to fill at random. The area can be at most {side} × {side}"
    );
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub width: u32,
    pub height: u32,
    /// The share of live cells, in percent.
    pub density: f64,
    pub seed: u64,
    #[serde(with = "crate::as_text")]
    pub symmetry: Symmetry,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { width: 64, height: 64, density: 50.0, seed: 1, symmetry: Symmetry::C1 }
    }
}

impl Recipe {
    /// This recipe, resized to fill the rule's bounded grid. A side that is unbounded or over 4,096 cells keeps the
    /// recipe's size.
    pub fn sized_for(self, rule: &Rule) -> Self {
        const LARGEST_FILLED: u32 = 4096;
        let Some(grid) = rule.grid() else { return self };
        let side = |grid_side: Option<u32>, own: u32| grid_side.filter(|&side| side <= LARGEST_FILLED).unwrap_or(own);
        Self { width: side(grid.width(), self.width), height: side(grid.height(), self.height), ..self }
    }

    pub fn name(&self) -> String {
        format!("Random, seed {}", self.seed)
    }

    pub fn document(&self, rule: &Rule) -> Result<Document, SoupError> {
        let Self { width, height, density, seed, symmetry } = *self;
        let soup = Soup::new(width, height, density, seed)?.with_symmetry(symmetry);
        let mut document = Document::new(soup.pattern(rule), rule.clone());
        document.name = Some(self.name());
        document.comments = format!("Size {width}x{height}, density {density}%, symmetry {symmetry}.");
        Ok(document)
    }
}

/// A new random seed, short enough to read out and type again.
pub fn fresh_seed() -> u64 {
    // Hash the time, because in a browser the hasher's keys are the same at every start.
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000_000
}

/// Parses a width and a height such as `640x480`, or one number for a square.
pub fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |side: &str| side.trim().parse().map_err(|_| "expected a width and a height, such as 640x480".to_string());
    Ok((side(width)?, side(height)?))
}
