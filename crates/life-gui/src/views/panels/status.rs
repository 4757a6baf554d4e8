//! The last line: the figures of the cells on show, and what they have become.

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use life_core::Engine;
use life_explorer::Snapshot;
use life_host::verdict::headline;
use life_host::words::{clipped, shortened};

use super::state_picker::described;
use crate::state::{Action, Intent, Intents, Workbench, tour};
use crate::widgets::{self, style};

/// Each figure has room of its own, so that nothing shifts as the numbers change.
fn slot(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        content(ui);
    });
}

pub fn figures(ui: &mut Ui, bench: &Workbench) {
    let snapshot = &bench.tab().snapshot;
    ui.add_space(6.0);
    let (generation_width, population_width) = if widgets::is_narrow(ui) { (140.0, 124.0) } else { (182.0, 172.0) };
    slot(ui, generation_width, |ui| widgets::figure(ui, "Generation", snapshot.generation()));
    let population = bench
        .tab()
        .editor
        .preview
        .as_ref()
        .map_or_else(|| snapshot.population.clone(), |cells| cells.population_under(snapshot.rule()));
    slot(ui, population_width, |ui| widgets::figure(ui, "Population", population));
}

pub fn rule_and_verdict(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    let snapshot = bench.tab().snapshot.clone();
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
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(6.0);
        if let Some(cell) = bench.tab().editor.pointer.as_ref().filter(|_| !widgets::is_narrow(ui)) {
            let mut place = format!("x {}   y {}", shortened(&cell.x), shortened(&cell.y));
            if snapshot.rule().states() > 2 && bench.tab().camera.viewport.scale().shrink_exponent() == 0 {
                place = format!("State {}     {place}", described(bench.tab().cells().state_at(cell), snapshot.rule()));
            }
            ui.add(Label::new(RichText::new(place).weak()).truncate());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(8.0);
            if snapshot.rate > 0.0 && snapshot.is_playing && bench.tab().speed.is_a_blur() {
                rate(ui, &snapshot);
            } else if bench.tab().editor.preview.is_none()
                && snapshot.lifted.is_none()
                && bench.script.is_none()
                && tour::page_of(&snapshot.present).is_none()
            {
                verdict(ui, &snapshot, intents);
            }
        });
    });
}

fn rate(ui: &mut Ui, snapshot: &Snapshot) {
    let text = format!("{} generations a second", shortened(format_args!("{:.0}", snapshot.rate)));
    let engine = if snapshot.engine == Some(Engine::HashLife) { "HashLife" } else { "the tile engine" };
    ui.add(Label::new(RichText::new(text).weak()).truncate())
        .on_hover_text(format!("Computed by {engine}. The faster way is chosen for you."));
}

/// What the universe is, from the generation at which it has become that.
fn verdict(ui: &mut Ui, snapshot: &Snapshot, intents: &mut Intents) {
    const LINK_WIDTH: f32 = 110.0;

    let Some((analysis, settles_at)) = snapshot.settlement().filter(|(_, since)| snapshot.generation() >= since) else {
        return;
    };
    let chapter = snapshot.chapter();
    let has_link =
        settles_at > chapter.start() && snapshot.generation() > settles_at && ui.available_width() > 3.0 * LINK_WIDTH;
    let room = ui.available_width() - if has_link { LINK_WIDTH } else { 0.0 };
    let text = RichText::new(headline(analysis, chapter.start())).color(style::accent(ui));
    ui.scope(|ui| {
        ui.set_max_width(room.max(1.0));
        ui.add(if widgets::is_narrow(ui) { Label::new(text.small()).wrap() } else { Label::new(text).truncate() });
    });
    if has_link && ui.small_button(format!("Go to {}", shortened(settles_at))).clicked() {
        intents.push(Intent::GoTo(chapter.at(settles_at.clone())));
    }
}
