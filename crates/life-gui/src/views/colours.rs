//! The colours that cells are drawn in.

use eframe::egui::ecolor::Hsva;
use eframe::egui::{self, Color32, Context};
use life_core::{Profile, Rule, Theme};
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

/// The theme of the canvas, and the rule whose colours it is drawn in. A pattern's own colours replace only the plain theme.
pub fn canvas_look<'a>(context: &Context, bench: &'a Workbench) -> (Theme, &'a Rule) {
    let tab = bench.tab();
    match tab.viewer.look() {
        Some((theme, rule)) if bench.preferences.colours == Colours::Plain && rule == tab.snapshot.rule() => {
            (*theme, rule)
        }
        _ => (theme(context, bench), tab.snapshot.rule()),
    }
}

/// The colour for the cells that have the period with this index. The stator is grey, and the full period orange.
pub fn period_colour(profile: &Profile, index: usize) -> Color32 {
    let from_the_last = profile.periods.len().saturating_sub(index + 1);
    let hue = 0.07 + from_the_last as f32 / profile.periods.len().max(3) as f32;
    if profile.periods.get(index) == Some(&1) { Color32::GRAY } else { Hsva::new(hue.fract(), 0.9, 0.85, 1.0).into() }
}
