//! Drawing cells as the icons of their states.

use rustc_hash::FxHashMap;

use super::raster::Meaning;
use super::theme::mix;
use super::{Colour, Frame, Raster, Theme, Viewport};
use crate::rule::{IconSheet, Rule, Tiling};

/// The smallest side of a cell, in pixels, at which icons are drawn. A smaller icon could not be recognised.
const SMALLEST_CELL: u32 = 8;

impl Raster {
    /// The picture of the view with an icon for each cell. `None` if the rule has no icons, or the cells are too small.
    pub fn with_icons(&self, viewport: &Viewport, theme: Theme, rule: &Rule) -> Option<Frame> {
        let cell = viewport.scale().cell_pixels();
        if cell < SMALLEST_CELL || viewport.tiling() != Tiling::Square || self.meaning != Meaning::State {
            return None;
        }
        let cell = cell as usize;
        // The smallest sheet that needs no enlarging, or else the largest.
        let sheet =
            rule.looks().icons.iter().min_by_key(|sheet| (sheet.side + 1 < cell, sheet.side.abs_diff(cell - 1)))?;
        let mut is_seen = [false; 256];
        self.samples.iter().for_each(|&state| is_seen[usize::from(state)] = true);
        let seen = || (1..=u8::MAX).filter(|&state| is_seen[usize::from(state)]);

        // The colours of the states come first, so that they are exact even if the palette fills up.
        let mut palette = Palette::default();
        [0].into_iter().chain(seen()).for_each(|state| _ = palette.index_of(theme.state_colour(state, rule)));
        let mut sprites = vec![Vec::new(); 256];
        for state in seen() {
            sprites[usize::from(state)] =
                sprite(sheet, state, cell, theme, rule).map(|colour| palette.index_of(colour)).collect();
        }
        sprites[0] = vec![0; cell * cell];

        let [width, height] = viewport.size().map(|side| side as usize);
        let [left, top] = self.offset.map(|offset| offset.unsigned_abs() as usize);
        let (mut pixels, mut line) = (Vec::with_capacity(width * height), Vec::new());
        for y in top..top + height {
            line.clear();
            for &state in &self.samples[y / cell * self.columns..][..self.columns] {
                line.extend_from_slice(&sprites[usize::from(state)][y % cell * cell..][..cell]);
            }
            pixels.extend_from_slice(&line[left..][..width]);
        }
        let palette = std::array::from_fn(|index| palette.colours.get(index).copied().unwrap_or_default());
        Some(Frame { size: viewport.size(), pixels, palette })
    }
}

/// The pixels of a state's icon, scaled to `cell` pixels a side. The first row and column are the line between cells.
fn sprite(sheet: &IconSheet, state: u8, cell: usize, theme: Theme, rule: &Rule) -> impl Iterator<Item = Colour> {
    let (icon, [background, own]) = (sheet.icon(state), [0, state].map(|state| theme.state_colour(state, rule)));
    let colour_at = move |[x, y]: [usize; 2]| {
        // Each pixel averages 2x2 points of the icon, to smooth the edges. The points are given in quarters of a pixel.
        let in_icon = |quarters: usize| quarters * sheet.side / (4 * (cell - 1));
        match icon[in_icon(y) * sheet.side + in_icon(x)] {
            [grey, ..] if sheet.is_grey => mix(background, own, f32::from(grey / 51) / 5.0),
            [0, 0, 0] => background,
            colour => theme.legible(colour, rule),
        }
    };
    (0..cell * cell).map(move |at| {
        let (Some(x), Some(y)) = ((at % cell).checked_sub(1), (at / cell).checked_sub(1)) else { return background };
        let points = [[1, 1], [3, 1], [1, 3], [3, 3]].map(|[dx, dy]| colour_at([4 * x + dx, 4 * y + dy]));
        [0, 1, 2].map(|channel| (points.iter().map(|colour| u16::from(colour[channel])).sum::<u16>() / 4) as u8)
    })
}

#[derive(Default)]
struct Palette {
    colours: Vec<Colour>,
    indices: FxHashMap<Colour, u8>,
}

impl Palette {
    /// The index of a colour, which is added if it is new. If the palette already has 256 colours, the index of the
    /// nearest one.
    fn index_of(&mut self, colour: Colour) -> u8 {
        *self.indices.entry(colour).or_insert_with(|| {
            if self.colours.len() < 256 {
                self.colours.push(colour);
            }
            let distance =
                |other: Colour| (0..3).map(|at| u32::from(other[at].abs_diff(colour[at])).pow(2)).sum::<u32>();
            self.colours
                .iter()
                .zip(0..=u8::MAX)
                .min_by_key(|(other, _)| distance(**other))
                .map_or(0, |(_, index)| index)
        })
    }
}
