//! The library: built-in patterns, recent files, and a folder of the user's own.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{
    CollapsingHeader, Key, Margin, Rect, RichText, ScrollArea, Sense, TextEdit, TextureHandle, Ui, UiBuilder, Vec2,
    vec2,
};
use life_core::{CatalogEntry, Category, Theme};
use life_explorer::files::file_name;
use life_explorer::words::shown;
use lucide_icons::Icon;

use crate::app::App;
use crate::disk::{self, Purpose};
use crate::widgets::{self, Emblem, Row};

#[derive(Default)]
pub struct Library {
    pub wants_focus: bool,
    /// The entry that is being dragged to the canvas.
    pub dragged: Option<&'static CatalogEntry>,
    search: String,
    thumbnails: HashMap<&'static str, Option<TextureHandle>>,
    thumbnail_look: Option<(Theme, f32)>,
    /// The user's folder, its files, and when they were listed.
    listing: Option<(PathBuf, Vec<PathBuf>, Instant)>,
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let look = Some((app.theme(), ui.pixels_per_point()));
    if std::mem::replace(&mut app.library.thumbnail_look, look) != look {
        app.library.thumbnails.clear();
    }
    let field = TextEdit::singleline(&mut app.library.search)
        .hint_text("Search patterns")
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 6));
    let field = ui.add(field).accessible_name("Search patterns");
    if std::mem::take(&mut app.library.wants_focus) {
        field.request_focus();
    }
    let search = app.library.search.trim().to_lowercase();
    let mut matches: Vec<_> = CatalogEntry::all().iter().filter(|entry| entry.matches(&search)).collect();
    // Those that have the words in their name come first, the shortest name before all.
    if !search.is_empty() {
        matches.sort_by_key(|entry| {
            if entry.name().to_lowercase().contains(&search) { entry.name().len() } else { usize::MAX }
        });
    }
    if let Some(best) = matches
        .first()
        .filter(|_| !search.is_empty() && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
    {
        app.open(best.document());
    }

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().indent) = (0.0, 18.0);
        if search.is_empty() {
            browse(app, ui);
            return;
        }
        matches.iter().for_each(|entry| catalog_row(app, ui, entry));
        let mut files = [app.preferences.recent_files.clone(), own_files(app)].concat();
        files.retain(|path| file_name(path).to_lowercase().contains(&search));
        files.sort();
        files.dedup();
        file_rows(app, ui, &files);
        if matches.is_empty() && files.is_empty() {
            ui.add_space(8.0);
            ui.weak("No pattern matches.");
        }
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show_unindented(ui, content);
}

fn browse(app: &mut App, ui: &mut Ui) {
    let recent = app.preferences.recent_files.clone();
    if !recent.is_empty() {
        section(ui, "Recent files", false, |ui| file_rows(app, ui, &recent));
    }
    for &category in Category::ALL {
        let name = category.to_string();
        let title = format!("{}{}s", name[..1].to_uppercase(), &name[1..]);
        let entries = CatalogEntry::all().iter().filter(|entry| entry.category() == category);
        section(ui, &title, category != Category::StillLife, |ui| {
            entries.for_each(|entry| catalog_row(app, ui, entry))
        });
    }
    section(ui, "Your folder", app.preferences.own_folder.is_some(), |ui| {
        let files = own_files(app);
        file_rows(app, ui, &files);
        ui.add_space(6.0);
        if ui
            .button(if app.preferences.own_folder.is_some() {
                "Choose another folder…"
            } else {
                "Choose a folder…"
            })
            .clicked()
        {
            disk::choose(app, Purpose::OwnFolder);
        }
    });
}

fn catalog_row(app: &mut App, ui: &mut Ui, entry: &'static CatalogEntry) {
    let (theme, context) = (app.theme(), ui.ctx().clone());
    let is_selected = app.snapshot.entry().chapter.about.name.as_deref() == Some(entry.name());
    let mut thumbnail = || {
        let draw = || {
            let document = entry.document();
            widgets::thumbnail(&context, &document.pattern, &document.rule, theme)
        };
        app.library.thumbnails.entry(entry.id()).or_insert_with(draw).clone()
    };
    let row = Row { title: entry.name(), detail: entry.credit().unwrap_or_default(), badge: "", is_selected };
    let response = row.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click_and_drag()).on_hover_ui(|ui| {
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
        app.offer_to_float(entry.document());
    } else if response.clicked() {
        app.open(entry.document());
    } else if response.drag_started() {
        app.library.dragged = Some(entry);
        app.float(entry.document());
    }
}

fn file_rows(app: &mut App, ui: &mut Ui, files: &[PathBuf]) {
    for path in files {
        let folder = path.parent().map(file_name).unwrap_or_default();
        let row = Row { title: &file_name(path), detail: &folder, badge: "", is_selected: false };
        if row.show(ui, Emblem::Icon(Icon::File), Sense::click()).on_hover_text(shown(path)).clicked() {
            disk::open(app, path.clone(), None);
        }
    }
}

fn own_files(app: &mut App) -> Vec<PathBuf> {
    const FRESH: Duration = Duration::from_secs(2);
    const MAX_FILES: usize = 1000;
    let Some(folder) = &app.preferences.own_folder else { return Vec::new() };
    app.library.listing.take_if(|(listed, _, when)| listed != folder || when.elapsed() > FRESH);
    let list = || {
        let mut files: Vec<_> = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path())
            .filter(|path| disk::is_pattern_file(path))
            .collect();
        files.sort();
        files.truncate(MAX_FILES);
        (folder.clone(), files, Instant::now())
    };
    app.library.listing.get_or_insert_with(list).1.clone()
}
