//! The strips over the canvas: tools for what is selected or floating at the top, messages at the bottom.

use eframe::egui::{ProgressBar, Rect, Ui, UiBuilder};
use life_core::Point;
use life_explorer::editing::StampMode;
use life_explorer::preferences::Preferences;
use life_host::words::{clipped, roughly, shortened};
use lucide_icons::Icon;

use super::{notices, story};
use crate::state::editor::Gesture;
use crate::state::tasks::Tasks;
use crate::state::{Action, Intent, Intents, Workbench};
use crate::views::buttons::{action_button, action_buttons, action_menu, face};
use crate::widgets::{self, Face, pill, style};

const TRANSFORMS: &[Action] = &[Action::RotateLeft, Action::RotateRight, Action::FlipLeftRight, Action::FlipTopBottom];

/// The transforms that get a button. An upright phone has no room for both rotations.
fn transforms(ui: &Ui) -> &'static [Action] {
    &TRANSFORMS[usize::from(widgets::is_upright_phone(ui))..]
}

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, canvas: Rect) {
    let inside = canvas.shrink(12.0);
    // Beside an open panel, a phone has no room for them.
    if !inside.is_positive() || inside.width() < 160.0 {
        return;
    }
    let mut top = ui.new_child(UiBuilder::new().id_salt("tools").max_rect(inside));
    top.set_clip_rect(canvas);
    story::show(&mut top, bench, intents, inside.width());
    if bench.tab().snapshot.floating.is_some() && bench.dragged.is_none() {
        floating_tools(&mut top, bench, intents);
    } else if bench.tab().snapshot.selection.is_some()
        && bench.script.is_none()
        && !matches!(bench.tab().editor.gesture, Some(Gesture::Select { .. }))
    {
        selection_tools(&mut top, bench, intents);
    }

    // The messages hang from the height that they had in the last pass.
    let id = ui.scope_id().with("messages");
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0);
    let mut bottom = ui.new_child(
        UiBuilder::new().id_salt("messages").max_rect(inside.with_min_y((inside.bottom() - height).round())),
    );
    bottom.set_clip_rect(canvas);
    notices::show(&mut bottom, bench.notices.all(), intents, inside.width());
    let is_busy = progress(&mut bottom, bench, intents);
    if !is_busy && bench.preferences.hint_was_seen {
        invitation(&mut bottom, bench, inside.width());
    } else if !is_busy {
        hint(&mut bottom, bench, intents, inside.width());
    }
    if (bottom.min_rect().height() - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, bottom.min_rect().height()));
        ui.ctx().request_discard("the messages over the canvas have changed their height");
    }
}

fn floating_tools(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    pill(ui, "floating", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(floating) = bench.tab().snapshot.floating.as_ref().filter(|_| ui.clip_rect().width() > 520.0) {
            if floating.phase() == 0 && floating.offset().is_none() {
                ui.label("Click to stamp")
                    .on_hover_text("The arrow keys nudge it, Space advances it, and Backspace takes that back");
            } else {
                placement(ui, floating.offset().unwrap_or(&Point::default()), floating.phase());
            }
            widgets::divider(ui);
        }
        action_buttons(ui, bench, intents, transforms(ui));
        let advance = Face {
            label: "Advance it a generation",
            word: Some("+1"),
            explanation: None,
            ..face(ui, bench, Action::Step)
        };
        action_button(ui, bench, intents, Action::Step, &advance);
        widgets::divider(ui);
        let modes = [
            (StampMode::Or, "Add", "Adds its cells to those under it (OR)"),
            (StampMode::Xor, "Toggle", "Toggles the cells under its own (XOR)"),
            (StampMode::Copy, "Replace", "Replaces everything under its rectangle (COPY)"),
        ];
        for (mode, label, meaning) in modes.into_iter().take(if widgets::is_narrow(ui) { 2 } else { 3 }) {
            if widgets::option(ui, bench.stamp_mode == mode, label).on_hover_text(meaning).clicked() {
                intents.push(Intent::SetStampMode(mode));
            }
        }
        widgets::divider(ui);
        let put_away = Face { label: "Put it away", icon: Icon::X, ..face(ui, bench, Action::Stop) };
        action_button(ui, bench, intents, Action::Stop, &put_away);
    });
}

fn placement(ui: &mut Ui, offset: &Point, phase: usize) {
    ui.label(widgets::two_tone(ui, "Offset", &format!("{}, {}", shortened(&offset.x), shortened(&offset.y)), true));
    ui.add_space(8.0);
    ui.label(widgets::two_tone(ui, "Phase", &phase.to_string(), true));
}

