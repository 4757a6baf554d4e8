//! How the states of a rule look: their colours, names and icons.

mod icons;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use self::icons::IconSheet;
use super::Rule;
use crate::render::Colour;
use crate::text::{Line, printable};

#[derive(Clone, Debug, Default)]
pub(crate) struct Looks {
    pub colours: BTreeMap<u8, Colour>,
    pub names: BTreeMap<u8, String>,
    /// One sheet for each size.
    pub icons: Vec<IconSheet>,
    /// The colours given to `Rule::with_colouring`, which override `colours`.
    pub chosen: Colouring,
}

/// Colours that are drawn exactly as given, in place of those of the theme and of the rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Colouring {
    /// By state. State 0 is the background.
    pub states: BTreeMap<u8, Colour>,
    /// Under a theme that shows ages, the colour that live cells take on as they age.
    pub old: Option<Colour>,
    /// Under a theme that shows ages, the colour of a cell that has just died.
    pub trail: Option<Colour>,
}

impl Rule {
    /// The same rule, drawn in other colours. They are not saved with it.
    pub fn with_colouring(&self, chosen: Colouring) -> Self {
        self.clone().with_looks(Looks { chosen, ..self.looks().clone() })
    }

    pub(super) fn with_looks(self, looks: Looks) -> Self {
        Self { looks: Some(Arc::new(looks)), ..self }
    }

    pub(crate) fn looks(&self) -> &Looks {
        static PLAIN: Looks = Looks {
            colours: BTreeMap::new(),
            names: BTreeMap::new(),
            icons: Vec::new(),
            chosen: Colouring { states: BTreeMap::new(), old: None, trail: None },
        };
        self.looks.as_deref().unwrap_or(&PLAIN)
    }
}

impl Looks {
    /// From a name and a colour for each state, starting at state 1.
    pub(super) fn listed(states: Vec<(String, Colour)>) -> Self {
        let colours = states.iter().zip(1..).map(|((_, colour), state)| (state, *colour)).collect();
        let names = states.into_iter().zip(1..).map(|((name, _), state)| (state, name)).collect();
        Self { colours, names, ..Self::default() }
    }

    /// Takes in the lines of `@COLORS`, `@NAMES` and `@ICONS`. A line that cannot be understood is skipped.
    pub(super) fn add(&mut self, [colour_lines, name_lines, icon_lines]: [Vec<Line<'_>>; 3], states: u16) {
        let name = |line: &Line<'_>| {
            let (state, name) = line.text.split_once(char::is_whitespace)?;
            Some((state.parse::<u8>().ok()?, printable(name.trim())))
        };
        self.colours.extend(colours(&colour_lines, states));
        self.names.extend(name_lines.iter().filter_map(name));
        if !icon_lines.is_empty() {
            self.icons = icons::read(&icon_lines);
        }
    }
}

/// Parses `@COLORS`. A line gives a state and its colour, or the two ends of a gradient from state 1 to the last state.
fn colours(lines: &[Line<'_>], states: u16) -> BTreeMap<u8, [u8; 3]> {
    let mut colours = BTreeMap::new();
    let numbers =
        |line: &Line<'_>| line.text.split_whitespace().map_while(|word| word.parse().ok()).collect::<Vec<u8>>();
    // A gradient overwrites the colours of all earlier lines, so only the last gradient is computed.
    let last_run = lines.iter().rposition(|line| numbers(line).len() >= 6);
    for (at, numbers) in lines.iter().map(numbers).enumerate() {
        match numbers[..] {
            [_, _, _, _, _, _, ..] if Some(at) != last_run => {}
            [_, _, _, _, _, _, ..] => {
                let steps = i32::from(states - 2).max(1);
                let mixed = |step: u16, channel: usize| {
                    let (from, to) = (i32::from(numbers[channel]), i32::from(numbers[channel + 3]));
                    (from + (to - from) * i32::from(step) / steps) as u8
                };
                colours
                    .extend((1..states).map(|state| (state as u8, [0, 1, 2].map(|channel| mixed(state - 1, channel)))));
            }
            [state, red, green, blue, ..] => _ = colours.insert(state, [red, green, blue]),
            _ => {}
        }
    }
    colours
}
