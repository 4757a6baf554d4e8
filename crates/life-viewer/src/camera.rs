//! Where the viewer looks: where the commands say, until the user moves the view.

use life_core::{Document, Pattern, Point, Rect, Scale, Viewport};
use life_host::viewer::{self, Commands, Progress, Stage};

use crate::playing::Playing;

pub struct Camera {
    pub viewport: Viewport,
    /// Whether the commands steer it.
    pub is_steered: bool,
    pub stage: Stage,
    first_bounds: Option<Rect>,
    last_generation: u64,
}

fn around(cell: &Point) -> Rect {
    Rect::spanning(cell, cell)
}

impl Camera {
    pub fn new(first: &Document, commands: &Commands) -> Self {
        let first_bounds = first.pattern.bounds().cloned();
        let (middle, scale, size) = (commands.middle(first_bounds.as_ref(), &first.rule), Scale::pixels(1), [1, 1]);
        let stage = Stage { middle, scale, size, pixels_per_point: 1.0, rule: first.rule.clone() };
        Self {
            viewport: Viewport::centred_on(&around(&stage.middle), scale, size),
            is_steered: true,
            stage,
            first_bounds,
            last_generation: 0,
        }
    }

    pub fn reset(&mut self) {
        self.is_steered = true;
    }

    /// The view, for the user to move.
    pub fn taken(&mut self) -> &mut Viewport {
        self.is_steered = false;
        &mut self.viewport
    }

    pub fn zoom(&mut self, is_in: bool, about: [i64; 2]) {
        let scale = self.viewport.scale();
        self.taken().zoom(if is_in { scale.larger() } else { scale.smaller() }, about);
    }

    pub fn fit(&mut self, cells: &Pattern) {
        *self.taken() = self.fitting(cells.bounds());
    }

    pub fn visit(&mut self, camera: viewer::Camera) {
        *self.taken() = self.stage.viewport(camera);
    }

    fn fitting(&self, bounds: Option<&Rect>) -> Viewport {
        /// In points. A small pattern usually needs room to grow.
        const LARGEST_CELL: f64 = 16.0;
        let Stage { middle, size, pixels_per_point, rule, .. } = &self.stage;
        let (bounds, [width, height]) =
            (bounds.cloned().unwrap_or_else(|| around(middle)), size.map(|side| side - side / 8));
        let scale = Scale::fitting(&Viewport::extent(&bounds, rule.tiling()), width, height);
        Viewport::centred_on(&bounds, scale.min(viewer::nearest_scale(LARGEST_CELL * pixels_per_point)), *size)
            .under(rule)
    }

    /// Once for each frame.
    pub fn update(
        &mut self,
        size: [u32; 2],
        pixel_ratio: f64,
        playing: &Playing,
        commands: &Commands,
        progress: &Progress,
    ) {
        (self.stage.size, self.stage.pixels_per_point) = (size, pixel_ratio);
        let opening = self.fitting(self.first_bounds.as_ref());
        self.stage.scale = opening.scale();
        self.viewport.resize(size);
        let generation = playing.generation();
        let before = std::mem::replace(&mut self.last_generation, generation);
        match () {
            () if !self.is_steered => commands.track(&mut self.viewport, before, generation),
            () if progress.waypoint(commands).fits => self.viewport = self.fitting(playing.cells().bounds()),
            () if commands.has_camera() => self.viewport = self.stage.viewport(progress.camera(commands, generation)),
            () => self.viewport = opening,
        }
    }
}
