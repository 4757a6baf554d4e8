//! Patterns on the system clipboard.

use life_core::Document;
use life_explorer::editing::Floating;
use life_host::sources::Opened;
use life_host::{link, unstated_rule};

use super::{links, stamps};
use crate::platform::Platform;
use crate::state::done::{Destination, Done};
use crate::state::tasks::Slot;
use crate::state::{Topic, Workbench};
use crate::work::{Found, MakeText, ReadClipboard};

/// Copies a pattern to the clipboard. An empty pattern leaves the clipboard unchanged.
pub fn copy(bench: &mut Workbench, document: Document) {
    if document.pattern.is_empty() {
        return bench.notices.info("There are no cells to copy");
    }
    bench.notices.forget(Topic::Transfer);
    bench.tasks.start(Slot::Clipboard, "Copying", MakeText(document), |(text, what)| Done::ToCopy { text, what });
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
    let tab = Some(bench.tab().id);
    bench.tasks.start(
        Slot::Paste,
        "Reading the clipboard",
        ReadClipboard(text, bench.rules()),
        move |found| match found {
            Found::Rule(rule) => Done::RuleInstalled { rule, tab },
            Found::Pattern(opened) if destination == Destination::Open => Done::Loaded { tab, source: None, opened },
            Found::Pattern(opened) => Done::Pasted(opened),
        },
    );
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
