//! The colours that cells are drawn in.

use eframe::egui::{self, Context};
use life_core::Theme;
use life_explorer::preferences::Colours;

use crate::state::Workbench;

pub fn theme(context: &Context, bench: &Workbench) -> Theme {
    match (bench.preferences.colours, context.theme()) {
        (Colours::Plain, egui::Theme::Dark) => Theme::Dark,
        (Colours::Plain, egui::Theme::Light) => Theme::Light,
        (Colours::Age, egui::Theme::Dark) => Theme::Age,
        (Colours::Age, egui::Theme::Light) => Theme::AgeLight,
        (Colours::Contrast, _) => Theme::Contrast,
        (Colours::ColourBlind, _) => Theme::ColourBlind,
    }
}
