//! Where the canvas looks.

use life_core::{Grid, Pattern, Point, Rect, Rule, Scale, Viewport};
use life_host::link::View;

/// The largest cells, in points, that opening and fitting choose. A small pattern usually needs room to grow.
const OPENING_CELL: f32 = 12.0;
const FITTED_CELL: f32 = 32.0;

#[derive(Clone)]
pub struct Camera {
    pub viewport: Viewport,
    pub is_following: bool,
    pub pixels_per_point: f32,
    /// The universe's rule, which determines the shape of the cells.
    rule: Rule,
    /// Whether a new universe still has to be fitted into the view. That must wait until the canvas has a size.
    has_new_universe: bool,
    /// The viewport after Fit last framed "the action", which is all cells except escaped spaceships.
    on_the_action: Option<Viewport>,
}

fn cell(point: &Point) -> Rect {
    Rect::spanning(point, point)
}

impl Camera {
    pub fn new(view: Option<View>) -> Self {
        let has_new_universe = view.is_none();
        let (middle, scale) = view.map_or((Point::default(), Scale::pixels(8)), |view| {
            (Point::new(view.x.clone(), view.y.clone()), view.scale())
        });
        let viewport = Viewport::centred_on(&cell(&middle), scale, [1, 1]);
        Self {
            viewport,
            is_following: false,
            pixels_per_point: 1.0,
            rule: Rule::life(),
            has_new_universe,
            on_the_action: None,
        }
    }

    /// The camera's centre and scale. `None` until the universe has been fitted into the view.
    pub fn view(&self) -> Option<View> {
        let Point { x, y } = self.middle_cell();
        let scale = self.viewport.scale();
        let view = View { x, y, cell_pixels: scale.cell_pixels(), shrink_exponent: scale.shrink_exponent() };
        (!self.has_new_universe).then_some(view)
    }

    fn middle(&self) -> [i64; 2] {
        self.viewport.size().map(|side| i64::from(side / 2))
    }

    pub fn middle_cell(&self) -> Point {
        self.viewport.cell_at(self.middle())
    }

    pub fn look_through(&mut self, viewport: Viewport) {
        (self.viewport, self.has_new_universe, self.is_following) = (viewport, false, false);
    }

    pub fn frame_new_universe(&mut self) {
        self.has_new_universe = true;
    }

    /// Call this once a frame. Returns whether the camera is still moving, and so needs another frame.
    pub fn update(&mut self, size: [u32; 2], pixels_per_point: f32, cells: &Pattern, rule: &Rule) -> bool {
        const LARGEST_FRAMED_GRID: u32 = 4096;
        self.viewport.resize(size);
        self.rule = rule.clone();
        self.viewport = self.viewport.clone().under(rule);
        self.pixels_per_point = pixels_per_point;
        if std::mem::take(&mut self.has_new_universe) {
            let reach = Point::new(LARGEST_FRAMED_GRID, LARGEST_FRAMED_GRID);
            let is_small = |grid: &&Grid| {
                [grid.width(), grid.height()].iter().all(|side| side.is_some_and(|side| side <= LARGEST_FRAMED_GRID))
            };
            let whole_grid = rule
                .grid()
                .filter(is_small)
                .and_then(|grid| grid.clip(&Rect::spanning(&(&Point::default() - &reach), &reach)));
            self.frame(whole_grid.as_ref().or(cells.bounds()));
        }
        self.is_following && cells.bounds().is_some_and(|bounds| self.follow(bounds))
    }

    /// The largest scale that leaves a margin around a rectangle.
    fn scale_for(&self, rect: &Rect, largest_cell: f32) -> Scale {
        let rect = &Viewport::extent(rect, self.rule.tiling());
        let [width, height] = self.viewport.size().map(|side| side - side / 8);
        Scale::fitting(rect, width, height)
            .min(Scale::pixels((largest_cell * self.pixels_per_point) as u32 + 1).smaller())
    }

