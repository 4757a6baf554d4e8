//! Choosing a symmetry.

use eframe::egui::Ui;
use life_core::Symmetry;

use super::option;

pub fn choice(ui: &mut Ui, chosen: &mut Symmetry) {
    // In a grid, a row that wraps gets its height only inside a column of its own.
    ui.vertical(|ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &symmetry in Symmetry::ALL {
                let label = if symmetry == Symmetry::C1 { "None".into() } else { symmetry.to_string() };
                if option(ui, *chosen == symmetry, &label).on_hover_text(meaning_of(symmetry)).clicked() {
                    *chosen = symmetry;
                }
            }
        })
    });
}

pub fn meaning_of(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::C2 => "Alike after a half turn.",
        Symmetry::C4 => "Alike after a quarter turn.",
        Symmetry::D2 => "One mirror line.",
        Symmetry::D2Diagonal => "One diagonal mirror line.",
        Symmetry::D4 => "Two mirror lines.",
        Symmetry::D8 => "Four mirror lines.",
        _ => "No symmetry.",
    }
}
