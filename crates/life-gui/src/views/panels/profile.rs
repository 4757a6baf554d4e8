//! The part of the census page on one period of a still life, an oscillator or a spaceship.

use eframe::egui::{Button, Color32, RichText, Ui};
use life_core::Profile;
use life_host::verdict::{profile_figures, rule_range};
use life_host::words::grouped;

use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::period_colour;
use crate::widgets;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, profile: &Profile) {
    for (name, figure) in profile_figures(profile) {
        ui.label(widgets::two_tone(ui, name, &figure, true));
    }
    for (name, rule) in rule_range(profile) {
        let button = Button::new(widgets::two_tone(ui, name, &rule.to_string(), true)).frame(false).small().truncate();
        let meaning =
            "The pattern behaves the same under every rule from the least to the greatest. Click to copy this one.";
        if ui.add(button).on_hover_text(format!("{rule}\n{meaning}")).clicked() {
            intents.push(Intent::CopyText(rule.to_string()));
        }
    }
    if profile.rotor_cells.unwrap_or(0) == 0 {
        return;
    }
    let mut shows_periods = bench.shows_periods;
    if ui.checkbox(&mut shows_periods, "Colour each cell by its period").changed() {
        intents.push(Intent::ShowPeriods(shows_periods));
    }
    if shows_periods {
        ui.horizontal_wrapped(|ui| {
            for (number, period) in profile.periods.iter().enumerate() {
                let label = RichText::new(format!(" {} ", grouped(period))).color(Color32::BLACK);
                ui.label(label.background_color(period_colour(profile, number)));
            }
        });
    }
}
