//! The rule picker.

use eframe::egui::{ScrollArea, Sense, Ui};
use life_core::Rule;

use super::parts::{Outcome, confirm, feedback, list_height, text_box};
use crate::state::{Intent, Intents};
use crate::widgets::{Emblem, Row};

pub fn show(ui: &mut Ui, intents: &mut Intents, text: &mut String) -> Outcome {
    text_box(ui, "Rule string", text, "B3/S23, HighLife or B3/S23:T100,80");
    let rule = text.parse::<Rule>();
    feedback(ui, rule.as_ref().map(describe).map_err(ToString::to_string));

    let before = text.clone();
    grids(ui, text);
    let mut is_chosen = false;
    let height = list_height(ui, 160.0, 7.5 * Row::HEIGHT);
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
    if *text != before {
        // The box takes the keyboard again, with all of the new text selected.
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    match (confirm(ui, "Use this rule", rule.is_ok(), |_| {}) || is_chosen, text.parse()) {
        (true, Ok(rule)) => {
            intents.push(Intent::SetRule(rule));
            Outcome::Closed
        }
        _ => Outcome::Open,
    }
}

/// Buttons that rewrite what follows the colon.
fn grids(ui: &mut Ui, text: &mut String) {
    const GRIDS: [(&str, &str, &str); 6] = [
        ("Infinite", "", "No edges at all"),
        ("Plane", ":P200,120", "Beyond the edges everything is dead"),
        ("Torus", ":T200,120", "What leaves by one edge comes back by the opposite one"),
        ("Klein bottle", ":K200,120*", "A torus with one pair of edges twisted"),
        ("Cross-surface", ":C200,120", "A torus with both pairs of edges twisted"),
        ("Sphere", ":S150", "The top edge joins the left, and the bottom the right"),
    ];
    let colon = text.find(':').unwrap_or(text.len());
    let (base, letter) =
        (text[..colon].to_owned(), text[colon..].chars().nth(1).map(|letter| letter.to_ascii_uppercase()));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, suffix, meaning) in GRIDS {
            if ui.selectable_label(letter == suffix.chars().nth(1), name).on_hover_text(meaning).clicked() {
                *text = format!("{base}{suffix}");
            }
        }
    });
}

fn describe(rule: &Rule) -> String {
    let side = |side: Option<u32>| side.map_or("unlimited".into(), life_explorer::words::grouped);
    let grid = rule.grid().map_or("on the infinite plane".into(), |grid| {
        format!("on a grid of {} × {}", side(grid.width()), side(grid.height()))
    });
    format!("{} with {} states, {grid}.", rule.name().unwrap_or("A rule"), rule.states())
}
