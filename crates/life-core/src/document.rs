//! A pattern together with its rule and the other data that a file can hold.

use crate::generation::Generation;
use crate::pattern::Pattern;
use crate::rule::{Marking, Rule};

/// What a pattern file holds. Text that was read has no control characters, except line breaks in `comments`.
///
/// Marks are the extra states of History and Super rules, which label cells. They come in two forms. A file that is
/// read has them *apart*: `pattern` and `rule` are those of the live cells, and `marks` holds the rest. To evolve or
/// edit the marks, take them [as states](Self::with_marks_as_states) of a rule such as `LifeHistory`. Writing, drawing
/// and analysis take either form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Document {
    /// The cells.
    pub pattern: Pattern,
    /// The rule that they run under.
    pub rule: Rule,
    /// Which generation they are.
    pub generation: Generation,
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Any further text, with a line break between lines.
    pub comments: String,
    /// The marks of a History or Super pattern, unless they are merged into `pattern` as states.
    pub marks: Option<Marks>,
}

/// What a History or Super pattern holds beside its live cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Marks {
    /// Whether the marks are those of History or of Super.
    pub marking: Marking,
    /// The cells in states above 1.
    pub cells: Pattern,
}

impl Document {
    /// Cells under a rule, at generation 0 and without a name.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, ..Self::default() }
    }

    /// The document with `marks` merged into `pattern` and `rule`. A mark is dropped if it says alive where the cell is
    /// dead, or the reverse.
    pub fn with_marks_as_states(mut self) -> Self {
        if let Some(marks) = self.marks.take()
            && let Some(rule) = self.rule.with_marking(marks.marking)
        {
            let on_live_cells = marks.cells.intersection(&marks.cells.without_marks(&rule));
            let on_dead_cells = marks.cells.difference(&on_live_cells);
            self.pattern = on_dead_cells.union(&self.pattern).union(&on_live_cells.intersection(&self.pattern));
            self.rule = rule;
        }
        self
    }

    /// The document with only the live cells in `pattern`, and any marks moved to `marks`.
    pub fn with_marks_apart(mut self) -> Self {
        if let Some(marking) = self.rule.marking() {
            self.marks = Some(Marks { marking, cells: self.pattern.difference(&self.pattern.only_state(1)) });
            self.pattern = self.pattern.without_marks(&self.rule);
            self.rule = self.rule.without_marking();
        }
        self
    }

    /// The cells of `marks` that are walls, which are never born and kill their live neighbours.
    pub(crate) fn walls(&self) -> Pattern {
        let marks = self.marks.as_ref().filter(|_| self.rule.states() == 2);
        marks.map_or_else(Pattern::empty, |marks| marks.cells.only_state(Marking::WALL))
    }
}
