//! The page that lists the chapters.

use eframe::egui::{ScrollArea, Sense, Ui};
use life_explorer::ChapterId;
use life_explorer::words::shortened;
use lucide_icons::Icon;

use crate::state::{Intent, Intents, Workbench};
use crate::widgets::{Emblem, Row};

#[derive(Default)]
pub struct History {
    /// The chapter that the list was last scrolled to.
    scrolled_to: Option<ChapterId>,
}

impl History {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let (snapshot, mut list) =
            (bench.tab().snapshot.clone(), ScrollArea::vertical().id_salt("chapters").auto_shrink(false));
        let present = snapshot.position.chapter;
        if self.scrolled_to.replace(present) != Some(present) {
            list = list
                .vertical_scroll_offset(((present.index() + 2) as f32 * Row::HEIGHT - ui.available_height()).max(0.0));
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
                    self.scrolled_to = Some(chapter.id);
                    intents.push(Intent::GoTo(chapter.opening()));
                }
            }
        });
    }
}
