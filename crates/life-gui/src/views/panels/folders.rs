//! Files in the library: their rows, and the user's folder as a tree.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use eframe::egui::{CollapsingHeader, Response, Sense, Ui};
use life_host::files::{file_name, is_script};
use life_host::words::{grouped, shown};
use lucide_icons::Icon;
use web_time::Instant;

use crate::state::purpose::can_be_opened;
use crate::state::{Intent, Intents, Source};
use crate::widgets::{self, Emblem, Row};

/// A folder is read when it is shown, and again once its listing is older than this.
const FRESH: Duration = Duration::from_secs(3);
const MAX_SHOWN: usize = 1000;
const MAX_FOLDERS_SEARCHED: usize = 200;

#[derive(Default)]
pub struct Folders(HashMap<PathBuf, Rc<Listing>>);

struct Listing {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    fault: Option<String>,
    read_at: Instant,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let entries = std::fs::read_dir(folder);
        let fault = entries.as_ref().err().map(|error| format!("This folder cannot be read: {error}"));
        let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !file_name(path).starts_with('.'));
        paths.sort_by_cached_key(|path| file_name(path).to_lowercase());
        let (files, mut folders): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| can_be_opened(path));
        folders.retain(|path| path.is_dir());
        Self { folders, files, fault, read_at: Instant::now() }
    }
}

impl Folders {
    fn listing(&mut self, folder: &Path) -> Rc<Listing> {
        self.0.retain(|_, listing| listing.read_at.elapsed() < FRESH);
        self.0.entry(folder.into()).or_insert_with(|| Rc::new(Listing::of(folder))).clone()
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents, folder: &Path) {
        let listing = self.listing(folder);
        for inner in listing.folders.iter().take(MAX_SHOWN) {
            CollapsingHeader::new(file_name(inner)).id_salt(inner).show(ui, |ui| self.show(ui, intents, inner));
        }
        for path in listing.files.iter().take(MAX_SHOWN) {
            file_row(ui, intents, path, "");
        }
        if let Some(fault) = &listing.fault {
            ui.weak(fault);
        } else if listing.files.len() > MAX_SHOWN {
            ui.weak(format!("Search to find the other {}.", grouped(listing.files.len() - MAX_SHOWN)));
        } else if listing.folders.is_empty() && listing.files.is_empty() {
            ui.weak(format!("There are no pattern files in {}.", file_name(folder)));
        }
    }

    /// The files of a folder and of those inside it, the nearest first.
    pub fn files_under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut pending = VecDeque::from([folder.to_owned()]);
        for _ in 0..MAX_FOLDERS_SEARCHED {
            let Some(folder) = pending.pop_front() else { break };
            let listing = self.listing(&folder);
            files.extend_from_slice(&listing.files);
            pending.extend(listing.folders.iter().cloned());
        }
        files
    }
}

/// Each with the name of its folder.
pub fn file_rows(ui: &mut Ui, intents: &mut Intents, files: &[PathBuf]) {
    for path in files.iter().take(MAX_SHOWN) {
        file_row(ui, intents, path, &path.parent().map(file_name).unwrap_or_default());
    }
}

fn file_row(ui: &mut Ui, intents: &mut Intents, path: &Path, detail: &str) {
    let row = Row { title: &file_name(path), detail, badge: "", is_selected: false };
    let response =
        row.show(ui, Emblem::Icon(if is_script(path) { Icon::ScrollText } else { Icon::File }), Sense::click());
    widgets::tooltip_beside(&response, |ui| _ = ui.label(shown(path)));
    open_on_click(&response, intents, Source::File(path.into(), None));
}

/// As in a browser, a middle click or Ctrl+click opens a new tab.
pub fn open_on_click(response: &Response, intents: &mut Intents, source: Source) {
    let with_ctrl = response.ctx.input(|input| input.modifiers.command);
    if response.middle_clicked() || (response.clicked() && with_ctrl) {
        intents.push(Intent::OpenInNewTab(source));
    } else if response.clicked() {
        intents.push(Intent::Open(source));
    }
}
