//! The command palette: every action, script and built-in pattern, by name.

use std::path::PathBuf;

use eframe::egui::{Button, Key, Modifiers, Response, ScrollArea, Ui, vec2};
use life_core::CatalogEntry;
use life_host::files::{file_name, is_script};

use super::parts::{Outcome, list_height, text_box};
use crate::state::Action;
use crate::state::{Intent, Intents, Source, Workbench};
use crate::views::buttons::action_row;
use crate::views::panels::folders::Folders;
use crate::widgets::style;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
    /// Those that have been run, and those in the user's folder.
    scripts: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
enum Item {
    Action(Action),
    Pattern(&'static CatalogEntry),
    /// An index into the palette's scripts.
    Script(usize),
}

impl Item {
    fn explanation(self) -> Option<&'static str> {
        match self {
            Self::Action(action) => action.explanation(),
            Self::Pattern(_) | Self::Script(_) => None,
        }
    }
}

impl Palette {
    pub fn new(bench: &Workbench) -> Self {
        let mut scripts: Vec<_> = bench.preferences.scripts.iter().map(|script| script.path.clone()).collect();
        let in_folder = bench.preferences.own_folder.iter().flat_map(|folder| Folders::default().files_under(folder));
        let others: Vec<_> = in_folder.filter(|path| is_script(path) && !scripts.contains(path)).collect();
        scripts.extend(others);
        Self { scripts, ..Self::default() }
    }

    /// Names that start with the query come first, and commands that only their explanation matches come last.
    fn items(&self, bench: &Workbench) -> Vec<Item> {
        let query = self.query.trim().to_lowercase();
        let actions = Action::all()
            .filter(|&action| bench.can(action) && action != Action::Palette)
            .map(|action| (action.label(), Item::Action(action)));
        let patterns =
            CatalogEntry::all().iter().filter(|_| !query.is_empty()).map(|entry| (entry.name(), Item::Pattern(entry)));
        let mut found: Vec<_> = actions.chain(patterns).map(|(name, item)| (name.to_lowercase(), item)).collect();
        let scripts = self.scripts.iter().enumerate().filter(|_| !query.is_empty());
        found.extend(scripts.map(|(at, path)| (file_name(path).to_lowercase(), Item::Script(at))));
        let matches = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        found.retain(|(name, item)| {
            matches(name) || item.explanation().is_some_and(|text| matches(&text.to_lowercase()))
        });
        found.sort_by_key(|(name, _)| (*name != query, !name.starts_with(&query), !matches(name)));
        found.into_iter().map(|(_, item)| item).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Outcome {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let is_new_query = text_box(ui, "Command", &mut self.query, "A command, a pattern or a script").changed();
        let items = self.items(bench);
        self.chosen =
            (if is_new_query { 0 } else { self.chosen } + down).saturating_sub(up).min(items.len().saturating_sub(1));
        let mut picked = items.get(self.chosen).copied().filter(|_| enter > 0);

        let height = list_height(ui, 50.0, 320.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (number, &item) in items.iter().enumerate() {
                let is_chosen = number == self.chosen;
                let response = match item {
                    Item::Action(action) => action_row(ui, bench, action, is_chosen),
                    Item::Pattern(entry) => {
                        row(ui, is_chosen, Action::Library, entry.name(), &entry.category().to_string())
                    }
                    Item::Script(at) => {
                        row(ui, is_chosen, Action::Scripts, &file_name(&self.scripts[at]), "run the script")
                    }
                };
                if is_chosen && (up + down > 0 || is_new_query) {
                    response.scroll_to_me(None);
                }
                picked = picked.or(response.clicked().then_some(item));
            }
            if items.is_empty() {
                ui.weak("Nothing matches.");
            }
        });
        match picked {
            Some(Item::Action(action)) => intents.push(Intent::Do(action)),
            Some(Item::Pattern(entry)) => intents.push(Intent::Open(Source::Catalog(entry))),
            Some(Item::Script(at)) => intents.push(Intent::RunScript(self.scripts[at].clone())),
            None => return Outcome::Open,
        }
        Outcome::Closed
    }
}

fn row(ui: &mut Ui, is_chosen: bool, icon_of: Action, name: &str, kind: &str) -> Response {
    let row = Button::selectable(is_chosen, (style::icon(icon_of.icon()), name)).gap(10.0);
    ui.add(row.shortcut_text(kind).min_size(vec2(ui.available_width(), 28.0)))
}
