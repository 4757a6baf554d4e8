//! The arguments that say what to read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use life_core::{Cancel, Document, Format, Marking, Rule};
use life_host::rules::{self, RuleFolders};
use life_host::sources::{Opened, Source, doubt_about_code};
use life_host::words::shown;
use serde_json::{Value, json};

use super::{Usage, print, tell};

#[derive(Args)]
pub struct Input {
    /// A file, - for standard input, a name from `life list`, an apgcode, or a link
    pattern: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Inputs {
    /// Files, - for standard input, names from `life list`, apgcodes, or links
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
struct Reading {
    #[arg(help = super::help::input_format(), long)]
    format: Option<Format>,
    /// Use this rule in place of the pattern's own, such as B36/S23 or HighLife:T100,100
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rules: Rules,
    /// Change the marks of History and Super
    #[arg(long, value_enum)]
    marks: Option<MarksChange>,
}

#[derive(Args)]
pub struct Rules {
    /// Also look for rule files in this folder; it may be repeated
    #[arg(long = "rules", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Rules {
    fn folders(&self) -> RuleFolders {
        RuleFolders::of_user(rules::data_folder().as_deref()).after(&self.folders)
    }

    /// Parses a rule that was given as an argument.
    pub fn parse(&self, text: &str) -> Result<Rule> {
        parse_rule(text, &self.folders())
    }
}

fn parse_rule(text: &str, folders: &RuleFolders) -> Result<Rule> {
    let rule = Rule::parse_with(text, folders).map_err(|error| Usage(error.to_string()))?;
    rule.warnings().iter().for_each(|warning| tell("warning", warning));
    Ok(rule)
}

#[derive(Clone, Copy, ValueEnum)]
enum MarksChange {
    /// Record the envelope from here on
    On,
    /// Clear the envelope, and keep the other marks
    Clear,
    /// Keep only the live cells
    Drop,
}

/// A pattern, and its format unless it is from the catalog. Any marks are stored as cell states in the pattern.
pub type Read = (Document, Option<Format>);

impl Input {
    /// Reads the pattern, and prints any warnings to standard error.
    pub fn load(&self) -> Result<Read> {
        self.reading.load(&self.pattern)
    }
}

/// The output for one pattern.
pub enum Report {
    Json(Value),
    Text(String),
}

impl Inputs {
    /// Prints a report on each pattern. If one of several cannot be read, its error is printed, the others are still
    /// read, and the command fails at the end.
    pub fn report(&self, is_json: bool, report: impl Fn(Read) -> Report) -> Result<()> {
        let mut failures = 0;
        for (at, path) in self.patterns.iter().enumerate() {
            let is_alone = self.patterns.len() == 1;
            let report = match self.reading.load(path) {
                Ok(read) => report(read),
                Err(error) if is_alone || error.is::<Usage>() => return Err(error),
                Err(error) => {
                    failures += 1;
                    tell("error", format_args!("{error:#}"));
                    if !is_json {
                        continue;
                    }
                    Report::Json(json!({"error": format!("{error:#}")}))
                }
            };
            match report {
                Report::Json(mut value) => {
                    value["source"] = path.to_string_lossy().into();
                    print(value)?;
                }
                Report::Text(text) if is_alone => print(text)?,
                Report::Text(text) => {
                    print(format_args!("{}== {}\n{text}", if at == 0 { "" } else { "\n" }, shown(path)))?
                }
            }
        }
        anyhow::ensure!(failures == 0, "{failures} of {} patterns could not be read", self.patterns.len());
        Ok(())
    }
}

impl Reading {
    fn load(&self, path: &Path) -> Result<Read> {
        let folders = if path.is_file() { self.rules.folders().beside(path) } else { self.rules.folders() };
        let rule = self.rule.as_deref().map(|text| parse_rule(text, &folders)).transpose()?;
        let Opened { document, format, apgcode, .. } = self.read(path)?;
        let mut document = document.with_marks_as_states();
        if let Some(rule) = rule {
            // If the new rule can have marks too, the pattern keeps its marks.
            let kept = rule.marking().or(document.rule.marking()).and_then(|marking| rule.with_marking(marking));
            change_rule(&mut document, kept.unwrap_or(rule));
        }
        if let Some(doubt) = apgcode.and_then(|code| doubt_about_code(&code, &document)) {
            tell("warning", format_args!("{doubt}; --rule gives the rule that the code is for"));
        }
        match self.marks {
            Some(MarksChange::On) => {
                let marked = document.rule.with_marking(document.rule.marking().unwrap_or(Marking::History));
                document.rule = marked.context("only a two-state rule of range 1 can have marks")?;
            }
            Some(MarksChange::Clear) if document.rule.marking().is_some() => {
                document.pattern = document.pattern.difference(&document.pattern.only_state(Marking::ENVELOPE));
            }
            Some(MarksChange::Drop) => {
                document = document.with_marks_apart();
                document.marks = None;
            }
            Some(MarksChange::Clear) | None => {}
        }
        Ok((document, format))
    }

    /// Reads the pattern, and prints any warnings to standard error.
    fn read(&self, path: &Path) -> Result<Opened> {
        let source = Source::named(path, self.format);
        let opened = source.read(&self.rules.folders(), &Cancel::new())?;
        for warning in &opened.warnings {
            let remedy =
                warning.alternative().map(|format| format!("; --format {} reads it the other way", format.id()));
            tell("warning", format_args!("{}: {warning}{}", source.label(), remedy.unwrap_or_default()));
        }
        Ok(opened)
    }
}

fn change_rule(document: &mut Document, rule: Rule) {
    let converted = document.pattern.converted(&document.rule, &rule);
    let dropped = document.pattern.population() - converted.population();
    if dropped != 0u8.into() {
        tell("warning", format_args!("cells outside the grid or the states of {rule} were dropped: {dropped}"));
    }
    document.pattern = converted;
    document.rule = rule;
}

/// Reads a source as it is, without the options for reading.
pub fn load_plain(pattern: &Path) -> Result<Document> {
    let reading = Reading { format: None, rule: None, rules: Rules { folders: Vec::new() }, marks: None };
    Ok(Input { pattern: pattern.into(), reading }.load()?.0)
}
