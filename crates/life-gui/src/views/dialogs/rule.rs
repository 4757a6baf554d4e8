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

impl Choice {
    /// Whether some text in lower case is part of its name, or begins a word of its description.
    fn matches(&self, typed: &str) -> bool {
        self.name.to_lowercase().contains(typed)
            || self.description.to_lowercase().split(' ').any(|word| word.starts_with(typed))
    }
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
    /// Whether the user has typed or clicked a name. The installed file of that name is then meant, even where the
    /// universe runs under an older file of the same name.
    has_named_a_rule: bool,
    /// The typed part of a name that narrows the list. A click leaves it, so that the rows stay in place.
    filter: String,
    /// The width and height that the grid buttons write.
    grid_size: [u32; 2],
    /// The last text with what it means, since a rule can take a moment to compile.
    understood: Option<(String, Result<Meaning, String>)>,
}

impl Form {
    pub fn new(bench: &Workbench) -> Self {
        let installed = bench.rules().names();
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
        let text = present.to_string();
        let grid_size = grid_size_in(&text).unwrap_or([200, 120]);
        Self { text, choices: named.chain(files).collect(), installed, present, grid_size, ..Self::default() }
    }

    fn meaning_of(&self, text: &str) -> Result<Meaning, String> {
        let name = text.split(':').next().unwrap_or_default().trim();
        let is_present = self.present.file_text().is_some() && name == self.present.without_grid().to_string();
        let is_chosen_again = self.has_named_a_rule && text.trim() == self.present.to_string();
        if (!is_present || is_chosen_again) && name != "Life" && self.installed.iter().any(|known| known == name) {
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

    /// A match in a name comes before one in a description.
    fn best_match(&self, typed: &str) -> Option<&Choice> {
        self.choices
            .iter()
            .filter(|choice| choice.matches(typed))
            .min_by_key(|choice| !choice.name.to_lowercase().contains(typed))
    }

    /// Text that is no rule yet, but part of some names, narrows the list.
    fn take_in_typing(&mut self) {
        (self.has_named_a_rule, self.understood) = (true, None);
        self.grid_size = grid_size_in(&self.text).unwrap_or(self.grid_size);
        let typed = name_in(&self.text);
        let best = self.best_match(&typed);
        let narrows =
            best.is_some_and(|choice| choice.name.to_lowercase() != typed) && self.meaning(&self.text.clone()).is_err();
        self.filter = if narrows { typed } else { String::new() };
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) -> Outcome {
        let is_typed = text_box(ui, "Rule string", &mut self.text, "B3/S23, HighLife or B3/S23:T100,80").changed();
        let before = self.text.clone();
        if is_typed {
            self.take_in_typing();
        }
        let mut meaning = self.meaning(&before);
        let filter = self.filter.clone();
        let matches = |choice: &&Choice| choice.matches(&filter);
        if let Some(best) =
            self.best_match(&filter).filter(|_| meaning.is_err() && filter == name_in(&before) && !filter.is_empty())
        {
            meaning = self.meaning_of(&respelled(&best.spelling, &before, None));
        }
        match &meaning {
            _ if name_in(&before).is_empty() => feedback(ui, Ok("Type a rule, or choose one from the list.".into())),
            meaning => feedback(ui, meaning.as_ref().map(describe).map_err(Clone::clone)),
        }
        grids(ui, &mut self.text, self.grid_size);

        let (spelling, marking) = match &meaning {
            Ok(Meaning::Rule(rule)) => (rule.without_grid().without_marking().to_string(), rule.marking()),
            Ok(Meaning::File(text)) => (text.split(':').next().unwrap_or_default().into(), None),
            Err(_) => (String::new(), None),
        };
        let mut is_chosen = false;
        let height = list_height(ui, 160.0, 7.5 * Row::HEIGHT);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for choice in self.choices.iter().filter(matches) {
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
                    (self.has_named_a_rule, self.understood) = (true, None);
                }
                is_chosen |= response.double_clicked();
            }
        });
        if self.text != before || self.understood.is_none() {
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

/// What stands before the colon, in lower case.
fn name_in(text: &str) -> String {
    text.split(':').next().unwrap_or_default().trim().to_lowercase()
}

/// The width and height after the colon, whatever kind of grid they belong to.
fn grid_size_in(text: &str) -> Option<[u32; 2]> {
    let number = |side: &str| side.split(|c: char| !c.is_ascii_digit()).find(|part| !part.is_empty())?.parse().ok();
    let mut sides = text.split_once(':')?.1.split(',').map(number);
    let width = sides.next()??;
    Some([width, sides.next().flatten().unwrap_or(width)])
}

/// A rule string with the grid of a text, and with marks if it can have them.
fn respelled(spelling: &str, text: &str, marking: Option<Marking>) -> String {
    let marked = marking.and_then(|marking| spelling.parse::<Rule>().ok()?.with_marking(marking));
    let grid = text.find(':').map_or("", |colon| &text[colon..]);
    format!("{}{grid}", marked.map_or(spelling.into(), |rule| rule.to_string()))
}

/// Buttons that rewrite what follows the colon.
fn grids(ui: &mut Ui, text: &mut String, [width, height]: [u32; 2]) {
    let grids = [
        ("Infinite", String::new(), "No edges at all"),
        ("Plane", format!(":P{width},{height}"), "Beyond the edges everything is dead"),
        ("Torus", format!(":T{width},{height}"), "What leaves by one edge comes back by the opposite one"),
        ("Klein bottle", format!(":K{width},{height}*"), "A torus with one pair of edges twisted"),
        ("Cross-surface", format!(":C{width},{height}"), "A torus with both pairs of edges twisted"),
        ("Sphere", format!(":S{}", width.max(height)), "The top edge joins the left, and the bottom the right"),
    ];
    let colon = text.find(':').unwrap_or(text.len());
    let (base, letter) =
        (text[..colon].to_owned(), text[colon..].chars().nth(1).map(|letter| letter.to_ascii_uppercase()));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, suffix, meaning) in grids {
            let is_chosen = letter == suffix.chars().nth(1);
            if option(ui, is_chosen, name).on_hover_text(meaning).clicked() && !is_chosen {
                *text = format!("{base}{suffix}");
            }
        }
    });
}

fn describe(meaning: &Meaning) -> String {
    let Meaning::Rule(rule) = meaning else { return "An installed rule file.".into() };
    let side = |side: Option<u32>| side.map_or("unlimited".into(), life_host::words::grouped);
    let grid = rule.grid().map_or("on the infinite plane".into(), |grid| {
        format!("on a grid of {} × {}", side(grid.width()), side(grid.height()))
    });
    let states =
        rule.marking().map_or(format!("{} states", rule.states()), |marking| format!("the marks of {marking}"));
    format!("{} with {states}, {grid}.", rule.name().unwrap_or("A rule"))
}
