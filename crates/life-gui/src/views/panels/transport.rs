//! The bar at the bottom: playing, the timeline, the speed, and the figures of the cells on show.

use eframe::egui::{Align, Button, Label, Layout, Slider, Ui, vec2};
use life_core::Engine;
use life_explorer::Speed;
use life_explorer::words::{clipped, shortened};
use lucide_icons::Icon;

use super::scrubber;
use crate::state::Action;
use crate::state::{Intent, Intents, Workbench};
use crate::views::buttons::{action_button, action_buttons, face};
use crate::widgets::{self, Face};

const HEIGHT: f32 = 40.0;
const SLIDER_WIDTH: f32 = 110.0;
const SPEED_LABEL_WIDTH: f32 = 92.0;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        action_buttons(ui, bench, intents, &[Action::Rewind, Action::Back]);
        let (icon, label) = if bench.tab().snapshot.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let play = Face { icon, label, size: vec2(48.0, 34.0), is_primary: true, ..face(ui, bench, Action::PlayPause) };
        action_button(ui, bench, intents, Action::PlayPause, &play);
        action_buttons(ui, bench, intents, &[Action::Forward, Action::Step]);
        ui.add_space(8.0);
        let width = ui.available_width() - SLIDER_WIDTH - SPEED_LABEL_WIDTH - 28.0;
        scrubber::show(ui, bench, intents, vec2(width.max(1.0), HEIGHT));
        ui.add_space(14.0);
        speed(ui, bench, intents);
    });
    ui.horizontal(|ui| status(ui, bench, intents));
}

fn speed(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let speed = bench.tab().speed;
    let mut notch = speed.notch();
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    ui.spacing_mut().interact_size.y = 18.0;
    let slider = Slider::new(&mut notch, 0..=Speed::TOP.notch()).show_value(false);
    if ui.add(slider).accessible_name("Speed").on_hover_text("Speed   + and -").changed() {
        intents.push(Intent::SetSpeed(notch.into()));
    }
    ui.add_space(6.0);
    ui.label(speed.to_string());
}

/// Each figure has room of its own, so that nothing shifts as the numbers change.
fn slot(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        content(ui);
    });
}

fn status(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let snapshot = bench.tab().snapshot.clone();
    ui.add_space(6.0);
    slot(ui, 182.0, |ui| widgets::figure(ui, "Generation", snapshot.generation()));
    let population =
        bench.tab().editor.preview.as_ref().map_or_else(|| snapshot.population.clone(), |cells| cells.population());
    slot(ui, 172.0, |ui| widgets::figure(ui, "Population", population));

    let rule = Button::new(widgets::two_tone(ui, "Rule", &clipped(&snapshot.rule().to_string(), 20), true)).small();
    let tooltip = widgets::two_tone(
        ui,
        Action::ChooseRule.label().trim_end_matches('…'),
        &Action::ChooseRule.shortcut_text(ui.ctx()),
        false,
    );
    if ui.add(rule).on_hover_text(tooltip).clicked() {
        intents.push(Intent::Do(Action::ChooseRule));
    }
    if let Some(engine) = snapshot.engine {
        let name = if engine == Engine::HashLife { "HashLife" } else { "Tiles" };
        let is_measured = snapshot.rate > 0.0 && bench.tab().speed.is_a_blur() && ui.available_width() > 380.0;
        let rate = if is_measured {
            format!(", {} gen/s", shortened(format_args!("{:.0}", snapshot.rate)))
        } else {
            String::new()
        };
        ui.label(widgets::two_tone(ui, "Engine", &format!("{name}{rate}"), true))
            .on_hover_text("How generations are being computed. The faster way is chosen for you.");
    }
    if let Some(cell) = &bench.tab().editor.pointer {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(6.0);
            let place = format!("x {}   y {}", shortened(&cell.x), shortened(&cell.y));
            ui.add(Label::new(eframe::egui::RichText::new(place).weak()).truncate());
        });
    }
}
