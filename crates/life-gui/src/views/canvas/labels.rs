//! The labels among the cells. With the select tool, a drag moves a label and a click edits it.

use eframe::egui::epaint::TextShape;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Color32, CursorIcon, FontId, Pos2, Role, Sense, Ui, Vec2, WidgetInfo, emath::Rot2};
use life_core::Viewport;
use life_host::viewer::{Stage, pixels_of};

use super::screen::Screen;
use crate::state::editor::Tool;
use crate::state::viewer::generation_in;
use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::canvas_look;
use crate::widgets::style;

/// In points. Smaller letters cannot be read, and larger ones would fill the font's texture.
const SIZES: std::ops::RangeInclusive<f32> = 4.0..=128.0;

#[derive(Default)]
pub struct Labels {
    /// The number of a label and how far it has been dragged, until a snapshot has the label's new place.
    dragged: Option<(usize, Vec2)>,
}

impl Labels {
    pub fn show(&mut self, ui: &Ui, screen: Screen, viewport: &Viewport, bench: &Workbench, intents: &mut Intents) {
        let (tab, painter) = (bench.tab(), ui.painter_at(screen.rect));
        let (commands, (theme, rule)) = (&tab.viewer.commands, canvas_look(ui.ctx(), bench));
        let pixels_per_point = f64::from(screen.pixels_per_point);
        let (unit, cell) = (Stage::unit(viewport.size(), pixels_per_point), pixels_of(viewport.scale()));
        let (generation, is_editable) = (generation_in(&tab.snapshot) as f64, bench.tool == Tool::Select);
        if ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released())
            && tab.player.is_reflected_in(&tab.snapshot)
        {
            self.dragged = None;
        }
        for (number, label) in commands.labels.iter().enumerate() {
            let Some(look) = label.appearance(cell / unit, generation, commands.tracking) else { continue };
            let size = ((look.size * unit / pixels_per_point) as f32).round();
            let dragged_by = self.dragged.filter(|&(dragged, _)| dragged == number).map_or(Vec2::ZERO, |(_, by)| by);
            let middle = screen.rect.min
                + Vec2::from(look.pixel_in(viewport).map(|pixel| (pixel / pixels_per_point) as f32))
                + dragged_by;
            if !SIZES.contains(&size) || !screen.rect.expand(size * label.text.len() as f32).contains(middle) {
                continue;
            }
            let mut job =
                LayoutJob::simple(label.text.clone(), FontId::proportional(size), Color32::PLACEHOLDER, f32::INFINITY);
            job.halign = Align::Center;
            let (galley, angle) = (painter.layout_job(job), label.degrees.to_radians() as f32);
            let plain = if theme.is_light() { Color32::from_gray(30) } else { Color32::from_gray(235) };
            let (ink, shadow) = (label.colour.map_or(plain, style::colour), style::colour(theme.state_colour(0, rule)));
            let start = middle - Rot2::from_angle(angle) * galley.rect.center().to_vec2();
            for (offset, colour) in [(1.0, shadow), (-1.0, shadow), (0.0, ink)] {
                let text = TextShape::new(start + Vec2::splat(offset), galley.clone(), colour).with_angle(angle);
                painter.add(text.with_opacity_factor(look.opacity as f32));
            }
            let area = galley.rect.translate(middle - galley.rect.center()).intersect(screen.rect);
            let sense = if is_editable { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
            let response = ui.interact(area, ui.scope_id().with((number, screen.rect.left() as u32)), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, is_editable, &label.text));
            if response.dragged() {
                self.dragged = Some((number, dragged_by + response.drag_delta()));
            } else if response.drag_stopped() {
                let moved = cells_in(dragged_by, middle, screen, viewport);
                intents.push(Intent::Describe(tab.with_comments(label.moved(tab.viewer.comments(), moved))));
            } else if response.clicked() {
                intents.push(Intent::EditLabel(number));
            }
            if is_editable {
                response.on_hover_cursor(CursorIcon::Move).on_hover_text("Drag to move the label, or click to edit it");
            }
        }
    }
}

/// The columns and rows of a drag that has ended at a position.
fn cells_in(drag: Vec2, end: Pos2, screen: Screen, viewport: &Viewport) -> [f64; 2] {
    let [from, to] = [end - drag, end].map(|position| viewport.cell_at(screen.pixel_at(position)));
    (&to - &from).to_i64().map_or([0.0; 2], |(dx, dy)| [dx as f64, dy as f64])
}
