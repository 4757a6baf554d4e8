//! A document while it is being read, with what all formats have in common: rules, states and comments.

use super::tag::{self, split_tag};
use super::{Format, ReadError, Warning};
use crate::document::Document;
use crate::pattern::{MAX_TILES, Pattern, PatternBuilder};
use crate::rule::{Rule, RuleSource};
use crate::text::{excerpt, printable};

/// A file that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// Its content.
    pub document: Document,
    /// The format it was read as.
    pub format: Format,
    /// What had to be guessed, or may have been lost.
    pub warnings: Vec<Warning>,
    /// Whether the file states a rule. If not, the document has Life, and a caller may prefer another rule.
    pub names_rule: bool,
    /// The code that the cells were read from, if the format is [`Format::Apgcode`].
    pub apgcode: Option<String>,
    /// If the file is a zip, the paths of all its patterns, for [`Document::read_from_zip`].
    pub zipped_patterns: Vec<String>,
}

pub(super) struct Draft<'a> {
    pub document: Document,
    pub warnings: Vec<Warning>,
    pub names_rule: bool,
    pub apgcode: Option<String>,
    /// `inline_rules` has the rule files that came with the pattern, and `rules` has all others.
    pub inline_rules: &'a dyn RuleSource,
    pub rules: &'a dyn RuleSource,
}

impl Draft<'_> {
    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(Warning::new(message));
    }

    pub fn warn_of_another_pattern(&mut self) {
        self.warn("another pattern follows the first; only the first was read");
    }

    pub fn add_comment(&mut self, line: &str) {
        self.document.comments.push_str(printable(line).trim_end());
        self.document.comments.push('\n');
    }

    /// Sets the pattern's name. If it has one already, the new name is kept as a comment.
    pub fn add_name(&mut self, name: &str) {
        if let Some(name) = fill(&mut self.document.name, name) {
            self.add_comment(name);
        }
    }

    pub fn add_author(&mut self, author: &str) {
        if let Some(author) = fill(&mut self.document.author, author) {
            self.add_comment(author);
        }
    }

    /// Adds a `#` line, given without the `#`, as the name, the author or a comment. This is for tags that mean nothing
    /// special in the format being read.
    pub fn add_tagged(&mut self, line: &str) {
        match split_tag(line) {
            (Some('N'), name) => self.add_name(name),
            (Some('O'), author) => self.add_author(author),
            (Some('C' | 'c' | 'D'), comment) => self.add_comment(comment),
            _ => self.add_comment(line.trim_start()),
        }
    }

    /// Like `add_tagged`, but warns if the line looks like an unknown rule after `rule_letter`, the format's tag for
    /// the rule.
    pub fn add_tagged_beside(&mut self, rule_letter: char, line: &str) {
        if tag::may_name_rule(line, rule_letter) {
            self.warn(format!("\"#{}\" names no known rule, so it was read as a comment", excerpt(line)));
        }
        self.add_tagged(line);
    }

    pub fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        self.document.rule = Rule::parse_among(text.trim(), self.inline_rules, self.rules)
            .map_err(|cause| ReadError::at(line, cause))?;
        self.names_rule = true;
        Ok(())
    }

    /// The state as a byte, or an error message if the rule has no such state.
    pub fn state(&self, state: u64) -> Result<u8, String> {
        let states = self.document.rule.states();
        if state >= u64::from(states) {
            return Err(format!("a cell is in state {state}, but the rule has only {states} states"));
        }
        Ok(state as u8)
    }

    pub fn finish(mut self, format: Format) -> Loaded {
        let document = &mut self.document;
        document.comments = document.comments.trim_matches('\n').to_owned();
        let on_grid = document.pattern.fitted_to(&document.rule);
        if document.rule.grid().is_some() && on_grid.population() != document.pattern.population() {
            let outside = document.pattern.population() - on_grid.population();
            document.pattern = on_grid;
            self.warn(format!("cells outside the grid were dropped: {outside}"));
        }
        let Self { document, mut warnings, names_rule, apgcode, .. } = self;
        warnings.extend(document.rule.warnings().into_iter().map(Warning::new));
        Loaded {
            document: document.with_marks_apart(),
            format,
            warnings,
            names_rule,
            apgcode,
            zipped_patterns: Vec::new(),
        }
    }
}

/// Stores `text` in `field` if the field is empty. Otherwise returns `text`.
fn fill<'a>(field: &mut Option<String>, text: &'a str) -> Option<&'a str> {
    if field.is_some() {
        return Some(text);
    }
    *field = Some(printable(text).trim().to_owned()).filter(|text| !text.is_empty());
    None
}

/// The collected cells, unless there were too many.
pub(super) fn built(builder: PatternBuilder) -> Result<Pattern, ReadError> {
    if builder.is_full() {
        let cause = format!("the pattern is too large: it covers more than {MAX_TILES} squares of 32x32 cells");
        return Err(ReadError::new(cause));
    }
    Ok(builder.finish())
}
