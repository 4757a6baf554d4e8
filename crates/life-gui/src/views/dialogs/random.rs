//! The settings of a random universe.

use eframe::egui::{DragValue, Grid, Slider, TextEdit, Ui};
use life_core::Soup;
use life_host::recipe::{Recipe, fresh_seed};

use super::parts::{Outcome, confirm, feedback};
use crate::state::{Intent, Intents, Workbench};
use crate::widgets::symmetries::{self, meaning_of};

#[derive(Default)]
pub struct Form {
    recipe: Recipe,
    seed: String,
}

impl Form {
    pub fn new(bench: &Workbench) -> Self {
        let recipe = bench.preferences.recipe.sized_for(bench.tab().snapshot.rule());
        Self { recipe, seed: recipe.seed.to_string() }
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) -> Outcome {
        let recipe = &mut self.recipe;
        Grid::new("recipe").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
            ui.label("Size");
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut recipe.width).range(1..=Soup::MAX_SIDE)).accessible_name("Width");
                ui.weak("×");
                ui.add(DragValue::new(&mut recipe.height).range(1..=Soup::MAX_SIDE)).accessible_name("Height");
                ui.weak("cells");
            });
            ui.end_row();
            ui.label("Density");
            ui.spacing_mut().slider_width = 200.0;
            ui.add(Slider::new(&mut recipe.density, 0.0..=100.0).suffix("%").max_decimals(1))
                .accessible_name("Density in percent");
            ui.end_row();
            ui.label("Symmetry");
            symmetries::choice(ui, &mut recipe.symmetry);
            ui.end_row();
            ui.label("Seed");
            ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut self.seed)
                        .desired_width(170.0)
                        .margin(eframe::egui::Margin::symmetric(8, 4))
                        .return_key(None),
                )
                .accessible_name("Seed number");
                if ui.button("New seed").clicked() {
                    self.seed = fresh_seed().to_string();
                }
            });
            ui.end_row();
        });
        let seed = self.seed.trim().parse::<u64>();
        let meaning =
            seed.as_ref().map(|_| format!("{} The same seed gives the same cells.", meaning_of(recipe.symmetry)));
        feedback(ui, meaning.map_err(|_| "The seed must be a whole number.".into()));
        let (true, Ok(seed)) = (confirm(ui, "Generate", seed.is_ok(), |_| {}), seed) else { return Outcome::Open };
        recipe.seed = seed;
        intents.push(Intent::Generate(*recipe));
        Outcome::Closed
    }
}
