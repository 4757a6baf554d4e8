//! LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments. `docs/viewer.md` lists them.
//!
//! The comments are the only place where the commands are kept. So a file keeps the commands that are not obeyed here,
//! and editing a label edits the comments. Generations count from the pattern's first.

mod colours;
mod film;
pub mod labels;
mod parse;
mod progress;
#[cfg(test)]
mod tests;
mod words;

use life_core::{Colouring, Point, Rect, Rule, Scale, Viewport};

pub use self::labels::Label;
pub use self::progress::Progress;
pub use self::words::without_commands;

#[derive(Clone, Debug, PartialEq)]
pub struct Commands {
    /// The first waypoint says how the pattern starts. Playing goes from each waypoint to the next.
    pub waypoints: Vec<Waypoint>,
    /// The points of interest, each with the camera and the caption of a waypoint.
    pub places: Vec<Waypoint>,
    pub labels: Vec<Label>,
    /// The colours from `THEME`, which yield to a rule file's own colours, and then the colours from `COLOR` commands.
    colours: [Colouring; 2],
    pub has_grid: Option<bool>,
    pub starts_playing: bool,
    pub starts_from: Option<u64>,
    pub stop: Option<u64>,
    pub loop_length: Option<u64>,
    /// How many cells the camera moves in a generation.
    pub tracking: [f64; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub generation: u64,
    /// For a waypoint made by `PAUSE`, the seconds that it takes to get here. The generation stays the same meanwhile.
    pub pause: Option<f64>,
    pub camera: Camera,
    /// Whether the view keeps all cells in sight, instead of using `camera`.
    pub fits: bool,
    /// Whether the camera moves at a constant speed. If false, it eases in and out.
    is_linear: bool,
    steps_per_second: Option<f64>,
    step: Option<u64>,
    pub caption: String,
}

impl Waypoint {
    const USUAL_RATE: f64 = 60.0;

    /// The steps in a second and the generations in a step, if the commands give either.
    pub fn pace(&self) -> Option<(f64, u64)> {
        let is_given = self.steps_per_second.is_some() || self.step.is_some();
        is_given.then(|| (self.steps_per_second.unwrap_or(Self::USUAL_RATE), self.step.unwrap_or(1)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// In cells, from the middle of the pattern as it was opened.
    pub offset: [f64; 2],
    /// The side of a cell in points. `None` leaves the zoom to the window.
    pub zoom: Option<f64>,
}

/// What turns a [`Camera`] into a [`Viewport`].
#[derive(Clone)]
pub struct Stage {
    /// The cell that offsets count from.
    pub middle: Point,
    /// The scale to use for a camera that has no zoom.
    pub scale: Scale,
    pub size: [u32; 2],
    pub pixels_per_point: f64,
    pub rule: Rule,
}

impl Stage {
    /// The side of a cell in pixels at a zoom of 1. It is smaller on a small screen, so that the same cells are in
    /// view.
    pub fn unit(size: [u32; 2], pixels_per_point: f64) -> f64 {
        /// In points: the least width of a viewer on a web page.
        const USUAL_SIDE: f64 = 480.0;
        pixels_per_point.min(f64::from(size[0].min(size[1])) / USUAL_SIDE)
    }

    pub fn viewport(&self, camera: Camera) -> Viewport {
        let unit = Self::unit(self.size, self.pixels_per_point);
        let scale = camera.zoom.map_or(self.scale, |zoom| nearest_scale(zoom * unit));
        let cell = &self.middle + &Point::new(camera.offset[0].floor() as i128, camera.offset[1].floor() as i128);
        let mut viewport = Viewport::centred_on(&Rect::spanning(&cell, &cell), scale, self.size).under(&self.rule);
        let [dx, dy] = camera.offset.map(|along| ((along - along.floor()) * pixels_of(scale)) as i64);
        viewport.pan(dx, dy);
        viewport
    }
}

/// The scale at which the side of a cell is nearest to `pixels`.
pub fn nearest_scale(pixels: f64) -> Scale {
    if pixels < 0.7 { Scale::shrunk((-pixels.log2()).round() as u32) } else { Scale::pixels(pixels.round() as u32) }
}

/// The side of a cell in pixels.
pub fn pixels_of(scale: Scale) -> f64 {
    f64::from(scale.cell_pixels()) / f64::from(scale.shrink_exponent()).exp2()
}

impl Default for Commands {
    fn default() -> Self {
        Self {
            waypoints: vec![Waypoint::default()],
            places: Vec::new(),
            labels: Vec::new(),
            colours: Default::default(),
            has_grid: None,
            starts_playing: false,
            starts_from: None,
            stop: None,
            loop_length: None,
            tracking: [0.0; 2],
        }
    }
}

impl Commands {
    /// The cell that offsets count from. LifeViewer finds it from the pattern's size alone, wherever the pattern is. If
    /// no command gives an offset, the camera is on the pattern's own middle.
    pub fn middle(&self, first_bounds: Option<&Rect>, rule: &Rule) -> Point {
        let has_offsets = self.waypoints.iter().chain(&self.places).any(|waypoint| waypoint.camera.offset != [0.0; 2]);
        let Some(bounds) = first_bounds.filter(|_| rule.grid().is_none()) else { return Point::default() };
        let half = Point::new(bounds.width() / 2, bounds.height() / 2);
        if has_offsets { half } else { bounds.top_left() + &half }
    }

    /// Whether playing moves the camera.
    pub fn moves_the_camera(&self) -> bool {
        self.tracking != [0.0; 2] || self.waypoints.iter().any(|waypoint| waypoint.camera != self.waypoints[0].camera)
    }

    /// Whether the commands say anything about the camera.
    pub fn has_camera(&self) -> bool {
        self.moves_the_camera() || self.waypoints[0].camera != Camera::default()
    }

    /// Moves a view that the user has placed by as much as the tracking goes between two generations.
    pub fn track(&self, viewport: &mut Viewport, from: u64, to: u64) {
        let pixel = |speed: f64, generation: u64| (speed * pixels_of(viewport.scale()) * generation as f64).round();
        let [dx, dy] = self.tracking.map(|speed| (pixel(speed, to) - pixel(speed, from)) as i64);
        viewport.pan(dx, dy);
    }

    /// Whether playing does anything but show one generation after another.
    pub fn directs_playing(&self) -> bool {
        self.waypoints.len() > 1 || self.stop.or(self.loop_length).is_some() || self.tracking != [0.0; 2]
    }

    /// The camera on the way to a waypoint, where `share` is the progress from 0 to 1. After the last waypoint, the
    /// camera stays at that waypoint.
    fn camera_towards(&self, waypoint: usize, share: f64, generation: f64) -> Camera {
        let at = |index: usize| &self.waypoints[index.min(self.waypoints.len() - 1)];
        let (from, to) = (at(waypoint.saturating_sub(1)).camera, at(waypoint));
        let share = if to.is_linear { share } else { share * share * (3.0 - 2.0 * share) };
        let along = |axis: usize| {
            from.offset[axis] + share * (to.camera.offset[axis] - from.offset[axis]) + generation * self.tracking[axis]
        };
        let zoom = to.camera.zoom.map(|zoom| from.zoom.map_or(zoom, |before| before * (zoom / before).powf(share)));
        Camera { offset: [along(0), along(1)], zoom }
    }
}
