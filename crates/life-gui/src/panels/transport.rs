//! The bar at the bottom: playing, the timeline, the speed, and the figures of the cells on show.

use eframe::egui::{Align, Button, Label, Layout, Slider, Ui, vec2};
use life_core::Engine;
use life_explorer::Speed;
use life_explorer::words::{clipped, shortened};
use lucide_icons::Icon;

use super::scrubber;
use crate::action::Action;
use crate::app::App;
use crate::widgets::{self, Face, action_buttons};

const HEIGHT: f32 = 40.0;
const SLIDER_WIDTH: f32 = 110.0;
const SPEED_LABEL_WIDTH: f32 = 92.0;

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        action_buttons(app, ui, &[Action::Rewind, Action::Back]);
        let (icon, label) = if app.snapshot.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        Face { icon, label, size: vec2(48.0, 34.0), is_primary: true, ..Face::of(Action::PlayPause, app) }.perform(
            Action::PlayPause,
            app,
            ui,
        );
        action_buttons(app, ui, &[Action::Forward, Action::Step]);
        ui.add_space(8.0);
        scrubber::show(
            app,
            ui,
            vec2((ui.available_width() - SLIDER_WIDTH - SPEED_LABEL_WIDTH - 28.0).max(1.0), HEIGHT),
        );
        ui.add_space(14.0);
        speed(app, ui);
    });
    ui.horizontal(|ui| status(app, ui));
}

fn speed(app: &mut App, ui: &mut Ui) {
    let mut notch = app.preferences.speed.notch();
    (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (SLIDER_WIDTH, 18.0);
    ui.add(Slider::new(&mut notch, 0..=Speed::TOP.notch()).show_value(false))
        .accessible_name("Speed")
        .on_hover_text("Speed   + and -");
    app.preferences.speed = notch.into();
    ui.add_space(6.0);
    ui.label(app.preferences.speed.to_string());
}

/// Each figure has room of its own, so that nothing shifts as the numbers change.
fn slot(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        content(ui);
    });
}

fn status(app: &mut App, ui: &mut Ui) {
    let snapshot = app.snapshot.clone();
    ui.add_space(6.0);
    slot(ui, 182.0, |ui| widgets::figure(ui, "Generation", snapshot.generation()));
    let population =
        app.editor.preview.as_ref().map_or_else(|| snapshot.population.clone(), |cells| cells.population());
    slot(ui, 172.0, |ui| widgets::figure(ui, "Population", population));

    let rule = Button::new(widgets::two_tone(ui, "Rule", &clipped(&snapshot.rule().to_string(), 20), true)).small();
    let tooltip = widgets::two_tone(
        ui,
        Action::ChooseRule.label().trim_end_matches('…'),
        &Action::ChooseRule.shortcut_text(ui.ctx()),
        false,
    );
    if ui.add(rule).on_hover_text(tooltip).clicked() {
        app.perform(Action::ChooseRule);
    }
    if let Some(engine) = snapshot.engine {
        let name = if engine == Engine::HashLife { "HashLife" } else { "Tiles" };
        let is_measured = snapshot.rate > 0.0 && app.preferences.speed.is_a_blur() && ui.available_width() > 380.0;
        let rate = if is_measured {
            format!(", {} gen/s", shortened(format_args!("{:.0}", snapshot.rate)))
        } else {
            String::new()
        };
        ui.label(widgets::two_tone(ui, "Engine", &format!("{name}{rate}"), true))
            .on_hover_text("How generations are being computed. The faster way is chosen for you.");
    }
    if let Some(cell) = &app.editor.pointer {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(6.0);
            let place = format!("x {}   y {}", shortened(&cell.x), shortened(&cell.y));
            ui.add(Label::new(eframe::egui::RichText::new(place).weak()).truncate());
        });
    }
}
