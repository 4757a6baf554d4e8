//! A chapter: a stretch of generations with no edit or load in between.

use std::sync::Arc;

use anyhow::Result;
use life_core::{Document, Generation, Pattern, Rect, Rule};
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use life_host::recipe::Recipe;

/// Chapters are numbered in the order they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChapterId(pub(crate) usize);

impl ChapterId {
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub chapter: ChapterId,
    pub generation: Generation,
}

/// Where a chapter's first cells come from. The cells themselves are not serialised.
#[derive(Serialize, Deserialize)]
pub(crate) enum Origin {
    Opened(Stored),
    Random(Recipe),
    Blank,
    /// A reload: the same first cells as this earlier chapter, which was opened or generated.
    Reloaded(Arc<Chapter>),
    /// The parent's cells, changed.
    Edit {
        erased: Stored,
        added: Stored,
    },
}

/// What is kept of an edit beside its cells.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    /// `None` if the change had nothing to do with the selection.
    pub selections: Option<Selections>,
    /// Whether the user has set or confirmed the name, author and comments, here or in a chapter before.
    pub is_described: bool,
}

/// The selection just before an edit, and just after it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selections {
    pub before: Option<Rect>,
    pub after: Option<Rect>,
}

#[derive(Serialize, Deserialize)]
pub struct Chapter {
    pub id: ChapterId,
    /// Says what started the chapter.
    pub title: String,
    /// The position that was on show when the chapter began.
    pub parent: Option<Position>,
    /// The first chapter of this universe. A chapter that was opened, generated or left blank names itself.
    pub universe: ChapterId,
    /// Rule, first generation, name and comments. Its pattern is empty.
    pub about: Document,
    pub notes: Notes,
    pub(crate) origin: Origin,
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

    /// For an edit, the position whose cells were edited. `None` for other chapters.
    pub fn edited_position(&self) -> Option<&Position> {
        if self.is_edit() { self.parent.as_ref() } else { None }
    }

    /// The position at which the timeline continues into this chapter. `None` unless the chapter is an edit that keeps
    /// the generation number.
    pub fn continued_position(&self) -> Option<&Position> {
        self.edited_position().filter(|parent| parent.generation == *self.start())
    }

    /// Whether the chapter was loaded or generated.
    pub fn can_be_reloaded(&self) -> bool {
        matches!(self.origin, Origin::Opened(_) | Origin::Random(_))
    }

    /// For a reload, the chapter that was reloaded. Any other chapter is its own source.
    pub fn source(&self) -> ChapterId {
        if let Origin::Reloaded(source) = &self.origin { source.id } else { self.id }
    }

    /// Computes the chapter's first cells. `before` and `rule_before` are the cells and the rule at the parent
    /// position, and only an edit uses them.
    pub(crate) fn first_cells(&self, before: &Pattern, rule_before: &Rule) -> Result<Pattern> {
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

    /// The patterns that the chapter keeps, each with a name for its file.
    pub(crate) fn stored(&self) -> Vec<(&'static str, &Stored)> {
        match &self.origin {
            Origin::Opened(cells) => vec![("cells", cells)],
            Origin::Edit { erased, added } => vec![("erased", erased), ("added", added)],
            Origin::Random(_) | Origin::Blank | Origin::Reloaded(_) => Vec::new(),
        }
    }
}
