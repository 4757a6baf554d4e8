//! Patterns on the system clipboard.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use life_core::{Document, Format};
use life_explorer::editing::Floating;
use life_host::sources::Opened;
use life_host::words::shortened;
use life_host::{link, unstated_rule};

use super::{links, stamps};
use crate::platform::Platform;
use crate::state::done::{Destination, Done};
use crate::state::tasks::Slot;
use crate::state::{Topic, Workbench};

/// Without any cells, the clipboard keeps what it has.
pub fn copy(bench: &mut Workbench, document: Document) {
    if document.pattern.is_empty() {
        return bench.notices.info("There are no cells to copy");
    }
    bench.notices.forget(Topic::Transfer);
    bench.tasks.start(Slot::Clipboard, "Copying", move |_| {
        let (text, format) = document.to_shared_text()?;
        let population = shortened(document.pattern.population_under(&document.rule));
        Ok(Done::ToCopy { text, what: format!("{population} cells as {format}") })
    });
}

/// Puts text on the clipboard, and then says that `what` was copied.
pub fn write(bench: &mut Workbench, platform: &dyn Platform, text: String, what: &str) {
    platform.copy_text(text);
    bench.notices.forget_info();
    bench.copy_confirmation = Some(format!("Copied {what}"));
    if !bench.abilities.is_page() {
        confirm_copy(bench);
    }
}

pub fn confirm_copy(bench: &mut Workbench) {
    if let Some(confirmation) = bench.copy_confirmation.take() {
        bench.notices.info(confirmation);
    }
}

pub fn request(bench: &mut Workbench, platform: &dyn Platform, destination: Destination) {
    bench.awaited_paste = Some(destination);
    platform.request_paste();
}

pub fn nothing_pasted(bench: &mut Workbench) {
    bench.awaited_paste = None;
    bench.notices.info("The clipboard holds no text");
}

pub fn read(bench: &mut Workbench, text: String) {
    bench.notices.forget(Topic::Transfer);
    let destination = bench.awaited_paste.take().unwrap_or(Destination::Float);
    if let Some(fragment) = link::fragment_of(&text) {
        return links::open(bench, fragment.into());
    }
    let (rules, tab) = (bench.rules(), bench.tab().id);
    bench.tasks.start(Slot::Paste, "Reading the clipboard", move |_| {
        if text.trim_start().starts_with("@RULE") {
            return Ok(Done::RuleInstalled {
                rule: rules.install("", &text).context("The clipboard")?,
                tab: Some(tab),
            });
        }
        let loaded = Document::read_with(text.as_bytes(), "", None, &rules).context("The clipboard")?;
        if loaded.format == Format::Txt && is_prose(&text) {
            bail!("The clipboard holds text, but no pattern");
        }
        let opened = Box::new(loaded.into());
        Ok(if destination == Destination::Open {
            Done::Loaded { tab: Some(tab), source: None, opened }
        } else {
            Done::Pasted(opened)
        })
    });
}

pub fn pasted(bench: &mut Workbench, mut opened: Opened) {
    if unstated_rule::is_open_to_any_rule(&opened) {
        opened.document.rule = bench.tab().snapshot.rule().clone();
    }
    let Opened { document, warnings, .. } = opened;
    stamps::offer(bench, Floating::new(document));
    for warning in warnings {
        bench.notices.warning(Topic::Universe, format!("The clipboard: {warning}"));
    }
}

/// Any text is a TXT pattern, but nobody draws one with more than a few different marks.
fn is_prose(text: &str) -> bool {
    let mut marks = BTreeSet::new();
    text.chars().filter(|c| !c.is_whitespace()).any(|mark| marks.insert(mark) && marks.len() > 3)
}
