//! The strips over the canvas: tools for what is selected or floating at the top, messages at the bottom.

use eframe::egui::{ProgressBar, Rect, RichText, Ui, UiBuilder};
use life_core::Kind;
use life_explorer::Command;
use life_explorer::editing::StampMode;
use life_explorer::verdict::headline;
use life_explorer::words::{clipped, shortened};
use lucide_icons::Icon;

use crate::action::Action;
use crate::app::App;
use crate::tasks::Tasks;
use crate::widgets::{self, Face, pill};
use crate::{notices, style};

const TRANSFORMS: &[Action] = &[Action::RotateLeft, Action::RotateRight, Action::FlipLeftRight, Action::FlipTopBottom];

pub fn show(app: &mut App, ui: &mut Ui, canvas: Rect) {
    let inside = canvas.shrink(12.0);
    if !inside.is_positive() {
        return;
    }
    let mut top = ui.new_child(UiBuilder::new().id_salt("tools").max_rect(inside));
    top.set_clip_rect(canvas);
    if app.editor.floating.is_some() && app.library.dragged.is_none() {
        floating_tools(app, &mut top);
    } else if app.editor.selection.is_some() && app.editor.gesture.is_none() {
        selection_tools(app, &mut top);
    }

    // The messages hang from the height that they had in the last pass.
    let id = ui.scope_id().with("messages");
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0);
    let mut bottom = ui.new_child(
        UiBuilder::new().id_salt("messages").max_rect(inside.with_min_y((inside.bottom() - height).round())),
    );
    bottom.set_clip_rect(canvas);
    notices::show(app, &mut bottom, inside.width());
    if !progress(app, &mut bottom) && !hint(app, &mut bottom, inside.width()) {
        verdict(app, &mut bottom, inside.width());
    }
    if (bottom.min_rect().height() - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, bottom.min_rect().height()));
        ui.ctx().request_discard("the messages over the canvas have changed their height");
    }
}

fn floating_tools(app: &mut App, ui: &mut Ui) {
    pill(ui, "floating", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if ui.clip_rect().width() > 520.0 {
            ui.label("Click to stamp");
            widgets::divider(ui);
        }
        widgets::action_buttons(app, ui, TRANSFORMS);
        Face { label: "Advance it a generation", explanation: None, ..Face::of(Action::Step, app) }.perform(
            Action::Step,
            app,
            ui,
        );
        widgets::divider(ui);
        let modes = [
            (StampMode::Or, "Or", "Adds its cells to those under it"),
            (StampMode::Xor, "Xor", "Toggles the cells under its own"),
            (StampMode::Copy, "Copy", "Replaces everything under its rectangle"),
        ];
        for (mode, label, meaning) in modes {
            ui.selectable_value(&mut app.editor.stamp_mode, mode, label).on_hover_text(meaning);
        }
        widgets::divider(ui);
        Face { label: "Put it away", icon: Icon::X, ..Face::of(Action::Stop, app) }.perform(Action::Stop, app, ui);
    });
}

fn selection_tools(app: &mut App, ui: &mut Ui) {
    pill(ui, "selection", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(selection) = app.editor.selection.as_ref().filter(|_| ui.clip_rect().width() > 520.0) {
            ui.weak(format!("{} × {}", shortened(selection.width()), shortened(selection.height())));
            widgets::divider(ui);
        }
        widgets::action_buttons(app, ui, &[Action::Cut, Action::Copy, Action::Clear, Action::Crop, Action::Fill]);
        widgets::divider(ui);
        widgets::action_buttons(app, ui, TRANSFORMS);
        widgets::divider(ui);
        if widgets::small_icon_button(ui, Icon::X, "Select nothing").clicked() {
            app.editor.selection = None;
        }
    });
}

/// Says whether there is anything to wait for.
fn progress(app: &mut App, ui: &mut Ui) -> bool {
    let task = app.tasks.oldest();
    if let Some(wait) = task.and_then(|(_, elapsed)| Tasks::NOTICEABLE.checked_sub(elapsed)) {
        ui.ctx().request_repaint_after(wait);
    }
    let (label, share) = match (task.filter(|(_, elapsed)| *elapsed >= Tasks::NOTICEABLE), &app.snapshot.jump) {
        (Some((label, _)), _) => (clipped(label, 40), None),
        (_, Some((goal, share))) => (format!("Going to generation {}", shortened(goal)), Some(*share)),
        _ if app.snapshot.is_identifying => ("Identifying".into(), None),
        _ => return false,
    };
    pill(ui, "progress", |ui| {
        ui.label(label);
        match share {
            Some(share) => {
                ui.add(ProgressBar::new(share).desired_width(80.0).desired_height(6.0).fill(style::accent(ui)))
            }
            None => ui.spinner(),
        };
        if ui.button("Cancel").clicked() && !app.tasks.cancel_all() {
            app.send(if share.is_some() { Command::Pause } else { Command::CancelIdentify });
        }
    });
    true
}

fn hint(app: &mut App, ui: &mut Ui, width: f32) -> bool {
    // Whoever has got past a first generation knows enough.
    app.preferences.hint_was_seen |= app.snapshot.generation() > app.snapshot.entry().chapter.start();
    let is_shown = !app.preferences.hint_was_seen;
    if is_shown {
        pill(ui, "hint", |ui| {
            widgets::wrapped(
                ui,
                "Enter plays  ·  Drag to pan, scroll to zoom  ·  Shift+click edits a cell",
                width - 70.0,
            );
            app.preferences.hint_was_seen |= widgets::small_icon_button(ui, Icon::X, "Hide the hint").clicked();
        });
    }
    is_shown
}

/// What the universe is, from the generation at which it has become that.
fn verdict(app: &mut App, ui: &mut Ui, width: f32) {
    let snapshot = app.snapshot.clone();
    let Some((analysis, settles_at)) =
        snapshot.analysis().and_then(|analysis| Some((analysis, analysis.settles_at.as_ref()?)))
    else {
        return;
    };
    let chapter = &snapshot.entry().chapter;
    if snapshot.generation() < settles_at || app.editor.preview.is_some() {
        return;
    }
    pill(ui, "verdict", |ui| {
        let has_link = settles_at > chapter.start() && snapshot.generation() > settles_at;
        let text = match analysis.kind {
            Kind::Empty if settles_at == chapter.start() => {
                "Empty. Shift+click to draw, or drag a pattern from the library".into()
            }
            _ => headline(analysis, chapter.start()),
        };
        widgets::wrapped(ui, &text, width - if has_link { 130.0 } else { 30.0 });
        if has_link && ui.link(RichText::new(format!("Go to {}", shortened(settles_at)))).clicked() {
            app.send(Command::GoTo(chapter.at(settles_at.clone())));
        }
    });
}
