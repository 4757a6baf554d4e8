//! Drawing the cells, the grid, and the outlines on them.

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Vec2, vec2};
use life_core::{Point, Raster, Theme, Trails, Viewport};
use life_explorer::TabId;
use life_explorer::editing::Floating;

use super::screen::Screen;
use crate::state::editor::Tool;
use crate::state::{Tab, Workbench};
use crate::views::colours::theme;
use crate::widgets::{WHOLE_TEXTURE, image_of, style};

/// Outlines must stand out from the cells of every theme.
const INK_ON_DARK: Color32 = Color32::from_rgb(110, 170, 255);
const INK_ON_LIGHT: Color32 = Color32::from_rgb(30, 100, 220);

#[derive(Default)]
pub struct Layers {
    cells: Layer,
    floating: Layer,
    /// What `cells` holds: the snapshot's serial number, the view and the theme.
    drawn: Option<(u64, Viewport, Theme)>,
    trails: Trails,
    /// The tab and its framing number, which together tell one universe from another.
    universe: Option<(TabId, u64)>,
}

/// A texture with a texel for each sample. The graphics card enlarges it.
#[derive(Default)]
struct Layer {
    texture: Option<TextureHandle>,
    offset: [i64; 2],
    /// The side of a texel in pixels.
    texel: u32,
}

impl Layer {
    fn set(&mut self, raster: Raster, viewport: &Viewport, palette: &[Color32; 256], painter: &Painter) {
        let raster = if viewport.is_hexagonal() { raster.as_hexagons(viewport) } else { raster };
        self.texel = if viewport.is_hexagonal() { 1 } else { viewport.scale().cell_pixels() };
        let image = image_of(&raster, palette);
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(painter.ctx().load_texture("cells", image, TextureOptions::NEAREST)),
        }
        self.offset = raster.offset();
    }

    fn paint(&self, painter: &Painter, screen: Screen) {
        if let Some(texture) = &self.texture {
            let size = texture.resolution_vec2() * self.texel as f32 / screen.pixels_per_point;
            painter.image(
                texture.id(),
                Rect::from_min_size(screen.position_of(self.offset), size),
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        }
    }
}

impl Layers {
    pub fn paint(&mut self, painter: &Painter, screen: Screen, bench: &Workbench) {
        let tab = bench.tab();
        let viewport = &tab.camera.viewport;
        let theme = theme(painter.ctx(), bench);
        let ink = if theme.is_light() { INK_ON_LIGHT } else { INK_ON_DARK };

        self.draw_cells(painter, tab, theme);
        self.cells.paint(painter, screen);
        if bench.preferences.grid_lines && !viewport.is_hexagonal() {
            grid_lines(painter, screen, viewport, theme);
        }
        if let Some(floating) = &bench.tab().snapshot.floating {
            self.paint_floating(painter, screen, tab, floating, ink);
        }
        bounded_grid(tab, painter, screen, theme);
        if let Some(selection) = &tab.snapshot.selection {
            outline(painter, screen, viewport, selection, ink, 0.14);
        }
        highlights(tab, painter, screen, ink);

        let will_draw =
            matches!(bench.tool, Tool::Draw | Tool::Line) || painter.ctx().input(|input| input.modifiers.shift);
        if let Some(cell) = &tab.editor.pointer
            && will_draw
            && bench.tab().snapshot.floating.is_none()
            && viewport.scale().cell_pixels() >= 4
        {
            outline(painter, screen, viewport, &life_core::Rect::spanning(cell, cell), ink, 0.0);
        }
    }

    /// Fills the texture, unless it is up to date.
    fn draw_cells(&mut self, painter: &Painter, tab: &Tab, theme: Theme) {
        let (snapshot, viewport) = (&tab.snapshot, &tab.camera.viewport);
        let universe = (tab.id, snapshot.framing);
        if self.universe.replace(universe) != Some(universe) {
            self.trails = Trails::default();
            self.drawn = None;
        }
        let wanted = tab.editor.preview.is_none().then(|| (snapshot.serial, viewport.clone(), theme));
        if wanted.is_some() && wanted == self.drawn {
            return;
        }
        let mut raster = if theme.shows_age(snapshot.rule()) {
            self.trails.draw(tab.cells(), viewport, snapshot.generation())
        } else {
            self.trails = Trails::default();
            Raster::under(snapshot.rule(), tab.cells(), viewport)
        };
        raster.thicken_if_sparse();
        let palette = raster.palette(theme, snapshot.rule()).map(style::colour);
        self.cells.set(raster, viewport, &palette, painter);
        self.drawn = wanted;
    }

