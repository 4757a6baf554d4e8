//! Painting one view of a tab, from the cells up.

use eframe::egui::{Color32, Painter};
use life_core::{Raster, Rule, Theme, Tiling, Trails, Viewport};
use life_explorer::TabId;
use life_explorer::editing::Floating;

use super::layer::Layer;
use super::pen::Pen;
use super::screen::Screen;
use crate::state::camera::Camera;
use crate::state::editor::Tool;
use crate::state::handles::handles;
use crate::state::{Tab, Workbench};
use crate::views::colours::{canvas_look, period_colour};
use crate::widgets::style;

#[derive(Default)]
pub struct Layers {
    cells: Layer,
    periods: Layer,
    floating: Layer,
    /// The cells of the stamp that lie on live cells.
    coinciding: Layer,
    drawn: Option<Drawn>,
    trails: Trails,
    /// The tab and its framing number, which together tell one universe from another.
    universe: Option<(TabId, u64)>,
}

/// What the texture of the cells was drawn from.
#[derive(PartialEq)]
struct Drawn {
    serial: u64,
    viewport: Viewport,
    theme: Theme,
    /// The colours of dead and live cells, which a pattern's commands may change.
    colours: [Color32; 2],
    has_grid: bool,
}

impl Layers {
    pub fn paint(&mut self, painter: &Painter, screen: Screen, camera: &Camera, bench: &Workbench) {
        let (tab, viewport) = (bench.tab(), &camera.viewport);
        let (theme, rule) = canvas_look(painter.ctx(), bench);
        let colours @ [background, _] = [0, 1].map(|state| style::colour(theme.state_colour(state, rule)));
        let pen = Pen { painter, screen, viewport, background, is_light: theme.is_light() };
        let has_grid =
            tab.viewer.obeyed().and_then(|commands| commands.has_grid).unwrap_or(bench.preferences.grid_lines);

        let wanted = Drawn { serial: tab.snapshot.serial, viewport: viewport.clone(), theme, colours, has_grid };
        self.draw_cells(&pen, tab, rule, wanted);
        self.cells.paint(painter, screen);
        if let Some(profile) =
            bench.profile().filter(|_| bench.shows_periods && viewport.scale().shrink_exponent() == 0)
        {
            let colour =
                |state: usize| state.checked_sub(1).map_or(Color32::TRANSPARENT, |index| period_colour(profile, index));
            self.periods.set(
                painter,
                Raster::new(&profile.period_map, viewport),
                viewport,
                &std::array::from_fn(colour),
                0,
            );
            self.periods.paint(painter, screen);
        }
        if has_grid && viewport.tiling() == Tiling::Square {
            pen.grid_lines();
        }
        let floating = tab.snapshot.floating.as_deref();
        if let Some(floating) = floating {
            self.paint_floating(&pen, tab, floating);
        }
        // A stamp that brings a grid shows the grid at once, so that the user can aim.
        if let Some(grid) = floating.filter(|floating| floating.brings_its_rule).map_or(rule, Floating::rule).grid() {
            pen.bounded_grid(grid, style::colour(theme.foreground()).gamma_multiply(0.6));
        }
        if let Some(selection) = &tab.snapshot.selection {
            pen.outline(selection, pen.ink(), 0.14);
        }
        if let Some(selection) = bench.resizable_selection() {
            handles(selection, camera).into_iter().for_each(|(_, pixel)| pen.handle(pixel));
        }
        if let Some(tally) = tab.highlighted_tally() {
            pen.rings(tally, tab.snapshot.generation());
        }
        let will_draw =
            matches!(bench.tool, Tool::Draw | Tool::Line) || painter.ctx().input(|input| input.modifiers.shift);
        if let Some(cell) = &tab.editor.pointer
            && will_draw
            && floating.is_none()
            && viewport.scale().cell_pixels() >= 4
        {
            pen.cursor(cell);
        }
    }

    /// Fills the texture, unless it is up to date.
    fn draw_cells(&mut self, pen: &Pen<'_>, tab: &Tab, rule: &Rule, wanted: Drawn) {
        /// The sample for the lines between hexagons or triangles, where no state or age needs it.
        const LINE: u8 = u8::MAX;

        let universe = (tab.id, tab.snapshot.framing);
        if self.universe.replace(universe) != Some(universe) {
            self.trails = Trails::default();
            self.drawn = None;
        }
        if tab.editor.preview.is_none() && self.drawn.as_ref() == Some(&wanted) {
            return;
        }
        let (viewport, theme) = (pen.viewport, wanted.theme);
        let mut raster = if theme.shows_age(rule) {
            self.trails.draw(tab.cells(), viewport, tab.snapshot.generation())
        } else {
            self.trails = Trails::default();
            Raster::under(rule, tab.cells(), viewport)
        };
        if let Some(frame) = raster.with_icons(viewport, theme, rule) {
            self.cells.set_frame(pen.painter, &frame);
        } else {
            raster.thicken_if_sparse();
            let mut palette = raster.palette(theme, rule).map(style::colour);
            let has_lines = wanted.has_grid && viewport.tiling() != Tiling::Square && !raster.samples().contains(&LINE);
            if has_lines {
                palette[usize::from(LINE)] = pen.grid_colours()[1];
            }
            self.cells.set(pen.painter, raster, viewport, &palette, if has_lines { LINE } else { 0 });
        }
        self.drawn = tab.editor.preview.is_none().then_some(wanted);
    }

    fn paint_floating(&mut self, pen: &Pen<'_>, tab: &Tab, floating: &Floating) {
        let (viewport, cells) = (pen.viewport, &floating.cells_at(&tab.cursor()));
        let coinciding =
            tab.cells().intersection(&cells.without_marks(floating.rule())).without_marks(tab.snapshot.rule());
        let warning = if pen.is_light { Color32::from_rgb(235, 110, 0) } else { Color32::from_rgb(255, 180, 60) };
        let has_faint_marks = floating.rule().marking().is_some() && viewport.scale().shrink_exponent() == 0;
        for (layer, cells, ink) in
            [(&mut self.floating, cells, pen.ink()), (&mut self.coinciding, &coinciding, warning)]
        {
            let palette = std::array::from_fn(|sample| match sample {
                0 => Color32::TRANSPARENT,
                _ if has_faint_marks && sample % 2 == 0 => ink.gamma_multiply(0.25),
                _ => ink,
            });
            if !cells.is_empty() {
                layer.set(pen.painter, Raster::new(cells, viewport), viewport, &palette, 0);
                layer.paint(pen.painter, pen.screen);
            }
        }
        if let Some(bounds) = cells.bounds() {
            pen.outline(bounds, pen.ink().gamma_multiply(0.5), 0.06);
        }
    }
}
