//! Icons: small pictures that stand for the states of a rule where cells are large.

use rustc_hash::FxHashMap;

use crate::render::Colour;
use crate::text::Line;

/// Square icons of one size, from state 1 on. Further states take the last icon.
#[derive(Clone, Debug)]
pub(crate) struct IconSheet {
    pub side: usize,
    /// The icons one below the other, in reading order. Black stands for the background.
    pixels: Vec<Colour>,
    /// Whether all pixels are grey. If so, white is drawn in the colour of the state.
    pub is_grey: bool,
}

impl IconSheet {
    /// Draws grey icons. `is_inside` gets a state, and a point whose x and y go from -1 to 1.
    pub(in crate::rule) fn drawn(count: u8, is_inside: impl Fn(u8, f32, f32) -> bool) -> Self {
        const SIDE: usize = 63;
        let along = |pixel: usize| (2 * (pixel % SIDE) + 1) as f32 / SIDE as f32 - 1.0;
        let pixel =
            |at: usize| [u8::MAX * u8::from(is_inside(1 + (at / SIDE / SIDE) as u8, along(at), along(at / SIDE))); 3];
        Self { side: SIDE, pixels: (0..usize::from(count) * SIDE * SIDE).map(pixel).collect(), is_grey: true }
    }

    /// The pixels of one state's icon.
    pub fn icon(&self, state: u8) -> &[Colour] {
        let area = self.side * self.side;
        &self.pixels[((usize::from(state) - 1) * area).min(self.pixels.len() - area)..][..area]
    }
}

/// Reads the lines of `@ICONS`: sheets in XPM, or the name of a built-in set. A later sheet replaces one of its size.
pub(super) fn read(lines: &[Line<'_>]) -> Vec<IconSheet> {
    let mut sheets: Vec<IconSheet> = Vec::new();
    let mut lines = lines.iter().map(|line| line.text).peekable();
    let mut built_in = None;
    while let Some(line) = lines.next() {
        if line == "XPM" {
            let own_lines = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(['"', '/'])));
            let Some(sheet) = xpm(own_lines.filter_map(|line| line.strip_prefix('"')?.split('"').next())) else {
                continue;
            };
            sheets.retain(|known| known.side != sheet.side);
            sheets.push(sheet);
            built_in = None;
        } else {
            built_in = shape_named(line).or(built_in);
        }
    }
    built_in.map_or(sheets, |shape| vec![IconSheet::drawn(3, shape)])
}

fn shape_named(name: &str) -> Option<fn(u8, f32, f32) -> bool> {
    Some(match name {
        "circles" => |_, x, y| x.hypot(y) < 0.92,
        "diamonds" => |_, x, y| x.abs() + y.abs() < 1.0,
        // A hexagon on the square grid lacks the corners north-east and south-west.
        "hexagons" => |_, x, y| (x - y).abs() < 1.0,
        // The lower triangle of the square, the upper one, and both.
        "triangles" => |state, x, y| (state & 1 == 1 && y > x + 0.08) || (state & 2 == 2 && y < x - 0.08),
        _ => return None,
    })
}

/// Parses an XPM image, or returns `None` if it is malformed or of an unsupported size. The strings are a header with
/// four numbers, then a string for each colour, then one for each row.
fn xpm<'a>(mut strings: impl Iterator<Item = &'a str>) -> Option<IconSheet> {
    let header: Vec<usize> = strings.next()?.split_whitespace().map_while(|number| number.parse().ok()).collect();
    let [side @ (7 | 15 | 31), height @ (1..), colour_count, code_length @ (1 | 2), ..] = header[..] else {
        return None;
    };
    let colour = |text: &'a str| {
        let (code, definition) = text.as_bytes().split_at_checked(code_length)?;
        // A channel has two or four digits. A colour that is given by name, such as `None`, is the background.
        let digits = definition.rsplit(|&byte| byte == b'#').next().filter(|digits| matches!(digits.len(), 6 | 12));
        let channel =
            |at: usize| u8::from_str_radix(str::from_utf8(&digits?[at * digits?.len() / 3..][..2]).ok()?, 16).ok();
        Some((code, [0, 1, 2].map(|at| channel(at).unwrap_or(0))))
    };
    let colours: FxHashMap<_, _> = strings.by_ref().take(colour_count).map(colour).collect::<Option<_>>()?;
    let codes = strings.take(height).flat_map(|row| row.as_bytes().chunks(code_length));
    let pixels: Vec<Colour> = codes.map(|code| colours.get(code).copied()).collect::<Option<_>>()?;
    let is_grey = pixels.iter().all(|&[red, green, blue]| red == green && green == blue);
    (height % side == 0 && pixels.len() / side == height).then_some(IconSheet { side, pixels, is_grey })
}
