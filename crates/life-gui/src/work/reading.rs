//! Tasks that read patterns and rules.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use life_core::{Cancel, Document, Format, Rule};
use life_explorer::task::Task;
use life_host::link::Link;
use life_host::rules::{self, RuleFolders};
use life_host::sources::{Opened, Source};
use serde::{Deserialize, Serialize};

use crate::state::purpose::stem_of;

#[derive(Serialize, Deserialize)]
pub enum Found {
    Pattern(Box<Opened>),
    /// A rule file, which is now installed.
    Rule(Rule),
}

/// Reads a pattern, or installs a rule file. The string is the source's name for messages.
#[derive(Serialize, Deserialize)]
pub struct ReadSource(pub Source, pub String, pub RuleFolders);

impl Task for ReadSource {
    type Output = Found;

    fn run(self, cancel: &Cancel) -> Result<Found> {
        let Self(source, name, folders) = self;
        let stem = stem_of(&name);
        if let Source::File(path, _) = &source
            && rules::is_rule_file(path)
        {
            return Ok(Found::Rule(folders.install(stem, &rules::read(path)?).with_context(|| name.clone())?));
        }
        let mut opened = source.read(&folders, cancel)?;
        opened.document.name.get_or_insert_with(|| stem.into());
        Ok(Found::Pattern(Box::new(opened)))
    }

    fn folders(&self) -> Vec<PathBuf> {
        let own = if let Source::File(path, _) | Source::Zipped(path, _) = &self.0 { path.parent() } else { None };
        self.2.all().cloned().chain(own.map(Path::to_owned)).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadClipboard(pub String, pub RuleFolders);

impl Task for ReadClipboard {
    type Output = Found;

    fn run(self, _: &Cancel) -> Result<Found> {
        let Self(text, rules) = self;
        if text.trim_start().starts_with("@RULE") {
            return Ok(Found::Rule(rules.install("", &text).context("The clipboard")?));
        }
        let loaded = Document::read_with(text.as_bytes(), "", None, &rules).context("The clipboard")?;
        if loaded.format == Format::Txt && is_prose(&text) {
            bail!("The clipboard holds text, but no pattern");
        }
        Ok(Found::Pattern(Box::new(loaded.into())))
    }

    fn folders(&self) -> Vec<PathBuf> {
        self.1.all().cloned().collect()
    }
}

/// Whether a text has more than three different characters apart from spaces. Any text parses as a TXT pattern, but a
/// real pattern uses only a few characters.
fn is_prose(text: &str) -> bool {
    let mut marks = BTreeSet::new();
    text.chars().filter(|c| !c.is_whitespace()).any(|mark| marks.insert(mark) && marks.len() > 3)
}

/// Looks a rule up by its name.
#[derive(Serialize, Deserialize)]
pub struct FindRule(pub String, pub RuleFolders);

impl Task for FindRule {
    type Output = Rule;

    fn run(self, _: &Cancel) -> Result<Rule> {
        Ok(Rule::parse_with(&self.0, &self.1)?)
    }

    fn folders(&self) -> Vec<PathBuf> {
        self.1.all().cloned().collect()
    }
}

/// Reads a link from its fragment, which is the part after `#`.
#[derive(Serialize, Deserialize)]
pub struct ReadLink(pub String);

impl Task for ReadLink {
    type Output = Link;

    fn run(self, _: &Cancel) -> Result<Link> {
        Link::parse(&self.0)
    }
}
