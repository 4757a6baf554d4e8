//! The library: built-in patterns, and a folder of the user's own. A search also finds recent files.

use std::collections::HashMap;

use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::{CollapsingHeader, Key, Margin, RichText, ScrollArea, Sense, TextEdit, TextureHandle, Ui};
use life_core::{CatalogEntry, Category, Theme};
use life_host::files::file_name;
use lucide_icons::Icon;

use super::folders::{Folders, file_rows, open_on_click};
use crate::state::purpose::Purpose;
use crate::state::{Intent, Intents, Source, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

/// Each with a title that fits its tile.
const FIRST_THINGS: [(&str, &str); 6] = [
    ("block", "Block"),
    ("blinker", "Blinker"),
    ("glider", "Glider"),
    ("pulsar", "Pulsar"),
    ("gosper-glider-gun", "Glider gun"),
    ("acorn", "Acorn"),
];
const SHOWPIECES: [&str; 8] = [
    "breeder",
    "spacefiller",
    "sir-robin",
    "sierpinski-seed",
    "snowflake-seed",
    "triangle-ship",
    "langtons-loop",
    "wireworld-clock",
];

#[derive(Default)]
pub struct Library {
    /// The workbench's count of requests, as it was at the last showing.
    requests_seen: u64,
    search: String,
    thumbnails: HashMap<&'static str, Option<TextureHandle>>,
    thumbnail_look: Option<(Theme, f32)>,
    folders: Folders,
}

impl Library {
    pub fn was_just_asked_for(&self, bench: &Workbench) -> bool {
        self.requests_seen != bench.library_requests
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let look = Some((theme(ui.ctx(), bench), ui.pixels_per_point()));
        if std::mem::replace(&mut self.thumbnail_look, look) != look {
            self.thumbnails.clear();
        }
        let field = TextEdit::singleline(&mut self.search)
            .hint_text("Search patterns")
            .desired_width(f32::INFINITY)
            .margin(Margin::symmetric(8, 6));
        let field = ui.add(field).accessible_name("Search patterns");
        if self.was_just_asked_for(bench) {
            self.requests_seen = bench.library_requests;
            // On a phone the keyboard would cover the list.
            if !widgets::is_narrow(ui) {
                field.request_focus();
            }
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let search = self.search.trim().to_lowercase();
        // By default a drag scrolls only once a touch has been seen, so the first swipe would do nothing.
        ScrollArea::vertical().scroll_source(ScrollSource::ALL).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().indent = 18.0;
            if search.is_empty() {
                self.browse(ui, bench, intents);
            } else {
                self.matches(ui, bench, intents, &search, is_entered);
            }
        });
    }

    /// With `is_entered`, the best is opened.
    fn matches(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, search: &str, is_entered: bool) {
        let mut entries: Vec<_> = CatalogEntry::all().iter().filter(|entry| entry.matches(search)).collect();
        // Those that have the words in their name come first, the shortest name before all.
        entries.sort_by_key(
            |entry| if entry.name().to_lowercase().contains(search) { entry.name().len() } else { usize::MAX },
        );
        if is_entered && let Some(best) = entries.first() {
            intents.push(Intent::Open(Source::Catalog(best)));
        }
        for entry in &entries {
            self.entry(ui, bench, intents, entry, None);
        }
        let mut files = bench.preferences.recent_files.clone();
        if let Some(folder) = &bench.preferences.own_folder {
            files.extend(self.folders.files_under(folder));
        }
        files.retain(|path| file_name(path).to_lowercase().contains(search));
        files.sort();
        files.dedup();
        file_rows(ui, intents, &files);
        if entries.is_empty() && files.is_empty() {
            ui.add_space(8.0);
            ui.weak("No pattern matches.");
        }
    }

    fn browse(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        section(ui, "Start here", true, |ui| {
            for tiles in FIRST_THINGS.chunks(3) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    for (id, title) in tiles {
                        CatalogEntry::find(id)
                            .into_iter()
                            .for_each(|entry| self.entry(ui, bench, intents, entry, Some(title)));
                    }
                });
            }
        });
        section(ui, "Showpieces", false, |ui| {
            SHOWPIECES
                .into_iter()
                .filter_map(CatalogEntry::find)
                .for_each(|entry| self.entry(ui, bench, intents, entry, None));
        });
        for &category in Category::ALL {
            let name = category.to_string();
            let title = format!("{}{}s", name[..1].to_uppercase(), &name[1..]);
            let entries = CatalogEntry::all().iter().filter(|entry| entry.category() == category);
            section(ui, &title, false, |ui| entries.for_each(|entry| self.entry(ui, bench, intents, entry, None)));
        }
        if bench.abilities.is_page() {
            return;
        }
        section(ui, "Your folder", bench.preferences.own_folder.is_some(), |ui| {
            if let Some(folder) = &bench.preferences.own_folder {
                self.folders.show(ui, intents, folder);
            }
            ui.add_space(6.0);
            if ui
                .button(if bench.preferences.own_folder.is_some() {
                    "Choose another folder…"
                } else {
                    "Choose a folder…"
                })
                .clicked()
            {
                intents.push(Intent::ChooseFile(Purpose::OwnFolder));
            }
        });
    }

    /// As a row, or as a tile with a larger picture.
    fn entry(
        &mut self,
        ui: &mut Ui,
        bench: &Workbench,
        intents: &mut Intents,
        entry: &'static CatalogEntry,
        tile_title: Option<&str>,
    ) {
        let (theme, context) = (theme(ui.ctx(), bench), ui.ctx().clone());
        let is_selected = bench.tab().snapshot.chapter().about.name.as_deref() == Some(entry.name());
        let mut thumbnail = || {
            let draw = || {
                let document = entry.document();
                widgets::thumbnail(&context, &document.pattern, &document.rule, theme)
            };
            self.thumbnails.entry(entry.id()).or_insert_with(draw).clone()
        };
        let row = Row { title: tile_title.unwrap_or(entry.name()), detail: &entry.behaviour(), badge: "", is_selected };
        // Only a mouse drags a row. A row that senses no drag leaves a finger's swipe to the scrolling list.
        let has_mouse = ui.input(|input| input.pointer.has_pointer() && !input.any_touches());
        let sense = if has_mouse { Sense::click_and_drag() } else { Sense::click() };
        let response = if tile_title.is_some() {
            row.show_as_tile(ui, theme, thumbnail(), sense)
        } else {
            row.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), sense)
        };
        let is_dragged = has_mouse && response.drag_started();
        widgets::tooltip_beside(&response, |ui| {
            ui.label(entry.description());
            if let Some(credit) = entry.credit() {
                ui.weak(credit);
            }
            ui.small("Click to open it, or drag it onto the universe.");
        });
        // A finger cannot hover to bring the button up.
        let is_touched =
            ui.input(|input| input.has_touch_screen()) && tile_title.is_none() && ui.is_rect_visible(response.rect);
        let is_picked_up =
            widgets::row_button(ui, &response, Icon::Stamp, &format!("Pick up {}", entry.name()), is_touched);
        if is_picked_up || is_dragged {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if is_picked_up {
            intents.push(Intent::PickUp(Box::new(entry.document())));
        } else if is_dragged {
            intents.push(Intent::DragFromLibrary(entry));
        } else {
            open_on_click(&response, intents, Source::Catalog(entry));
        }
    }
}

fn section(ui: &mut Ui, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show_unindented(ui, content);
}
