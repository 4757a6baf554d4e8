//! The page that lists the universes, and under the one on show its edits.

use std::collections::HashMap;

use eframe::egui::{ScrollArea, Sense, TextureHandle, Ui};
use life_core::{Rule, Theme};
use life_explorer::{ChapterId, Entry, Snapshot, TabId, Thumbnail};
use life_host::words::{counted, shortened};
use lucide_icons::Icon;

use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

#[derive(Default)]
pub struct History {
    /// The chapter that the list was last scrolled to.
    scrolled_to: Option<(TabId, ChapterId)>,
    thumbnails: HashMap<Thumbnail, Option<TextureHandle>>,
    thumbnail_theme: Theme,
}

enum Line<'a> {
    Universe {
        first: &'a Entry,
        edits: usize,
    },
    /// Edits with no run between them. A click goes to the last.
    Edits(Vec<&'a Entry>),
}

impl Line<'_> {
    fn holds(&self, chapter: ChapterId) -> bool {
        match self {
            Self::Universe { first, .. } => first.chapter.id == chapter,
            Self::Edits(edits) => edits.iter().any(|edit| edit.chapter.id == chapter),
        }
    }
}

fn lines(snapshot: &Snapshot) -> Vec<Line<'_>> {
    let mut later: Vec<Vec<&Entry>> = vec![Vec::new(); snapshot.history.entries.len()];
    for entry in snapshot.history.entries.iter().filter(|entry| entry.chapter.universe != entry.chapter.id) {
        later[entry.chapter.universe.index()].push(entry);
    }
    let follows_at_once = |before: &&Entry, after: &&Entry| {
        after.chapter.is_edit()
            && before.chapter.is_edit()
            && after.chapter.parent == Some(before.chapter.opening())
            && before.furthest == *before.chapter.start()
    };
    let mut lines = Vec::new();
    for (first, later) in
        snapshot.history.entries.iter().zip(later).filter(|(first, _)| first.chapter.universe == first.chapter.id)
    {
        lines.push(Line::Universe { first, edits: later.iter().filter(|entry| entry.chapter.is_edit()).count() });
        if first.chapter.id == snapshot.chapter().universe {
            lines.extend(later.chunk_by(follows_at_once).map(|edits| Line::Edits(edits.to_vec())));
        }
    }
    lines
}

fn span(entry: &Entry) -> String {
    match entry.chapter.start() {
        start if *start == entry.furthest => format!("Generation {}", shortened(start)),
        start => format!("Generations {} to {}", shortened(start), shortened(&entry.furthest)),
    }
}

impl History {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        const MOST_THUMBNAILS: usize = 200;

        let tab = bench.tab();
        let theme = theme(ui.ctx(), bench);
        if std::mem::replace(&mut self.thumbnail_theme, theme) != theme || self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
        let lines = lines(&tab.snapshot);
        let present = tab.snapshot.position.chapter;
        let mut list = ScrollArea::vertical().id_salt("chapters").auto_shrink(false);
        if self.scrolled_to.replace((tab.id, present)) != Some((tab.id, present)) {
            let row = lines.iter().position(|line| line.holds(present)).unwrap_or(0);
            list = list.vertical_scroll_offset(((row + 2) as f32 * Row::HEIGHT - ui.available_height()).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, Row::HEIGHT, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                if let Some(goal) = self.line(ui, &tab.snapshot, line) {
                    self.scrolled_to = Some((tab.id, goal.chapter.id));
                    intents.push(Intent::GoTo(goal.chapter.opening()));
                }
            }
        });
    }

    /// Returns where a click on it leads.
    fn line<'a>(&mut self, ui: &mut Ui, snapshot: &'a Snapshot, line: &Line<'a>) -> Option<&'a Entry> {
        let is_selected = line.holds(snapshot.position.chapter);
        match line {
            Line::Universe { first, edits } => {
                let is_open = first.chapter.id == snapshot.chapter().universe;
                let detail = if is_open || *edits == 0 { span(first) } else { counted(*edits, "edit") };
                let (context, theme) = (ui.ctx().clone(), self.thumbnail_theme);
                let mut thumbnail = || {
                    let small = first.thumbnail.as_ref()?;
                    let draw = || widgets::thumbnail(&context, &small.cells(), &Rule::life(), theme);
                    self.thumbnails.entry(small.clone()).or_insert_with(draw).clone()
                };
                let row = Row { title: &first.chapter.title, detail: &detail, badge: "", is_selected };
                let is_clicked = row.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click()).clicked();
                // Another universe is entered at its latest edit.
                let latest = || {
                    snapshot
                        .history
                        .entries
                        .iter()
                        .rfind(|entry| entry.chapter.universe == first.chapter.id)
                        .map(|entry| &**entry)
                };
                if !is_clicked {
                    None
                } else if is_open {
                    Some(first)
                } else {
                    latest()
                }
            }
            Line::Edits(edits) => {
                let last = *edits.last()?;
                let title = match edits.len() {
                    1 => last.chapter.title.clone(),
                    count => format!("{}, after {}", last.chapter.title, counted(count - 1, "edit")),
                };
                let icon = if last.chapter.is_edit() { Icon::Pencil } else { Icon::RefreshCw };
                let row = Row { title: &title, detail: &span(last), badge: "", is_selected };
                let indented = ui.horizontal(|ui| {
                    ui.add_space(20.0);
                    row.show(ui, Emblem::Icon(icon), Sense::click()).clicked()
                });
                indented.inner.then_some(last)
            }
        }
    }
}
