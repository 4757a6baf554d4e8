//! The page about the pattern: its name, rule, size and comments.

use std::ops::Range;

use eframe::egui::text::LayoutJob;
use eframe::egui::{CursorIcon, FontId, Grid, Label, RichText, ScrollArea, Sense, TextFormat, Ui};
use life_host::viewer::without_commands;
use life_host::words::{clipped, shortened};
use linkify::{LinkFinder, LinkKind};
use lucide_icons::Icon;

use crate::state::{Action, Intent, Intents, Workbench};
use crate::widgets::{self, style};

/// Laying out more would slow every frame. A saved file still has all of it.
const MAX_COMMENT_CHARS: usize = 20_000;
/// A longer line is a paragraph, and is wrapped.
const LONGEST_KEPT_LINE: usize = 110;
const FONT: FontId = FontId::monospace(12.0);

#[derive(Default)]
pub struct About {
    comments: String,
    /// The comments without their viewer commands, and where the web addresses are in that text.
    prose: String,
    addresses: Vec<Range<usize>>,
    /// The width that the user has just asked the page to have.
    pub wanted_width: Option<f32>,
}

impl About {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        self.read(&bench.tab().snapshot.chapter().about.comments);
        facts(ui, bench);
        let mut obeys = !bench.tab().viewer.is_off;
        if bench.tab().viewer.commands != Default::default()
            && ui.checkbox(&mut obeys, Action::ObeyCommands.label()).changed()
        {
            intents.push(Intent::Do(Action::ObeyCommands));
        }
        let (room, needed) = (ui.available_width(), self.width_of_lines(ui));
        // A table or a drawing must not be wrapped, so it scrolls sideways.
        let has_columns = self.prose.lines().any(|line| line.trim().contains("   "));
        let job = self.layout(ui, if has_columns { needed.max(room) } else { room });
        ui.horizontal(|ui| {
            if ui.button(Action::Describe.label()).clicked() {
                intents.push(Intent::Do(Action::Describe));
            }
            if needed > room + 1.0
                && widgets::small_icon_button(ui, Icon::UnfoldHorizontal, "Widen to fit the comments").clicked()
            {
                self.wanted_width = Some(needed);
            }
        });
        if !self.prose.is_empty() {
            ui.separator();
            ScrollArea::both().auto_shrink(false).show(ui, |ui| self.prose(ui, job, intents));
        }
    }

    fn read(&mut self, comments: &str) {
        if self.comments != comments {
            self.comments = comments.into();
            self.prose = clipped(&without_commands(comments), MAX_COMMENT_CHARS);
            let links = LinkFinder::new().kinds(&[LinkKind::Url]).links(&self.prose);
            let is_web = |text: &str| text.starts_with("https://") || text.starts_with("http://");
            self.addresses = links.filter(|link| is_web(link.as_str())).map(|link| link.start()..link.end()).collect();
        }
    }

    /// The width at which no line is wrapped, apart from whole paragraphs.
    fn width_of_lines(&self, ui: &Ui) -> f32 {
        let lengths = self.prose.lines().map(|line| line.chars().count());
        let longest = lengths.filter(|&length| length <= LONGEST_KEPT_LINE && self.prose.contains('\n')).max();
        (longest.unwrap_or(0) + 1) as f32 * ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, 'm'))
    }

    fn layout(&self, ui: &Ui, width: f32) -> LayoutJob {
        let plain = TextFormat::simple(FONT, ui.visuals().text_color());
        let link = TextFormat { color: style::accent(ui), underline: (1.0, style::accent(ui)).into(), ..plain.clone() };
        let (mut job, mut done) = (LayoutJob::default(), 0);
        for address in &self.addresses {
            job.append(&self.prose[done..address.start], 0.0, plain.clone());
            job.append(&self.prose[address.clone()], 0.0, link.clone());
            done = address.end;
        }
        job.append(&self.prose[done..], 0.0, plain);
        job.wrap.max_width = width;
        job
    }

    fn prose(&self, ui: &mut Ui, job: LayoutJob, intents: &mut Intents) {
        let galley = ui.painter().layout_job(job);
        let response = ui.add(Label::new(galley.clone()).selectable(true).sense(Sense::click()));
        let Some(pointer) = response.hover_pos() else { return };
        let characters = usize::from(galley.cursor_from_pos(pointer - response.rect.min).index);
        let at = self.prose.char_indices().nth(characters).map_or(self.prose.len(), |(at, _)| at);
        if let Some(address) = self.addresses.iter().find(|address| address.contains(&at)) {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            intents.extend(response.clicked().then(|| Intent::OpenAddress(self.prose[address.clone()].into())));
        }
    }
}

fn facts(ui: &mut Ui, bench: &Workbench) {
    let document = &bench.tab().snapshot.chapter().about;
    ui.add(
        Label::new(RichText::new(clipped(document.name.as_deref().unwrap_or("Untitled"), 200)).heading().strong())
            .selectable(true),
    );
    if let Some(author) = &document.author {
        ui.add(Label::new(RichText::new(clipped(author, 200)).weak()).selectable(true));
    }
    ui.add_space(4.0);
    let spelling = document.rule.to_string();
    let name = document.rule.name().filter(|name| !spelling.starts_with(name));
    let rule = name.map_or(spelling.clone(), |name| format!("{name}, {spelling}"));
    let size =
        bench.tab().cells().bounds().map_or("No cells".into(), |bounds| {
            format!("{} × {}", shortened(bounds.width()), shortened(bounds.height()))
        });
    Grid::new("facts").num_columns(2).min_row_height(18.0).show(ui, |ui| {
        for (name, value) in [("Rule", rule), ("Size now", size)] {
            ui.weak(name);
            ui.add(Label::new(value).wrap().selectable(true));
            ui.end_row();
        }
    });
}
