//! From a rule's name to the rule.
//!
//! A rule file that came with the pattern is taken first. Then come rule strings and the best-known names, the files of
//! a [`RuleSource`], and last the other names and the built-in rules.

use std::str::FromStr;

use super::cellwise::{Definition, von_neumann};
use super::file::{BUILT_IN, RuleSource, appearance, declared_name, defines_rule, is_file_name};
use super::{Grid, Rule, RuleError, Tiling, names, parse};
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
        let grid = match text.split_once(':').map(|(_, grid)| Grid::parse(grid)).transpose()?.flatten() {
            Some(grid) if !self.abilities().all_grids => Some(grid.for_reach(self.reach())?),
            grid => grid,
        };
        let rule = Self { grid, ..self };
        let is_odd = |side: Option<u32>| side.is_some_and(|side| side % 2 == 1);
        if rule.has_blocks() && grid.is_some_and(|grid| grid.wraps() && (is_odd(grid.width()) || is_odd(grid.height())))
        {
            return Err("a torus for a Margolus rule must have even sides".into());
        }
        if rule.fills_endless_space() {
            let example = format!("{}:T100,100", rule.without_grid());
            return Err(format!("it fills empty space, so it needs a bounded grid such as {example}"));
        }
        Ok(rule)
    }

    /// Reads a `.rule`, `.table` or `.tree` file. `name` counts only if the text has no `@RULE` line.
    pub fn from_file(name: &str, text: &str) -> Result<Self, RuleError> {
        let name = declared_name(text).unwrap_or(name);
        let rule = if is_file_name(name) {
            Self::of_file(name, text, false).and_then(|rule| rule.with_grid_of(""))
        } else {
            Err(r#"a rule file's name cannot have blanks or any of / \ : * ? " < > |"#.into())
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
    let find = |source: &dyn RuleSource, name: &str, is_wanted: &dyn Fn(&str) -> bool| {
        if is_file_name(name) { source.find_where(name, is_wanted) } else { Ok(None) }
    };
    // Collect colours, names and icons from other files. A file of the rule's name that defines no rule overrides the
    // rule's own. For a rule named `A-b`, the file `A-shared` supplies the sections that the rule's file lacks.
    let appearance_for = |text: &str| -> Result<String, String> {
        let shared = name.rsplit_once('-').map(|(start, _)| format!("{start}-shared"));
        let mut found = String::new();
        for (name, overriding) in shared.as_deref().map(|shared| (shared, text)).into_iter().chain([(name, "")]) {
            for source in [source, inline] {
                let sections =
                    find(source, name, &|text| !defines_rule(text))?.map(|file| appearance(&file, overriding));
                found.extend(sections.filter(|sections| !text.contains(sections)));
            }
        }
        Ok(found)
    };
    let of_text =
        |name: &str, text: &str, is_inline| Rule::of_file(name, &[text, &appearance_for(text)?].concat(), is_inline);

    if let Some(text) = find(inline, name, &defines_rule)? {
        return of_text(name, &text, true);
    }
    let parsed = parse::rule(name);
    if parsed.is_ok() && !names::yields_to_files(name) {
        return parsed;
    }
    if let Some(text) = find(source, name, &defines_rule)? {
        return of_text(name, &text, false);
    }
    let spelling = letters(names::spelling_of(name).unwrap_or(name));
    if let Some((name, text)) = BUILT_IN.iter().find(|(known, _)| letters(known) == spelling) {
        return of_text(name, text, false);
    }
    if let Some((name, variant)) = von_neumann::Variant::ALL.into_iter().find(|(known, _)| letters(known) == spelling) {
        let rule = Rule::cellwise(Definition::VonNeumann(variant), Tiling::Square, name);
        return Ok(rule.with_appearance_in(&appearance_for("")?));
    }
    if parsed.is_err() && (find(inline, name, &|_| true)?.is_some() || find(source, name, &|_| true)?.is_some()) {
        return Err("its file has neither @TABLE nor @TREE".into());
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
