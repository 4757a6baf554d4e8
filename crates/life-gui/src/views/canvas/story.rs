//! The strip at the top of the canvas: the pattern's caption, its points of interest, and the pages of the tour.

use eframe::egui::{ScrollArea, Ui};
use life_host::words::{clipped, counted};
use lucide_icons::Icon;

use crate::state::{Action, Intent, Intents, Workbench, tour};
use crate::views::buttons::{action_button, face};
use crate::widgets::{self, Face, pill};

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, width: f32) {
    let viewer = &bench.tab().viewer;
    let caption = clipped(viewer.caption(), 600);
    if let Some(page) = tour::page_of(&bench.tab().snapshot.present) {
        return tour_page(ui, intents, page, &caption, width);
    }
    let Some(commands) = viewer.obeyed() else { return };
    if caption.is_empty() && commands.places.is_empty() && !commands.directs_playing() {
        return;
    }
    pill(ui, "story", |ui| {
        let count = commands.places.len();
        if !caption.is_empty() {
            widgets::wrapped(ui, &caption, width.min(720.0) - if count > 0 { 210.0 } else { 70.0 });
        } else if count == 0 {
            ui.weak(match (commands.loop_length, commands.stop) {
                (Some(length), _) => format!("Starts over after {}", counted(length, "generation")),
                (_, Some(length)) => format!("Pauses after {}", counted(length, "generation")),
                _ => "The pattern steers the view and the speed".into(),
            });
        }
        if count > 0 {
            let arrow = |ui: &Ui, action: Action, icon: Icon| Face { icon, ..face(ui, bench, action) };
            action_button(
                ui,
                bench,
                intents,
                Action::PreviousPlace,
                &arrow(ui, Action::PreviousPlace, Icon::ChevronLeft),
            );
            ui.weak(viewer.place.map_or("Points of interest".into(), |place| format!("{} of {count}", place + 1)));
            action_button(ui, bench, intents, Action::NextPlace, &arrow(ui, Action::NextPlace, Icon::ChevronRight));
        }
        if widgets::small_icon_button(ui, Icon::X, "Ignore the viewer commands").clicked() {
            intents.push(Intent::Do(Action::ObeyCommands));
        }
    });
}

/// The strip has one size throughout, so that its buttons stay under the pointer.
fn tour_page(ui: &mut Ui, intents: &mut Intents, page: usize, caption: &str, width: f32) {
    let count = tour::PAGES.len();
    widgets::card(ui, "tour", width.min(600.0), |ui| {
        widgets::row_from_the_right(ui, |ui| {
            if widgets::small_icon_button(ui, Icon::X, "Leave the tour").clicked() {
                intents.push(Intent::ShowTourPage(count));
            }
            if widgets::primary_button(ui, if page + 1 < count { "Next" } else { "Finish" }, true).clicked() {
                intents.push(Intent::ShowTourPage(page + 1));
            }
            if page > 0 && ui.button("Previous").clicked() {
                intents.push(Intent::ShowTourPage(page - 1));
            }
            widgets::title_at_the_left(ui, tour::PAGES[page].name.as_deref().unwrap_or_default());
        });
        // On a phone on its side, the caption must leave room for the cells.
        let height = 0.45 * ui.clip_rect().height();
        ScrollArea::vertical()
            .id_salt(page)
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| ui.label(caption));
    });
}
