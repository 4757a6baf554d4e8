//! From a rule's name to the rule.
//!
//! A rule file that came with the pattern is taken first. Then come rule strings and the best-known names, the files of
//! a [`RuleSource`], and last the other names and the built-in files.

use std::str::FromStr;
use std::sync::Arc;

use super::file::{BUILT_IN, RuleFile, RuleSource, declared_name, is_file_name};
use super::{Family, Grid, Rule, RuleError, names, parse};
use crate::text::{excerpt, letters, listed, printable};

const MAX_LENGTH: usize = 2000;

impl Rule {
    /// Reads a rule string, or the name of a rule file in `source`. Either may have a grid after it.
    pub fn parse_with(text: &str, source: &dyn RuleSource) -> Result<Self, RuleError> {
        Self::parse_among(text, &(), source)
    }

    /// Like [`parse_with`](Self::parse_with), but the files of `inline` came with a pattern. They are taken before
    /// all else, and written with the pattern again.
    pub fn parse_among(text: &str, inline: &dyn RuleSource, source: &dyn RuleSource) -> Result<Self, RuleError> {
        look_up(text, inline, source).map_err(|cause| RuleError { rule: excerpt(text), cause })
    }

    /// The same rule on the grid that follows the colon of a rule string, or without one on the infinite plane.
    pub fn on_grid_of(&self, text: &str) -> Result<Self, RuleError> {
        let compact: String = printable(text).split_whitespace().collect();
        self.clone().with_grid_of(&compact).map_err(|cause| RuleError { rule: excerpt(text), cause })
    }

    fn with_grid_of(self, text: &str) -> Result<Self, String> {
        let grid = match (text.split_once(':').map(|(_, grid)| Grid::parse(grid)).transpose()?.flatten(), &self.family)
        {
            (Some(grid), Family::Range(_)) => Some(grid.for_reach(self.reach())?),
            (grid, _) => grid,
        };
        Ok(Self { grid, ..self })
    }

    /// Reads a `.rule`, `.table` or `.tree` file. `name` counts only if the text has no `@RULE` line.
    pub fn from_file(name: &str, text: &str) -> Result<Self, RuleError> {
        let name = declared_name(text).unwrap_or(name);
        let rule = if is_file_name(name) {
            of_file(name, text, false)
        } else {
            Err("a rule file's name must be letters, digits and - _ . +".into())
        };
        rule.map_err(|cause| RuleError { rule: excerpt(name), cause })
    }
}

/// Knows rule strings, names and the built-in rule files.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, &())
    }
}

fn look_up(text: &str, inline: &dyn RuleSource, source: &dyn RuleSource) -> Result<Rule, String> {
    if text.len() > MAX_LENGTH {
        return Err("it is far too long for a rule".into());
    }
    let compact: String = printable(text).split_whitespace().collect();
    without_grid(compact.split(':').next().unwrap_or_default(), inline, source)?.with_grid_of(&compact)
}

fn without_grid(name: &str, inline: &dyn RuleSource, source: &dyn RuleSource) -> Result<Rule, String> {
    let find = |source: &dyn RuleSource| if is_file_name(name) { source.find(name) } else { Ok(None) };
    if let Some(text) = find(inline)? {
        return of_file(name, &text, true);
    }
    let parsed = parse::rule(name);
    if parsed.is_ok() && !names::yields_to_files(name) {
        return parsed;
    }
    if let Some(text) = find(source)? {
        return of_file(name, &text, false);
    }
    let spelling = names::spelling_of(name).unwrap_or(name);
    if let Some((name, text)) = BUILT_IN.iter().find(|(known, _)| letters(known) == letters(spelling)) {
        return of_file(name, text, false);
    }
    parsed.map_err(|cause| match (cause == parse::UNKNOWN_NAME, &source.places()[..]) {
        (false, _) => cause,
        _ if !is_file_name(name) => {
            format!("{cause}, and a rule file is named without its folder; write a rule like B3/S23")
        }
        (_, []) => format!("{cause}; write a rule like B3/S23, or supply {name}.rule"),
        (_, places) => format!("{cause}, and there is no {name}.rule, .table or .tree in {}", listed(places)),
    })
}

fn of_file(name: &str, text: &str, is_inline: bool) -> Result<Rule, String> {
    let file = RuleFile::parse(text, is_inline)?;
    Ok(Rule::of(file.tree.states(), Family::File(Arc::new(file)), name))
}
