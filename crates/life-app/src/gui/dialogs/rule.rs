//! The rule picker.

use eframe::egui::{ScrollArea, Sense, Ui};
use life_core::Rule;

use super::{Outcome, confirm, feedback, list_height, text_box};
use crate::explorer::Command;
use crate::gui::app::App;
use crate::gui::widgets::{Emblem, Row};

pub fn show(app: &mut App, ui: &mut Ui, text: &mut String) -> Outcome {
    text_box(ui, "Rule string", text, "B3/S23, HighLife or B3/S23:T100,80");
    let rule = text.parse::<Rule>();
    feedback(ui, rule.as_ref().map(describe).map_err(ToString::to_string));

    let mut is_chosen = false;
    let height = list_height(ui, 130.0, 7.5 * Row::HEIGHT);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for named in Rule::named() {
            let is_selected = rule.as_ref().is_ok_and(|rule| rule.name() == Some(named.name()));
            let row = Row { title: named.name(), detail: named.description(), badge: named.spelling(), is_selected };
            let response = row.show(ui, Emblem::None, Sense::click());
            if response.clicked() {
                // The grid stays as it was.
                *text = format!("{}{}", named.spelling(), text.find(':').map_or("", |colon| &text[colon..]));
            }
            is_chosen |= response.double_clicked();
        }
    });
    match (confirm(ui, "Use this rule", rule.is_ok(), |_| {}) || is_chosen, text.parse()) {
        (true, Ok(rule)) => {
            app.send(Command::SetRule(rule));
            Outcome::Closed
        }
        _ => Outcome::Open,
    }
}

fn describe(rule: &Rule) -> String {
    let side = |side: Option<u32>| side.map_or("unlimited".into(), crate::words::grouped);
    let grid = rule.grid().map_or("on the infinite plane. Add :T100,80 for a torus".into(), |grid| {
        format!("on a grid of {} × {}", side(grid.width()), side(grid.height()))
    });
    format!("{} with {} states, {grid}.", rule.name().unwrap_or("A rule"), rule.states())
}
