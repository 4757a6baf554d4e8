//! Cells with all that a file says about them.

use crate::generation::Generation;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// What a pattern file holds. Text that was read has no control characters, except line breaks in `comments`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
}

impl Document {
    /// Cells under a rule, at generation 0 and without a name.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, ..Self::default() }
    }
}
