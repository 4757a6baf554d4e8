//! Picking a stamp up, and the question of which rule it is to run under.

use std::sync::Arc;

use life_explorer::Call;
use life_explorer::editing::Floating;

use super::commands::call;
use crate::state::Workbench;
use crate::state::dialog::Dialog;

/// Lets a stamp follow the pointer. If its rule differs from the tab's, the user is asked first, unless the tab is
/// empty.
pub fn offer(bench: &mut Workbench, floating: Option<Floating>) {
    let Some(mut floating) = floating else { return float(bench, None) };
    floating.brings_its_rule = !floating.suits(bench.tab().snapshot.rule());
    if floating.brings_its_rule && !bench.tab().cells().is_empty() {
        bench.open_dialog(Dialog::SwitchRule(Box::new(floating)));
    } else {
        float(bench, Some(floating));
    }
}

/// Lets a stamp follow the pointer without asking about its rule. `None` stands for a pattern without cells.
pub fn float(bench: &mut Workbench, floating: Option<Floating>) {
    let rule = bench.tab().snapshot.rule();
    match floating.as_ref().map(|floating| floating.rule_after(rule)) {
        None => bench.notices.info("There are no cells to paste"),
        Some(after) if after != *rule => {
            bench.notices.info(format!("Stamping these cells changes the rule to {after}"))
        }
        Some(_) => {}
    }
    let floating =
        floating.map(|floating| match bench.earlier_stamps.iter().find(|earlier| earlier.is_like(&floating)) {
            Some(earlier) => floating.turned_like(earlier),
            None => floating,
        });
    call(bench, Call::Float(floating.map(Box::new)));
}

/// Remembers a stamp's orientation and phase, for the next time that the same cells are picked up.
pub fn remember(bench: &mut Workbench, floating: &Arc<Floating>) {
    const MOST_STAMPS: usize = 16;
    let earlier = &mut bench.earlier_stamps;
    if earlier.last().is_none_or(|last| !Arc::ptr_eq(last, floating)) {
        earlier.retain(|stamp| !stamp.is_like(floating));
        earlier.drain(..earlier.len().saturating_sub(MOST_STAMPS));
        earlier.push(floating.clone());
    }
}

/// Puts the stamp of the tab on show away, and returns it.
pub fn put_away(bench: &mut Workbench) -> Option<Floating> {
    let floating = bench.tab().snapshot.floating.as_deref().cloned()?;
    bench.dragged = None;
    bench.notices.forget_info();
    call(bench, Call::Float(None));
    Some(floating)
}

/// What is dragged from the library is stamped at once, and selected so that it can be turned and moved.
pub fn drop_from_library(bench: &mut Workbench) {
    let Some(floating) = bench.dragged.take().and_then(|entry| Floating::new(entry.document())) else { return };
    let pointer = bench.tab().editor.pointer.clone();
    if let Some(pointer) = pointer.clone().filter(|_| floating.suits(bench.tab().snapshot.rule())) {
        return call(bench, Call::Stamp { pointer, mode: bench.stamp_mode, keeps_floating: false, selects: true });
    }
    call(bench, Call::Float(None));
    if pointer.is_some() {
        offer(bench, Some(floating));
    }
}
