//! The census tab: what the universe becomes, and the objects it then consists of.

use std::sync::Arc;

use eframe::egui::{RichText, ScrollArea, Sense, Ui};
use life_core::{Analysis, Generation, Kind};
use life_explorer::Command;
use life_explorer::verdict::{headline, object_name};
use life_explorer::words::{clipped, grouped, shortened};

use super::inspector::Highlight;
use crate::action::Action;
use crate::app::App;
use crate::widgets::{self, Emblem, Row};

pub fn show(app: &mut App, ui: &mut Ui) {
    let snapshot = app.snapshot.clone();
    if app.inspector.fits_at.take_if(|position| *position == snapshot.position).is_some() {
        app.fit_the_action();
    }
    let (chapter, analysis) = (&snapshot.entry().chapter, snapshot.analysis());
    match analysis {
        _ if snapshot.is_identifying => _ = ui.weak("Looking ahead…"),
        Some(analysis) => _ = ui.label(RichText::new(headline(analysis, chapter.start())).strong()),
        None => _ = ui.weak("It is not yet known what this universe becomes."),
    }
    let Some((analysis, settles_at)) = analysis.and_then(|analysis| Some((analysis, analysis.settles_at.as_ref()?)))
    else {
        if widgets::primary_button(ui, "Look ahead", !snapshot.is_identifying).clicked() {
            app.perform(Action::Identify);
        }
        return;
    };
    ui.vertical(|ui| {
        widgets::figure(ui, "Population then", &analysis.population);
        if snapshot.generation() != settles_at
            && settles_at > chapter.start()
            && ui.link(format!("Show generation {}", shortened(settles_at))).clicked()
        {
            app.send(Command::GoTo(chapter.at(settles_at.clone())));
            app.inspector.fits_at = Some(chapter.at(settles_at.clone()));
        }
    });
    if analysis.kind == Kind::Gun {
        ui.weak("A gun makes new objects for ever, so there is no census.");
    }
    rows(app, ui, analysis, settles_at);
}

fn rows(app: &mut App, ui: &mut Ui, analysis: &Arc<Analysis>, settles_at: &Generation) {
    let (theme, context, snapshot) = (app.theme(), ui.ctx().clone(), app.snapshot.clone());
    let drawn_for = app.inspector.thumbnails_of.replace((analysis.clone(), theme));
    if drawn_for.is_none_or(|(drawn, drawn_theme)| !Arc::ptr_eq(&drawn, analysis) || drawn_theme != theme) {
        app.inspector.thumbnails.clear();
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().id_salt("census").auto_shrink(false).show_rows(
        ui,
        Row::HEIGHT,
        analysis.census.len(),
        |ui, rows| {
            for (row, tally) in rows.clone().zip(&analysis.census[rows]) {
                let current = app
                    .inspector
                    .highlighted
                    .as_ref()
                    .filter(|shown| Arc::ptr_eq(&shown.analysis, analysis) && shown.row == row);
                let next_object = current.map(|shown| (shown.object + 1) % tally.count());
                let detail =
                    tally.apgcode().map_or(tally.motion().to_string(), |code| format!("{}  ·  {code}", tally.motion()));
                let draw = || widgets::thumbnail(&context, tally.picture(), snapshot.rule(), theme);
                let mut thumbnail = || app.inspector.thumbnails.entry(row).or_insert_with(draw).clone();
                let line = Row {
                    title: &object_name(tally),
                    detail: &detail,
                    badge: &grouped(tally.count()),
                    is_selected: next_object.is_some(),
                };
                let response = line.show(ui, Emblem::Thumbnail(theme, &mut thumbnail), Sense::click());
                if response.on_hover_text(format!("{}\nClick to go to the next one.", clipped(&detail, 200))).clicked()
                {
                    let (object, generation) = (next_object.unwrap_or(0), snapshot.generation().max(settles_at));
                    if generation != snapshot.generation() {
                        app.send(Command::GoTo(snapshot.entry().chapter.at(generation.clone())));
                    }
                    tally.places_at(generation).nth(object).inspect(|place| app.camera.look_at(place));
                    app.inspector.highlighted = Some(Highlight { analysis: analysis.clone(), row, object });
                }
            }
        },
    );
}
