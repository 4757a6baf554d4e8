//! The commands `THEME` and `COLOR`.

use life_core::{Colour, Colouring, Rule, Theme};

use super::Commands;
use super::words::Words;

/// LifeViewer's themes in the order of their numbers: the background, a newborn cell, an old cell, and a cell that has
/// just died.
const THEMES: [(&str, [u32; 4]); 20] = [
    ("Mono", [0x000000, 0xffffff, 0xffffff, 0x000000]),
    ("Blues", [0x000000, 0x00ffff, 0xffffff, 0x0000ff]),
    ("Fire", [0x000000, 0xff9000, 0xffff00, 0xa00000]),
    ("Poison", [0x000000, 0x00ffff, 0xffffff, 0x008000]),
    ("Yellow", [0x002080, 0xffff00, 0xffffff, 0x800080]),
    ("Gray", [0x000000, 0xb0b0b0, 0xf0f0f0, 0x686868]),
    ("Inverse", [0xffffff, 0x000000, 0x000000, 0xffffff]),
    ("Day", [0xffffff, 0x0000ff, 0x000000, 0x00ffff]),
    ("Occupied", [0x000000, 0xf0f0f0, 0xf0f0f0, 0xf0f0f0]),
    ("Red", [0x000000, 0xf0f0f0, 0xf0f0f0, 0xa00000]),
    ("LifeHistory", [0x000000, 0x00f000, 0x10ff10, 0x0000a0]),
    ("Generations", [0x000000, 0xffff00, 0xffffff, 0xff0000]),
    ("Golly", [0x303030, 0xffffff, 0xffffff, 0x303030]),
    ("MCell", [0x000000, 0xffff00, 0xffff00, 0x000000]),
    ("Catagolue", [0xc0ffee, 0x000000, 0x000000, 0xa0ddcc]),
    ("Caterer", [0x36393e, 0xffffff, 0xffffff, 0x36393e]),
    ("Life32", [0xffffff, 0x000080, 0x000080, 0xffffff]),
    ("Margolus", [0x000000, 0xffff00, 0xffffff, 0x000080]),
    ("PCA", [0x000000, 0xb0b0b0, 0xf0f0f0, 0x404040]),
    ("Book", [0xffffff, 0x000000, 0x000000, 0xc0dcff]),
];

/// Looks a LifeViewer theme up by its name or its number.
pub(super) fn theme(word: &str) -> Option<Colouring> {
    let named = THEMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let (_, colours) = named.or_else(|| THEMES.get(word.parse::<usize>().ok()?))?;
    let mut colouring = Colouring::default();
    for (subject, colour) in ["BACKGROUND", "ALIVE", "ALIVERAMP", "DEAD"].into_iter().zip(colours) {
        let [_, colour @ ..] = colour.to_be_bytes();
        set(&mut colouring, subject, colour);
    }
    Some(colouring)
}

/// Reads a colour: three numbers for red, green and blue, or a CSS colour such as `SpringGreen` or `#00ff7f`.
pub(super) fn colour(words: &mut Words<'_>) -> Option<Colour> {
    if let Some(red) = words.number() {
        return Some([red as u8, words.number()? as u8, words.number()? as u8]);
    }
    let [colour @ .., _] = words.take(|name| csscolorparser::parse(name).ok())?.to_rgba8();
    Some(colour)
}

pub(super) fn set(colouring: &mut Colouring, subject: &str, colour: Colour) {
    const MARKS: [&str; 7] = ["OFF", "ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"];
    let state = match subject {
        "ALIVERAMP" => return colouring.old = Some(colour),
        "DEAD" => return colouring.trail = Some(colour),
        "BACKGROUND" => Some(0),
        "ALIVE" => Some(1),
        _ => (0..).zip(MARKS).find(|(_, name)| *name == subject).map(|(state, _)| state).or(subject.parse().ok()),
    };
    colouring.states.extend(state.map(|state| (state, colour)));
}

impl Commands {
    /// The theme to draw in, and the rule with the colours of the commands. `None` if they give no colours for the rule.
    pub fn look(&self, rule: &Rule) -> Option<(Theme, Rule)> {
        let colouring = self.colouring(rule)?;
        let background = colouring.states.get(&0).copied();
        let is_light = background.is_some_and(|colour| colour.map(u16::from).iter().sum::<u16>() > 384);
        let has_trails = colouring.trail.is_some_and(|trail| Some(trail) != background);
        let theme = match (has_trails, is_light) {
            (false, false) => Theme::Dark,
            (false, true) => Theme::Light,
            (true, false) => Theme::Age,
            (true, true) => Theme::AgeLight,
        };
        Some((theme, rule.with_colouring(colouring)))
    }

    pub(super) fn colouring(&self, rule: &Rule) -> Option<Colouring> {
        let [theme, single] = self.colours.clone();
        let mut colouring = if rule.state_colour(1).is_none() { theme } else { Colouring::default() };
        colouring.states.extend(single.states);
        colouring.trail = single.trail.or(colouring.trail);
        colouring.old = single.old.or(colouring.old).or(colouring.trail.and(colouring.states.get(&1).copied()));
        (colouring != Colouring::default()).then_some(colouring)
    }
}
