//! The page that shows a rule as a chart of its transitions. A click turns one on or off.

use eframe::egui::{
    Align2, Button, FontId, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use life_core::Rule;

use crate::state::{Action, Intent, Intents, Workbench};
use crate::widgets::style;

const TILE: Vec2 = vec2(30.0, 42.0);

#[derive(Default)]
pub struct RuleChart {
    /// The rule that the two lists were made for.
    rule: Option<Rule>,
    shapes: Vec<(String, [bool; 9])>,
    transitions: Vec<String>,
}

impl RuleChart {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let rule = bench.tab().snapshot.rule();
        if self.rule.as_ref() != Some(rule) {
            (self.shapes, self.transitions) = (rule.neighbour_shapes(), rule.transitions().unwrap_or_default());
            self.rule = Some(rule.clone());
        }
        ui.label(RichText::new(rule.to_string()).strong());
        if ui.button(Action::ChooseRule.label()).clicked() {
            intents.push(Intent::Do(Action::ChooseRule));
        }
        if self.shapes.is_empty() {
            ui.weak("Only a rule that lists its births and survivals, such as B3/S23, has a chart.");
            return;
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (kind, title) in [
                ('B', "A dead cell is born with these neighbours"),
                ('S', "A live cell survives with these neighbours"),
            ] {
                ui.add_space(4.0);
                ui.weak(title);
                for shapes in self.shapes.chunk_by(|a, b| a.0[..1] == b.0[..1]) {
                    self.count_row(ui, intents, kind, shapes);
                }
            }
        });
    }

    /// The shapes of one number of neighbours, after a button for all of them.
    fn count_row(&self, ui: &mut Ui, intents: &mut Intents, kind: char, shapes: &[(String, [bool; 9])]) {
        let names: Vec<String> = shapes.iter().map(|(shape, _)| format!("{kind}{shape}")).collect();
        let are_all_on = names.iter().all(|name| self.transitions.contains(name));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            let count = &names[0][..2];
            let all =
                ui.add(Button::selectable(are_all_on, count).frame_when_inactive(true).min_size(vec2(38.0, TILE.y)));
            if all.accessible_name(format!("All of {count}")).clicked() {
                intents.push(Intent::SetTransitions(names.clone(), !are_all_on));
            }
            ui.horizontal_wrapped(|ui| {
                for (name, (_, cells)) in names.iter().zip(shapes) {
                    let is_on = self.transitions.contains(name);
                    if tile(ui, name, *cells, kind == 'S', is_on).clicked() {
                        intents.push(Intent::SetTransitions(vec![name.clone()], !is_on));
                    }
                }
            });
        });
    }
}

fn tile(ui: &mut Ui, name: &str, mut cells: [bool; 9], is_middle_alive: bool, is_on: bool) -> Response {
    const CELL: f32 = 8.0;
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, name));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let (fill, ink) = match (is_on, response.hovered()) {
        (true, _) => (visuals.selection.bg_fill, style::accent(ui)),
        (_, true) => (visuals.widgets.hovered.bg_fill, visuals.text_color()),
        _ => (visuals.extreme_bg_color, visuals.weak_text_color()),
    };
    painter.rect_filled(rect, 5, fill);
    cells[4] = is_middle_alive;
    for (place, is_alive) in (0u8..).zip(cells) {
        let corner = rect.min + Vec2::splat(3.5) + CELL * vec2((place % 3).into(), (place / 3).into());
        painter.rect_filled(
            Rect::from_min_size(corner, Vec2::splat(CELL - 1.0)),
            1,
            ink.gamma_multiply(if is_alive { 1.0 } else { 0.13 }),
        );
    }
    painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, &name[1..], FontId::proportional(11.0), ink);
    response
}
