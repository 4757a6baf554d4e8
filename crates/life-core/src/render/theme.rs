//! Colours.

use std::fmt;
use std::str::FromStr;

use super::PictureError;
use super::raster::{MARKS_ONLY, Meaning};
use super::trails::{FADE_STEPS, FIRST_FADE};
use crate::rule::{Marking, Rule};
use crate::text::excerpt;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A way to colour cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Theme {
    /// Pale green on near black.
    #[default]
    Dark,
    /// Deep green on paper.
    Light,
    /// Newborn cells glow and cool with age, and dead ones leave a fading trail.
    Age,
    /// White on black.
    Contrast,
    /// Yellow and blue, which every common kind of colour blindness tells apart.
    ColourBlind,
    /// [`Age`](Self::Age) on paper.
    AgeLight,
}

struct Colours {
    background: Colour,
    alive: Colour,
    /// From the first dying state to the last.
    dying: [Colour; 2],
}

pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8)
}

/// From 0 for black to 255 for white, as the eye sees it.
fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::Age, Self::Contrast, Self::ColourBlind, Self::AgeLight];

    fn colours(self) -> Colours {
        let (background, alive, dying) = match self {
            Self::Dark => ([15, 18, 23], [132, 235, 200], [[240, 138, 93], [84, 52, 110]]),
            Self::Light => ([251, 250, 246], [13, 94, 84], [[224, 112, 60], [226, 206, 234]]),
            Self::Age => ([12, 12, 22], [255, 236, 170], [[244, 114, 94], [62, 44, 116]]),
            Self::AgeLight => ([251, 250, 246], [226, 140, 0], [[208, 52, 84], [206, 196, 236]]),
            Self::Contrast => ([0, 0, 0], [255, 255, 255], [[255, 200, 0], [200, 40, 40]]),
            Self::ColourBlind => ([14, 18, 30], [240, 228, 66], [[86, 180, 233], [0, 72, 128]]),
        };
        Colours { background, alive, dying }
    }

    /// The theme's colours, with the dead and live colours replaced by any that were [chosen](Rule::with_colouring) for
    /// the rule.
    fn colours_under(self, rule: &Rule) -> Colours {
        let (own, chosen) = (self.colours(), &rule.looks().chosen);
        let state = |state: u8, own: Colour| chosen.states.get(&state).copied().unwrap_or(own);
        Colours { background: state(0, own.background), alive: state(1, own.alive), ..own }
    }

    /// Adapts a rule file's colour to this theme's background. The file's colours were chosen for the file's own
    /// background, which is dark unless the file says otherwise. If one background is light and the other dark, the
    /// lightness is inverted and the hue stays. A colour that is still too near the background is moved away from it.
    pub(super) fn legible(self, colour: Colour, rule: &Rule) -> Colour {
        const LIGHTEST_ON_PAPER: f32 = 165.0;
        const LEAST_DIFFERENCE: u8 = 40;
        let is_light = |colour: Colour| brightness(colour) > 128.0;
        let background = self.colours_under(rule).background;
        let mut colour = colour;
        if is_light(background) != rule.state_colour(0).is_some_and(is_light) {
            let (least, most) = (colour[0].min(colour[1]).min(colour[2]), colour[0].max(colour[1]).max(colour[2]));
            colour = colour.map(|channel| channel - least + (u8::MAX - most));
        }
        if is_light(background) {
            return mix([0; 3], colour, (LIGHTEST_ON_PAPER / brightness(colour)).min(1.0));
        }
        let is_lost = colour.iter().zip(background).all(|(own, behind)| own.abs_diff(behind) < LEAST_DIFFERENCE);
        if is_lost { mix(colour, background.map(|channel| !channel), 0.75) } else { colour }
    }

    /// The colour of dead cells.
    pub fn background(self) -> Colour {
        self.colours().background
    }

    /// The colour of live cells.
    pub fn foreground(self) -> Colour {
        self.colours().alive
    }

    /// Whether the background is light.
    pub fn is_light(self) -> bool {
        matches!(self, Self::Light | Self::AgeLight)
    }

    /// Whether this theme colours the cells of `rule` by their age. Rules with more than two states are always coloured
    /// by state.
    pub fn shows_age(self, rule: &Rule) -> bool {
        matches!(self, Self::Age | Self::AgeLight) && rule.states() == 2
    }

    /// The colour of a state.
    pub fn state_colour(self, state: u8, rule: &Rule) -> Colour {
        let Colours { background, alive, dying } = self.colours_under(rule);
        match state {
            0 => background,
            _ if let Some(&chosen) = rule.looks().chosen.states.get(&state) => chosen,
            _ if let Some(own) = rule.state_colour(state) => self.legible(own, rule),
            1 => alive,
            _ if rule.marking().is_some() => self.mark_colour(state),
            _ => mix(dying[0], dying[1], (f32::from(state - 2) / f32::from(rule.states().max(4) - 3)).min(1.0)),
        }
    }

    /// The colour of a mark. History's states have the hues that its users are used to. Live states are strong, and
    /// dead ones near the background.
    fn mark_colour(self, state: u8) -> Colour {
        const FURTHER_HUES: [Colour; 10] = [
            [255, 130, 210],
            [190, 130, 255],
            [255, 170, 70],
            [90, 200, 255],
            [190, 230, 70],
            [255, 110, 110],
            [130, 150, 255],
            [230, 200, 160],
            [60, 210, 120],
            [220, 90, 255],
        ];
        let strong = |hue: Colour| if self.is_light() { mix(hue, [0; 3], 0.3) } else { hue };
        let faint =
            |hue: Colour, share: f32| mix(self.background(), hue, if self.is_light() { 0.7 * share } else { share });
        let further = FURTHER_HUES[usize::from(state.saturating_sub(7) / 2) % FURTHER_HUES.len()];
        match state {
            Marking::ENVELOPE => faint([60, 100, 240], 0.36),
            3 if self.is_light() => [20, 20, 24],
            3 => [255, 255, 255],
            4 => faint([240, 60, 60], 0.75),
            // These themes use yellow for live cells, so state 5 is green instead.
            5 if matches!(self, Self::Age | Self::AgeLight | Self::ColourBlind) => strong([110, 240, 110]),
            5 => strong([255, 214, 40]),
            Marking::WALL => [124, 128, 136],
            _ if state % 2 == 1 => strong(further),
            _ => faint(further, 0.42),
        }
    }

    pub(super) fn colour(self, meaning: Meaning, sample: u8, rule: &Rule) -> Colour {
        let (Colours { background, alive, dying }, chosen) = (self.colours_under(rule), &rule.looks().chosen);
        let old_age = if self.is_light() { [40, 56, 170] } else { [108, 128, 240] };
        match (meaning, sample) {
            (_, 0) => background,
            (Meaning::State, state) => self.state_colour(state, rule),
            (Meaning::MarkedCount(_), MARKS_ONLY) => self.state_colour(Marking::ENVELOPE, rule),
            (Meaning::Count(_) | Meaning::MarkedCount(_), _) if self == Self::Contrast => alive,
            (Meaning::Count(most) | Meaning::MarkedCount(most), count) => {
                // Start at 42% of the live colour, so that even a lone glider shows. Reach the full colour at half
                // density, since few patterns are denser.
                mix(background, alive, (0.42 + 0.82 * (f32::from(count) / most as f32).sqrt()).min(1.0))
            }
            (Meaning::Age, FIRST_FADE..) => {
                let left = 1.0 - (f32::from(sample - FIRST_FADE) / f32::from(FADE_STEPS)).min(1.0);
                mix(background, chosen.trail.unwrap_or(dying[1]), left * left)
            }
            (Meaning::Age, age) if let Some(old) = chosen.old => mix(alive, old, (f32::from(age - 1) / 63.0).min(1.0)),
            (Meaning::Age, age) => match f32::from(age).log2() / 3.0 {
                young @ ..1.0 => mix(alive, dying[0], young),
                old => mix(dying[0], old_age, (old - 1.0).min(1.0)),
            },
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Age => "age",
            Self::Contrast => "contrast",
            Self::ColourBlind => "colour-blind",
            Self::AgeLight => "age-light",
        })
    }
}

impl FromStr for Theme {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let name = text.to_lowercase().replace("color", "colour");
        Self::ALL
            .iter()
            .copied()
            .find(|theme| theme.to_string() == name)
            .ok_or_else(|| PictureError::Theme(excerpt(text)))
    }
}
