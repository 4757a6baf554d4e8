//! A rule file that follows its pattern in one text, as on the forum.

use crate::rule::RuleSource;
use crate::rule::file::declared_name;
use crate::text::{filled_lines, lines};

pub(super) struct InlineRule<'a> {
    name: &'a str,
    text: &'a str,
}

/// Splits a text into the pattern and the rule file after it. `None` if no rule file follows, or if the pattern names
/// another rule. The rule file then stays among the comments.
pub(super) fn split(text: &str) -> Option<(&str, InlineRule<'_>)> {
    memchr::memmem::find(text.as_bytes(), b"@RULE")?;
    let (pattern, rule) = text.split_at(lines(text).find(|line| line.text.trim_start().starts_with("@RULE"))?.start);
    let name = declared_name(rule)?;
    let states_rule = |line: &str| line.starts_with(['x', 'X']) || line.starts_with("#R") || line.starts_with("#r");
    let names_it = |line: &str| line.split(':').next().is_some_and(|line| line.trim_end().ends_with(name));
    filled_lines(pattern)
        .any(|line| states_rule(line.text) && names_it(line.text))
        .then_some((pattern, InlineRule { name, text: rule }))
}

impl RuleSource for InlineRule<'_> {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        Ok((name == self.name).then(|| self.text.into()))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}
