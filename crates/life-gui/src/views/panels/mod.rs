//! The panels around the canvas.

mod about;
mod census;
mod find;
pub mod folders;
mod history;
mod library;
mod object_menu;
mod profile;
mod rule_chart;
mod scrubber;
mod search;
mod state_picker;
mod status;
mod tab_strip;
mod toolbar;
mod transport;

use eframe::egui::{Frame, Margin, Panel, Ui};

use crate::state::{Action, Intent, Intents, Page, Workbench};
use crate::widgets;

const SIDE_WIDTH: f32 = 264.0;
/// At least; the user can drag it wider.
const INSPECTOR_WIDTH: f32 = 330.0;
/// In a narrower window only one side panel is open at a time, so that the canvas stays the largest thing.
const ROOM_FOR_BOTH: f32 = 1000.0;

#[derive(Default)]
pub struct Panels {
    library: library::Library,
    about: about::About,
    rule_chart: rule_chart::RuleChart,
    history: history::History,
    census: census::Census,
    search: search::Search,
    find: find::Find,
    was_narrow: bool,
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let fill = ui.visuals().panel_fill;
        let frame = |x: i8, y: i8| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        Panel::top("toolbar").frame(frame(8, 6)).show(ui, |ui| toolbar::show(ui, bench, intents));
        Panel::bottom("transport").frame(frame(8, 6)).show(ui, |ui| transport::show(ui, bench, intents));

        let mut has_library = bench.preferences.library_is_open;
        let mut has_inspector = bench.preferences.inspector_is_open;
        let is_narrow = widgets::is_narrow(ui);
        if !std::mem::replace(&mut self.was_narrow, is_narrow) && is_narrow && std::mem::take(&mut has_library) {
            intents.push(Intent::Do(Action::Library));
        }
        if has_library && has_inspector && ui.available_width() < ROOM_FOR_BOTH {
            has_library = self.library.was_just_asked_for(bench);
            has_inspector = !has_library;
            intents.push(Intent::Do(if has_library { Action::Inspector } else { Action::Library }));
        }
        if has_library {
            let panel = Panel::left("library").resizable(false).exact_size(SIDE_WIDTH).frame(frame(8, 8));
            panel.show(ui, |ui| self.library.show(ui, bench, intents));
            // On a phone it would hide what has just been chosen.
            let is_chosen = |intent: &Intent| matches!(intent, Intent::Open(_) | Intent::PickUp(_));
            if is_narrow && intents.iter().any(is_chosen) {
                intents.push(Intent::Do(Action::Library));
            }
        }
        if has_inspector {
            let widest = (0.7 * ui.available_width()).max(INSPECTOR_WIDTH);
            let mut panel =
                Panel::right("inspector").default_size(INSPECTOR_WIDTH).size_range(INSPECTOR_WIDTH..=widest);
            if let Some(width) = self.about.wanted_width.take() {
                panel = panel.exact_size((width + 32.0).min(widest));
            }
            let panel = panel.resizable(true).frame(frame(10, 8));
            panel.show(ui, |ui| self.inspector(ui, bench, intents));
        }
        if bench.tabs.len() > 1 {
            Panel::top("tabs").frame(frame(6, 4)).show(ui, |ui| tab_strip::show(ui, bench, intents));
        }
    }

    /// The panel at the right.
    fn inspector(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let mut page = bench.page;
        let pages = [
            (Page::About, "About"),
            (Page::Rule, "Rule"),
            (Page::History, "History"),
            (Page::Census, "Census"),
            (Page::Search, "Search"),
            (Page::Find, "Find"),
        ];
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            widgets::choice(ui, &mut page, &pages);
        });
        ui.take_available_width();
        if page != bench.page {
            intents.push(Intent::ShowPage(page));
        }
        ui.add_space(4.0);
        match page {
            Page::About => self.about.show(ui, bench, intents),
            Page::Rule => self.rule_chart.show(ui, bench, intents),
            Page::History => self.history.show(ui, bench, intents),
            Page::Search => self.search.show(ui, bench, intents),
            Page::Find => self.find.show(ui, bench, intents),
            Page::Census => self.census.show(ui, bench, intents),
        }
    }
}
