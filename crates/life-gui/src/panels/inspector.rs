//! The panel at the right: about the pattern, its history, and its census.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Grid, Label, RichText, ScrollArea, Sense, TextureHandle, Ui};
use life_core::{Analysis, Tally, Theme};
use life_explorer::words::{clipped, shortened};
use life_explorer::{ChapterId, Command, Position, Snapshot};
use lucide_icons::Icon;

use super::census;
use crate::app::App;
use crate::widgets::{self, Emblem, Row};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    About,
    History,
    Census,
}

/// A row of the census whose objects are ringed on the canvas.
pub struct Highlight {
    pub analysis: Arc<Analysis>,
    pub row: usize,
    /// The object that the view was last moved to.
    pub object: usize,
}

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    pub highlighted: Option<Highlight>,
    /// By row, for the census and the theme that they were drawn for.
    pub(super) thumbnails: HashMap<usize, Option<TextureHandle>>,
    pub(super) thumbnails_of: Option<(Arc<Analysis>, Theme)>,
    /// Once this is on show, the camera frames it.
    pub(super) fits_at: Option<Position>,
    /// The chapter that the list was last scrolled to.
    scrolled_to: Option<ChapterId>,
}

impl Inspector {
    /// Only while the generation on show is one that the census describes.
    pub fn highlighted_tally<'a>(&'a self, snapshot: &Snapshot) -> Option<&'a Tally> {
        let Highlight { analysis, row, .. } = self.highlighted.as_ref()?;
        let is_current =
            Arc::ptr_eq(analysis, snapshot.analysis()?) && analysis.settles_at.as_ref()? <= snapshot.generation();
        analysis.census.get(*row).filter(|_| is_current)
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    widgets::choice(
        ui,
        &mut app.inspector.tab,
        &[(Tab::About, "About"), (Tab::History, "History"), (Tab::Census, "Census")],
    );
    ui.add_space(4.0);
    match app.inspector.tab {
        Tab::About => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| about(app, ui)),
        Tab::History => history(app, ui),
        Tab::Census => census::show(app, ui),
    }
}

fn about(app: &App, ui: &mut Ui) {
    /// Laying out more would slow every frame. A saved file still has all of it.
    const MAX_COMMENT_CHARS: usize = 20_000;
    let document = &app.snapshot.entry().chapter.about;
    ui.add(
        Label::new(RichText::new(clipped(document.name.as_deref().unwrap_or("Untitled"), 200)).heading().strong())
            .selectable(true),
    );
    if let Some(author) = &document.author {
        ui.add(Label::new(RichText::new(clipped(author, 200)).weak()).selectable(true));
    }
    ui.add_space(4.0);
    let rule = document.rule.name().map_or(document.rule.to_string(), |name| format!("{name}, {}", document.rule));
    let size = app
        .cells()
        .bounds()
        .map_or("No cells".into(), |bounds| format!("{} × {}", shortened(bounds.width()), shortened(bounds.height())));
    Grid::new("facts").num_columns(2).min_row_height(18.0).show(ui, |ui| {
        for (name, value) in [("Rule", rule), ("Size now", size)] {
            ui.weak(name);
            ui.add(Label::new(value).wrap().selectable(true));
            ui.end_row();
        }
    });
    if !document.comments.is_empty() {
        ui.separator();
        ui.add(Label::new(clipped(&document.comments, MAX_COMMENT_CHARS)).selectable(true));
    }
}

fn history(app: &mut App, ui: &mut Ui) {
    let (snapshot, mut list) = (app.snapshot.clone(), ScrollArea::vertical().id_salt("chapters").auto_shrink(false));
    let present = snapshot.position.chapter;
    if app.inspector.scrolled_to.replace(present) != Some(present) {
        list =
            list.vertical_scroll_offset(((present.index() + 2) as f32 * Row::HEIGHT - ui.available_height()).max(0.0));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    list.show_rows(ui, Row::HEIGHT, snapshot.chapters.len(), |ui, rows| {
        for entry in &snapshot.chapters[rows] {
            let chapter = &entry.chapter;
            let mut detail = match chapter.start() {
                start if *start == entry.furthest => format!("Generation {}", shortened(start)),
                start => format!("Generations {} to {}", shortened(start), shortened(&entry.furthest)),
            };
            if let Some(parent) = chapter
                .parent
                .as_ref()
                .filter(|parent| chapter.is_edit() && parent.chapter.index() + 1 != chapter.id.index())
            {
                detail += &format!(", after {}", snapshot.chapters[parent.chapter.index()].chapter.title);
            }
            let row = Row { title: &chapter.title, detail: &detail, badge: "", is_selected: chapter.id == present };
            let icon = if chapter.is_edit() { Icon::Pencil } else { Icon::File };
            if row.show(ui, Emblem::Icon(icon), Sense::click()).clicked() {
                app.inspector.scrolled_to = Some(chapter.id);
                app.send(Command::GoTo(chapter.opening()));
            }
        }
    });
}