    fn paint_floating(&mut self, painter: &Painter, screen: Screen, tab: &Tab, floating: &Floating, ink: Color32) {
        let (viewport, cells) = (&tab.camera.viewport, &floating.cells_at(&tab.cursor()));
        let has_faint_marks = floating.rule().marking().is_some() && viewport.scale().shrink_exponent() == 0;
        let palette = std::array::from_fn(|sample| match sample {
            0 => Color32::TRANSPARENT,
            _ if has_faint_marks && sample % 2 == 0 => ink.gamma_multiply(0.25),
            _ => ink,
        });
        self.floating.set(Raster::new(cells, viewport), viewport, &palette, painter);
        self.floating.paint(painter, screen);
        if let Some(bounds) = cells.bounds() {
            outline(painter, screen, viewport, bounds, ink.gamma_multiply(0.5), 0.06);
        }
    }
}

fn outline(
    painter: &Painter,
    screen: Screen,
    viewport: &Viewport,
    cells: &life_core::Rect,
    colour: Color32,
    opacity: f32,
) {
    let (fill, stroke) = (colour.gamma_multiply(opacity), Stroke::new(1.0, colour));
    if viewport.is_hexagonal() {
        painter.add(Shape::convex_polygon(screen.corners_of(cells, viewport), fill, stroke));
    } else {
        painter.rect(screen.rect_of(cells, viewport), 0, fill, stroke, StrokeKind::Outside);
    }
}

/// They fade in as cells grow, part live cells from each other, and every tenth is stronger.
fn grid_lines(painter: &Painter, screen: Screen, viewport: &Viewport, theme: Theme) {
    let cell = i64::from(viewport.scale().cell_pixels());
    let opacity = ((cell as f32 / screen.pixels_per_point - 3.0) / 5.0).min(1.0);
    if opacity <= 0.0 {
        return;
    }
    let ink = if theme.is_light() { Color32::BLACK } else { Color32::from_rgb(190, 205, 230) };
    let [minor, major] =
        [0.055, 0.115].map(|share| style::colour(theme.background()).lerp_to_gamma(ink, share).gamma_multiply(opacity));
    let first = viewport.cell_at([0, 0]);
    let (start, thickness) = (viewport.pixel_at(&first), 1.0 / screen.pixels_per_point);
    let mut mesh = eframe::egui::Mesh::default();
    for (axis, coordinate) in [&first.x, &first.y].into_iter().enumerate() {
        let units = i64::try_from(coordinate % 10u8).unwrap_or(0);
        for (number, pixel) in (units..).zip((start[axis]..viewport.size()[axis].into()).step_by(cell as usize)) {
            let (corner, size) = match axis {
                0 => ([pixel, 0], vec2(thickness, screen.rect.height())),
                _ => ([0, pixel], vec2(screen.rect.width(), thickness)),
            };
            mesh.add_colored_rect(
                Rect::from_min_size(screen.position_of(corner), size),
                if number % 10 == 0 { major } else { minor },
            );
        }
    }
    painter.add(mesh);
}

/// Covers what lies outside a bounded grid, and draws its edge.
fn bounded_grid(tab: &Tab, painter: &Painter, screen: Screen, theme: Theme) {
    // A stamp that brings a grid shows the grid at once, so that the user can aim.
    let own =
        tab.snapshot.floating.as_ref().filter(|floating| floating.brings_its_rule).map(|floating| floating.rule());
    let Some(grid) = own.unwrap_or(tab.snapshot.rule()).grid() else { return };
    let edge = style::colour(theme.foreground()).gamma_multiply(0.6);
    let (viewport, canvas) = (&tab.camera.viewport, screen.rect);
    let (seen, margin) = (viewport.cells(), Point::new(8, 8));
    let around = life_core::Rect::spanning(&(seen.top_left() - &margin), &(seen.bottom_right() + &margin));
    if let Some(cells) = grid.clip(&around)
        && viewport.is_hexagonal()
    {
        return outline(painter, screen, viewport, &cells, edge, 0.0);
    }
    let inside = grid.clip(&around).map_or(Rect::from_min_size(canvas.min - Vec2::splat(9.0), Vec2::ZERO), |cells| {
        screen.rect_of(&cells, viewport)
    });
    let outside = style::colour(theme.background()).lerp_to_gamma(Color32::from_rgb(110, 125, 150), 0.16);
    for band in [
        canvas.with_max_y(inside.top()),
        canvas.with_min_y(inside.bottom()),
        canvas.with_max_x(inside.left()),
        canvas.with_min_x(inside.right()),
    ] {
        painter.rect_filled(band, 0, outside);
    }
    painter.rect_stroke(inside, 0, Stroke::new(1.0, edge), StrokeKind::Outside);
}

/// Rings the objects of the census row that was clicked.
fn highlights(tab: &Tab, painter: &Painter, screen: Screen, colour: Color32) {
    const MOST_RINGS: usize = 5000;
    let Some(tally) = tab.highlighted_tally() else { return };
    let seen = tab.camera.viewport.cells();
    for place in
        tally.places_at(tab.snapshot.generation()).filter(|place| place.intersection(&seen).is_some()).take(MOST_RINGS)
    {
        let ring = screen.rect_of(&place, &tab.camera.viewport).expand(3.0);
        painter.rect(ring, 4, colour.gamma_multiply(0.15), Stroke::new(1.5, colour), StrokeKind::Outside);
    }
}
