//! The lines of every list.

use eframe::egui::{
    Align2, Color32, Rect, Response, Role, Sense, Stroke, TextStyle, TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use life_core::Theme;
use lucide_icons::Icon;

use super::picture::{THUMBNAIL, WHOLE_TEXTURE};
use super::{one_line, style};

/// A line of a list.
pub struct Row<'a> {
    pub title: &'a str,
    pub detail: &'a str,
    /// Shown at the right.
    pub badge: &'a str,
    pub is_selected: bool,
}

/// What stands at the left of a [`Row`].
pub enum Emblem<'a> {
    None,
    Icon(Icon),
    /// It is only asked for when the row can be seen.
    Thumbnail(Theme, &'a mut dyn FnMut() -> Option<TextureHandle>),
}

impl Row<'_> {
    pub const HEIGHT: f32 = THUMBNAIL + 6.0;

    /// Takes up room and paints the background.
    fn begin(&self, ui: &mut Ui, size: Vec2, sense: Sense) -> (Rect, Response) {
        let (rect, response) = ui.allocate_exact_size(size, sense);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, self.title));
        if self.is_selected || response.hovered() || response.has_focus() {
            let fill =
                if self.is_selected { ui.visuals().selection.bg_fill } else { ui.visuals().widgets.inactive.bg_fill };
            ui.painter().rect_filled(rect, 6, fill);
        }
        (rect, response)
    }

    /// A larger picture, with the title under it.
    pub fn show_as_tile(&self, ui: &mut Ui, theme: Theme, texture: Option<TextureHandle>, sense: Sense) -> Response {
        const SIDE: f32 = 82.0;
        let (rect, response) = self.begin(ui, vec2(SIDE, SIDE + 18.0), sense);
        picture(ui, Rect::from_min_size(rect.min, Vec2::splat(SIDE)).shrink(2.0), theme, texture);
        let (font, colour) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
        let galley = one_line(ui.painter(), self.title, font, colour, SIDE - 4.0);
        ui.painter().galley(pos2(rect.center().x - galley.size().x / 2.0, rect.top() + SIDE), galley, colour);
        response
    }

    pub fn show(&self, ui: &mut Ui, emblem: Emblem<'_>, sense: Sense) -> Response {
        let is_one_line = self.detail.is_empty() && matches!(emblem, Emblem::Icon(_));
        let height = if is_one_line { style::BUTTON } else { Self::HEIGHT };
        let (rect, response) = self.begin(ui, vec2(ui.available_width(), height), sense);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (painter, visuals) = (ui.painter(), ui.visuals());
        let mut square = Rect::from_min_size(rect.min + Vec2::splat(3.0), Vec2::splat(height - 6.0));
        match emblem {
            Emblem::None => square.set_width(0.0),
            Emblem::Icon(icon) => {
                square.set_width(24.0);
                painter.text(
                    square.center(),
                    Align2::CENTER_CENTER,
                    icon.unicode(),
                    style::icon_font(16.0),
                    visuals.weak_text_color(),
                );
            }
            Emblem::Thumbnail(theme, texture) => picture(ui, square, theme, texture()),
        }

        let body = TextStyle::Body.resolve(ui.style());
        let badge = painter.text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            self.badge,
            body.clone(),
            visuals.strong_text_color(),
        );
        let (left, middle) = (square.right() + 10.0, rect.center().y);
        let line = |text: &str, font, colour, y: f32| {
            let galley = one_line(painter, text, font, colour, badge.left() - left - 2.0);
            painter.galley(pos2(left, y - galley.size().y / 2.0), galley, colour);
        };
        line(self.title, body, visuals.text_color(), if self.detail.is_empty() { middle } else { middle - 8.0 });
        line(self.detail, TextStyle::Small.resolve(ui.style()), visuals.weak_text_color(), middle + 9.0);
        response
    }
}

/// A texture in a square, enlarged by a whole number so that its cells stay crisp.
fn picture(ui: &Ui, square: Rect, theme: Theme, texture: Option<TextureHandle>) {
    ui.painter().rect_filled(square, 5, style::colour(theme.background()));
    if let Some(texture) = texture {
        let (density, side) = (ui.pixels_per_point(), square.width());
        let zoom = ((side - 6.0) * density / texture.resolution_vec2().max_elem()).floor();
        let size = texture.resolution_vec2() * zoom.clamp(1.0, (side / 7.0 * density).round()) / density;
        let corner = ((square.center() - size / 2.0) * density).round() / density;
        let (place, cell) = (Rect::from_min_size(corner, size), size.x / texture.resolution_vec2().x);
        ui.painter().image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
        // Lines part the cells that are large enough to be counted.
        let line = Stroke::new(1.0 / density, style::colour(theme.background()));
        for number in (1..texture.resolution_vec2().max_elem() as u16).filter(|_| cell >= 5.0) {
            let start = corner + Vec2::splat(f32::from(number) * cell + line.width / 2.0);
            ui.painter().vline(start.x.min(place.right() + line.width), place.y_range(), line);
            ui.painter().hline(place.x_range(), start.y.min(place.bottom() + line.width), line);
        }
    }
}
