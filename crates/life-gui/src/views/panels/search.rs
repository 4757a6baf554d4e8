//! The search page: soups in bulk, and a gallery of what they leave.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Align, ComboBox, Label, Layout, ScrollArea, Sense, TextEdit, TextureHandle, Ui};
use life_core::{Census, Document, Sightings, SoupSeries, SoupSymmetry, Theme};
use life_explorer::searcher::Report;
use life_host::recipe::fresh_seed;
use life_host::verdict::name_for_code;
use life_host::words::{clipped, grouped};
use lucide_icons::Icon;

use super::object_menu;
use crate::state::purpose::Purpose;
use crate::state::{Intent, Intents, Sought, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

pub struct Search {
    seed: String,
    symmetry: SoupSymmetry,
    /// The series on show in the last frame. When another is shown, the boxes take its seed and symmetry.
    shown: Option<SoupSeries>,
    /// The census whose order the rows keep while the pointer is on them.
    held: Option<Arc<Census>>,
    /// How the apgcodes of the finds on show begin.
    kind: &'static str,
    /// By apgcode.
    thumbnails: HashMap<String, Option<TextureHandle>>,
    drawn_in: Option<Theme>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            seed: format!("soup-{}-", fresh_seed()),
            symmetry: SoupSymmetry::default(),
            shown: None,
            held: None,
            kind: "",
            thumbnails: HashMap::new(),
            drawn_in: None,
        }
    }
}

impl Search {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let report = bench.searches.shown();
        if let Some(Report { census, .. }) = &report
            && self.shown.as_ref() != Some(&census.series)
        {
            (self.seed, self.symmetry) = (census.series.seed.clone(), census.series.symmetry);
            (self.shown, self.held) = (Some(census.series.clone()), None);
        }
        self.controls(ui, bench, intents, report.as_ref().is_some_and(|report| report.is_running));
        let Some(report) = report else {
            ui.weak("Runs random soups of 16 × 16 cells under this tab's rule, and shows what they leave, the rarest first.");
            return;
        };
        ui.separator();
        heading(ui, bench, intents, &report);
        if let Some(error) = report.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        self.gallery(ui, bench, intents, &report.census);
    }

    fn controls(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, is_running: bool) {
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
            let is_begun = bench.searches.reports().any(|kept| kept.census.series == series && kept.census.soups() > 0);
            let (label, intent) = match (is_running, is_begun) {
                (true, _) => ("Stop", Intent::StopSearch),
                (_, true) => ("Go on", Intent::Search(series)),
                _ => ("Start", Intent::Search(series)),
            };
            if widgets::primary_button(ui, label, true).clicked() {
                intents.push(intent);
            }
        });
    }

    fn gallery(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, latest: &Arc<Census>) {
        let census = self.held.take().filter(|held| !held.objects.is_empty()).unwrap_or_else(|| latest.clone());
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.held = Some(census.clone());
        }
        let theme = theme(ui.ctx(), bench);
        if self.drawn_in.replace(theme) != Some(theme) {
            self.thumbnails.clear();
        }
        let open = |soup: u64| Intent::Examine(Box::new(census.series.soup(soup)), None);
        if let Some(&(soup, lifespan)) = census.longest_lived.first()
            && ui.link(format!("The longest lives {} generations", grouped(lifespan))).clicked()
        {
            intents.push(open(soup));
        }
        if let Some(&soup) = census.unsettled.samples.first()
            && ui.link(format!("{} did not settle", grouped(census.unsettled.count))).clicked()
        {
            intents.push(open(soup));
        }
        widgets::choice(ui, &mut self.kind, &[("", "All"), ("xq", "Spaceships"), ("xp", "Oscillators")]);
        let mut objects = census.rarest_first();
        objects.retain(|(code, _)| code.starts_with(self.kind));
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("finds").auto_shrink(false);
        list.show_rows(ui, Row::HEIGHT, objects.len(), |ui, rows| {
            for &(code, sightings) in &objects[rows] {
                let sightings = latest.objects.get(code).unwrap_or(sightings);
                ui.push_id(code, |ui| self.row(ui, intents, &census.series, code, sightings, theme));
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        intents: &mut Intents,
        series: &SoupSeries,
        code: &str,
        sightings: &Sightings,
        theme: Theme,
    ) {
        let Sightings { count, samples } = sightings;
        let object = || {
            let mut object = Document::new(code.parse::<Document>().ok()?.pattern, series.rule.clone());
            object.name = Some(name_for_code(code));
            code.starts_with('x').then_some(object)
        };
        let context = ui.ctx().clone();
        let draw = || widgets::thumbnail(&context, &object()?.pattern, &series.rule, theme);
        let mut thumbnail = || self.thumbnails.entry(code.into()).or_insert_with(draw).clone();
        let emblem = if code.starts_with('x') {
            Emblem::Thumbnail(theme, &mut thumbnail)
        } else {
            Emblem::Icon(Icon::TrendingUp)
        };
        let row = Row { title: &name_for_code(code), detail: code, badge: &grouped(count), is_selected: false };
        let response = row.show(ui, emblem, Sense::click());
        widgets::tooltip_beside(&response, |ui| {
            ui.label(clipped(code, 200));
            ui.weak(format!("Click to open soup {}.", samples[0]));
        });
        let open_soup = |selects| {
            Intent::Examine(Box::new(series.soup(samples[0])), Some(Sought { apgcode: code.into(), selects }))
        };
        object_menu::show(ui, intents, &response, Some(code), || Some(open_soup(true)), object);
        if response.clicked() {
            intents.push(open_soup(false));
        }
    }
}

/// Which search is on show, and what can be done with its results.
fn heading(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, report: &Report) {
    let census = &report.census;
    if bench.searches.reports().count() > 1 {
        let name = |series: &SoupSeries| clipped(&format!("{}, {}, {}", series.rule, series.symmetry, series.seed), 60);
        let list = ComboBox::from_id_salt("searches").width(ui.available_width()).truncate();
        let list = list.selected_text(name(&census.series)).show_ui(ui, |ui| {
            for (index, kept) in bench.searches.reports().enumerate() {
                let is_shown = kept.census.series == census.series;
                if ui.selectable_label(is_shown, name(&kept.census.series)).clicked() && !is_shown {
                    intents.push(Intent::ShowSearch(index));
                }
            }
        });
        list.response.accessible_name("Kept searches");
    }
    ui.horizontal(|ui| {
        widgets::figure(ui, "Soups", census.soups());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let delete = |ui: &mut Ui| widgets::small_icon_button(ui, Icon::Trash2, "Delete the results…");
            if ui.add_enabled(!report.is_running, delete).clicked() {
                intents.push(Intent::AskToDeleteSearch);
            }
            if widgets::small_icon_button(ui, Icon::Save, "Save the results…").clicked() {
                intents.push(Intent::ChooseFile(Purpose::SaveSearch(census.clone())));
            }
        });
    });
    ui.add(Label::new(widgets::two_tone(ui, "Searched under", &census.series.rule.to_string(), true)).truncate());
}
