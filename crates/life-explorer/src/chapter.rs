//! A chapter: a stretch of generations that nothing interrupts.

use anyhow::Result;
use life_core::{Document, Generation, Pattern};
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use crate::recipe::Recipe;

/// Chapters are numbered in the order they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChapterId(pub(super) usize);

impl ChapterId {
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub chapter: ChapterId,
    #[serde(with = "crate::as_text")]
    pub generation: Generation,
}

/// Where a chapter's first cells come from.
pub(super) enum Origin {
    Opened(Stored),
    Random(Recipe),
    Blank,
    /// The parent's cells, changed.
    Edit {
        erased: Stored,
        added: Stored,
    },
}

pub struct Chapter {
    pub id: ChapterId,
    /// What started it.
    pub title: String,
    /// Where the history was left for it.
    pub parent: Option<Position>,
    /// The chapter that started the universe which this one changes, or else this one.
    pub universe: ChapterId,
    /// Rule, first generation, name and comments. Its pattern is empty.
    pub about: Document,
    pub(super) origin: Origin,
}

impl Chapter {
    pub fn start(&self) -> &Generation {
        &self.about.generation
    }

    pub fn at(&self, generation: Generation) -> Position {
        Position { chapter: self.id, generation }
    }

    pub fn opening(&self) -> Position {
        self.at(self.start().clone())
    }

    pub fn is_edit(&self) -> bool {
        matches!(self.origin, Origin::Edit { .. })
    }

    /// For an edit, the cells that it changes.
    pub fn edited_position(&self) -> Option<&Position> {
        if self.is_edit() { self.parent.as_ref() } else { None }
    }

    /// Whether it was loaded or generated.
    pub fn can_be_reloaded(&self) -> bool {
        matches!(self.origin, Origin::Opened(_) | Origin::Random(_))
    }

    /// The first cells. Only an edit looks at `before`, the cells at its parent's position.
    pub(super) fn first_cells(&self, before: &Pattern) -> Result<Pattern> {
        let cells = match &self.origin {
            Origin::Opened(cells) => cells.get()?,
            Origin::Random(recipe) => recipe.document(&self.about.rule)?.pattern,
            Origin::Blank => Pattern::empty(),
            Origin::Edit { erased, added } => before.difference(&erased.get()?).union(&added.get()?),
        };
        Ok(cells.fitted_to(&self.about.rule))
    }

    /// What it keeps, each with a name for its file.
    pub(super) fn stored(&self) -> Vec<(&'static str, &Stored)> {
        match &self.origin {
            Origin::Opened(cells) => vec![("cells", cells)],
            Origin::Edit { erased, added } => vec![("erased", erased), ("added", added)],
            Origin::Random(_) | Origin::Blank => Vec::new(),
        }
    }
}
