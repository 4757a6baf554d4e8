//! Rule files: `@TABLE` or `@TREE`, with `@COLORS`, `@NAMES` and `@ICONS`.

mod built_in;
mod margolus;
mod matcher;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::sync::Arc;

pub(super) use self::built_in::BUILT_IN;
pub(super) use self::matcher::Matcher;
pub(super) use self::tree::RuleTree;
use super::cellwise::Definition;
use super::{Rule, Tiling};
use crate::text::{Line, filled_lines, printable};

/// Where rule files are looked for. The library itself never touches a disk.
pub trait RuleSource {
    /// The text of `NAME.rule`, `NAME.table` or `NAME.tree`. The name is never a path.
    fn find(&self, name: &str) -> Result<Option<String>, String>;

    /// Like [`find`](Self::find), but the first of its files of that name whose text passes a test. A source that can
    /// have several should override this, so that a file that only sets colours does not hide the rule itself.
    fn find_where(&self, name: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Option<String>, String> {
        Ok(self.find(name)?.filter(|text| is_wanted(text)))
    }

    /// Where it looks, in words, for the message about a missing rule.
    fn places(&self) -> Vec<String>;
}

/// A source without files, so that only rule strings and the built-in rules are found.
impl RuleSource for () {
    fn find(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The text of one rule file, which answers to any name.
#[cfg(any(test, feature = "serde"))]
pub(crate) struct OneFile<'a>(pub &'a str);

#[cfg(any(test, feature = "serde"))]
impl RuleSource for OneFile<'_> {
    fn find(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.into()))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The file that a rule was read from.
pub(crate) struct RuleFile {
    pub text: String,
    /// Whether it came with its pattern, and so is in no folder where it could be found again.
    pub is_inline: bool,
    /// A warning about an entry of the file whose meaning had to be guessed.
    pub guess: Option<String>,
}

impl fmt::Debug for RuleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("RuleFile").finish_non_exhaustive()
    }
}

/// Whether `name` is a valid file name on every operating system, and cannot lead to another folder.
pub(crate) fn is_file_name(name: &str) -> bool {
    (1..=240).contains(&name.len())
        && !name.starts_with('.')
        && printable(name).chars().all(|c| !c.is_whitespace() && !r#"/\:*?"<>|"#.contains(c))
}

/// The number that a word starts with. Golly reads `3]` and `3//remark` as 3, and files rely on that.
fn leading_number(word: &str) -> Option<u32> {
    let word = word.strip_prefix('+').unwrap_or(word);
    word[..word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len())].parse().ok()
}

/// The name after the first `@RULE`.
pub(crate) fn declared_name(text: &str) -> Option<&str> {
    filled_lines(text).find_map(|line| line.text.strip_prefix("@RULE")?.split_whitespace().next())
}

fn at_line(line: &Line<'_>, cause: impl fmt::Display) -> String {
    format!("line {} of the rule: {cause}", line.number)
}

/// Each section with its title, and its lines without comments. The lines before any title have the title "".
fn sections(text: &str) -> Vec<(&str, Vec<Line<'_>>)> {
    let mut sections = vec![("", Vec::new())];
    for line in filled_lines(text) {
        // A line in quotes is a part of an icon, where `#` starts a colour.
        let is_quoted = line.text.starts_with('"') && sections.last().is_some_and(|(title, _)| *title == "@ICONS");
        let text = if is_quoted { line.text } else { line.text.split('#').next().unwrap_or_default().trim_end() };
        if text.starts_with('@') {
            sections.push((text.split_whitespace().next().unwrap_or_default(), Vec::new()));
        } else if let Some((_, lines)) = sections.last_mut().filter(|_| !text.is_empty()) {
            lines.push(Line { text, ..line });
        }
    }
    sections
}

/// The lines of all sections with a title.
fn lines_under<'a>(sections: &[(&str, Vec<Line<'a>>)], title: &str) -> Vec<Line<'a>> {
    sections.iter().filter(|(own, _)| *own == title).flat_map(|(_, lines)| lines).copied().collect()
}

/// Whether a file defines a rule. False for a file that only sets colours, names or icons for a rule that is defined
/// elsewhere.
pub(super) fn defines_rule(text: &str) -> bool {
    declared_name(text).is_none() || filled_lines(text).any(|line| starts_definition(line.text))
}

fn starts_definition(line: &str) -> bool {
    line.starts_with("@TABLE") || line.starts_with("@TREE")
}

/// The sections that say how the states look.
const APPEARANCE: [&str; 3] = ["@COLORS", "@NAMES", "@ICONS"];

/// The sections of a file that say how the states look, as a text that can follow another rule file. A section is left
/// out if the file `overriding` has one with the same title.
pub(super) fn appearance(text: &str, overriding: &str) -> String {
    let (sections, overriding) = (sections(text), sections(overriding));
    let is_wanted = |title: &str| APPEARANCE.contains(&title) && overriding.iter().all(|(own, _)| *own != title);
    let wanted = sections.iter().filter(|(title, _)| is_wanted(title));
    let lines = wanted.flat_map(|(title, lines)| [*title].into_iter().chain(lines.iter().map(|line| line.text)));
    lines.flat_map(|line| ["\n", line]).collect()
}

impl Rule {
    pub(super) fn of_file(name: &str, text: &str, is_inline: bool) -> Result<Self, String> {
        const MAX_BYTES: usize = 64 << 20;

        if text.len() > MAX_BYTES {
            return Err(format!("its file is larger than {} MiB, which is the limit", MAX_BYTES >> 20));
        }
        if !defines_rule(text) {
            return Err("its file has neither @TABLE nor @TREE".into());
        }
        let sections = sections(text);
        let (_, lines) = sections.iter().find(|(title, _)| starts_definition(title)).unwrap_or(&sections[0]);
        let mut guess = None;
        let rule = if lines.first().is_some_and(|line| line.text.starts_with("num_")) {
            Self::cellwise(Definition::Tree(RuleTree::parse(lines)?), Tiling::Square, name)
        } else {
            let mut table = table::Table::parse(lines)?;
            guess = table.guess.take();
            match table.tiling() {
                _ if table.is_margolus() => Self::margolus(margolus::from_table(&table)?, name),
                tiling => Self::cellwise(Definition::Table(Matcher::new(table)), tiling, name),
            }
        };
        let file = Some(Arc::new(RuleFile { text: text.into(), is_inline, guess }));
        Ok(Self { file, ..rule.with_appearance(&sections) })
    }

    /// With the colours, names and icons that a rule file gives.
    pub(super) fn with_appearance_in(self, text: &str) -> Self {
        self.with_appearance(&sections(text))
    }

    fn with_appearance(self, sections: &[(&str, Vec<Line<'_>>)]) -> Self {
        let mut looks = self.looks().clone();
        looks.add(APPEARANCE.map(|title| lines_under(sections, title)), self.states);
        self.with_looks(looks)
    }
}
