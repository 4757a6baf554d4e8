//! The rule picker.

use eframe::egui::{ScrollArea, Sense, Ui};
use life_core::{Marking, Rule};

use super::parts::{Outcome, confirm, feedback, list_height, text_box};
use crate::state::{Intent, Intents, Workbench};
use crate::widgets::{Emblem, Row, option};

/// A line of the list.
struct Choice {
    name: String,
    spelling: String,
    description: &'static str,
}

/// What the text stands for.
#[derive(Clone)]
enum Meaning {
    Rule(Rule),
    /// The name of an installed rule, with any grid. Its file is read once it is chosen.
    File(String),
}

#[derive(Default)]
pub struct Form {
    text: String,
    /// The named rules, and then the installed ones.
    choices: Vec<Choice>,
    installed: Vec<String>,
    /// The rule of the universe, whose file may be in no folder.
    present: Rule,
    /// The last text with what it means, since a rule can take a moment to compile.
    understood: Option<(String, Result<Meaning, String>)>,
}

impl Form {
    pub fn new(bench: &Workbench) -> Self {
        let installed = bench.rules.names();
        let named = Rule::named().iter().map(|named| Choice {
            name: named.name().into(),
            spelling: named.spelling().into(),
            description: named.description(),
        });
        let is_unnamed =
            |name: &&String| Rule::named().iter().all(|named| named.spelling() != *name && named.name() != *name);
        let files = installed.iter().filter(is_unnamed).map(|name| Choice {
            name: name.clone(),
            spelling: name.clone(),
            description: "An installed rule file",
        });
        let present = bench.tab().snapshot.rule().clone();
        Self { text: present.to_string(), choices: named.chain(files).collect(), installed, present, understood: None }
    }

    fn meaning_of(&self, text: &str) -> Result<Meaning, String> {
        let name = text.split(':').next().unwrap_or_default().trim();
        let is_present = self.present.file_text().is_some() && name == self.present.without_grid().to_string();
        if !is_present && name != "Life" && self.installed.iter().any(|known| known == name) {
            return Ok(Meaning::File(text.into()));
        }
        let rule = if is_present { self.present.on_grid_of(text) } else { text.parse() };
        rule.map(Meaning::Rule).map_err(|error| error.to_string())
    }

    fn meaning(&mut self, text: &str) -> Result<Meaning, String> {
        let meaning = match self.understood.take() {
            Some((known, meaning)) if known == text => meaning,
            _ => self.meaning_of(text),
        };
        self.understood.insert((text.into(), meaning)).1.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) -> Outcome {
        text_box(ui, "Rule string", &mut self.text, "B3/S23, HighLife or B3/S23:T100,80");
        let before = self.text.clone();
        // What is no rule yet, but part of some names, narrows the list.
        let mut meaning = self.meaning(&before);
        let typed = before.split(':').next().unwrap_or_default().trim().to_lowercase();
        let matches = |choice: &&Choice| choice.name.to_lowercase().contains(&typed);
        let best =
            self.choices.iter().find(matches).filter(|choice| meaning.is_err() && choice.name.to_lowercase() != typed);
        if let Some(best) = best {
            meaning = self.meaning_of(&respelled(&best.spelling, &before, None));
        }
        feedback(ui, meaning.as_ref().map(describe).map_err(Clone::clone));
        grids(ui, &mut self.text);

        let (spelling, marking) = match &meaning {
            Ok(Meaning::Rule(rule)) => (rule.without_grid().without_marking().to_string(), rule.marking()),
            Ok(Meaning::File(text)) => (text.split(':').next().unwrap_or_default().into(), None),
            Err(_) => (String::new(), None),
        };
        let mut is_chosen = false;
        let height = list_height(ui, 160.0, 7.5 * Row::HEIGHT);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for choice in self.choices.iter().filter(|choice| best.is_none() || matches(choice)) {
                let badge = if choice.spelling.contains('/') { &choice.spelling } else { "" };
                let row = Row {
                    title: &choice.name,
                    detail: choice.description,
                    badge,
                    is_selected: choice.spelling == spelling,
                };
                let response = row.show(ui, Emblem::None, Sense::click());
                if response.clicked() {
                    self.text = respelled(&choice.spelling, &self.text, marking);
                }
                is_chosen |= response.double_clicked();
            }
        });
        if self.text != before {
            // The box takes the keyboard again, with all of the new text selected.
            ui.memory_mut(|memory| memory.stop_text_input());
            meaning = self.meaning(&self.text.clone());
        }
        match (confirm(ui, "Use this rule", meaning.is_ok(), |_| {}) || is_chosen, meaning) {
            (true, Ok(Meaning::Rule(rule))) => intents.push(Intent::SetRule(rule)),
            (true, Ok(Meaning::File(text))) => intents.push(Intent::FindRule(text)),
            _ => return Outcome::Open,
        }
        Outcome::Closed
    }
}

/// A rule string with the grid of a text, and with marks if it can have them.
fn respelled(spelling: &str, text: &str, marking: Option<Marking>) -> String {
    let marked = marking.and_then(|marking| spelling.parse::<Rule>().ok()?.with_marking(marking));
    let grid = text.find(':').map_or("", |colon| &text[colon..]);
    format!("{}{grid}", marked.map_or(spelling.into(), |rule| rule.to_string()))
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
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, suffix, meaning) in GRIDS {
            if option(ui, letter == suffix.chars().nth(1), name).on_hover_text(meaning).clicked() {
                *text = format!("{base}{suffix}");
            }
        }
    });
}

fn describe(meaning: &Meaning) -> String {
    let Meaning::Rule(rule) = meaning else { return "An installed rule file.".into() };
    let side = |side: Option<u32>| side.map_or("unlimited".into(), life_explorer::words::grouped);
    let grid = rule.grid().map_or("on the infinite plane".into(), |grid| {
        format!("on a grid of {} × {}", side(grid.width()), side(grid.height()))
    });
    let states =
        rule.marking().map_or(format!("{} states", rule.states()), |marking| format!("the marks of {marking}"));
    format!("{} with {states}, {grid}.", rule.name().unwrap_or("A rule"))
}
