//! The look: one accent colour, even spacing, and the icon font.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{
    self, Color32, Context, CornerRadius, FontData, FontFamily, FontId, Margin, RichText, Shadow, Stroke, TextStyle,
    Ui, Visuals, vec2,
};
use life_core::Colour;
use lucide_icons::Icon;

pub const BUTTON: f32 = 30.0;
const ICONS: &str = "icons";

pub fn install(context: &Context) {
    let family = InsertFontFamily { family: FontFamily::Name(ICONS.into()), priority: FontPriority::Highest };
    context.add_font(FontInsert::new(ICONS, FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), vec![family]));
    context.all_styles_mut(|style| {
        for (text_style, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0), (TextStyle::Heading, 18.0)]
        {
            style.text_styles.insert(text_style, FontId::proportional(size));
        }
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(8.0, 6.0);
        spacing.button_padding = vec2(9.0, 4.0);
        spacing.interact_size.y = 24.0;
        spacing.window_margin = Margin::same(16);
        spacing.menu_margin = Margin::same(6);
        spacing.slider_rail_height = 4.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        tint(&mut style.visuals);
    });
}

fn tint(visuals: &mut Visuals) {
    let shade = |dark: u32, light: u32| {
        let [_, red, green, blue] = if visuals.dark_mode { dark } else { light }.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let (panel, raised, line) = (shade(0x171b22, 0xf0efea), shade(0x1f252e, 0xfefefc), shade(0x2c333f, 0xd6d4cc));
    let (text, strong, weak) = (shade(0xd0d6e0, 0x22272e), shade(0xf4f7fb, 0x080a0d), shade(0x8c96a6, 0x5f6670));
    let (accent, selected, field) = (shade(0x5ddbb4, 0x0b7a68), shade(0x1d403b, 0xcde6dd), shade(0x0f1217, 0xffffff));
    let edge = shade(0x3a4352, 0xcbc9c0);
    let fills = [
        panel,
        shade(0x2a313c, 0xe2e0d9),
        shade(0x343d4b, 0xd9d7cf),
        shade(0x3e4858, 0xcbc9c0),
        shade(0x343d4b, 0xd9d7cf),
    ];
    let shadow = Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: Color32::from_black_alpha(if visuals.dark_mode { 90 } else { 30 }),
    };
    visuals.warn_fg_color = shade(0xf2b95c, 0x9a5b00);
    visuals.error_fg_color = shade(0xff8578, 0xb92d20);

    let widgets = &mut visuals.widgets;
    let states = [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ];
    for ((widget, fill), ink) in states.into_iter().zip(fills).zip([text, text, strong, strong, strong]) {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke = Stroke::new(1.2, ink);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
        widget.bg_stroke = Stroke::NONE;
    }
    widgets.inactive.bg_stroke = Stroke::new(1.0, edge);
    widgets.hovered.bg_stroke = Stroke::new(1.0, edge);
    widgets.active.bg_stroke = Stroke::new(1.0, edge);
    widgets.inactive.bg_fill = edge;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, line);
    visuals.panel_fill = panel;
    visuals.window_fill = raised;
    visuals.extreme_bg_color = field;
    visuals.window_stroke = Stroke::new(1.0, line);
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.selection.bg_fill = selected;
    visuals.selection.stroke = Stroke::new(1.0, accent);
    visuals.hyperlink_color = accent;
    visuals.weak_text_color = Some(weak);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking cursor would keep a paused program drawing.
    visuals.text_cursor.blink = false;
}

pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(16.0))
}

/// A glider.
#[cfg(not(target_family = "wasm"))]
pub fn window_icon() -> egui::IconData {
    const CELL: u32 = 16;
    let is_alive = |column: u32, row: u32| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(column, row));
    let pixel = |at: u32| {
        let [x, y] = [at % (4 * CELL), at / (4 * CELL)].map(|along| along.wrapping_sub(CELL / 2));
        let is_lit = is_alive(x / CELL, y / CELL) && [x, y].iter().all(|along| (1..CELL - 1).contains(&(along % CELL)));
        colour(if is_lit { life_core::Theme::Dark.foreground() } else { life_core::Theme::Dark.background() })
            .to_array()
    };
    egui::IconData { rgba: (0..16 * CELL * CELL).flat_map(pixel).collect(), width: 4 * CELL, height: 4 * CELL }
}
