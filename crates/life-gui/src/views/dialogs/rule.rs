//! The rule picker.

use eframe::egui::{ScrollArea, Sense, Ui};
use life_core::{NamedRule, Rule};

use super::parts::{Outcome, confirm, feedback, list_height, text_box};
use crate::state::{Intent, Intents};
use crate::widgets::{Emblem, Row, option};

pub fn show(ui: &mut Ui, intents: &mut Intents, text: &mut String) -> Outcome {
    text_box(ui, "Rule string", text, "B3/S23, HighLife or B3/S23:T100,80");
    let rule = text.parse::<Rule>();
    // What is no rule yet, but the start of some names, narrows the list.
    let search = text.split(':').next().unwrap_or_default().trim().to_lowercase();
    let mut listed: Vec<_> =
        Rule::named().iter().filter(|named| named.name().to_lowercase().contains(&search)).collect();
    let is_search = rule.is_err() && !listed.is_empty() && search.parse::<Rule>().is_err();
    let rule = if is_search { respelled(listed[0], text).parse() } else { rule };
    if !is_search {
        listed = Rule::named().iter().collect();
    }
    feedback(ui, rule.as_ref().map(describe).map_err(ToString::to_string));

    let before = text.clone();
    grids(ui, text);
    let mut is_chosen = false;
    let height = list_height(ui, 160.0, 7.5 * Row::HEIGHT);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for named in listed {
            let is_selected = rule.as_ref().is_ok_and(|rule| rule.name() == Some(named.name()));
            let row = Row { title: named.name(), detail: named.description(), badge: named.spelling(), is_selected };
            let response = row.show(ui, Emblem::None, Sense::click());
            if response.clicked() {
                *text = respelled(named, text);
            }
            is_chosen |= response.double_clicked();
        }
    });
    if *text != before {
        // The box takes the keyboard again, with all of the new text selected.
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    match (
        confirm(ui, "Use this rule", rule.is_ok(), |_| {}) || is_chosen,
        if *text == before { rule } else { text.parse() },
    ) {
        (true, Ok(rule)) => {
            intents.push(Intent::SetRule(rule));
            Outcome::Closed
        }
        _ => Outcome::Open,
    }
}

/// A named rule, with the marks and the grid that a text has.
fn respelled(named: &NamedRule, text: &str) -> String {
    let marking = text.parse::<Rule>().ok().and_then(|rule| rule.marking());
    let marked = marking.and_then(|marking| named.spelling().parse::<Rule>().ok()?.with_marking(marking));
    let grid = text.find(':').map_or("", |colon| &text[colon..]);
    format!("{}{grid}", marked.map_or(named.spelling().into(), |rule| rule.to_string()))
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
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, suffix, meaning) in GRIDS {
            if option(ui, letter == suffix.chars().nth(1), name).on_hover_text(meaning).clicked() {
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
    let states =
        rule.marking().map_or(format!("{} states", rule.states()), |marking| format!("the marks of {marking}"));
    format!("{} with {states}, {grid}.", rule.name().unwrap_or("A rule"))
}
