//! `life list`

use anyhow::Result;
use clap::Args;
use life_core::CatalogEntry;
use serde_json::{Value, json};

use super::{print, tell};

#[derive(Args)]
pub struct List {
    /// Only the patterns whose name, kind or description holds this
    word: Option<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn execute(self) -> Result<()> {
        let word = self.word.unwrap_or_default();
        let entries: Vec<_> = CatalogEntry::all().iter().filter(|entry| entry.matches(&word)).collect();
        if self.json {
            return print(entries.into_iter().map(json).collect::<Value>());
        }
        if entries.is_empty() {
            tell("warning", format_args!("no pattern matches {word:?}"));
        }
        entries.iter().try_for_each(|entry| {
            print(format_args!("{:<22}{:<12}{}", entry.id(), entry.category(), entry.description()))
        })
    }
}

fn json(entry: &CatalogEntry) -> Value {
    json!({
        "name": entry.id(),
        "title": entry.name(),
        "kind": entry.category().to_string(),
        "rule": entry.document().rule.to_string(),
        "description": entry.description(),
        "credit": entry.credit(),
    })
}
