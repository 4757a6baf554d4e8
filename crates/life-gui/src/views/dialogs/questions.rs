//! The dialogs that ask one thing.

use eframe::egui::Ui;
use life_core::{Document, Generation};
use life_explorer::TabId;
use life_explorer::words::{clipped, shortened};

use super::parts::{Outcome, confirm, feedback, text_box};
use crate::state::{Action, Intent, Intents, Workbench};

pub fn go_to(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, text: &mut String) -> Outcome {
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
    match (confirm(ui, "Go", goal.is_ok(), |_| {}), goal) {
        (true, Ok(goal)) => {
            intents.push(Intent::GoTo(bench.tab().snapshot.chapter().at(goal)));
            Outcome::Closed
        }
        _ => Outcome::Open,
    }
}

pub fn switch_rule(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, document: &Document) -> Outcome {
    let [theirs, ours] = [&document.rule, bench.tab().snapshot.rule()].map(|rule| clipped(&rule.to_string(), 30));
    ui.label(format!("This pattern is made for {theirs}, but the universe runs under {ours}."));
    let mut keeps = false;
    let switches = confirm(ui, "Switch the rule", true, |ui| keeps = ui.button("Keep the rule").clicked());
    let mut document = document.clone();
    match (switches, keeps) {
        (_, true) => document.rule = bench.tab().snapshot.rule().clone(),
        (true, _) => intents.push(Intent::SetRule(document.rule.clone())),
        _ => return Outcome::Open,
    }
    intents.push(Intent::Float(Box::new(document)));
    Outcome::Closed
}

pub fn clear_history(ui: &mut Ui, intents: &mut Intents) -> Outcome {
    ui.label("The cells on show stay. Every other chapter and generation is forgotten, and this cannot be undone.");
    if !confirm(ui, "Clear the history", true, |_| {}) {
        return Outcome::Open;
    }
    intents.push(Intent::ForgetHistory);
    Outcome::Closed
}

pub fn close_tab(ui: &mut Ui, intents: &mut Intents, tab: TabId) -> Outcome {
    ui.label("It has edits that are in no file. They go with its history, and this cannot be undone.");
    let mut saves = false;
    let discards = confirm(ui, "Close without saving", true, |ui| saves = ui.button("Save first…").clicked());
    match (saves, discards) {
        (true, _) => intents.push(Intent::Do(Action::Save)),
        (_, true) => intents.push(Intent::DiscardTab(tab)),
        _ => return Outcome::Open,
    }
    Outcome::Closed
}
