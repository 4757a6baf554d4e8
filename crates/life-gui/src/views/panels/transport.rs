//! The bar at the bottom: playing, the timeline and the speed, above the status line.

use eframe::egui::{Align, Align2, Layout, Role, Sense, Slider, TextStyle, Ui, WidgetInfo, vec2};
use life_explorer::Speed;
use lucide_icons::Icon;

use super::{scrubber, status};
use crate::state::{Action, Intent, Intents, Workbench};
use crate::views::buttons::{action_button, action_buttons, face};
use crate::widgets::{self, Face};

const HEIGHT: f32 = 40.0;
const SLIDER_WIDTH: f32 = 110.0;
const SPEED_LABEL_WIDTH: f32 = 132.0;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_stacked = widgets::is_upright_phone(ui);
    if is_stacked {
        scrubber::show(ui, bench, intents, vec2(ui.available_width(), HEIGHT));
    }
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        action_buttons(ui, bench, intents, if is_stacked { &[Action::Back] } else { &[Action::Rewind, Action::Back] });
        let (icon, label) = if bench.tab().snapshot.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let play = Face { icon, label, size: vec2(48.0, 34.0), is_primary: true, ..face(ui, bench, Action::PlayPause) };
        action_button(ui, bench, intents, Action::PlayPause, &play);
        action_buttons(ui, bench, intents, &[Action::Forward]);
        if !is_stacked {
            ui.add_space(8.0);
            let width = ui.available_width() - SLIDER_WIDTH - SPEED_LABEL_WIDTH - 28.0;
            scrubber::show(ui, bench, intents, vec2(width.max(1.0), HEIGHT));
        }
        ui.add_space(if is_stacked { 4.0 } else { 14.0 });
        speed(ui, bench, intents);
    });
    if is_stacked {
        ui.horizontal(|ui| status::figures(ui, bench));
    }
    ui.horizontal(|ui| {
        if !is_stacked {
            status::figures(ui, bench);
        }
        status::rule_and_verdict(ui, bench, intents);
    });
}

fn speed(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let speed = bench.tab().speed;
    let mut notch = speed.notch();
    ui.spacing_mut().slider_width = SLIDER_WIDTH.min(ui.available_width() - SPEED_LABEL_WIDTH - 8.0).max(40.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let slider = Slider::new(&mut notch, 0..=Speed::TOP.notch()).show_value(false);
    if ui.add(slider).accessible_name("Speed").on_hover_text("Speed   + and -").changed() {
        intents.push(Intent::SetSpeed(notch.into()));
    }
    ui.add_space(6.0);
    step_size(ui, bench, intents);
}

/// The speed in words, as a button.
fn step_size(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let [figure, unit] = bench.tab().speed.words(&bench.tab().step);
    let (rect, response) = ui.allocate_exact_size(vec2(SPEED_LABEL_WIDTH, HEIGHT - 2.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{figure} {unit}")));
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    if response.hovered() {
        painter.rect_filled(rect, 6, visuals.widgets.inactive.weak_bg_fill);
    }
    let line = |text: &str, down: f32, style: TextStyle, colour| {
        painter.text(
            rect.left_center() + vec2(6.0, down),
            Align2::LEFT_CENTER,
            text,
            style.resolve(ui.style()),
            colour,
        );
    };
    line(&figure, if unit.is_empty() { 0.0 } else { -7.0 }, TextStyle::Body, visuals.strong_text_color());
    line(&unit, 8.0, TextStyle::Small, visuals.weak_text_color());
    let tooltip = widgets::two_tone(ui, "Set a step size", &Action::StepSize.shortcut_text(ui.ctx()), false);
    if response.on_hover_text(tooltip).clicked() {
        intents.push(Intent::Do(Action::StepSize));
    }
}
