//! The dialogs that ask one thing.

use std::path::Path;

use eframe::egui::{ScrollArea, Sense, Ui};
use life_core::{Generation, printable};
use life_explorer::TabId;
use life_explorer::editing::Floating;
use life_host::words::{clipped, parse_place, shortened};
use lucide_icons::Icon;

use super::parts::{Outcome, confirm, feedback, labelled_box, list_height, text_box};
use crate::state::{Action, Intent, Intents, Source, Workbench};
use crate::widgets::{Emblem, Row, style};

pub fn go_to(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, text: &mut String, place: &mut String) -> Outcome {
    ui.label("Generation");
    text_box(ui, "Generation", text, "5000, 1e9, 2^40 or +100");
    let (here, text) = (bench.tab().snapshot.generation(), text.trim());
    let goal = match text.split_at_checked(1) {
        Some(("+", count)) => count.parse::<Generation>().map(|count| here + &count),
        Some(("-", count)) => count.parse::<Generation>().map(|count| here - &count),
        _ => text.parse(),
    };
    let meaning = match &goal {
        _ if text.is_empty() => Ok(format!("Now at {}.", shortened(here))),
        Ok(goal) => Ok(format!("From {} to {}.", shortened(here), shortened(goal))),
        Err(error) => Err(error.to_string()),
    };
    feedback(ui, meaning);
    labelled_box(ui, "Place", place, "x, y");
    let cell = parse_place(place);
    if cell.is_none() && !place.trim().is_empty() {
        feedback(ui, Err("A place is two whole numbers, such as 120, -45.".into()));
    }

    let is_sound = (goal.is_ok() || text.is_empty()) && (cell.is_some() || place.trim().is_empty());
    if !confirm(ui, "Go", is_sound && (goal.is_ok() || cell.is_some()), |_| {}) {
        return Outcome::Open;
    }
    intents.extend(goal.ok().map(Intent::GoToGeneration));
    intents.extend(cell.map(Intent::LookAt));
    Outcome::Closed
}

pub fn step_size(ui: &mut Ui, intents: &mut Intents, text: &mut String) -> Outcome {
    text_box(ui, "Generations in a step", text, "30, 1000 or 2^16");
    let step = match text.parse::<Generation>() {
        Ok(step) if step.is_zero() => Err("A step is at least one generation.".into()),
        step => step.map_err(|error| error.to_string()),
    };
    let meaning = |step: Generation| match step.to_u64() {
        Some(1) => "Every generation can be shown.".into(),
        _ => format!("Playing and Tab go {} generations at a time.", shortened(step)),
    };
    feedback(ui, step.clone().map(meaning));
    let (true, Ok(step)) = (confirm(ui, "Use this step", step.is_ok(), |_| {}), step) else { return Outcome::Open };
    intents.push(Intent::SetStep(step));
    Outcome::Closed
}

pub fn switch_rule(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, floating: &Floating) -> Outcome {
    let [theirs, ours] = [floating.rule(), bench.tab().snapshot.rule()].map(|rule| clipped(&rule.to_string(), 30));
    ui.label(format!("This pattern is made for {theirs}, but the universe runs under {ours}."));
    let mut keeps = false;
    let switches = confirm(ui, "Switch the rule", true, |ui| keeps = ui.button("Keep the rule").clicked());
    match (switches, keeps) {
        (_, true) => intents.push(Intent::FloatInThisRule(Box::new(floating.clone()))),
        (true, _) => intents.push(Intent::FloatInItsRule(Box::new(floating.clone()))),
        _ => return Outcome::Open,
    }
    Outcome::Closed
}

pub fn choose_in_zip(ui: &mut Ui, intents: &mut Intents, zip: &Path, patterns: &[String]) -> Outcome {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (mut outcome, height) = (Outcome::Open, list_height(ui, 0.0, 420.0));
    ScrollArea::vertical().max_height(height).show_rows(ui, style::BUTTON, patterns.len(), |ui, rows| {
        for pattern in &patterns[rows] {
            let row = Row { title: &printable(pattern), detail: "", badge: "", is_selected: false };
            if row.show(ui, Emblem::Icon(Icon::File), Sense::click()).clicked() {
                intents.push(Intent::Open(Source::Zipped(zip.into(), pattern.clone())));
                outcome = Outcome::Closed;
            }
        }
    });
    outcome
}

pub fn clear_history(ui: &mut Ui, intents: &mut Intents) -> Outcome {
    ui.label(
        "The cells on show stay. Every other universe, edit and generation is forgotten, and this cannot be undone.",
    );
    safe_or_final(ui, intents, ("Cancel", Intent::CloseDialog), ("Clear the history", Intent::ForgetHistory))
}

pub fn delete_search(ui: &mut Ui, intents: &mut Intents) -> Outcome {
    ui.label("The results of this search are deleted, and this cannot be undone. Files that you have saved stay.");
    safe_or_final(ui, intents, ("Cancel", Intent::CloseDialog), ("Delete the results", Intent::DeleteSearch))
}

pub fn close_tab(ui: &mut Ui, intents: &mut Intents, tab: TabId) -> Outcome {
    ui.label("This tab has edits that are in no file. Closing it deletes them, and this cannot be undone.");
    let save = ("Save first…", Intent::Do(Action::Save));
    safe_or_final(ui, intents, save, ("Close without saving", Intent::DiscardTab(tab)))
}

/// Two buttons, each a label and its intent. Enter presses the safe one, and never the one that cannot be undone.
fn safe_or_final(
    ui: &mut Ui,
    intents: &mut Intents,
    safe: (&str, Intent),
    cannot_be_undone: (&str, Intent),
) -> Outcome {
    let mut is_final = false;
    let is_safe = confirm(ui, safe.0, true, |ui| is_final = ui.button(cannot_be_undone.0).clicked());
    match (is_safe, is_final) {
        (true, _) => intents.push(safe.1),
        (_, true) => intents.push(cannot_be_undone.1),
        _ => return Outcome::Open,
    }
    Outcome::Closed
}