fn selection_tools(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    const MORE: &[&[Action]] = &[
        &[Action::Shrink, Action::FitSelection, Action::IdentifySelection],
        &[Action::CopyWithoutMarks, Action::AdvanceOutside, Action::Crop, Action::Fill],
    ];

    let snapshot = &bench.tab().snapshot;
    pill(ui, "selection", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(selection) = snapshot.selection.as_ref().filter(|_| ui.clip_rect().width() > 600.0) {
            match &snapshot.lifted {
                Some(lifted) => placement(ui, &lifted.offset, lifted.phase()),
                None => _ = ui.weak(format!("{} × {}", shortened(selection.width()), shortened(selection.height()))),
            }
            widgets::divider(ui);
        }
        action_buttons(ui, bench, intents, &[Action::Cut, Action::Copy, Action::Clear]);
        widgets::divider(ui);
        action_buttons(ui, bench, intents, transforms(ui));
        let mut more = MORE.to_vec();
        if widgets::is_upright_phone(ui) {
            more.insert(0, &[Action::RotateLeft, Action::AdvanceInside]);
        } else {
            let advance = Face { word: Some("+1"), ..face(ui, bench, Action::AdvanceInside) };
            action_button(ui, bench, intents, Action::AdvanceInside, &advance);
        }
        action_menu(ui, bench, intents, "More for the selection", &more);
        widgets::divider(ui);
        if snapshot.lifted.is_some() && widgets::small_icon_button(ui, Icon::Check, "Drop it here").clicked() {
            intents.push(Intent::Drop);
        }
        if widgets::small_icon_button(ui, Icon::X, "Select nothing").clicked() {
            intents.push(Intent::Deselect);
        }
    });
}

/// Says whether there is anything to wait for.
fn progress(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> bool {
    let task = bench.tasks.oldest();
    if let Some(wait) = task.and_then(|(_, elapsed)| Tasks::NOTICEABLE.checked_sub(elapsed)) {
        ui.ctx().request_repaint_after(wait);
    }
    let (label, share) = match (task.filter(|(_, elapsed)| *elapsed >= Tasks::NOTICEABLE), &bench.tab().snapshot.jump) {
        _ if let Some(script) = &bench.script => (format!("Running {}", clipped(&script.name, 40)), None),
        (Some((label, _)), _) => (clipped(label, 40), None),
        (_, Some((goal, share))) => (format!("Going to generation {}", shortened(goal)), Some(*share)),
        _ if bench.tab().snapshot.is_identifying => ("Identifying".into(), None),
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
        if let Some(left) = bench.tab().snapshot.time_left.filter(|_| share.is_some() && !widgets::is_narrow(ui)) {
            ui.weak(format!("about {}", roughly(left)))
                .on_hover_text("At the speed so far. A jump often speeds up or slows down.");
        }
        if ui.button(if bench.script.is_some() { "Stop" } else { "Cancel" }).clicked() {
            intents.push(Intent::CancelProgress);
        }
    });
    true
}

fn hint(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, width: f32) {
    widgets::card(ui, "hint", width.min(600.0), |ui| {
        widgets::row_from_the_right(ui, |ui| {
            if widgets::small_icon_button(ui, Icon::X, "Hide the hint").clicked() {
                intents.push(Intent::Configure(Box::new(Preferences {
                    hint_was_seen: true,
                    ..bench.preferences.clone()
                })));
            }
            if ui.button(Action::Tour.label()).on_hover_text("It takes about two minutes").clicked() {
                intents.push(Intent::Do(Action::Tour));
            }
            widgets::title_at_the_left(
                ui,
                if widgets::is_narrow(ui) {
                    "New to Life?"
                } else {
                    "In the Game of Life, cells live and die by one small rule"
                },
            );
        });
        ui.weak(if widgets::may_lack_keyboard(ui) {
            "Drag to pan, pinch to zoom  ·  The pencil draws"
        } else {
            "Enter plays  ·  Drag to pan, scroll to zoom  ·  Shift+click edits a cell  ·  F1 for help"
        });
    });
}

fn invitation(ui: &mut Ui, bench: &Workbench, width: f32) {
    let tab = bench.tab();
    if tab.cells().is_empty()
        && tab.snapshot.generation() == tab.snapshot.chapter().start()
        && bench.tab().snapshot.floating.is_none()
    {
        pill(ui, "invitation", |ui| {
            let text = if widgets::may_lack_keyboard(ui) {
                "Empty. Draw with the pencil, or take a pattern from the library"
            } else {
                "Empty. Shift+click to draw, or drag a pattern from the library"
            };
            widgets::wrapped(ui, text, width - 30.0);
        });
    }
}
