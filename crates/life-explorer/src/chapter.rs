//! A chapter: a stretch of generations that nothing interrupts.

use std::sync::Arc;

use anyhow::Result;
use life_core::{Document, Generation, Pattern, Rect, Rule};
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use crate::editing::Loss;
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
    /// The first cells of a chapter that was opened or generated, once more.
    Reloaded(Arc<Chapter>),
    /// The parent's cells, changed.
    Edit {
        erased: Stored,
        added: Stored,
    },
}

/// What is kept of an edit beside its cells.
#[derive(Clone, Default)]
pub struct Notes {
    /// `None` if the change had nothing to do with the selection.
    pub selections: Option<Selections>,
    /// Whether the user has set or confirmed the name, author and comments, here or in a chapter before.
    pub is_described: bool,
    /// What the edit dropped. The window reports this once, so it is not saved.
    pub loss: Loss,
}

/// The selection just before an edit, and just after it.
#[derive(Clone, Debug, Default)]
pub struct Selections {
    pub before: Option<Rect>,
    pub after: Option<Rect>,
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
    pub notes: Notes,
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

    /// The chapter whose cells it has: for a reload, the one that was reloaded.
    pub fn source(&self) -> ChapterId {
        if let Origin::Reloaded(source) = &self.origin { source.id } else { self.id }
    }

    /// The first cells. Only an edit looks at `before`, the cells at its parent's position, and at their rule.
    pub(super) fn first_cells(&self, before: &Pattern, rule_before: &Rule) -> Result<Pattern> {
        let cells = match &self.origin {
            Origin::Opened(cells) => cells.get()?,
            Origin::Random(recipe) => recipe.document(&self.about.rule)?.pattern,
            Origin::Blank => Pattern::empty(),
            Origin::Reloaded(source) => source.first_cells(before, rule_before)?,
            Origin::Edit { erased, added } => {
                before.converted(rule_before, &self.about.rule).difference(&erased.get()?).union(&added.get()?)
            }
        };
        Ok(cells.fitted_to(&self.about.rule))
    }

    /// What it keeps, each with a name for its file.
    pub(super) fn stored(&self) -> Vec<(&'static str, &Stored)> {
        match &self.origin {
            Origin::Opened(cells) => vec![("cells", cells)],
            Origin::Edit { erased, added } => vec![("erased", erased), ("added", added)],
            Origin::Random(_) | Origin::Blank | Origin::Reloaded(_) => Vec::new(),
        }
    }
}
