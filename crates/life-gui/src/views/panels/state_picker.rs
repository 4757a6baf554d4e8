//! Choosing the state that the pencil draws, under a rule that has more than two.

use eframe::egui::{
    Atom, Button, Color32, IdSalt, Popup, Rect, Response, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use life_core::Rule;
use life_host::words::clipped;

use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::canvas_look;
use crate::widgets::style;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let (theme, rule) = canvas_look(ui.ctx(), bench);
    let colour = |state: u8| style::colour(theme.state_colour(state, rule));
    let chosen = bench.drawing_state();
    let button = with_swatch(ui, &chosen.to_string(), colour(chosen), false, 52.0)
        .accessible_name("State to draw")
        .on_hover_text(format!(
            "Draws state {}\n{{ and }} change the state, and P picks the state under the pointer",
            described(chosen, rule)
        ));
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for state in 1..=(rule.states() - 1) as u8 {
                let label = described(state, rule);
                if with_swatch(ui, &label, colour(state), state == chosen, 220.0).accessible_name(label).clicked() {
                    intents.push(Intent::SetDrawingState(state));
                }
            }
        });
    });
}

pub fn described(state: u8, rule: &Rule) -> String {
    rule.state_name(state).map_or(state.to_string(), |name| format!("{state}: {}", clipped(name, 40)))
}

fn with_swatch(ui: &mut Ui, label: &str, colour: Color32, is_chosen: bool, width: f32) -> Response {
    let room = Atom::custom(IdSalt::new("swatch"), Vec2::splat(14.0));
    let button = Button::selectable(is_chosen, (room, label)).gap(8.0).right_text("").min_size(vec2(width, 28.0));
    let response = ui.add(button);
    let swatch = Rect::from_center_size(response.rect.left_center() + vec2(16.0, 0.0), Vec2::splat(14.0));
    ui.painter().rect(swatch, 3, colour, Stroke::new(1.0, ui.visuals().weak_text_color()), StrokeKind::Inside);
    response
}
