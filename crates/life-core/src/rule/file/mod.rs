//! Rule files: `@TABLE` or `@TREE`, with `@COLORS` and `@NAMES`.

mod built_in;
mod compile;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;
use std::fmt;

pub(super) use self::built_in::BUILT_IN;
pub(crate) use self::tree::RuleTree;
use super::Tiling;
use crate::text::{Line, filled_lines, printable};

/// Where rule files are looked for. The library itself never touches a disk.
pub trait RuleSource {
    /// The text of `NAME.rule`, `NAME.table` or `NAME.tree`. The name is never a path.
    fn find(&self, name: &str) -> Result<Option<String>, String>;

    /// Where it looks, in words, for the message about a missing rule.
    fn places(&self) -> Vec<String>;
}

/// Has no files, which leaves the built-in rules.
impl RuleSource for () {
    fn find(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) struct RuleFile {
    pub tree: RuleTree,
    pub tiling: Tiling,
    pub text: String,
    /// Whether it came with its pattern, and so is in no folder where it could be found again.
    pub is_inline: bool,
    pub colours: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("RuleFile").finish_non_exhaustive()
    }
}

/// Letters, digits and a few signs: nothing that could lead to another folder.
pub(crate) fn is_file_name(name: &str) -> bool {
    (1..=240).contains(&name.len())
        && !name.starts_with('.')
        && name.chars().all(|c| c.is_alphanumeric() || "-_.+,()".contains(c))
}

/// The name after the first `@RULE`.
pub(crate) fn declared_name(text: &str) -> Option<&str> {
    filled_lines(text).find_map(|line| line.text.strip_prefix("@RULE")?.split_whitespace().next())
}

fn at_line(line: &Line<'_>, cause: impl fmt::Display) -> String {
    format!("line {} of the rule: {cause}", line.number)
}

/// The lines of the first section with a title, without comments. The title "" stands for those before any.
fn section<'a>(text: &'a str, title: &str) -> Option<Vec<Line<'a>>> {
    let mut lines = filled_lines(text);
    if !title.is_empty() {
        lines.find(|line| line.text.split_whitespace().next() == Some(title))?;
    }
    let uncommented =
        |line: Line<'a>| Line { text: line.text.split('#').next().unwrap_or_default().trim_end(), ..line };
    Some(
        lines
            .take_while(|line| !line.text.starts_with('@'))
            .map(uncommented)
            .filter(|line| !line.text.is_empty())
            .collect(),
    )
}

impl RuleFile {
    const MAX_BYTES: usize = 64 << 20;

    pub(super) fn parse(text: &str, is_inline: bool) -> Result<Self, String> {
        if text.len() > Self::MAX_BYTES {
            return Err(format!("its file is larger than {} MiB, which is the limit", Self::MAX_BYTES >> 20));
        }
        let first = filled_lines(text)
            .map(|line| line.text)
            .find(|line| line.starts_with("@TABLE") || line.starts_with("@TREE"));
        if first.is_none() && declared_name(text).is_some() {
            return Err("its file has neither @TABLE nor @TREE".into());
        }
        let title = first.and_then(|line| line.split_whitespace().next()).unwrap_or_default();
        let lines = section(text, title).unwrap_or_default();
        let (tree, tiling) = if lines.first().is_some_and(|line| line.text.starts_with("num_")) {
            (RuleTree::parse(&lines)?, Tiling::Square)
        } else {
            let table = table::Table::parse(&lines)?;
            (compile::tree(&table)?, table.tiling())
        };
        let colours = colours(&section(text, "@COLORS").unwrap_or_default(), tree.states());
        let name = |line: &Line<'_>| {
            let (state, name) = line.text.split_once(char::is_whitespace)?;
            Some((state.parse().ok()?, printable(name.trim())))
        };
        let names = section(text, "@NAMES").unwrap_or_default().iter().filter_map(name).collect();
        Ok(Self { tree, tiling, text: text.into(), is_inline, colours, names })
    }
}

/// A line gives a state and its colour, or two colours to run from the first live state to the last.
fn colours(lines: &[Line<'_>], states: u16) -> BTreeMap<u8, [u8; 3]> {
    let mut colours = BTreeMap::new();
    let numbers =
        |line: &Line<'_>| line.text.split_whitespace().map_while(|word| word.parse().ok()).collect::<Vec<u8>>();
    // Each such run paints over all before it.
    let last_run = lines.iter().rposition(|line| numbers(line).len() >= 6);
    for (at, numbers) in lines.iter().map(numbers).enumerate() {
        match numbers[..] {
            [_, _, _, _, _, _, ..] if Some(at) != last_run => {}
            [_, _, _, _, _, _, ..] => {
                let steps = i32::from(states - 2).max(1);
                let mixed = |step: u16, channel: usize| {
                    let (from, to) = (i32::from(numbers[channel]), i32::from(numbers[channel + 3]));
                    (from + (to - from) * i32::from(step) / steps) as u8
                };
                colours
                    .extend((1..states).map(|state| (state as u8, [0, 1, 2].map(|channel| mixed(state - 1, channel)))));
            }
            [state, red, green, blue, ..] => _ = colours.insert(state, [red, green, blue]),
            _ => {}
        }
    }
    colours
}
