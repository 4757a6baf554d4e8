//! `life info`

use anyhow::Result;
use clap::Args;
use life_core::{Document, Format};
use life_host::words::grouped;
use serde_json::{Value, json};

use super::input::{Inputs, Report};

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn execute(self) -> Result<()> {
        self.inputs.report(self.json, |(document, format)| {
            if self.json { Report::Json(json(&document, format)) } else { Report::Text(text(&document, format)) }
        })
    }
}

fn text(document: &Document, format: Option<Format>) -> String {
    let labelled = [
        ("Name", document.name.clone()),
        ("Author", document.author.clone()),
        ("Format", format.map(|f| f.to_string())),
    ];
    let mut lines: Vec<String> = labelled.into_iter().filter_map(|(label, text)| Some(line(label, text?))).collect();
    lines.push(state_lines(document));
    if !document.comments.is_empty() {
        lines.push(format!("\n{}", document.comments));
    }
    lines.join("\n")
}

pub fn line(label: &str, value: impl std::fmt::Display) -> String {
    format!("{label:<12}{value}")
}

pub fn state_lines(document: &Document) -> String {
    let document = document.clone().with_marks_apart();
    let rule = &document.rule;
    let size = document.pattern.bounds().map_or("empty".into(), |bounds| {
        let corner = bounds.top_left();
        format!("{} x {} at ({}, {})", grouped(bounds.width()), grouped(bounds.height()), corner.x, corner.y)
    });
    let mut lines = vec![
        line("Rule", rule.name().map_or(rule.to_string(), |name| format!("{rule} ({name})"))),
        line("Generation", grouped(&document.generation)),
        line("Population", grouped(document.pattern.population())),
        line("Size", size),
    ];
    if let Some(marks) = &document.marks {
        lines.push(line("Marks", format_args!("{}, on {} cells", marks.marking, grouped(marks.cells.population()))));
    }
    lines.join("\n")
}

pub fn json(document: &Document, format: Option<Format>) -> Value {
    let document = document.clone().with_marks_apart();
    let marks = document
        .marks
        .as_ref()
        .map(|marks| json!({"kind": marks.marking.to_string(), "cells": marks.cells.population().to_string()}));
    let bounds = document.pattern.bounds().map(|bounds| {
        json!({
            "x": bounds.top_left().x.to_string(),
            "y": bounds.top_left().y.to_string(),
            "width": bounds.width().to_string(),
            "height": bounds.height().to_string(),
        })
    });
    json!({
        "generation": document.generation.to_string(),
        "population": document.pattern.population().to_string(),
        "rule": document.rule.to_string(),
        "bounds": bounds,
        "name": document.name,
        "author": document.author,
        "comments": document.comments.lines().collect::<Vec<_>>(),
        "format": format.map(Format::id),
        "marks": marks,
    })
}
