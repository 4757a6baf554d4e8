//! A file chooser inside the window, for systems that have none of their own.

use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::{Button, Label, RichText, ScrollArea, Ui, vec2};
use life_core::Format;
use life_host::files::file_name;
use life_host::words::shown;
use lucide_icons::Icon;

use super::parts::{Outcome, confirm, feedback, list_height, text_box};
use crate::state::purpose::{Purpose, stem_of};
use crate::state::{Intent, Intents};
use crate::widgets::{self, style};

const ROW_HEIGHT: f32 = 26.0;

pub struct FileChooser {
    purpose: Purpose,
    folder: PathBuf,
    /// Folders first, each with whether it is one; or why there is no list.
    entries: Result<Vec<(PathBuf, bool)>, String>,
    /// A name in the folder, or any path.
    name: String,
    /// The file that was clicked. Its name need not be text.
    clicked: Option<PathBuf>,
}

impl FileChooser {
    pub fn new(purpose: Purpose, folder: PathBuf, name: String) -> Self {
        Self { entries: list(&folder, &purpose), purpose, folder, name, clicked: None }
    }

    fn enter(&mut self, folder: PathBuf) {
        self.entries = list(&folder, &self.purpose);
        self.folder = folder;
    }

    fn typed_path(&self) -> PathBuf {
        let home = self.name.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        self.clicked
            .clone()
            .filter(|path| file_name(path) == self.name)
            .or(home)
            .unwrap_or_else(|| self.folder.join(&self.name))
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) -> Outcome {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            if ui
                .add_enabled(parent.is_some(), |ui: &mut Ui| {
                    widgets::small_icon_button(ui, Icon::ArrowUp, "Parent folder")
                })
                .clicked()
            {
                self.enter(parent.unwrap_or_default());
            }
            ui.add(Label::new(RichText::new(shown(&self.folder)).weak()).truncate());
        });
        let is_double_clicked = self.entries(ui);
        text_box(ui, "File name", &mut self.name, "A name or a path");
        self.formats(ui);

        let typed = self.typed_path();
        let (is_folder, will_write) = (typed.is_dir(), self.purpose.suggested_name().is_some());
        let path = self.purpose.completed(typed.clone());
        let (label, is_enabled) = match () {
            _ if self.purpose.wants_folder() => ("Use this folder", is_folder),
            _ if is_folder => (if will_write { "Save" } else { "Open" }, !self.name.is_empty()),
            _ if will_write && path.exists() => ("Replace", true),
            _ => (if will_write { "Save" } else { "Open" }, will_write || path.exists()),
        };
        let warning = |ui: &mut Ui| {
            if !is_enabled && !is_folder {
                ui.weak("Nothing has this name.");
            }
            if label == "Replace" {
                ui.add(
                    Label::new(
                        RichText::new(format!("{} exists already.", file_name(&path)))
                            .color(ui.visuals().warn_fg_color),
                    )
                    .truncate(),
                );
            }
        };
        if !(confirm(ui, label, is_enabled, warning) || (is_double_clicked && !will_write)) {
            return Outcome::Open;
        }
        if is_folder && !self.purpose.wants_folder() {
            self.enter(fs::canonicalize(&typed).unwrap_or(typed));
            self.name = self.purpose.suggested_name().unwrap_or_default();
            return Outcome::Open;
        }
        intents.push(Intent::UseFile(self.purpose.clone(), path));
        Outcome::Closed
    }

    /// Says whether a file was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let (height, mut clicked) = (list_height(ui, 170.0, 280.0), None);
        let entries = self.entries.as_deref().unwrap_or_default();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical()
                .id_salt(&self.folder)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            list.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
                for (path, is_folder) in &entries[rows] {
                    let (name, icon) =
                        (file_name(path), style::icon(if *is_folder { Icon::Folder } else { Icon::File }));
                    let row = Button::selectable(name == self.name, (icon, name.as_str()))
                        .right_text("")
                        .gap(10.0)
                        .truncate();
                    let response =
                        ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name.as_str());
                    if response.clicked() {
                        clicked = Some((path.clone(), *is_folder, response.double_clicked() && name == self.name));
                    }
                }
                if let Err(fault) = &self.entries {
                    feedback(ui, Err(fault.clone()));
                }
            });
        });
        match clicked {
            Some((folder, true, _)) => self.enter(folder),
            Some((file, false, is_double)) => {
                self.name = file_name(&file);
                self.clicked = Some(file);
                return is_double;
            }
            None => {}
        }
        false
    }

    fn formats(&mut self, ui: &mut Ui) {
        let Purpose::Save(_, suggested) = self.purpose else { return };
        let named = Format::for_file_name(&self.name);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (format, extension) in Format::ALL.iter().filter_map(|&format| Some((format, format.extension()?))) {
                if widgets::option(ui, named.unwrap_or(suggested) == format, &format.to_string()).clicked() {
                    self.name = format!("{}.{extension}", stem_of(&self.name));
                }
            }
        });
    }
}

fn list(folder: &Path, purpose: &Purpose) -> Result<Vec<(PathBuf, bool)>, String> {
    let files = fs::read_dir(folder).map_err(|error| format!("This folder cannot be read: {error}"))?;
    let mut entries: Vec<_> = files
        .flatten()
        .map(|file| file.path())
        .filter(|path| !file_name(path).starts_with('.'))
        .map(|path| (path.clone(), path.is_dir()))
        .collect();
    entries.retain(|(path, is_folder)| *is_folder || purpose.suits(path));
    entries.sort_by_cached_key(|(path, is_folder)| (!is_folder, file_name(path).to_lowercase()));
    Ok(entries)
}
