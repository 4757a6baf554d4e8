//! The row of tabs. It is there only while there are several.

use eframe::egui::{
    Align2, Color32, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::state::{Action, Intent, Intents, Tab, Workbench};
use crate::views::buttons::action_buttons;
use crate::widgets::style::{self, BUTTON};
use crate::widgets::{self, one_line};

const NARROWEST: f32 = 96.0;
const WIDEST: f32 = 200.0;
const GAP: f32 = 2.0;

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents) {
    // All are equally wide, so that a dragged tab stays under the pointer as it changes places.
    let width = ((ui.available_width() - BUTTON) / bench.tabs.len() as f32 - GAP).clamp(NARROWEST, WIDEST).floor();
    let was_shown = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), bench.active));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            let left = ui.cursor().left();
            for (index, tab) in bench.tabs.iter().enumerate() {
                let is_shown = index == bench.active;
                let response = handle(ui, intents, tab, width, is_shown);
                if is_shown && was_shown != index {
                    response.scroll_to_me(None);
                }
                if response.middle_clicked() {
                    intents.push(Intent::CloseTab(tab.id));
                } else if response.clicked() || response.drag_started() {
                    intents.push(Intent::ShowTab(tab.id));
                }
                if response.dragged()
                    && let Some(pointer) = response.interact_pointer_pos()
                {
                    intents.push(Intent::MoveTab(tab.id, ((pointer.x - left) / (width + GAP)) as usize));
                }
            }
            action_buttons(ui, bench, intents, &[Action::NewTab]);
        });
    });
}

fn handle(ui: &mut Ui, intents: &mut Intents, tab: &Tab, width: f32, is_shown: bool) -> Response {
    let (_, rect) = ui.allocate_space(vec2(width, BUTTON));
    let response = ui.interact(rect, ui.scope_id().with(tab.id), Sense::click_and_drag());
    let title = tab.title();
    let is_changed = tab.snapshot.is_changed();
    let name = format!("Tab {title}{}", if is_changed { ", changed" } else { "" });
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, &name));

    let visuals = ui.visuals();
    let is_lit = ui.rect_contains_pointer(rect) || response.has_focus();
    let (fill, ink) = match (is_shown, is_lit) {
        (true, _) => (visuals.selection.bg_fill, visuals.strong_text_color()),
        (false, true) => (visuals.widgets.inactive.weak_bg_fill, visuals.text_color()),
        (false, false) => (Color32::TRANSPARENT, visuals.weak_text_color()),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 6, fill);
    let mut left = rect.left_center() + vec2(10.0, 0.0);
    if is_changed {
        painter.circle_filled(left + vec2(3.0, 0.0), 3.0, style::accent(ui));
        left.x += 12.0;
    }
    let cross = Rect::from_center_size(rect.right_center() - vec2(15.0, 0.0), Vec2::splat(24.0));
    let text = one_line(painter, &title, TextStyle::Body.resolve(ui.style()), ink, cross.left() - left.x);
    painter.galley(Align2::LEFT_CENTER.anchor_size(left, text.size()).min, text, ink);

    if is_shown || is_lit {
        let mut corner = ui.new_child(UiBuilder::new().id_salt(tab.id).max_rect(cross));
        if widgets::small_icon_button(&mut corner, Icon::X, &format!("Close {title}")).clicked() {
            intents.push(Intent::CloseTab(tab.id));
        }
    }
    response.on_hover_text(if is_changed { format!("{title}\nChanged since it was saved") } else { title })
}
