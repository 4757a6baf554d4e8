//! The search page: soups in bulk, and a gallery of what they leave.

use std::collections::HashMap;

use eframe::egui::{ComboBox, ScrollArea, Sense, TextEdit, TextureHandle, Ui};
use life_core::{Census, Document, Sightings, SoupSeries, SoupSymmetry, Theme};
use life_explorer::recipe::fresh_seed;
use life_explorer::verdict::name_for_code;
use life_explorer::words::{clipped, grouped};
use lucide_icons::Icon;

use crate::state::{Intent, Intents, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

pub struct Search {
    seed: String,
    symmetry: SoupSymmetry,
    /// By apgcode.
    thumbnails: HashMap<String, Option<TextureHandle>>,
    drawn_in: Option<Theme>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            seed: format!("soup-{}-", fresh_seed()),
            symmetry: SoupSymmetry::default(),
            thumbnails: HashMap::new(),
            drawn_in: None,
        }
    }
}

impl Search {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        self.controls(ui, bench, intents);
        match bench.searcher.as_ref().map(|searcher| searcher.report()) {
            None => _ = ui.weak("Runs random soups of 16 × 16 cells under this tab's rule, and shows what they leave, the rarest first."),
            Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
            Some(Ok(census)) => self.gallery(ui, bench, intents, &census),
        }
    }

    fn controls(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let is_running = bench.searcher.as_ref().is_some_and(|searcher| searcher.is_running());
        ui.horizontal(|ui| {
            ui.label("Seed");
            ui.add_enabled(!is_running, TextEdit::singleline(&mut self.seed).desired_width(f32::INFINITY))
                .accessible_name("Seed of the soups");
        });
        ui.horizontal(|ui| {
            ui.label("Symmetry");
            ui.add_enabled_ui(!is_running, |ui| {
                ComboBox::from_id_salt("symmetry")
                    .width(76.0)
                    .height(500.0)
                    .selected_text(self.symmetry.to_string())
                    .show_ui(ui, |ui| {
                        for &symmetry in SoupSymmetry::ALL {
                            ui.selectable_value(&mut self.symmetry, symmetry, symmetry.to_string());
                        }
                    });
            });
            let rule = bench.tab().snapshot.rule().without_marking();
            let series = SoupSeries { seed: self.seed.clone(), symmetry: self.symmetry, rule };
            let is_begun = bench
                .searcher
                .as_ref()
                .is_some_and(|searcher| searcher.report().is_ok_and(|census| census.series == series));
            let (label, intent) = match (is_running, is_begun) {
                (true, _) => ("Stop", Intent::SetSearching(false)),
                (_, true) => ("Go on", Intent::SetSearching(true)),
                _ => ("Start", Intent::Search(series)),
            };
            if widgets::primary_button(ui, label, true).clicked() {
                intents.push(intent);
            }
        });
    }

    fn gallery(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, census: &Census) {
        let theme = theme(ui.ctx(), bench);
        if self.drawn_in.replace(theme) != Some(theme) {
            self.thumbnails.clear();
        }
        let open =
            |soup: u64, code: Option<&str>| Intent::OpenSoup(Box::new(census.series.soup(soup)), code.map(Into::into));
        widgets::figure(ui, "Soups", census.soups());
        if let Some(&(soup, lifespan)) = census.longest_lived.first()
            && ui.link(format!("The longest lives {} generations", grouped(lifespan))).clicked()
        {
            intents.push(open(soup, None));
        }
        if let Some(&soup) = census.unsettled.samples.first()
            && ui.link(format!("{} did not settle", grouped(census.unsettled.count))).clicked()
        {
            intents.push(open(soup, None));
        }
        let objects = census.rarest_first();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("finds").auto_shrink(false).show_rows(
            ui,
            Row::HEIGHT,
            objects.len(),
            |ui, rows| {
                for &(code, Sightings { count, samples }) in &objects[rows] {
                    let context = ui.ctx().clone();
                    let draw = || {
                        widgets::thumbnail(
                            &context,
                            &code.parse::<Document>().ok()?.pattern,
                            &census.series.rule,
                            theme,
                        )
                    };
                    let mut thumbnail = || self.thumbnails.entry(code.into()).or_insert_with(draw).clone();
                    let emblem = if code.starts_with('x') {
                        Emblem::Thumbnail(theme, &mut thumbnail)
                    } else {
                        Emblem::Icon(Icon::TrendingUp)
                    };
                    let row =
                        Row { title: &name_for_code(code), detail: code, badge: &grouped(count), is_selected: false };
                    let response = row.show(ui, emblem, Sense::click());
                    widgets::tooltip_beside(&response, |ui| {
                        ui.label(clipped(code, 200));
                        ui.weak(format!("Click to open soup {}.", samples[0]));
                    });
                    if widgets::row_button(ui, &response, Icon::Copy, "Copy the apgcode", false) {
                        intents.push(Intent::CopyText(code.into()));
                    } else if response.clicked() {
                        intents.push(open(samples[0], Some(code)));
                    }
                }
            },
        );
    }
}
