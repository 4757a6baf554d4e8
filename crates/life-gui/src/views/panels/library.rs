//! The library: built-in patterns, recent files, and a folder of the user's own.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{
    CollapsingHeader, Key, Margin, Rect, Response, RichText, ScrollArea, Sense, TextEdit, TextureHandle, Ui, UiBuilder,
    Vec2, vec2,
};
use life_core::{CatalogEntry, Category, Theme};
use life_explorer::files::file_name;
use life_explorer::words::shown;
use lucide_icons::Icon;

use crate::state::purpose::{Purpose, is_pattern_file};
use crate::state::{Intent, Intents, Source, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

#[derive(Default)]
pub struct Library {
    /// The workbench's count of requests, as it was at the last showing.
    requests_seen: u64,
    search: String,
    thumbnails: HashMap<&'static str, Option<TextureHandle>>,
    thumbnail_look: Option<(Theme, f32)>,
    /// The user's folder, its files, and when they were listed.
    listing: Option<(PathBuf, Vec<PathBuf>, Instant)>,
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
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let search = self.search.trim().to_lowercase();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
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
            self.catalog_row(ui, bench, intents, entry);
        }
        let mut files = [bench.preferences.recent_files.clone(), self.own_files(bench)].concat();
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
        let recent = bench.preferences.recent_files.clone();
        if !recent.is_empty() {
            section(ui, "Recent files", false, |ui| file_rows(ui, intents, &recent));
        }
        for &category in Category::ALL {
            let name = category.to_string();
            let title = format!("{}{}s", name[..1].to_uppercase(), &name[1..]);
            let entries = CatalogEntry::all().iter().filter(|entry| entry.category() == category);
            section(ui, &title, category != Category::StillLife, |ui| {
                entries.for_each(|entry| self.catalog_row(ui, bench, intents, entry))
            });
        }
        section(ui, "Your folder", bench.preferences.own_folder.is_some(), |ui| {
            let files = self.own_files(bench);
            file_rows(ui, intents, &files);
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

    fn catalog_row(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, entry: &'static CatalogEntry) {
        let (theme, context) = (theme(ui.ctx(), bench), ui.ctx().clone());
        let is_selected = bench.tab().snapshot.chapter().about.name.as_deref() == Some(entry.name());
        let mut thumbnail = || {
            let draw = || {
                let document = entry.document();
                widgets::thumbnail(&context, &document.pattern, &document.rule, theme)
            };
            self.thumbnails.entry(entry.id()).or_insert_with(draw).clone()
        };
        let row = Row { title: entry.name(), detail: entry.credit().unwrap_or_default(), badge: "", is_selected };
        let response =
            row.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click_and_drag()).on_hover_ui(|ui| {
                ui.set_max_width(260.0);
                ui.label(entry.description());
                ui.weak("Click to open it, or drag it onto the universe.");
            });
        let is_picked_up = ui.rect_contains_pointer(response.rect) && {
            let corner = Rect::from_center_size(response.rect.right_center() - vec2(24.0, 0.0), Vec2::splat(24.0));
            ui.painter().rect_filled(corner.expand(3.0), 6, ui.visuals().window_fill);
            let mut button = ui.new_child(UiBuilder::new().id_salt(entry.id()).max_rect(corner));
            widgets::small_icon_button(&mut button, Icon::Stamp, &format!("Pick up {}", entry.name())).clicked()
        };
        if is_picked_up || response.drag_started() {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if is_picked_up {
            intents.push(Intent::PickUp(entry));
        } else if response.drag_started() {
            intents.push(Intent::DragFromLibrary(entry));
        } else {
            open_on_click(&response, intents, Source::Catalog(entry));
        }
    }

    fn own_files(&mut self, bench: &Workbench) -> Vec<PathBuf> {
        const FRESH: Duration = Duration::from_secs(2);
        const MAX_FILES: usize = 1000;
        let Some(folder) = &bench.preferences.own_folder else { return Vec::new() };
        self.listing.take_if(|(listed, _, when)| listed != folder || when.elapsed() > FRESH);
        let list = || {
            let mut files: Vec<_> = std::fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|file| file.path())
                .filter(|path| is_pattern_file(path))
                .collect();
            files.sort();
            files.truncate(MAX_FILES);
            (folder.clone(), files, Instant::now())
        };
        self.listing.get_or_insert_with(list).1.clone()
    }
}

fn section(ui: &mut Ui, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show_unindented(ui, content);
}

fn file_rows(ui: &mut Ui, intents: &mut Intents, files: &[PathBuf]) {
    for path in files {
        let folder = path.parent().map(file_name).unwrap_or_default();
        let row = Row { title: &file_name(path), detail: &folder, badge: "", is_selected: false };
        let response = row.show(ui, Emblem::Icon(Icon::File), Sense::click()).on_hover_text(shown(path));
        open_on_click(&response, intents, Source::File(path.clone(), None));
    }
}

/// As in a browser, a middle click or Ctrl+click opens a new tab.
fn open_on_click(response: &Response, intents: &mut Intents, source: Source) {
    let with_ctrl = response.ctx.input(|input| input.modifiers.command);
    if response.middle_clicked() || (response.clicked() && with_ctrl) {
        intents.push(Intent::OpenInNewTab(source));
    } else if response.clicked() {
        intents.push(Intent::Open(source));
    }
}