    /// The scale at which a rectangle fills the view with only a narrow margin. Unlike the zoom steps, it may be any
    /// whole number of pixels for a cell.
    fn filling_scale(&self, rect: &Rect) -> Scale {
        let rect = &Viewport::extent(rect, self.rule.tiling());
        let [width, height] = self.viewport.size().map(|side| side - side / 24);
        let pixels = u32::try_from((width / rect.width()).min(height / rect.height())).unwrap_or(0);
        let largest = (FITTED_CELL * self.pixels_per_point) as u32;
        if pixels == 0 { Scale::fitting(rect, width, height) } else { Scale::pixels(pixels.min(largest)) }
    }

    fn centred_on(&self, rect: &Rect, scale: Scale) -> Viewport {
        Viewport::centred_on(rect, scale, self.viewport.size()).under(&self.rule)
    }

    fn frame(&mut self, rect: Option<&Rect>) {
        let rect = rect.cloned().unwrap_or_else(|| cell(&Point::default()));
        self.viewport = self.centred_on(&rect, self.scale_for(&rect, OPENING_CELL));
    }

    pub fn fit(&mut self, rect: Option<&Rect>, is_the_action: bool) {
        let rect = rect.cloned().unwrap_or_else(|| cell(&Point::default()));
        self.viewport = self.centred_on(&rect, self.filling_scale(&rect));
        self.on_the_action = is_the_action.then(|| self.viewport.clone());
        self.is_following &= !is_the_action;
    }

    pub fn shows_the_action(&self) -> bool {
        self.on_the_action.as_ref() == Some(&self.viewport)
    }

    /// Centres a rectangle, at a scale at which it can be made out.
    pub fn look_at(&mut self, rect: &Rect) {
        let scale = self.viewport.scale().max(Scale::pixels(4)).min(self.scale_for(rect, 64.0));
        self.viewport = self.centred_on(rect, scale);
        self.is_following = false;
    }

    /// Moves smoothly towards the middle of the cells, or jumps there if they would not all be in view. Returns whether
    /// the camera is still moving.
    fn follow(&mut self, bounds: &Rect) -> bool {
        let scale = self.scale_for(bounds, 64.0).min(self.viewport.scale());
        let seen = self.viewport.cells();
        if scale != self.viewport.scale() || !(seen.contains(bounds.top_left()) && seen.contains(bounds.bottom_right()))
        {
            self.viewport = self.centred_on(bounds, scale);
            return false;
        }
        let (target, middle) = (self.viewport.pixel_at(&bounds.centre()), self.middle());
        let step = [0, 1].map(|axis| (target[axis] - middle[axis]) / 12);
        self.viewport.pan(step[0], step[1]);
        step != [0, 0]
    }

    pub fn pan(&mut self, dx: i64, dy: i64) {
        self.viewport.pan(dx, dy);
        self.is_following &= (dx, dy) == (0, 0);
    }

    /// Pans by a tenth of the view, or by one cell where cells are large enough to be counted.
    pub fn nudge(&mut self, dx: i64, dy: i64) {
        let cell = i64::from(self.viewport.scale().cell_pixels());
        let tenth = i64::from(self.viewport.size().into_iter().min().unwrap_or(0) / 10);
        let step = if cell >= 32 { cell } else { (tenth / cell).max(1) * cell };
        self.pan(dx * step, dy * step);
    }

    pub fn can_zoom_in(&self) -> bool {
        self.viewport.scale().larger() != self.viewport.scale()
    }

    /// Zooms in by `steps`, or out if that is negative. The pixel `about`, or else the middle, stays in place.
    pub fn zoom(&mut self, steps: i32, about: Option<[i64; 2]>) {
        let scale = (0..steps.abs())
            .fold(self.viewport.scale(), |scale, _| if steps > 0 { scale.larger() } else { scale.smaller() });
        if scale != self.viewport.scale() {
            self.viewport.zoom(scale, about.unwrap_or_else(|| self.middle()));
        }
    }
}
