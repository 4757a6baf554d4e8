//! The dialogs that ask one thing.

use eframe::egui::Ui;
use life_core::{Document, Generation};
use life_explorer::Command;
use life_explorer::words::{clipped, shortened};

use super::{Outcome, confirm, feedback, text_box};
use crate::app::App;

pub fn go_to(app: &mut App, ui: &mut Ui, text: &mut String) -> Outcome {
    text_box(ui, "Generation", text, "5000, 1e9, 2^40 or +100");
    let (here, text) = (app.snapshot.generation(), text.trim());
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
            app.send(Command::GoTo(app.snapshot.entry().chapter.at(goal)));
            Outcome::Closed
        }
        _ => Outcome::Open,
    }
}

pub fn switch_rule(app: &mut App, ui: &mut Ui, document: &Document) -> Outcome {
    let [theirs, ours] = [&document.rule, app.snapshot.rule()].map(|rule| clipped(&rule.to_string(), 30));
    ui.label(format!("This pattern is made for {theirs}, but the universe runs under {ours}."));
    let mut keeps = false;
    let switches = confirm(ui, "Switch the rule", true, |ui| keeps = ui.button("Keep the rule").clicked());
    let mut document = document.clone();
    match (switches, keeps) {
        (_, true) => document.rule = app.snapshot.rule().clone(),
        (true, _) => app.send(Command::SetRule(document.rule.clone())),
        _ => return Outcome::Open,
    }
    app.float(document);
    Outcome::Closed
}

pub fn clear_history(app: &mut App, ui: &mut Ui) -> Outcome {
    ui.label("The cells on show stay. Every other chapter and generation is forgotten, and this cannot be undone.");
    if !confirm(ui, "Clear the history", true, |_| {}) {
        return Outcome::Open;
    }
    app.send(Command::ClearHistory);
    Outcome::Closed
}
