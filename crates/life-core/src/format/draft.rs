//! A document while it is being read, with what all formats have in common: rules, states and comments.

use super::tag::{self, split_tag};
use super::{Format, Loaded, ReadError, Warning};
use crate::document::Document;
use crate::pattern::{MAX_TILES, Pattern, PatternBuilder};
use crate::rule::Rule;
use crate::text::{excerpt, printable};

#[derive(Default)]
pub(super) struct Draft {
    pub document: Document,
    pub warnings: Vec<Warning>,
    /// The number of states of a History or Super rule. Its odd states are alive, and the rest only marks.
    marked_states: Option<u16>,
    has_boundary_cells: bool,
}

impl Draft {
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

    /// A second name is kept as a comment.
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

    /// What follows the `#` of a line whose tag means nothing special in its format.
    pub fn add_tagged(&mut self, line: &str) {
        match split_tag(line) {
            (Some('N'), name) => self.add_name(name),
            (Some('O'), author) => self.add_author(author),
            (Some('C' | 'c' | 'D'), comment) => self.add_comment(comment),
            _ => self.add_comment(line.trim_start()),
        }
    }

    /// The same, in a format where `rule_letter` is the tag of the rule.
    pub fn add_tagged_beside(&mut self, rule_letter: char, line: &str) {
        if tag::may_name_rule(line, rule_letter) {
            self.warn(format!("\"#{}\" names no known rule, so it was read as a comment", excerpt(line)));
        }
        self.add_tagged(line);
    }

    pub fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        (self.document.rule, self.marked_states) = stated_rule(text).map_err(|cause| ReadError::at(line, cause))?;
        Ok(())
    }

    /// How many states the file may use.
    pub fn states_in_file(&self) -> u16 {
        self.marked_states.unwrap_or(self.document.rule.states())
    }

    /// The state that one in the file stands for.
    pub fn state(&mut self, in_file: u64) -> Result<u8, String> {
        const BOUNDARY: u64 = 6;
        if in_file >= self.states_in_file().into() {
            return Err(format!(
                "a cell is in state {in_file}, but the rule has only {} states",
                self.states_in_file()
            ));
        }
        self.has_boundary_cells |= self.marked_states.is_some() && in_file == BOUNDARY;
        Ok(if self.marked_states.is_some() { in_file % 2 } else { in_file } as u8)
    }

    pub fn finish(mut self, format: Format) -> Loaded {
        if self.has_boundary_cells {
            self.warn("boundary cells (state 6) were read as dead, so the pattern may evolve differently");
        }
        let document = &mut self.document;
        document.comments = document.comments.trim_matches('\n').to_owned();
        let on_grid = document.pattern.fitted_to(&document.rule);
        if document.rule.grid().is_some() && on_grid.population() != document.pattern.population() {
            let outside = document.pattern.population() - on_grid.population();
            document.pattern = on_grid;
            self.warn(format!("cells outside the grid were dropped: {outside}"));
        }
        Loaded { document: self.document, format, warnings: self.warnings }
    }
}

/// The rule that a file's live cells run under, and for History and Super the number of states in the file.
pub(super) fn stated_rule(text: &str) -> Result<(Rule, Option<u16>), String> {
    let text = text.trim();
    let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let without = |suffix: &str| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        if !end.eq_ignore_ascii_case(suffix) {
            return None;
        }
        format!("{base}{grid}").parse::<Rule>().ok().filter(|rule| rule.states() == 2)
    };
    if let Some(rule) = without("History") {
        Ok((rule, Some(7)))
    } else if let Some(rule) = without("Super") {
        Ok((rule, Some(26)))
    } else if without("Investigator").is_some() {
        Err(format!("rule \"{}\": Investigator rules are not supported", excerpt(text)))
    } else {
        text.parse::<Rule>().map(|rule| (rule, None)).map_err(|error| error.to_string())
    }
}

/// Puts a text into an empty field, or gives it back.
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
