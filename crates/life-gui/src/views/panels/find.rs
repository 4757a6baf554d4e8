//! The Find page: still lifes, oscillators and spaceships by their period, speed and box.

use std::collections::HashMap;

use eframe::egui::{DragValue, Grid, Rect, ScrollArea, Sense, TextureHandle, Ui, Vec2, vec2};
use life_core::{Document, Pattern, PeriodicQuery, Query, Theme, Wanted};
use life_host::finds::{self, conclusion, progress};
use life_host::words::counted;

use super::object_menu;
use crate::state::finding::Finding;
use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row, style, symmetries};

const MOST_FINDS: usize = 100;
const LONGEST_SIDE: u32 = 500;

pub struct Find {
    wanted: PeriodicQuery,
    keeps_selected_cells: bool,
    /// The selection in the last frame. When the selection changes, the box takes its size.
    selection: Option<life_core::Rect>,
    /// By the cells of the find.
    thumbnails: HashMap<Vec<(i64, i64, u8)>, Option<TextureHandle>>,
    drawn_in: Option<Theme>,
}

impl Default for Find {
    fn default() -> Self {
        let wanted = PeriodicQuery::new(2, 6, 6);
        Self { wanted, keeps_selected_cells: false, selection: None, thumbnails: HashMap::new(), drawn_in: None }
    }
}

impl Find {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let selection = &bench.tab().snapshot.selection;
        if let Some(new) = selection.as_ref().filter(|_| self.selection != *selection) {
            let [width, height] =
                [new.width(), new.height()].map(|side| side.try_into().unwrap_or(u32::MAX).min(LONGEST_SIDE));
            self.wanted.size = (width, height);
        }
        self.selection.clone_from(selection);
        let theme = theme(ui.ctx(), bench);
        if self.drawn_in.replace(theme) != Some(theme) {
            self.thumbnails.clear();
        }
        ScrollArea::vertical().id_salt("find").auto_shrink(false).show(ui, |ui| {
            let is_running = bench.finding.as_ref().is_some_and(|finding| finding.running.is_some());
            ui.add_enabled_ui(!is_running, |ui| self.form(ui));
            if widgets::primary_button(ui, if is_running { "Stop" } else { "Start" }, true).clicked() {
                self.thumbnails.clear();
                intents.push(if is_running { Intent::StopFinding } else { Intent::Find(Box::new(self.query(bench))) });
            }
            match &bench.finding {
                Some(finding) => self.results(ui, intents, finding, theme),
                None => _ = ui.weak("Finds patterns that repeat under this tab's rule, with every phase inside the box. A selection sets the box."),
            }
        });
    }

    fn form(&mut self, ui: &mut Ui) {
        let wanted = &mut self.wanted;
        Grid::new("wanted").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
            ui.label("Box");
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut wanted.size.0).range(1..=LONGEST_SIDE).speed(0.1))
                    .accessible_name("Width of the box");
                ui.weak("×");
                ui.add(DragValue::new(&mut wanted.size.1).range(1..=LONGEST_SIDE).speed(0.1))
                    .accessible_name("Height of the box");
                ui.weak("cells");
            });
            ui.end_row();
            ui.label("Period");
            ui.add(DragValue::new(&mut wanted.period).range(1..=1000).speed(0.1)).accessible_name("Period to find");
            ui.end_row();
            ui.label("Moves");
            ui.horizontal(|ui| {
                let reach = i64::from(wanted.period);
                for (cells, way) in [(&mut wanted.shift.0, "right"), (&mut wanted.shift.1, "down")] {
                    ui.add(DragValue::new(cells).range(-reach..=reach).speed(0.05))
                        .accessible_name(format!("Cells {way} in a period"));
                    ui.weak(way);
                }
            });
            ui.end_row();
            ui.label("Symmetry");
            symmetries::choice(ui, &mut wanted.symmetry);
            ui.end_row();
        });
        ui.checkbox(&mut wanted.is_glide_symmetric, "Mirrored after half a period");
        if self.selection.is_some() {
            ui.checkbox(&mut self.keeps_selected_cells, "Complete the selected cells")
                .on_hover_text("The envelope, and the box around the cells, are unknown. Marked cells never change");
        }
    }

    fn query(&self, bench: &Workbench) -> Query {
        let (snapshot, mut wanted) = (&bench.tab().snapshot, self.wanted.clone());
        let selected = |selection| Document::new(snapshot.cells().cropped(selection), snapshot.rule().clone());
        wanted.template =
            self.selection.as_ref().filter(|_| self.keeps_selected_cells).map(selected).map(finds::template);
        let mut query = Query::new(Wanted::Periodic(wanted), snapshot.rule().without_marking());
        query.count = Some(MOST_FINDS);
        query
    }

    fn results(&mut self, ui: &mut Ui, intents: &mut Intents, finding: &Finding, theme: Theme) {
        let Finding { query, findings, .. } = finding;
        ui.separator();
        if let Some(error) = &finding.error {
            ui.colored_label(ui.visuals().error_fg_color, format!("No search was made: {error}."));
        } else if finding.running.is_some() {
            ui.label(progress(findings));
            attempt(ui, &findings.attempt, self.wanted.size, theme);
        } else {
            ui.label(conclusion(query, findings));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, find) in findings.found.iter().enumerate() {
            let (context, cells) = (ui.ctx().clone(), find.pattern.cells(usize::MAX).unwrap_or_default());
            let badge = counted(cells.len(), "cell");
            let draw = || widgets::thumbnail(&context, &find.pattern, &query.rule, theme);
            let mut thumbnail = || self.thumbnails.entry(cells.clone()).or_insert_with(draw).clone();
            let (title, code) = (finds::name(query, find), find.apgcode.as_deref());
            let row = Row { title: &title, detail: code.unwrap_or_default(), badge: &badge, is_selected: false };
            ui.push_id(number, |ui| {
                let response = row.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click());
                object_menu::show(ui, intents, &response, code, || None, || Some(finds::document(query, find)));
                if response.clicked() {
                    intents.push(Intent::Examine(Box::new(finds::document(query, find)), None));
                }
            });
        }
    }
}

/// Draws the box, with the cells that the search is trying.
fn attempt(ui: &mut Ui, cells: &Pattern, (width, height): (u32, u32), theme: Theme) {
    const MOST_CELLS: usize = 10_000;
    let size = vec2(width as f32, height as f32);
    let side = (vec2(ui.available_width(), 120.0) / size).min_elem().min(12.0);
    let (frame, _) = ui.allocate_exact_size(size * side, Sense::hover());
    ui.painter().rect_filled(frame, 2, style::colour(theme.background()));
    for (x, y, _) in cells.cells(MOST_CELLS).unwrap_or_default() {
        let cell = Rect::from_min_size(frame.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
        ui.painter().rect_filled(cell.shrink(side / 16.0), 0, style::colour(theme.foreground()));
    }
}
