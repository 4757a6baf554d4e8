//! The census page: what the universe becomes, and the objects it then consists of.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Link, RichText, ScrollArea, Sense, TextureHandle, Ui};
use life_core::{Analysis, Document, Theme};
use life_host::verdict::{figures, headline, object_name};
use life_host::words::{clipped, grouped, shortened};

use super::{object_menu, profile};
use crate::state::{Action, Intent, Intents, Workbench};
use crate::views::colours::theme;
use crate::widgets::{self, Emblem, Row};

#[derive(Default)]
pub struct Census {
    /// By row, for the census and the theme that they were drawn for.
    thumbnails: HashMap<usize, Option<TextureHandle>>,
    drawn_for: Option<(Arc<Analysis>, Theme)>,
}

impl Census {
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
        let snapshot = &bench.tab().snapshot;
        let chapter = snapshot.chapter();
        match snapshot.analysis() {
            _ if snapshot.is_identifying => ui.weak("Looking ahead…"),
            Some(analysis) => ui.label(RichText::new(headline(analysis, chapter.start())).strong()),
            None => ui.weak("It is not yet known what this universe becomes."),
        };
        let Some((analysis, settles_at)) = snapshot.settlement() else {
            if widgets::primary_button(ui, "Look ahead", !snapshot.is_identifying).clicked() {
                intents.push(Intent::Do(Action::Identify));
            }
            return;
        };
        widgets::figure(ui, "Population once settled", &analysis.population);
        for (name, figure) in figures(analysis) {
            ui.label(widgets::two_tone(ui, name, &figure, true));
        }
        if let Some(profile) = bench.profile() {
            profile::show(ui, bench, intents, profile);
        }
        // The link keeps its line at that generation too, or the rows would move up after a click on one.
        let link = Link::new(format!("Show generation {}", shortened(settles_at)));
        if settles_at > chapter.start() && ui.add_enabled(snapshot.generation() != settles_at, link).clicked() {
            intents.push(Intent::GoToAndFit(chapter.at(settles_at.clone())));
        }
        if !analysis.emits.is_empty() {
            ui.weak("In each period it makes:");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("census").auto_shrink(false);
        list.show_rows(ui, Row::HEIGHT, analysis.census.len() + analysis.emits.len(), |ui, rows| {
            rows.for_each(|row| self.row(ui, bench, intents, analysis, row));
        });
    }

    fn row(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents, analysis: &Arc<Analysis>, row: usize) {
        let theme = theme(ui.ctx(), bench);
        let drawn_for = self.drawn_for.replace((analysis.clone(), theme));
        if drawn_for.is_none_or(|(drawn, drawn_theme)| !Arc::ptr_eq(&drawn, analysis) || drawn_theme != theme) {
            self.thumbnails.clear();
        }
        // Only one of the two lists has rows.
        let is_present = analysis.emits.is_empty();
        let tally = if is_present { &analysis.census[row] } else { &analysis.emits[row] };
        let context = ui.ctx().clone();
        let draw = || widgets::thumbnail(&context, tally.picture(), bench.tab().snapshot.rule(), theme);
        let mut thumbnail = || self.thumbnails.entry(row).or_insert_with(draw).clone();

        let detail =
            tally.apgcode().map_or(tally.motion().to_string(), |code| format!("{}  ·  {code}", tally.motion()));
        let is_selected = bench.tab().highlight.as_ref().is_some_and(|shown| shown.is_of(analysis, row));
        let line = Row { title: &object_name(tally), detail: &detail, badge: &grouped(tally.count()), is_selected };
        let response = line.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click());
        widgets::tooltip_beside(&response, |ui| {
            ui.label(clipped(&detail, 200));
            if is_present {
                ui.weak("Click to go to the next one.");
            }
        });
        let object = || {
            let mut object =
                Document::new(tally.picture().clone(), bench.tab().snapshot.rule().without_grid().without_marking());
            object.name = Some(object_name(tally));
            Some(object)
        };
        object_menu::show(
            ui,
            intents,
            &response,
            tally.apgcode(),
            || is_present.then_some(Intent::SelectObject(row)),
            object,
        );
        if response.clicked() && is_present {
            intents.push(Intent::VisitObject(row));
        }
    }
}
